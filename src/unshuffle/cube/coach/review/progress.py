"""How far a cube has come in a method, on one choice of colours, however it is held.

A cube is given by its `homes`: for each sticker, where it belongs. Its `view` is the same once the
cube is held with its cross down, or its first block at the bottom left.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from operator import itemgetter
from typing import Literal, NamedTuple

from unshuffle.cube.methods import cfop, roux
from unshuffle.cube.methods.parts import ANY_SIDE_IN_FRONT
from unshuffle.cube.model import goals
from unshuffle.cube.model.geometry import FACES, IDENTITY, THREE, piece
from unshuffle.cube.model.notation import NOTATION
from unshuffle.twisty.moves import Algorithm
from unshuffle.twisty.permutations import compose, invert, permute
from unshuffle.twisty.search.task import aufs
from unshuffle.twisty.stages.specs import StageSpec

MethodName = Literal["cfop", "roux"]
METHODS: tuple[MethodName, ...] = ("cfop", "roux")
STAGES_BEFORE_LAST_LAYER = {"cfop": 5, "roux": 2}
SET_OF_STAGE = {"OLL": "oll", "PLL": "pll", "CMLL": "cmll"}
"""The stages that one algorithm does, and their sets of cases."""

NO_MOVES = NOTATION.algorithm()
AUFS = aufs(NOTATION)
Y_TURNS = [NOTATION.parse(each).permutation for each in ANY_SIDE_IN_FRONT]
Y2 = NOTATION.parse("y2").permutation

Pairs = frozenset[tuple[str, str]]
"""For each pair, the slots that its corner and its edge belong in. They differ in a pseudo-slot."""

_FACE_OF = THREE.solved(FACES)
_BOTTOM_TURNS = [NOTATION.parse(each) for each in ("", "D", "D'", "D2")]
_UNDER_SLOT = {slot: piece(f"D{slot.upper()}")[0] for slot in goals.PAIRS}
_SLOT_OVER = {sticker: slot for slot, sticker in _UNDER_SLOT.items()}
_ANCHORS = {"cfop": (*piece("D"), *piece("F")), "roux": piece("DL")}
"""Stickers whose places tell how the cube is held. Roux's middle centres may be anywhere."""


def _test_of(mask: goals.Mask) -> Callable[[bytes], bool]:
    stickers = bytes(mask)
    wanted = permute(_FACE_OF, stickers)
    return lambda view: permute(_FACE_OF, compose([view, stickers])) == wanted


_HAS_CROSS, _HAS_OLL = _test_of(goals.CROSS), _test_of(goals.OLL)
_HAS_FIRST_BLOCK, _HAS_BLOCKS = _test_of(goals.FIRST_BLOCK), _test_of(goals.SECOND_BLOCK)
_HAS_CMLL = _test_of(goals.CMLL)
_HAS_CORNER = {slot: _test_of(goals.pieces(f"D{slot.upper()}")) for slot in goals.PAIRS}
_HAS_EDGE = {slot: _test_of(goals.pieces(slot.upper())) for slot in goals.PAIRS}


class Standing(NamedTuple):
    """`level` stages are done. The rotation `hold` gives `view`, and `alignment` is made in it."""

    level: int
    hold: bytes
    view: bytes
    pairs: Pairs = frozenset()
    alignment: Algorithm = NO_MOVES
    """The turn that would match a pseudo-cross to its centres."""

    @property
    def aligned_view(self) -> bytes:
        return compose([self.view, self.alignment.permutation])

    @property
    def slots(self) -> frozenset[str]:
        return frozenset(edge for _corner, edge in self.pairs)


@dataclass(frozen=True)
class Viewpoint:
    """A method on the colours of a solved cube that has been turned by `rotation`."""

    method: MethodName
    rotation: bytes

    @property
    def stages(self) -> tuple[StageSpec, ...]:
        return _stages_of(self.method)

    def scheme(self, scheme: str) -> str:
        """The colours of the view's faces, given those of the cube's."""
        return permute(THREE.solved(scheme), self.rotation)[:: THREE.per_face]

    def view(self, homes: bytes, hold: bytes = IDENTITY) -> bytes:
        return compose([invert(self.rotation), homes, hold])

    def standing(self, homes: bytes) -> Standing:
        unturned, anchors = self.view(homes), _ANCHORS[self.method]
        hold = _holds_by(anchors)[tuple(map(unturned.index, anchors))]
        judge = _in_cfop if self.method == "cfop" else _in_roux
        return judge(hold, compose([unturned, hold]))

    def is_in_place(self, standing: Standing) -> bool:
        """Whether a cross matches its centres, or a lone first block has been turned down."""
        if self.method == "roux":
            return standing.level > 1 or standing.hold in (IDENTITY, Y2)
        return not standing.alignment


@cache
def viewpoints(method: MethodName) -> list[Viewpoint]:
    """One for each cross, or for each first block. One on the right is one on the left after y2."""
    colours = itemgetter(*(piece("D") if method == "cfop" else piece("DL")))
    rotations = {colours(each): each for each in reversed(NOTATION.holds)}
    return [Viewpoint(method, each) for each in NOTATION.holds if each in rotations.values()]


@cache
def _stages_of(method: MethodName) -> tuple[StageSpec, ...]:
    return (cfop.short() if method == "cfop" else roux.short()).searched


@cache
def _holds_by(anchors: tuple[int, ...]) -> dict[tuple[int, ...], bytes]:
    return {tuple(hold[at] for at in anchors): hold for hold in NOTATION.holds}


def _in_cfop(hold: bytes, view: bytes) -> Standing:
    for turn in _BOTTOM_TURNS:
        if _HAS_CROSS(aligned := compose([view, turn.permutation])):
            pairs = _pairs(aligned, turn.permutation)
            is_oriented = len(pairs) == 4 and _HAS_OLL(aligned)
            level = 1 + len(pairs) + is_oriented + (view == IDENTITY)
            return Standing(level, hold, view, pairs, turn)
    return Standing(0, hold, view)


def _pairs(aligned: bytes, alignment: bytes) -> Pairs:
    """The true pairs; or those that stand together while the bottom is turned, if they are more."""
    corners = [slot for slot, is_home in _HAS_CORNER.items() if is_home(aligned)]
    edges = [slot for slot, is_home in _HAS_EDGE.items() if is_home(aligned)]
    true = [(slot, slot) for slot in corners if slot in edges]
    together = [(slot, _SLOT_OVER[alignment[_UNDER_SLOT[slot]]]) for slot in corners]
    pseudo = [(corner, edge) for corner, edge in together if edge in edges]
    return frozenset(pseudo if len(pseudo) > len(true) else true)


def _in_roux(hold: bytes, view: bytes) -> Standing:
    if not _HAS_FIRST_BLOCK(view):
        return Standing(0, hold, view)
    if not _HAS_BLOCKS(view):
        return Standing(1, hold, view)
    has_corners = any(_HAS_CMLL(compose([view, auf.permutation])) for auf in AUFS)
    return Standing(2 + has_corners + (view == IDENTITY), hold, view)
