"""Searches one length after another, and grows the table whenever that is the cheaper end."""

from contextlib import suppress

from unshuffle.cube.finder import kernel
from unshuffle.cube.finder.kernel import MAX_RADIUS, Plan, Space
from unshuffle.engine import room, store
from unshuffle.engine.driver import Job
from unshuffle.engine.table import Recipe, Table
from unshuffle.limits import Limits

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
FAMILY = "goal"


class Deepening:
    """The search towards one set of goals. Its table serves every start that it is given."""

    def __init__(self, space: Space, memory: int, limits: Limits) -> None:
        self.space = space
        self._memory = memory
        self._use(Plan(0, len(space.goals), 0), limits)

    def expected_nodes(self, starts: int, length: int) -> int:
        """About how many nodes a length takes with the table as it is."""
        unguided = 0 if self._header.complete else max(0, length - self._header.radius)
        return starts * self.space.grammar.sequences_within(min(unguided, MAX_RADIUS))

    def job(self, starts: list[bytes], length: int, wanted: int, limits: Limits) -> Job:
        """The search of one length. Run it before asking for another, which may drop its table."""
        while self._next and self._pays(self._next, len(starts), length, limits):
            self._use(self._next, limits)
        nodes = self.expected_nodes(len(starts), length)
        self._spent += nodes
        threads = limits.threads if nodes > THREADED_NODES else 1
        lengths = range(length, length + 1)
        request = self.space.search(self._table, starts, lengths, wanted, threads=threads)
        return Job(request, limits, f"Trying {length} moves")

    def _pays(self, plan: Plan, starts: int, length: int, limits: Limits) -> bool:
        """Whether the searches that a table would have spared now cost as much as its build."""
        is_large = plan.size >= CACHED_SIZE
        is_saved = is_large and store.cache().is_saved(self.space.recipe(FAMILY, plan))
        entries = plan.positions // 20 if is_saved else plan.positions
        return (
            self._header.radius < length
            and self._spent + self.expected_nodes(starts, length) >= NODES_PER_ENTRY * entries
            and entries < ENTRIES_PER_SECOND * limits.remaining
            and not (is_large and plan.memory > (room.free_memory() or plan.memory))
        )

    def _use(self, plan: Plan, limits: Limits) -> None:
        recipe = self.space.recipe(FAMILY, plan)
        make = kernel.build_in_memory if plan.size < CACHED_SIZE else _open_cached
        self._table = make(recipe, limits)
        self._header = kernel.header_of(self._table)
        self._spent = 0
        self._next: Plan | None = self._plan_next()

    def _plan_next(self) -> Plan | None:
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
        plan = Plan(reach, max(enough, positions(reach)), positions(reach - 1))
        return plan if plan.memory + len(self._table.bytes) <= self._memory else None


def _open_cached(recipe: Recipe, limits: Limits) -> Table:
    # A store of its own, because the shared one keeps a table in memory for good.
    cache = store.Store(store.cache().folder)
    table = cache.open(recipe, limits)
    with suppress(OSError):
        _delete_oldest(cache)
    return table


def _delete_oldest(cache: store.Store) -> None:
    files = [(path.stat(), path.stem) for path in cache.folder.glob(f"cube-find-{FAMILY}-*.table")]
    total = 0
    for facts, name in sorted(files, key=lambda file: -file[0].st_mtime):
        if total and total + facts.st_size > MOST_CACHED:
            cache.remove(name)
        total += facts.st_size
