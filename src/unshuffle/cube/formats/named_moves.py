"""Tells the name from the moves, in each row of a list of algorithms."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from unshuffle.cube.formats.rows import Columns, columns_headed, split
from unshuffle.twisty.notation import PRIMES

MOST_WORDS_IN_A_NAME = 4
HEADINGS = {
    "name": r"case( ?name)?|name|ケース|名前",
    "moves": r"(my |main )?(moves|algs?|algorithms?)( ?1)?|手順",
    "set": r"set|セット",
}
_LETTER = "[URFDLBMESurfdlbxyzw]"
_MOVE = rf"{_LETTER}(?={_LETTER}{{0,30}}+(?![A-Za-z]))[\d{PRIMES}]*[\s()\[\]]*"
"""A letter of a word such as "list" is none."""
_RUN_OF_MOVES = re.compile(rf"(?<!\w)(?:{_MOVE}){{3,}}|\[{_MOVE}[,:].*")

IsName = Callable[[str], bool]


class Entry(NamedTuple):
    """One way to read a line. `moves` is indented as there, so that an error has its column."""

    name: str
    moves: str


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
