"""Splits a list, typed as lines or saved as CSV, into rows of cells, and names the wrong ones."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from unshuffle.errors import OptionError, ParseError
from unshuffle.messages import _, lines, sentences
from unshuffle.text import SPREADSHEET_ERROR, plain

LONGEST_LINE = 1000
MOST_FAULTS = 200
"""So many are named, which is more than a method has cases."""
_DELIMITER = re.compile(r'(?:"[^"]*"|\([^()]*\)|[^"\[(])*?([\t,;]|(?<=.)[:=])')
"""The first one that is outside quotes and round brackets, and before any square bracket."""
_WRAPPING = r'```\w*|"?sep=."?'
"""Markdown's fence, and the line by which Excel names its delimiter."""

Columns = dict[str, int]
"""Where a table has each thing that is read. A row of it reaches at least as far as "moves"."""
Given = TypeVar("Given")
Read = TypeVar("Read")


class Row(NamedTuple):
    """`fields` has the cells by their columns, if it fits the heading above it.

    A line that doesn't fit may be a title, if the file `has_heading` anywhere.
    `surplus` has the cells past the last of its heading.
    """

    number: int
    line: str
    cells: list[str]
    fields: dict[str, str]
    columns: Columns
    has_heading: bool
    surplus: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def split(text: str, columns_of: Callable[[list[str]], Columns | None]) -> Iterator[Row]:
    """Every line but blanks, comments and headings. `columns_of` tells a heading by its cells."""
    # A spreadsheet may save many thousands of empty rows.
    numbered = [each for each in enumerate(plain(text).splitlines(), 1) if each[1].strip(",;\t ")]
    headings = {}
    for number, line in numbered:
        if len(line) > LONGEST_LINE:
            cause = _("A line can have {most:,} characters at most.", most=LONGEST_LINE)
            raise OptionError(sentences(_("Line {line}:", line=number), cause))
        cells = next(csv.reader([line], delimiter=_delimiter_in(line), skipinitialspace=True), [])
        if found := columns_of(cells):
            headings[number] = found, _delimiter_in(line), len(cells)
    columns: Columns = {}
    delimiter, width, rest = "", 0, iter(numbered)
    for number, line in rest:
        if number in headings:
            columns, delimiter, width = headings[number]
        elif not _is_remark(line):
            cells, fields = _cells(number, line, delimiter or _delimiter_in(line), rest), {}
            if columns and len(cells) > max(1, columns["moves"]):
                fields = {name: "".join(cells[at : at + 1]) for name, at in columns.items()}
            elif columns:
                cells = _cells(number, line, _delimiter_in(line), rest)
            if any(cells):
                yield Row(number, line, cells, fields, columns, bool(headings), cells[width:])


def columns_headed(cells: list[str], headings: dict[str, str]) -> Columns:
    """For each of `headings`, which are patterns, the first cell that spells it."""
    return {
        name: at
        for at, cell in reversed(list(enumerate(cells)))
        for name, heading in headings.items()
        if re.fullmatch(heading, " ".join(cell.replace("_", " ").split()), re.IGNORECASE)
    }


def read_each(
    rows: Iterable[tuple[int, Given]], read: Callable[[Given], Read], summary: str
) -> list[Read]:
    """Raises OptionError, which has `summary` and then each wrong line by its number."""
    items: list[Read] = []
    faults: list[str] = []
    for number, row in rows:
        if len(faults) == MOST_FAULTS:
            faults.append(_("The lines from {line} on were not checked.", line=number))
            break
        try:
            items.append(read(row))
        except ParseError as error:
            faults.append(sentences(_("Line {line}:", line=number), error.message))
    if faults:
        raise OptionError(lines(summary, *faults))
    return items


def _is_remark(line: str) -> bool:
    """#21 is a case's number, and #N/A a spreadsheet's error."""
    start = line.strip().lstrip(',;\t"')
    is_comment = re.match(r"//|#(?!\d)", start) and not re.match(SPREADSHEET_ERROR, start)
    return bool(is_comment or re.fullmatch(_WRAPPING, line.strip()))


def _delimiter_in(line: str) -> str:
    found = _DELIMITER.match(re.split(r"\s//|\s#\s|https?://", line)[0])
    return found[1] if found else "\t"


def _cells(number: int, line: str, delimiter: str, rest: Iterator[tuple[int, str]]) -> list[str]:
    """A quoted cell may go on into the `rest` of the lines, which it then takes."""
    if delimiter in ":=":
        return [cell.strip() for cell in line.split(delimiter, 1)]

    def record() -> Iterator[str]:
        yield f"{line}\n"
        length = len(line)
        for _number, more in rest:
            if (length := length + len(more)) > csv.field_size_limit() // 2:
                break
            yield f"{more} "
        cause = _("This {opener} is never closed.", opener='"')
        raise OptionError(sentences(_("Line {line}:", line=number), cause))

    reader = csv.reader(record(), delimiter=delimiter, skipinitialspace=True)
    return [cell.strip() for cell in next(reader)]
