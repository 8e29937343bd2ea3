"""Shortest paths, by IDA* over pattern databases."""

import ctypes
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

NO_LIMIT = 2**31 - 1


class Prover:
    """A board of up to 25 cells, turned to fit the tables for its goal. Making one opens them."""

    def __init__(self, board: Board, goal: Board, tables: str, limits: Limits) -> None:
        self._width, self._limits = board.width, limits
        self._turn, small, large = _fit(*goal.size, goal.blank)
        tables_kept = store.cache()
        wants_large = small.has_large and tables_kept.wants_large(tables, large.recipe)
        database = large if wants_large else small
        self._table = tables_kept.open(database.recipe, limits, verified=True)
        with limits.off_the_clock():
            views = _views(database, self._table.address)
        self._request = kernels.SearchRequest(
            blank=self._turn[board.blank],
            view_count=len(views),
            views=views,
            automaton=self._table.address,
            threads=limits.threads,
            vectors=native.use_vectors(),
        )
        turned = self._request.destinations
        for cell, home in zip(self._turn, destinations(board, goal), strict=True):
            turned[cell] = self._turn[home]

    def shortest_path(self, seconds: float) -> str | None:
        """None if the time runs out, or once the best answer in the limits is proved shortest.

        It starts from the lower bound in the limits, and raises that as it goes.
        """
        limits, request = self._limits, self._request
        request.least = limits.lower_bound
        request.below = limits.best.length if limits.best else NO_LIMIT
        for answer in Job(request, limits, "Proving", seconds=seconds, proves=True):
            cells, letter = map(self._turn.index, answer), letters(self._width)
            return "".join([letter[after - before] for before, after in pairwise(cells)])
        return None


@cache
def _fit(width: int, height: int, blank: int) -> tuple[Turn, Database, Database]:
    """The turn that stands a board upright with its blank nearest the top left, and its tables."""
    turn = min(_upright_turns(width, height), key=lambda turn: turn[blank])
    shape = min(width, height), max(width, height)
    return turn, Database(*shape, turn[blank]), Database(*shape, turn[blank], large=True)


def _upright_turns(width: int, height: int) -> list[Turn]:
    """Every turn and mirror image that leaves a board no wider than high. The first may be none."""
    turns = []
    for rows, columns in product(*((range(side), range(side)[::-1]) for side in (height, width))):
        if width <= height:
            turns.append(tuple(row * width + column for row in rows for column in columns))
        if width >= height:
            turns.append(tuple(column * height + row for row in rows for column in columns))
    return turns


@lru_cache(maxsize=32)
def _views(database: Database, address: int) -> "ctypes.Array[kernels.View]":
    """A mirror that leaves the blank's goal in place gives a second bound from the same tables."""
    turns = _upright_turns(database.width, database.height)
    mirrors = [turn for turn in turns if turn[database.blank] == database.blank]
    views = [
        kernels.View(
            turn, len(partition), tuple(database.pattern(group, address) for group in partition)
        )
        for turn, partition in product(mirrors, database.partitions)
    ][: kernels.MAX_VIEWS]
    return (kernels.View * len(views))(*views)
