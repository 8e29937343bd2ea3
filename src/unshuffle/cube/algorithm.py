"""A sequence of the 3x3x3's moves, as callers see it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import repeat
from typing import Any, Self

from unshuffle.cube.formats import links
from unshuffle.cube.model.geometry import IDENTITY, THREE
from unshuffle.cube.model.notation import NOTATION
from unshuffle.cube.moves import Move, from_model, in_model
from unshuffle.errors import ParseError, within
from unshuffle.messages import _
from unshuffle.twisty import moves as twisty
from unshuffle.twisty.permutations import compose


@dataclass(frozen=True)
class Algorithm:
    """Moves in order. It prints as `R U2 r' M x`, and `+` joins two."""

    moves: tuple[Move, ...] = ()

    def __post_init__(self) -> None:
        if not isinstance(self.moves, tuple) or not all(map(isinstance, self.moves, repeat(Move))):
            raise ParseError(_("Algorithm() takes a tuple of Moves. Algorithm.parse reads text."))

    def __setstate__(self, fields: dict[str, Any]) -> None:
        """A pickle is checked as it is loaded."""
        vars(self).update(fields)
        self.__post_init__()

    @classmethod
    def parse(cls, text: str) -> Self:
        """Reads moves. A link gives the set-up that it starts from, or else its moves."""
        if link := links.link_in(text):
            with within(links.THE_LINK):
                return cls(tuple(map(from_model, NOTATION.read(link.solution or link.moves))))
        return cls(tuple(map(from_model, NOTATION.read(text))))

    def __str__(self) -> str:
        return " ".join(map(str, self.moves))

    def __repr__(self) -> str:
        return f'Algorithm.parse("{self}")'

    def __iter__(self) -> Iterator[Move]:
        return iter(self.moves)

    def __len__(self) -> int:
        return len(self.moves)

    def __add__(self, other: "str | Algorithm") -> "Algorithm":
        return Algorithm(self.moves + as_algorithm(other).moves)

    @property
    def permutation(self) -> bytes:
        """After these moves, sticker i shows what sticker `permutation[i]` showed before."""
        return compose([move.permutation for move in self.moves]) if self.moves else IDENTITY

    def inverse(self) -> "Algorithm":
        """The moves that undo these."""
        return Algorithm(tuple(move.inverse() for move in reversed(self.moves)))

    def mirror(self, plane: str = "M") -> "Algorithm":
        """These moves in a mirror that lies in the slice M (left for right), E or S."""
        return Algorithm(tuple(move.mirror(plane) for move in self.moves))

    def simplify(self) -> "Algorithm":
        """Merges and cancels turns of one layer, also across others of its axis: R L R' is L."""
        return Algorithm(tuple(map(from_model, self._in_model().simplify())))

    def length(self, metric: str = "stm") -> int:
        """The count in the half-turn, quarter-turn or slice-turn metric: htm, qtm or stm."""
        return self._in_model().length(metric)

    def _in_model(self) -> twisty.Algorithm:
        return NOTATION.algorithm(map(in_model, self.moves))


def as_algorithm(moves: str | Algorithm) -> Algorithm:
    return moves if isinstance(moves, Algorithm) else Algorithm.parse(moves)


@cache
def rotations() -> tuple[Algorithm, ...]:
    """The 24 ways to hold a cube, each by its fewest rotations."""
    return tuple(Algorithm(tuple(map(from_model, each))) for each in NOTATION.holds.values())


def symmetries() -> list[bytes]:
    """All 48 as permutations: the rotations, and then each in a mirror."""
    turns = [rotation.permutation for rotation in rotations()]
    return turns + [compose([turn, THREE.reflection()]) for turn in turns]
