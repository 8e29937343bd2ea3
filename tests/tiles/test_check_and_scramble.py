from collections import Counter
from itertools import islice

import pytest

from unshuffle import LimitError, ParseError, UnsolvableError, tiles
from unshuffle.tiles.goals import named_goal
from unshuffle.tiles.scrambling import scrambles

BOARD = "1 2 3/4 5 6/0 7 8"


def test_a_shortest_answer_is_recognised():
    verdict = tiles.check(BOARD, "L2", notation="tile")
    assert (verdict.length, verdict.multi_tile_length, verdict.optimal) == (2, 1, True)
    assert verdict.first_detour is None


def test_the_first_detour_is_found_wherever_it_is(distances):
    depths = distances("1 2 3/4 5 6/7 8 0")
    board = tiles.Board.parse("2 3 4 1 5 x 7 6 8")
    path = tiles.solve(board).moves
    for made in range(1, len(path) + 1):
        back = path[made - 1].translate(str.maketrans("UDLR", "DURL"))
        verdict = tiles.check(board, path[:made] + back + path[made - 1 :])
        assert (verdict.first_detour, verdict.optimal) == (made + 1, False)
        assert (verdict.length, verdict.best_length) == (21, depths[board.tiles])


@pytest.mark.parametrize(
    ("moves", "told"),
    [
        ("", "After 0 moves the board has 2 tiles out of place"),
        ("R", "1 tile out of place: 1 2 3/4 5 6/7 0 8.$"),
        ("RU", "Move 2 is the first"),
        ("RRR", "Move 3 can't be made"),
        ("LL", "--notation tile"),
    ],
)
def test_moves_that_fail_are_told_where(moves, told):
    with pytest.raises(UnsolvableError, match=told):
        tiles.check(BOARD, moves)


def test_moves_on_a_large_board_are_placed_between_bounds():
    board = tiles.scramble("6x6", seed=1)
    moves = tiles.solve(board, time=0.01).moves
    verdict = tiles.check(board, moves, time=0.01)
    assert verdict.lower_bound < verdict.best_length <= verdict.length == len(moves)
    assert (verdict.optimal, verdict.first_detour) == (False, None)


def test_scrambles_are_uniform(distances):
    counts = Counter(each.tiles for each in islice(scrambles("3x2", "snail", None, 1, None), 7200))
    assert set(counts) == set(distances("1 2 3/0 5 4"))
    # 359 degrees of freedom: one seed in a thousand would pass 448.
    assert sum((count - 20) ** 2 / 20 for count in counts.values()) < 448


def test_a_seed_repeats_its_board():
    assert tiles.scramble(seed=1) == tiles.scramble(seed=1) != tiles.scramble(seed=2)
    assert tiles.scramble(depth=30, seed=1) == tiles.scramble(depth=30, seed=1)


@pytest.mark.parametrize("depth", [0, 1, 2, 13, 28, 31])
def test_an_exact_depth(depth, distances):
    assert distances("1 2 3/4 5 6/7 8 0")[tiles.scramble(3, depth=depth, seed=1).tiles] == depth


@pytest.mark.parametrize(("size", "depth"), [("4x4", 30), ("5x5", 40), ("9x3", 25), ("10x10", 60)])
def test_an_exact_depth_on_larger_boards(size, depth):
    board = tiles.scramble(size, goal="first", depth=depth, seed=1)
    solution = tiles.solve(board, goal="first", astar="linear-conflict")
    assert solution.length == depth
    assert board.apply(solution.moves) == named_goal("first", board.size)


def test_depths_out_of_reach():
    with pytest.raises(UnsolvableError, match="more than 31"):
        tiles.scramble("3x3", depth=32)
    with pytest.raises(ParseError, match="depth"):
        tiles.scramble("3x3", depth=-1)
    for size in ("4x4", "5x5"):
        with pytest.raises(LimitError, match="depth 80"):
            tiles.scramble(size, depth=80, seed=1, time=0.001)
