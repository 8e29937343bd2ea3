"""Moves of any twisty puzzle, and sequences of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import itemgetter

from unshuffle.errors import ParseError
from unshuffle.messages import _
from unshuffle.options import check_choice
from unshuffle.twisty.permutations import MOST_STICKERS, compose, identity, permute
from unshuffle.twisty.puzzle import Puzzle, Turn

METRICS = ("htm", "qtm", "stm")


@dataclass(frozen=True)
class Move:
    """The turn that `letter` names, made `amount` times, which is less than a full circle."""

    puzzle: Puzzle
    letter: str
    turn: Turn = field(compare=False, repr=False)
    amount: int = 1

    def __str__(self) -> str:
        is_prime = self.amount == self.puzzle.order - 1
        return self.letter + ("" if self.amount == 1 else "'" if is_prime else str(self.amount))

    @property
    def axis(self) -> int:
        return self.turn.axis

    @cached_property
    def is_rotation(self) -> bool:
        return self.turn.last - self.turn.first == len(self.puzzle.cuts)

    @cached_property
    def is_slice(self) -> bool:
        return self.turn.first > 0 and self.turn.last < len(self.puzzle.cuts)

    @cached_property
    def is_tip(self) -> bool:
        """Whether it only twists one piece in its place, and so commutes with every other move."""
        moved = [at for at, source in enumerate(self.permutation) if at != source]
        return len(moved) == len(self.puzzle.around[moved[0]])

    @cached_property
    def permutation(self) -> bytes:
        return compose([bytes(self.puzzle.sources(self.turn))] * self.amount)

    def by(self, amount: int) -> "Move":
        """The same layers, turned this many times."""
        return Move(self.puzzle, self.letter, self.turn, amount % self.puzzle.order)

    def inverse(self) -> "Move":
        return self._inverse

    @cached_property
    def _inverse(self) -> "Move":
        return self.by(-self.amount)

    def length(self, metric: str = "stm") -> int:
        """Rotations are free. A slice is two turns but in STM, and a half turn is two in QTM."""
        turns = 0 if self.is_rotation else 2 if self.is_slice and metric != "stm" else 1
        return 2 * turns if metric == "qtm" and 2 * self.amount == self.puzzle.order else turns


@dataclass(frozen=True)
class Algorithm:
    """Moves in order. It prints as `R U' L`, and `+` joins two."""

    puzzle: Puzzle
    moves: tuple[Move, ...] = ()

    def __str__(self) -> str:
        return " ".join(map(str, self.moves))

    def __repr__(self) -> str:
        return f"<{self.puzzle.name}: {self}>"

    def __iter__(self) -> Iterator[Move]:
        return iter(self.moves)

    def __len__(self) -> int:
        return len(self.moves)

    def __add__(self, other: "Algorithm") -> "Algorithm":
        if not isinstance(other, Algorithm):
            return NotImplemented
        if other.puzzle is not self.puzzle and other.puzzle != self.puzzle:
            message = _("These moves are for the {given}, not the {puzzle}.")
            raise ParseError(message.format(given=other.puzzle.name, puzzle=self.puzzle.name))
        return Algorithm(self.puzzle, self.moves + other.moves)

    @property
    def permutation(self) -> bytes:
        if not self.moves:
            return identity(len(self.puzzle.stickers))
        return compose([move.permutation for move in self.moves])

    def applied_to(self, colours: str) -> str:
        if len(colours) <= MOST_STICKERS:
            return permute(colours, self.permutation)
        stickers: Sequence[str] = colours
        for move in self.moves:
            carry = itemgetter(*self.puzzle.sources(move.turn))
            for _turn in range(move.amount):
                stickers = carry(stickers)
        return "".join(stickers)

    def inverse(self) -> "Algorithm":
        """The moves that undo these."""
        return Algorithm(self.puzzle, tuple(inverse(self.moves)))

    def simplify(self) -> "Algorithm":
        """Merges and cancels turns of one layer, also across others of its axis: R L R' is L."""
        kept: list[Move] = []
        for move in self.moves:
            at = len(kept) - 1
            while at >= 0 and kept[at].axis == move.axis and kept[at].letter != move.letter:
                at -= 1
            if at < 0 or kept[at].letter != move.letter:
                kept.append(move)
            elif (merged := move.by(kept[at].amount + move.amount)).amount:
                kept[at] = merged
            else:
                del kept[at]
        return Algorithm(self.puzzle, tuple(kept))

    def length(self, metric: str = "stm") -> int:
        """The count in the half-turn, quarter-turn or slice-turn metric: htm, qtm or stm."""
        check_choice("metric", metric, METRICS)
        return sum(move.length(metric) for move in self.moves)


def inverse(moves: Sequence[Move]) -> list[Move]:
    return [move.inverse() for move in reversed(moves)]
