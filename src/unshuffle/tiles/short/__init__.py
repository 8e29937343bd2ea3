"""Short answers for boards of any size: direct placement until the rest fits the tile beam."""

from collections.abc import Iterator, Sequence

from unshuffle.limits import Limits
from unshuffle.tiles.short.beam import Beam, Pass
from unshuffle.tiles.short.placement import LAST_CELLS, Position, place
from unshuffle.tiles.short.weights import SIDE, tuned

__all__ = ["short_paths"]


def short_paths(
    width: int, height: int, destinations: Sequence[int], blank: int, limits: Limits, seconds: float
) -> Iterator[str]:
    """Ever shorter ways for the blank to solve a solvable board, for about `seconds`.

    `destinations[cell]` is the goal cell of what is in that cell. There is always one answer,
    even if it takes longer than the time allowed.
    """
    ends = limits.elapsed + min(seconds, limits.remaining)
    board = Position(width, height, destinations, range(width * height), blank)
    opening, window = place(board, SIDE * SIDE, 1, limits)
    beam = Beam.of(window, tuned("numbered"))
    ending = beam.complete(Pass(0, "", solved=False), limits)
    yield opening + ending
    middle, window = place(window, _reach(ends - limits.elapsed), 1, limits)
    beam = Beam.of(window, tuned("numbered"))
    for moves in beam.shorter(limits, ends - limits.elapsed, len(ending) - len(middle) - 1):
        yield opening + middle + moves


def _reach(seconds: float) -> int:
    """The most cells that a narrow beam can solve in this time, which goes as cells ** 2.5."""
    return max(LAST_CELLS, int(SIDE * SIDE * min(1.0, max(0.0, seconds)) ** 0.4))
