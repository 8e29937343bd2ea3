"""Pattern databases that count pushes, for the multi-tile metric and for goals with `*`.

An entry knows the cells of a group's tiles, the blank's cell, and the axis of the next push. A
table that charges its group for every move is a lower bound alone. In the single-tile metric,
tables that charge each group only for its own tiles add up to one.
"""

from dataclasses import dataclass
from functools import cached_property
from math import perm
from typing import NamedTuple
from zlib import crc32

from unshuffle.engine import native
from unshuffle.engine.driver import Job
from unshuffle.engine.table import Recipe, Table
from unshuffle.messages import _
from unshuffle.tiles import kernels
from unshuffle.tiles.metrics import Metric
from unshuffle.tiles.patterns import Group, Partition, drawn_partition
from unshuffle.tracker import Tracker

FORMAT = 1
"""Raise it when the kernels change what they write. The version covers the groups too."""
GROUP_BYTES = 17_000_000
"""The most for one group: five tiles on 4x4, which take a second to build."""
FIFTEEN_PARTITION = "ccbb ccbb ccab aaaa"
"""For the 15-puzzle with the blank's goal first, drawn row by row with a letter for each group."""


class Pattern(NamedTuple):
    """The goal cells of a group's tiles, and whether it pays for their moves alone."""

    homes: Group
    is_additive: bool


def table_bytes(cells: int, tiles: int) -> int:
    return perm(cells, tiles) * 2 * cells


def group_size(cells: int) -> int:
    """The most tiles that one group can hold."""
    sizes = range(1, min(cells - 1, kernels.PUSH_GROUP) + 1)
    return max(tiles for tiles in sizes if table_bytes(cells, tiles) <= GROUP_BYTES)


@dataclass(frozen=True)
class PushDatabase:
    """The tables for one goal: the cells of the tiles that matter, and the blank's or None."""

    width: int
    height: int
    homes: Group
    blank: int | None
    metric: Metric

    @property
    def cells(self) -> int:
        return self.width * self.height

    @property
    def is_whole(self) -> bool:
        return len(self.homes) == self.cells - 1

    @property
    def has_reflected_lookup(self) -> bool:
        """Whether the board reflected in its diagonal can be looked up in the same tables."""
        diagonal = range(0, self.cells, self.width + 1)
        is_symmetric = self.is_whole and self.width == self.height and self.blank in diagonal
        return is_symmetric and len(self.homes) > group_size(self.cells)

    @cached_property
    def heuristics(self) -> tuple[tuple[Pattern, ...], ...]:
        """Each is the patterns to add up. The search takes their maximum.

        Multi-tile moves aren't shared out among groups: such sums prune less than the maximum.
        """
        homes, most = self.homes, group_size(self.cells)
        alone = tuple((Pattern(group, is_additive=False),) for group in self._full_groups())
        if self.metric == "multi-tile" or len(homes) <= max(most, self.cells / 2):
            return alone
        cuts = range(0, len(homes), most)
        added = tuple(Pattern(homes[cut : cut + most], is_additive=True) for cut in cuts)
        # Nobody pays for a tile that doesn't matter, so the sum is too weak by itself.
        return added, *alone

    def _full_groups(self) -> Partition:
        """Groups as large as a table holds, which cover the tiles. The last may overlap."""
        homes, most = self.homes, group_size(self.cells)
        if self.is_whole and (self.width, self.height, self.blank) == (4, 4, 0):
            return drawn_partition(FIFTEEN_PARTITION, homes)
        orders = [homes]
        # Groups by columns stand in for the reflected lookup.
        if self.is_whole and self.width == self.height > 3 and not self.has_reflected_lookup:
            orders.append(tuple(sorted(homes, key=lambda cell: cell % self.width)))
        cuts = range(0, len(homes), most)
        return tuple(order[: cut + most][-most:] for order in orders for cut in cuts)

    def cost(self, pattern: Pattern, pushed: int, own: int) -> int:
        """What a group pays for a push of so many tiles, `own` of them its own."""
        if self.metric == "multi-tile":
            return 1
        return own if pattern.is_additive else pushed

    @cached_property
    def offsets(self) -> dict[Pattern, slice]:
        """Where each pattern is in the table."""
        offsets, start = {}, 0
        for pattern in dict.fromkeys(pattern for each in self.heuristics for pattern in each):
            offsets[pattern] = slice(start, start + table_bytes(self.cells, len(pattern.homes)))
            start = offsets[pattern].stop
        return offsets

    @property
    def name(self) -> str:
        if self.is_whole:
            goal = f"-blank{self.blank}" if self.blank else ""
        else:
            goal = f"-cells{sum(1 << cell for cell in self.homes):x}"
            goal += "" if self.blank is None else f"-blank{self.blank}"
        return f"tiles-{self.width}x{self.height}{goal}-{self.metric}"

    @cached_property
    def recipe(self) -> Recipe:
        summary = _("Shortest multi-tile answers for the {tiles}-puzzle", tiles=self.cells - 1)
        return Recipe(
            name=self.name,
            version=crc32(repr((FORMAT, self.heuristics)).encode()),
            size=sum(part.stop - part.start for part in self.offsets.values()),
            build=self._build,
            summary=summary if self.is_whole else "",
        )

    def _build(self, table: Table, tracker: Tracker) -> None:
        size = self.recipe.size
        # Where the blank is free, it still can't end in the cell of a tile that matters.
        ends = [
            cell not in self.homes if self.blank is None else cell == self.blank
            for cell in range(self.cells)
        ]
        for pattern, part in self.offsets.items():
            costs = (
                self.cost(pattern, pushed, own)
                for pushed in range(max(self.width, self.height))
                for own in range(len(pattern.homes) + 1)
            )
            request = kernels.PushPatternRequest(
                width=self.width,
                height=self.height,
                tiles=len(pattern.homes),
                homes=pattern.homes,
                ends=native.int32s(ends),
                costs=native.int32s(costs),
                table=table.address + part.start,
            )
            Job(request, tracker.for_share(part.start / size, part.stop / size)).run()
