"""The board.

Cells are numbered row by row from 0. The blank is tile 0. A path is a string of U, D, L and R: the
way the blank travels.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, Self

from unshuffle.errors import ParseError, Problem, UnsolvableError
from unshuffle.messages import _, listing, ngettext
from unshuffle.options import shown
from unshuffle.tiles import drawing
from unshuffle.tiles.moves import Notation, read_moves, tiles_after
from unshuffle.tiles.reading import Size, read_size, read_tiles

MAX_NAMED = 8
"""Tiles named in one message."""


@dataclass(frozen=True, repr=False)
class Board:
    """Numbered tiles in reading order, with 0 for the blank, in rows of `width`."""

    tiles: tuple[int, ...]
    width: int

    def __post_init__(self) -> None:
        if not isinstance(self.tiles, tuple | list) or set(map(type, self.tiles)) != {int}:
            raise ParseError(_("A board's tiles must be a tuple of whole numbers."))
        if not isinstance(self.width, int) or self.width < 1 or len(self.tiles) % self.width:
            raise ParseError(
                ngettext(
                    "{count} cell doesn't fill rows of {width}.",
                    "{count} cells don't fill rows of {width}.",
                    len(self.tiles),
                    width=shown(self.width),
                )
            )
        read_size(self.size)
        object.__setattr__(self, "tiles", tuple(self.tiles))
        if sorted(self.tiles) != list(range(len(self.tiles))):
            raise UnsolvableError(map(Problem, _miscounts(self.tiles)))

    def __setstate__(self, state: dict[str, object]) -> None:
        """Unpickling skips the constructor, and the kernels rely on its checks."""
        vars(self).update(state)
        self.__post_init__()

    @classmethod
    def parse(cls, text: str, size: str | int | Size | None = None) -> Self:
        """Reads "1 2 3/4 5 6/7 0 8" and its like. A rectangle with no rows marked needs `size`."""
        return cls(*read_tiles(text, None if size is None else read_size(size)))

    @property
    def height(self) -> int:
        return len(self.tiles) // self.width

    @property
    def size(self) -> Size:
        return self.width, self.height

    @property
    def blank(self) -> int:
        """The blank's cell."""
        return self.tiles.index(0)

    @property
    def rows(self) -> tuple[tuple[int, ...], ...]:
        starts = range(0, len(self.tiles), self.width)
        return tuple(self.tiles[start : start + self.width] for start in starts)

    def apply(self, moves: str, notation: Notation = "blank") -> Self:
        """The board after these moves. One that can't be made raises UnsolvableError."""
        path = read_moves(moves, notation, self.tiles, self.width)
        return type(self)(tuple(tiles_after(self.tiles, self.blank, self.width, path)), self.width)

    def svg(self, moves: str = "", notation: Notation = "blank") -> str:
        """A picture of the board, which plays `moves` if there are any."""
        path = read_moves(moves, notation, self.tiles, self.width)
        return drawing.svg(self.tiles, self.width, path)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return "/".join(" ".join(map(str, row)) for row in self.rows)

    def __repr__(self) -> str:
        return f"Board.parse({str(self)!r})"


class ArrayLike(Protocol):
    """A NumPy array or a pandas DataFrame, neither of which is imported here."""

    def __array__(self) -> Any: ...


BoardLike = Board | str | Sequence[int] | Sequence[Sequence[int]] | ArrayLike


def as_board(board: BoardLike, size: str | int | Size | None = None) -> Board:
    """A Board from a Board, from text, or from a list or an array of tiles or of rows."""
    if isinstance(board, Board) and (size is None or read_size(size) == board.size):
        # An instance of a subclass would never compare equal to its goal.
        return board if type(board) is Board else Board(board.tiles, board.width)
    if hasattr(board, "__array__"):
        board = str(board.__array__().tolist())  # an array's own str leaves cells out
    elif isinstance(board, Board | list | tuple):
        board = str(board)
    return Board.parse(board, size)  # type: ignore[arg-type]  # which refuses all but text


def _miscounts(tiles: Sequence[int]) -> Iterable[str]:
    counts = Counter(tiles)
    if not counts[0]:
        yield _("There is no blank (0, x or _).")
    elif counts[0] > 1:
        yield _("There are {blanks} blanks.", blanks=counts[0])
    if repeated := [tile for tile in sorted(counts) if tile and counts[tile] > 1]:
        yield ngettext(
            "Tile {tiles} is repeated.",
            "Tiles {tiles} are repeated.",
            len(repeated),
            tiles=_named(repeated),
        )
    if missing := [tile for tile in range(1, len(tiles)) if tile not in counts]:
        yield ngettext(
            "Tile {tiles} is missing.",
            "Tiles {tiles} are missing.",
            len(missing),
            tiles=_named(missing),
        )
    if foreign := [tile for tile in sorted(counts) if not 0 <= tile < len(tiles)]:
        yield ngettext(
            "Tile {tiles} is out of range: this board has tiles 1 to {last}.",
            "Tiles {tiles} are out of range: this board has tiles 1 to {last}.",
            len(foreign),
            tiles=_named(foreign),
            last=len(tiles) - 1,
        )


def _named(tiles: list[int]) -> str:
    names = [str(tile) for tile in tiles[:MAX_NAMED]]
    if len(tiles) > MAX_NAMED:
        names.append(_("{tiles:,} more", tiles=len(tiles) - MAX_NAMED))
    return listing(*names)
