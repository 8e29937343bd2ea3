"""Goals with `*` in the cells whose tiles don't matter."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from unshuffle.errors import ParseError
from unshuffle.messages import _
from unshuffle.text import plain
from unshuffle.tiles.board import Board
from unshuffle.tiles.cells import COMMENT
from unshuffle.tiles.moves import letters
from unshuffle.tiles.reading import ANY, Size, read_size, read_tiles


@dataclass(frozen=True)
class PartialGoal:
    """A goal with None in two or more cells. If it has no 0, the blank may end in any of those."""

    tiles: tuple[int | None, ...]
    width: int

    @property
    def size(self) -> Size:
        return self.width, len(self.tiles) // self.width

    @cached_property
    def blank(self) -> int | None:
        return self.tiles.index(0) if 0 in self.tiles else None

    @property
    def rows(self) -> tuple[tuple[int | None, ...], ...]:
        starts = range(0, len(self.tiles), self.width)
        return tuple(self.tiles[start : start + self.width] for start in starts)

    def completions(self) -> Iterator[Board]:
        """Two boards that meet it: the tiles left out in order, and with the last two exchanged."""
        spare = sorted(set(range(len(self.tiles))) - set(self.tiles))
        for order in (spare, [*spare[:-2], spare[-1], spare[-2]]):
            rest = iter(order)
            yield Board(
                tuple(next(rest) if tile is None else tile for tile in self.tiles), self.width
            )

    def until_met(self, board: Board, path: str) -> str:
        """The path, up to the first board on it that meets this goal."""
        tiles, blank, wanted = list(board.tiles), board.blank, self.tiles
        steps = {letter: step for step, letter in letters(self.width).items()}
        wrong = len(unmet_cells(board, self))
        for made, letter in enumerate(path):
            if not wrong:
                return path[:made]
            cell = blank + steps[letter]
            tile = tiles[blank] = tiles[cell]
            wrong += (wanted[blank] == 0) - (wanted[blank] == tile)
            wrong += (wanted[cell] == tile) - (wanted[cell] == 0)
            blank = cell
        return path

    def __str__(self) -> str:
        rows = (("*" if tile is None else str(tile) for tile in row) for row in self.rows)
        return "/".join(map(" ".join, rows))


Goal = Board | PartialGoal


def unmet_cells(board: Board, goal: Goal) -> list[int]:
    return [cell for cell, tile in enumerate(goal.tiles) if tile not in (None, board.tiles[cell])]


def tile_homes(goal: Goal) -> dict[int, int]:
    """The goal cell of each tile that matters, in reading order. The blank is left out."""
    return {tile: cell for cell, tile in enumerate(goal.tiles) if tile}


def has_wildcards(text: str) -> bool:
    text = plain(text)
    return "*" in text and "*" in re.sub(COMMENT, "", text)


def read_partial_goal(text: str, size: Size | None) -> Goal:
    """A single star can stand for only one tile, so that gives a whole board."""
    tiles, width = read_tiles(text, size, stars=True)
    read_size((width, len(tiles) // width))
    for tile, count in Counter(tiles).items():
        if tile >= len(tiles):
            raise ParseError(
                _(
                    "Tile {tile} is out of range: this board has tiles 1 to {last}.",
                    tile=tile,
                    last=len(tiles) - 1,
                )
            )
        if count > 1 and tile == 0:
            raise ParseError(_("There are {blanks} blanks.", blanks=count))
        if count > 1 and tile != ANY:
            raise ParseError(_("Tile {tile} is repeated.", tile=tile))
    if tiles.count(ANY) > 1:
        return PartialGoal(tuple(None if tile == ANY else tile for tile in tiles), width)
    spare = set(range(len(tiles))) - set(tiles)
    return Board(tuple(spare.pop() if tile == ANY else tile for tile in tiles), width)
