"""Tells one scramble from a list of them, or from a row of a table, which would run together."""

import re
from itertools import groupby, pairwise

from unshuffle.cube.formats.facelets import USE_BATCH
from unshuffle.cube.model.geometry import FACES
from unshuffle.errors import ParseError
from unshuffle.messages import _, sentences
from unshuffle.twisty.columns import COMMENT_AFTER_MOVES, MOVE_LETTER, check_one_column, move_count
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


def is_canonical(faces: str) -> bool:
    """Whether no face is turned twice with only its opposite between, as in every scramble."""
    runs = (list(run) for axis, run in groupby(faces, lambda face: FACES.index(face) % 3))
    return all(len(set(run)) == len(run) for run in runs)


def check_one_scramble(text: str, bare: str) -> None:
    """Refuses moves that are several scrambles. `bare` is `text` with its annotations blanked."""
    lines = _lines(bare)
    is_solve = len(lines) > 1 and bool(re.search(COMMENT_AFTER_MOVES, text))
    if len(lines) > 1 and _is_list(lines, is_commented=is_solve):
        raise ParseError(
            sentences(
                _("These look like {count:,} scrambles, one a line.", count=len(lines)),
                USE_BATCH,
                _("If they are one scramble, put it on one line."),
            )
        )
    if not is_solve:
        check_one_column(text, bare, _is_whole, USE_BATCH)


def doubtful_lines(text: str, bare: str) -> int:
    """The number of lines, if moves that passed for one scramble could as well be a list."""
    lines = _lines(bare)
    if len(lines) < 2:
        return 0
    if all(map(_is_whole, lines)):
        return len(lines)
    counts = list(map(move_count, lines))
    long = sum(count >= FEWEST_ON_A_SMALL_PUZZLE for count in counts)
    ends_short = counts[-1] < min(FEWEST_TURNS, *counts[:-1])
    if re.search(COMMENT_AFTER_MOVES, text) or (ends_short and _is_wrapped(lines)):
        return 0
    return len(lines) if 2 * long > len(lines) and sum(counts) > USUAL_TURNS[-1] else 0


def _lines(bare: str) -> list[str]:
    return [line.strip() for line in bare.splitlines() if line.strip()]


def _faces_turned(line: str) -> str:
    """The faces of a line in the shape of a scramble, and "" for any other."""
    found = re.fullmatch(_SCRAMBLE, line)
    return "".join(MOVE_LETTER.findall(found["turns"])) if found else ""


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
    *counts, last = map(move_count, lines)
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
