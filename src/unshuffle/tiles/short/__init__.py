"""Short answers for boards of any size: direct placement until the rest fits the tile beam."""

from collections.abc import Iterator, Sequence

from unshuffle.limits import Limits
from unshuffle.tiles.short.beam import Beam
from unshuffle.tiles.short.placement import LAST_CELLS, Position, place
from unshuffle.tiles.short.weights import tuned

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
    opening, window = place(board, _reach(seconds), 1, limits)
    middle, last = place(window, LAST_CELLS, 1, limits)
    ending = middle + _beam(last).finish(limits)
    yield opening + ending
    for moves in _beam(window).shorter(limits, ends - limits.elapsed, len(ending) - 2):
        yield opening + moves


def _reach(seconds: float) -> int:
    """The most cells that the beam can be trusted to solve in this time."""
    return 121 if seconds >= 0.5 else 49


def _beam(window: Position) -> Beam:
    homes = {tile: cell for cell, tile in enumerate(window.wanted)}
    start = [homes[tile] for tile in window.tiles]
    return Beam(window.width, window.height, window.blank, [start], tuned("numbered"))
