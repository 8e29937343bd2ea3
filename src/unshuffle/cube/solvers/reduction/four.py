"""The 4x4x4's phases, after Chen Shuang's three-phase reduction."""

from dataclasses import replace

from unshuffle.cube.solvers.reduction import edges
from unshuffle.cube.solvers.reduction.orbits import Orbits
from unshuffle.cube.solvers.reduction.specs import (
    EACH_AXIS,
    OUTER,
    Phase,
    Variant,
    parity,
    subset,
    table,
    turns,
)

FOUR = Orbits(4, centres=(1, 1), wings=(0, 1), corners=(0, 0))
HALF_TURN_HOLDS = ("", "x2", "y2", "z2")

# Lw is Rw and a rotation, so three faces are enough for wide turns.
ANY = OUTER + turns(2, "URF")
KEEPING_ONE_AXIS = OUTER + turns(2, "R", halves="UF")
KEEPING_ALL_AXES = OUTER + turns(2, halves="URF")
KEEPING_WINGS_SPLIT = turns(1, "UFDB", halves="RL") + turns(2, halves="URF")


def _centres(on: str = "URFDLB") -> list[int]:
    return FOUR.places("centres", on)


FIRST_AXIS = Phase(
    "first-axis",
    FOUR,
    ANY,
    KEEPING_ONE_AXIS,
    (table(subset(_centres(), _centres("RL"), 735_471), sweeps=1),),
    width=600,
    wanted=1000,
    slack=2,
    repeats=1000,
    variants=[Variant(axis, FOUR.rotation(colours)) for axis in EACH_AXIS for colours in EACH_AXIS],
)

OTHER_AXES = Phase(
    "other-axes",
    FOUR,
    KEEPING_ONE_AXIS,
    KEEPING_ALL_AXES,
    (table(subset(_centres("UFDB"), _centres("UD"), 12_870), edges.order_of(FOUR, "wings")),),
    width=1000,
    wanted=2000,
    slack=2,
    repeats=1000,
    variants=[Variant("", FOUR.rotation(colours)) for colours in ("", "x")],
)

ORIENTATION = Phase(
    "orientation",
    FOUR,
    KEEPING_ALL_AXES,
    KEEPING_WINGS_SPLIT,
    (
        table(edges.low_pieces(FOUR, "wings", 2_704_156), sweeps=0, radius=6),
        table(subset(_centres("RL"), _centres("R"), 70), sweeps=0),
    ),
    width=2000,
    wanted=2000,
    slack=2,
    repeats=1000,
    perimeter=300_000,
    variants=[Variant(axis) for axis in EACH_AXIS],
    holds=edges.EITHER_WAY_UP,
    flips=edges.flips(FOUR, "wings"),
)

_LOW, _HIGH = edges.low(FOUR, "wings"), edges.high(FOUR, "wings")
_CORNERS = FOUR.places("corners")
_MATES = edges.numbers(FOUR, "wings")
# 1,538 classes of the first four pairs under symmetry, and 8! / 2 even orders of the other eight.
_PAIRING = edges.pairing(_LOW, _HIGH, _MATES, pairs=12, values=1538 * 20_160)

TWELVE_EDGES = Phase(
    "pairing",
    FOUR,
    KEEPING_WINGS_SPLIT,
    OUTER,
    (
        table(
            replace(_PAIRING, is_even=True, symmetries=edges.symmetries(FOUR)),
            weight=2,
            sweeps=0,
            radius=10,
        ),
        # Corners and edges must end with one parity, or two of them would be left swapped.
        table(
            subset(_centres("UFDB"), _centres("UF"), 70 * 70),
            subset(_centres("RL"), _centres("R"), 12),
            # The edges are numbered 1 to 12, so the corners come after them.
            parity(_CORNERS + _LOW, {at: 13 + at % 24 for at in _CORNERS} | _MATES),
        ),
    ),
    width=2000,
    wanted=8,
    slack=0,
    repeats=10,
    perimeter=3_000_000,
    holds=HALF_TURN_HOLDS,
)

CENTRES = Phase(
    "centres",
    FOUR,
    KEEPING_ALL_AXES,
    OUTER,
    (table(*(subset(_centres(axis), _centres(axis[0]), 70) for axis in ("UD", "RL", "FB"))),),
    width=4,
)
"""For a larger cube, whose other centres come before its edges."""

EDGES = (ORIENTATION, TWELVE_EDGES)
REDUCTION = (FIRST_AXIS, OTHER_AXES, *EDGES)
