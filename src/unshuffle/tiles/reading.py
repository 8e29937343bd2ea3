"""Boards and sizes as people write them.

A text may have several readings. Those that make a whole board are kept, and they must agree.
docs/reading-boards.md states the rules.
"""

import math
import re
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from functools import lru_cache

from unshuffle.errors import ParseError
from unshuffle.messages import _, ngettext, sentences
from unshuffle.options import check_whole, shown
from unshuffle.text import plain
from unshuffle.tiles.cells import CELL, ROW_END, Rows, board_text, has_more_cells, ways_to_split

MAX_SIDE = 100
MAX_DIGITS = 10
"""The most tiles that can be written with nothing between them, as in 123/8_4/765."""
MAX_NUMBERS = 3 * MAX_SIDE**2
"""More than the largest board has, even with labels and decimal commas."""
SHOWN = 20
"""The most cells of a reading that a message spells out."""

Size = tuple[int, int]
"""A width and a height."""

SIZE = re.compile(r"\s*([0-9]{1,9})(?:\s*[x×*, ]\s*([0-9]{1,9}))?\s*", re.IGNORECASE)
BLANKS = ("x", "_", "__")
STAR = "X"
"""A goal's `*` is spelled so here, and its X as x, so that the rules for cells hold for stars."""
ANY = -2
"""The tile that a `*` is read as."""

_TOO_MANY = _("There are more cells than a {side}x{side} board has.", side=MAX_SIDE)
_SEVERAL = sentences(
    _("There is more than one board here."), _("Put one on each line, and solve them with --batch.")
)


class ShapeError(ParseError):
    """The cells don't make the size that was given, or need one. Another size might fit them."""


def read_size(size: str | int | Size) -> Size:
    """A size from "4x3" or (4, 3), or a square one from "4" or 4."""
    if isinstance(size, str) and (match := SIZE.fullmatch(plain(size))):
        size = int(match[1]), int(match[2] or match[1])
    elif isinstance(size, int):
        size = size, size
    if not isinstance(size, tuple | list) or len(size) != 2:
        raise ParseError(
            _("size must be a width and a height, such as 4x3, not {size}.", size=shown(size))
        )
    check_whole(_("The width"), size[0], 2, MAX_SIDE)
    check_whole(_("The height"), size[1], 2, MAX_SIDE)
    return size[0], size[1]


@dataclass
class Reading:
    """One thing that a text may mean: its rows, and the size on the line above them, if any."""

    rows: Rows
    stated: Size | None = None

    def __post_init__(self) -> None:
        self.rows = _spelled_out(self.rows)
        self.cells = [cell for row in self.rows for cell in row]
        unnamed = set(range(len(self.cells))) - set(map(_number, self.cells))
        self.missing = len(unnamed) - self.cells.count(STAR)
        """How many tiles it lacks to be a whole board."""

    @property
    def is_large_enough(self) -> bool:
        return len(self.cells) >= 4

    def tiles(self) -> tuple[int, ...]:
        tiles = tuple(map(_number, self.cells))
        if -1 in tiles:
            word = self.cells[tiles.index(-1)][:20]
            cause = _("{text} is not a tile.", text=repr(word))
            raise ParseError(sentences(cause, _("Put spaces or commas between the tiles.")))
        return tiles

    def widths(self, size: Size | None) -> list[int]:
        """Programs differ on whether the width or the height is stated first, so a list has two."""
        count, is_list = len(self.cells), len(self.rows) in (1, len(self.cells))
        if not self.stated:
            return [_width_of_list(count, size) if is_list else _width_of_rows(self.rows, size)]
        stated = "x".join(map(str, self.stated))
        if count != math.prod(read_size(self.stated)):
            raise ParseError(
                ngettext(
                    "The first line gives the size {size}, which has {cells} cells,"
                    " but {count} follows.",
                    "The first line gives the size {size}, which has {cells} cells,"
                    " but {count} follow.",
                    count,
                    size=stated,
                    cells=math.prod(self.stated),
                )
            )
        if is_list and not size:
            return list(self.stated)
        width = _width_of_list(count, size) if is_list else _width_of_rows(self.rows, size)
        if width not in self.stated:
            raise ShapeError(
                _(
                    "The first line gives the size {size}, but the board is {width}x{height}.",
                    size=stated,
                    width=width,
                    height=count // width,
                )
            )
        return [width]


def read_tiles(text: str, size: Size | None, *, stars: bool = False) -> tuple[tuple[int, ...], int]:
    """The tiles in reading order, with 0 for the blank and ANY for `stars`, and the width.

    If no reading is a whole board, the error describes the one with the fewest faults.
    """
    cleaned = _cleaned(plain(text), stars)
    if isinstance(cleaned, ParseError):
        raise copy(cleaned)  # as callers add to its message
    text = cleaned
    readings = list(_readings(text))
    whole = (reading for reading in readings if not reading.missing)
    boards = {(each.tiles(), width): None for each in whole for width in _widths(each, size)}
    if len(boards) > 1:
        raise _two_meanings(*list(boards)[:2])
    if boards:
        return next(iter(boards))
    if STAR not in text and _holds_several(text):
        raise ParseError(_SEVERAL)
    if not readings:
        raise ParseError(_TOO_MANY)
    closest = min(readings, key=lambda reading: _faults(reading, size))
    return closest.tiles(), closest.widths(size)[0]


@lru_cache(maxsize=4)
def _cleaned(text: str, stars: bool) -> str | ParseError:
    """The cells and their punctuation, or the fault. Kept, as a goal is read at several sizes."""
    if has_more_cells(text, MAX_NUMBERS):
        return ParseError(_SEVERAL if _holds_several(text) else _TOO_MANY)
    try:
        if stars:
            text = board_text(text.replace(STAR, "x").replace("*", STAR))
        else:
            text = board_text(text).replace(STAR, "x")
    except ParseError as error:
        return error
    if not CELL.search(text):
        return ParseError(_("There is no board. Write one like this: 1 2 3/4 5 6/7 0 8"))
    return text


def _widths(reading: Reading, size: Size | None) -> list[int]:
    try:
        return reading.widths(size)
    except ParseError:
        return []


def _faults(reading: Reading, size: Size | None) -> float:
    """A wrong shape is worse than one missing tile, and not as bad as two."""
    return reading.missing + (0 if _widths(reading, size) else 1.5)


def _readings(text: str) -> Iterator[Reading]:
    """Every reading of the text, the most literal first."""
    if has_more_cells(text, MAX_NUMBERS):
        return
    for rows in ways_to_split(text):
        if sum(map(len, rows)) > MAX_NUMBERS:  # with its empty cells
            continue
        has_lines = "\n" in text.strip() and len(rows) > 1
        if STAR in text:
            yield from _with_stars(rows, has_lines)
            continue
        yield Reading(rows)
        if has_lines:
            yield from _under_a_size(rows)
            if "[" not in text:
                tables = map(Reading, _without_labels(rows))
                yield from (each for each in tables if each.is_large_enough)


def _with_stars(rows: Rows, has_lines: bool) -> Iterator[Reading]:
    """Stars fit any reading, so a first line that could be a row is one, and never a header."""
    yield from map(Reading, _ways_to_part_stars(rows))
    if has_lines and (stated := _size_in(rows[0])):
        for body in _ways_to_part_stars(rows[1:]):
            if len(body[0]) != len(rows[0]) and sum(map(len, body)) == math.prod(stated):
                yield Reading(body, stated)


def _ways_to_part_stars(rows: Rows) -> Iterator[Rows]:
    """`12**` is four cells or three, and `**` two or one. The board's size tells which."""
    words = [word for row in rows for word in row]
    if len(set(map(len, words))) == 1:
        yield [list("".join(row)) for row in rows]
    yield [re.findall(f"{STAR}|[^{STAR} ]+", " ".join(row)) for row in rows]
    if {word for word in words if STAR in word} == {2 * STAR}:
        yield [[word.replace(2 * STAR, STAR) for word in row] for row in rows]


def _size_in(row: list[str]) -> Size | None:
    line = " ".join(cell for cell in row if cell != "_")  # a spreadsheet pads it with empty cells
    match = None if STAR in line else SIZE.fullmatch(line)
    return (int(match[1]), int(match[2] or match[1])) if match else None


def _under_a_size(rows: Rows) -> Iterator[Reading]:
    """The first row may be a size if it counts the cells below, or is too short to be theirs."""
    if stated := _size_in(rows[0]):
        reading = Reading(rows[1:], stated)
        fits = math.prod(stated) == len(reading.cells)
        if min(stated) > 1 and (fits or len(rows[0]) != len(rows[1])):
            yield reading


def _without_labels(rows: Rows) -> Iterator[Rows]:
    """A table less its header row, its index column or both, which pandas numbers from 0."""
    header = rows[0][1:] if rows[0][0] == "_" else rows[0]
    bodies = [rows]
    # Above a single row, 0 1 2 3 could as well be the first of two boards.
    if len(rows) > 2 and _counts_up(header) and len(rows[1]) - len(header) in (0, 1):
        bodies.append(rows[1:])
        yield rows[1:]
    for body in bodies:
        if _counts_up([row[0] for row in body]) and min(map(len, body)) > 1:
            yield [row[1:] for row in body]


def _counts_up(cells: list[str]) -> bool:
    return all(cell == str(number) for number, cell in enumerate(cells))


def _spelled_out(rows: Rows) -> Rows:
    """Rows such as 123/8_4/765 with their tiles apart. Other rows are left as they are."""
    words = [word for row in rows for word in row]
    run_together = len({len(word) for word in words}) == 1 and len(words[0]) > 1
    if run_together and len("".join(words)) <= MAX_DIGITS and not {"00", "__"} & set(words):
        return [list(word) for word in words]
    return rows


def _number(cell: str) -> int:
    """The tile, or -1 if it is none."""
    if cell in BLANKS:
        return 0
    if cell == STAR:
        return ANY
    return int(cell) if cell.isdigit() and len(cell) <= len(str(MAX_SIDE**2)) else -1


def _width_of_rows(rows: Rows, size: Size | None) -> int:
    width = len(rows[0])
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            raise ParseError(
                sentences(
                    _(
                        "Row {row} has {cells} of the board's cells, but row 1 has {width}.",
                        row=number,
                        cells=len(row),
                        width=width,
                    ),
                    _("Every row needs the same number, counting the blank (0, x or _)."),
                )
            )
    if size and size != (width, len(rows)):
        raise ShapeError(
            _(
                "The rows make a board of {width}x{height} (width x height), not {size}.",
                width=width,
                height=len(rows),
                size=f"{size[0]}x{size[1]}",
            )
        )
    return width


def _width_of_list(count: int, size: Size | None) -> int:
    if size and count != math.prod(size):
        raise ShapeError(
            _(
                "A {width}x{height} board has {cells} cells, not {given}.",
                width=size[0],
                height=size[1],
                cells=math.prod(size),
                given=count,
            )
        )
    if not size and (count < 4 or math.isqrt(count) ** 2 != count):
        cause = ngettext(
            "A square board can't be made of {count:,} cell, counting the blank (0, x or _).",
            "A square board can't be made of {count:,} cells, counting the blank (0, x or _).",
            count,
        )
        raise ShapeError(
            sentences(
                cause, _("For a rectangle, put / between the rows."), _("Or give --size WxH.")
            )
        )
    return size[0] if size else math.isqrt(count)


def _holds_several(text: str) -> bool:
    """Whether the lines fall into equal blocks, of which the first two are each a whole board."""
    for parts in (text.split("\n"), ROW_END.split(text)):
        lines = list(filter(CELL.search, parts))
        for height in range(1, min(len(lines) // 2, MAX_SIDE + 1) + 1):
            blocks = (lines[:height], lines[height : 2 * height])
            if len(lines) % height == 0 and all(_is_whole("\n".join(each)) for each in blocks):
                return True
    return False


def _is_whole(text: str) -> bool:
    return any(each.is_large_enough and not each.missing for each in _readings(text))


def _two_meanings(*boards: tuple[tuple[int, ...], int]) -> ParseError:
    first, second = (_described(*board) for board in boards)
    differ_in_shape = boards[0][1] != boards[1][1]
    return (ShapeError if differ_in_shape else ParseError)(
        sentences(
            _("This can be read as {first} or as {second}.", first=first, second=second),
            _("Write the one that you mean with spaces between the tiles and / between the rows."),
            _("Or give --size WxH.") if differ_in_shape else None,
        )
    )


def _described(tiles: tuple[int, ...], width: int) -> str:
    names = ("*" if tile == ANY else tile for tile in tiles[:SHOWN])
    cells = (f"{' ' if cell % width else '/'}{name}" for cell, name in enumerate(names))
    rest = "…" if len(tiles) > SHOWN else ""
    return f"{''.join(cells)[1:]}{rest} ({width}x{len(tiles) // width})"
