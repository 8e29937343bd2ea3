from functools import cache

import pytest

from unshuffle.tiles import Board


@cache
def _distances(goal):
    """Breadth-first search on bare tuples, sharing nothing with the solvers."""
    width, size = goal.width, len(goal.tiles)
    beside = [
        [
            other
            for other in range(size)
            if abs(cell // width - other // width) + abs(cell % width - other % width) == 1
        ]
        for cell in range(size)
    ]
    found, queue = {goal.tiles: 0}, [goal.tiles]
    for tiles in queue:
        blank = tiles.index(0)
        for cell in beside[blank]:
            child = list(tiles)
            child[blank], child[cell] = child[cell], 0
            if (child := tuple(child)) not in found:
                found[child] = found[tiles] + 1
                queue.append(child)
    return found


@pytest.fixture(scope="session")
def distances():
    """distances("1 2/3 0") maps the tiles of every board that can reach it to their distance."""
    return lambda goal: _distances(Board.parse(goal))
