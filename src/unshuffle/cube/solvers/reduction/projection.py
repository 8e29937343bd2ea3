"""A big cube seen as a smaller one, in which one layer stands for a block of them."""

from collections.abc import Sequence

from unshuffle.cube.model.geometry import THREE
from unshuffle.cube.model.pieces import Pieces, pieces_of
from unshuffle.cube.state import Cube


def _picked(colours: str, size: int, lines: Sequence[int]) -> str:
    """The stickers of each face that are in these rows and columns."""
    rows = [(face * size + y) * size for face in range(6) for y in lines]
    return "".join([colours[row + x] for row in rows for x in lines])


def seen_as(colours: str, size: int, smaller: int, depths: Sequence[int]) -> str:
    """`depths` are the layers, counted from 1, that the smaller cube has from each face inwards."""
    near = [depth - 1 for depth in depths]
    middle = [size // 2] * (smaller % 2)
    return _picked(colours, size, near + middle + [size - 1 - line for line in reversed(near)])


def _centres(colours: str, size: int) -> str:
    return _picked(colours, size, range(1, size - 1))


def solved_centres(colours: str, size: int, scheme: str) -> str | None:
    """The hold of `scheme` that the centres are solved in, if any.

    An even cube's centres may each be one colour and yet be in an order that no hold has.
    """
    centres, area = _centres(colours, size), (size - 2) ** 2
    shown = centres[::area]
    are_plain = centres == "".join(colour * area for colour in shown)
    return shown if are_plain and shown in THREE.holds(scheme) else None


def as_3x3x3(colours: str, size: int) -> Pieces | None:
    """The pieces of a cube that turns of its outer layers can solve."""
    small = seen_as(colours, size, 3, [1])
    is_reduced = _picked(small, 3, [0, *[1] * (size - 2), 2]) == colours
    pieces = pieces_of(small) if is_reduced else None
    return pieces if pieces and pieces.is_legal else None


def nearest_hold(cube: Cube) -> str:
    """The scheme to solve for. With no fixed centres, it is the one that most centres are in."""
    if cube.size % 2:
        return cube.scheme
    centres, area = _centres(cube.colours, cube.size), (cube.size - 2) ** 2

    def at_home(scheme: str) -> int:
        return sum(centres.count(c, area * at, area * (at + 1)) for at, c in enumerate(scheme))

    return max(cube.puzzle.holds(cube.scheme), key=at_home)
