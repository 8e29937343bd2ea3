"""Goals, and whether a board can reach one."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import TypeGuard

from unshuffle.errors import ParseError, Problem, UnshuffleError, UnsolvableError
from unshuffle.tiles.board import Board, BoardLike, as_board
from unshuffle.tiles.reading import Size

GOALS = {"last": "the blank last", "first": "the blank first", "snail": "the tiles in a spiral"}


@lru_cache(maxsize=32)
def named_goal(name: str, size: Size) -> Board:
    width, height = size
    cells = list(range(width * height))
    order = {"last": cells, "first": [*cells[1:], 0], "snail": _spiral(width, height)}[name]
    tiles = [0] * len(cells)
    for tile, cell in enumerate(order[:-1], 1):
        tiles[cell] = tile
    return Board(tuple(tiles), width)


def _spiral(width: int, height: int) -> list[int]:
    """The cells clockwise from the top left: take the top row, turn the rest, and repeat."""
    rows = [tuple(range(row * width, (row + 1) * width)) for row in range(height)]
    cells: list[int] = []
    while rows:
        cells += rows[0]
        rows = list(zip(*rows[1:], strict=True))[::-1]
    return cells


def _is_name(goal: BoardLike) -> TypeGuard[str]:
    return isinstance(goal, str) and goal in GOALS


def read_goal(goal: BoardLike, size: Size) -> Board:
    """The goal of this size that a name or a board stands for."""
    if _is_name(goal):
        return named_goal(goal, size)
    try:
        return as_board(goal, size)
    except UnshuffleError as error:
        raise ParseError(f"The goal must be {', '.join(GOALS)} or a board. {error}") from error


def read_puzzle(
    board: BoardLike, goal: BoardLike, size: str | int | Size | None
) -> tuple[Board, Board]:
    """A board and its goal. A goal with rows gives its shape to a board without."""
    if size is None and not _is_name(goal):
        with suppress(UnshuffleError):
            end = as_board(goal)
            return as_board(board, end.size), end
    start = as_board(board, size)
    return start, read_goal(goal, start.size)


def destinations(board: Board, goal: Board) -> list[int]:
    """For each cell, the cell in which the goal has its tile."""
    home = {tile: cell for cell, tile in enumerate(goal.tiles)}
    return [home[tile] for tile in board.tiles]


def steps_between(cell: int, other: int, width: int) -> int:
    return abs(cell // width - other // width) + abs(cell % width - other % width)


def can_reach(board: Board, goal: Board) -> bool:
    """A move is one swap, and takes the blank one step, so the two counts share their parity."""
    steps = steps_between(board.blank, goal.blank, board.width)
    return _swaps(destinations(board, goal)) % 2 == steps % 2


def _swaps(permutation: Sequence[int]) -> int:
    """The fewest swaps that sort it."""
    cells, swaps = list(permutation), 0
    for cell in range(len(cells)):
        while (home := cells[cell]) != cell:
            cells[cell], cells[home] = cells[home], home
            swaps += 1
    return swaps


def replay(board: Board, path: str, goal: Board) -> None:
    """The test that every search's answer must pass before anyone sees it."""
    with suppress(UnsolvableError):
        if board.apply(path) == goal:
            return
    raise RuntimeError(f"A search gave moves that don't solve {board}.")


def check_solvable(board: Board, goal: Board) -> None:
    if can_reach(board, goal):
        return
    swaps = _swaps(destinations(board, goal))
    steps = steps_between(board.blank, goal.blank, board.width)
    odd_or_even = ("even", "odd")
    reasons = [
        "No moves reach the goal, because the parity is wrong. Each move swaps the blank with a"
        f" tile. Sorting this board takes an {odd_or_even[swaps % 2]} number of swaps ({swaps:,}),"
        f" but the blank gets home only in an {odd_or_even[steps % 2]} number of moves (it is"
        f" {steps} away). Lift out any two tiles and exchange them, and it can be solved."
    ]
    reasons += [
        f"It can reach the goal with {meaning}: --goal {name}."
        for name, meaning in GOALS.items()
        if can_reach(board, named_goal(name, board.size))
    ]
    raise UnsolvableError(map(Problem, reasons))
