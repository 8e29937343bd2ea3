"""The 8-puzzle as the online judges pose it: POJ 1077 and HDU 1043."""

import re
from collections.abc import Iterable, Iterator

from unshuffle.errors import ParseError
from unshuffle.limits import Limits
from unshuffle.messages import _, sentences
from unshuffle.text import plain
from unshuffle.tiles.board import Board
from unshuffle.tiles.cells import PUNCTUATION
from unshuffle.tiles.goals import can_reach, named_goal, replay
from unshuffle.tiles.optimal import shortest_path
from unshuffle.tracker import Tracker

GOAL = named_goal("last", (3, 3))
CELLS = "012345678"
GAPS = re.compile(rf"{PUNCTUATION}|\x1a")
"""What may stand between cells, and the Ctrl-Z that ends a file on the oldest judges."""
BLANK_AS_ZERO = str.maketrans("xX_", "000")


def answers(lines: Iterable[str]) -> Iterator[str]:
    """The blank's moves in lower case, or "unsolvable", for every nine cells however spaced."""
    pending = ""
    for number, line in enumerate(lines, 1):
        cells = GAPS.sub("", plain(line)).translate(BLANK_AS_ZERO)
        if stray := re.search("[^0-9]", cells):
            raise ParseError(
                _(
                    "Line {line:,}: {text} can't be read. Tiles are 1 to 8, and x.",
                    line=number,
                    text=repr(stray[0]),
                )
            )
        pending += cells
        whole = len(pending) - len(pending) % len(CELLS)
        for start in range(0, whole, len(CELLS)):
            cells = pending[start : start + len(CELLS)]
            if "".join(sorted(cells)) != CELLS:
                raise _not_a_board(cells, number)
            yield _answer(Board(tuple(map(int, cells)), 3))
        pending = pending[whole:]
    if pending:
        raise _not_a_board(pending, line=None)


def _answer(board: Board) -> str:
    if not can_reach(board, GOAL):
        return "unsolvable"
    path = shortest_path(board, GOAL, "small", Tracker(Limits(threads=1)))
    assert path is not None  # as there is no time limit
    replay(board, path, GOAL)
    return path.lower()


def _not_a_board(cells: str, line: int | None) -> ParseError:
    text = repr(" ".join(cells).replace("0", "x"))
    missing = ", ".join(cell for cell in CELLS if cell not in cells).replace("0", "x")
    if line is None:
        cause = _("At the end of the input: {text} is not a 3x3 board.", text=text)
    else:
        cause = _("Line {line:,}: {text} is not a 3x3 board.", line=line, text=text)
    return ParseError(sentences(cause, _("It lacks {tiles}.", tiles=missing)))
