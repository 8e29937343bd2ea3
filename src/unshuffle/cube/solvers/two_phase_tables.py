"""The pruning tables of the two-phase solver. kernels/cube/pruning.h says what they hold."""

import ctypes
from ctypes import c_int32, c_uint8, c_void_p
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from unshuffle.cube.algorithm import Algorithm, symmetries
from unshuffle.cube.metrics import axis_costs
from unshuffle.cube.model import geometry
from unshuffle.cube.model.pieces import Pieces, pieces_moved_by
from unshuffle.cube.moves import FACE_MOVES
from unshuffle.engine import native
from unshuffle.engine.driver import Job
from unshuffle.engine.table import Recipe, Table
from unshuffle.messages import _
from unshuffle.tracker import Tracker

VERSION = 5
COORDINATES_BYTES = 1 << 19


class KernelCube(ctypes.Structure):
    c_name = "unshuffle_cube"
    _fields_ = (("corners", c_uint8 * 8), ("edges", c_uint8 * 12))

    @classmethod
    def of(cls, pieces: Pieces) -> Self:
        placed = zip(pieces.corners + pieces.edges, pieces.twists + pieces.flips, strict=True)
        return cls.from_buffer_copy(bytes([piece + 16 * turn for piece, turn in placed]))


class KernelMetric(ctypes.Structure):
    c_name = "unshuffle_metric"
    _fields_ = (("costs", c_uint8 * 16),)

    @classmethod
    def of(cls, metric: str) -> Self:
        return cls.from_buffer_copy(bytes(axis_costs(metric)))


class KernelPruningTables(ctypes.Structure):
    c_name = "unshuffle_two_phase_table"
    _fields_ = (
        ("memory", c_void_p),
        ("phase1_bytes", c_int32),
        ("filter_bytes", c_int32),
        ("phase2_bytes", c_int32),
        ("phase1_depth", c_int32),
        ("phase2_depth", c_int32),
    )


class TwoPhaseTableBuild(native.Request):
    start = "unshuffle_build_two_phase"
    _fields_ = (
        ("table", KernelPruningTables),
        ("metric", KernelMetric),
        ("for_metric_search", c_int32),
        ("moves", KernelCube * 18),
        ("symmetries", KernelCube * 16),
        ("urf_rotation", KernelCube),
        ("phase2_slots", c_int32),
        ("threads", c_int32),
        ("vectors", c_int32),
    )


@dataclass(frozen=True)
class TwoPhaseTable:
    """One size of two-phase table.

    `parts` are the bytes of the phase 1 table, its Bloom filter and the phase 2 table. `depths`
    are how far the tables reach from the goal of each phase. One with a `metric` is for the search
    of metric_search.py.
    """

    name: str
    summary: str
    parts: tuple[int, int, int]
    depths: tuple[int, int]
    phase2_slots: int
    large: bool = False
    metric: str | None = None

    @cached_property
    def recipe(self) -> Recipe:
        size = COORDINATES_BYTES + sum(self.parts)
        scratch = 20 * self.phase2_slots
        return Recipe(self.name, VERSION, size, self.fill, self.summary, self.large, scratch)

    def over(self, table: Table) -> KernelPruningTables:
        return KernelPruningTables(table.address, *self.parts, *self.depths)

    def fill(self, table: Table, tracker: Tracker) -> list[list[int]]:
        """Builds the table. Returns, for each phase, how many positions lie at each distance."""
        return self.job(table, tracker).run()

    def job(self, table: Table, tracker: Tracker) -> Job:
        request = TwoPhaseTableBuild(
            self.over(table),
            KernelMetric.of(self.metric or "htm"),
            self.metric is not None,
            tuple(_kernel_cube(move.permutation) for move in FACE_MOVES),
            tuple(map(_kernel_cube, _symmetries())),
            _kernel_cube(Algorithm.parse("x y").permutation),
            self.phase2_slots,
            tracker.threads,
            native.use_vectors(),
        )
        return Job(request, tracker)


def _kernel_cube(permutation: bytes) -> KernelCube:
    return KernelCube.of(pieces_moved_by(permutation))


def _symmetries() -> list[bytes]:
    """The 16 that keep the U-D axis: eight rotations, and then their reflections."""
    up, down = (geometry.piece(face)[0] for face in "UD")
    return [symmetry for symmetry in symmetries() if symmetry[up] in (up, down)]


TINY = TwoPhaseTable(
    "cube-tiny",
    "",
    parts=(1_024_000, 704_000, 512_000),
    depths=(6, 8),
    phase2_slots=140_000,
)
"""Stands in for SMALL while that is built in the background, as only the static site does."""
SMALL = TwoPhaseTable(
    "cube-small",
    _("Two-phase solver; built on first use"),
    parts=(12_000_000, 8_000_000, 11_200_000),
    depths=(7, 10),
    phase2_slots=3_000_000,
)
LARGE = TwoPhaseTable(
    "cube-large",
    _("Two-phase solver, faster"),
    parts=(160_000_000, 96_000_000, 192_000_000),
    depths=(8, 11),
    phase2_slots=16_000_000,
    large=True,
)
