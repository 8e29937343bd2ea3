"""The optimal solver's pruning tables. kernels/api.h says what they hold."""

import ctypes
from ctypes import c_int32, c_void_p
from dataclasses import dataclass, replace
from functools import cached_property

from unshuffle.cube.solvers import two_phase_tables
from unshuffle.engine import native, store
from unshuffle.engine.driver import Job
from unshuffle.engine.table import Recipe, Table
from unshuffle.errors import OptionError
from unshuffle.messages import _
from unshuffle.tracker import Tracker

VERSION = two_phase_tables.VERSION
"""These tables use the two-phase table's symmetry numbers, so the versions rise together."""
SYM_COORDINATES_BYTES = 1 << 20
SLICES, FLIPS = 495, 2048
CORNER_CLASSES = {1: 168, 35: 5112, 70: 9930}
"""Symmetry classes of twist and separation, by how many corner separations are told apart."""


class KernelDistanceTable(ctypes.Structure):
    c_name = "unshuffle_distance_table"
    _fields_ = (
        ("memory", c_void_p),
        ("separations", c_int32),
        ("classes", c_int32),
        ("pairings", c_int32),
        ("radius", c_int32),
    )


class DistanceTableBuild(native.Request):
    start = "unshuffle_build_distances"
    _fields_ = (
        ("coordinates", c_void_p),
        ("table", KernelDistanceTable),
        ("scratch", c_void_p),
        ("threads", c_int32),
    )


@dataclass(frozen=True)
class DistanceTable:
    """One size of table. The fields after the first two are as in kernels/api.h."""

    name: str
    summary: str
    separations: int
    pairings: int
    radius: int

    @cached_property
    def recipe(self) -> Recipe:
        one_bit_each = CORNER_CLASSES[self.separations] * self.pairings * SLICES * FLIPS // 8
        bits, scratch_bits = (1, 1) if self.radius else (4, 2)
        size, scratch = SYM_COORDINATES_BYTES + bits * one_bit_each, scratch_bits * one_bit_each
        return Recipe(self.name, VERSION, size, self.fill, self.summary, self.radius > 0, scratch)

    def over(self, table: Table) -> KernelDistanceTable:
        classes = CORNER_CLASSES[self.separations]
        return KernelDistanceTable(
            table.address, self.separations, classes, self.pairings, self.radius
        )

    def fill(self, table: Table, tracker: Tracker) -> list[int]:
        """Builds the table. Returns how many positions lie at each distance that it tells apart."""
        cache, two_phase = store.cache(), two_phase_tables.SMALL.recipe
        # The two-phase table takes about as long to build as the small one of these.
        share = 0 if cache.has(two_phase) else 0.05 if self.recipe.large else 0.5
        coordinates = cache.open(two_phase, tracker.for_share(0, share))
        scratch = Table.blank(self.recipe.scratch)
        request = DistanceTableBuild(
            coordinates.address, self.over(table), scratch.address, tracker.threads
        )
        [halves] = Job(request, tracker.for_share(share, 1)).run()
        return [(high << 30) + low for high, low in zip(halves[::2], halves[1::2], strict=True)]


SMALL = DistanceTable("cube-optimal-small", _("Shortest answers; built on first use"), 1, 1, 0)
LARGE = DistanceTable("cube-optimal-large", _("Shortest answers, many times faster"), 35, 3, 10)
OTHER_SIZES = (
    replace(LARGE, name="cube-optimal-3777mb", separations=70),
    replace(LARGE, name="cube-optimal-1260mb", separations=70, pairings=1),
    replace(LARGE, name="cube-optimal-649mb", pairings=1),
)


def within(megabytes: int) -> DistanceTable:
    """The strongest table of at most this size."""
    if SMALL.recipe.size > megabytes * 1_000_000:
        least = -(-SMALL.recipe.size // 1_000_000)
        raise OptionError(
            _("memory must be at least {least} MB, for the smallest table.", least=least)
        )
    fitting = (each for each in (SMALL, LARGE, *OTHER_SIZES) if each.recipe.size <= megabytes * 1e6)
    return max(fitting, key=lambda each: each.recipe.size)
