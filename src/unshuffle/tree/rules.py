"""The contest's rules, on a plain list of tiles. The searches share none of this code.

Cells are numbered row by row. A tile's bits are its lines, and the blank is the tile with none.
Two neighbours are joined when each points at the other. A tree is a group of joined tiles that
has no loop. A move is the way the blank travels.
"""

from collections.abc import Iterator, Sequence

from unshuffle.errors import UnsolvableError
from unshuffle.messages import _, ngettext

LEFT, UP, RIGHT, DOWN = 1, 2, 4, 8
FACING = {LEFT: RIGHT, UP: DOWN, RIGHT: LEFT, DOWN: UP}
SIDE_OF_MOVE = {"L": LEFT, "U": UP, "R": RIGHT, "D": DOWN}
BASE_SCORE = 500_000


def neighbour(cell: int, side: int, size: int) -> int | None:
    row, column = divmod(cell, size)
    row += (side == DOWN) - (side == UP)
    column += (side == RIGHT) - (side == LEFT)
    return row * size + column if 0 <= row < size and 0 <= column < size else None


def play(tiles: list[int], size: int, moves: str, limit: int) -> Iterator[tuple[int, int]]:
    """Makes the moves on `tiles`, one by one, and yields the cells that each swapped."""
    blank = tiles.index(0)
    for number, move in enumerate(moves, 1):
        if move not in SIDE_OF_MOVE:
            raise UnsolvableError(
                _(
                    "Move {number:,} is {text}, which is not U, D, L or R.",
                    number=number,
                    text=repr(move),
                )
            )
        if number > limit:
            raise UnsolvableError(
                ngettext(
                    "Move {number:,} is past the limit of {count:,} move.",
                    "Move {number:,} is past the limit of {count:,} moves.",
                    limit,
                    number=number,
                )
            )
        cell = neighbour(blank, SIDE_OF_MOVE[move], size)
        if cell is None:
            raise UnsolvableError(_at_edge(number, move))
        tiles[blank], tiles[cell] = tiles[cell], 0
        yield blank, cell
        blank = cell


def _at_edge(number: int, move: str) -> str:
    return {
        "L": _("Move {number:,} is L, but the blank is at the left edge.", number=number),
        "U": _("Move {number:,} is U, but the blank is at the top edge.", number=number),
        "R": _("Move {number:,} is R, but the blank is at the right edge.", number=number),
        "D": _("Move {number:,} is D, but the blank is at the bottom edge.", number=number),
    }[move]


def largest_tree(tiles: Sequence[int], size: int) -> frozenset[int]:
    """The cells of the largest tree; of equals, the one that starts first."""
    largest: set[int] = set()
    seen = {tiles.index(0)}
    for first in range(len(tiles)):
        if first in seen:
            continue
        group, waiting, ends = {first}, [first], 0
        while waiting:
            joined = set(_joined(tiles, size, waiting.pop()))
            ends += len(joined)
            waiting += joined - group
            group |= joined
        seen |= group
        if ends == 2 * (len(group) - 1) and len(group) > len(largest):
            largest = group
    return frozenset(largest)


def _joined(tiles: Sequence[int], size: int, cell: int) -> Iterator[int]:
    for side, facing in FACING.items():
        if tiles[cell] & side:
            other = neighbour(cell, side, size)
            if other is not None and tiles[other] & facing:
                yield other


def points(tree_size: int, size: int, length: int, limit: int) -> int:
    """The score of legal moves, rounded half up."""
    whole = size * size - 1
    numerator, denominator = (
        (tree_size, whole) if tree_size < whole else (2 * limit - length, limit)
    )
    return (2 * BASE_SCORE * numerator + denominator) // (2 * denominator)
