"""Boards as text: the contest's format, and what `repr` and `tree show` print.

docs/reading-boards.md states the rules.
"""

import re

from unshuffle.errors import ParseError
from unshuffle.messages import _, sentences
from unshuffle.options import check_whole
from unshuffle.text import plain
from unshuffle.tree.drawing import THICK, THIN
from unshuffle.tree.rules import DOWN, LEFT, RIGHT, UP

MIN_SIZE, MAX_SIZE = 3, 16

N_AND_T = r"([0-9]{1,9})[^\S\n]+([0-9]{1,9})(?:[^\S\n]*(?:[\n/]|$)|[^\S\n]+(?=\w{3}))"
"""Two numbers on a line of their own, or before a row on the same line."""
HEADER = re.compile(rf"\s*(?:{N_AND_T}|([3-9]|1[0-6])[^\S\n]*[\n/])")
ROW = re.compile(r"[^\s/][^\n/]*")
WORD = re.compile(r"[^\s/]+")
STRAY = re.compile(r"[^0-9a-fA-F\s/]")

REPR = re.compile(r"\s*(?:tree\.)?Board\.parse\('([^']*)'\)\s*")
BOX_ROW = re.compile(f"║((?:.[{THIN[1:]}{THICK[1:]}·].)+)║")
ASCII_ROW = re.compile(r"\|([ |#]+)\|\s*\n *\|([-+#. ]+)\|\s*\n *\|([ |#]+)\|")
FRAME_OR_CAPTION = re.compile(r"(?:[╔╚]═+[╗╝]|\+-+\+)(?:\s*[^\W\d]+[:：].*)?|Moves: .*")
"""Under a frame, a caption may be in any language."""
TILE_OF_BOX = {each: tile for pen in ("·", THIN, THICK) for tile, each in enumerate(pen)}


def check_size(size: int) -> None:
    check_whole(_("N, the size,"), size, MIN_SIZE, MAX_SIZE)


def read_tiles(text: str) -> tuple[tuple[int, ...], int | None]:
    """The tiles in reading order, and T if it is given."""
    text = _in_digits(plain(text))
    if stray := STRAY.search(text):
        cause = _("{text} is not a hex digit, 0 to f.", text=repr(stray[0]))
        raise ParseError.at(text, stray.start(), cause)
    words = WORD.findall(text)
    # In 123 456 780 the first two numbers are rows, though they look like N and T.
    header = None if {len(word) for word in words} == {len(words)} else HEADER.match(text)
    rows = _rows(text, header.end() if header else 0)
    if not rows:
        raise ParseError(_("There is no board: expected `N T`, then N rows of N hex digits."))
    if _holds_several(text, [row for index, row in rows]):
        raise ParseError(
            sentences(
                _("There is more than one board here."),
                _("Put each in a file of its own, and give their folder to --batch."),
            )
        )
    size = int(header[1] or header[3]) if header else len(rows)
    check_size(size)
    for index, row in rows:
        if len(row) != size:
            cause = _(
                "A {size}x{size} board has {size} tiles in a row, not {given}.",
                size=size,
                given=len(row),
            )
            raise ParseError.at(text, index, cause)
    if len(rows) != size:
        raise ParseError(
            _("A {size}x{size} board has {size} rows, not {given}.", size=size, given=len(rows))
        )
    tiles = tuple(int(digit, 16) for index, row in rows for digit in row)
    return tiles, int(header[2]) if header and header[2] else None


def _in_digits(text: str) -> str:
    """A board's `repr` or its picture in the contest's format. Other text is left as it is."""
    if match := REPR.fullmatch(text):
        return match[1].replace(r"\n", "\n")
    if not FRAME_OR_CAPTION.match(text.lstrip()):
        return text
    return FRAME_OR_CAPTION.sub("", ASCII_ROW.sub(_ascii_digits, BOX_ROW.sub(_box_digits, text)))


def _box_digits(row: re.Match[str]) -> str:
    return "".join(f"{TILE_OF_BOX[middle]:x}" for middle in row[1][1::3])


def _ascii_digits(row: re.Match[str]) -> str:
    """A tile is five characters wide and three high, with a mark on each side that has a line."""
    marks = zip(row[2][::5], row[1][2::5], row[2][4::5], row[3][2::5], strict=False)
    sides = (zip((LEFT, UP, RIGHT, DOWN), tile, strict=True) for tile in marks)
    return "".join(f"{sum(side for side, mark in tile if mark != ' '):x}" for tile in sides)


def _rows(text: str, start: int) -> list[tuple[int, str]]:
    """Where each row begins, and its digits. Spaces part rows only if nothing else does."""
    rows = list(ROW.finditer(text, start))
    if len(rows) == 1:
        rows = list(WORD.finditer(text, start))
    return [(row.start(), "".join(row[0].split())) for row in rows]


def _holds_several(text: str, rows: list[str]) -> bool:
    """Whether `N T` comes twice, or the rows make several squares with a blank for each."""
    headers = re.findall(rf"^[^\S\n]*(?=(?:[3-9]|1[0-6])\s){N_AND_T}", text, re.MULTILINE)
    blanks = sum(row.count("0") for row in rows)
    squares = blanks > 1 and all(len(row) * blanks == len(rows) for row in rows)
    return blanks > 1 and (len(headers) > 1 or (squares and len(rows[0]) >= MIN_SIZE))
