import pickle
import random
import threading
from dataclasses import replace
from itertools import permutations

import pytest

from unshuffle import LimitError, ParseError, tree
from unshuffle.limits import Limits
from unshuffle.tiles.suboptimal.beam import BeamSearch
from unshuffle.tiles.suboptimal.weights import tuned
from unshuffle.tracker import Tracker
from unshuffle.tree.direct import slide_directly
from unshuffle.tree.labels import best_labels
from unshuffle.tree.obstacles import obstacles
from unshuffle.tree.solving import SlidingTreeSearch
from unshuffle.tree.targets import TUNED, near_targets


def targets_of(board, seed=0):
    return near_targets(board, Tracker(Limits(threads=1)), seed, steps=300_000)


def edited(board, change):
    """The board with its first corner piece changed."""
    tiles = list(board.tiles)
    cell = next(cell for cell, tile in enumerate(tiles) if tile in (3, 6, 9, 12))
    tiles[cell] = change(tiles[cell])
    return replace(board, tiles=tuple(tiles))


@pytest.mark.parametrize("size", [3, 4, 6, 9])
def test_every_target_is_a_whole_tree_and_the_beam_reaches_one(size):
    board = tree.generate(size, seed=size)
    targets = targets_of(board)
    for target in targets[::10]:
        arranged = replace(board, tiles=target.arrange(board.tiles))
        assert (target.misfits, len(arranged.largest_tree)) == (0, size * size - 1)
    beam = BeamSearch(size, size, board.blank, [target.goals for target in targets], tuned("tree"))
    verdict = tree.judge(board, beam.search(Tracker(), 1000).moves)
    assert verdict.complete
    assert verdict.score > 850_000 or size < 6


@pytest.mark.parametrize("size", [3, 6, 10])
def test_new_labels_make_the_same_trees_and_can_be_reached(size):
    board, tracker = tree.generate(size, 2), Tracker(Limits(threads=1))
    targets = targets_of(board)[:5]
    starts = best_labels(board, targets, tuned("tree"), tracker)
    trees = {tuple(target.arrange(board.tiles)) for target in targets}
    assert len(set(map(tuple, starts))) == len(starts) >= len(targets)
    assert size == 3 or starts[0] not in [target.goals for target in targets]
    for goals in starts[:: 1 + len(starts) // 10]:
        assert tuple(targets[0]._replace(goals=goals).arrange(board.tiles)) in trees
        beam = BeamSearch(size, size, board.blank, [goals], tuned("tree"))
        assert tree.judge(board, beam.complete(beam.search(tracker, 200), tracker)).complete


def test_labels_with_no_time_come_from_the_first_target():
    board, tracker = tree.generate(6, 2), Tracker(Limits(threads=1))
    targets = targets_of(board)
    hurried = best_labels(board, targets, tuned("tree"), tracker, seconds=1e-9)
    assert len(targets) > 1
    assert hurried == best_labels(board, targets[:1], tuned("tree"), tracker) != []


def test_fixed_work_gives_the_same_targets():
    board = tree.generate(6, seed=1)
    assert targets_of(board) == targets_of(board) != targets_of(board, seed=1)


def test_like_tiles_are_matched_at_least_cost_but_for_one_swap_to_mend_parity():
    board, distance_costs = tree.generate(5, seed=2), TUNED.distance_costs()

    def cost(cells, goals):
        pairs = zip(cells, goals, strict=True)
        return sum(distance_costs[abs(a // 5 - b // 5) * 16 + abs(a % 5 - b % 5)] for a, b in pairs)

    for target in targets_of(board)[:30]:
        dearer = 0
        for kind in set(board.tiles) - {0}:
            cells = [cell for cell, tile in enumerate(board.tiles) if tile == kind]
            goals = [target.goals[cell] for cell in cells]
            dearer += cost(cells, goals) > min(cost(cells, order) for order in permutations(goals))
        assert dearer <= 1


@pytest.mark.parametrize("size", [4, 5, 8, 16])
def test_direct_placement_reaches_any_arrangement(size):
    board = replace(tree.generate(size, seed=1), max_moves=100_000)
    wanted = random.Random(size).sample(board.tiles, len(board.tiles))
    assert list(board.apply(slide_directly(board, wanted, Tracker())).tiles) == wanted


@pytest.mark.parametrize("method", ["beam", "direct"])
@pytest.mark.parametrize("size", [3, 6, 10])
def test_solve_gives_a_whole_tree_and_its_score_however_short_the_time(method, size):
    board = tree.generate(size, seed=5)
    for time in (1e-6, 0.1):
        solution = tree.solve(str(board), method=method, time=time, threads=2)
        assert solution.complete
        assert solution.score == tree.score(board, solution.moves) > 500_000


def test_far_more_threads_than_cores_do_no_harm():
    assert tree.solve(tree.generate(6, seed=1), time=0.2, threads=1024).complete


def test_a_whole_tree_needs_no_moves():
    solution = tree.solve("cd9/aa2/220")
    assert (solution.moves, solution.score, solution.optimal) == ("", 1_000_000, True)


def test_a_missing_line_is_explained_and_a_large_tree_is_still_given():
    board = edited(tree.generate(5, seed=1), lambda tile: tile & 5)
    with pytest.raises(tree.NoTreeError, match=r"needs 23 joins.*can make 22 at most") as raised:
        tree.solve(board, time=0.2)
    error = pickle.loads(pickle.dumps(raised.value))
    assert error.best.score == tree.score(board, error.best.moves) == error.to_dict()["score"]
    assert 18 <= error.best.tree_size < 24
    assert error.to_dict()["status"] == "unsolvable"


def test_a_loose_end_does_not_stand_in_the_way():
    board = edited(tree.generate(4, seed=1), lambda tile: tile | 5)
    assert tree.solve(board, time=0.3).complete


@pytest.mark.parametrize(
    ("board", "reason"),
    [("555/555/550", "needs 2 tiles that point up"), ("ffff/ffff/ffff/fff0", "loops")],
)
def test_other_obstacles_are_named(board, reason):
    with pytest.raises(tree.NoTreeError, match=reason):
        tree.solve(board, time=0.05)


def test_no_obstacle_is_claimed_for_tiles_that_do_form_a_tree():
    chance, trees = random.Random(0), 0
    for _ in range(20_000):
        tiles = [chance.randrange(16) | chance.randrange(1, 16) for _ in range(9)]
        tiles[chance.randrange(9)] = 0
        board = tree.Board(tuple(tiles), 54)
        if len(board.largest_tree) == 8:
            trees += 1
            assert not obstacles(board)
    assert trees > 100


def test_no_answer_is_longer_than_t():
    with pytest.raises(LimitError, match="within 10 moves") as raised:
        tree.solve(replace(tree.generate(6, seed=1), max_moves=10), time=0.05)
    assert raised.value.best.length <= 10


def test_a_cancel_keeps_the_best_answer():
    cancel, board = threading.Event(), tree.generate(6, seed=2)

    def watch(progress):
        if progress.best.complete:
            cancel.set()

    with pytest.raises(LimitError, match="Cancelled") as raised:
        tree.solve(board, time=600, threads=2, progress=watch, cancel=cancel)
    assert tree.judge(board, raised.value.best.moves).complete


@pytest.mark.parametrize("board", ["111/111/110", replace(tree.generate(6, seed=1), max_moves=1)])
def test_part_of_a_tree_is_never_optimal(board):
    seen = []
    with pytest.raises((tree.NoTreeError, LimitError)) as raised:
        tree.solve(board, time=0.05, progress=seen.append)
    bests = [progress.best for progress in seen] + [raised.value.best]
    assert bests[0].length == 0
    assert {(best.complete, best.optimal, best.lower_bound) for best in bests} == {
        (False, False, 0)
    }
    assert raised.value.to_dict()["optimal"] is False


@pytest.mark.parametrize("stop", [LimitError, KeyboardInterrupt])
@pytest.mark.parametrize("winner", [0, 1])
def test_a_stop_keeps_the_best_answer_of_any_thread(monkeypatch, stop, winner):
    """One search finds a better answer at the last moment, as it is told to stop."""
    board = tree.generate(6, seed=2)
    better = BeamSearch(
        6, 6, board.blank, [each.goals for each in targets_of(board)], tuned("tree")
    )
    moves = better.search(Tracker(), 100).moves
    searching, cancel, seen = threading.Event(), threading.Event(), []

    def improve(search, method):
        try:
            while True:
                searching.set()
                search.tracker.report("Sliding")
        finally:
            if bool(next(search.seeds) >> 32) == winner:
                search.keep(moves)

    def watch(progress):
        seen.append(progress.best.moves)
        if searching.is_set() and not cancel.is_set():
            cancel.set()
            if stop is KeyboardInterrupt:
                raise stop

    monkeypatch.setattr(SlidingTreeSearch, "improve", improve)
    with pytest.raises(stop) as raised:
        tree.solve(
            board,
            time=600,
            threads=2,
            progress=watch,
            cancel=cancel if stop is LimitError else None,
        )
    assert seen[-2] != seen[-1] == moves
    assert stop is KeyboardInterrupt or raised.value.best.moves == moves


@pytest.mark.parametrize("options", [{"method": "best"}, {"time": 0}, {"threads": 0}])
def test_bad_options_are_refused(options):
    with pytest.raises(ParseError, match=next(iter(options))):
        tree.solve("cd9/aa2/202", **options)
