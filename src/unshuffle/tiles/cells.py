"""A board's text as rows of cells, in every way that its punctuation allows.

docs/reading-boards.md states the rules. reading.py chooses among the results.
"""

import re
from collections.abc import Iterator
from itertools import islice

from unshuffle.errors import ParseError
from unshuffle.messages import _, sentences
from unshuffle.text import SPREADSHEET_ERROR, plain

Rows = list[list[str]]

CELL = re.compile("[0-9xX_]+")
"""A tile, the blank, or several of them run together."""
TWO_CELLS = re.compile("[0-9xX_][^0-9xX_]+[0-9xX_]")
NO_VALUE = r"(?i:none|null|nan|<na>|na)(?![a-zA-Z])"
FLOAT = r"(?<![0-9])[0-9]+(?:\.[0-9]*(?:[eE][-+]?[0-9]+)?|[eE][-+]?[0-9]+)"
DECIMAL_COMMA = re.compile(r"(?<![0-9,.])[0-9]+,[0-9]+(?:[eE][-+]?[0-9]+)?(?![0-9,.])")

COMMENT = f"(?=#)(?!{SPREADSHEET_ERROR})#.*"  # the cheap test first
PYTHON = (
    r"\b(?:np\.|numpy\.|tiles\.)?(?:array|matrix|Board\.parse|u?int[0-9]+|float[0-9]+)(?=\()"
    r"|(?:, *)?dtype[=:] ?[^\s)]+"
)
"""What `repr` writes round the numbers."""
RULE = "[-+=]{2,}"
PUNCTUATION = rf"""[\s,、;:&/|\[\](){{}}'"`‘’“”─-╿]|{RULE}|(?<=[\w.])-(?=\w)"""
DELIMITER = re.compile("[,、;\t|│]")
"""What a table puts between cells, so that two in a row enclose an empty one."""
BRACKETED = re.compile(r"[\[({][^\[\](){}]*[\])}]")
ROW_END = re.compile(r"\n|[\])}] *,?")
LONG_LINE = 60
"""NumPy wraps an array at 75 characters, so a line that is nearly as long may go on below."""
MAX_COLUMNS = 30_000
"""More than a spreadsheet has, or the largest board on one line."""
MAX_TITLES = 1000
"""The lines above a board, other than empty ones, among which titles are looked for."""

ADVICE = _("Tiles are numbers, and the blank is 0, x or _.")


class StarError(ParseError):
    """A `*` where none can be read."""


def check_readable(text: str, pieces: str, advice: str) -> None:
    """Points at the first character that is not part of a match for the pattern `pieces`."""
    # Many pieces to a match are quicker than one. Without a bound, the regex's stack would grow.
    for match in re.finditer(f"(?:{pieces}){{1,1000}}|(?P<stray>.)", text):
        if match["stray"]:
            cause = _("{text} can't be read.", text=repr(match[0]))
            kind = StarError if match[0] == "*" else ParseError
            raise kind.at(text, match.start(), sentences(cause, advice))


def board_text(text: str) -> str:
    """Numbers and punctuation alone. Anything else that isn't skipped by rule is refused."""
    text = _without_titles(re.sub("\r\n?", "\n", plain(text)))
    for match in re.finditer(rf"{COMMENT}|(?P<cut>\.\.\.)|(?P<float>{FLOAT})", text):
        if match["cut"]:
            cause = _("Cells are left out here. Write the whole board, as numpy.savetxt does.")
            raise ParseError.at(text, match.start(), cause)
        if match["float"] and not float(match[0]).is_integer():
            point = match.start() + max(match[0].find("."), 0)
            cause = _("{text} is not a tile.", text=repr(match[0][:20]))
            raise ParseError.at(text, point, sentences(cause, ADVICE))
    pieces = (COMMENT, PYTHON, FLOAT, NO_VALUE, CELL.pattern, PUNCTUATION, "(?<=[0-9 ])×")
    check_readable(text, "|".join(pieces), ADVICE)
    text = re.sub(f"{COMMENT}|{PYTHON}", "", text).replace("×", "x")
    return re.sub(NO_VALUE, " _ ", text)


def _without_titles(text: str) -> str:
    """Lines of words above the board become spaces. One with a number in it may be a row."""
    lines = text.split("\n")
    # A spreadsheet may save many thousands of empty rows.
    filled = (each for each in enumerate(lines[:-1]) if each[1].strip(",;\t "))
    for number, line in islice(filled, MAX_TITLES):
        words = re.sub(f"{COMMENT}|{PYTHON}", "", line)
        if re.search(rf"\b[0-9]|{SPREADSHEET_ERROR}", words):
            break
        if len(re.findall(r"[^\W\d]", re.sub(rf"\b{NO_VALUE}|\b{CELL.pattern}\b", "", words))) > 1:
            lines[number] = " " * len(line)
        elif CELL.search(words):
            break
    return "\n".join(lines)


def has_more_cells(text: str, most: int) -> bool:
    """Stops counting there, so that a huge text is refused before it is read."""
    cells = re.finditer(rf"\*|{FLOAT}|{CELL.pattern}", re.sub(COMMENT, "", text))
    return any(islice(cells, most, None))


def whole_numbers(text: str) -> str:
    """2.0 and 2.000e+00 as 2."""
    return re.sub(FLOAT, lambda match: f"{float(match[0]):.0f}", text)


def ways_to_split(text: str) -> Iterator[Rows]:
    """The rows that `board_text` may stand for, the most literal first."""
    for numbers in dict.fromkeys((text, DECIMAL_COMMA.sub(_with_point, text))):
        for lines in _ways_to_end_rows(whole_numbers(numbers).strip(" \n")):
            filled = [line for line in lines if CELL.search(line)]
            yield [CELL.findall(line) for line in filled]
            if 0 < max(map(len, map(DELIMITER.findall, filled)), default=0) < MAX_COLUMNS:
                yield _with_empty_cells(filled)


def _with_point(match: re.Match[str]) -> str:
    number = match[0].replace(",", ".")
    return number if float(number).is_integer() else match[0]


def _ways_to_end_rows(text: str) -> Iterator[list[str]]:
    text = BRACKETED.sub(_bare_if_one_cell, text)
    lists = [each for each in BRACKETED.findall(text) if CELL.search(each)]
    unwrapped = ROW_END.split(BRACKETED.sub(lambda match: match[0].replace("\n", " "), text))
    lines = unwrapped if len(lists) > 1 else ROW_END.split(text)
    rows = _split_further(lines, "/")
    # On one line a semicolon ends a row, as in MATLAB. On several, a spreadsheet wrote it.
    if "\n" not in text and ";" in text:
        rows = _split_further(rows, ";")
        yield from (rows, _split_further(lines, ";"))
    else:
        yield rows
    if len(lists) == 1 and _may_be_wrapped(lists[0], text):
        yield _split_further(_split_further(unwrapped, "/"), ";")
    if sum(bool(CELL.search(row)) for row in rows) == 1:
        yield from (split for mark in "|,-" if (split := _split_further(rows, mark)) != rows)


def _may_be_wrapped(bracketed: str, text: str) -> bool:
    """Whether its lines could be one list, as Python's are and MATLAB's aren't."""
    lines = [line.strip() for line in bracketed.split("\n") if CELL.search(line)]
    if len({len(CELL.findall(line)) for line in lines}) > 1:
        return True
    is_under_a_size = CELL.search(text.partition(bracketed)[0])
    is_continued = len(lines[0]) > LONG_LINE or lines[0].endswith(",")
    return len(lines) > 1 and is_continued and not is_under_a_size


def _bare_if_one_cell(match: re.Match[str]) -> str:
    return f" {match[0][1:-1]} " if len(CELL.findall(match[0])) == 1 else match[0]


def _split_further(lines: list[str], mark: str) -> list[str]:
    """A mark that stands between every two cells is no end of a row."""
    split = [part for line in lines for part in line.split(mark)]
    return split if any(map(TWO_CELLS.search, split)) else lines


def _with_empty_cells(lines: list[str]) -> Rows:
    """An empty cell is the blank, unless its whole column is empty."""
    table = [[CELL.findall(field) for field in DELIMITER.split(line)] for line in lines]
    used = {column for row in table for column, cells in enumerate(row) if cells or len(table) == 1}
    return [
        [cell for column, cells in enumerate(row) if column in used for cell in cells or ["_"]]
        for row in table
    ]
