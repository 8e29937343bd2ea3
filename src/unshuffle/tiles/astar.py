"""A*, written to be read. It is far slower than the kernels, and shares no code with them."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count

from unshuffle.limits import Limits
from unshuffle.tiles.board import Board
from unshuffle.tiles.heuristics import HEURISTICS, Heuristic, homes_of
from unshuffle.tiles.moves import exits

State = tuple[int | None, ...]
"""The goal cell of the tile in each cell, with None for the blank."""

MEMORY = 500
"""Megabytes, unless the caller says otherwise."""
BYTES_PER_STATE = 300
"""What Python takes to keep a state, beside 8 bytes a cell and 1 a move."""


def astar(
    board: Board, goal: Board, heuristic: Heuristic, memory: int, limits: Limits
) -> str | None:
    """A shortest path to a goal that the board can reach. Counts nodes expanded in `limits`.

    None if `limits` already has an answer, and that turns out to be shortest.
    """
    estimate, width = HEURISTICS[heuristic], board.width
    start, end = homes_of(board, goal), homes_of(goal, goal)
    paths = {start: ""}
    # The least moves made + moves estimated comes first; then the deepest; then the oldest.
    age = count()
    frontier = [(estimate(start, width), 0, next(age), start)]
    while True:
        total, minus_depth, _, state = heappop(frontier)
        path = paths[state]
        if len(path) < -minus_depth:
            continue  # A shorter way here was found while this one waited.
        limits.lower_bound = max(limits.lower_bound, total)
        if state == end:
            return path
        if limits.best and limits.best.length <= total:
            return None
        _obey(limits, memory, len(paths), len(state), len(path))
        limits.nodes += 1
        for letter, child in _children(state, width):
            if child not in paths or len(path) + 1 < len(paths[child]):
                paths[child] = path + letter
                depth = len(path) + 1
                heappush(frontier, (depth + estimate(child, width), -depth, next(age), child))


def _children(state: State, width: int) -> Iterator[tuple[str, State]]:
    blank = state.index(None)
    for letter, cell in exits(blank, width, len(state) // width).items():
        child = list(state)
        child[blank], child[cell] = child[cell], None
        yield letter, tuple(child)


def _obey(limits: Limits, memory: int, states: int, cells: int, depth: int) -> None:
    if states * (BYTES_PER_STATE + 8 * cells + depth) > memory * 1e6:
        stop = f"its memory limit of {memory:,} MB"
    elif limits.remaining <= 0:
        stop = "the time limit"
    else:
        if limits.nodes % (5000 // cells + 1) == 0:
            limits.report("Searching with A*")
        return
    raise limits.reached(
        f"A* reached {stop} after expanding {limits.nodes:,} nodes."
        f" No answer is shorter than {limits.lower_bound:,} moves."
    )
