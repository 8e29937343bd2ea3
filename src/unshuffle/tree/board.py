"""The board. It prints in the contest's format: a line `N T`, then N rows of N hex digits."""

from collections import deque
from dataclasses import dataclass
from math import isqrt
from typing import Self

from unshuffle.errors import ParseError
from unshuffle.messages import _
from unshuffle.options import check_whole
from unshuffle.text import plain
from unshuffle.tree import drawing, rules
from unshuffle.tree.reading import check_size, read_tiles

MAX_LIMIT = 100_000


@dataclass(frozen=True, repr=False)
class Board:
    """N by N tiles in reading order, and T, the most moves that an answer may have.

    A tile's bits are its lines: 1 left, 2 up, 4 right, 8 down. The one 0 is the blank.
    """

    tiles: tuple[int, ...]
    max_moves: int

    def __post_init__(self) -> None:
        if not isinstance(self.tiles, tuple | list) or self.size**2 != len(self.tiles):
            raise ParseError(_("A board's tiles must be a tuple that fills a square."))
        object.__setattr__(self, "tiles", tuple(self.tiles))
        check_size(self.size)
        check_whole(_("T, the most moves,"), self.max_moves, 1, MAX_LIMIT)
        for tile in self.tiles:
            check_whole(_("A tile"), tile, 0, 15)
        if (blanks := self.tiles.count(0)) != 1:
            raise ParseError(
                _("A board has one blank, written 0, but this one has {blanks}.", blanks=blanks)
            )

    def __setstate__(self, state: dict[str, object]) -> None:
        """Unpickling skips the constructor, and the kernels rely on its checks."""
        vars(self).update(state)
        self.__post_init__()

    @classmethod
    def parse(cls, text: str) -> Self:
        """Reads the contest's format. Rows may also end in `/`; with no `N T`, T is 2N³."""
        tiles, max_moves = read_tiles(text)
        return cls(tiles, contest_limit(isqrt(len(tiles))) if max_moves is None else max_moves)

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
        deque(rules.play(tiles, self.size, plain(moves).strip(), self.max_moves), maxlen=0)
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


def contest_limit(size: int) -> int:
    return 2 * size**3
