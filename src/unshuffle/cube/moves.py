"""The 3x3x3's single moves, as callers see them: faces, wide moves, slices and rotations."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from unshuffle.cube.model.geometry import FACES, THREE
from unshuffle.cube.model.notation import NOTATION
from unshuffle.messages import _
from unshuffle.options import check_choice, check_whole
from unshuffle.twisty import moves as twisty

MIRRORS = "MES"
"""The slice that lies in the mirror, for each axis."""
_LETTER, _QUARTERS = _("A move's letter"), _("A move's quarters")


@dataclass(frozen=True)
class Move:
    """A letter, such as R, r, M or x, turned clockwise by 1, 2 or 3 quarters."""

    letter: str
    quarters: int = 1

    def __post_init__(self) -> None:
        check_choice(_LETTER, self.letter, THREE.turns)
        check_whole(_QUARTERS, self.quarters, 1, 3)

    def __setstate__(self, fields: dict[str, Any]) -> None:
        """A pickle is checked as it is loaded."""
        vars(self).update(letter=fields["letter"], quarters=fields["quarters"])
        self.__post_init__()

    def __str__(self) -> str:
        return self.letter + ("", "2", "'")[self.quarters - 1]

    @property
    def axis(self) -> int:
        return THREE.turns[self.letter].axis

    @property
    def is_rotation(self) -> bool:
        return in_model(self).is_rotation

    @property
    def is_slice(self) -> bool:
        return in_model(self).is_slice

    @cached_property
    def permutation(self) -> bytes:
        """After this move, sticker i shows what sticker `permutation[i]` showed before."""
        return in_model(self).permutation

    def inverse(self) -> "Move":
        return MOVES[self.letter, 4 - self.quarters]

    def mirror(self, plane: str = "M") -> "Move":
        """This move as seen in a mirror that lies in the slice M, E or S."""
        check_choice("plane", plane, tuple(MIRRORS))
        return from_model(
            NOTATION.seen_from(in_model(self), THREE.reflection(MIRRORS.index(plane)))
        )

    def length(self, metric: str = "stm") -> int:
        """Rotations are free. A slice is two turns but in STM, and a half turn is two in QTM."""
        check_choice("metric", metric, twisty.METRICS)
        return in_model(self).length(metric)


def in_model(move: Move) -> twisty.Move:
    return NOTATION.moves[move.letter, move.quarters]


def from_model(move: twisty.Move) -> Move:
    return MOVES[move.letter, move.amount]


MOVES = {key: Move(*key) for key in NOTATION.moves}
FACE_MOVES = tuple(move for move in MOVES.values() if move.letter in FACES)
"""U U2 U' R R2 R' and so on, as the kernels number them."""
