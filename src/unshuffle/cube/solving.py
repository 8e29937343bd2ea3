"""`cube.solve`: reads the job, picks the solver, and replays what it finds."""

from unshuffle.cube import twophase
from unshuffle.cube.algorithm import Algorithm
from unshuffle.cube.checking import check, legal_pieces
from unshuffle.cube.geometry import FACES
from unshuffle.cube.pieces import Pieces, pieces_of
from unshuffle.cube.state import Cube, rotation_between, start_and_goal
from unshuffle.engine.store import TABLE_CHOICES
from unshuffle.errors import Problem, UnsolvableError
from unshuffle.limits import Cancel, Limits, OnProgress
from unshuffle.options import check_choice, check_whole
from unshuffle.solution import Solution

METHODS = ("two-phase",)
SECONDS_FOR_MAX_LENGTH = 10.0
MAX_LENGTH = 1000


def solve(
    cube: str | Cube,
    *,
    method: str = "two-phase",
    goal: str | Cube | None = None,
    max_length: int | None = None,
    without: str | None = None,
    scheme: str | None = None,
    form: str | None = None,
    time: float | None = None,
    threads: int | None = None,
    tables: str = "auto",
    progress: OnProgress | None = None,
    cancel: Cancel | None = None,
) -> Solution:
    """Moves that solve a cube as it is held, or that take it to `goal`.

    By default it does a fixed amount of work on one thread, so the answer is repeatable. With
    `time` it gives the best it finds in that many seconds. With `max_length` it stops at the first
    answer that short. `without` names a face to leave unturned. `scheme` and `form` are as in
    `Cube.parse`.

    Raises ParseError, UnsolvableError (IllegalCubeError if the cube can't exist) or LimitError.
    """
    check_choice("method", method, METHODS)
    check_choice("tables", tables, TABLE_CHOICES)
    if max_length is not None:
        check_whole("max_length", max_length, 0, MAX_LENGTH)
    faces = _faces_without(without)
    start, end = start_and_goal(cube, goal, scheme, form)
    if time is not None:
        effort = twophase.UNTIL_TIME_IS_UP
    else:
        effort = twophase.USUAL if faces == FACES else twophase.FIVE_FACES
        threads = 1 if threads is None else threads
    if max_length is not None:
        # To the kernel 0 means no length, and 1 is as good: so near, answers are shortest anyway.
        effort = twophase.Effort(enough=max(1, max_length))
        time = SECONDS_FOR_MAX_LENGTH if time is None else time
    limits = Limits(time, threads, progress, cancel)

    pieces, rotation = _relative(start, end) if end else (legal_pieces(start), Algorithm())
    for turns in twophase.answers(pieces, faces, effort, tables, limits):
        moves = turns + rotation
        reached = start.apply(moves)
        if not (reached == end if end else reached.is_solved):
            raise AssertionError(f"{moves} does not solve {start}. Please report this.")
        limits.improve(Solution(moves=str(moves), length=len(turns)))
    return _within(max_length, limits)


def _faces_without(face: str | None) -> str:
    if face is None:
        return FACES
    check_choice("without", face.upper() if isinstance(face, str) else face, tuple(FACES))
    return FACES.replace(face.upper(), "")


def _relative(start: Cube, goal: Cube) -> tuple[Pieces, Algorithm]:
    """The cube to solve instead, and the rotations that end with it held as the goal is."""
    rotation = rotation_between(start.scheme, goal.scheme)
    own = pieces_of(start.colours)
    wanted = pieces_of(goal.apply((rotation or Algorithm()).inverse()).colours)
    # Two cubes with the same twisted corner can reach each other, though neither can be solved.
    if rotation is not None and own and wanted and (pieces := own.relative_to(wanted)).is_legal:
        return pieces, rotation
    legal_pieces(start)
    problems = [
        Problem(f"In the goal: {each.message}", each.stickers) for each in check(goal).problems
    ]
    raise UnsolvableError(
        problems or f"The goal's centres, {goal.scheme}, are another scheme than {start.scheme}."
    )


def _within(max_length: int | None, limits: Limits) -> Solution:
    best = limits.best
    if best and (max_length is None or best.length <= max_length):
        return limits.stamp(best)
    if max_length is None:
        raise limits.reached("No answer was found in the time given.")
    moves = "1 move" if max_length == 1 else f"{max_length} moves"
    if limits.lower_bound > max_length:
        raise limits.reached(f"No answer within {moves} exists.")
    raise limits.reached(f"No answer within {moves} was found in {limits.time:g} s.")
