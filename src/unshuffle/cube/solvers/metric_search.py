"""The two-phase search in a robot's metric, and its tables."""

from collections.abc import Iterator
from ctypes import c_int32, c_int64
from typing import NamedTuple

from unshuffle.cube.algorithm import Algorithm
from unshuffle.cube.model.pieces import Pieces
from unshuffle.cube.solvers.two_phase import UNLIMITED, algorithm_of, move_set
from unshuffle.cube.solvers.two_phase_tables import (
    KernelCube,
    KernelMetric,
    KernelPruningTables,
    TwoPhaseTable,
)
from unshuffle.engine import native, store
from unshuffle.engine.driver import Job
from unshuffle.messages import _
from unshuffle.tracker import Tracker


def _table(
    metric: str,
    megabytes: tuple[int, int, int],
    depths: tuple[int, int],
    slots: int,
    *,
    large: bool = False,
) -> TwoPhaseTable:
    first, bloom, second = (each * 1_000_000 for each in megabytes)
    name = f"cube-{metric}-large" if large else f"cube-{metric}"
    summary = _("For robots, shorter") if large else _("For robots; built on first use")
    return TwoPhaseTable(name, summary, (first, bloom, second), depths, slots, large, metric)


SMALL = {
    "htm": _table("htm", (12, 8, 12), (7, 10), 3_000_000),
    "qtm": _table("qtm", (20, 10, 2), (8, 14), 800_000),
    "axial": _table("axial", (2, 4, 8), (5, 8), 1_600_000),
    "axial-qtm": _table("axial-qtm", (4, 5, 6), (6, 13), 2_000_000),
}
"""The one for "htm" serves only `--costs`, which needs many answers to choose from."""
LARGE = {
    "qtm": _table("qtm", (150, 80, 2), (9, 14), 800_000, large=True),
    "axial": _table("axial", (44, 60, 8), (6, 8), 1_600_000, large=True),
    "axial-qtm": _table("axial-qtm", (50, 60, 6), (7, 13), 2_000_000, large=True),
}


class Effort(NamedTuple):
    """When to stop: at an answer within `target_cost`, or with any answer after `node_budget`.

    An answer may cost `slack` more than the best so far, which starts as any `to_beat`.
    """

    slack: int = -1
    target_cost: int = 0
    node_budget: int = UNLIMITED
    to_beat: int = 0


class MetricSearch(native.Request):
    start = "unshuffle_search_metric"
    _fields_ = (
        ("table", KernelPruningTables),
        ("metric", KernelMetric),
        ("cube", KernelCube),
        ("moves", c_int32),
        ("slack", c_int32),
        ("target_cost", c_int32),
        ("node_budget", c_int64),
        ("to_beat", c_int32),
        ("threads", c_int32),
        ("vectors", c_int32),
    )


def answers(
    pieces: Pieces,
    faces: str,
    metric: str,
    effort: Effort,
    tables: str,
    tracker: Tracker,
    *,
    proves: bool,
    seconds: float | None = None,
) -> Iterator[Algorithm]:
    """Solutions of a legal cube that turn only `faces`. The caller replays them."""
    cached, large = store.cache(), LARGE.get(metric)
    chosen = large if large and cached.wants_large(tables, large.recipe) else SMALL[metric]
    table = cached.open(chosen.recipe, tracker, verified=True)
    request = MetricSearch(
        chosen.over(table),
        KernelMetric.of(metric),
        KernelCube.of(pieces),
        move_set(faces),
        *effort,
        tracker.threads,
        native.use_vectors(),
    )
    for numbers in Job(request, tracker, seconds=seconds, proves=proves):
        yield algorithm_of(numbers).simplify()
