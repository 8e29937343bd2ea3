"""Reads moves as people write and paste them."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property

from unshuffle.errors import ParseError
from unshuffle.messages import _, sentences
from unshuffle.twisty.annotations import bare
from unshuffle.twisty.moves import Algorithm, Move, inverse
from unshuffle.twisty.permutations import conjugate
from unshuffle.twisty.puzzle import Puzzle

MAX_MOVES = 100_000
"""After repeats, commutators and conjugates are written out."""
MAX_NESTING = 50

PRIMES = "'’‘′´`ʼʹ"
# Published solves mark regrips and pauses between the moves.
_GAP = re.compile(r"(?:\s+|[↑↓·・•…]|\.{3}(?!\.)|(?<!\S)\.(?!\S)|\.(?=[ \t]*+(?:[\r\n]|\Z)))*+")
_AMOUNT = (
    rf"(?P<early_prime>[{PRIMES}]|(?<=[A-Z])i)?(?P<amount>\d*)(?P<late_prime>[{PRIMES}]?)"
    r"(?:@\d+)?"  # a smart cube's time
)
# x2 after a space is the rotation. Nobody writes a rotation as x3, so that is a repeat.
_REPEAT = re.compile(
    rf"(?:\s*[*×^]\s*|[xX](?!\d+[{PRIMES}])|\s+[xX](?![12](?!\d)|\d+[{PRIMES}]))?(\d+)|[{PRIMES}]"
)
_BARE_LENGTH = re.compile(r"(?<=\s)\((\d{1,6})\)\s*+\Z")
_CLOSERS = {"(": ")", "[": "]"}


class Notation:
    """How one puzzle's moves are written: a letter of `puzzle.turns`, then a count or a prime.

    A subclass reads other spellings, by overriding `names` and `spelt`.
    """

    names = ""
    """A regular expression, with no groups, for a move without its count or prime."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.letters = "".join(puzzle.turns)
        self.moves = {
            (letter, amount): Move(puzzle, letter, turn, amount)
            for letter, turn in puzzle.turns.items()
            for amount in range(1, puzzle.order)
        }

    @property
    def summary(self) -> str:
        """For someone who wrote something that isn't a move."""
        return _("Moves are {letters}.", letters=" ".join(self.puzzle.turns))

    def spelt(self, name: str, amount: int) -> Move | None:
        """The move, or None for a full circle. It may raise a ParseError that has no place."""
        return self.moves.get((name, amount % self.puzzle.order))

    def ambiguous_group(self, text: str, at: int) -> str | None:
        """Why the bracket here has two meanings, if it has."""
        return None

    def ambiguous_count(self, text: str, at: int) -> str | None:
        """Why the count here has two meanings, if it has."""
        return None

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(f"(?P<name>{self.names or '|'.join(self.puzzle.turns)}){_AMOUNT}")

    def read(self, text: str, part: str | None = None) -> list[Move]:
        """The moves in `text`, or in `part`, which is `text` with all else blanked or cut off."""
        # Most text is as programs print it, and a look-up reads that many times faster.
        if isinstance(text, str) and len(text) < MAX_MOVES:
            with suppress(KeyError):
                return [
                    self._move_written[word] for word in (text if part is None else part).split()
                ]
        return _Reader(self, text, bare(text) if part is None else part).whole()

    @cached_property
    def _move_written(self) -> dict[str, Move]:
        return {str(move): move for move in self.moves.values()}

    def parse(self, text: str) -> Algorithm:
        return self.algorithm(self.read(text))

    def algorithm(self, moves: Iterable[Move] = ()) -> Algorithm:
        return Algorithm(self.puzzle, tuple(moves))

    def seen_from(self, move: Move, hold: bytes) -> Move:
        """What the same turn is called once the puzzle is held another way, or is in a mirror."""
        return self._move_that_does[conjugate(move.permutation, hold)]

    def all_seen_from(self, moves: Iterable[Move], hold: bytes) -> Algorithm:
        return self.algorithm(self.seen_from(move, hold) for move in moves)

    @cached_property
    def _move_that_does(self) -> dict[bytes, Move]:
        return {move.permutation: move for move in self.moves.values()}

    @cached_property
    def holds(self) -> dict[bytes, Algorithm]:
        return self.holds_by([move for move in self.moves.values() if move.is_rotation])

    def holds_by(self, rotations: Sequence[Move]) -> dict[bytes, Algorithm]:
        """Each way to hold the puzzle, as a permutation, with the fewest rotations that give it."""
        waiting = [self.algorithm()]
        holds = {waiting[0].permutation: waiting[0]}
        for known in waiting:
            for rotation in rotations:
                longer = known + self.algorithm([rotation])
                if holds.setdefault(longer.permutation, longer) is longer:
                    waiting.append(longer)
        return holds


def _doubled(moves: list[Move]) -> list[Move]:
    is_one_move = len(moves) == 1 and 2 * moves[0].amount != moves[0].puzzle.order
    return [moves[0].by(2 * moves[0].amount)] if is_one_move else moves * 2


class _Reader:
    """sequence = (move | group repeat*)*;  group = (A) | [A] | [A, B] | [A: B] | [A/B]"""

    def __init__(self, notation: Notation, original: str, text: str) -> None:
        self.notation = notation
        self.original = original
        self.text = text
        self.at = 0
        self.written = 0

    def whole(self) -> list[Move]:
        moves = self.sequence(0, ",")
        if self.at < len(self.text):
            raise self.stray()
        return moves

    def sequence(self, depth: int, separator: str = "") -> list[Move]:
        moves: list[Move] = []
        while True:
            self.take(_GAP)
            start, first = self.at, self.text[self.at : self.at + 1]
            if found := self.take(self.notation.pattern):
                moves += self.move(found)
                self.spend(1, start)
            elif first and first == separator:
                self.at += 1
            elif first not in _CLOSERS:
                return moves
            elif (note := _BARE_LENGTH.match(self.text, start)) and int(note[1]) == len(moves):
                self.at = note.end()
            else:
                moves += self.repeated(self.group(depth + 1))

    def move(self, found: re.Match[str]) -> list[Move]:
        """The move, or none for a full turn such as R4."""
        name, early_prime, amount, late_prime = found.groups()
        if len(amount) > 1 or amount == "0":
            if self.notation.puzzle.order == 4:
                cause = _("A move turns 1, 2 or 3 quarters, or up to 9.")
            else:
                cause = _("A move takes a count from 1 to 9.")
            raise self.error(found.start("amount"), cause)
        if amount and (doubt := self.notation.ambiguous_count(self.text, found.start("amount"))):
            raise self.error(found.start("amount"), doubt)
        if early_prime and late_prime:
            raise self.error(found.start("late_prime"), _("A move takes one prime at most."))
        try:
            move = self.notation.spelt(
                name, int(amount or 1) * (-1 if early_prime or late_prime else 1)
            )
        except ParseError as error:
            raise self.error(found.start(), error.message) from None
        return [move] if move else []

    def group(self, depth: int) -> list[Move]:
        start, opener = self.at, self.text[self.at]
        if depth > MAX_NESTING:
            raise self.error(
                start, _("Brackets nest deeper than the limit of {limit}.", limit=MAX_NESTING)
            )
        if cause := self.notation.ambiguous_group(self.text, start):
            raise self.error(start, cause)
        self.at += 1
        moves = self.sequence(depth, ",") if opener == "(" else self.commutator(depth)
        if self.at == len(self.text):
            raise self.error(start, _("This {opener} is never closed.", opener=opener))
        if self.text[self.at] != _CLOSERS[opener]:
            raise self.stray()
        self.at += 1
        return moves

    def commutator(self, depth: int) -> list[Move]:
        """The inside of [A], [A, B], [A: B], [A/B], [A: B, C] or [A: B/C]."""
        setup: list[Move] = []
        moves = self.sequence(depth)
        if self.text.startswith(":", self.at):
            self.spend(len(moves), self.at)
            self.at += 1
            setup, moves = moves, self.sequence(depth)
        if self.text.startswith(",", self.at):
            comma = self.at
            self.at += 1
            other = self.sequence(depth)
            self.spend(len(moves) + len(other), comma)
            moves += other + inverse(other + moves)
        elif self.text.startswith("/", self.at):
            slash = self.at
            self.at += 1
            other = self.sequence(depth)
            self.spend(3 * len(moves) + len(other), slash)
            moves += other + _doubled(moves) + inverse(other) + moves
        return setup + moves + inverse(setup)

    def repeated(self, moves: list[Move]) -> list[Move]:
        """A group with what follows it: a count, a prime, or both."""
        counted = inverted = False
        while found := self.take(_REPEAT):
            if counted if found[1] else inverted:
                raise self.error(found.start(), _("A group takes one count and one prime at most."))
            if found[1]:
                # Nine digits are past the limit already, and int() refuses thousands.
                times = int(found[1].lstrip("0")[:9] or 0)
                self.spend(len(moves) * max(0, times - 1), found.start(1))
                moves, counted = moves * times, True
            else:
                moves, inverted = inverse(moves), True
        return moves

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def spend(self, moves: int, index: int) -> None:
        """Counts moves before they are written out."""
        self.written += moves
        if self.written > MAX_MOVES:
            raise self.error(
                index, _("This makes more than the limit of {limit:,} moves.", limit=MAX_MOVES)
            )

    def stray(self) -> ParseError:
        character = self.original[self.at]
        if self.text[self.at] in ")]":
            return self.error(self.at, _("This {bracket} closes nothing.", bracket=character))
        if self.text[self.at] in PRIMES or character.isdigit():
            return self.error(
                self.at, _("This {mark} must come straight after a move.", mark=character)
            )
        unknown = _("{letter} is not a move.", letter=repr(character))
        return self.error(self.at, sentences(unknown, self.notation.summary))

    def error(self, index: int, cause: str) -> ParseError:
        return ParseError.at(self.original, index, cause)
