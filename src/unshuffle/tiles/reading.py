"""Boards and sizes as people write them."""

import math
import re
from contextlib import suppress

from unshuffle.errors import ParseError
from unshuffle.options import check_whole, shown
from unshuffle.text import plain

MAX_SIDE = 100
MAX_DIGITS = 10
"""The most tiles that can be written with nothing between them, as in 123/8_4/765."""

Size = tuple[int, int]
"""A width and a height."""
Rows = list[list[str]]

SIZE = re.compile(r"\s*([0-9]{1,9})(?:\s*[x×*, ]\s*([0-9]{1,9}))?\s*", re.IGNORECASE)
TILE = r"[0-9xX_]+|None"
DROPPED = r"#(?!N/A|(?:REF|VALUE|NUM|DIV/0)!|NAME\?).*|(?<=[0-9])\.0*(?![0-9])"
"""A comment but not a spreadsheet's error, or the point of a whole number saved as a float."""
PUNCTUATION = r"""[\s,、;/|\[\](){}'"`‘’“”─-╿]|[-+=]{2,}"""
BLANKS = ("x", "X", "_", "__", "None")


def read_size(size: str | int | Size) -> Size:
    """A size from "4x3" or (4, 3), or a square one from "4" or 4."""
    if isinstance(size, str) and (match := SIZE.fullmatch(plain(size))):
        size = int(match[1]), int(match[2] or match[1])
    elif isinstance(size, int):
        size = size, size
    if not isinstance(size, tuple | list) or len(size) != 2:
        raise ParseError(f"size must be a width and a height, such as 4x3, not {shown(size)}.")
    check_whole("The width", size[0], 2, MAX_SIDE)
    check_whole("The height", size[1], 2, MAX_SIDE)
    return size[0], size[1]


def read_tiles(text: str, size: Size | None) -> tuple[list[int], int]:
    """The tiles in reading order, with 0 for the blank, and the width."""
    text = plain(text)
    advice = "Tiles are numbers, and the blank is 0, x or _."
    check_readable(text, f"{TILE}|{DROPPED}|{PUNCTUATION}", advice)
    text = re.sub(DROPPED, "", text).strip()
    # On one line a semicolon ends a row, as in MATLAB. On several, a spreadsheet wrote it.
    lines = re.split(r"[\r\n/\])}]" if "\n" in text else r"[\r;/\])}]", text)
    rows = [row for line in lines if (row := re.findall(TILE, line))]
    if not rows:
        raise ParseError("There is no board. Write one like this: 1 2 3/4 5 6/7 0 8")
    if "\n" in text and (stated := _heading(rows)):
        return _under_heading(_spelled_out(rows[1:]), stated, size)
    return _laid_out(_spelled_out(rows), size)


def check_readable(text: str, pieces: str, advice: str) -> None:
    """Points at the first character that is not part of a match for the pattern `pieces`."""
    for match in re.finditer(f"{pieces}|(?P<stray>.)", text):
        if match["stray"]:
            raise ParseError.at(text, match.start(), f"{match[0]!r} can't be read. {advice}")


def _heading(rows: Rows) -> Size | None:
    """The size, if that is what the first row gives."""
    match = SIZE.fullmatch(" ".join(rows[0]))
    if not match or len(rows) == 1 or _is_whole_board(rows):
        return None
    stated = int(match[1]), int(match[2] or match[1])
    fits = math.prod(stated) == sum(map(len, _spelled_out(rows[1:])))
    return stated if min(stated) > 1 and (fits or len(rows[0]) != len(rows[1])) else None


def _spelled_out(rows: Rows) -> Rows:
    """Rows such as 123/8_4/765 with their tiles apart. Other rows are left as they are."""
    words = [word for row in rows for word in row]
    letters = "".join(words)
    run_together = len({len(word) for word in words}) == 1 and len(words[0]) > 1
    if run_together and len(letters) <= MAX_DIGITS and "00" not in words:
        return [list(word) for word in words]
    return rows


def _is_whole_board(rows: Rows) -> bool:
    with suppress(ParseError):
        tiles = [_tile(word) for row in _spelled_out(rows) for word in row]
        return sorted(tiles) == list(range(len(tiles)))
    return False


def _under_heading(rows: Rows, stated: Size, size: Size | None) -> tuple[list[int], int]:
    """Some give the width first and some the height, so the rows or `size` must settle it."""
    count = sum(map(len, rows))
    if count != math.prod(read_size(stated)):
        raise ParseError(
            f"The first line gives the size {stated[0]}x{stated[1]},"
            f" which has {math.prod(stated)} cells, but {count} follow."
        )
    tiles, width = _laid_out(rows, size)
    if width not in stated:
        raise ParseError(
            f"The first line gives the size {stated[0]}x{stated[1]},"
            f" but the board is {width}x{count // width}."
        )
    return tiles, width


def _laid_out(rows: Rows, size: Size | None) -> tuple[list[int], int]:
    tiles = [_tile(word) for row in rows for word in row]
    if len(rows) in (1, len(tiles)):
        return tiles, _width_of_list(len(tiles), size)
    width = len(rows[0])
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            raise ParseError(
                f"Row {number} has {len(row)} of the board's cells, but row 1 has {width}."
                " Every row needs the same number, counting the blank (0, x or _)."
            )
    if width > 3 and all(_is_whole_board([row]) for row in rows):
        raise ParseError(f"These are {len(rows):,} boards, one a line. Solve them with --batch.")
    if size and size != (width, len(rows)):
        raise ParseError(
            f"The rows make a board of {width}x{len(rows)} (width x height),"
            f" not {size[0]}x{size[1]}."
        )
    return tiles, width


def _width_of_list(count: int, size: Size | None) -> int:
    if size and count != math.prod(size):
        raise ParseError(f"A {size[0]}x{size[1]} board has {math.prod(size)} cells, not {count}.")
    if not size and (count < 4 or math.isqrt(count) ** 2 != count):
        raise ParseError(
            f"A square board can't be made of {count:,} cells, counting the blank (0, x or _)."
            " For a rectangle, put / between the rows or give --size WxH."
        )
    return size[0] if size else math.isqrt(count)


def _tile(word: str) -> int:
    if word in BLANKS:
        return 0
    if not word.isdigit() or len(word) > len(str(MAX_SIDE**2)):
        raise ParseError(f"{word[:20]!r} is not a tile. Put spaces or commas between the tiles.")
    return int(word)
