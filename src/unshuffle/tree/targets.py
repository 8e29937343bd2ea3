"""Targets: where the tiles could stand so as to form a tree."""

import math
from collections.abc import Sequence
from ctypes import POINTER, c_double, c_int32, c_int64, c_uint64
from dataclasses import dataclass
from typing import NamedTuple

from unshuffle.engine import native
from unshuffle.engine.driver import Job
from unshuffle.limits import Limits
from unshuffle.tree.board import MAX_SIZE, Board

ENDLESS = 2**62
MENDING_STEPS = 200_000
MOST_ANNEALERS = 8
"""More would bring more targets than there is time to hand to the beam."""


@dataclass(frozen=True)
class Tuning:
    """The annealer's weights, as kernels/api.h explains them.

    `benchmarks/tune_tree.py` tunes them. Moving a tile by (dx, dy) costs
    `linear * (|dx| + |dy|) + square * (dx² + dy²)`.
    """

    linear: float = 50
    square: float = 50
    hot: float = 220
    cold: float = 110
    valid_share: float = 0.02
    dearest: float = 5.0
    drift: float = 0.002
    allowance: float = 4.0
    mending_fine: float = 2.5
    keep: int = 200
    share: float = 0.4
    """Of the time, which goes to annealing. The rest goes to sliding."""

    def away(self) -> list[int]:
        costs = (
            self.linear * (dx + dy) + self.square * (dx * dx + dy * dy)
            for dy in range(MAX_SIZE)
            for dx in range(MAX_SIZE)
        )
        return [min(round(cost), 30_000) for cost in costs]


TUNED = Tuning()


class Target(NamedTuple):
    """For each cell, the `goals` of its tile. With no `misfits`, the tiles then form one tree."""

    misfits: int
    cost: int
    goals: list[int]

    def arrange(self, tiles: Sequence[int]) -> list[int]:
        return [tile for _, tile in sorted(zip(self.goals, tiles, strict=True))]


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
        ("away", POINTER(c_int32)),
        ("valid_share", c_double),
        ("dearest", c_double),
        ("drift", c_double),
        ("allowance", c_double),
        ("mending_fine", c_double),
        ("mending_steps", c_int32),
        ("keep", c_int32),
        ("threads", c_int32),
    )


def near_targets(
    board: Board,
    limits: Limits,
    seed: int,
    *,
    seconds: float = math.inf,
    steps: int = ENDLESS,
    tuning: Tuning = TUNED,
) -> list[Target]:
    """Trees that lie near the board, the nearest first; failing that, the nearest misses."""
    tiles = native.int32s(board.tiles)
    request = TargetsRequest(
        annealing=Annealing(board.size, tiles, steps, seconds, tuning.hot, tuning.cold, seed),
        away=native.int32s(tuning.away()),
        valid_share=tuning.valid_share,
        dearest=tuning.dearest,
        drift=tuning.drift,
        allowance=tuning.allowance,
        mending_fine=tuning.mending_fine,
        mending_steps=MENDING_STEPS,
        keep=tuning.keep,
        threads=min(limits.threads, MOST_ANNEALERS),
    )
    with limits.for_part(None) as patient:
        answers = Job(request, patient, "Choosing a tree").run()
    targets = sorted(Target(misfits, cost, goals) for misfits, cost, *goals in answers)
    return [target for target in targets if target.misfits == targets[0].misfits]


def largest_target(
    size: int, tiles: Sequence[int], limits: Limits, seed: int, seconds: float
) -> list[int]:
    """The tiles swapped about to make their largest tree larger. Loose ends are allowed."""
    request = Annealing(size, native.int32s(tiles), ENDLESS, seconds, 0.35, 0.1, seed)
    with limits.for_part(None) as patient:
        [arranged] = Job(request, patient, "Growing the largest tree").run()
    return arranged
