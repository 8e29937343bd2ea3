"""Shortest paths in the multi-tile metric, and to goals with `*`, by IDA* over pushes."""

from collections.abc import Iterator
from functools import lru_cache

from unshuffle.engine import store
from unshuffle.engine.driver import Job
from unshuffle.messages import _
from unshuffle.tiles import kernels
from unshuffle.tiles.board import Board
from unshuffle.tiles.metrics import Metric, path_through
from unshuffle.tiles.optimal import Symmetry, upright_symmetries
from unshuffle.tiles.push_patterns import PushDatabase
from unshuffle.tiles.reading import Size
from unshuffle.tiles.wildcards import Goal, tile_homes
from unshuffle.tracker import Tracker


def fits_push_search(goal: Goal) -> bool:
    return len(goal.tiles) <= kernels.PUSH_CELLS and len(tile_homes(goal)) <= kernels.PUSH_TILES


def push_ida_star(
    board: Board, goal: Goal, metric: Metric, tracker: Tracker
) -> Iterator[str | None]:
    """None after each iteration that raises the lower bound, then a shortest path if time allows.

    The goal fits the search, and the board can reach it.
    """
    homes = tuple(tile_homes(goal).values())
    symmetry, database = _canonical_form(goal.size, homes, goal.blank, metric)
    lookups = []
    if database.heuristics:
        table = store.cache().open(database.recipe, tracker)
        lookups = _lookups(database, table.address, symmetry, homes)
    request = kernels.PushSearchRequest(
        width=board.width,
        height=board.height,
        tiles=len(homes),
        cells=tuple(map(board.tiles.index, tile_homes(goal))),
        homes=homes,
        blank=board.blank,
        end=-1 if goal.blank is None else goal.blank,
        multi_tile=metric == "multi-tile",
        lookup_count=len(lookups),
        lookups=(kernels.PushLookup * len(lookups))(*lookups),
        threads=tracker.threads,
    )
    for answer in Job(request, tracker, _("Proving"), proves=True):
        yield path_through(answer, board.width) if answer else None


@lru_cache(maxsize=32)
def _canonical_form(
    size: Size, homes: tuple[int, ...], blank: int | None, metric: Metric
) -> tuple[Symmetry, PushDatabase]:
    """The symmetry that takes a goal nearest the top left, and the database that it then has."""

    def mapped(symmetry: Symmetry) -> tuple[int | None, tuple[int, ...]]:
        cells = tuple(sorted(symmetry[home] for home in homes))
        return None if blank is None else symmetry[blank], cells

    symmetry = min(upright_symmetries(*size), key=mapped)
    end, cells = mapped(symmetry)
    return symmetry, PushDatabase(min(size), max(size), cells, end, metric)


def _lookups(
    database: PushDatabase, address: int, symmetry: Symmetry, homes: tuple[int, ...]
) -> list[kernels.PushLookup]:
    """One for each heuristic and reflection. The database's table is at `address`."""
    reflections = upright_symmetries(database.width, database.height)
    lookups = []
    for reflection in reflections[: 2 if database.has_reflected_lookup else 1]:
        cells = tuple(reflection[cell] for cell in symmetry)
        member = {cells[home]: number for number, home in enumerate(homes)}
        for patterns in database.heuristics:
            groups = [
                kernels.PushGroup(
                    table=address + database.offsets[pattern].start,
                    tiles=len(pattern.homes),
                    members=tuple(member[home] for home in pattern.homes),
                )
                for pattern in patterns
            ]
            lookup = kernels.PushLookup(
                cells=cells,
                transposed=abs(cells[1] - cells[0]) != 1,
                group_count=len(groups),
                groups=(kernels.PushGroup * len(groups))(*groups),
            )
            lookups.append(lookup)
    return lookups
