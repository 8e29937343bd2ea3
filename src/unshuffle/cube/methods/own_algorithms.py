"""Reads a user's algorithms, as lines of text or as CSV, and checks each against its case."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import dropwhile, product
from typing import NamedTuple

from unshuffle.cube.algorithms.cases import Case, case_named
from unshuffle.cube.algorithms.recognition import TO_FRONT_RIGHT, case_solved_by
from unshuffle.cube.methods.algorithms import Own, OwnAlgorithm
from unshuffle.cube.model.goals import PAIRS
from unshuffle.cube.model.notation import NOTATION
from unshuffle.errors import OptionError, ParseError
from unshuffle.messages import _, lines, sentences
from unshuffle.options import shown
from unshuffle.text import SPREADSHEET_ERROR, plain
from unshuffle.twisty.moves import Algorithm

SETS = ("pll", "oll", "f2l", "cmll")
MOST_ALGORITHMS, MOST_MOVES, LONGEST_LINE = 2000, 30, 1000
MOST_FAULTS = 20
"""So many are named."""
MOST_WORDS_IN_A_NAME = 4
NAME_HEADING = r"(?i)case( ?name)?|name"
MOVES_HEADING = r"(?i)(my |main )?(moves|algs?|algorithms?)"
_DELIMITER = re.compile(r'(?:"[^"]*"|[^"\[(])*?([\t,;:=])')
"""The first one that is outside quotes and before any bracket."""


class Entry(NamedTuple):
    """One way to read a line. Where it has no `name`, any case will do."""

    name: str
    moves: str


def read_algorithms(text: str, sets: Sequence[str]) -> Own:
    """Raises OptionError, which names every wrong line. `sets` are those that the method uses."""
    own, faults = [], []
    rows = list(_rows(plain(text).splitlines()))
    if len(rows) > MOST_ALGORITHMS:
        raise OptionError(_("Give at most {most:,} algorithms.", most=MOST_ALGORITHMS))
    for number, readings in rows:
        try:
            own.append(_checked(readings, sets))
        except ParseError as error:
            faults.append(sentences(_("Line {line}:", line=number), error.message))
        if len(faults) == MOST_FAULTS:
            break
    if faults:
        raise OptionError(lines(_("Some of your algorithms can't be used."), *faults))
    if not any(each.table.startswith(tuple(sets)) for each in own):
        message = _("None of your algorithms is for {sets}, which this solve would use.")
        raise OptionError(message.format(sets="/".join(sets).upper()))
    return tuple(own)


def in_a_mirror(own: Own) -> Own:
    mirror = NOTATION.puzzle.reflection()
    found = []
    for table, _case, moves in own:
        image = (NOTATION.seen_from(move, mirror) for move in NOTATION.parse(moves))
        found.append(_solved_by(NOTATION.algorithm(image), table.partition("-")[0]))
    return tuple(filter(None, found))


def _rows(all_lines: list[str]) -> Iterator[tuple[int, list[Entry]]]:
    """For each line that has an algorithm: its number, and the ways to read it."""
    columns, delimiter = None, ""
    for number, line in enumerate(all_lines, 1):
        if len(line) > LONGEST_LINE:
            cause = _("A line can have {most:,} characters at most.", most=LONGEST_LINE)
            raise OptionError(sentences(_("Line {line}:", line=number), cause))
        delimiter = delimiter if columns else _delimiter_in(line)
        cells = _cells(line, delimiter)
        filled = [cell for cell in cells if cell]
        if not filled or _is_remark(filled):
            continue
        if headed := _columns(cells):
            columns = headed
        elif columns:
            name, moves = (cells[at] if at < len(cells) else "" for at in columns)
            if moves:
                yield number, [Entry(name, moves)]
        elif len(filled) > 1:
            at = max(range(1, len(filled)), key=lambda each: len(filled[each]))
            names = (" ".join(filled[:at]), *filled[:at])
            yield number, [*(Entry(name, filled[at]) for name in names), Entry("", line)]
        elif len(cells) == 1 or not _cases_named(filled[0]):
            words = filled[0].split()
            cuts = range(MOST_WORDS_IN_A_NAME + 1)
            yield number, [Entry(" ".join(words[:at]), " ".join(words[at:])) for at in cuts]


def _delimiter_in(line: str) -> str:
    found = _DELIMITER.match(re.split(r"\s//|\s#\s", line)[0])
    return found[1] if found else "\t"


def _cells(line: str, delimiter: str) -> list[str]:
    if delimiter in ":=":
        return [cell.strip() for cell in line.split(delimiter, 1)]
    return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter), [])]


def _is_remark(cells: list[str]) -> bool:
    """A comment, or a heading such as PLL."""
    is_comment = cells[0].startswith(("#", "//")) and not re.match(SPREADSHEET_ERROR, cells[0])
    return is_comment or (len(cells) == 1 and cells[0].lower() in SETS)


def _columns(cells: list[str]) -> tuple[int, int] | None:
    """Of the names and of the moves, if these cells are a table's heading."""
    name, moves = (
        next((at for at, cell in enumerate(cells) if re.fullmatch(heading, cell)), None)
        for heading in (NAME_HEADING, MOVES_HEADING)
    )
    return None if name is None or moves is None else (name, moves)


def _cases_named(name: str) -> dict[str, Case]:
    """By set. A number is a case of both OLL and F2L."""
    return {each: case for each in SETS if (case := case_named(each, name))}


def _checked(readings: list[Entry], sets: Sequence[str]) -> OwnAlgorithm:
    """By the first reading that is right. Else it raises the fault of the likeliest."""
    for entry in readings:
        if not entry.name or _cases_named(entry.name):
            with suppress(ParseError):
                return _identified(entry, sets)
    named = (entry for entry in reversed(readings) if _cases_named(entry.name))
    likeliest = next(named, readings[0])
    if _is_moves(readings[0].moves) and not readings[0].name:
        likeliest = readings[0]
    if likeliest.name and not _cases_named(likeliest.name):
        message = _("{name} is no case of OLL, PLL, F2L or CMLL.")
        raise ParseError(message.format(name=shown(likeliest.name)))
    return _identified(likeliest, sets)


def _is_moves(text: str) -> bool:
    with suppress(ParseError):
        return bool(NOTATION.parse(text))
    return False


def _identified(entry: Entry, sets: Sequence[str]) -> OwnAlgorithm:
    algorithm = NOTATION.parse(entry.moves)
    if algorithm.length() > MOST_MOVES:
        raise ParseError(_("An algorithm can have {most} moves at most.", most=MOST_MOVES))
    named = _cases_named(entry.name)
    # An OLL's algorithm also solves some case of CMLL, so the method's own sets come first.
    solved = {each: own for each in (*sets, *SETS) if (own := _solved_by(algorithm, each))}
    for set_name, own in solved.items():
        if not named or (set_name in named and named[set_name].name == own.case):
            return own
    if not named:
        raise ParseError(_("{moves} solves no case.", moves=str(algorithm)))
    meant = next((each for each in (*solved, *sets) if each in named), next(iter(named)))
    wrong = _("{moves} doesn't solve {case}.", moves=str(algorithm), case=named[meant].name)
    actual = solved.get(meant)
    raise ParseError(sentences(wrong, actual and _("It solves {case}.", case=actual.case)))


def _solved_by(written: Algorithm, set_name: str) -> OwnAlgorithm | None:
    """People leave out a closing rotation, and may write an F2L algorithm for any slot."""
    algorithm = _without_aufs(written)
    slots = TO_FRONT_RIGHT if set_name == "f2l" else ["fr"]
    for rotation, slot in product(NOTATION.holds.values(), slots):
        whole = algorithm + rotation
        if case := case_solved_by(set_name, whole, slot):
            others = (at for other in PAIRS if other != slot for at in PAIRS[other])
            if all(whole.permutation[at] == at for at in others):
                table = f"f2l-{slot}" if set_name == "f2l" else set_name
                return OwnAlgorithm(table, case.name, str(whole.simplify()))
    return None


def _without_aufs(algorithm: Algorithm) -> Algorithm:
    """The solver adds those that a cube needs. After x or z, a last U is no turn of the top."""
    moves = list(dropwhile(lambda move: move.letter == "U", algorithm))
    top = algorithm.puzzle.piece("U")[0]
    while moves and moves[-1].letter == "U" and algorithm.permutation[top] == top:
        moves.pop()
    return NOTATION.algorithm(moves)
