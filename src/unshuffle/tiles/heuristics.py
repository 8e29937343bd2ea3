"""Three admissible heuristics, from the weakest to the strongest.

Each takes `homes`, the goal cell of the tile in each cell, with None for the blank. The blank is
never counted: it moves for free whenever a tile does.
"""

from bisect import bisect
from collections.abc import Callable, Sequence
from typing import Literal

from unshuffle.tiles.board import Board
from unshuffle.tiles.goals import destinations, steps_between

Homes = Sequence[int | None]
Heuristic = Literal["misplaced", "manhattan", "linear-conflict"]


def homes_of(board: Board, goal: Board) -> tuple[int | None, ...]:
    return tuple(None if home == goal.blank else home for home in destinations(board, goal))


def misplaced(homes: Homes, width: int) -> int:
    """Each tile that is not home must move at least once."""
    return sum(home not in (cell, None) for cell, home in enumerate(homes))


def manhattan(homes: Homes, width: int) -> int:
    """Each tile must cross the rows and columns between it and its home."""
    return sum(
        steps_between(cell, home, width) for cell, home in enumerate(homes) if home is not None
    )


def linear_conflict(homes: Homes, width: int) -> int:
    """Tiles can't pass each other in a line, so some must step out and back: two moves each."""
    rows = [range(start, start + width) for start in range(0, len(homes), width)]
    columns = [range(start, len(homes), width) for start in range(width)]
    leaving = sum(
        _must_leave([home for cell in line if (home := homes[cell]) is not None and home in line])
        for line in rows + columns
    )
    return manhattan(homes, width) + 2 * leaving


def _must_leave(homes: list[int]) -> int:
    """How many tiles must leave a line: all but a longest increasing subsequence.

    In 3 1 2 two pairs conflict, but only 3 has to leave.
    """
    staying: list[int] = []
    for home in homes:
        place = bisect(staying, home)
        staying[place : place + 1] = [home]
    return len(homes) - len(staying)


HEURISTICS: dict[str, Callable[[Homes, int], int]] = {
    "misplaced": misplaced,
    "manhattan": manhattan,
    "linear-conflict": linear_conflict,
}
