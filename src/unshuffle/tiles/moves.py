"""Moves, and the three ways to write them.

blank    the way the blank travels: LLUR
tile     the way the tiles slide, with counts: R2DL
numbers  the tiles that slide: 8 7 4 5
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, get_args

from unshuffle.errors import ParseError, UnsolvableError
from unshuffle.options import check_choice
from unshuffle.text import plain
from unshuffle.tiles.reading import check_readable

Notation = Literal["blank", "tile", "numbers"]
NOTATIONS = get_args(Notation)
MAX_MOVES = 10_000_000

OPPOSITE = str.maketrans("UDLR", "DURL")
EDGES = {"U": "top", "D": "bottom", "L": "left", "R": "right"}

PATH = re.compile("[UDLR]*")
GAP = r"""[\s,、;'"\[\]()]|-?>|→"""
WORD = "(?i:(up|down|left|right|[udlr]))([1-9][0-9]?)?"
NUMBER = "[0-9]{1,5}(?![0-9])"


def letters(width: int) -> dict[int, str]:
    """The letter for each change in the blank's cell."""
    return {-width: "U", width: "D", -1: "L", 1: "R"}


def exits(cell: int, width: int, height: int) -> dict[str, int]:
    """The moves that a blank in `cell` can make, and where each takes it."""
    row, column = divmod(cell, width)
    possible = {"U": row > 0, "D": row < height - 1, "L": column > 0, "R": column < width - 1}
    return {letter: cell + step for step, letter in letters(width).items() if possible[letter]}


def walk(path: str, blank: int, width: int, height: int) -> Iterator[int]:
    """The blank's cell after each move."""
    steps = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
    row, column = divmod(blank, width)
    for number, letter in enumerate(path, 1):
        down, right = steps[letter]
        row, column = row + down, column + right
        if not (0 <= row < height and 0 <= column < width):
            raise UnsolvableError(
                f"Move {number:,} can't be made: the blank is already at the {EDGES[letter]} edge."
            )
        yield row * width + column


def multi_tile_length(path: str) -> int:
    """The count in which sliding several tiles of a line at once is one move."""
    return sum(1 for _ in groupby(path))


def write_moves(path: str, notation: Notation, tiles: Sequence[int], width: int) -> str:
    if notation == "blank":
        return path
    if notation == "tile":
        runs = ((letter, len(list(run))) for letter, run in groupby(path.translate(OPPOSITE)))
        return "".join(letter if count == 1 else f"{letter}{count}" for letter, count in runs)
    cells, blank, slid = list(tiles), tiles.index(0), []
    for cell in walk(path, blank, width, len(tiles) // width):
        slid.append(cells[cell])
        cells[blank], blank = cells[cell], cell
    return " ".join(map(str, slid))


def read_moves(text: str, notation: Notation, tiles: Sequence[int], width: int) -> str:
    """The blank's path. Numbers can only mean tiles, so they are read in any notation."""
    check_choice("notation", notation, NOTATIONS)
    # The answer to a 100x100 board is longer than other text may be.
    if not (isinstance(text, str) and PATH.fullmatch(text)):
        text = plain(text)
    if notation == "numbers" or re.match(r"\W*[0-9]", text):
        check_readable(text, f"{NUMBER}|{GAP}", "Expected the number of a tile.")
        return _path_of_numbers(re.findall(NUMBER, text), tiles, width)
    path = text if PATH.fullmatch(text) else _path_of_words(text)
    _check_length(len(path))
    return path.translate(OPPOSITE) if notation == "tile" else path


def _check_length(length: int) -> None:
    if length > MAX_MOVES:
        raise ParseError(f"There are more moves than the limit of {MAX_MOVES:,}.")


def _path_of_words(text: str) -> str:
    check_readable(text, f"{WORD}|{GAP}", "A move is U, D, L or R, or one with a count, as in R2.")
    runs = [(word[0].upper(), int(count or 1)) for word, count in re.findall(WORD, text)]
    _check_length(sum(count for _, count in runs))
    return "".join(letter * count for letter, count in runs)


def _path_of_numbers(numbers: list[str], tiles: Sequence[int], width: int) -> str:
    cell_of = {tile: cell for cell, tile in enumerate(tiles)}
    path = []
    for number, tile in enumerate(map(int, numbers), 1):
        beside = exits(cell_of[0], width, len(tiles) // width)
        letter = next((each for each, cell in beside.items() if cell == cell_of.get(tile)), None)
        if not letter:
            raise UnsolvableError(
                f"Move {number:,} can't be made: there is no tile {tile} next to the blank."
            )
        path.append(letter)
        cell_of[0], cell_of[tile] = cell_of[tile], cell_of[0]
    return "".join(path)
