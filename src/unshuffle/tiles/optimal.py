"""Shortest paths, by IDA* over pattern databases."""

import ctypes
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise, product

from unshuffle.engine import native, store
from unshuffle.engine.driver import Job
from unshuffle.limits import Limits
from unshuffle.tiles import kernels
from unshuffle.tiles.board import Board
from unshuffle.tiles.goals import destinations
from unshuffle.tiles.moves import letters
from unshuffle.tiles.patterns import Database

Turn = tuple[int, ...]
"""Where each cell goes when a board is turned or mirrored."""


def rounds(board: Board, goal: Board, tables: str, limits: Limits) -> Iterator[str | None]:
    """None each time the lower bound in `limits` rises, then a shortest path if time allows.

    The board has up to 25 cells and can reach the goal.
    """
    turn, database, large = _fit(*goal.size, goal.blank)
    if database.has_large and store.cache().wants_large(tables, large.recipe):
        database = large
    table = store.cache().open(database.recipe, limits, verified=True)
    with limits.off_the_clock():
        views = _views(database, table.address)
    request = kernels.SearchRequest(
        blank=turn[board.blank],
        view_count=len(views),
        views=views,
        automaton=table.address,
        threads=limits.threads,
        vectors=native.use_vectors(),
    )
    turned = request.destinations
    for cell, home in zip(turn, destinations(board, goal), strict=True):
        turned[cell] = turn[home]
    letter = letters(board.width)
    for answer in Job(request, limits, "Proving", proves=True):
        steps = pairwise(map(turn.index, answer))
        yield "".join([letter[after - before] for before, after in steps]) if answer else None


def shortest_path(board: Board, goal: Board, tables: str, limits: Limits) -> str | None:
    """None if the time runs out."""
    return next((path for path in rounds(board, goal, tables, limits) if path is not None), None)


@cache
def _fit(width: int, height: int, blank: int) -> tuple[Turn, Database, Database]:
    """The turn that stands a board upright with its blank nearest the top left, and its tables."""
    turn = min(_upright_turns(width, height), key=lambda turn: turn[blank])
    shape = min(width, height), max(width, height)
    return turn, Database(*shape, turn[blank]), Database(*shape, turn[blank], large=True)


def _upright_turns(width: int, height: int) -> list[Turn]:
    """Every turn and mirror image that leaves a board no wider than high.

    For a square, the first changes nothing and the second mirrors it in its diagonal.
    """
    turns = []
    for rows, columns in product(*((range(side), range(side)[::-1]) for side in (height, width))):
        if width <= height:
            turns.append(tuple(row * width + column for row in rows for column in columns))
        if width >= height:
            turns.append(tuple(column * height + row for row in rows for column in columns))
    return turns


@lru_cache(maxsize=32)
def _views(database: Database, address: int) -> "ctypes.Array[kernels.View]":
    """The bounds of a database whose table is at `address`."""
    turns = _upright_turns(database.width, database.height)[: 2 if database.is_mirrored else 1]
    views = [
        kernels.View(turn, len(groups), tuple(database.pattern(each, address) for each in groups))
        for turn, groups in product(turns, database.partitions)
    ]
    return (kernels.View * len(views))(*views)
