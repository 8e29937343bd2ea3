"""The board, and the contest's format: a line `N T`, then N rows of N hex digits."""

import re
from collections import deque
from dataclasses import dataclass
from math import isqrt
from typing import Self

from unshuffle.errors import ParseError, UnsolvableError
from unshuffle.options import check_whole
from unshuffle.text import plain
from unshuffle.tree import drawing, rules

MIN_SIZE, MAX_SIZE = 3, 16
MAX_LIMIT = 100_000

HEADER = re.compile(r"\s*([0-9]{1,9})[^\S\n]+([0-9]{1,9})(?:[^\S\n]*(?:[\n/]|$)|[^\S\n]+(?=\w{3}))")
"""Two numbers on a line of their own, or before a row on the same line."""
ROW = re.compile(r"[^\s/][^\n/]*")
STRAY = re.compile(r"[^0-9a-fA-F\s/]")


@dataclass(frozen=True, repr=False)
class Board:
    """N by N tiles in reading order, and T, the most moves that an answer may have.

    A tile's bits are its lines: 1 left, 2 up, 4 right, 8 down. The one 0 is the blank.
    """

    tiles: tuple[int, ...]
    max_moves: int

    def __post_init__(self) -> None:
        if not isinstance(self.tiles, tuple | list) or isqrt(len(self.tiles)) ** 2 != len(
            self.tiles
        ):
            raise ParseError("A board's tiles must be a tuple that fills a square.")
        object.__setattr__(self, "tiles", tuple(self.tiles))
        check_size(self.size)
        check_whole("T, the most moves,", self.max_moves, 1, MAX_LIMIT)
        for tile in self.tiles:
            check_whole("A tile", tile, 0, 15)
        if (blanks := self.tiles.count(0)) != 1:
            raise ParseError(f"A board has one blank, written 0, but this one has {blanks}.")

    @classmethod
    def parse(cls, text: str) -> Self:
        """Reads the contest's format. Rows may also end in `/`; with no `N T`, T is 2N³."""
        text = plain(text)
        if stray := STRAY.search(text):
            raise ParseError.at(text, stray.start(), f"{stray[0]!r} is not a hex digit, 0 to f.")
        header = HEADER.match(text)
        rows = _rows(text, header.end() if header else 0)
        if not rows:
            raise ParseError("There is no board: expected `N T`, then N rows of N hex digits.")
        size = int(header[1]) if header else len(rows)
        check_size(size)
        for index, row in rows:
            if len(row) != size:
                cause = f"A {size}x{size} board has {size} tiles in a row, not {len(row)}."
                raise ParseError.at(text, index, cause)
        if len(rows) != size:
            raise ParseError(f"A {size}x{size} board has {size} rows, not {len(rows)}.")
        tiles = tuple(int(digit, 16) for _, row in rows for digit in row)
        return cls(tiles, int(header[2]) if header else contest_limit(size))

    @property
    def size(self) -> int:
        """N."""
        return isqrt(len(self.tiles))

    @property
    def blank(self) -> int:
        """The blank's cell."""
        return self.tiles.index(0)

    @property
    def largest_tree(self) -> frozenset[int]:
        """The cells of the largest group of joined tiles that has no loop."""
        return rules.largest_tree(self.tiles, self.size)

    def apply(self, moves: str) -> Self:
        """The board after these moves. An illegal one raises UnsolvableError."""
        tiles = list(self.tiles)
        try:
            deque(rules.play(tiles, self.size, plain(moves).strip(), self.max_moves), maxlen=0)
        except rules.IllegalMoveError as error:
            raise UnsolvableError(str(error)) from error
        return type(self)(tuple(tiles), self.max_moves)

    def svg(self, moves: str = "") -> str:
        """A picture with the largest tree lit up, which plays `moves` if there are any."""
        self.apply(moves)
        return drawing.svg(self.tiles, self.size, plain(moves).strip())

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        digits = "".join(f"{tile:x}" for tile in self.tiles)
        rows = (digits[start : start + self.size] for start in range(0, len(digits), self.size))
        return "\n".join((f"{self.size} {self.max_moves}", *rows))

    def __repr__(self) -> str:
        return f"Board.parse({str(self)!r})"


def as_board(board: Board | str) -> Board:
    return board if isinstance(board, Board) else Board.parse(board)


def check_size(size: int) -> None:
    check_whole("N, the size,", size, MIN_SIZE, MAX_SIZE)


def contest_limit(size: int) -> int:
    return 2 * size**3


def _rows(text: str, start: int) -> list[tuple[int, str]]:
    """Where each row begins, and its digits. Spaces part rows only if nothing else does."""
    rows = list(ROW.finditer(text, start))
    if len(rows) == 1:
        rows = list(re.compile(r"[^\s/]+").finditer(text, start))
    return [(row.start(), "".join(row[0].split())) for row in rows]
