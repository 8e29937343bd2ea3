"""`cube.solve`: reads the job, and hands it to a method with that method's own options.

All methods but the usual one are imported when they are chosen, so that a command starts fast.
"""

import os
from collections.abc import Callable
from functools import cache, partial, reduce
from inspect import signature
from typing import Any, Literal, Protocol, get_args

from unshuffle.cube.checking import with_misreadings
from unshuffle.cube.metrics import METRICS
from unshuffle.cube.model.colours import read_scheme
from unshuffle.cube.solvers.instance import MAX_LENGTH
from unshuffle.cube.solvers.instance import ShortestSolutions as ShortestSolutions
from unshuffle.cube.solvers.quick import TwoPhase
from unshuffle.cube.state import Cube, as_reading, read_goal
from unshuffle.engine.store import TABLE_CHOICES
from unshuffle.errors import OptionError, ParseError
from unshuffle.files import text_of
from unshuffle.limits import Cancel, Limits, OnProgress
from unshuffle.messages import _
from unshuffle.options import check_choice, check_flag, check_whole
from unshuffle.solution import Solution
from unshuffle.tracker import Tracker

MethodName = Literal["two-phase", "optimal", "roux", "cfop", "beginner"]
"""All but the first two are modules in `methods`."""
METHODS: tuple[str, ...] = get_args(MethodName)
Style = Literal["short", "human"]
MAX_MEGABYTES = 1_000_000
MAX_BIG_LENGTH = 100_000
"""A 33x33x33's answer has thousands of moves."""


class Method(Protocol):
    """A dataclass whose fields are the options that it takes."""

    def solve(self, start: Cube, tracker: Tracker) -> Solution: ...


def solve(
    cube: str | Cube,
    *,
    method: str = "two-phase",
    goal: str | Cube | None = None,
    max_length: int | None = None,
    without: str | None = None,
    metric: str | None = None,
    costs: str | os.PathLike[str] | None = None,
    bottom: str | None = None,
    left_handed: bool = False,
    style: str | None = None,
    algs: str | os.PathLike[str] | None = None,
    memory: int | None = None,
    all: bool = False,
    scheme: str | None = None,
    form: str | None = None,
    order: str | None = None,
    size: int | None = None,
    time: float | None = None,
    threads: int | None = None,
    tables: str = "auto",
    progress: OnProgress | None = None,
    cancel: Cancel | None = None,
) -> Solution:
    """Moves that solve a cube as it is held, or that take it to `goal`.

    `method` is "two-phase", "optimal", "roux", "cfop" or "beginner". Without `time` it runs on one
    thread unless told otherwise, and the answer is repeatable; only a long proof goes on with every
    core. With `time` it gives the best it finds in that many seconds. With `max_length`, two-phase
    stops at the first answer that short.

    For a robot, `without` names a face to leave unturned, and `metric` is how turns are counted:
    "htm", "qtm", "axial" or "axial-qtm". `costs` has its milliseconds for each turn, as text or as
    a `pathlib.Path`, and gives a TimedSolution.

    `bottom` and `left_handed` are for the human methods.
    For "roux" and "cfop", `style` is "short" unless it is "human", and `algs` has the user's own
    algorithms, as text or as the `pathlib.Path` of a file.
    For "optimal", `memory` sizes the table in megabytes, and `all` gives a ShortestSolutions.
    `scheme`, `form`, `order` and `size` are as in `Cube.parse`. A 2x2x2 gets the fewest moves,
    unless the method is "beginner". A 4x4x4 or larger is reduced to a 3x3x3, in named stages.

    Raises ParseError, UnsolvableError (IllegalCubeError if the cube can't exist) or LimitError.
    """
    check_choice("tables", tables, TABLE_CHOICES)
    check_choice("method", method, METHODS)
    check_flag("left_handed", left_handed)
    check_flag("all", all)
    if style is not None:
        check_choice("style", style, get_args(Style))
    if metric is not None:
        check_choice("metric", metric, METRICS)
    if costs is not None:
        costs = text_of(costs)
    elif metric == "htm":
        metric = None  # every method counts so
    if algs is not None:
        algs = text_of(algs)
    if memory is not None:
        check_whole("memory", memory, 1, MAX_MEGABYTES, OptionError)
    given: dict[str, object] = {
        "goal": goal,
        "without": without,
        "metric": metric,
        "costs": costs,
        "bottom": bottom,
        "memory": memory,
    }
    given |= {"left_handed": left_handed, "all": all, "style": style, "algs": algs}
    options: dict[str, Any] = {
        name: value for name, value in given.items() if value is not None and value is not False
    }
    _check_options(method, options)

    found = as_reading(cube, scheme, form, order, size)
    start = cube if type(cube) is Cube else Cube(found.start)
    if max_length is not None:
        longest = MAX_LENGTH if start.size <= 3 else MAX_BIG_LENGTH
        check_whole("max_length", max_length, 0, longest, OptionError)
    wanted = read_goal(found, goal, scheme, order)
    if start.size > 3 and method == "optimal":
        message = _("The method {method} is not for the {puzzle}.")
        raise ParseError(message.format(method=method, puzzle=start.puzzle.name))
    options.pop("goal", None)
    if wanted:
        if not _takes(method, "goal"):
            raise ParseError(
                _("The method {method} can't follow a Goal {{}} block.", method=method)
            )
        options["goal"] = Cube(wanted.start)
    if scheme and _takes(method, "scheme"):
        options["scheme"] = read_scheme(scheme)  # for a 2x2x2 with too few stickers to tell
    tracker = Tracker(Limits(time, threads, progress, cancel))
    if time is None and threads is None:
        tracker.threads = 1  # for a repeatable answer; tables are still built on every core
    with with_misreadings(found, wanted):
        return _method(method, max_length, tables)(**options).solve(start, tracker)


def _method(
    name: str, max_length: int | None = None, tables: str = "auto"
) -> Callable[..., Method]:
    if name == "two-phase":
        return partial(TwoPhase, max_length, tables)
    if name == "optimal":
        from unshuffle.cube.solvers.shortest import Optimal

        return partial(Optimal, max_length, tables)
    from unshuffle.cube.methods import HumanMethod, SpeedMethod

    return partial(SpeedMethod if name in ("roux", "cfop") else HumanMethod, name, max_length)


@cache
def _takes(method: str, option: str) -> bool:
    return option in signature(_method(method)).parameters


def _either(one: str, other: str) -> str:
    return _("{one} or {other}", one=one, other=other)


def _check_options(method: str, options: dict[str, Any]) -> None:
    for name in options:
        if not _takes(method, name):
            raise OptionError(
                _(
                    "The option {option} goes with the method {methods}, not {method}.",
                    option=name.replace("_", "-"),
                    methods=reduce(_either, (each for each in METHODS if _takes(each, name))),
                    method=method,
                )
            )
