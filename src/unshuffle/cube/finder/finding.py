"""`cube.find`."""

import re

from unshuffle.cube.colours import COMPETITION_SCHEME, read_scheme
from unshuffle.cube.finder.answers import Findings
from unshuffle.cube.finder.goals import GOALS, goal_named
from unshuffle.cube.finder.movesets import EVERY_FACE, MoveSet
from unshuffle.cube.finder.search import DEFAULT_MEMORY, Finder, OnAnswer, Wishes
from unshuffle.cube.finder.task import Task
from unshuffle.cube.state import Cube, start_and_goal
from unshuffle.errors import ParseError
from unshuffle.limits import Cancel, Limits, OnProgress
from unshuffle.options import check_callback, check_flag

DEFAULT_TIME = 60.0
_WORD = re.compile(r"[\w -]{0,20}[acghjknopqtv][\w -]{0,20}", re.IGNORECASE)
"""Too short for stickers, and with a letter that is no move."""


def find(
    cube: str | Cube,
    moves: str = EVERY_FACE,
    goal: str | Cube | None = None,
    *,
    all: bool = False,
    max_length: int | None = None,
    extra: int | None = None,
    metric: str = "stm",
    free_auf: bool = False,
    sort: str = "length",
    scheme: str | None = None,
    form: str | None = None,
    memory: int = DEFAULT_MEMORY,
    time: float | None = DEFAULT_TIME,
    threads: int | None = 1,
    progress: OnProgress | None = None,
    cancel: Cancel | None = None,
    on_answer: OnAnswer | None = None,
) -> Findings:
    """Finds a shortest way from `cube` to `goal` that uses only `moves`, such as "R U F2".

    `goal` is a name such as "oll", or a cube with `*` for the stickers that don't matter.
    With `all` the result has every shortest answer, or every answer up to `max_length`, or up to
    `extra` moves longer than the shortest. `sort="ergonomics"` ranks those by ease; without `all`
    it keeps the easiest. `memory` is in megabytes. `on_answer` hears each answer as it is found.

    Raises UnsolvableError if the moves can't reach the goal, and LimitError if a limit came first.
    """
    limits = Limits(time, threads, progress, cancel)
    check_callback("on_answer", on_answer)
    check_flag("free_auf", free_auf)
    wishes = Wishes(all, max_length, extra, metric, sort, memory)
    start, end = read_ends(cube, goal, scheme, form)
    held = read_scheme(scheme or COMPETITION_SCHEME)
    task = Task(start, end, MoveSet(moves), free_auf=free_auf, scheme=held)
    return Finder(wishes).run(task, limits, on_answer)


def read_ends(
    cube: str | Cube, goal: str | Cube | None, scheme: str | None, form: str | None
) -> tuple[Cube, Cube | str]:
    """The start, and the goal as a cube or as a name in GOALS."""
    name = goal_named(goal)
    if not name and isinstance(goal, str) and _WORD.fullmatch(goal):
        raise ParseError(f"There is no goal {goal!r}. Give a cube, or one of {', '.join(GOALS)}.")
    # A cube stands in for the name, so that a Goal {} block beside it is still refused.
    start, end = start_and_goal(cube, Cube() if name else goal, scheme, form)
    return start, name or end or "solved"
