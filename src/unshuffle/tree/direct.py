"""Direct placement with like tiles: a sure way to a target, though not a short one."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, permutations, product

from unshuffle.limits import Limits
from unshuffle.tiles.short.beam import Beam
from unshuffle.tiles.short.placement import LAST_CELLS, Position, place
from unshuffle.tiles.short.weights import tuned
from unshuffle.tree.board import Board

TOGETHER = 3
CELLS_WITH_A_PAIR = 20
"""More tiles than there are kinds, so that two like tiles can mend parity."""
LABELLINGS = 200
"""Ways to tell like tiles apart that are tried for the last tiles."""


def slide_directly(board: Board, wanted: Sequence[int], limits: Limits) -> str:
    """Moves that arrange the tiles as `wanted`.

    On a small board with no two tiles alike, parity may forbid that, and two end up swapped.
    """
    position = Position(board.size, board.size, board.tiles, wanted, board.blank)
    for cells in (LAST_CELLS, CELLS_WITH_A_PAIR):
        moves, last = place(position, cells, TOGETHER, limits)
        labellings = list(islice(_labellings(last), LABELLINGS))
        if starts := [goals for goals in labellings if _reachable(goals, last)]:
            break
    else:
        [goals] = starts = labellings
        first, second = [cell for cell, tile in enumerate(last.tiles) if tile][-2:]
        goals[first], goals[second] = goals[second], goals[first]
    return moves + Beam(last.width, last.height, last.blank, starts, tuned("tree")).finish(limits)


def _labellings(position: Position) -> Iterator[list[int]]:
    """Every way to give each tile a goal that wants its kind."""

    def cells_of(kind: int, tiles: Sequence[int]) -> list[int]:
        return [cell for cell, tile in enumerate(tiles) if tile == kind]

    kinds = sorted(set(position.tiles))
    cells = [cell for kind in kinds for cell in cells_of(kind, position.tiles)]
    orders = (islice(permutations(cells_of(kind, position.wanted)), LABELLINGS) for kind in kinds)
    for choice in product(*orders):
        yield [goal for _, goal in sorted(zip(cells, chain(*choice), strict=True))]


def _reachable(goals: Sequence[int], position: Position) -> bool:
    """Each move swaps two cells, and takes the blank to the other colour of a chessboard."""
    inversions = sum(goal > later for cell, goal in enumerate(goals) for later in goals[cell:])
    ends = (position.blank, goals[position.blank])
    return (inversions + sum(sum(divmod(cell, position.width)) for cell in ends)) % 2 == 0
