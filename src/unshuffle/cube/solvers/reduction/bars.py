"""The phases that make bars of a ring's centres, on the 6x6x6 and larger cubes.

Each side of a ring is a bar between two x-centres. Once its pieces are alike, the ring turns as a
5x5x5's does. Bars are joined across one cut at a time, from the middle outwards: on a 6x6x6 for the
middle cut of an even cube, and on a 7x7x7 for any other. Pieces are alike first by whether they
belong on the first axis, then by their axis, and then by their colour.
"""

from itertools import pairwise

from unshuffle.cube.solvers.reduction.orbits import ORBIT, Orbits
from unshuffle.cube.solvers.reduction.specs import (
    ALL_BITS,
    AXES,
    OUTER,
    Coordinate,
    Heuristic,
    Phase,
    mismatches,
    subset,
    table,
    turns,
)

SIX = Orbits(6, left=(1, 2), right=(1, 3), x=(2, 2))
SEVEN = Orbits(7, left=(1, 2), middle=(1, 3), right=(1, 4), x=(2, 2), t=(2, 3))
"""Here x and t are the centres inside the ring."""


def _unlike_neighbours(orbits: Orbits, bar: str, colours: str) -> Heuristic:
    """Counts the joints at which only one of the two pieces has one of these colours."""
    masks = dict.fromkeys(orbits.places(bar), 0)
    for joint, neighbours in enumerate(pairwise(bar.split())):
        for place in orbits.places(" ".join(neighbours)):
            masks[place] |= 1 << (ORBIT * joint + place % ORBIT)
    return mismatches(masks, dict.fromkeys(orbits.places(bar, colours), ALL_BITS), weight=1)


def _phases(orbits: Orbits, bar: str, inside: str, cuts: str) -> tuple[Phase, Phase, Phase]:
    """`cuts` are the faces whose deep turns are needed: on an even cube, one of each axis."""

    def colours(orbit: str, axis: str) -> Coordinate:
        return subset(orbits.places(orbit, axis), orbits.places(orbit, axis[0]), 70)

    # The turns of the cut keep what the inside has reached, but for its colours.
    first_axis, others = (
        "".join(face for face in cuts if (face in "RL") == is_first) for is_first in (True, False)
    )
    halves, ring = turns(3, halves=cuts), OUTER + turns(2, halves="URFDLB")
    by_first_axis = Phase(
        "bars-by-first-axis",
        orbits,
        OUTER + turns(2, "URFDLB") + turns(3, first_axis, halves=others),
        (),
        (_unlike_neighbours(orbits, bar, "RL"),),
        width=3000,
        wanted=0,
    )
    by_axis = Phase(
        "bars-by-axis",
        orbits,
        OUTER + turns(2, "RL", halves="UFDB") + halves,
        (),
        (_unlike_neighbours(orbits, bar, "UD"),),
        width=3000,
        wanted=0,
    )
    if orbits is SIX:
        tables = [table(*(colours(each, axis) for each in ("left", "right", "x"))) for axis in AXES]
    else:
        tables = [
            table(*(colours(orbit, axis) for orbit in part.split()))
            for axis in AXES
            for part in (bar, inside)
        ]
    by_colour = Phase("bars", orbits, ring + halves, ring, tuple(tables), width=3000, wanted=0)
    return by_first_axis, by_axis, by_colour


ACROSS_THE_MIDDLE = _phases(SIX, "left right", "x", "URF")
ACROSS_TWO_CUTS = _phases(SEVEN, "left middle right", "x t", "URFDLB")
