"""Single moves: faces, wide moves, slices and rotations."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from unshuffle.cube import geometry
from unshuffle.options import check_choice, check_whole

METRICS = ("htm", "qtm", "stm")
MIRRORS = "MES"
"""The slice that lies in the mirror, for each axis."""


class Span(NamedTuple):
    """What a letter turns: some layers of an axis, clockwise as seen from the end `side`."""

    axis: int
    layers: frozenset[int]
    side: int


def _span(like: str, *depths: int) -> Span:
    """The layers at these depths under a face, turning the way that it does."""
    normal = geometry.NORMALS[like]
    side = sum(normal)
    return Span(normal.index(side), frozenset(side * (1 - depth) for depth in depths), side)


SPANS = {
    **{face: _span(face, 0) for face in geometry.FACES},
    **{face.lower(): _span(face, 0, 1) for face in geometry.FACES},
    **{letter: _span(like, 1) for letter, like in zip("MES", "LDF", strict=True)},
    **{letter: _span(like, 0, 1, 2) for letter, like in zip("xyz", "RUF", strict=True)},
}


@dataclass(frozen=True)
class Move:
    """A letter, such as R, r, M or x, turned clockwise by 1, 2 or 3 quarters."""

    letter: str
    quarters: int = 1

    def __post_init__(self) -> None:
        check_choice("A move's letter", self.letter, SPANS)
        check_whole("A move's quarters", self.quarters, 1, 3)

    def __str__(self) -> str:
        return self.letter + ("", "2", "'")[self.quarters - 1]

    @property
    def axis(self) -> int:
        return SPANS[self.letter].axis

    @property
    def is_rotation(self) -> bool:
        return len(SPANS[self.letter].layers) == 3

    @property
    def is_slice(self) -> bool:
        return SPANS[self.letter].layers == {0}

    @cached_property
    def permutation(self) -> bytes:
        """After this move, sticker i shows what sticker `permutation[i]` showed before."""
        axis, layers, side = SPANS[self.letter]
        return geometry.compose([geometry.quarter_turn(axis, layers)] * (side * self.quarters % 4))

    def inverse(self) -> "Move":
        return MOVES[self.letter, 4 - self.quarters]

    def mirror(self, plane: str = "M") -> "Move":
        """This move as seen in a mirror that lies in the slice M, E or S."""
        check_choice("plane", plane, tuple(MIRRORS))
        axis, layers, side = SPANS[self.letter]
        if axis != MIRRORS.index(plane):
            return self.inverse()
        across = (axis, frozenset(-layer for layer in layers))
        letter = next(letter for letter, span in SPANS.items() if span[:2] == across)
        return MOVES[letter, self.quarters * side * SPANS[letter].side % 4]

    def length(self, metric: str = "stm") -> int:
        """Rotations are free. A slice is two turns but in STM, and a half turn is two in QTM."""
        check_choice("metric", metric, METRICS)
        turns = 0 if self.is_rotation else 2 if self.is_slice and metric != "stm" else 1
        return 2 * turns if metric == "qtm" and self.quarters == 2 else turns


MOVES = {(letter, quarters): Move(letter, quarters) for letter in SPANS for quarters in (1, 2, 3)}
FACE_MOVES = tuple(move for move in MOVES.values() if move.letter in geometry.FACES)
"""U U2 U' R R2 R' and so on, as the kernels number them."""
