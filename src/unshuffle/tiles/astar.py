"""A*, written to be read. It is far slower than the kernels, and shares no code with them."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count

from unshuffle.engine import resources
from unshuffle.messages import _, ngettext, sentences
from unshuffle.tiles.board import Board
from unshuffle.tiles.heuristics import HEURISTICS, Heuristic, homes_of
from unshuffle.tiles.moves import exits, tiles_after
from unshuffle.tracker import Tracker

State = tuple[int | None, ...]
"""The goal cell of the tile in each cell, with None for the blank."""

MEMORY = 500
"""Megabytes, unless the caller says otherwise."""
BYTES_PER_STATE = 300
"""What Python takes to keep a state, beside 8 bytes a cell and 1 a move."""


def astar(
    board: Board, goal: Board, heuristic: Heuristic, memory: int, tracker: Tracker
) -> str | None:
    """A shortest path to a goal that the board can reach. Counts nodes expanded in `tracker`.

    None if `tracker` already has an answer, and that turns out to be shortest.
    """
    memory = max(1, resources.for_search(memory * 10**6) // 10**6)
    estimate, width = HEURISTICS[heuristic], board.width
    start, end = homes_of(board, goal), homes_of(goal, goal)
    paths = {start: ""}
    # The open list is ordered by f = g + h. Ties go to the greatest g, then to the oldest.
    age = count()
    frontier = [(estimate(start, width), 0, next(age), start)]
    while True:
        total, minus_depth, _age, state = heappop(frontier)
        path = paths[state]
        if len(path) < -minus_depth:
            continue  # A stale entry: a shorter path to this state was found since.
        tracker.lower_bound = max(tracker.lower_bound, total)
        if state == end:
            return path
        if tracker.best and tracker.best.length <= total:
            return None
        _check_limits(tracker, memory, len(paths), len(state), len(path))
        tracker.nodes += 1
        for letter, child in _children(state, width):
            if child not in paths or len(path) + 1 < len(paths[child]):
                paths[child] = path + letter
                depth = len(path) + 1
                heappush(frontier, (depth + estimate(child, width), -depth, next(age), child))


def _children(state: State, width: int) -> Iterator[tuple[str, State]]:
    blank = state.index(None)
    for letter in exits(blank, width, len(state) // width):
        yield letter, tuple(tiles_after(state, blank, width, letter))


def _check_limits(tracker: Tracker, memory: int, states: int, cells: int, depth: int) -> None:
    if states * (BYTES_PER_STATE + 8 * cells + depth) > memory * 1e6:
        cause = ngettext(
            "A* reached its memory limit of {memory:,} MB after expanding {count:,} node.",
            "A* reached its memory limit of {memory:,} MB after expanding {count:,} nodes.",
            tracker.nodes,
            memory=memory,
        )
    elif tracker.remaining <= 0:
        cause = ngettext(
            "A* reached the time limit after expanding {count:,} node.",
            "A* reached the time limit after expanding {count:,} nodes.",
            tracker.nodes,
        )
    else:
        if tracker.nodes % (5000 // cells + 1) == 0:
            tracker.report(_("Searching with A*"))
        return
    bound = ngettext(
        "No answer is shorter than {count:,} move.",
        "No answer is shorter than {count:,} moves.",
        tracker.lower_bound,
    )
    raise tracker.reached(sentences(cause, bound))
