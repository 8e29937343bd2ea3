"""Perimeter search: iterative deepening towards a table of the positions near the goal.

The table is built again, with a larger radius, whenever that costs less than searching on.
"""

from contextlib import suppress

from unshuffle.engine import resources, store
from unshuffle.engine.driver import Job
from unshuffle.engine.table import Recipe, Table
from unshuffle.messages import _
from unshuffle.tracker import Tracker
from unshuffle.twisty.search import kernel
from unshuffle.twisty.search.kernel import MAX_RADIUS, SearchSpace, TableSize
from unshuffle.twisty.words import trying

FEWEST_POSITIONS = 1000
GROWTH = 4
"""Each table has at least this many times the positions of the last."""
NODES_PER_ENTRY = 2
"""The search visits about this many nodes in the time that it takes to add one entry."""
ENTRIES_PER_SECOND = 20_000_000
"""Roughly. It only keeps a search with little time from starting a long build."""
THREADED_NODES = 200_000
CACHED_SIZE = 16_000_000
"""A smaller table is built about as fast as it is saved and read."""
MOST_CACHED = 2_000_000_000
"""Past this many bytes, the oldest tables made for single goals are deleted."""
USE = "goal"
TASK = _("Searching back from the goal")
"""To a person these tables are part of the search: any goal may need new ones."""


class PerimeterSearch:
    """The search towards one set of goals. Its table serves every start that it is given."""

    def __init__(self, space: SearchSpace, memory: int, tracker: Tracker) -> None:
        self.space = space
        self._memory = memory
        self._use(TableSize(0, len(space.goals), 0), tracker)

    def expected_nodes(self, starts: int, length: int) -> int:
        """About how many nodes a length takes with the table as it is."""
        unguided = 0 if self._header.complete else max(0, length - self._header.radius)
        return starts * self.space.grammar.sequences_within(min(unguided, MAX_RADIUS))

    def job(self, starts: list[bytes], length: int, wanted: int, tracker: Tracker) -> Job:
        """The search of one length. Run it before asking for another, which may drop its table."""
        while self._next and self._pays(self._next, len(starts), length, tracker):
            self._use(self._next, tracker)
        nodes = self.expected_nodes(len(starts), length)
        self._spent += nodes
        threads = tracker.threads if nodes > THREADED_NODES else 1
        lengths = range(length, length + 1)
        request = self.space.search(self._table, starts, lengths, wanted, threads=threads)
        return Job(request, tracker, trying(length))

    def _pays(self, size: TableSize, starts: int, length: int, tracker: Tracker) -> bool:
        """Whether the searches that a table would have spared now cost as much as its build."""
        is_large = size.file_bytes >= CACHED_SIZE
        is_saved = is_large and store.cache().is_saved(self.space.recipe(USE, size, TASK))
        entries = size.positions // 20 if is_saved else size.positions
        is_quicker = (
            self._header.radius < length
            and self._spent + self.expected_nodes(starts, length) >= NODES_PER_ENTRY * entries
            and entries < ENTRIES_PER_SECOND * tracker.remaining
        )
        return is_quicker and resources.has_memory_for(size.memory, large=is_large)

    def _use(self, size: TableSize, tracker: Tracker) -> None:
        recipe = self.space.recipe(USE, size, TASK)
        make = kernel.build_in_memory if size.file_bytes < CACHED_SIZE else _open_cached
        self._table = make(recipe, tracker)
        self._header = kernel.header_of(self._table)
        self._spent = 0
        self._next: TableSize | None = self._next_size()

    def _next_size(self) -> TableSize | None:
        """The next table, if there is room for it. Positions multiply no faster than sequences."""
        radius, known = self._header.radius, sum(self._header.counts)
        if self._header.complete or radius == MAX_RADIUS:
            return None
        within = self.space.grammar.sequences_within

        def positions(reach: int) -> int:
            # With a margin, as the last table undercounts its outermost layer.
            return 21 * known * within(reach) // (20 * within(radius)) + 1

        enough = max(FEWEST_POSITIONS, GROWTH * known)
        reaches = range(radius + 1, MAX_RADIUS)
        reach = next((each for each in reaches if positions(each) >= enough), MAX_RADIUS)
        size = TableSize(reach, max(enough, positions(reach)), positions(reach - 1))
        return size if size.memory + len(self._table.bytes) <= self._memory else None


def _open_cached(recipe: Recipe, tracker: Tracker) -> Table:
    # A store of its own, because the shared one keeps a table in memory for good.
    cache = store.Store(store.cache().folder)
    table = cache.open(recipe, tracker)
    with suppress(OSError):
        _delete_oldest(cache)
    return table


def _delete_oldest(cache: store.Store) -> None:
    files = [(path.stat(), path.stem) for path in cache.folder.glob(f"*-find-{USE}-*.table")]
    total = 0
    for facts, name in sorted(files, key=lambda file: -file[0].st_mtime):
        if total and total + facts.st_size > MOST_CACHED:
            cache.remove(name)
        total += facts.st_size
