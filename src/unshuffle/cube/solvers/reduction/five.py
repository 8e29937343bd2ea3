"""The 5x5x5's phases, after Chen Shuang's five-phase reduction.

Its x-centres are on the diagonals of a face, and its t-centres between them.
"""

from dataclasses import replace

from unshuffle.cube.solvers.reduction import edges
from unshuffle.cube.solvers.reduction.orbits import Orbits
from unshuffle.cube.solvers.reduction.specs import (
    AXES,
    EACH_AXIS,
    OUTER,
    Coordinate,
    Heuristic,
    Phase,
    Variant,
    subset,
    table,
    turns,
)

FIVE = Orbits(5, x=(1, 1), t=(1, 2), wings=(0, 1), middles=(0, 2))

ANY = OUTER + turns(2, "URFDLB")
KEEPING_ONE_AXIS = OUTER + turns(2, "RL", halves="UFDB")
KEEPING_ALL_AXES = OUTER + turns(2, halves="URFDLB")
KEEPING_WINGS_SPLIT = turns(1, "UFDB", halves="RL") + turns(2, halves="URFDLB")
KEEPING_THE_EQUATOR = turns(1, "UD", halves="RFLB") + turns(2, halves="RFLB")


def _centres(orbits: str, on: str, colours: str, values: int) -> Coordinate:
    return subset(FIVE.places(orbits, on), FIVE.places(orbits, colours), values)


def _axis(faces: str, values: int = 4900) -> Coordinate:
    """Both kinds of centre on two opposite faces."""
    return _centres("x t", faces, faces[0], values)


def _with_middles(among: tuple[str, ...], pairs: tuple[str, ...], values: int) -> Coordinate:
    """Where the low wings of the edges `pairs` are, from their middle edges."""
    middles, wings = (edges.low(FIVE, orbit, among) for orbit in ("middles", "wings"))
    codes = edges.numbers(FIVE, "middles wings", pairs)
    return edges.pairing(middles, wings, codes, len(pairs), values)


def _between_wings(with_middles: Coordinate) -> Coordinate:
    """Where the same edges' low wings are from their high ones."""
    lows = with_middles.places[len(with_middles.places) // 2 :]
    highs = edges.high(FIVE, "wings", [FIVE.faces_at(place) for place in lows])
    return replace(with_middles, places=[*highs, *lows])


def _halved(centres: Coordinate) -> Coordinate:
    """Blind to which colour is which, for a table half the size."""
    return replace(centres, values=centres.values // 2, is_halved=True)


def _and_its_mirror_image(heuristic: Heuristic) -> tuple[Heuristic, Heuristic]:
    """A mirror swaps the low wings and the high, so one table serves both."""
    mirrored = tuple(
        replace(each, places=[FIVE.reflection[place] for place in each.places], codes=codes)
        for each in heuristic.coordinates
        for codes in [{FIVE.reflection[piece]: code for piece, code in each.codes.items()}]
    )
    return heuristic, replace(heuristic, coordinates=mirrored, table_of=heuristic)


FIRST_AXIS = Phase(
    "first-axis",
    FIVE,
    ANY,
    KEEPING_ONE_AXIS,
    tuple(table(_centres(orbit, "URFDLB", "RL", 735_471)) for orbit in "xt"),
    width=6000,
    wanted=2000,
    slack=2,
    repeats=1000,
    perimeter=5_000_000,
    variants=[Variant(axis) for axis in EACH_AXIS],
)

OTHER_AXES = Phase(
    "other-axes",
    FIVE,
    KEEPING_ONE_AXIS,
    KEEPING_ALL_AXES,
    tuple(
        table(_centres(orbit, "UFDB", "UD", 12_870), edges.order_of(FIVE, "wings"))
        for orbit in "xt"
    ),
    width=6000,
    wanted=6000,
    slack=2,
    repeats=1000,
    perimeter=2_000_000,
)

ORIENTATION = Phase(
    "orientation",
    FIVE,
    KEEPING_ALL_AXES,
    KEEPING_WINGS_SPLIT,
    (
        table(edges.low_pieces(FIVE, "wings", 2_704_156), sweeps=1),
        table(edges.low_pieces(FIVE, "middles", 2048), sweeps=1),
        table(_axis("RL")),
    ),
    width=6000,
    wanted=3000,
    slack=2,
    repeats=1000,
    perimeter=3_000_000,
    variants=[Variant(axis) for axis in EACH_AXIS],
    holds=edges.EITHER_WAY_UP,
    flips=edges.flips(FIVE, "wings middles"),
)

_FRONT_AND_BACK = (*edges.EDGES[:4], *edges.EQUATOR)
_FOUR = _with_middles(_FRONT_AND_BACK, edges.EQUATOR, 70 * 1680)

FOUR_EDGES = Phase(
    "four-edges",
    FIVE,
    turns(1, "FB", halves="URDL") + turns(2, halves="URFDLB"),
    KEEPING_THE_EQUATOR,
    (
        *_and_its_mirror_image(table(_FOUR, _halved(_axis("RL", 432)), sweeps=0)),
        table(_between_wings(_FOUR), _centres("x", "FB", "F", 70), sweeps=1),
        table(_axis("RL", 432), _axis("FB"), sweeps=1),
    ),
    width=10_000,
    wanted=3000,
    slack=2,
    repeats=1000,
    perimeter=4_000_000,
    variants=[Variant(axis, names) for axis in ("", "x") for names in edges.choices_of_four(FIVE)],
)

_EIGHT = _with_middles(edges.TOP_AND_BOTTOM, edges.TOP_AND_BOTTOM, 40_320)
_TOP_CENTRES = [_halved(_centres(orbit, "UD", "U", 70)) for orbit in "xt"]

EIGHT_EDGES = Phase(
    "eight-edges",
    FIVE,
    KEEPING_THE_EQUATOR,
    OUTER,
    (
        *_and_its_mirror_image(table(_EIGHT, *_TOP_CENTRES, sweeps=0)),
        table(_between_wings(_EIGHT), _axis("RL", 6), _axis("FB", 6)),
        table(_axis("UD"), _axis("RL", 6), _axis("FB", 6)),
    ),
    width=20_000,
    wanted=8,
    slack=0,
    repeats=10,
    perimeter=4_000_000,
)

CENTRES = Phase(
    "centres",
    FIVE,
    KEEPING_ALL_AXES,
    OUTER,
    (
        *(table(_axis(axis)) for axis in AXES),
        *(table(*(_centres(orbit, axis, axis[0], 70) for axis in AXES)) for orbit in "xt"),
    ),
    width=3000,
    perimeter=1_000_000,
)
"""For a larger cube, whose other centres come before its edges."""

EDGES = (ORIENTATION, FOUR_EDGES, EIGHT_EDGES)
REDUCTION = (FIRST_AXIS, OTHER_AXES, *EDGES)
