"""`cube.solve`: reads the job and picks the solver.

All solvers but the usual one are imported when they are chosen, so that a command starts fast.
"""

from bisect import insort
from dataclasses import dataclass

from unshuffle.cube import twophase
from unshuffle.cube.checking import legal_pieces
from unshuffle.cube.colours import read_colour
from unshuffle.cube.geometry import FACES
from unshuffle.cube.route import Route
from unshuffle.cube.state import Cube, start_and_goal
from unshuffle.engine.store import TABLE_CHOICES
from unshuffle.errors import OptionError, ParseError
from unshuffle.limits import Cancel, Limits, OnProgress
from unshuffle.options import check_choice, check_flag, check_whole
from unshuffle.solution import Record, Solution
from unshuffle.text import plain

_BY_HAND = ("bottom", "left_handed")
OPTIONS_OF = {
    "two-phase": ("goal", "without"),
    "optimal": ("goal", "without", "memory", "all"),
    "roux": _BY_HAND,
    "cfop": _BY_HAND,
    "beginner": _BY_HAND,
}
"""The methods, each with those of its options that not every method takes."""
SECONDS_FOR_MAX_LENGTH = 10.0
MAX_LENGTH = 1000
MAX_MEGABYTES = 1_000_000


@dataclass(frozen=True, kw_only=True)
class ShortestSolutions(Solution):
    """A shortest solution, and in `solutions` the moves of every one."""

    solutions: tuple[str, ...]

    def to_dict(self) -> Record:
        listed = [{"moves": moves, "length": self.length} for moves in self.solutions]
        return super().to_dict() | {"solutions": listed}


def solve(
    cube: str | Cube,
    *,
    method: str = "two-phase",
    goal: str | Cube | None = None,
    max_length: int | None = None,
    without: str | None = None,
    bottom: str | None = None,
    left_handed: bool = False,
    memory: int | None = None,
    all: bool = False,
    scheme: str | None = None,
    form: str | None = None,
    time: float | None = None,
    threads: int | None = None,
    tables: str = "auto",
    progress: OnProgress | None = None,
    cancel: Cancel | None = None,
) -> Solution:
    """Moves that solve a cube as it is held, or that take it to `goal`.

    `method` is "two-phase", "optimal", "roux", "cfop" or "beginner". Without `time` it runs on one
    thread unless told otherwise, and the answer is repeatable. With `time` it gives the best it
    finds in that many seconds. With `max_length`, two-phase stops at the first answer that short.

    `without` names a face to leave unturned. `bottom` and `left_handed` are for the human methods.
    For "optimal", `memory` sizes the table in megabytes, and `all` gives a ShortestSolutions.
    `scheme` and `form` are as in `Cube.parse`.

    Raises ParseError, UnsolvableError (IllegalCubeError if the cube can't exist) or LimitError.
    """
    check_choice("tables", tables, TABLE_CHOICES)
    check_flag("left_handed", left_handed)
    check_flag("all", all)
    if max_length is not None:
        check_whole("max_length", max_length, 0, MAX_LENGTH, OptionError)
    if memory is not None:
        check_whole("memory", memory, 1, MAX_MEGABYTES, OptionError)
    faces = _faces_without(without)
    start, end = start_and_goal(cube, goal, scheme, form)
    _check_method(
        method,
        goal=end,
        without=without,
        bottom=bottom,
        left_handed=left_handed,
        memory=memory,
        all=all,
    )
    limits = Limits(time, threads, progress, cancel)
    if time is None and threads is None:
        limits.threads = 1  # for a repeatable answer; tables are still built on every core

    if OPTIONS_OF[method] is _BY_HAND:
        from unshuffle.cube.methods import solve_by_method

        legal_pieces(start)
        colour = None if bottom is None else read_colour(bottom)
        limits.improve(
            solve_by_method(start, method, limits, bottom=colour, left_handed=left_handed)
        )
    elif start.is_partial or (end and end.is_partial):
        from unshuffle.cube.finder import solve_masked

        if method == "optimal":
            raise ParseError("For shortest answers to a partly painted cube, use cube find.")
        return solve_masked(start, end, limits, faces=faces, max_length=max_length)
    elif method == "optimal":
        _prove(Route(start, end), faces, max_length, tables, memory, all, limits)
    else:
        _two_phase(Route(start, end), faces, max_length, tables, limits)
    return _best_within(max_length, limits)


def _check_method(method: str, **options: object) -> None:
    check_choice("method", method, OPTIONS_OF)
    for name, value in options.items():
        if value is not None and value is not False and name not in OPTIONS_OF[method]:
            takers = " or ".join(each for each, names in OPTIONS_OF.items() if name in names)
            option = name.replace("_", "-")
            raise OptionError(f"The option {option} goes with the method {takers}, not {method}.")


def _faces_without(face: str | None) -> str:
    if face is None:
        return FACES
    face = plain(face).strip().upper()
    check_choice("without", face, tuple(FACES))
    return FACES.replace(face, "")


def _two_phase(
    route: Route, faces: str, max_length: int | None, tables: str, limits: Limits
) -> None:
    effort = twophase.UNTIL_TIME_IS_UP if limits.time else twophase.usual_effort(faces)
    if max_length is not None:
        # To the kernel 0 means no length, and 1 is as good: so near, answers are shortest anyway.
        effort = twophase.Effort(enough=max(1, max_length))
        limits.time = limits.time or SECONDS_FOR_MAX_LENGTH
    for turns in twophase.answers(route.pieces, faces, effort, tables, limits):
        limits.improve(route.replayed(turns))


def _prove(
    route: Route,
    faces: str,
    max_length: int | None,
    tables: str,
    memory: int | None,
    every: bool,
    limits: Limits,
) -> None:
    from unshuffle.cube import optimal

    longest = MAX_LENGTH if max_length is None else max_length
    table = optimal.table_for(tables, memory, limits)
    for turns in optimal.answers(route.pieces, faces, table, longest, limits):
        limits.improve(route.replayed(turns))
    best = limits.best
    if not best or best.length > longest:
        return
    if limits.lower_bound < best.length:
        raise limits.reached(f"The proof was not finished in {limits.time:g} s.")
    if every:
        found: list[str] = []
        for turns in optimal.all_of_length(route.pieces, faces, table, best.length, limits):
            insort(found, route.replayed(turns).moves)
            limits.improve(
                ShortestSolutions(moves=found[0], length=best.length, solutions=tuple(found))
            )


def _best_within(max_length: int | None, limits: Limits) -> Solution:
    best = limits.best
    if best and (max_length is None or best.length <= max_length):
        return limits.stamp(best)
    if max_length is None:
        raise limits.reached("No answer was found in the time given.")
    moves = "1 move" if max_length == 1 else f"{max_length} moves"
    if limits.lower_bound > max_length:
        raise limits.reached(f"No answer within {moves} exists.")
    spent = f" in {limits.time:g} s" if limits.time else ""
    raise limits.reached(f"No answer within {moves} was found{spent}.")
