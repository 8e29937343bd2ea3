"""The phases that make bars of a ring's centres, on the 6x6x6 and larger cubes.

Each side of a ring is a bar between two x-centres. Once its pieces are alike, the ring turns as a
5x5x5's does. Bars are joined across one cut at a time, from the middle outwards: on a 6x6x6 for the
middle cut of an even cube, and on a 7x7x7 for any other. Pieces are alike first by whether they
belong on the first axis, then by their axis, and then by their colour.
"""

from collections.abc import Iterator
from itertools import pairwise, product

from unshuffle.cube.solvers.reduction.orbits import ORBIT, Orbits
from unshuffle.cube.solvers.reduction.specs import (
    ALL_BITS,
    AXES,
    OUTER,
    Heuristic,
    Moves,
    Phase,
    mismatches,
    subset,
    table,
    turns,
)

SIX = Orbits(6, left=(1, 2), right=(1, 3), x=(2, 2))
"""Here x is the centre inside the ring."""
SEVEN = Orbits(7, left=(1, 2), middle=(1, 3), right=(1, 4))


def _unlike_neighbours(orbits: Orbits, bar: str, colours: str) -> Heuristic:
    """Counts the joints at which only one of the two pieces has one of these colours."""
    # Each joint has a bit, which both of its pieces toggle if they have such a colour.
    masks = dict.fromkeys(orbits.places(bar), 0)
    for joint, neighbours in enumerate(pairwise(bar.split())):
        for place in orbits.places(" ".join(neighbours)):
            masks[place] |= 1 << (ORBIT * joint + place % ORBIT)
    return mismatches(masks, dict.fromkeys(orbits.places(bar, colours), ALL_BITS), weight=1)


def _by_axes(orbits: Orbits, bar: str, cuts: str) -> tuple[Phase, Phase]:
    """`cuts` are the faces whose deep turns are needed: on an even cube, one of each axis.

    These turns keep every centre inside the ring on the axes that it has reached.
    """
    first_axis = "".join(face for face in cuts if face in "RL")
    by_first_axis = Phase(
        "bars-by-first-axis",
        orbits,
        OUTER + turns(2, "URFDLB") + turns(3, first_axis, halves=cuts),
        (),
        (_unlike_neighbours(orbits, bar, "RL"),),
        width=4000,
    )
    by_axis = Phase(
        "bars-by-axis",
        orbits,
        OUTER + turns(2, "RL", halves="UFDB") + turns(3, halves=cuts),
        (),
        (_unlike_neighbours(orbits, bar, "UD"),),
        width=4000,
    )
    return by_first_axis, by_axis


def _each_axis(orbits: Orbits, names: str) -> tuple[Heuristic, ...]:
    """For each axis, a table of which pieces of these orbits have its first colour."""
    return tuple(
        table(
            *(
                subset(orbits.places(it, axis), orbits.places(it, axis[0]), 70)
                for it in names.split()
            )
        )
        for axis in AXES
    )


def _conjugates() -> Iterator[Moves]:
    """A cut's half turn, one of the ring's slices, and the cut's again. They keep the inside."""
    for cut, block in product(turns(3, halves="URFDLB"), turns(2, halves="URFDLB")):
        if cut.axis != block.axis:
            yield cut, block, block._replace(depth=1), cut


_RING = OUTER + turns(2, halves="URFDLB")

ACROSS_THE_MIDDLE = (
    *_by_axes(SIX, "left right", "URF"),
    Phase(
        "bars",
        SIX,
        _RING + turns(3, halves="URF"),
        _RING,
        _each_axis(SIX, "left right x"),
        width=3000,
    ),
)

# An axis with its inside is too large for a table here, and without one the beam would stall.
ACROSS_TWO_CUTS = (
    *_by_axes(SEVEN, "left middle right", "URFDLB"),
    Phase(
        "bars",
        SEVEN,
        _RING,
        _RING,
        _each_axis(SEVEN, "left middle right"),
        width=3000,
        macros=tuple(_conjugates()),
    ),
)
