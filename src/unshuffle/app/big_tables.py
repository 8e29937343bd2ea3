"""Builds a big cube's tables on the static site, within a phone's memory.

A new table is a file in the tab's memory until the worker has moved it to storage, which it can do
only between calls. So the tables are built ahead of the request that needs them, one at a time.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress

from unshuffle.app.api import Watch
from unshuffle.app.puzzles import entry_for
from unshuffle.cube import Cube
from unshuffle.cube.solvers.reduction import kernel, projection, shallow
from unshuffle.cube.solvers.reduction.plans import plan_for
from unshuffle.cube.solvers.two_phase_tables import SMALL
from unshuffle.engine.store import cache
from unshuffle.engine.table import Recipe
from unshuffle.errors import UnshuffleError
from unshuffle.limits import Limits
from unshuffle.tracker import Tracker

ROOM_FOR_A_4X4X4 = 100_000_000
"""Bytes that hold all of its tables, and the 3x3x3's."""


def most_open(size: int) -> int:
    """For `Store.most_open`. Above the 4x4x4, each step reads its own tables and keeps no other."""
    return ROOM_FOR_A_4X4X4 if size == 4 else 0


def prepare(
    name: str, request: str, say: Callable[[str], None], is_wanted: Callable[[], bool]
) -> Iterator[None]:
    """Yields after each table. It stops at any error, which serving the request then reports."""
    with suppress(UnshuffleError, MemoryError):
        recipes = _needed_by(name, json.loads(request))
        missing = [recipe for recipe in recipes if not cache().has(recipe)]
        done, total = 0, sum(recipe.size for recipe in missing)
        for recipe in missing:
            if not is_wanted():
                return
            watch = Watch(say, is_wanted)
            tracker = Tracker(Limits(None, 1, watch.tell, watch))
            cache().most_open = 0
            cache().open(recipe, tracker.for_share(done / total, (done + recipe.size) / total))
            done += recipe.size
            yield


def _needed_by(name: str, request: dict[str, str]) -> list[Recipe]:
    size = entry_for(request["puzzle"]).size
    # A scramble needs tables only for the 4x4x4, where it is a random state's solution undone.
    searches = _needs_reduction(Cube(request["cube"])) if name == "cube/solve" else size == 4
    if not (size and searches):
        return []
    phases = [phase for step in plan_for(size) for phase in step.phases]
    return [SMALL.recipe, *kernel.recipes_of(phases)]


def _needs_reduction(cube: Cube) -> bool:
    """As `solve_big` decides it."""
    is_a_3x3x3 = projection.as_3x3x3(cube.colours, cube.size)
    return not is_a_3x3x3 and shallow.few_turns(cube, Tracker()) is None
