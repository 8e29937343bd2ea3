"""A sequence of moves."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Self

from unshuffle.cube import geometry, notation
from unshuffle.cube.moves import METRICS, MOVES, Move
from unshuffle.errors import ParseError
from unshuffle.options import check_choice


@dataclass(frozen=True)
class Algorithm:
    """Moves in order. It prints as `R U2 r' M x`, and `+` joins two."""

    moves: tuple[Move, ...] = ()

    def __post_init__(self) -> None:
        if not isinstance(self.moves, tuple) or not all(isinstance(m, Move) for m in self.moves):
            raise ParseError("Algorithm() takes a tuple of Moves. Algorithm.parse reads text.")

    @classmethod
    def parse(cls, text: str) -> Self:
        return cls(tuple(notation.read_moves(text)))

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
        return geometry.compose([move.permutation for move in self.moves])

    def inverse(self) -> "Algorithm":
        """The moves that undo these."""
        return Algorithm(tuple(notation.inverse(self.moves)))

    def mirror(self, plane: str = "M") -> "Algorithm":
        """These moves in a mirror that lies in the slice M (left for right), E or S."""
        return Algorithm(tuple(move.mirror(plane) for move in self.moves))

    def simplify(self) -> "Algorithm":
        """Merges and cancels turns of one layer, also across others of its axis: R L R' is L."""
        kept: list[Move] = []
        for move in self.moves:
            at = len(kept) - 1
            while at >= 0 and kept[at].axis == move.axis and kept[at].letter != move.letter:
                at -= 1
            if at < 0 or kept[at].letter != move.letter:
                kept.append(move)
            elif quarters := (kept[at].quarters + move.quarters) % 4:
                kept[at] = MOVES[move.letter, quarters]
            else:
                del kept[at]
        return Algorithm(tuple(kept))

    def length(self, metric: str = "stm") -> int:
        """The count in the half-turn, quarter-turn or slice-turn metric: htm, qtm or stm."""
        check_choice("metric", metric, METRICS)
        return sum(move.length(metric) for move in self.moves)


def as_algorithm(moves: str | Algorithm) -> Algorithm:
    return moves if isinstance(moves, Algorithm) else Algorithm.parse(moves)


@cache
def rotations() -> tuple[Algorithm, ...]:
    """The 24 ways to hold a cube, each by its fewest rotations."""
    found = {geometry.IDENTITY: Algorithm()}
    for _ in range(2):
        for known in list(found.values()):
            for move in MOVES.values():
                if move.is_rotation:
                    longer = known + Algorithm((move,))
                    found.setdefault(longer.permutation, longer)
    return tuple(found.values())


def symmetries() -> list[bytes]:
    """All 48 as permutations: the rotations, and then each in a mirror."""
    turns = [rotation.permutation for rotation in rotations()]
    return turns + [geometry.compose([turn, geometry.reflection(0)]) for turn in turns]
