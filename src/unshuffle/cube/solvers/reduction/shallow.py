"""Undoes a few moves, which a reduction would take a long way round.

A turn only changes which stickers are neighbours across its own cut. So a beam can follow the
number of neighbours that differ in colour, which is 0 for a solved cube in any hold.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from heapq import nsmallest
from operator import itemgetter
from typing import NamedTuple

from unshuffle.cube.model.geometry import cube_of, turn_under
from unshuffle.cube.solvers.reduction.orbits import BlockTurn, applied
from unshuffle.cube.state import Cube
from unshuffle.engine.driver import SEARCHING
from unshuffle.tracker import Tracker
from unshuffle.twisty.colours import COLOURS

MOST_UNLIKE = 0.7
"""Of all neighbours. In a random cube about 0.85 of them differ."""
STICKERS_IN_THE_BEAM, LEAST_WIDTH = 15_000, 4
MOST_IDLE_MOVES = 3
"""It gives up after so many moves with no gain."""
_ONE_HOT = bytes.maketrans(COLOURS.encode(), bytes(1 << bit for bit in range(6)))


class Node(NamedTuple):
    unlike: int
    colours: str
    turns: tuple[BlockTurn, ...] = ()


@cache
def _rings(size: int) -> list[list[Callable[[bytes], Iterable[int]]]]:
    """For each axis and layer, the stickers round it, in the order that a turn moves them."""
    puzzle = cube_of(size)
    rings: list[list[Callable[[bytes], Iterable[int]]]] = []
    for face, side, layers in zip("RUF", "UFR", puzzle.layers, strict=True):
        sources = puzzle.sources(turn_under(face, size, 1, size))
        quarters = [[at for at in puzzle.stickers if puzzle.face_of(at).letter == side]]
        for _quarter in range(3):
            quarters.insert(0, [sources[at] for at in quarters[0]])
        around = [at for quarter in quarters for at in quarter]
        rings.append(
            [itemgetter(*(at for at in around if layers[at] == layer)) for layer in range(size)]
        )
    return rings


def _cuts(colours: str, size: int) -> Iterator[tuple[str, int, list[int]]]:
    """Each cut's face and depth, and how many neighbours differ after 0 to 3 quarter turns."""
    # Each colour has a bit of its own, so the `and` of two rings keeps one for each alike pair.
    bits = colours.encode().translate(_ONE_HOT)
    for near, far, layers in zip("RUF", "LDB", _rings(size), strict=True):
        rings = [bytes(ring(bits)) for ring in layers]
        for cut in range(1, size):
            still, twice = int.from_bytes(rings[cut - 1]), int.from_bytes(rings[cut] * 2)
            unlike = [4 * size - (still & twice >> 8 * size * k).bit_count() for k in range(4)]
            yield (near, size - cut, unlike) if 2 * cut >= size else (far, cut, unlike)


def unlike_neighbours(cube: Cube) -> int:
    return sum(unlike[0] for *_cut, unlike in _cuts(cube.colours, cube.size))


def lower_bound(cube: Cube) -> int:
    """An outer-block turn has one cut, with 4N pairs of neighbours across it."""
    return -(-unlike_neighbours(cube) // (4 * cube.size))


def few_turns(cube: Cube, tracker: Tracker) -> tuple[BlockTurn, ...] | None:
    """They solve the cube, if it is near enough. They need not be the fewest."""
    size, beam = cube.size, [Node(unlike_neighbours(cube), cube.colours)]
    if beam[0].unlike > MOST_UNLIKE * 12 * size * (size - 1):
        return None
    width = max(LEAST_WIDTH, STICKERS_IN_THE_BEAM // len(cube.colours))
    seen, best = {cube.colours}, beam[0]
    while beam and beam[0].unlike and len(beam[0].turns) < len(best.turns) + MOST_IDLE_MOVES:
        tracker.report(SEARCHING)
        children = (
            (node.unlike - unlike[0] + unlike[amount], parent, face, depth, amount)
            for parent, node in enumerate(beam)
            for face, depth, unlike in _cuts(node.colours, size)
            for amount in (1, 2, 3)
        )
        parents, beam = beam, []
        for count, parent, face, depth, amount in nsmallest(3 * width, children):
            turn, node = BlockTurn(face, depth, amount), parents[parent]
            if len(beam) < width and (colours := applied(node.colours, size, [turn])) not in seen:
                seen.add(colours)
                beam.append(Node(count, colours, (*node.turns, turn)))
        best = min([best, *beam[:1]], key=lambda node: node.unlike)
    return None if best.unlike else best.turns
