"""Three admissible heuristics, from the weakest to the strongest.

Each takes `homes`, the goal cell of the tile in each cell, with None for the blank. The blank is
never counted: it moves for free whenever a tile does.
"""

from bisect import bisect
from collections.abc import Callable, Sequence
from math import ceil
from typing import Literal

from unshuffle.tiles.board import Board
from unshuffle.tiles.goals import destinations, steps_between
from unshuffle.tiles.metrics import Metric
from unshuffle.tiles.wildcards import Goal, tile_homes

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


def plain_bound(board: Board, goal: Goal, metric: Metric) -> int:
    """A lower bound that needs no tables, in either metric and for any goal."""
    width, height = board.size
    cells = tile_homes(goal)
    homes = [cells.get(tile) for tile in board.tiles]
    end = board.blank if goal.blank is None else goal.blank
    if metric == "single-tile":
        return max(linear_conflict(homes, width), steps_between(board.blank, end, width))

    def pushes(line_of: Callable[[int], int], longest: int) -> int:
        """A push takes up to `longest` tiles one line further, and all in the same direction."""
        gaps = [
            line_of(home) - line_of(cell) for cell, home in enumerate(homes) if home is not None
        ]
        sides = ([gap for gap in gaps if gap > 0], [-gap for gap in gaps if gap < 0])
        needed = sum(max(ceil(sum(side) / longest), *side) for side in sides if side)
        return max(needed, line_of(board.blank) != line_of(end))

    vertical = pushes(lambda cell: cell // width, height - 1)
    horizontal = pushes(lambda cell: cell % width, width - 1)
    # The axes alternate in a shortest path.
    return max(vertical + horizontal, 2 * max(vertical, horizontal) - 1)


HEURISTICS: dict[str, Callable[[Homes, int], int]] = {
    "misplaced": misplaced,
    "manhattan": manhattan,
    "linear-conflict": linear_conflict,
}
