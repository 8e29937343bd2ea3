"""Splits a list of algorithms, typed as lines or saved as CSV, into names and moves."""

import csv
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from unshuffle.errors import OptionError
from unshuffle.messages import _, sentences
from unshuffle.text import SPREADSHEET_ERROR, plain
from unshuffle.twisty.notation import PRIMES

LONGEST_LINE = 1000
MOST_WORDS_IN_A_NAME = 4
NAME_HEADING = r"(?i)case( ?name)?|name|ケース|名前"
MOVES_HEADING = r"(?i)(my |main )?(moves|algs?|algorithms?)( ?1)?|手順"
SET_HEADING = r"(?i)set|セット"
_DELIMITER = re.compile(r'(?:"[^"]*"|[^"\[(])*?([\t,;:=])')
"""The first one that is outside quotes and before any bracket."""
_WRAPPING = r'```\w*|"?sep=."?'
"""Markdown's fence, and the line by which Excel names its delimiter."""
_LETTER = "[URFDLBMESurfdlbxyzw]"
_MOVE = rf"{_LETTER}(?={_LETTER}{{0,30}}+(?![A-Za-z]))[\d{PRIMES}]*[\s()\[\]]*"
"""A letter of a word such as "list" is none."""
_RUN_OF_MOVES = re.compile(rf"(?<!\w)(?:{_MOVE}){{3,}}|\[{_MOVE}[,:].*")

IsName = Callable[[str], bool]


class Entry(NamedTuple):
    """One way to read a line. `moves` is indented as there, so that an error has its column."""

    name: str
    moves: str


class _Heading(NamedTuple):
    delimiter: str
    name: int
    moves: int
    set_name: int | None


def rows_in(text: str, is_name: IsName) -> Iterator[tuple[int, list[Entry]]]:
    """For each line that isn't blank, a comment or a title: its number, and the ways to read it.

    Only a table, which has a heading, can have titles. A name with no moves is left out.
    """
    numbered = list(enumerate(plain(text).splitlines(), 1))
    for number, line in numbered:
        if len(line) > LONGEST_LINE:
            cause = _("A line can have {most:,} characters at most.", most=LONGEST_LINE)
            raise OptionError(sentences(_("Line {line}:", line=number), cause))
    is_table = any(_heading_in(line) for _number, line in numbered)
    heading, rest = None, iter(numbered)
    for number, line in rest:
        if found := _heading_in(line):
            heading = found
        elif not _is_remark(line):
            delimiter = heading.delimiter if heading else _delimiter_in(line)
            cells = _cells(number, line, delimiter, rest)
            if heading and len(cells) > max(1, heading.moves):
                readings = _under_heading(cells, heading, is_name)
            elif is_table and not has_moves(line):
                continue
            else:
                cells = _cells(number, line, _delimiter_in(line), rest) if heading else cells
                readings = _without_heading(line, cells, is_name)
            if readings:
                indented = (" " * line.rfind(moves) + moves for _name, moves in readings)
                yield number, list(map(Entry, (each.name for each in readings), indented))


def has_moves(text: str) -> bool:
    """Whether some of it looks like an algorithm, if perhaps a mistyped one."""
    return bool(_RUN_OF_MOVES.search(text))


def _is_remark(line: str) -> bool:
    """#21 is a case's number, and #N/A a spreadsheet's error."""
    start = line.strip().lstrip(',;\t"')
    is_comment = re.match(r"//|#(?!\d)", start) and not re.match(SPREADSHEET_ERROR, start)
    return bool(is_comment or re.fullmatch(_WRAPPING, line.strip()))


def _delimiter_in(line: str) -> str:
    found = _DELIMITER.match(re.split(r"\s//|\s#\s", line)[0])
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


def _heading_in(line: str) -> _Heading | None:
    delimiter = _delimiter_in(line)
    cells = [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter), [])]
    name, moves, set_name = (
        next((at for at, cell in enumerate(cells) if re.fullmatch(heading, cell)), None)
        for heading in (NAME_HEADING, MOVES_HEADING, SET_HEADING)
    )
    return None if name is None or moves is None else _Heading(delimiter, name, moves, set_name)


def _under_heading(cells: list[str], heading: _Heading, is_name: IsName) -> list[Entry]:
    name, moves, set_name = (
        cells[at] if at is not None and at < len(cells) else ""
        for at in (heading.name, heading.moves, heading.set_name)
    )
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
