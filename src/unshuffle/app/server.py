"""The page and the API over HTTP. A request is a POST to /api/NAME, answered by lines of JSON."""

import asyncio
import json
import threading
from collections.abc import AsyncIterator, Awaitable, Callable
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.responses import StreamingResponse
from fastapi.staticfiles import StaticFiles
from starlette.requests import ClientDisconnect

from unshuffle import app as package
from unshuffle.app import api
from unshuffle.app.guard import Guard
from unshuffle.app.replies import failure
from unshuffle.errors import LimitError, ParseError, UnshuffleError
from unshuffle.messages import _, sentences

MAX_PHOTO_BYTES = 64_000_000
"""Of a request with photos, which base64 makes a third larger than their files."""
MAX_FRAME_BYTES = 1_300_000
"""Of a request with a camera's frame: 480 by 480 pixels of four bytes, as base64."""
MAX_REVIEW_BYTES = 30_000_000
"""Of a request with a csTimer export, whose quotes are escaped."""
MAX_OTHER_BYTES = 100_000
MAX_SEARCHES = 2
QUEUE_SECONDS = 5.0
"""How long a search waits for its turn."""

LINES = "application/x-ndjson"
WAITING, SEARCHING = (
    f"{json.dumps({'progress': {'phase': phase}})}\n" for phase in ("waiting", "searching")
)
HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def page_folder() -> Path:
    # An editable install keeps the sources and what was built from them in different folders.
    for folder in package.__path__:
        if Path(folder, "page", "index.html").exists():
            return Path(folder, "page")
    raise LimitError(
        sentences(
            _("This copy of unshuffle was installed without the app's page, which npm builds."),
            _(
                "Install Node.js ({versions}), then install unshuffle again"
                " (with pip, add --force-reinstall --no-cache-dir).",
                versions="^20.19 || ^22.12 || >=24",
            ),
            _("In a checkout, delete .venv."),
        )
    )


def make_app(guard: Guard, page: Path) -> FastAPI:
    app = FastAPI(openapi_url=None)
    searches = asyncio.Semaphore(MAX_SEARCHES)

    @app.middleware("http")
    async def guarded(
        request: Request, onward: Callable[[Request], Awaitable[Response]]
    ) -> Response:
        response = guard.intercept(request) or await onward(request)
        response.headers.update(HEADERS)
        return response

    @app.post("/api/{name:path}")
    async def answer(name: str, request: Request) -> Response:
        try:
            body = await _body(request, name.partition("/")[0])
        except ParseError as error:
            return Response(_line(error), 413, media_type=LINES)
        except ClientDisconnect:
            return Response(status_code=400)
        turn = searches if name in api.SEARCHES else None
        return StreamingResponse(_messages(name, body, turn), media_type=LINES)

    app.mount("/", StaticFiles(directory=page, html=True))
    return app


async def _body(request: Request, group: str) -> bytes:
    limits = {"photos": MAX_PHOTO_BYTES, "camera": MAX_FRAME_BYTES, "review": MAX_REVIEW_BYTES}
    most = limits.get(group, MAX_OTHER_BYTES)
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise ParseError(
                _("A photo can be {size} MB at most. Save it smaller.", size=most * 3 // 4_000_000)
                if group == "photos"
                else _("The input is longer than the limit of {limit:,} bytes.", limit=most)
            )
    return bytes(body)


async def _messages(name: str, body: bytes, turn: asyncio.Semaphore | None) -> AsyncIterator[str]:
    """Runs a request on a thread. If the client leaves, this is cancelled, and stops the thread."""
    loop = asyncio.get_running_loop()
    lines: asyncio.Queue[str] = asyncio.Queue()
    has_left = threading.Event()

    def say(message: str) -> None:
        loop.call_soon_threadsafe(lines.put_nowait, f"{message}\n")

    def finish(work: object) -> None:
        lines.put_nowait("")
        if turn:
            turn.release()

    if turn:
        must_wait = turn.locked()
        if must_wait:
            yield WAITING
        try:
            await asyncio.wait_for(turn.acquire(), QUEUE_SECONDS)
        except TimeoutError:
            busy = _("The app is busy with other searches. Try again in a moment.")
            yield _line(LimitError(busy))
            return
        if must_wait:
            lines.put_nowait(SEARCHING)
    work = loop.run_in_executor(None, api.serve, name, body, say, lambda: not has_left.is_set())
    work.add_done_callback(finish)
    try:
        while line := await lines.get():
            yield line
    finally:
        has_left.set()


def _line(error: UnshuffleError) -> str:
    return f"{json.dumps(failure(error))}\n"
