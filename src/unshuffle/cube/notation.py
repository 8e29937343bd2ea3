"""Reads moves as people write and paste them."""

import re
from collections.abc import Sequence

from unshuffle.cube.moves import MOVES, Move
from unshuffle.errors import ParseError
from unshuffle.text import plain

MAX_MOVES = 100_000
"""After repeats, commutators and conjugates are written out."""
MAX_NESTING = 50

PRIMES = "'’‘′´`ʼʹ"
_COMMENT = re.compile(r"(?://|#)[^\r\n]*")
_QUOTED = re.compile(r"""\s*+(?:"(.*)"|'(.*)'|“(.*)”)[\s,;]*+""", re.DOTALL)
_COUNT = r"\d+ ?(?:[fhqs]|[hqsf]tm|moves?)\*?"
_NUMBERING_OR_LENGTH = re.compile(
    rf"\A\s*+\d+[.)]\s|\({_COUNT}(?:, ?{_COUNT})*\)(?=[ \t]*+(?:[\r\n]|\Z))", re.IGNORECASE
)
_GAP = re.compile(r"(?:\s+|(?<!\S)\.(?!\S))*+")
_MOVE = re.compile(rf"([URFDLB]w?|[urfdlbMESxyzXYZ])([{PRIMES}]|(?<=[A-Z])i)?(\d*)([{PRIMES}]?)")
# x2 after a space is the rotation. Nobody writes a rotation as x3, so that is a repeat.
_REPEAT = re.compile(
    rf"(?:\s*[*×^]\s*|[xX](?!\d+[{PRIMES}])|\s+[xX](?![12](?!\d)|\d+[{PRIMES}]))?(\d+)|[{PRIMES}]"
)
_BARE_LENGTH = re.compile(r"(?<=\s)\((\d{1,6})\)\s*+\Z")
_OLD_ROTATION = re.compile(rf"\[[urfdlb][2{PRIMES}]?\]")
_CLOSERS = {"(": ")", "[": "]"}


def bare(text: str) -> str:
    """`text` with all that people write around a cube blanked, each character in its place.

    That is comments, quotes, a number such as `1.` and a length such as `(19f)`.
    """
    text = blank(_COMMENT, plain(text))
    if (quoted := _QUOTED.fullmatch(text)) and (inside := quoted.lastindex):
        text = f"{' ' * quoted.start(inside)}{quoted[inside]}".ljust(len(text))
    return blank(_NUMBERING_OR_LENGTH, text)


def blank(pattern: re.Pattern[str], text: str) -> str:
    return pattern.sub(lambda found: " " * len(found[0]), text)


def read_moves(text: str, part: str | None = None) -> list[Move]:
    """The moves in `text`, or in `part`, which is `text` with all else blanked or cut off."""
    return _Reader(text, bare(text) if part is None else part).whole()


def inverse(moves: Sequence[Move]) -> list[Move]:
    return [move.inverse() for move in reversed(moves)]


class _Reader:
    """sequence = (move | group repeat*)*;  group = (sequence) | [sequence] | [A, B] | [A: B]"""

    def __init__(self, original: str, text: str) -> None:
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
            if found := self.take(_MOVE):
                moves.append(self.move(found))
                self.spend(1, start)
            elif first and first == separator:
                self.at += 1
            elif first not in _CLOSERS:
                return moves
            elif (note := _BARE_LENGTH.match(self.text, start)) and int(note[1]) == len(moves):
                self.at = note.end()
            else:
                moves += self.repeated(self.group(depth + 1))

    def move(self, found: re.Match[str]) -> Move:
        name, early_prime, digits, late_prime = found.groups()
        if digits not in ("", "1", "2", "3"):
            raise self.error(found.start(3), "A move turns 1, 2 or 3 quarters.")
        if early_prime and late_prime:
            raise self.error(found.start(4), "A move takes one prime at most.")
        letter = name[0].lower() if name[-1] in "wXYZ" else name
        quarters = int(digits or 1)
        return MOVES[letter, 4 - quarters if early_prime or late_prime else quarters]

    def group(self, depth: int) -> list[Move]:
        start, opener = self.at, self.text[self.at]
        if depth > MAX_NESTING:
            raise self.error(start, f"Brackets nest deeper than the limit of {MAX_NESTING}.")
        if _OLD_ROTATION.match(self.text, start):
            raise self.error(start, "This could be a rotation or a wide move. Write x, y, z or Rw.")
        self.at += 1
        moves = self.sequence(depth, ",") if opener == "(" else self.commutator(depth)
        if self.at == len(self.text):
            raise self.error(start, f"This {opener} is never closed.")
        if self.text[self.at] != _CLOSERS[opener]:
            raise self.stray()
        self.at += 1
        return moves

    def commutator(self, depth: int) -> list[Move]:
        """The inside of [A], [A, B], [A: B] or [A: B, C]."""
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
        return setup + moves + inverse(setup)

    def repeated(self, moves: list[Move]) -> list[Move]:
        """A group with what follows it: a count, a prime, or both."""
        counted = inverted = False
        while found := self.take(_REPEAT):
            if counted if found[1] else inverted:
                raise self.error(found.start(), "A group takes one count and one prime at most.")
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
            raise self.error(index, f"This makes more than the limit of {MAX_MOVES:,} moves.")

    def stray(self) -> ParseError:
        character = self.original[self.at]
        if self.text[self.at] in ")]":
            return self.error(self.at, f"This {character} closes nothing.")
        if self.text[self.at] in PRIMES or character.isdigit():
            return self.error(self.at, f"This {character} must come straight after a move.")
        known = "Moves are U R F D L B, u r f d l b, M E S and x y z."
        return self.error(self.at, f"{character!r} is not a move. {known}")

    def error(self, index: int, cause: str) -> ParseError:
        return ParseError.at(self.original, index, cause)
