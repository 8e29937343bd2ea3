"""The named goals. The cross is on the bottom, and the first block on the left."""

from unshuffle.cube.model import geometry
from unshuffle.cube.model.geometry import THREE
from unshuffle.twisty.puzzle import Puzzle

Mask = frozenset[int]
"""The stickers of a solved cube that matter."""


def pieces(names: str, cube: Puzzle = THREE) -> Mask:
    """All stickers of pieces such as "DFR FR"."""
    return frozenset(sticker for name in names.split() for sticker in cube.piece(name))


def tops(names: str, cube: Puzzle = THREE) -> Mask:
    """The first sticker of each piece: it must be turned the right way, and may be any such one."""
    return frozenset(cube.piece(name)[0] for name in names.split())


TOP_EDGES, TOP_CORNERS = "UF UR UB UL", "URF UBR ULB UFL"
PAIRS = {slot.lower(): pieces(f"D{slot} {slot}") for slot in ("FR", "FL", "BR", "BL")}

SOLVED = frozenset(THREE.stickers)
CENTRES = frozenset(geometry.CENTRES)
CROSS = CENTRES | pieces("DF DR DB DL")
F2L = CROSS.union(*PAIRS.values())
OLL = F2L | tops(TOP_EDGES) | tops(TOP_CORNERS)
FIRST_BLOCK = pieces("L DL") | PAIRS["fl"] | PAIRS["bl"]
SECOND_BLOCK = FIRST_BLOCK | pieces("R DR") | PAIRS["fr"] | PAIRS["br"]
CMLL = SECOND_BLOCK | pieces(TOP_CORNERS)

GOALS = {
    "solved": SOLVED,
    "cross": CROSS,
    "x-cross": CROSS | PAIRS["fr"],
    **{f"x-cross-{slot}": CROSS | pair for slot, pair in PAIRS.items()},
    "pair": CROSS | PAIRS["fr"],
    **{f"pair-{slot}": CROSS | pair for slot, pair in PAIRS.items()},
    "f2l": F2L,
    "eoll": F2L | tops(TOP_EDGES),
    "oll": OLL,
    "coll": OLL | pieces(TOP_CORNERS),
    "pll": SOLVED,
    "first-block": FIRST_BLOCK,
    "second-block": SECOND_BLOCK,
    "cmll": CMLL,
    "lse": SOLVED,
}


def mask_for(name: str, start: str, solved: str) -> Mask:
    """A goal's stickers. A pair also keeps the pairs that `start` has solved."""
    if not name.startswith("pair"):
        return GOALS[name]
    done = (pair for pair in PAIRS.values() if all(start[at] == solved[at] for at in pair))
    return GOALS[name].union(*done)
