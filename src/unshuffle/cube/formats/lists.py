"""Tells one scramble from a list of them, or from a row of a table, which would run together."""

import re
from itertools import groupby, pairwise

from unshuffle.cube.formats.facelets import USE_BATCH
from unshuffle.cube.model.geometry import FACES
from unshuffle.errors import ParseError
from unshuffle.messages import _, sentences
from unshuffle.twisty.notation import PRIMES

FEWEST_TURNS = 12
"""In a line that can pass for a whole scramble."""
USUAL_TURNS = range(17, 26)
"""In the scrambles that programs write for the 3x3x3."""
FEWEST_ON_A_SMALL_PUZZLE = 8
LONG_SCRAMBLE = 60

_AMOUNT = rf"[123]?[{PRIMES}]?"
_FACE_TURN = rf"[URFDLB]{_AMOUNT}(?!w)"
_REORIENTING = rf"(?:\s*+(?:[URFDLB]w|[urfdlbxyz]){_AMOUNT}){{0,3}}+"
_SCRAMBLE = (
    rf"""(?P<before>[\s"]*+(?:\d+[.)]\s)?{_REORIENTING})(?P<turns>(?:[\s,]*+{_FACE_TURN})++)"""
    rf"""(?P<after>{_REORIENTING}[\s";.]*+)[\s,]*+"""
)
_PADDING = rf"\s*R[{PRIMES}] U[{PRIMES}] F .* R[{PRIMES}] U[{PRIMES}] F"
"""What a fewest-moves scramble starts and ends with."""
_MOVE_LETTER = re.compile("[URFDLBurfdlbMESxyzXYZ]")
_COMMENT_AFTER_MOVES = r"(?m)^[ \t]*+[^\s#/].*(?://|#|/\*)"
_BRACKET_OR_SEPARATOR = re.compile(r"[(\[)\],;\t]")
_CASE_NAME = "[A-Z][a-d]"
_USE_SPACES = _("If they are one scramble, put only spaces between its moves.")


def is_canonical(faces: str) -> bool:
    """Whether no face is turned twice with only its opposite between, as in every scramble."""
    runs = (list(run) for axis, run in groupby(faces, lambda face: FACES.index(face) % 3))
    return all(len(set(run)) == len(run) for run in runs)


def check_one_scramble(text: str, bare: str) -> None:
    """Refuses moves that are several scrambles. `bare` is `text` with its annotations blanked."""
    lines = _lines(bare)
    is_solve = len(lines) > 1 and bool(re.search(_COMMENT_AFTER_MOVES, text))
    if len(lines) > 1 and _is_list(lines, is_commented=is_solve):
        raise ParseError(
            sentences(
                _("These look like {count:,} scrambles, one a line.", count=len(lines)),
                USE_BATCH,
                _("If they are one scramble, put it on one line."),
            )
        )
    for row in () if is_solve else re.finditer(r"[^\r\n]+", bare):
        _check_one_column(text, row)


def doubtful_lines(text: str, bare: str) -> int:
    """The number of lines, if moves that passed for one scramble could as well be a list."""
    lines = _lines(bare)
    if len(lines) < 2:
        return 0
    if all(map(_is_whole, lines)):
        return len(lines)
    counts = list(map(_count, lines))
    long = sum(count >= FEWEST_ON_A_SMALL_PUZZLE for count in counts)
    ends_short = counts[-1] < min(FEWEST_TURNS, *counts[:-1])
    if re.search(_COMMENT_AFTER_MOVES, text) or (ends_short and _is_wrapped(lines)):
        return 0
    return len(lines) if 2 * long > len(lines) and sum(counts) > USUAL_TURNS[-1] else 0


def _lines(bare: str) -> list[str]:
    return [line.strip() for line in bare.splitlines() if line.strip()]


def _count(moves: str) -> int:
    return len(_MOVE_LETTER.findall(moves))


def _faces_turned(line: str) -> str:
    """The faces of a line in the shape of a scramble, and "" for any other."""
    found = re.fullmatch(_SCRAMBLE, line)
    return "".join(_MOVE_LETTER.findall(found["turns"])) if found else ""


def _is_whole(line: str) -> bool:
    faces = _faces_turned(line)
    return len(faces) >= FEWEST_TURNS and is_canonical(faces)


def _is_list(lines: list[str], *, is_commented: bool) -> bool:
    turns = [len(_faces_turned(line)) for line in lines if _is_whole(line)]
    if 2 * len(turns) <= len(lines):
        return False
    # Two lines are as often one long scramble, or a scramble and its solution.
    are_all_whole = len(turns) == len(lines) > 2
    if are_all_whole and all(count in USUAL_TURNS for count in turns):
        return True
    if is_commented:
        return are_all_whole and min(turns) >= USUAL_TURNS[0]
    if not _is_wrapped(lines) or not all(_runs_on(*pair) for pair in pairwise(lines)):
        return True
    # A long scramble that is wrapped seldom fills its last line exactly.
    are_equal = are_all_whole and len(set(turns)) == 1
    return are_equal and sum(turns) > LONG_SCRAMBLE and not _fills_one_width(lines)


def _is_wrapped(lines: list[str]) -> bool:
    """Whether all lines but the last are full, to one count of moves or to one width."""
    *counts, last = map(_count, lines)
    return (len(set(counts)) == 1 and last <= counts[0] + 1) or _fills_one_width(lines)


def _fills_one_width(lines: list[str]) -> bool:
    width = max(map(len, lines))
    return all(len(f"{line} {after.split()[0]}") > width for line, after in pairwise(lines))


def _runs_on(line: str, after: str) -> bool:
    """Whether nothing at the break between two lines marks the end of a scramble, or a start."""
    one, other = re.fullmatch(_SCRAMBLE, line), re.fullmatch(_SCRAMBLE, after)
    if not (one and other):
        return True
    is_marked = (one["after"] + other["before"]).strip() or re.fullmatch(_PADDING, line)
    return not is_marked and _faces_turned(line)[-1] != _faces_turned(after)[0]


def _check_one_column(text: str, row: re.Match[str]) -> None:
    """People type a comma and a space among moves, where a table has a tab or a bare comma."""
    line = row[0]
    ends = [-1, *_separators(line), len(line)]
    cells = [(start, line[start + 1 : end]) for start, end in pairwise(ends)]
    cells = [(start, cell) for start, cell in cells if _count(cell)]
    if len(cells) < 2 or all(_count(cell) == 1 for start, cell in cells):
        return
    if all(_is_whole(cell) for start, cell in cells):
        row_of = _("These look like {count:,} scrambles in one row. Put each on a line of its own.")
        raise ParseError(sentences(row_of.format(count=len(cells)), USE_BATCH, _USE_SPACES))
    is_labelled = re.fullmatch(_CASE_NAME, cells[0][1].strip())
    first, second = (_MOVE_LETTER.findall(cell) for start, cell in cells[:2])
    # A short run of moves before a tab is a group of one scramble, unless the next run undoes it.
    is_table = any(_is_whole(cell) for start, cell in cells) or first == second[::-1]
    for start, _cell in cells[1:]:
        is_break = is_table if line[start] == "\t" else not line.startswith(", ", start)
        if is_labelled or is_break:
            cause = _("This looks like the start of another column. Keep only the cube's column.")
            raise ParseError.at(text, row.start() + start, sentences(cause, _USE_SPACES))


def _separators(line: str) -> list[int]:
    """Where the commas, semicolons and tabs are, but for those in brackets, as in [R,U]."""
    found, depth = [], 0
    for mark in _BRACKET_OR_SEPARATOR.finditer(line):
        depth += (mark[0] in "([") - (mark[0] in ")]")
        if depth == 0 and mark[0] in ",;\t":
            found.append(mark.start())
    return found
