"""What the site's benchmark and the app's tests share: Chromium, and a plain file server."""

import os
import shutil
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from playwright.sync_api import Page

SUB_PATH = "/some/where/"
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    # With no graphics card, Chromium's own software drawing is quicker than an emulated one.
    "--disable-gpu-compositing",
    "--disable-gpu-rasterization",
    "--disable-quic",
    "--disable-sync",
    "--enable-unsafe-swiftshader",
    "--no-first-run",
]
PATIENCE_SECONDS = 120

_KEPT_TABLES = """async () => {
    const done = request => new Promise(ok => (request.onsuccess = () => ok(request.result)));
    if (!(await indexedDB.databases()).some(({ name }) => name === "unshuffle")) return {};
    const database = await done(indexedDB.open("unshuffle"));
    const files = await done(database.transaction("tables").objectStore("tables").getAll());
    return Object.fromEntries(files.map(file => [file.name.split(".")[0], file.lastModified]));
}"""
_KEPT_FILES = """async () => {
    const listed = async name => (await (await caches.open(name)).keys()).map(({ url }) => url);
    return (await Promise.all((await caches.keys()).map(listed))).flat();
}"""


def chromium() -> str | None:
    """The browser that UNSHUFFLE_BROWSER names, or else one on the PATH."""
    names = (os.environ.get("UNSHUFFLE_BROWSER"), "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, filter(None, names))), None)


def camera_flags(video: Path) -> list[str]:
    """Chromium then plays a Y4M file as its camera, and lets any page use it."""
    fakes = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
    return [*fakes, f"--use-file-for-fake-video-capture={video}"]


class _Files(SimpleHTTPRequestHandler):
    def __init__(self, *request: Any, folder: Path, sent: list[Path]) -> None:
        self._sent = sent
        super().__init__(*request, directory=str(folder))

    def copyfile(self, source: Any, outputfile: Any) -> None:
        self._sent.append(Path(getattr(source, "name", "")))
        with suppress(ConnectionError):
            super().copyfile(source, outputfile)

    def translate_path(self, path: str) -> str:
        if not path.startswith(SUB_PATH):
            return ""
        return super().translate_path(path.removeprefix(SUB_PATH.rstrip("/")))

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def serving(folder: Path, sent: list[Path] | None = None) -> Iterator[str]:
    """Serves a folder on loopback, under a sub-path and with no special headers.

    Each file is added to `sent` whenever its content goes out.
    """
    files = partial(_Files, folder=folder, sent=[] if sent is None else sent)
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        finally:
            server.shutdown()


def wait_until(page: Page, is_so: Callable[[], object], what: str) -> None:
    """Playwright's own `wait_for_function` takes any promise for a yes."""
    ends = time.monotonic() + PATIENCE_SECONDS
    while not is_so():
        if time.monotonic() > ends:
            raise TimeoutError(f"Waited in vain for {what}.")
        page.wait_for_timeout(100)


def kept_tables(page: Page) -> dict[str, int]:
    """The site's tables in IndexedDB, each with the time that it was built."""
    return page.evaluate(_KEPT_TABLES)


def kept_files(page: Page) -> list[str]:
    """The addresses that the site's service worker can answer offline."""
    return page.evaluate(_KEPT_FILES)


def wait_for_table(page: Page, name: str) -> None:
    wait_until(page, lambda: name in kept_tables(page), name)


def wait_until_kept(page: Page, ending: str) -> None:
    wait_until(page, lambda: any(url.endswith(ending) for url in kept_files(page)), ending)
