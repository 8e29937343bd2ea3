"""Direct placement: fills the outer rows and columns until only a window is left unsolved."""

from collections.abc import Sequence
from ctypes import POINTER, c_int32
from dataclasses import dataclass, replace
from itertools import chain

from unshuffle.engine import native
from unshuffle.engine.driver import Job
from unshuffle.messages import _
from unshuffle.tiles.moves import tiles_after
from unshuffle.tiles.suboptimal.weights import BEAM_SIDE
from unshuffle.tracker import Tracker

FINAL_WINDOW_CELLS = 12
"""The last 11 tiles are solved together."""
NODE_BUDGET = 3000
"""Boards that weighted A* may visit to place several tiles at once, before it tries fewer."""


class Request(native.Request):
    start = "unshuffle_placement"
    _fields_ = (
        ("width", c_int32),
        ("height", c_int32),
        ("blank", c_int32),
        ("tiles", POINTER(c_int32)),
        ("wanted", POINTER(c_int32)),
        ("line_count", c_int32),
        ("lines", POINTER(c_int32)),
        ("tiles_at_once", c_int32),
        ("node_budget", c_int32),
    )


@dataclass(frozen=True)
class Position:
    """A board and its goal, `wanted`. Identical tiles share a number, and the blank has its own."""

    width: int
    height: int
    tiles: Sequence[int]
    wanted: Sequence[int]
    blank: int

    def after(self, moves: str) -> "Position":
        tiles = tiles_after(self.tiles, self.blank, self.width, moves)
        return replace(self, tiles=tiles, blank=tiles.index(self.tiles[self.blank]))

    def window(self, columns: range, rows: range) -> "Position":
        cells = [row * self.width + column for row in rows for column in columns]
        tiles, wanted = ([board[cell] for cell in cells] for board in (self.tiles, self.wanted))
        return Position(len(columns), len(rows), tiles, wanted, cells.index(self.blank))


def place(
    position: Position, cells: int, tiles_at_once: int, tracker: Tracker
) -> tuple[str, Position]:
    """Moves that leave a window of at most `cells` unsolved, and that window.

    `tiles_at_once` is how many tiles, 1 to 3, one search brings to their places.
    """
    lines, columns, rows = _outer_lines(position, cells)
    if not lines:
        return "", position
    request = Request(
        width=position.width,
        height=position.height,
        blank=position.blank,
        tiles=native.int32s(position.tiles),
        wanted=native.int32s(position.wanted),
        line_count=len(lines),
        lines=native.int32s(chain(*lines)),
        tiles_at_once=tiles_at_once,
        node_budget=NODE_BUDGET,
    )
    with tracker.for_part(None) as untimed:
        [letters] = Job(request, untimed, _("Placing tiles")).run()
    moves = bytes(letters).decode()
    return moves, position.after(moves).window(columns, rows)


def _outer_lines(position: Position, cells: int) -> tuple[list[tuple[int, int, int]], range, range]:
    """The lines to fill, as (first cell, step, length), and the columns and rows that remain.

    The window stays as square as it can, and closes in on the blank's goal.
    """
    width = position.width
    goal_row, goal_column = divmod(position.wanted.index(position.tiles[position.blank]), width)
    columns, rows = range(width), range(position.height)
    lines = []
    while len(columns) * len(rows) > cells or max(len(columns), len(rows)) > BEAM_SIDE:
        if len(rows) >= len(columns):
            row, rows = _peel(rows, goal_row)
            lines.append((row * width + columns[0], 1, len(columns)))
        else:
            column, columns = _peel(columns, goal_column)
            lines.append((rows[0] * width + column, width, len(rows)))
    return lines, columns, rows


def _peel(span: range, keep: int) -> tuple[int, range]:
    """The end of `span` that is farther from `keep`, and the rest."""
    return (span[0], span[1:]) if keep - span[0] >= span[-1] - keep else (span[-1], span[:-1])
