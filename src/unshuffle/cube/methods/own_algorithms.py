"""Reads a user's algorithms, as lines of text or as CSV, and checks each against its case."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import dropwhile, islice, product

from unshuffle.cube.algorithms.cases import Case, case_named
from unshuffle.cube.algorithms.recognition import TO_FRONT_RIGHT, case_solved_by
from unshuffle.cube.formats.named_moves import Entry, has_moves, rows_in
from unshuffle.cube.formats.rows import read_each
from unshuffle.cube.methods.algorithms import Own, OwnAlgorithm
from unshuffle.cube.model.goals import PAIRS
from unshuffle.cube.model.notation import NOTATION
from unshuffle.errors import OptionError, ParseError
from unshuffle.messages import _, sentences
from unshuffle.options import shown
from unshuffle.twisty.moves import Algorithm

SETS = ("pll", "oll", "f2l", "cmll")
MOST_ALGORITHMS, MOST_MOVES = 2000, 30


def read_algorithms(text: str, sets: Sequence[str]) -> Own:
    """Raises OptionError, which names every wrong line. `sets` are those that the method uses."""
    found = rows_in(text, lambda name: bool(_cases_named(name)))
    rows = list(islice((row for row in found if not _is_title(row[1])), MOST_ALGORITHMS + 1))
    if not rows:
        raise OptionError(_("There is no algorithm here. Give one a line."))
    if len(rows) > MOST_ALGORITHMS:
        raise OptionError(_("Give at most {most:,} algorithms.", most=MOST_ALGORITHMS))
    summary = _("Some of your algorithms can't be used.")
    own = read_each(rows, lambda readings: _checked(readings, sets), summary)
    if not any(each.table.startswith(tuple(sets)) for each in own):
        message = _("None of your algorithms is for {sets}, which this solve would use.")
        raise OptionError(message.format(sets="/".join(sets).upper()))
    return tuple(own)


def in_a_mirror(own: Own) -> Own:
    mirror = NOTATION.puzzle.reflection()
    found = []
    for table, _case, moves in own:
        image = NOTATION.all_seen_from(NOTATION.parse(moves), mirror)
        found.append(_solved_by(image, table.partition("-")[0]))
    return tuple(filter(None, found))


def _is_title(readings: list[Entry]) -> bool:
    """A set's name on a line of its own."""
    return not readings[0].name and readings[0].moves.strip().lower() in SETS


@lru_cache(maxsize=1024)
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
    if not (likeliest.name or has_moves(likeliest.moves) or _is_moves(likeliest.moves)):
        message = _("{text} is no algorithm. To leave a line out, start it with #.")
        raise ParseError(message.format(text=shown(likeliest.moves.strip())))
    return _identified(likeliest, sets)


def _is_moves(text: str) -> bool:
    with suppress(ParseError):
        return bool(NOTATION.parse(text))
    return False


def _identified(entry: Entry, sets: Sequence[str]) -> OwnAlgorithm:
    algorithm = NOTATION.parse(entry.moves)
    # Rotations have no length, but a repeat can make thousands of them.
    if len(algorithm) > 3 * MOST_MOVES or algorithm.length() > MOST_MOVES:
        raise ParseError(_("An algorithm can have {most} moves at most.", most=MOST_MOVES))
    named = _cases_named(entry.name)
    if named and not algorithm:
        raise ParseError(_("{case} has no moves after it.", case=entry.name))
    solved = {}
    # An OLL's algorithm also solves some case of CMLL, so the method's own sets come first.
    for set_name in dict.fromkeys((*sets, *SETS)):
        if (not named or set_name in named) and (own := _solved_by(algorithm, set_name)):
            if not named or named[set_name].name == own.case:
                return own
            solved[set_name] = own
    if not named:
        raise ParseError(_("{moves} solves no case.", moves=str(algorithm)))
    meant = next((each for each in (*solved, *sets) if each in named), next(iter(named)))
    wrong = _("{moves} doesn't solve {case}.", moves=str(algorithm), case=named[meant].name)
    actual = solved.get(meant)
    raise ParseError(sentences(wrong, actual and _("It solves {case}.", case=actual.case)))


@lru_cache(maxsize=4096)  # the app checks the whole list again at each change
def _solved_by(written: Algorithm, set_name: str) -> OwnAlgorithm | None:
    """People leave out a closing rotation, and may write an F2L algorithm for any slot."""
    algorithm = _without_adjustments(written, set_name)
    slots = TO_FRONT_RIGHT if set_name == "f2l" else ["fr"]
    for rotation, slot in product(NOTATION.holds.values(), slots):
        whole = algorithm + rotation
        if case := case_solved_by(set_name, whole, slot):
            others = (at for other in PAIRS if other != slot for at in PAIRS[other])
            if all(whole.permutation[at] == at for at in others):
                table = f"f2l-{slot}" if set_name == "f2l" else set_name
                return OwnAlgorithm(table, case.name, str(whole.simplify()))
    return None


def _without_adjustments(algorithm: Algorithm, set_name: str) -> Algorithm:
    """The solver adds the AUFs and the opening y that a cube needs, but Roux never rotates."""
    opening = "U" if set_name == "cmll" else "Uy"
    moves = list(dropwhile(lambda move: move.letter in opening, algorithm))
    top = algorithm.puzzle.piece("U")[0]
    # After x or z, a last U is no turn of the top.
    while moves and moves[-1].letter == "U" and algorithm.permutation[top] == top:
        moves.pop()
    return NOTATION.algorithm(moves)
