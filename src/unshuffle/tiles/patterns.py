"""Additive pattern databases (Korf and Felner): which tiles are grouped, and their tables.

A group's table counts only the moves of its own tiles, so the groups of a partition add up to a
lower bound. Tiles are known by their goal cells, so one table serves every goal that has the same
shape and the blank in the same cell.
"""

from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

from unshuffle.engine.driver import Job
from unshuffle.engine.table import Recipe, Table
from unshuffle.messages import _
from unshuffle.tiles import kernels
from unshuffle.tracker import Tracker

FORMAT = 1
"""Raise it when the kernels change what they write. The version covers the partitions too."""

Group = tuple[int, ...]
Partition = tuple[Group, ...]

EXACT_CELLS = 9
"""Up to this size one group holds every tile, so its table gives the exact distance."""
SMALL_GROUP, LARGE_GROUP = 6, 8
PARTITION_MAPS = {
    (4, 4, False): ("aabb aabb aabb accc", "aaaa aaac bbbc bbbc"),
    (4, 4, True): ("aaaa aaaa bbbb bbbb", "aabb aabb aabb aabb"),
    (5, 5, False): ("aaabb aaabb ccabb ccddd ccddd", "aaabb aabbb aabcc dddcc dddcc"),
}
"""Partitions by width, height and whether large, drawn row by row with a letter for each group.

The blank's goal cell is left out of its group.
"""

PATHS_COMPARED = 200_000
"""Paths searched for duplicates, to build the automaton that prunes them (Taylor and Korf).

More would prune more, but take longer.
"""


@dataclass(frozen=True)
class PatternDatabase:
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
        return (self.width, self.height, True) in PARTITION_MAPS

    @property
    def has_reflected_lookup(self) -> bool:
        """Whether the board reflected in its diagonal can be looked up in the same tables."""
        on_diagonal = self.width == self.height and self.blank % (self.width + 1) == 0
        return on_diagonal and self.cells > EXACT_CELLS

    @cached_property
    def partitions(self) -> tuple[Partition, ...]:
        """Two lookups prune far more than one, so with no reflection there are two partitions."""
        tiles = tuple(cell for cell in range(self.cells) if cell != self.blank)
        if self.cells <= EXACT_CELLS:
            return ((tiles,),)
        drawings = PARTITION_MAPS.get((self.width, self.height, self.large), ())
        choices = [drawn_partition(drawing, tiles) for drawing in drawings] or _in_bands(tiles)
        most = LARGE_GROUP if self.large else SMALL_GROUP
        fitting = [each for each in choices if max(map(len, each)) <= most]
        return tuple(fitting[: 1 if self.has_reflected_lookup else 2])

    @cached_property
    def offsets(self) -> dict[Group, slice]:
        """Where each group is in the table. The pruning automaton comes first."""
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
        if self.large:
            summary = _(
                "Faster proofs for the {tiles}-puzzle, in groups of {groups}",
                tiles=self.cells - 1,
                groups=groups,
            )
        else:
            summary = _(
                "Shortest answers for the {tiles}-puzzle, in groups of {groups}",
                tiles=self.cells - 1,
                groups=groups,
            )
        return Recipe(
            name=f"tiles-{self.width}x{self.height}{blank}{'-large' if self.large else ''}",
            version=crc32(repr((FORMAT, self.partitions)).encode()),
            size=kernels.AUTOMATON_BYTES + sum(sizes),
            build=self._build,
            summary=summary,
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

    def _build(self, table: Table, tracker: Tracker) -> None:
        # With exact distances the search goes straight to the goal, and needs little pruning.
        paths = PATHS_COMPARED if self.cells > EXACT_CELLS else 1000
        automaton = kernels.AutomatonRequest(self.width, self.height, paths, table.address)
        size = self.recipe.size
        Job(automaton, tracker.for_share(0, kernels.AUTOMATON_BYTES / size)).run()
        for group, part in self.offsets.items():
            request = kernels.PatternRequest(self.pattern(group, table.address), tracker.threads)
            Job(request, tracker.for_share(part.start / size, part.stop / size)).run()


def drawn_partition(drawing: str, tiles: Group) -> Partition:
    letters = drawing.replace(" ", "")
    return tuple(
        tuple(cell for cell in tiles if letters[cell] == letter) for letter in sorted(set(letters))
    )


def _in_bands(tiles: Group) -> list[Partition]:
    """Full groups in reading order, with the tiles left over first, and with them last."""
    cuts = range(0, len(tiles), SMALL_GROUP)
    return [
        tuple(tuple(sorted(order[cut : cut + SMALL_GROUP])) for cut in cuts)
        for order in (tiles[::-1], tiles)
    ]
