"""Targets: where the tiles could stand so as to form a tree."""

import math
from collections.abc import Sequence
from ctypes import POINTER, c_double, c_int32, c_int64, c_uint64
from dataclasses import dataclass
from typing import NamedTuple

from unshuffle.engine import native
from unshuffle.engine.driver import Job
from unshuffle.messages import _
from unshuffle.tracker import Tracker
from unshuffle.tree.board import Board
from unshuffle.tree.reading import MAX_SIZE

NO_STEP_LIMIT = 2**62
REPAIR_STEPS = 200_000
"""The most steps taken after the annealing to remove misfits, if it found no tree."""
MOST_ANNEALERS = 8
"""More would bring more targets than there is time to hand to the beam."""


@dataclass(frozen=True)
class Tuning:
    """The parameters of the simulated annealing, as kernels/api.h explains them.

    `benchmarks/tune_tree.py` tunes them. Moving a tile by (dx, dy) costs
    `linear * (|dx| + |dy|) + square * (dx² + dy²)`.
    """

    linear: float = 25
    square: float = 62
    hot: float = 220
    cold: float = 140
    feasible_share: float = 0.1
    max_penalty: float = 5.0
    multiplier_rate: float = 0.002
    max_saving: float = 4.0
    repair_penalty: float = 2.5
    keep: int = 500
    share: float = 0.4
    """Of the time, which goes to annealing. The rest goes to sliding."""

    def distance_costs(self) -> list[int]:
        costs = (
            self.linear * (dx + dy) + self.square * (dx * dx + dy * dy)
            for dy in range(MAX_SIZE)
            for dx in range(MAX_SIZE)
        )
        return [min(round(cost), 30_000) for cost in costs]


TUNED = Tuning()


class Target(NamedTuple):
    """`goals` has the goal cell of the tile in each cell, and `cost` is that of moving them there.

    `misfits` counts the tiles whose lines aren't those that the tree needs at their goal.
    """

    misfits: int
    cost: int
    goals: list[int]

    def arrange(self, tiles: Sequence[int]) -> list[int]:
        return [tile for goal, tile in sorted(zip(self.goals, tiles, strict=True))]


class Annealing(native.Request):
    start = "unshuffle_tree_largest"
    _fields_ = (
        ("size", c_int32),
        ("tiles", POINTER(c_int32)),
        ("steps", c_int64),
        ("seconds", c_double),
        ("hot", c_double),
        ("cold", c_double),
        ("seed", c_uint64),
    )


class TargetsRequest(native.Request):
    start = "unshuffle_tree_targets"
    _fields_ = (
        ("annealing", Annealing),
        ("distance_costs", POINTER(c_int32)),
        ("feasible_share", c_double),
        ("max_penalty", c_double),
        ("multiplier_rate", c_double),
        ("max_saving", c_double),
        ("repair_penalty", c_double),
        ("repair_steps", c_int32),
        ("keep", c_int32),
        ("threads", c_int32),
    )


def near_targets(
    board: Board,
    tracker: Tracker,
    seed: int,
    *,
    seconds: float = math.inf,
    steps: int = NO_STEP_LIMIT,
    tuning: Tuning = TUNED,
) -> list[Target]:
    """Trees that need little sliding, cheapest first; failing that, those with fewest misfits."""
    tiles = native.int32s(board.tiles)
    request = TargetsRequest(
        annealing=Annealing(board.size, tiles, steps, seconds, tuning.hot, tuning.cold, seed),
        distance_costs=native.int32s(tuning.distance_costs()),
        feasible_share=tuning.feasible_share,
        max_penalty=tuning.max_penalty,
        multiplier_rate=tuning.multiplier_rate,
        max_saving=tuning.max_saving,
        repair_penalty=tuning.repair_penalty,
        repair_steps=REPAIR_STEPS,
        keep=tuning.keep,
        threads=min(tracker.threads, MOST_ANNEALERS),
    )
    with tracker.for_part(None) as untimed:
        answers = Job(request, untimed, _("Choosing a tree")).run()
    targets = sorted(Target(misfits, cost, goals) for misfits, cost, *goals in answers)
    return [target for target in targets if target.misfits == targets[0].misfits]


def largest_target(
    size: int, tiles: Sequence[int], tracker: Tracker, seed: int, seconds: float
) -> list[int]:
    """The tiles swapped about to make their largest tree larger. Loose ends are allowed."""
    request = Annealing(size, native.int32s(tiles), NO_STEP_LIMIT, seconds, 0.35, 0.1, seed)
    with tracker.for_part(None) as untimed:
        [arranged] = Job(request, untimed, _("Growing the largest tree")).run()
    return arranged
