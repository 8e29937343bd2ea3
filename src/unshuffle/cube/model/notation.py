"""A cube's moves as the WCA writes them (Rw, 3Rw), and as SiGN does (2R, r, 3r, 2-3r)."""

import re
from functools import cache

from unshuffle.cube.model.geometry import cube_of, turn_under
from unshuffle.errors import ParseError
from unshuffle.messages import _
from unshuffle.twisty.moves import Move
from unshuffle.twisty.notation import PRIMES, Notation

_OLD_ROTATION = re.compile(rf"\[[urfdlb][2{PRIMES}]?\]")
_WIDE_MOVE = re.compile(r"[3-9](?:[URFDLB]w|[urfdlb])")


class CubeNotation(Notation):
    names = r"(?:(?:[0-9]{1,2}-)?[0-9]{1,2}(?=[URFDLBurfdlb]))?(?:[URFDLB]w?|[urfdlbMESxyzXYZ])"

    def __init__(self, size: int) -> None:
        super().__init__(cube_of(size))
        self.size = size
        self.letters = "URFDLBurfdlbMESxyzXYZ"
        self._letter_of = {turn[:3]: letter for letter, turn in self.puzzle.turns.items()}

    @property
    def summary(self) -> str:
        if self.size == 2:
            return super().summary
        if self.size == 3:
            return _("Moves are U R F D L B, u r f d l b, M E S and x y z.")
        return _(
            "Moves are U R F D L B, wide moves such as Rw and 3Rw, layers such as 2R, and x y z."
        )

    def spelt(self, name: str, amount: int) -> Move | None:
        letter = name.lower() if name in "XYZ" else name
        if letter not in self.puzzle.turns:
            face, first, last = self._layers(name)
            turn = turn_under(face, self.size, first, last)
            if turn[:3] not in self._letter_of:
                letter = _name_of(face, first, last)
                return Move(self.puzzle, letter, turn, amount % 4) if amount % 4 else None
            letter = self._letter_of[turn[:3]]
            amount *= turn.side * self.puzzle.turns[letter].side
        return self.moves.get((letter, amount % 4))

    def _layers(self, name: str) -> tuple[str, int, int]:
        """The face that a move is named after, and its first and last layer under that face."""
        if name in "MES":
            raise ParseError(_("The {puzzle} has no middle layer.", puzzle=self.puzzle.name))
        letters = name.lstrip("0123456789-")
        is_wide = letters[-1].islower()
        layers = [int(number) for number in re.findall(r"\d+", name)] or [2]
        first, last = 1 if is_wide and len(layers) == 1 else layers[0], layers[-1]
        if not 1 <= first <= last <= self.size:
            cause = _(
                "The {puzzle} has layers 1 to {size}.", puzzle=self.puzzle.name, size=self.size
            )
            raise ParseError(cause)
        return letters[0].upper(), first, last

    def ambiguous_group(self, text: str, at: int) -> str | None:
        if _OLD_ROTATION.match(text, at):
            return _("This could be a rotation or a wide move. Write x, y, z or Rw.")
        return None

    def ambiguous_count(self, text: str, at: int) -> str | None:
        if self.size > 3 and _WIDE_MOVE.match(text, at):
            return _("This number could belong to either move. Put a space between them.")
        return None


def _name_of(face: str, first: int, last: int) -> str:
    if first == last:
        return f"{last}{face}"
    return f"{last}{face}w" if first == 1 else f"{first}-{last}{face}w"


notation_of = cache(CubeNotation)
NOTATION = notation_of(3)
