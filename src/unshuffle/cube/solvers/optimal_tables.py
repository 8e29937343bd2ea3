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
CORNER_CLASSES_BYTES = 1 << 20
SLICES, FLIPS = 495, 2048
CORNER_CLASSES = {1: 168, 35: 5112, 70: 9930}
"""Symmetry classes of twist and separation, by how many corner separations are told apart."""


class KernelDistanceTable(ctypes.Structure):
    c_name = "unshuffle_distance_table"
    _fields_ = (
        ("memory", c_void_p),
        ("separations", c_int32),
        ("classes", c_int32),
        ("width", c_int32),
        ("bits", c_int32),
        ("base", c_int32),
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
    width: int
    bits: int
    base: int

    @property
    def rows(self) -> int:
        return CORNER_CLASSES[self.separations] * SLICES

    @cached_property
    def recipe(self) -> Recipe:
        size = CORNER_CLASSES_BYTES + self.rows * self.width * self.bits // 8
        scratch = 2 * self.rows * FLIPS // 8
        return Recipe(
            self.name, VERSION, size, self.fill, self.summary, self.separations > 1, scratch
        )

    def over(self, table: Table) -> KernelDistanceTable:
        classes = CORNER_CLASSES[self.separations]
        return KernelDistanceTable(
            table.address, self.separations, classes, self.width, self.bits, self.base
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


SMALL = DistanceTable(
    "cube-optimal-small", _("Shortest answers; built on first use"), 1, FLIPS, 4, 0
)
LARGE = DistanceTable(
    "cube-optimal-large", _("Shortest answers, many times faster"), 70, 1600, 2, 9
)


def within(megabytes: int) -> DistanceTable:
    """The strongest table of at most this size."""
    for separations, widths in ((70, range(FLIPS, 1087, -64)), (35, range(FLIPS, 511, -64))):
        for width in widths:
            # A smaller table has few entries above 10, so its base is lower.
            base = 9 if separations * width >= 35 * 1536 else 8
            sized = replace(LARGE, separations=separations, width=width, base=base)
            if sized.recipe.size <= megabytes * 1_000_000:
                name = f"cube-optimal-{round(sized.recipe.size / 1e6)}mb"
                return LARGE if sized == LARGE else replace(sized, name=name)
    if SMALL.recipe.size > megabytes * 1_000_000:
        least = -(-SMALL.recipe.size // 1_000_000)
        raise OptionError(
            _("memory must be at least {least} MB, for the smallest table.", least=least)
        )
    return SMALL
