"""What the static site's worker calls, under Pyodide.

Later visits start from a snapshot of the memory after this import. So no import may load the
kernels, open a table or seed a random generator.
"""

import json
from collections.abc import Callable, Iterator
from typing import Any

from unshuffle import cube
from unshuffle.app import api
from unshuffle.app.puzzles import BIG_SIZES, PUZZLES
from unshuffle.cube.solvers.two_phase_tables import SMALL, TINY
from unshuffle.engine.background import BackgroundBuild
from unshuffle.engine.store import cache


def serve(
    name: str,
    request: str,
    say: Callable[[str], None],
    is_wanted: Callable[[], bool],
    pixels: Any = None,
) -> None:
    """`pixels` is a JavaScript array, with the bytes of the request's picture."""
    cache().most_open = None
    if size := _big_size_in(name, request):
        from unshuffle.app import big_tables

        cache().most_open = big_tables.most_open(size)
    api.serve(name, request, say, is_wanted, None if pixels is None else pixels.to_bytes())


def prepare(
    name: str, request: str, say: Callable[[str], None], is_wanted: Callable[[], bool]
) -> Iterator[None]:
    """Comes before `serve`. It yields whenever there is a new table for the worker to keep."""
    if _big_size_in(name, request):
        from unshuffle.app import big_tables

        yield from big_tables.prepare(name, request, say, is_wanted)


def _big_size_in(name: str, request: str) -> int | None:
    """That of the big cube which a request searches, if it does."""
    if name not in ("cube/solve", "cube/scramble"):
        return None
    entry = PUZZLES.get(json.loads(request).get("puzzle"))
    return entry.size if entry and entry.size in BIG_SIZES else None


def plan_builds() -> None:
    """The two-phase table takes seconds to build here, so no answer is to wait for it."""
    if cache().has(SMALL.recipe):
        return
    for table in (TINY, SMALL):
        if not cache().has(table.recipe):
            cache().in_background[table.recipe] = BackgroundBuild(table.recipe, table.job)


def warm_up_a_step() -> bool:
    """Loads what a solution needs, while the visitor looks at their cube. False once all is in."""
    if TINY.recipe in cache().in_background:
        return build_a_step()
    cube.solve("R U", tables="small")
    return False


def build_a_step() -> bool:
    """Returns whether there is more to do."""
    return cache().build_a_step()
