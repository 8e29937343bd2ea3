"""Requests in, messages out. No HTTP: the server and the static site's worker both call `serve`.

A request is a name and a JSON object of the handler's keywords. It is answered by any number of
`{"progress": ...}`, then one `{"reply": ...}` or `{"failure": ...}`. web/src/transport/protocol.ts
gives the shape of each.
"""

import json
import traceback
from collections.abc import Callable
from inspect import signature
from time import monotonic
from types import UnionType
from typing import Any, get_args, get_origin

from unshuffle.app import (
    boards,
    camera,
    colours,
    cubes,
    descriptions,
    finder,
    learn,
    photos,
    reviews,
    stages,
    train,
)
from unshuffle.app.replies import Work, failure
from unshuffle.errors import LimitError, ParseError, UnshuffleError
from unshuffle.limits import Progress
from unshuffle.messages import _, sentences
from unshuffle.options import check_choice
from unshuffle.solution import Record

Handler = Callable[..., Record]

QUICK: dict[str, Handler] = {
    "colours/replay": colours.replay,
    "cube/describe": descriptions.describe,
    "cube/read": cubes.read,
    "cube/check": cubes.check,
    "cube/replay": cubes.replay,
    "finder/case": finder.case,
    "finder/goal": finder.pattern,
    "finder/replay": finder.replay,
    "learn/example": learn.example,
    "learn/hint": learn.hint,
    "learn/lessons": learn.lessons,
    "learn/sheet": learn.sheet,
    "tiles/read": boards.read_tiles,
    "tiles/scramble": boards.scramble_tiles,
    "train/case": train.case,
    "train/describe": train.describe,
    "tree/read": boards.read_tree,
    "tree/generate": boards.generate_tree,
    "tree/score": boards.score_tree,
}
SEARCHES: dict[str, Handler] = {
    "camera/frame": camera.add_frame,
    "colours/find": colours.find,
    "cube/algs": cubes.check_algorithms,
    "cube/scramble": cubes.scramble,
    "cube/solve": cubes.solve,
    "finder/find": finder.find,
    "learn/setup": learn.setup,
    "photos/find": photos.find,
    "photos/join": photos.join,
    "photos/open": photos.shrink,
    "photos/prepare": photos.prepare,
    "photos/scan": photos.read,
    "review/read": reviews.read,
    "review/review": reviews.review,
    "tiles/solve": boards.solve_tiles,
    "train/answer": train.answer,
    "train/scramble": train.scramble,
    "tree/solve": boards.solve_tree,
}
"""These take time or memory, so the server runs only a few at once."""

MOST_SECONDS = 120.0
"""For any request, with its table builds. Each search also has a shorter limit of its own."""
NEWS_SECONDS = 0.2
"""Between two progress messages, and between two looks at whether a request is still wanted."""


def serve(
    name: str,
    request: str | bytes,
    say: Callable[[str], None],
    is_wanted: Callable[[], bool],
    rgba: bytes | None = None,
) -> None:
    """Answers one request, by saying lines of JSON. It stops soon after it is no longer wanted.

    `rgba` is that field of the request's one picture, if it came apart from the JSON.
    """
    watch = Watch(say, is_wanted)
    try:
        handlers = QUICK | SEARCHES
        check_choice(_("The request"), name, handlers)
        fields = _fields(request, handlers[name])
        if rgba is not None:
            fields["frame" if "frame" in fields else "photo"]["rgba"] = rgba
        if name in SEARCHES:
            fields["work"] = Work(progress=watch.tell, cancel=watch)
        message = {"reply": handlers[name](**fields)}
    except UnshuffleError as error:
        late = LimitError(
            _("No answer was found in {seconds:g} s, the app's limit.", seconds=MOST_SECONDS)
        )
        message = failure(late if watch.is_late else error)
    except Exception:
        traceback.print_exc()
        cause = _("Something went wrong in unshuffle.")
        message = failure(LimitError(sentences(cause, _("Please report this."))))
    say(json.dumps(message))


def _fields(request: str | bytes, handler: Handler) -> Record:
    """The request, once it is seen to hold just what the handler's signature asks for."""
    try:
        fields = json.loads(request)
    except (ValueError, RecursionError) as error:
        raise ParseError(_("The request is not JSON.")) from error
    kinds: dict[str, Any] = {
        name: _classes(kind)
        for name, kind in handler.__annotations__.items()
        if name not in ("work", "return")
    }
    if isinstance(fields, dict):
        for name, parameter in signature(handler).parameters.items():
            if parameter.default is not parameter.empty and name not in fields:
                del kinds[name]
    if not (
        isinstance(fields, dict)
        and fields.keys() >= kinds.keys()
        and all(isinstance(fields[name], kind) for name, kind in kinds.items())
    ):
        raise ParseError(
            _("The request needs these, each of its type: {fields}.", fields=", ".join(kinds))
        )
    return {name: fields[name] for name in kinds}


def _classes(kind: Any) -> tuple[Any, ...]:
    """An annotation as `isinstance` takes it."""
    options = get_args(kind) if isinstance(kind, UnionType) else (kind,)
    return tuple(get_origin(each) or each for each in options)


class Watch:
    """A search's progress and its cancel flag, at a pace that costs the search nothing."""

    def __init__(self, say: Callable[[str], None], is_wanted: Callable[[], bool]) -> None:
        self._say, self._is_wanted = say, is_wanted
        self._began = self._told = self._asked = monotonic()
        self._is_over = False

    def tell(self, progress: Progress) -> None:
        if monotonic() - self._told < NEWS_SECONDS:
            return
        self._told = monotonic()
        best = progress.best
        news: Record = {
            "phase": "searching",
            "lower_bound": progress.lower_bound,
            "best": best and {"moves": best.moves, "length": best.length},
        }
        if best and best.stages:
            news["best"]["stages"] = stages.pack(best.stages)
        # To the page, "waiting" is a turn in the queue. Waiting for a table is preparing.
        if progress.phase != "searching":
            news |= {"phase": "preparing", "fraction": progress.fraction}
        self._say(json.dumps({"progress": news}))

    @property
    def is_late(self) -> bool:
        return self._asked - self._began > MOST_SECONDS

    def is_set(self) -> bool:
        if not self._is_over and monotonic() - self._asked >= NEWS_SECONDS:
            self._asked = monotonic()
            self._is_over = self.is_late or not self._is_wanted()
        return self._is_over
