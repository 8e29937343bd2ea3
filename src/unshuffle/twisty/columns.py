"""Tells a scramble from a row of a table, whose columns would run together as moves."""

import re
from collections.abc import Callable
from itertools import pairwise

from unshuffle.errors import ParseError
from unshuffle.messages import _, sentences

MOVE_LETTER = re.compile("[URFDLBurfdlbMESxyzXYZ]")
COMMENT_AFTER_MOVES = r"(?m)^[ \t]*+[^\s#/].*(?://|#|/\*)"
"""What marks lines as the steps of one solve."""

_BRACKET_OR_SEPARATOR = re.compile(r"[(\[)\],;\t]")
_CASE_NAME = "[A-Z][a-d]"
_USE_SPACES = _("If they are one scramble, put only spaces between its moves.")


def move_count(moves: str) -> int:
    return len(MOVE_LETTER.findall(moves))


def check_one_column(text: str, bare: str, is_whole: Callable[[str], bool], use_batch: str) -> None:
    """People type a comma and a space among moves, where a table has a tab or a bare comma.

    `is_whole` says whether a cell can pass for a whole scramble.
    """
    for row in re.finditer(r"[^\r\n]+", bare):
        line = row[0]
        ends = [-1, *_separators(line), len(line)]
        cells = [(start, line[start + 1 : end]) for start, end in pairwise(ends)]
        cells = [(start, cell) for start, cell in cells if move_count(cell)]
        if len(cells) < 2 or all(move_count(cell) == 1 for start, cell in cells):
            continue
        if all(is_whole(cell) for start, cell in cells):
            row_of = _(
                "These look like {count:,} scrambles in one row. Put each on a line of its own."
            )
            raise ParseError(sentences(row_of.format(count=len(cells)), use_batch, _USE_SPACES))
        is_labelled = re.fullmatch(_CASE_NAME, cells[0][1].strip())
        first, second = (MOVE_LETTER.findall(cell) for start, cell in cells[:2])
        # A short run before a tab is a group of one scramble, unless the next run undoes it.
        is_table = any(is_whole(cell) for start, cell in cells) or first == second[::-1]
        for start, _cell in cells[1:]:
            is_break = is_table if line[start] == "\t" else not line.startswith(", ", start)
            if is_labelled or is_break:
                cause = _("This looks like the start of another column. Keep only the scramble's.")
                raise ParseError.at(text, row.start() + start, sentences(cause, _USE_SPACES))


def _separators(line: str) -> list[int]:
    """Where the commas, semicolons and tabs are, but for those in brackets, as in [R,U]."""
    found, depth = [], 0
    for mark in _BRACKET_OR_SEPARATOR.finditer(line):
        depth += (mark[0] in "([") - (mark[0] in ")]")
        if depth == 0 and mark[0] in ",;\t":
            found.append(mark.start())
    return found
