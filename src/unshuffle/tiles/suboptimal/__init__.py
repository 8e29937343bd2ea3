"""Suboptimal answers for boards of any size: direct placement until beam search fits the rest."""

from collections.abc import Iterator, Sequence

from unshuffle.tiles.board import Board
from unshuffle.tiles.metrics import Metric, length_in
from unshuffle.tiles.suboptimal.beam import BeamSearch, PassResult
from unshuffle.tiles.suboptimal.partial import WILDCARD, direct_path, narrowed, position_of
from unshuffle.tiles.suboptimal.placement import FINAL_WINDOW_CELLS, Position, place
from unshuffle.tiles.suboptimal.push_beam import PushBeam
from unshuffle.tiles.suboptimal.weights import BEAM_SIDE, tuned
from unshuffle.tiles.wildcards import Goal, PartialGoal, tile_homes
from unshuffle.tracker import Tracker

__all__ = ["suboptimal_paths", "suboptimal_pushes"]


def suboptimal_paths(
    width: int,
    height: int,
    destinations: Sequence[int],
    blank: int,
    tracker: Tracker,
    seconds: float,
) -> Iterator[str]:
    """Ever shorter ways for the blank to solve a solvable board, for about `seconds`.

    `destinations[cell]` is the goal cell of what is in that cell. There is always one answer,
    even if it takes longer than the time allowed.
    """
    ends = tracker.elapsed + min(seconds, tracker.remaining)
    board = Position(width, height, destinations, range(width * height), blank)
    opening, window = place(board, BEAM_SIDE * BEAM_SIDE, 1, tracker)
    beam = BeamSearch.of(window, tuned("numbered"))
    rest = beam.complete(PassResult(0, "", solved=False), tracker)
    yield opening + rest
    middle, window = place(window, _window_cells(ends - tracker.elapsed), 1, tracker)
    beam = BeamSearch.of(window, tuned("numbered"))
    for moves in beam.shorter(tracker, ends - tracker.elapsed, len(rest) - len(middle) - 1):
        yield opening + middle + moves


def suboptimal_pushes(
    board: Board, goal: Goal, metric: Metric, tracker: Tracker, seconds: float
) -> Iterator[str]:
    """Like `suboptimal_paths`, in either metric. A path may run on past a goal with `*`."""
    ends = tracker.elapsed + min(seconds, tracker.remaining)
    opening, window = narrowed(position_of(board, goal), BEAM_SIDE * BEAM_SIDE, tracker)
    rest = direct_path(window, tracker)
    yield opening + rest
    if isinstance(goal, PartialGoal):
        rest = goal.until_met(board, opening + rest)[len(opening) :]
    # Placement costs far more pushes than the narrowest beam, so the window is a larger one.
    middle, cells = "", _window_cells(2 * (ends - tracker.elapsed))
    if len(tile_homes(goal)) >= cells:
        middle, window = narrowed(window, cells, tracker)
    most = length_in(metric, rest) - length_in(metric, middle)
    beam = PushBeam(window, metric, goal.blank is None and WILDCARD in window.wanted)
    for moves in beam.shorter(tracker, ends - tracker.elapsed, most):
        yield opening + middle + moves


def _window_cells(seconds: float) -> int:
    """The most cells that a narrow beam can solve in this time, which goes as cells ** 2.5."""
    return max(FINAL_WINDOW_CELLS, int(BEAM_SIDE * BEAM_SIDE * min(1.0, max(0.0, seconds)) ** 0.4))
