"""Shortest paths, by IDA* over pattern databases."""

import ctypes
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise, product

from unshuffle.engine import native, store
from unshuffle.engine.driver import Job
from unshuffle.messages import _
from unshuffle.tiles import kernels
from unshuffle.tiles.board import Board
from unshuffle.tiles.goals import destinations
from unshuffle.tiles.moves import letters
from unshuffle.tiles.patterns import PatternDatabase
from unshuffle.tracker import Tracker

Symmetry = tuple[int, ...]
"""Where each cell goes when a board is rotated or reflected."""


def ida_star(board: Board, goal: Board, tables: str, tracker: Tracker) -> Iterator[str | None]:
    """None after each iteration that raises the lower bound, then a shortest path if time allows.

    The board has up to 25 cells and can reach the goal.
    """
    symmetry, database, large = _canonical_form(*goal.size, goal.blank)
    if database.has_large and store.cache().wants_large(tables, large.recipe):
        database = large
    table = store.cache().open(database.recipe, tracker, verified=True)
    with tracker.off_the_clock():
        lookups = _lookups(database, table.address)
    request = kernels.SearchRequest(
        blank=symmetry[board.blank],
        lookup_count=len(lookups),
        lookups=lookups,
        automaton=table.address,
        threads=tracker.threads,
        vectors=native.use_vectors(),
    )
    mapped = request.destinations
    for cell, home in zip(symmetry, destinations(board, goal), strict=True):
        mapped[cell] = symmetry[home]
    letter = letters(board.width)
    for answer in Job(request, tracker, _("Proving"), proves=True):
        steps = pairwise(map(symmetry.index, answer))
        yield "".join([letter[after - before] for before, after in steps]) if answer else None


def shortest_path(board: Board, goal: Board, tables: str, tracker: Tracker) -> str | None:
    """None if the time runs out."""
    return next((path for path in ida_star(board, goal, tables, tracker) if path is not None), None)


@cache
def _canonical_form(
    width: int, height: int, blank: int
) -> tuple[Symmetry, PatternDatabase, PatternDatabase]:
    """The symmetry that makes a goal no wider than high, with its blank nearest the top left.

    Goals that it makes alike share their databases, which come with it: the small, then the large.
    """
    symmetry = min(upright_symmetries(width, height), key=lambda symmetry: symmetry[blank])
    shape = min(width, height), max(width, height)
    return (
        symmetry,
        PatternDatabase(*shape, symmetry[blank]),
        PatternDatabase(*shape, symmetry[blank], large=True),
    )


def upright_symmetries(width: int, height: int) -> list[Symmetry]:
    """Every rotation and reflection that leaves a board no wider than high.

    For a square, the first changes nothing and the second mirrors it in its diagonal.
    """
    symmetries = []
    for rows, columns in product(*((range(side), range(side)[::-1]) for side in (height, width))):
        if width <= height:
            symmetries.append(tuple(row * width + column for row in rows for column in columns))
        if width >= height:
            symmetries.append(tuple(column * height + row for row in rows for column in columns))
    return symmetries


@lru_cache(maxsize=32)
def _lookups(database: PatternDatabase, address: int) -> "ctypes.Array[kernels.Lookup]":
    """One additive heuristic for each partition and reflection. The search takes their maximum.

    The database's table is at `address`.
    """
    symmetries = upright_symmetries(database.width, database.height)[
        : 2 if database.has_reflected_lookup else 1
    ]
    lookups = [
        kernels.Lookup(
            symmetry, len(groups), tuple(database.pattern(each, address) for each in groups)
        )
        for symmetry, groups in product(symmetries, database.partitions)
    ]
    return (kernels.Lookup * len(lookups))(*lookups)
