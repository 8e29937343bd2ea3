"""Reads a user's own set of cases: on each line a name, and a set-up, an algorithm or a cube."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from unshuffle.cube.algorithm import Algorithm
from unshuffle.cube.algorithms.cases import SETS, Case, case_named, goal_of
from unshuffle.cube.algorithms.recognition import case_at
from unshuffle.cube.formats import reading
from unshuffle.cube.formats.named_moves import HEADINGS, has_moves
from unshuffle.cube.formats.rows import Columns, Row, columns_headed, read_each, split
from unshuffle.cube.model.geometry import CENTRES
from unshuffle.cube.model.goals import F2L
from unshuffle.cube.model.notation import NOTATION
from unshuffle.cube.state import Cube
from unshuffle.errors import OptionError, ParseError
from unshuffle.messages import _, sentences
from unshuffle.options import shown
from unshuffle.text import printable
from unshuffle.twisty.permutations import compose, invert, permute

MOST_CASES, MOST_MOVES = 5000, 1000
SOURCES = {
    "cube": r"cubes?|colou?rs|stickers|facelets|state|キューブ",
    "setup": r"set[ -]?ups?( moves)?|scrambles?|セットアップ|スクランブル",
    "algorithm": f"{HEADINGS['moves']}|solutions?",
}
"""What a case can be given as, with its headings. A row that has several goes by the first."""
COLUMNS = SOURCES | {"name": HEADINGS["name"], "family": r"family|group|subset|グループ"}


def read_cases(text: str, scheme: str, goal: str | None = None) -> list[Case]:
    """Raises OptionError, which names every wrong line.

    If `goal` names a set, a case that is given as moves shows only what matters in that set.
    """
    solved = goal_of(goal, scheme) if goal and goal in SETS else Cube.solved(scheme)
    read = partial(_case, solved=solved, scheme=scheme)
    found = islice(_without_titles(split(text, _columns)), MOST_CASES + 1)
    rows = [(row.number, row) for row in found]
    if len(rows) > MOST_CASES:
        raise OptionError(_("Give at most {most:,} cases.", most=MOST_CASES))
    if not rows:
        raise OptionError(_("There is no case here. Give a name and a set-up on each line."))
    return list(dict.fromkeys(read_each(rows, read, _("Some of your cases can't be read."))))


def _columns(cells: list[str]) -> Columns | None:
    """Where no column is headed as the names, the first one that has no other use holds them."""
    columns = columns_headed(cells, COLUMNS)
    sources = [at for name, at in columns.items() if name in SOURCES]
    # In `Cube: R U` the word is a case's name.
    if not sources or (sources == [0] and "name" not in columns) or re.match("# |//", cells[0]):
        return None
    spare = (at for at in range(len(cells) + 1) if at not in columns.values())
    return {"name": next(spare), "moves": min(sources)} | columns


def _without_titles(rows: Iterable[Row]) -> Iterator[Row]:
    """A heading that is alone on its line says what the lines below it hold."""
    said: Columns = {}
    for row in rows:
        first, *rest = row.filled
        if not rest and not row.fields and (headed := columns_headed([first], SOURCES)):
            said = headed
        elif not rest and first.lower() in SETS:
            continue
        elif row.fields or not row.has_heading or has_moves(row.line) or _is_cube(row.filled[-1]):
            yield row._replace(columns=said or row.columns)


def _case(row: Row, solved: Cube, scheme: str) -> Case:
    fields = row.fields or _unheaded(row)
    name = printable(fields["name"])
    source = next((each for each in SOURCES if fields.get(each)), None)
    if not source:
        raise ParseError(_("{name} has no moves and no cube.", name=shown(name or row.line)))
    text = fields[source]
    if row.fields and row.surplus and _moves_in(row.surplus[0]):
        cause = _("The moves go on past the last column. Put quotes round a cell with a comma.")
        raise ParseError(cause)
    if (moves := _moves_in(text)) and len(moves) > MOST_MOVES:
        raise ParseError(_("An algorithm can have {most} moves at most.", most=MOST_MOVES))
    if source == "algorithm":
        cube = Cube(permute(solved.colours, _upright(invert(Algorithm.parse(text).permutation))))
    else:
        found = reading.read(text, scheme, size=3)
        cube = Cube(found.start)
        if moves and Cube.solved(scheme).apply(moves) == cube:
            if not row.columns:
                _check_is_setup(name, moves)
            cube = Cube(permute(solved.colours, _upright(moves.permutation, is_setup=True)))
    return Case(name or printable(text), printable(fields.get("family", "")), cube)


def _unheaded(row: Row) -> dict[str, str]:
    *names, last = row.filled
    sources = [each for each in SOURCES if each in row.columns] or ["setup"]
    if len(names) > 1 or len(sources) > 1:
        cause = _("It isn't clear what each part of this line is.")
        raise ParseError(sentences(cause, _("Head the columns, as in: name, family, setup")))
    if not names and len(row.cells) > 1 and row.cells[0] and " " not in last:
        return {"name": last}
    if not names:
        try:
            reading.read(last)
        except ParseError as error:
            advice = _("After a name, put a colon, a comma or a tab.")
            raise ParseError(sentences(error.message, advice)) from None
    return {"name": "".join(names), sources[0]: last}


def _is_cube(text: str) -> bool:
    with suppress(ParseError):
        return bool(reading.read(text))
    return False


def _moves_in(text: str) -> Algorithm | None:
    with suppress(ParseError):
        return Algorithm.parse(text)
    return None


def _check_is_setup(name: str, moves: Algorithm) -> None:
    """An algorithm that is taken for a set-up would give another case under the usual name."""
    made, solved = _upright(moves.permutation, is_setup=True), _upright(invert(moves.permutation))
    for each in SETS:
        if (case := case_named(each, name)) and case_at(each, solved) == case != case_at(
            each, made
        ):
            cause = _("These moves solve {case}, but were read as its set-up.", case=case.name)
            advice = _("If they are algorithms, put the word algorithms on a line above them.")
            raise ParseError(sentences(cause, advice))


def _upright(homes: bytes, *, is_setup: bool = False) -> bytes:
    """Supplies a rotation that was left out, unless it was only slices that moved the centres."""
    if all(homes[at] == at for at in CENTRES):
        return homes
    back = next(hold for hold in NOTATION.holds if all(homes[hold[at]] == at for at in CENTRES))
    ways = [homes, compose([back, homes]), *[compose([homes, back])] * is_setup]
    return max(ways, key=lambda way: sum(way[at] == at for at in F2L))
