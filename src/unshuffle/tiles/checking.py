"""Whether a board can be solved, and how good someone's own moves are."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import partial

from unshuffle.errors import LimitError, Problem, UnsolvableError
from unshuffle.limits import Cancel, Limits, OnProgress
from unshuffle.solution import Record, Solution
from unshuffle.tiles.board import Board, BoardLike
from unshuffle.tiles.goals import check_solvable, read_puzzle
from unshuffle.tiles.moves import OPPOSITE, Notation, multi_tile_length, read_moves
from unshuffle.tiles.reading import Size
from unshuffle.tiles.solving import solve, usual_seconds


@dataclass(frozen=True)
class Verdict:
    """What `check` found. Without moves to judge, there is only the message.

    The shortest answer has from `lower_bound` to `best_length` moves. `first_detour` counts from 1:
    it is the first move that is on no shortest answer, where that could be proved.
    """

    message: str
    length: int | None = None
    multi_tile_length: int | None = None
    optimal: bool | None = None
    best_length: int | None = None
    lower_bound: int | None = None
    first_detour: int | None = None

    def __str__(self) -> str:
        return self.message

    def to_dict(self) -> Record:
        """The verdict as `--json` prints it."""
        facts = {name: fact for name, fact in asdict(self).items() if fact is not None}
        return {"status": "valid", "problems": [], **facts}


def check(
    board: BoardLike,
    moves: str | None = None,
    *,
    size: str | int | Size | None = None,
    goal: BoardLike = "last",
    notation: Notation = "blank",
    time: float | None = None,
    threads: int | None = None,
    tables: str = "auto",
    progress: OnProgress | None = None,
    cancel: Cancel | None = None,
) -> Verdict:
    """Raises UnsolvableError if the board can't reach the goal, or if `moves` don't take it there.

    The moves are compared with the shortest that `solve` finds within `time`.
    """
    start, end = read_puzzle(board, goal, size)
    seconds = Limits(time, threads).time or usual_seconds(start)
    check_solvable(start, end)
    if moves is None:
        return Verdict(f"This {start.width}x{start.height} board can be solved.")
    path = read_moves(moves, notation, start.tiles, start.width)
    try:
        reached = start.apply(path)
    except UnsolvableError as error:
        raise UnsolvableError([*error.problems, *_mix_up(start, end, path, notation)]) from None
    solver = partial(solve, goal=end, threads=threads, tables=tables, cancel=cancel)
    best = solver(start, time=seconds, notation=notation, progress=progress)
    detour = _first_detour(start, path, best, solver, seconds) if best.optimal else None
    if reached != end:
        faults = filter(None, (_shortfall(reached, end, path), _blame(detour)))
        raise UnsolvableError([*map(Problem, faults), *_mix_up(start, end, path, notation)])
    return _verdict(path, best, detour)


def _first_detour(
    board: Board, path: str, best: Solution, solver: Callable[..., Solution], seconds: float
) -> int | None:
    """Once off the shortest paths, a path stays off them, so the place is found by halving."""
    on_course, strayed = 0, min(len(path), best.length + 1) + 1
    never = strayed
    while strayed - on_course > 1:
        made = (on_course + strayed) // 2
        try:
            rest = solver(board.apply(path[:made]), time=seconds / never.bit_length())
        except LimitError as error:  # Its own best answer is for another board.
            raise LimitError(str(error), best) from None
        if made + rest.length == best.length:
            on_course = made
        elif made + rest.lower_bound > best.length:
            strayed = made
        else:
            return None
    return None if strayed == never else strayed


def _mix_up(board: Board, goal: Board, path: str, notation: Notation) -> list[Problem]:
    """Half the world's letters mean the blank, and half the tiles."""
    with suppress(UnsolvableError):
        if board.apply(path.translate(OPPOSITE)) == goal:
            other = "blank" if notation == "tile" else "tile"
            return [Problem(f"They solve it as the way the {other} moves: --notation {other}.")]
    return []


def _shortfall(reached: Board, goal: Board, path: str) -> str:
    pairs = zip(reached.tiles, goal.tiles, strict=True)
    astray = sum(tile not in (0, wanted) for tile, wanted in pairs)
    picture = f": {reached}" if len(goal.tiles) <= 100 else ""
    return (
        f"These moves don't reach the goal. After {_counted(len(path), 'move')}"
        f" the board has {_counted(astray, 'tile')} out of place{picture}."
    )


def _blame(detour: int | None) -> str:
    return f"Move {detour:,} is the first that is on no shortest answer." if detour else ""


def _verdict(path: str, best: Solution, detour: int | None) -> Verdict:
    length, pushes = len(path), multi_tile_length(path)
    best_length = min(length, best.length)
    if length == best.lower_bound:
        comparison = "No answer is shorter."
    elif best.optimal:
        comparison = f"That is {length - best.length:,} more than the shortest, {best.length:,}."
    else:
        comparison = f"The shortest has from {best.lower_bound:,} to {best_length:,} moves."
    opening = f"Solved in {_counted(length, 'move')} ({pushes:,} multi-tile)."
    message = f"{opening} {comparison} {_blame(detour)}".strip()
    optimal = length == best.lower_bound
    return Verdict(message, length, pushes, optimal, best_length, best.lower_bound, detour)


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
