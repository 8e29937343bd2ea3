"""Goals, and whether a board can reach one."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from unshuffle.errors import (
    OptionError,
    ParseError,
    Problem,
    UnshuffleError,
    UnsolvableError,
    VerificationError,
)
from unshuffle.messages import _, sentences
from unshuffle.options import shown
from unshuffle.parity import fewest_swaps, is_odd
from unshuffle.text import plain
from unshuffle.tiles.board import Board, BoardLike, as_board
from unshuffle.tiles.cells import StarError
from unshuffle.tiles.reading import ShapeError, Size
from unshuffle.tiles.wildcards import (
    Goal,
    PartialGoal,
    has_wildcards,
    read_partial_goal,
    unmet_cells,
)

GoalLike = BoardLike | PartialGoal | Sequence[int | str] | Sequence[Sequence[int | str]]

GOALS = {
    "last": _("It can reach the goal with the blank last: --goal last."),
    "first": _("It can reach the goal with the blank first: --goal first."),
    "snail": _("It can reach the goal with the tiles in a spiral: --goal snail."),
}
"""Each named goal, with how it is suggested for a board that can't reach its own."""
STAR_ADVICE = _("Write one * for each tile that doesn't matter.")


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


def goal_name(goal: GoalLike) -> str | None:
    """The goal's name, in any letter case, or None for a board. Another word is refused."""
    word = plain(goal).strip().lower() if isinstance(goal, str) else ""
    if word in GOALS:
        return word
    if re.match(r"[^\W\d_x]", word) and not re.search(r"[\n,]|\b[0-9]", word):
        raise OptionError(
            _(
                "The goal must be {names} or a board, not {goal}.",
                names=", ".join(GOALS),
                goal=shown(goal),
            )
        )
    return None


def read_goal(goal: GoalLike, size: Size) -> Board:
    """The whole board that a goal stands for."""
    end = read_any_goal(goal, size, advice="")
    if isinstance(end, PartialGoal):
        raise OptionError(_("This needs a goal that names every tile, with no *."))
    return end


def read_any_goal(goal: GoalLike, size: Size, advice: str = STAR_ADVICE) -> Goal:
    """The goal of this size that a name or a board stands for. The board may have `*`."""
    if name := goal_name(goal):
        return named_goal(name, size)
    try:
        return _as_goal(goal, size)
    except UnshuffleError as error:
        raise _refusal(goal, size, error, advice) from error


def _refusal(goal: GoalLike, size: Size, error: UnshuffleError, advice: str) -> ParseError:
    """A fault that has nothing to do with the size is the option's, and so stops a batch."""
    try:
        own = _as_goal(goal, None).size
    except UnshuffleError as alone:
        is_of_size = isinstance(error, ShapeError) or isinstance(alone, ShapeError)
        kind = ParseError if is_of_size else OptionError
        rule = _("The goal must be {names} or a board.", names=", ".join(GOALS))
        return kind(sentences(rule, error.message, advice))
    return ParseError(
        _(
            "The goal is {goal}, but the board is {board} (width x height).",
            goal="x".join(map(str, own)),
            board="x".join(map(str, size)),
        )
    )


def _as_goal(goal: GoalLike, size: Size | None) -> Goal:
    """A star in a title above a whole board is no wildcard, so that reading comes first."""
    if isinstance(goal, PartialGoal):
        return goal if size in (None, goal.size) else read_partial_goal(str(goal), size)
    try:
        return as_board(goal, size)  # type: ignore[arg-type]  # which refuses a list with stars
    except ParseError:
        as_array = getattr(goal, "__array__", None)
        text = str(as_array().tolist() if as_array else goal)
        if not has_wildcards(text):
            raise
    return read_partial_goal(text, size)


def read_puzzle(
    board: BoardLike, goal: GoalLike, size: str | int | Size | None
) -> tuple[Board, Goal]:
    """A board and its goal. A goal with rows gives its shape to a board without."""
    if size is None and not goal_name(goal):
        with suppress(UnshuffleError):
            end = _as_goal(goal, None)
            return as_board(board, end.size), end
    try:
        start = as_board(board, size)
    except StarError as error:
        error.args = (sentences(error.message, _("Only a goal may have *.")),)
        raise
    return start, read_any_goal(goal, start.size)


def destinations(board: Board, goal: Board) -> list[int]:
    """For each cell, the cell in which the goal has its tile."""
    home = {tile: cell for cell, tile in enumerate(goal.tiles)}
    return [home[tile] for tile in board.tiles]


def steps_between(cell: int, other: int, width: int) -> int:
    return abs(cell // width - other // width) + abs(cell % width - other % width)


def can_reach(board: Board, goal: Goal) -> bool:
    if isinstance(goal, PartialGoal):
        return any(can_reach(board, each) for each in goal.completions())
    return is_solvable(destinations(board, goal), board.blank, board.width)


def is_solvable(goal_cells: Sequence[int], blank: int, width: int) -> bool:
    """A move is one swap, and takes the blank one step, so the two counts share their parity."""
    return is_odd(goal_cells) == steps_between(blank, goal_cells[blank], width) % 2


def replay(board: Board, path: str, goal: Goal) -> None:
    """The test that every search's answer must pass before anyone sees it."""
    with suppress(UnsolvableError):
        if not unmet_cells(board.apply(path), goal):
            return
    raise VerificationError(_("A search gave moves that don't solve {board}.", board=str(board)))


def check_solvable(board: Board, goal: Goal) -> None:
    if can_reach(board, goal):
        return
    if isinstance(goal, PartialGoal):
        # Only the blank and one tile are free, and the parity is the same either way round.
        goal = next(goal.completions())
    swaps = fewest_swaps(destinations(board, goal))
    steps = steps_between(board.blank, goal.blank, board.width)
    if swaps % 2:
        mismatch = _(
            "Sorting this board takes an odd number of swaps ({swaps:,}),"
            " but the blank gets home only in an even number of moves (it is {steps} away).",
            swaps=swaps,
            steps=steps,
        )
    else:
        mismatch = _(
            "Sorting this board takes an even number of swaps ({swaps:,}),"
            " but the blank gets home only in an odd number of moves (it is {steps} away).",
            swaps=swaps,
            steps=steps,
        )
    reason = sentences(
        _("No moves reach the goal, because the parity is wrong."),
        _("Each move swaps the blank with a tile."),
        mismatch,
        _("Lift out any two tiles and exchange them, and it can be solved."),
    )
    hints = (hint for name, hint in GOALS.items() if can_reach(board, named_goal(name, board.size)))
    raise UnsolvableError(map(Problem, (reason, *hints)))
