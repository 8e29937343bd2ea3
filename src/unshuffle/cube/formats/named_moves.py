"""Splits a list of algorithms or cases, typed as lines or saved as CSV, into names and moves."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from unshuffle.errors import OptionError, ParseError
from unshuffle.messages import _, lines, sentences
from unshuffle.text import SPREADSHEET_ERROR, plain
from unshuffle.twisty.notation import PRIMES

LONGEST_LINE = 1000
MOST_WORDS_IN_A_NAME = 4
MOST_FAULTS = 200
"""So many are named, which is more than a method has cases."""
HEADINGS = {
    "name": r"case( ?name)?|name|ケース|名前",
    "moves": r"(my |main )?(moves|algs?|algorithms?)( ?1)?|手順",
    "set": r"set|セット",
}
_DELIMITER = re.compile(r'(?:"[^"]*"|\([^()]*\)|[^"\[(])*?([\t,;]|(?<=.)[:=])')
"""The first one that is outside quotes and round brackets, and before any square bracket."""
_WRAPPING = r'```\w*|"?sep=."?'
"""Markdown's fence, and the line by which Excel names its delimiter."""
_LETTER = "[URFDLBMESurfdlbxyzw]"
_MOVE = rf"{_LETTER}(?={_LETTER}{{0,30}}+(?![A-Za-z]))[\d{PRIMES}]*[\s()\[\]]*"
"""A letter of a word such as "list" is none."""
_RUN_OF_MOVES = re.compile(rf"(?<!\w)(?:{_MOVE}){{3,}}|\[{_MOVE}[,:].*")

IsName = Callable[[str], bool]
Columns = dict[str, int]
"""Where a table has each thing that is read. A row of it reaches at least as far as "moves"."""
Given = TypeVar("Given")
Read = TypeVar("Read")


class Entry(NamedTuple):
    """One way to read a line. `moves` is indented as there, so that an error has its column."""

    name: str
    moves: str


class Row(NamedTuple):
    """`fields` has the cells by their columns, if it fits the heading above it.

    A line that doesn't fit may be a title, if the file `has_heading` anywhere.
    """

    number: int
    line: str
    cells: list[str]
    fields: dict[str, str]
    columns: Columns
    has_heading: bool

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def split(text: str, columns_of: Callable[[list[str]], Columns | None]) -> Iterator[Row]:
    """Every line but blanks, comments and headings. `columns_of` tells a heading by its cells."""
    numbered = list(enumerate(plain(text).splitlines(), 1))
    headings = {}
    for number, line in numbered:
        if len(line) > LONGEST_LINE:
            cause = _("A line can have {most:,} characters at most.", most=LONGEST_LINE)
            raise OptionError(sentences(_("Line {line}:", line=number), cause))
        cells = next(csv.reader([line], delimiter=_delimiter_in(line), skipinitialspace=True), [])
        if found := columns_of(cells):
            headings[number] = found, _delimiter_in(line)
    columns: Columns = {}
    delimiter, rest = "", iter(numbered)
    for number, line in rest:
        if number in headings:
            columns, delimiter = headings[number]
        elif not _is_remark(line):
            cells, fields = _cells(number, line, delimiter or _delimiter_in(line), rest), {}
            if columns and len(cells) > max(1, columns["moves"]):
                fields = {name: "".join(cells[at : at + 1]) for name, at in columns.items()}
            elif columns:
                cells = _cells(number, line, _delimiter_in(line), rest)
            if any(cells):
                yield Row(number, line, cells, fields, columns, bool(headings))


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


def rows_in(text: str, is_name: IsName) -> Iterator[tuple[int, list[Entry]]]:
    """For each line of a list of algorithms that isn't a title: its number, and ways to read it.

    Only a table, which has a heading, can have titles. A name with no moves is left out.
    """
    for row in split(text, _columns_of_algorithms):
        if row.fields:
            readings = _under_heading(row.fields, is_name)
        elif row.has_heading and not has_moves(row.line):
            continue
        else:
            readings = _without_heading(row.line, row.cells, is_name)
        if readings:
            indented = (" " * row.line.rfind(moves) + moves for _name, moves in readings)
            yield row.number, list(map(Entry, (each.name for each in readings), indented))


def has_moves(text: str) -> bool:
    """Whether some of it looks like an algorithm, if perhaps a mistyped one."""
    return bool(_RUN_OF_MOVES.search(text))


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


def _columns_of_algorithms(cells: list[str]) -> Columns | None:
    columns = columns_headed(cells, HEADINGS)
    return columns if "name" in columns and "moves" in columns else None


def _under_heading(fields: dict[str, str], is_name: IsName) -> list[Entry]:
    name, moves, set_name = fields["name"], fields["moves"], fields.get("set")
    if name and set_name and is_name(f"{set_name} {name}"):
        name = f"{set_name} {name}"
    return [Entry(name, moves)] if moves else []


def _without_heading(line: str, cells: list[str], is_name: IsName) -> list[Entry]:
    filled = [cell for cell in cells if cell]
    if len(filled) > 1:
        moves = max(filled, key=lambda cell: (not is_name(cell), _longest_run(cell), len(cell)))
        at = filled.index(moves)
        names = filled[:at] or filled[1:]
        return [*(Entry(name, moves) for name in (" ".join(names), *names)), Entry("", line)]
    if not filled or (len(cells) > 1 and is_name(filled[0])):
        return []
    words = re.finditer(r"\S+", filled[0])
    cuts = [word.start() for word in words][: MOST_WORDS_IN_A_NAME + 1]
    readings = [Entry(filled[0][:cut].strip(), filled[0][cut:]) for cut in cuts]
    return [*readings, Entry(filled[0], "")]


def _longest_run(text: str) -> int:
    return max(map(len, _RUN_OF_MOVES.findall(text)), default=0)
