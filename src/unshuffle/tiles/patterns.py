"""Pattern databases: which tiles are grouped together, and the table that holds the groups.

A group's table counts only the moves of its own tiles, so the groups of a partition add up to a
lower bound. Tiles are known by their goal cells, so one table serves every goal that has the same
shape and the blank in the same cell.
"""

from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

from unshuffle.engine.driver import Job
from unshuffle.engine.table import Recipe, Table
from unshuffle.limits import Limits
from unshuffle.tiles import kernels

FORMAT = 1
"""Raise it when the kernels change what they write. A changed partition is noticed unaided."""

Group = tuple[int, ...]
Partition = tuple[Group, ...]

EXACT_CELLS = 9
"""Up to this size one group holds every tile, so its table gives the exact distance."""
SMALL_GROUP, LARGE_GROUP = 6, 8
DRAWN = {
    (4, 4, False): ("aabb aabb aabb accc", "aaaa aaac bbbc bbbc"),
    (4, 4, True): ("aaaa aaaa bbbb bbbb", "aabb aabb aabb aabb"),
    (5, 5, False): ("aaabb aaabb ccabb ccddd ccddd", "aaabb aabbb aabcc dddcc dddcc"),
}
"""Partitions by width, height and whether large. The blank's goal cell is left out of its group."""

PATHS_COMPARED = 200_000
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
        return (self.width, self.height, True) in DRAWN

    @property
    def is_mirrored(self) -> bool:
        """Whether the board mirrored in its diagonal gets a second bound from the same tables."""
        on_diagonal = self.width == self.height and self.blank % (self.width + 1) == 0
        return on_diagonal and self.cells > EXACT_CELLS

    @cached_property
    def partitions(self) -> tuple[Partition, ...]:
        """Two bounds catch far more than one, so without a mirror there is a second partition."""
        tiles = tuple(cell for cell in range(self.cells) if cell != self.blank)
        if self.cells <= EXACT_CELLS:
            return ((tiles,),)
        drawings = DRAWN.get((self.width, self.height, self.large), ())
        choices = [_drawn(drawing, tiles) for drawing in drawings] or _in_bands(tiles)
        most = LARGE_GROUP if self.large else SMALL_GROUP
        fitting = [each for each in choices if max(map(len, each)) <= most]
        return tuple(fitting[: 1 if self.is_mirrored else 2])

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
        answers = "Faster proofs" if self.large else "Shortest answers"
        return Recipe(
            name=f"tiles-{self.width}x{self.height}{blank}{'-large' if self.large else ''}",
            version=crc32(repr((FORMAT, self.partitions)).encode()),
            size=kernels.AUTOMATON_BYTES + sum(sizes),
            build=self._build,
            summary=f"{answers} for the {self.cells - 1}-puzzle, in groups of {groups}",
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
        # An exact table leaves the automaton next to nothing to refuse.
        paths = PATHS_COMPARED if self.cells > EXACT_CELLS else 1000
        automaton = kernels.AutomatonRequest(self.width, self.height, paths, table.address)
        Job(automaton, limits, task).run()
        for number, group in enumerate(self.offsets, 1):
            request = kernels.PatternRequest(self.pattern(group, table.address), limits.threads)
            Job(request, limits, f"{task}, part {number} of {len(self.offsets)}").run()


def _drawn(drawing: str, tiles: Group) -> Partition:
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
