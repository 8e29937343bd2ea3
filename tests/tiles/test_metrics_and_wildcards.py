import pickle
from functools import cache
from itertools import permutations
from random import Random

import pytest

from unshuffle import LimitError, ParseError, UnsolvableError, tiles
from unshuffle.errors import OptionError
from unshuffle.tiles import Board, push_optimal, push_patterns
from unshuffle.tiles.goals import read_any_goal
from unshuffle.tiles.heuristics import plain_bound
from unshuffle.tiles.metrics import METRICS, length_in
from unshuffle.tiles.moves import random_walk
from unshuffle.tiles.suboptimal.partial import position_of
from unshuffle.tiles.suboptimal.push_beam import PushBeam
from unshuffle.tracker import Tracker

EIGHT = "5 2 1/0 8 4/3 6 7"


@cache
def depths(goal, metric):
    """Breadth-first search on bare words, with `*` for every tile that the goal doesn't name."""
    cells, width = goal.replace("/", " ").split(), len(goal.split("/")[0].split())
    free = [] if "0" in cells else [cell for cell, word in enumerate(cells) if word == "*"]
    queue = [(*cells[:cell], "0", *cells[cell + 1 :]) for cell in free] or [tuple(cells)]
    found = dict.fromkeys(queue, 0)
    for board in queue:
        for step in (-width, width, -1, 1):
            child, blank = list(board), board.index("0")
            while 0 <= (cell := blank + step) < len(cells):
                if abs(step) == 1 and cell // width != blank // width:
                    break
                child[blank], child[cell], blank = child[cell], "0", cell
                if (reached := tuple(child)) not in found:
                    found[reached] = found[board] + 1
                    queue.append(reached)
                if metric == "single-tile":
                    break
    return found


def depth_of(board, goal, metric):
    named = {"0", *goal.replace("/", " ").split()}
    words = tuple(str(tile) if str(tile) in named else "*" for tile in board.tiles)
    return depths(goal, metric).get(words)


def cost(solution, metric):
    return solution.multi_tile_length if metric == "multi-tile" else solution.length


def agrees_with_breadth_first_search(board, goal, metric):
    depth = depth_of(board, goal, metric)
    if depth is None:
        with pytest.raises(UnsolvableError, match="parity"):
            tiles.solve(board, goal=goal, metric=metric)
        return
    solution = tiles.solve(board, goal=goal, metric=metric, threads=2)
    assert (cost(solution, metric), solution.lower_bound, solution.optimal) == (depth, depth, True)
    assert depth_of(board.apply(solution.moves), goal, metric) == 0
    assert plain_bound(board, read_any_goal(goal, board.size), metric) <= depth


def shuffled(goal, count):
    cells, width = len(goal.replace("/", " ").split()), len(goal.split("/")[0].split())
    random = Random(goal)
    return [Board(tuple(random.sample(range(cells), cells)), width) for _ in range(count)]


@pytest.fixture
def small_groups(monkeypatch):
    """Groups of three tiles, so that boards small enough to enumerate need several tables."""
    monkeypatch.setattr(push_patterns, "group_size", lambda cells: 3)
    monkeypatch.setattr(push_patterns, "FIFTEEN_PARTITION", "aaab bbcc cddd eeee")
    push_optimal._canonical_form.cache_clear()
    yield
    push_optimal._canonical_form.cache_clear()


def test_the_two_metrics_have_different_shortest_answers():
    single, multi = (tiles.solve(EIGHT, metric=metric) for metric in METRICS)
    assert (multi.multi_tile_length, multi.lower_bound, multi.optimal) == (20, 20, True)
    assert multi.length == len(multi.moves) >= single.length == single.lower_bound == 29
    assert single.multi_tile_length > 20
    assert isinstance(multi, tiles.TilesSolution)
    assert pickle.loads(pickle.dumps(multi)) == multi
    assert multi.to_dict().keys() - single.to_dict().keys() == {"metric"}


GOALS = [
    ("1 2 3/4 5 6/7 8 0", "multi-tile"),
    ("1 2 0 3/4 5 6 7", "multi-tile"),
    *(
        (goal, metric)
        for goal in ("1 2 3/* * */* * *", "* 8 */3 0 1/* 2 5", "* * * 7/* * * 2/* * * *", "* 0/* *")
        for metric in METRICS
    ),
]


@pytest.mark.parametrize(("goal", "metric"), GOALS)
def test_exact_tables_agree_with_breadth_first_search(goal, metric):
    for board in shuffled(goal, 40):
        agrees_with_breadth_first_search(board, goal, metric)


@pytest.mark.usefixtures("small_groups")
@pytest.mark.parametrize(("goal", "metric"), [*GOALS[:2], *GOALS[4:6]])
def test_several_tables_agree_with_breadth_first_search(goal, metric):
    for board in shuffled(goal, 40):
        agrees_with_breadth_first_search(board, goal, metric)


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("goal", ["1 2 0/3 4 5", "1 2 3/* * */* * *", "* * 5/* * */0 * 2"])
def test_a_beam_that_drops_nothing_finds_a_shortest_answer(goal, metric):
    """Direct placement would hide a beam that fails, so this runs one pass alone."""
    for board in shuffled(goal, 8):
        if depth := depth_of(board, goal, metric):
            end = read_any_goal(goal, board.size)
            beam = PushBeam(position_of(board, end), metric, is_blank_free=end.blank is None)
            path, solved = beam.search(Tracker(), max_length=100, seconds=0)
            assert (solved, length_in(metric, path)) == (True, depth)
            assert depth_of(board.apply(path), goal, metric) == 0


@pytest.mark.usefixtures("small_groups")
def test_threads_share_a_fifteen_puzzle():
    board = tiles.scramble("4x4", seed=4)
    one, three = (tiles.solve(board, metric="multi-tile", threads=count) for count in (1, 3))
    assert one.optimal
    assert one.nodes > 100_000  # or the threads were never started
    assert (three.multi_tile_length, three.optimal) == (one.multi_tile_length, True)


@pytest.mark.parametrize("goal", ["1 2/* *", "1 */* 2", "* 1 */2 3 4", "1 * 2/3 * 4"])
def test_parity_with_one_free_tile_and_a_free_blank(goal):
    for each in shuffled(goal, 24):
        agrees_with_breadth_first_search(each, goal, "single-tile")


def test_two_free_tiles_make_every_board_solvable():
    for order in permutations(range(4)):
        assert tiles.solve(Board(order, 2), goal="1 */* 0").optimal


@pytest.mark.parametrize(
    "goal",
    [
        "123/***/***",
        "1 2 3\n* * *\n* * * # row",
        "1,2,3,*,*,*,*,*,*",
        "1 2 3/＊＊＊/＊＊＊",
        [[1, 2, 3], ["*"] * 3, ["*"] * 3],
    ],
)
def test_ways_to_write_stars(goal):
    assert str(read_any_goal(goal, (3, 3))) == "1 2 3/* * */* * *"


@pytest.mark.parametrize(
    "goal", ["1 2 3/4 5 6/7 8 *", "1 * 3/4 5 6/7 8 x", "* goal *\n123/456/780"]
)
def test_goals_that_leave_nothing_open_are_whole_boards(goal):
    assert read_any_goal(goal, (3, 3)) == Board.parse("123/456/780")


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"goal": "1 1 3/* * */* * *"}, ParseError, "Tile 1 is repeated"),
        ({"goal": "1 2 9/* * */* * *"}, ParseError, "Tile 9 is out of range"),
        ({"goal": "1 2/* *"}, ParseError, "2x2"),
        ({"metric": "mtm"}, OptionError, "multi-tile"),
        ({"metric": "multi-tile", "astar": "manhattan"}, OptionError, "--astar"),
        ({"goal": "123/***/***", "astar": "manhattan"}, OptionError, "--astar"),
    ],
)
def test_bad_options(options, error, cause):
    with pytest.raises(error, match=cause):
        tiles.solve(EIGHT, **options)


def test_a_board_has_no_stars():
    with pytest.raises(ParseError, match="can't be read"):
        tiles.solve("1 2 3/* * */* * 0")
    with pytest.raises(OptionError, match="names every tile"):
        tiles.scramble("3x3", goal="123/***/***")


def test_a_large_board_takes_fewer_pushes():
    board = tiles.scramble("6x6", seed=1)
    single, multi = (tiles.solve(board, metric=metric, time=0.25) for metric in METRICS)
    assert multi.lower_bound < multi.multi_tile_length < 0.9 * single.multi_tile_length
    assert not multi.optimal


@pytest.mark.parametrize("size", [(6, 5), (2, 19), (18, 17)])
@pytest.mark.parametrize("stars", [2, 3, 20])
def test_large_boards_meet_goals_with_stars_anywhere(size, stars):
    random = Random(stars)
    board = tiles.scramble(size, seed=stars)
    goal = list(board.apply(random_walk(board.blank, size, 5000, random)).tiles)
    for cell in [goal.index(0), *random.sample(range(len(goal)), stars)][stars % 2 :]:
        goal[cell] = "*"
    moves = tiles.solve(board, size=size, goal=goal, metric=METRICS[stars % 2], time=0.03).moves
    pairs = zip(board.apply(moves).tiles, goal, strict=True)
    assert all(wanted in (tile, "*") for tile, wanted in pairs)


def test_a_proof_that_is_out_of_reach_says_so():
    with pytest.raises(LimitError, match="24 tiles") as caught:
        tiles.solve(tiles.scramble("6x6", seed=1), metric="multi-tile", optimal=True)
    assert caught.value.best.lower_bound < caught.value.best.multi_tile_length


def test_check_counts_in_the_metric():
    verdict = tiles.check(EIGHT, tiles.solve(EIGHT, metric="multi-tile").moves, metric="multi-tile")
    assert (verdict.optimal, verdict.best_length, verdict.first_detour) == (True, 20, None)
    verdict = tiles.check("1 2 3/4 5 6/0 7 8", "RRUDLLRR", metric="multi-tile")
    assert (verdict.length, verdict.multi_tile_length, verdict.best_length) == (8, 5, 1)
    assert (verdict.optimal, verdict.first_detour) == (False, 2)


def test_check_with_stars():
    assert tiles.check("1 0 3/4 2 6/7 5 8", "D", goal="123/***/***").optimal
    with pytest.raises(UnsolvableError, match="2 tiles out of place"):
        tiles.check("1 0 3/4 2 6/7 5 8", "L", goal="123/***/***")
    with pytest.raises(UnsolvableError, match="the blank is not where"):
        tiles.check("1 0 3/4 2 6/7 5 8", "D", goal="123/***/**0")


@pytest.mark.parametrize("named", ["An 8x2", "An 18x2", "An 80x2", "A 100x2", "A 2x8"])
def test_a_size_has_the_article_that_it_is_said_with(named):
    size = named.split()[1]
    with pytest.raises(ParseError, match=f"^{named} board"):
        Board.parse("1 2 3 0", size)
    assert f"{named} sliding" in tiles.scramble(size, seed=1).svg()


@pytest.mark.parametrize(
    ("goal", "fails_every_board"),
    [
        ("1 1 3/* * */* * *", True),
        ("1 2 3/? ? ?/* * *", True),
        ("1 2 3/* */* * *", True),
        ("1 2 3 * * *", False),
        ("1 2 3/* * *", False),
        ("1 1/* *", False),
    ],
)
def test_a_goal_stops_a_batch_unless_its_fault_may_be_the_size(goal, fails_every_board):
    with pytest.raises(ParseError) as caught:
        tiles.check(EIGHT, goal=goal)
    assert isinstance(caught.value, OptionError) == fails_every_board
