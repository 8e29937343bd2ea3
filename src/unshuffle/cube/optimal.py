"""Proved shortest answers: two-phase lowers the length, and IDA* raises the bound to meet it."""

from collections.abc import Iterator
from ctypes import POINTER, c_int32, c_void_p
from itertools import chain

from unshuffle.cube import distances, openings, twophase, twophase_tables
from unshuffle.cube.algorithm import Algorithm
from unshuffle.cube.distances import Distances, KernelDistances
from unshuffle.cube.pieces import Pieces
from unshuffle.cube.twophase_tables import KernelCube
from unshuffle.engine import native, store
from unshuffle.engine.driver import Job
from unshuffle.limits import Limits

OPENING_LENGTH = 3
"""Threads share out the openings of this length."""
SMALL_TABLE_REACH = 13
"""Lengths up to here take milliseconds anyway, so they don't wait for a large table's checksum."""


class Search(native.Request):
    start = "unshuffle_search_shortest"
    _fields_ = (
        ("coordinates", c_void_p),
        ("near", KernelDistances),
        ("far", KernelDistances),
        ("cube", KernelCube),
        ("moves", c_int32),
        ("length", c_int32),
        ("openings", POINTER(c_int32)),
        ("opening_count", c_int32),
        ("opening_length", c_int32),
        ("any_order", c_int32),
        ("threads", c_int32),
        ("vectors", c_int32),
    )


def table_for(tables: str, memory: int | None, limits: Limits) -> Distances:
    """The table that the options ask for. A large one that is missing is built now, or refused."""
    cache = store.cache()
    if memory is not None:
        table = distances.within(memory)
    else:
        table = (
            distances.LARGE
            if cache.wants_large(tables, distances.LARGE.recipe)
            else distances.SMALL
        )
    if table.recipe.large:
        cache.open(table.recipe, limits)
    return table


def answers(
    pieces: Pieces, faces: str, table: Distances, longest: int, limits: Limits
) -> Iterator[Algorithm]:
    """Ever shorter answers, until the bound in `limits` meets the last or passes `longest`.

    The caller replays them. They end early if the time is up.
    """
    best = twophase.NO_ANSWER
    effort = twophase.usual_effort(faces)
    while True:
        for answer in twophase.answers(pieces, faces, effort, "small", limits):
            if len(answer) < best:
                best = len(answer)
                yield answer
        length, before = limits.lower_bound, limits.nodes
        if length == best or length > longest or limits.remaining <= 0:
            return
        starts = openings.distinct_openings(pieces, OPENING_LENGTH, faces)
        search = _one_pass(pieces, faces, length, starts, table, limits)
        for moves in search:
            yield twophase.algorithm_of(moves)
            return
        if not search.finished:
            return
        limits.lower_bound = length + 1
        if length + 1 == best:
            return
        # Two-phase may spare the next pass. With more nodes than the last took, it seldom pays.
        effort = twophase.Effort(length + 1, patience=limits.nodes - before)


def all_of_length(
    pieces: Pieces, faces: str, table: Distances, length: int, limits: Limits
) -> Iterator[Algorithm]:
    """Every answer, where `length` is proved shortest. Moves that commute come in one order."""
    if length == 0:
        yield Algorithm()
        return
    starts = openings.every_opening(min(length, OPENING_LENGTH), faces)
    search, seen = _one_pass(pieces, faces, length, starts, table, limits), set()
    for moves in map(openings.in_usual_order, search):
        if moves not in seen:
            seen.add(moves)
            yield twophase.algorithm_of(moves)
    if not search.finished:
        raise limits.reached(f"The time ran out before all answers of {length} moves were listed.")


def _one_pass(
    pieces: Pieces,
    faces: str,
    length: int,
    starts: list[openings.Moves],
    table: Distances,
    limits: Limits,
) -> Job:
    cache = store.cache()
    table = table if length > SMALL_TABLE_REACH else distances.SMALL
    coordinates = cache.open(twophase_tables.SMALL.recipe, limits)
    near = cache.open(distances.SMALL.recipe, limits)
    far = cache.open(table.recipe, limits, verified=True)
    request = Search(
        coordinates.address,
        distances.SMALL.over(near),
        table.over(far),
        KernelCube.of(pieces),
        twophase.move_set(faces),
        length,
        native.int32s(chain(*starts)),
        len(starts),
        len(starts[0]),
        # An opening that stands for its mirror images can't insist on the usual order after it.
        len(starts) < len(openings.every_opening(len(starts[0]), faces)),
        limits.threads,
        native.use_vectors(),
    )
    request.tables = coordinates, near, far  # kept for as long as the job runs
    return Job(request, limits, f"Trying {length} moves")
