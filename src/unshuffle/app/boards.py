"""The requests of the two sliding puzzles. `moves` are those that the user has made so far.

The puzzles are imported late, so that the static site's first cube doesn't wait for them.
"""

from dataclasses import replace
from typing import TYPE_CHECKING

from unshuffle.app.replies import Work, problems, text
from unshuffle.errors import LimitError, ParseError, Problem, UnsolvableError
from unshuffle.messages import _
from unshuffle.solution import Record
from unshuffle.text import plain

if TYPE_CHECKING:
    from unshuffle import tiles, tree

MAX_SIDE = 16
"""More tiles than this are too small to press."""
TILES_SECONDS = {"proof": 5.0, "short": 1.5}
TREE_SECONDS = 2.0


def read_tiles(text: str, goal: str) -> Record:
    return _tiles_board(_tiles(text), goal)


def scramble_tiles(size: str, goal: str) -> Record:
    from unshuffle import tiles
    from unshuffle.tiles.reading import read_size

    _check_size(*read_size(size))
    return _tiles_board(tiles.scramble(size, goal=goal), goal)


def solve_tiles(board: str, goal: str, moves: str, work: Work) -> Record:
    from unshuffle import tiles

    now = _tiles(board).apply(moves)
    seconds = TILES_SECONDS["proof" if len(now.tiles) <= 16 else "short"]
    solution = tiles.solve(now, goal=goal, time=seconds, tables="small", **work)
    return {"moves": solution.moves, "optimal": solution.optimal, "note": None}


def _tiles(text: str) -> "tiles.Board":
    from unshuffle import tiles

    board = tiles.Board.parse(text)
    _check_size(*board.size)
    return board


def _check_size(width: int, height: int) -> None:
    if max(width, height) > MAX_SIDE:
        raise ParseError(
            _(
                "The app draws boards up to {side}x{side}."
                " `unshuffle tiles solve` takes larger ones.",
                side=MAX_SIDE,
            )
        )


def _tiles_board(board: "tiles.Board", goal: str) -> Record:
    """A board that can't be solved can still be played, beside the reason."""
    from unshuffle.tiles.goals import GOALS, can_reach, check_solvable, read_goal

    end = read_goal(goal, board.size)
    faults: tuple[Problem, ...] = ()
    try:
        check_solvable(board, end)
    except UnsolvableError as error:
        # The rest name other goals by their command-line options. The page gets `other_goals`.
        faults = error.problems[:1]
    shape = {"board": str(board), "cells": board.tiles, "width": board.width}
    others = [name for name in GOALS if faults and can_reach(board, read_goal(name, board.size))]
    return shape | {"goal": end.tiles, "problems": problems(faults), "other_goals": others}


def read_tree(text: str) -> Record:
    from unshuffle import tree

    return _tree_board(tree.Board.parse(text))


def generate_tree(size: int) -> Record:
    from unshuffle import tree

    return _tree_board(tree.generate(size))


def score_tree(board: str, moves: str) -> Record:
    """The tree's tiles are named by the cells that they began in."""
    from unshuffle import tree
    from unshuffle.tiles.moves import tiles_after

    start = tree.Board.parse(board)
    largest, verdict = start.apply(moves).largest_tree, tree.judge(start, moves)
    origins = tiles_after(range(len(start.tiles)), start.blank, start.size, plain(moves).strip())
    named = sorted(origins[cell] for cell in largest)
    return {"tree": named, "score": verdict.score, "complete": verdict.complete}


def solve_tree(board: str, moves: str, work: Work) -> Record:
    from unshuffle import tree

    now = tree.Board.parse(board).apply(moves)
    if len(moves) >= now.max_moves:
        raise LimitError(_("All {count:,} moves are used. Take some back.", count=now.max_moves))
    rest = replace(now, max_moves=now.max_moves - len(moves))
    try:
        return {"moves": tree.solve(rest, time=TREE_SECONDS, **work).moves, "note": None}
    except (tree.NoTreeError, LimitError) as error:
        if not error.best:
            raise
        return {"moves": error.best.moves, "note": text(error.message)}


def _tree_board(board: "tree.Board") -> Record:
    shape = {"board": str(board).replace("\n", "/"), "cells": board.tiles, "width": board.size}
    return shape | {"max_moves": board.max_moves}
