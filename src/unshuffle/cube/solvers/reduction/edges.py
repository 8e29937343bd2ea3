"""How the edges of a big cube are measured: which wings are mates, and which are low or high.

Without quarter turns of R, L or a wide block, each orbit of edge stickers splits into two halves
that never mix: the low places and the high. Two wings can only be paired if one is in each.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations

from unshuffle.cube.solvers.reduction.orbits import ORBIT, UNMOVED, Orbits
from unshuffle.cube.solvers.reduction.specs import PAIRING, Coordinate, parity, subset
from unshuffle.twisty.permutations import compose

EDGES = ("UF", "UB", "DF", "DB", "UR", "UL", "DR", "DL", "RF", "LF", "RB", "LB")
"""Each from the face of its low place. The symmetries of `symmetries` keep the first four."""
EITHER_WAY_UP = ("", "x")
"""Holds, of which the second swaps every low place with a high one."""
EQUATOR, TOP_AND_BOTTOM = EDGES[8:], EDGES[:8]


def low(orbits: Orbits, orbit: str, edges: Sequence[str] = EDGES) -> list[int]:
    place_of = {orbits.faces_at(place): place for place in orbits.places(orbit)}
    return [place_of[edge] for edge in edges]


def high(orbits: Orbits, orbit: str, edges: Sequence[str] = EDGES) -> list[int]:
    return low(orbits, orbit, [edge[::-1] for edge in edges])


def numbers(orbits: Orbits, names: str, edges: Sequence[str] = EDGES) -> dict[int, int]:
    """From 1, the edge that each piece of these orbits belongs to."""
    return {
        piece: number
        for orbit in names.split()
        for half in (low, high)
        for number, piece in enumerate(half(orbits, orbit, edges), 1)
    }


def order_of(orbits: Orbits, orbit: str) -> Coordinate:
    """The parity of a whole orbit. Odd wings are a flipped edge once they are paired."""
    return parity(orbits.places(orbit), {piece: piece % ORBIT for piece in orbits.places(orbit)})


def low_pieces(orbits: Orbits, orbit: str, values: int) -> Coordinate:
    """Where the pieces are that belong in low places."""
    return subset(orbits.places(orbit), low(orbits, orbit), values)


def pairing(
    first: list[int], second: list[int], codes: dict[int, int], pairs: int, values: int
) -> Coordinate:
    return Coordinate(PAIRING, first + second, codes, values, pairs=pairs)


def symmetries(orbits: Orbits) -> list[bytes]:
    """The eight rotations and reflections that keep the R-L axis and the low wings."""
    turns = [orbits.rotation(f"{x} {y}") for x in ("", "x", "x2", "x'") for y in ("", "y2")]
    every = turns + [compose([turn, orbits.reflection]) for turn in turns]
    lows = low(orbits, "wings")
    return [each for each in every if each[lows[0]] in lows]


def _pieces(orbits: Orbits, names: str) -> list[bytes]:
    """Of each edge: for each orbit, the low piece and then the high."""
    kinds = [half(orbits, orbit) for orbit in names.split() for half in (low, high)]
    return [bytes(edge) for edge in zip(*kinds, strict=True)]


def flips(orbits: Orbits, names: str) -> list[bytes]:
    """The names of the pieces that flip the first edge and one other.

    An edge may be put together either way up, as long as the 3x3x3 has an even number flipped.
    The last edge is left out: a phase whose goals are `EITHER_WAY_UP` needs only half of the sets.
    """
    first, *others, _last = (
        bytes.maketrans(edge, bytes(edge[at ^ 1] for at in range(len(edge))))
        for edge in _pieces(orbits, names)
    )
    return [UNMOVED.translate(first).translate(other) for other in others]


def choices_of_four(orbits: Orbits) -> Iterator[bytes]:
    """For each four edges, the names of the pieces that make those the equator's."""
    pieces = _pieces(orbits, "wings middles")
    for chosen in combinations(pieces, 4):
        others = [each for each in pieces if each not in chosen]
        yield UNMOVED.translate(bytes.maketrans(b"".join([*others, *chosen]), b"".join(pieces)))
