"""Goals with `*` in the cells whose tiles don't matter."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from unshuffle.text import plain
from unshuffle.tiles.board import Board
from unshuffle.tiles.cells import CELL, COMMENT
from unshuffle.tiles.moves import letters
from unshuffle.tiles.reading import MAX_DIGITS, Size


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
    return "*" in re.sub(COMMENT, "", plain(text))


def read_partial_goal(text: str, size: Size | None) -> Goal:
    """Reads it as a board, with the tiles that it doesn't name in place of the stars.

    A single star can stand for only one tile, so that gives a whole board.
    """
    text = re.sub(COMMENT, "", plain(text)).strip()
    if re.fullmatch(r"[0-9xX_*/\r\n]+", text) and len(re.sub(r"[/\s]", "", text)) <= MAX_DIGITS:
        text = " ".join(text)
    cells = CELL.findall(text)
    named = {(cell.lstrip("0") or "0") if cell.isdigit() else "0" for cell in cells}
    stars = text.count("*")
    spare = [tile for tile in range(len(cells) + stars) if str(tile) not in named][:stars]
    rest = iter(spare)
    board = Board.parse(re.sub(r"\*", lambda star: f" {next(rest)} ", text), size)
    if stars == 1:
        return board
    left_out = set(spare)
    return PartialGoal(
        tuple(None if tile in left_out else tile for tile in board.tiles), board.width
    )
