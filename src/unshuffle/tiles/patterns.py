"""Pattern databases: which tiles are grouped together, and the table that holds the groups.

A group's table counts only the moves of its own tiles, so the groups of a partition add up to a
lower bound. Tiles are known by their goal cells, so one table serves every goal that has the same
shape and the blank in the same cell.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import ceil

from unshuffle.engine.driver import Job
from unshuffle.engine.table import Recipe, Table
from unshuffle.limits import Limits
from unshuffle.tiles import kernels

VERSION = 1

Group = tuple[int, ...]
Partition = tuple[Group, ...]

DRAWN = {
    (4, 4, False): ("aaaa bbcc bbcc bbcc",),
    (5, 5, False): ("aaabb aaabb ccabb ccddd ccddd",),
}
"""Partitions by width, height and whether large. The blank's goal cell is left out of its group."""

PATHS_COMPARED = 500_000
"""By the automaton's build. More would refuse more, but take longer."""


@dataclass(frozen=True)
class Database:
    """The tables for one shape, no wider than high, with the blank's goal near its top left."""

    width: int
    height: int
    blank: int
    large: bool = False

    @property
    def cells(self) -> int:
        return self.width * self.height

    @property
    def has_large(self) -> bool:
        """Smaller boards have no need of large tables, and for larger ones they would be vast."""
        return 12 < self.cells <= 16

    @cached_property
    def partitions(self) -> tuple[Partition, ...]:
        tiles = [cell for cell in range(self.cells) if cell != self.blank]
        if drawings := DRAWN.get((self.width, self.height, self.large)):
            return tuple(_drawn(drawing.replace(" ", ""), tiles) for drawing in drawings)
        return (_in_bands(tiles, most=8 if self.large or self.cells <= 9 else 6),)

    @cached_property
    def offsets(self) -> dict[Group, slice]:
        """Where each group is in the table. The automaton comes first."""
        offsets, start = {}, kernels.AUTOMATON_BYTES
        for group in dict.fromkeys(group for each in self.partitions for group in each):
            size = kernels.pattern_size(self.width, self.height, len(group))
            offsets[group] = slice(start, start + size)
            start += size
        return offsets

    @cached_property
    def recipe(self) -> Recipe:
        sizes = [part.stop - part.start for part in self.offsets.values()]
        blank = f"-blank{self.blank}" if self.blank else ""
        groups = "-".join(str(len(group)) for group in self.partitions[0])
        return Recipe(
            name=f"tiles-{self.width}x{self.height}{blank}{'-large' if self.large else ''}",
            version=VERSION,
            size=kernels.AUTOMATON_BYTES + sum(sizes),
            build=self._build,
            summary=f"Shortest answers for the {self.cells - 1}-puzzle, in groups of {groups}",
            large=self.large,
            scratch=2 * max(sizes),
        )

    def pattern(self, group: Group, address: int) -> kernels.Pattern:
        return kernels.Pattern(
            index=kernels.index(self.width, self.height, len(group)),
            table=address + self.offsets[group].start,
            homes=sum(1 << cell for cell in group),
            blank=self.blank,
        )

    def _build(self, table: Table, limits: Limits) -> None:
        task = f"Building {self.recipe.name}"
        # One group that holds every tile is exact, and leaves nothing to refuse.
        paths = PATHS_COMPARED if len(self.offsets) > 1 else 1000
        automaton = kernels.AutomatonRequest(self.width, self.height, paths, table.address)
        Job(automaton, limits, task).run()
        for number, group in enumerate(self.offsets, 1):
            request = kernels.PatternRequest(self.pattern(group, table.address), limits.threads)
            Job(request, limits, f"{task}, part {number} of {len(self.offsets)}").run()


def _drawn(letters: str, tiles: list[int]) -> Partition:
    return tuple(
        tuple(cell for cell in tiles if letters[cell] == letter) for letter in sorted(set(letters))
    )


def _in_bands(tiles: list[int], most: int) -> Partition:
    """The fewest groups in reading order, as even as can be, with the smaller ones first."""
    count = ceil(len(tiles) / most)
    cuts = [len(tiles) * number // count for number in range(count + 1)]
    return tuple(tuple(tiles[start:stop]) for start, stop in pairwise(cuts))
