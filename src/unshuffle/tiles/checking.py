"""Whether a board can be solved, and how good someone's own moves are."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import partial

from unshuffle.errors import LimitError, Problem, UnsolvableError
from unshuffle.limits import Cancel, Limits, OnProgress
from unshuffle.messages import PlainFields, _, ngettext, sentences
from unshuffle.options import check_choice
from unshuffle.solution import Record, Solution
from unshuffle.tiles.board import Board, BoardLike
from unshuffle.tiles.goals import GoalLike, check_solvable, read_puzzle
from unshuffle.tiles.metrics import METRICS, Metric, length_in, length_in_words, moves_in
from unshuffle.tiles.moves import OPPOSITE, Notation, are_numbers, multi_tile_length, read_moves
from unshuffle.tiles.reading import Size
from unshuffle.tiles.solving import solve, usual_seconds
from unshuffle.tiles.wildcards import Goal, unmet_cells
from unshuffle.tracker import check_bound

MAX_QUOTED_CELLS = 100
"""The largest board that a message spells out."""


@dataclass(frozen=True)
class Verdict(PlainFields):
    """What `check` found. Without moves to judge, there is only the message.

    The shortest answer has from `lower_bound` to `best_length` moves. `first_detour` counts from 1:
    it is the first move that is on no shortest answer, where that could be proved. These and
    `optimal` count in the metric that was asked for.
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
        return {"status": "valid", "problems": [], **facts, "message": self.message}


def check(
    board: BoardLike,
    moves: str | None = None,
    *,
    size: str | int | Size | None = None,
    goal: GoalLike = "last",
    metric: Metric = "single-tile",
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
    check_choice("metric", metric, METRICS)
    start, end = read_puzzle(board, goal, size)
    seconds = Limits(time, threads).time or usual_seconds(end)
    check_solvable(start, end)
    if moves is None:
        return Verdict(
            _("This {width}x{height} board can be solved.", width=start.width, height=start.height)
        )
    path = read_moves(moves, notation, start.tiles, start.width)
    hint = [] if are_numbers(moves) else _notation_hint(start, end, path, notation)
    try:
        reached = start.apply(path)
    except UnsolvableError as error:
        raise UnsolvableError([*error.problems, *hint]) from None
    solver = partial(solve, goal=end, metric=metric, threads=threads, tables=tables, cancel=cancel)
    best = solver(start, time=seconds, notation=notation, progress=progress)
    detour = (
        _first_detour(start, moves_in(metric, path), best, solver, seconds)
        if best.optimal
        else None
    )
    if unmet_cells(reached, end):
        faults = (_describe_miss(reached, end, path, metric), _describe_detour(detour, metric))
        raise UnsolvableError([*map(Problem, filter(None, faults)), *hint])
    return _verdict(path, metric, best, detour)


def _first_detour(
    board: Board, moves: list[str], best: Solution, solver: Callable[..., Solution], seconds: float
) -> int | None:
    """The number of the first move that is on no shortest path, if that can be proved.

    Once off the shortest paths, a path stays off them, so a binary search finds the move.
    """
    last_optimal, first_off = 0, min(len(moves), best._cost + 1) + 1
    past_the_end = first_off
    while first_off - last_optimal > 1:
        made = (last_optimal + first_off) // 2
        try:
            rest = solver(
                board.apply("".join(moves[:made])), time=seconds / past_the_end.bit_length()
            )
        except LimitError as error:  # Its own best answer is for another board.
            raise LimitError(error.message, best) from None
        if made + rest._cost == best._cost:
            last_optimal = made
        elif made + rest.lower_bound > best._cost:
            first_off = made
        else:
            return None
    return None if first_off == past_the_end else first_off


def _notation_hint(board: Board, goal: Goal, path: str, notation: Notation) -> list[Problem]:
    """Letters may mean the blank's direction or the tile's. Says if the other meaning solves it."""
    with suppress(UnsolvableError):
        if not unmet_cells(board.apply(path.translate(OPPOSITE)), goal):
            if notation == "tile":
                return [Problem(_("They solve it as the way the blank moves: --notation blank."))]
            return [Problem(_("They solve it as the way the tile moves: --notation tile."))]
    return []


def _describe_miss(reached: Board, goal: Goal, path: str, metric: Metric) -> str:
    misplaced = sum(goal.tiles[cell] != 0 for cell in unmet_cells(reached, goal))
    if not misplaced:
        return _("These moves place the tiles, but the blank is not where the goal has it.")
    moves = length_in_words(metric, length_in(metric, path))
    if len(goal.tiles) <= MAX_QUOTED_CELLS:
        outcome = ngettext(
            "After {moves} the board has {count:,} tile out of place: {board}.",
            "After {moves} the board has {count:,} tiles out of place: {board}.",
            misplaced,
            moves=moves,
            board=str(reached),
        )
    else:
        outcome = ngettext(
            "After {moves} the board has {count:,} tile out of place.",
            "After {moves} the board has {count:,} tiles out of place.",
            misplaced,
            moves=moves,
        )
    return sentences(_("These moves don't reach the goal."), outcome)


def _describe_detour(detour: int | None, metric: Metric) -> str:
    if not detour:
        return ""
    if metric == "multi-tile":
        return _(
            "Multi-tile move {number:,} is the first that is on no shortest answer.", number=detour
        )
    return _("Move {number:,} is the first that is on no shortest answer.", number=detour)


def _verdict(path: str, metric: Metric, best: Solution, detour: int | None) -> Verdict:
    length, pushes = len(path), multi_tile_length(path)
    cost = length_in(metric, path)
    check_bound(best.lower_bound, cost)
    best_length = min(cost, best._cost)
    if cost == best.lower_bound:
        comparison = _("No answer is shorter.")
    elif best.optimal:
        comparison = _(
            "That is {extra:,} more than the shortest, {shortest:,}.",
            extra=cost - best._cost,
            shortest=best._cost,
        )
    else:
        comparison = _(
            "The shortest has from {least:,} to {most:,} moves.",
            least=best.lower_bound,
            most=best_length,
        )
    opening = ngettext(
        "Solved in {count:,} move ({pushes:,} multi-tile).",
        "Solved in {count:,} moves ({pushes:,} multi-tile).",
        length,
        pushes=pushes,
    )
    if metric == "multi-tile":
        opening = ngettext(
            "Solved in {count:,} multi-tile move ({length:,} single-tile).",
            "Solved in {count:,} multi-tile moves ({length:,} single-tile).",
            pushes,
            length=length,
        )
    message = sentences(opening, comparison, _describe_detour(detour, metric))
    optimal = cost == best.lower_bound
    return Verdict(message, length, pushes, optimal, best_length, best.lower_bound, detour)
