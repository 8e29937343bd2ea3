import csv
import random
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from unshuffle import LimitError, ParseError, tiles
from unshuffle.engine import store
from unshuffle.engine.driver import Job
from unshuffle.engine.table import Table
from unshuffle.limits import Limits
from unshuffle.tiles import Board, kernels, optimal, solving
from unshuffle.tiles.goals import named_goal
from unshuffle.tiles.heuristics import HEURISTICS, homes_of, linear_conflict
from unshuffle.tiles.moves import exits
from unshuffle.tiles.patterns import PatternDatabase
from unshuffle.tracker import Tracker

HARD = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1"
"""One of the 17 boards that need 80 moves."""


def wander(board, moves, rng):
    last = None
    for _ in range(moves):
        onward = [move for move, cell in exits(board.blank, *board.size).items() if cell != last]
        last, board = board.blank, board.apply(rng.choice(onward))
    return board


def built_counts(database, group, threads=1):
    table = Table.blank(database.recipe.size)
    request = kernels.PatternRequest(database.pattern(group, table.address), threads)
    [counts] = Job(request, Tracker()).run()
    return counts, table


@pytest.mark.parametrize(("width", "height", "deepest"), [(2, 2, 6), (2, 3, 21), (2, 4, 36)])
def test_whole_boards_have_their_published_depths(width, height, deepest):
    database = PatternDatabase(width, height, 0)
    assert len(built_counts(database, database.partitions[0][0])[0]) == deepest + 1


def test_the_eight_puzzle_has_its_published_counts():
    counts, _ = built_counts(PatternDatabase(3, 3, 0), tuple(range(1, 9)))
    assert counts[:8] + counts[-3:] == [1, 2, 4, 8, 16, 20, 39, 62, 760, 221, 2]
    assert (sum(counts), len(counts)) == (181_440, 32)


def test_a_group_is_counted_as_a_plain_search_counts_it():
    """A state is the group's cells and the blank's region. Other tiles move for free."""

    def state(cells, blank):
        region = [blank]
        for cell in region:
            region += set(exits(cell, 4, 4).values()) - {*cells, *region}
        return cells, frozenset(region)

    group = (13, 14, 15)
    queue = [state(group, 0)]
    depths = {queue[0]: 0}
    for cells, region in queue:
        for cell in cells:
            for target in region.intersection(exits(cell, 4, 4).values()):
                child = state(tuple(target if each == cell else each for each in cells), cell)
                if child not in depths:
                    depths[child] = depths[cells, region] + 1
                    queue.append(child)
    assert dict(enumerate(built_counts(PatternDatabase(4, 4, 0), group)[0])) == Counter(
        depths.values()
    )


def test_threads_build_the_same_table():
    database = PatternDatabase(3, 4, 0)
    group = max(database.offsets, key=len)
    alone, together = (built_counts(database, group, threads)[1] for threads in (1, 3))
    assert alone.bytes == together.bytes


def test_the_automaton_refuses_detours_but_keeps_a_shortest_path_to_every_board(distances):
    table = Table.blank(kernels.AUTOMATON_BYTES)
    Job(kernels.AutomatonRequest(2, 4, 20_000, table.address), Tracker()).run()
    automaton = table.bytes.cast("H")
    start = Board.parse("1 2/3 0/4 5/6 7")
    depths = distances(str(start))
    level, reached = {(start, 1 + start.blank)}, {start.tiles}
    for depth in range(1, max(depths.values()) + 1):
        level = {
            (board.apply(move), after)
            for board, state in level
            for number, move in enumerate("UDLR")
            if (after := automaton[4 * state + number])
        }
        shortest = {(board, state) for board, state in level if depths[board.tiles] == depth}
        assert depth > 12 or len({board for board, _ in shortest}) == len(level)
        level = shortest
        reached |= {board.tiles for board, _ in level}
    assert reached == set(depths)


@pytest.mark.parametrize(
    "goal", ["1 2/3 0", "4 0 2/1 5 3", "1 2/0 3/5 4", "1 2 3 4/5 6 0 7", "1 2 3/4 5 6/7 8 0"]
)
def test_lengths_equal_breadth_first_search(goal, distances):
    depths, end = distances(goal), Board.parse(goal)
    for each in [*random.Random(1).choices(list(depths), k=200), *list(depths)[-2:]]:
        solution = tiles.solve(Board(each, end.width), goal=end)
        assert (solution.length, solution.optimal) == (depths[each], True)


@pytest.mark.parametrize(
    ("width", "height", "blanks"),
    [
        (3, 3, range(9)),
        (5, 2, (0, 7, 9)),
        (3, 4, (2, 4, 7, 11)),
        (4, 3, (0, 6)),
        (4, 4, range(16)),
        (5, 3, (4,)),
        (2, 8, (15,)),
    ],
)
def test_any_shape_and_goal_agrees_with_astar(width, height, blanks):
    rng = random.Random(2)
    for blank in blanks:
        order = rng.sample(range(1, width * height), width * height - 1)
        goal = Board((*order[:blank], 0, *order[blank:]), width)
        for moves in (1, 15, 26):
            board = wander(goal, moves, rng)
            proved = tiles.solve(board, goal=goal)
            assert board.apply(proved.moves) == goal
            assert proved.length == tiles.solve(board, goal=goal, astar="linear-conflict").length


@pytest.mark.parametrize(
    ("board", "length"),
    [("2 3 4 1 5 x 7 6 8", 19), ("2 8 x 6 7 3 1 4 5", 18), ("8 6 7/2 5 4/3 0 1", 31)],
)
def test_known_lengths(board, length):
    assert tiles.solve(board).length == length


def test_korfs_hundred(data):
    with (data / "tiles" / "korf100.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    lengths = [tiles.solve(row["tiles"], goal="first", optimal=True).length for row in rows]
    assert lengths == [int(row["optimal"]) for row in rows]
    assert sum(lengths) == 5305


def test_a_board_and_its_inverse_are_equally_far():
    """Random 15-puzzles are beyond A*, but the two directions use different parts of the tables."""
    goal = named_goal("last", (4, 4))
    for seed in range(6):
        board = tiles.scramble(seed=seed)
        assert tiles.solve(board).length == tiles.solve(goal, goal=board).length


def test_threads_and_the_portable_kernel_agree(monkeypatch):
    board, goal = Board.parse("14 7 8 2/13 11 10 4/9 12 5 0/3 6 1 15"), named_goal("first", (4, 4))

    def search(threads):
        tracker = Tracker(Limits(threads=threads))
        return optimal.shortest_path(board, goal, "small", tracker), tracker.nodes

    path, nodes = search(1)
    assert nodes > 100_000  # enough for threads to be used
    shared = search(4)[0]
    assert (len(shared), board.apply(shared)) == (len(path), goal)
    monkeypatch.setenv("UNSHUFFLE_PORTABLE", "1")
    assert search(1) == (path, nodes)


def test_callers_may_share_the_tables():
    boards = [tiles.scramble("4x3", seed=seed) for seed in range(40)]
    with ThreadPoolExecutor(4) as pool:
        together = [each.length for each in pool.map(tiles.solve, boards)]
    assert together == [tiles.solve(board).length for board in boards]


def test_without_time_for_a_proof_the_best_answer_comes_with_its_bound():
    solution = tiles.solve(HARD, time=0.05, threads=1, tables="small")
    assert Board.parse(HARD).apply(solution.moves) == named_goal("last", (4, 4))
    assert not solution.optimal
    assert 60 <= solution.lower_bound < 80 <= solution.length
    with pytest.raises(LimitError) as caught:
        tiles.solve(HARD, time=0.001, optimal=True, tables="small")
    assert caught.value.best.lower_bound < 80 <= caught.value.best.length


def test_progress_shows_the_bound_rising_until_cancelled():
    tiles.solve(tiles.scramble(seed=0))
    stop, bounds = threading.Event(), []

    def watch(progress):
        bounds.append(progress.lower_bound)
        if progress.lower_bound >= 72:
            stop.set()

    with pytest.raises(LimitError, match="Cancelled"):
        tiles.solve(HARD, optimal=True, tables="small", progress=watch, cancel=stop)
    assert bounds == sorted(bounds)
    assert {68, 70, 72} <= set(bounds)


@pytest.mark.parametrize("size", [(6, 3), (6, 6)])
def test_larger_boards_are_proved_when_asked(size):
    board = wander(named_goal("last", size), 30, random.Random(5))
    shortest = tiles.solve(board, astar="linear-conflict").length
    assert linear_conflict(homes_of(board, named_goal("last", size)), size[0]) < shortest
    solution = tiles.solve(board, optimal=True)
    assert (solution.length, solution.optimal) == (shortest, True)


def test_larger_boards_get_a_short_answer_and_a_bound():
    board = tiles.scramble("7x5", goal="snail", seed=1)
    solution = tiles.solve(board, goal="snail", time=0.05, notation="tile")
    assert board.apply(solution.moves, "tile") == named_goal("snail", (7, 5))
    assert 0 < solution.lower_bound < solution.length
    assert solution.multi_tile_length == sum(map(str.isalpha, solution.moves))


@pytest.mark.parametrize(("width", "height"), [(2, 12), (3, 8), (4, 4), (4, 6), (5, 5)])
def test_partitions_share_out_every_tile_whatever_the_goal(width, height):
    for blank in range(width * height):
        for database in optimal._canonical_form(width, height, blank)[1:]:
            if database.large and not database.has_large:
                continue
            assert database.partitions
            for partition in database.partitions:
                cells = sorted([database.blank, *(cell for group in partition for cell in group)])
                assert cells == list(range(width * height))
                assert len(partition) <= kernels.MAX_GROUPS


def test_a_wrong_answer_is_never_returned(monkeypatch):
    monkeypatch.setattr(solving, "ida_star", lambda *_: iter(["L"]))
    with pytest.raises(RuntimeError, match="don't solve"):
        tiles.solve("1 2 3/4 5 6/7 0 8")


@pytest.mark.parametrize("size", [(3, 3), (3, 4)])
def test_a_table_of_noise_crashes_nothing(size, monkeypatch, tmp_path):
    monkeypatch.setenv("UNSHUFFLE_CACHE", str(tmp_path))
    table = store.cache().open(PatternDatabase(*size, 0).recipe, Tracker())
    table.bytes[:] = random.Random(3).randbytes(len(table.bytes))
    board, goal = tiles.scramble(size, seed=1), named_goal("last", size)
    path = optimal.shortest_path(board, goal, "small", Tracker(Limits(0.05)))
    assert path is None or board.apply(path) != goal


@pytest.mark.parametrize("heuristic", HEURISTICS)
def test_heuristics_never_overestimate(heuristic, distances):
    goal = Board.parse("1 2 3/4 5 0")
    for each, depth in distances(str(goal)).items():
        assert HEURISTICS[heuristic](homes_of(Board(each, 3), goal), 3) <= depth


def test_one_tile_leaves_the_row_3_1_2():
    homes = homes_of(Board.parse("312/456/780"), named_goal("last", (3, 3)))
    assert [estimate(homes, 3) for estimate in HEURISTICS.values()] == [3, 4, 6]


def test_astar_expands_fewer_nodes_with_a_better_heuristic():
    solutions = [tiles.solve("2 8 x 6 7 3 1 4 5", astar=name) for name in HEURISTICS]
    assert {(each.length, each.optimal) for each in solutions} == {(18, True)}
    assert solutions[0].nodes > solutions[1].nodes > solutions[2].nodes >= 18


def test_astar_stops_at_its_memory_limit():
    with pytest.raises(LimitError, match=r"limit of 1 MB after expanding [\d,]+ nodes"):
        tiles.solve(HARD, astar="manhattan", memory=1)


@pytest.mark.parametrize(
    "options",
    [
        {"board": None},
        {"board": b"1 2 3 0"},
        {"size": 2.0},
        {"goal": "spiral"},
        {"goal": 7},
        {"goal": "1 1/2 0"},
        {"notation": "arrows"},
        {"astar": "euclid"},
        {"tables": "huge"},
        {"optimal": "no"},
        {"memory": 0},
        {"time": -1},
        {"threads": 0},
    ],
)
def test_bad_arguments_are_refused(options):
    with pytest.raises(ParseError):
        tiles.solve(**{"board": "1 2/0 3"} | options)
