"""Goals as classes of stickers.

A goal gives each sticker of the solved puzzle a class, and is met when every place holds a sticker
of its own class. With a class for each face, that is "solved". Stickers that don't matter share
one class. For "edges oriented", the reference stickers of all edges share another.
"""

from collections.abc import Collection, Hashable, Sequence
from typing import NamedTuple

from unshuffle.twisty.permutations import permute
from unshuffle.twisty.puzzle import Puzzle

_CHARACTERS = bytes(range(ord("0"), 128)).decode()


class Goal(NamedTuple):
    """`classes` has a character for each sticker. Two goals that ask the same are equal."""

    puzzle: Puzzle
    classes: str

    @classmethod
    def of(cls, puzzle: Puzzle, labels: Sequence[Hashable]) -> "Goal":
        """The goal in which stickers with equal labels may take each other's places."""
        # A sticker moves with its piece, so the labels of the whole piece tell it from another.
        return cls(puzzle, _numbered(puzzle.colourings(_numbered(labels))))

    @classmethod
    def solving(cls, puzzle: Puzzle, stickers: Collection[int]) -> "Goal":
        """The goal in which these stickers have their faces' colours, and no others matter."""
        faces = [puzzle.face_of(at).letter if at in stickers else None for at in puzzle.stickers]
        return cls.of(puzzle, faces)

    def together_with(self, other: "Goal") -> "Goal":
        return Goal.of(self.puzzle, list(zip(self.classes, other.classes, strict=True)))

    def after(self, rotation: bytes) -> "Goal":
        """The same goal, once the solved puzzle has been turned as a whole."""
        return Goal.of(self.puzzle, permute(self.classes, rotation))


def _numbered(labels: Sequence[Hashable]) -> str:
    """A character for each label, given out in the order that the labels first appear."""
    characters = dict(zip(dict.fromkeys(labels), _CHARACTERS, strict=False))
    return "".join(map(characters.__getitem__, labels))
