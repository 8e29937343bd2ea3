"""Moves, and the three ways to write them.

blank    the way the blank travels: LLUR
tile     the way the tiles slide, with counts: R2DL
numbers  the tiles that slide: 8 7 4 5
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from random import Random
from typing import Literal, TypeVar, get_args

from unshuffle.errors import ParseError, UnsolvableError
from unshuffle.messages import _
from unshuffle.options import check_choice
from unshuffle.text import plain
from unshuffle.tiles.cells import COMMENT, check_readable
from unshuffle.tiles.reading import MAX_DIGITS, Size

Notation = Literal["blank", "tile", "numbers"]
Tile = TypeVar("Tile")
NOTATIONS = get_args(Notation)
MAX_MOVES = 10_000_000

OPPOSITE = str.maketrans("UDLR", "DURL")

PATH = re.compile("[UDLR]*")
ARROW = "-?>|→"
GAP = rf"""[\s,、;`'"‘’“”\[\]()]|{ARROW}"""
QUOTED_OR_PRIME = re.compile(r"(?<!\w)['‘][^'‘’]*['’]|(?<=\w)(?P<prime>['’])")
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


@lru_cache(maxsize=32)
def _move_table(width: int, height: int) -> list[dict[str, int]]:
    return [exits(cell, width, height) for cell in range(width * height)]


def slide(tiles: list[Tile], blank: int, width: int, path: str) -> list[Tile]:
    """Makes the moves on `tiles`, and returns the tile that each one slid."""
    table, blank_tile = _move_table(width, len(tiles) // width), tiles[blank]
    slid: list[Tile] = []
    # A 100x100 board takes millions of moves, so the blank is only written back at the end.
    try:
        for letter in path:
            cell = table[blank][letter]
            tiles[blank] = tile = tiles[cell]
            slid.append(tile)
            blank = cell
    except KeyError:
        raise UnsolvableError(_at_edge(len(slid) + 1, letter)) from None
    tiles[blank] = blank_tile
    return slid


def tiles_after(tiles: Sequence[Tile], blank: int, width: int, path: str) -> list[Tile]:
    moved = list(tiles)
    slide(moved, blank, width, path)
    return moved


def _at_edge(number: int, letter: str) -> str:
    return {
        "U": _(
            "Move {number:,} can't be made: the blank is already at the top edge.", number=number
        ),
        "D": _(
            "Move {number:,} can't be made: the blank is already at the bottom edge.", number=number
        ),
        "L": _(
            "Move {number:,} can't be made: the blank is already at the left edge.", number=number
        ),
        "R": _(
            "Move {number:,} can't be made: the blank is already at the right edge.", number=number
        ),
    }[letter]


def random_walk(blank: int, size: Size, length: int, random: Random, order: str = "UDLR") -> str:
    """Moves of which none undoes the one before. What a seed gives depends on their `order`."""
    table, path, back = _move_table(*size), "", ""
    while len(path) < length:
        letter = random.choice([each for each in order if each in table[blank] and each != back])
        blank, back = table[blank][letter], letter.translate(OPPOSITE)
        path += letter
    return path


def multi_tile_length(path: str) -> int:
    """The count in which sliding several tiles of a line at once is one move."""
    return sum(1 for run in groupby(path))


def write_moves(path: str, notation: Notation, tiles: Sequence[int], width: int) -> str:
    if notation == "blank":
        return path
    if notation == "tile":
        runs = ((letter, len(list(run))) for letter, run in groupby(path.translate(OPPOSITE)))
        return "".join(letter if count == 1 else f"{letter}{count}" for letter, count in runs)
    return " ".join(map(str, slide(list(tiles), tiles.index(0), width, path)))


def read_moves(text: str, notation: Notation, tiles: Sequence[int], width: int) -> str:
    """The blank's path. Numbers can only mean tiles, so they are read in any notation."""
    check_choice("notation", notation, NOTATIONS)
    # The answer to a 100x100 board is longer than other text may be.
    if not (isinstance(text, str) and PATH.fullmatch(text)):
        text = re.sub(COMMENT, lambda comment: " " * len(comment[0]), plain(text))
    if notation == "numbers" or are_numbers(text):
        return _path_of_numbers(_numbers(text, len(tiles)), tiles, width)
    path = text if PATH.fullmatch(text) else _path_of_words(text)
    _check_length(len(path))
    return path.translate(OPPOSITE) if notation == "tile" else path


def are_numbers(moves: str) -> bool:
    return bool(re.match(r"\W*\d", re.sub(COMMENT, "", moves)))


def _check_length(length: int) -> None:
    if length > MAX_MOVES:
        raise ParseError(_("There are more moves than the limit of {most:,}.", most=MAX_MOVES))


def _path_of_words(text: str) -> str:
    advice = _("A move is U, D, L or R, or one with a count, as in R2.")
    check_readable(text, f"{WORD}|{GAP}", advice)
    runs = [(word[0].upper(), int(count or 1)) for word, count in re.findall(WORD, text)]
    for match in QUOTED_OR_PRIME.finditer(text):
        if match["prime"]:
            cause = _("A prime could close a quote or reverse the move. Write U, D, L or R alone.")
            raise ParseError.at(text, match.start(), cause)
    if not runs and (arrow := re.search(ARROW, text)):
        cause = _("An arrow could be a move or stand between two. Write U, D, L or R.")
        raise ParseError.at(text, arrow.start(), cause)
    _check_length(sum(count for letter, count in runs))
    return "".join(letter * count for letter, count in runs)


def _numbers(text: str, cells: int) -> list[str]:
    """Where every tile has one digit, they may be run together."""
    number = "0{0,4}[1-9]|0" if cells <= MAX_DIGITS else NUMBER
    check_readable(text, f"{number}|{GAP}", _("Expected the number of a tile."))
    return re.findall(number, text)


def _path_of_numbers(numbers: list[str], tiles: Sequence[int], width: int) -> str:
    cell_of = {tile: cell for cell, tile in enumerate(tiles)}
    path = []
    for number, tile in enumerate(map(int, numbers), 1):
        beside = exits(cell_of[0], width, len(tiles) // width)
        letter = next((each for each, cell in beside.items() if cell == cell_of.get(tile)), None)
        if not letter:
            raise UnsolvableError(
                _(
                    "Move {number:,} can't be made: there is no tile {tile} next to the blank.",
                    number=number,
                    tile=tile,
                )
            )
        path.append(letter)
        cell_of[0], cell_of[tile] = cell_of[tile], cell_of[0]
    return "".join(path)
