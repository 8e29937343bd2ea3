"""Direct placement where some tiles are identical. It always reaches a target, in many moves."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, permutations, product

from unshuffle.tiles.goals import is_solvable
from unshuffle.tiles.suboptimal.beam import BeamSearch
from unshuffle.tiles.suboptimal.placement import FINAL_WINDOW_CELLS, Position, place
from unshuffle.tiles.suboptimal.weights import tuned
from unshuffle.tracker import Tracker
from unshuffle.tree.board import Board

TILES_AT_ONCE = 3
"""Tiles that one search brings to their places."""
CELLS_WITH_A_PAIR = 20
"""More tiles than there are kinds, so two are identical, and swapping their goals fixes parity."""
LABELLINGS = 200
"""The most assignments of goal cells to identical tiles that are tried in the final window."""


def slide_directly(board: Board, wanted: Sequence[int], tracker: Tracker) -> str:
    """Moves that arrange the tiles as `wanted`.

    On a small board with no two tiles alike, parity may forbid that, and two end up swapped.
    """
    position = Position(board.size, board.size, board.tiles, wanted, board.blank)
    for cells in (FINAL_WINDOW_CELLS, CELLS_WITH_A_PAIR):
        moves, last = place(position, cells, TILES_AT_ONCE, tracker)
        labellings = list(islice(_labellings(last), LABELLINGS))
        if starts := [goals for goals in labellings if is_solvable(goals, last.blank, last.width)]:
            break
    else:
        [goals] = starts = labellings
        first, second = [cell for cell, tile in enumerate(last.tiles) if tile][-2:]
        goals[first], goals[second] = goals[second], goals[first]
    return moves + BeamSearch(last.width, last.height, last.blank, starts, tuned("tree")).finish(
        tracker
    )


def _labellings(position: Position) -> Iterator[list[int]]:
    """Every way to give each tile a goal that wants its kind."""

    def cells_of(kind: int, tiles: Sequence[int]) -> list[int]:
        return [cell for cell, tile in enumerate(tiles) if tile == kind]

    kinds = sorted(set(position.tiles))
    cells = [cell for kind in kinds for cell in cells_of(kind, position.tiles)]
    orders = (islice(permutations(cells_of(kind, position.wanted)), LABELLINGS) for kind in kinds)
    for choice in product(*orders):
        yield [goal for _, goal in sorted(zip(cells, chain(*choice), strict=True))]
