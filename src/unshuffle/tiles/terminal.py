"""Boards drawn for a terminal. Only the command line imports this, as it needs Rich."""

from collections.abc import Iterator
from itertools import chain, islice

from rich.text import Text

from unshuffle.errors import ParseError
from unshuffle.files import is_printable
from unshuffle.messages import _, sentences
from unshuffle.tiles.board import Board
from unshuffle.tiles.metrics import Metric, moves_in
from unshuffle.tiles.moves import Notation, write_moves
from unshuffle.tiles.wildcards import Goal

MAX_DRAWN = 1_000_000
"""Cells in all the steps together."""
GAP = 2
ROUNDED, ASCII = "╭╮╰╯─│", "++++-|"

Picture = list[Text]


def steps(
    board: Board,
    goal: Goal,
    path: str,
    notation: Notation,
    columns: int,
    first_caption: str = "",
    metric: Metric = "single-tile",
) -> Iterator[Text]:
    """The board, and each board along the path, side by side as far as `columns` allows."""
    moves = moves_in(metric, path)
    if (len(moves) + 1) * len(board.tiles) > MAX_DRAWN:
        most = MAX_DRAWN // len(board.tiles) - 1
        cause = _(
            "On this board {most:,} steps can be drawn, not {length:,}.",
            most=most,
            length=len(moves),
        )
        raise ParseError(sentences(cause, _("Try --svg.")))
    board.apply(path)  # A move that can't be made is reported before anything is drawn.
    if not path:
        yield from _frame(board, goal)
        return
    longest = max(map(len, moves)) * len(f" {len(board.tiles)}")
    width = max(len(_frame(board, goal)[0]), len(f"{len(moves)}.") + longest) + GAP
    start = [Text(first_caption), *_frame(board, goal)]
    pictures = chain([start], _after_each_move(board, goal, moves, notation))
    while abreast := list(islice(pictures, max(1, columns // width))):
        for lines in zip(*abreast, strict=True):
            row = Text().join(line + " " * (width - line.cell_len) for line in lines)
            row.rstrip()
            yield row


def _after_each_move(
    board: Board, goal: Goal, moves: list[str], notation: Notation
) -> Iterator[Picture]:
    for number, move in enumerate(moves, 1):
        caption = f"{number}. {write_moves(move, notation, board.tiles, board.width)}"
        moved_to, board = board.blank, board.apply(move)
        yield [Text(caption), *_frame(board, goal, moved=board.tiles[moved_to])]


def _frame(board: Board, goal: Goal, moved: int | None = None) -> Picture:
    """Tiles that are home are green, and the one just moved stands out. It reads back as input."""
    digits = len(str(len(board.tiles) - 1))

    def label(tile: int, wanted: int | None) -> Text:
        colour = "dim" if not tile else "green" if tile == wanted else ""
        style = f"{colour} bold reverse" if tile == moved else colour
        return Text(f"{tile or '_':>{digits}}", style)

    *corners, level, upright = list(ROUNDED if is_printable(ROUNDED) else ASCII)
    rule = level * (board.width * (digits + 1) + 1)
    rows = (
        Text.assemble(f"{upright} ", Text(" ").join(map(label, row, wanted)), f" {upright}")
        for row, wanted in zip(board.rows, goal.rows, strict=True)
    )
    return [Text(rule.join(corners[:2])), *rows, Text(rule.join(corners[2:]))]
