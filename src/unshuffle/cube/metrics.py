"""The metrics in which robots count face turns."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import Literal, get_args

from unshuffle.cube.algorithm import Algorithm
from unshuffle.cube.model.geometry import FACES
from unshuffle.cube.moves import Move

Metric = Literal["htm", "qtm", "axial", "axial-qtm"]
METRICS: tuple[str, ...] = get_args(Metric)


@cache
def axis_costs(metric: str) -> tuple[int, ...]:
    """The cost of turning a face by i quarters and the opposite face by j, at index 4i + j."""
    turns = (0, 1, 2, 1) if metric.endswith("qtm") else (0, 1, 1, 1)
    at_once = metric.startswith("axial")
    return tuple(max(one, other) if at_once else one + other for one in turns for other in turns)


def axis_moves(turns: Algorithm) -> Iterator[tuple[Move, ...]]:
    """Simplified face turns, in runs of one turn or of two opposite ones."""
    return (tuple(run) for _axis, run in groupby(turns, lambda move: FACES.index(move.letter) % 3))


def length_in(metric: str, turns: Algorithm) -> int:
    """What simplified face turns cost in a metric."""
    costs = axis_costs(metric)
    return sum(
        costs[4 * first.quarters + sum(each.quarters for each in rest)]
        for first, *rest in axis_moves(turns)
    )
