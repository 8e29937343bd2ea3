import random
import threading
from dataclasses import replace

import pytest

from unshuffle import LimitError, tiles
from unshuffle.engine.driver import Job
from unshuffle.limits import Limits
from unshuffle.tiles.moves import OPPOSITE, exits
from unshuffle.tiles.suboptimal import suboptimal_paths
from unshuffle.tiles.suboptimal.beam import BeamSearch, PassResult
from unshuffle.tiles.suboptimal.placement import Position, place
from unshuffle.tiles.suboptimal.weights import tuned
from unshuffle.tracker import Tracker


def shuffled(width, height, seed, steps=3000, kinds=None):
    """A position that a random walk made from a goal with its blank anywhere."""
    chance, cells = random.Random(seed), width * height
    wanted = [chance.randrange(kinds) for _ in range(cells)] if kinds else list(range(cells))
    blank = chance.randrange(cells)
    wanted[blank] = cells if kinds else blank
    board = list(wanted)
    for _ in range(steps):
        cell = chance.choice(list(exits(blank, width, height).values()))
        board[blank], board[cell], blank = board[cell], board[blank], cell
    return Position(width, height, board, wanted, blank)


def replayed(position, moves):
    board, blank = list(position.tiles), position.blank
    for move in moves:
        cell = exits(blank, position.width, position.height)[move]
        board[blank], board[cell], blank = board[cell], board[blank], cell
    return board


def beam_of(position):
    return BeamSearch.of(position, tuned("numbered"))


def paths(position, tracker, seconds):
    return list(
        suboptimal_paths(
            position.width, position.height, position.tiles, position.blank, tracker, seconds
        )
    )


SHAPES = [(2, 2), (2, 3), (3, 3), (7, 2), (2, 100), (100, 2), (3, 40), (5, 5), (16, 16), (17, 20)]


@pytest.mark.parametrize(("width", "height"), SHAPES)
@pytest.mark.parametrize("seconds", [0, 0.03])
def test_every_path_solves_any_shape_with_any_goal_and_each_is_shorter(width, height, seconds):
    for seed in range(3):
        position = shuffled(width, height, seed)
        found = paths(position, Tracker(Limits(threads=1)), seconds)
        assert found
        assert all(replayed(position, moves) == position.wanted for moves in found)
        assert [len(moves) for moves in found] == sorted({len(m) for m in found}, reverse=True)


def test_a_solved_board_needs_no_moves():
    assert paths(shuffled(6, 6, seed=0, steps=0), Tracker(), 1) == [""]


def test_there_is_an_answer_even_when_time_is_already_up():
    position = shuffled(12, 12, seed=1)
    [moves] = paths(position, Tracker(Limits(time=1e-9)), 1)
    assert replayed(position, moves) == position.wanted


def test_a_cancel_stops_work_that_has_no_deadline():
    cancel = threading.Event()
    cancel.set()
    with pytest.raises(LimitError, match="Cancelled"):
        paths(shuffled(8, 8, seed=1), Tracker(Limits(cancel=cancel)), 60)


@pytest.mark.parametrize("board", ["8 6 7/2 5 4/3 0 1", "6 4 7/8 5 0/3 2 1"])
def test_a_beam_that_drops_nothing_finds_the_31_moves_of_the_deepest_8_puzzles(board):
    start = tiles.Board.parse(board)
    position = Position(3, 3, start.tiles, (*range(1, 9), 0), start.blank)
    assert len(beam_of(position).search(Tracker(), 200_000).moves) == 31
    assert not beam_of(position).search(Tracker(), 200_000, max_length=30).solved


def test_a_narrow_beam_beats_direct_placement_by_far():
    for seed in range(3):
        beam = beam_of(shuffled(7, 7, seed, steps=20_000))
        direct = beam.complete(PassResult(0, "", solved=False), Tracker())
        assert len(beam.complete(beam.search(Tracker(), 500), Tracker())) < 0.6 * len(direct)


def test_threads_do_not_change_the_answer():
    beam = beam_of(shuffled(5, 6, seed=2))
    assert beam.search(Tracker(Limits(threads=1)), 4000) == beam.search(
        Tracker(Limits(threads=3)), 4000
    )


def test_the_nearest_of_many_starts_is_solved():
    far = shuffled(5, 5, seed=3)
    near = list(range(25))
    other = next(iter(exits(far.blank, 5, 5).values()))
    near[far.blank], near[other] = other, far.blank
    found = replace(beam_of(far), starts=[far.tiles, near, far.tiles]).search(Tracker(), 50)
    assert (found.start, len(found.moves), found.solved) == (1, 1, True)


def test_a_pass_that_is_cut_short_is_completed():
    position = shuffled(8, 8, seed=4)
    beam = beam_of(position)
    found = beam.search(Tracker(), 100)
    half = found._replace(moves=found.moves[: len(found.moves) // 2], solved=False)
    assert replayed(position, beam.complete(half, Tracker())) == position.wanted


@pytest.mark.parametrize("tiles_at_once", [1, 2, 3])
@pytest.mark.parametrize("kinds", [None, 2, 9])
def test_placement_leaves_only_its_window_unsolved(tiles_at_once, kinds):
    for seed in range(4):
        position = shuffled(7, 6, seed, kinds=kinds)
        moves, window = place(position, 12, tiles_at_once, Tracker())
        astray = sum(map(int.__ne__, replayed(position, moves), position.wanted))
        assert len(window.tiles) <= 12
        assert astray == sum(map(int.__ne__, window.tiles, window.wanted))
        assert sorted(window.tiles) == sorted(window.wanted)


@pytest.mark.parametrize(
    "fault",
    [{"width": 17}, {"blank": 9}, {"beam_width": 0}, {"start_count": 0}, {"quota_factor": 0}],
)
def test_the_kernel_refuses_a_malformed_request(fault):
    request = beam_of(shuffled(3, 3, seed=0)).request(10)
    for name, value in fault.items():
        setattr(request, name, value)
    with pytest.raises(RuntimeError, match="refused"):
        Job(request, Tracker()).run()


@pytest.mark.parametrize(("width", "height"), [(3, 3), (4, 2), (2, 5)])
def test_searching_stretches_again_finds_shortcuts(width, height):
    position = shuffled(width, height, seed=1)
    beam, tracker = beam_of(position), Tracker(Limits(threads=1))
    way = min(exits(position.blank, width, height))
    shortest = beam.search(tracker, 100_000).moves
    roundabout = (way + way.translate(OPPOSITE)) * 3 + shortest
    *_, best = beam.refine(PassResult(0, roundabout, solved=True), Tracker(Limits(60, threads=1)))
    assert len(best) == len(shortest)
    assert position.after(best).tiles == position.wanted
