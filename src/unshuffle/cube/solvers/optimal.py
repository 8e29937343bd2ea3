"""Optimal solutions: two-phase lowers the upper bound, and IDA* raises the lower to meet it."""

from collections.abc import Iterator
from ctypes import POINTER, c_int32, c_void_p
from itertools import chain

from unshuffle.cube.algorithm import Algorithm
from unshuffle.cube.model.pieces import Pieces
from unshuffle.cube.solvers import optimal_tables, prefixes, two_phase, two_phase_tables
from unshuffle.cube.solvers.optimal_tables import DistanceTable, KernelDistanceTable
from unshuffle.cube.solvers.two_phase_tables import KernelCube
from unshuffle.engine import native, store
from unshuffle.engine.driver import Job
from unshuffle.limits import every_core
from unshuffle.messages import _
from unshuffle.tracker import Tracker
from unshuffle.twisty.words import trying

PREFIX_LENGTH = 3
"""Threads share out the prefixes of this length."""
SMALL_TABLE_MAX_LENGTH = 13
"""Lengths up to here take milliseconds anyway, so they don't wait for a large table's checksum."""
NODES_BEFORE_EVERY_CORE = 1_000_000
"""After an iteration of this many, the next takes most of a second on one core."""


class OptimalSearch(native.Request):
    start = "unshuffle_search_shortest"
    _fields_ = (
        ("coordinates", c_void_p),
        ("shallow_table", KernelDistanceTable),
        ("deep_table", KernelDistanceTable),
        ("cube", KernelCube),
        ("moves", c_int32),
        ("length", c_int32),
        ("prefixes", POINTER(c_int32)),
        ("prefix_count", c_int32),
        ("prefix_length", c_int32),
        ("any_order", c_int32),
        ("threads", c_int32),
        ("vectors", c_int32),
    )


def table_for(tables: str, memory: int | None, tracker: Tracker) -> DistanceTable:
    """The table that the options ask for. A large one that is missing is built now, or refused."""
    cache = store.cache()
    if memory is not None:
        table = optimal_tables.within(memory)
    else:
        table = (
            optimal_tables.LARGE
            if cache.wants_large(tables, optimal_tables.LARGE.recipe)
            else optimal_tables.SMALL
        )
    # The small one can wait until a cube needs it, unless that would make a first use wait twice.
    if table.recipe.large or not cache.has(two_phase_tables.SMALL.recipe):
        cache.build_missing((table.recipe, optimal_tables.SMALL.recipe), tracker)
    return table


def answers(
    pieces: Pieces, faces: str, table: DistanceTable, longest: int, tracker: Tracker
) -> Iterator[Algorithm]:
    """Ever shorter answers, until the bound in `tracker` meets the last or passes `longest`.

    The caller replays them. They end early if the time is up.
    """
    best = two_phase.NO_ANSWER
    effort = two_phase.usual_effort(faces)
    while True:
        for answer in two_phase.answers(pieces, faces, effort, "small", tracker):
            if len(answer) < best:
                best = len(answer)
                yield answer
        length, before = tracker.lower_bound, tracker.nodes
        if length == best or length > longest or tracker.remaining <= 0:
            return
        starts = prefixes.distinct_prefixes(pieces, PREFIX_LENGTH, faces)
        search = _iteration(pieces, faces, length, starts, table, tracker)
        for moves in search:
            yield two_phase.algorithm_of(moves)
            return
        if not search.finished:
            return
        tracker.lower_bound = length + 1
        if tracker.nodes - before >= NODES_BEFORE_EVERY_CORE:
            tracker.threads = tracker.limits.threads or every_core()
        if length + 1 == best:
            return
        # If two-phase finds a solution at the new bound, the next iteration is not needed.
        # Giving it more nodes than the last iteration took seldom pays.
        effort = two_phase.Effort(length + 1, node_budget=tracker.nodes - before)


def all_of_length(
    pieces: Pieces, faces: str, table: DistanceTable, length: int, tracker: Tracker
) -> Iterator[Algorithm]:
    """Every answer, where `length` is proved shortest. Moves that commute come in one order."""
    if length == 0:
        yield Algorithm()
        return
    starts = prefixes.canonical_prefixes(min(length, PREFIX_LENGTH), faces)
    search, seen = _iteration(pieces, faces, length, starts, table, tracker), set()
    for moves in map(prefixes.in_canonical_order, search):
        if moves not in seen:
            seen.add(moves)
            yield two_phase.algorithm_of(moves)
    if not search.finished:
        raise tracker.reached(
            _("The time ran out before all answers of {length} moves were listed.", length=length)
        )


def _iteration(
    pieces: Pieces,
    faces: str,
    length: int,
    starts: list[prefixes.Moves],
    table: DistanceTable,
    tracker: Tracker,
) -> Job:
    """One iteration of IDA*: the solutions of this length that start with one of `starts`."""
    cache = store.cache()
    table = table if length > SMALL_TABLE_MAX_LENGTH else optimal_tables.SMALL
    coordinates = cache.open(two_phase_tables.SMALL.recipe, tracker)
    shallow_table = cache.open(optimal_tables.SMALL.recipe, tracker)
    deep_table = cache.open(table.recipe, tracker, verified=True)
    request = OptimalSearch(
        coordinates.address,
        optimal_tables.SMALL.over(shallow_table),
        table.over(deep_table),
        KernelCube.of(pieces),
        two_phase.move_set(faces),
        length,
        native.int32s(chain(*starts)),
        len(starts),
        len(starts[0]),
        # A symmetry may swap opposite faces, so after a reduced prefix either order may follow.
        len(starts) < len(prefixes.canonical_prefixes(len(starts[0]), faces)),
        tracker.threads,
        native.use_vectors(),
    )
    request.tables = coordinates, shallow_table, deep_table  # kept for as long as the job runs
    return Job(request, tracker, trying(length))
