import json

import pytest

from unshuffle import Solution, cube, tiles
from unshuffle.cube import Cube
from unshuffle.cube.solvers import two_phase
from unshuffle.limits import Limits
from unshuffle.tiles import solving
from unshuffle.tracker import Tracker

ANSWER = Solution(moves="R U", length=2)


@pytest.mark.parametrize(("bound", "optimal"), [(1, False), (2, True)])
def test_an_answer_is_optimal_when_the_bound_meets_it(bound, optimal):
    tracker = Tracker()
    tracker.lower_bound = bound
    stamped = tracker.stamp(ANSWER)
    assert (stamped.lower_bound, stamped.optimal) == (bound, optimal)


def test_a_bound_above_an_answer_is_an_error_whichever_comes_first():
    bound_first, answer_first = Tracker(), Tracker()
    bound_first.lower_bound = 3
    answer_first.improve(ANSWER)
    for contradict in (
        lambda: bound_first.stamp(ANSWER),
        lambda: bound_first.improve(ANSWER),
        lambda: setattr(answer_first, "lower_bound", 3),
        lambda: Tracker().stamp(Solution(moves="R U", length=2, lower_bound=3)),
    ):
        with pytest.raises(RuntimeError, match="shorter than 3 moves, yet one has 2"):
            contradict()


def test_a_heuristic_that_overestimates_proves_nothing(monkeypatch):
    monkeypatch.setattr(solving, "plain_bound", lambda *_: 10_000)
    with pytest.raises(RuntimeError, match="proof is broken"):
        tiles.solve(tiles.scramble("5x5", seed=1))


def test_a_command_reports_a_broken_proof_with_no_answer(cli, monkeypatch):
    monkeypatch.setattr(solving, "plain_bound", lambda *_: 10_000)
    board = tiles.scramble("5x5", seed=1)
    done = cli("tiles", "solve", board)
    assert (done.returncode, done.stdout, done.stderr.count("report this")) == (1, "", 1)
    record = json.loads(cli("tiles", "solve", board, "--json").stdout)
    assert (record["status"], "moves" in record) == ("limit", False)
    assert "proof is broken" in record["problems"][0]["message"]


def test_the_bound_for_one_cube_that_fits_a_goal_is_not_the_goal_s(monkeypatch):
    def proving_much(pieces, faces, effort, tables, tracker):
        yield from answers(pieces, faces, effort, tables, tracker)
        tracker.lower_bound = 19
        tracker.report("Searching")
        stood_in.append(pieces)

    start, answers, stood_in, seen = cube.scramble(1), two_phase.answers, [], []
    monkeypatch.setattr(two_phase, "answers", proving_much)
    monkeypatch.setattr("unshuffle.cube.solvers.partial.PROVED", 3)
    goal = Cube("*" * 4 + Cube().colours[4:])
    solution = cube.solve(str(start), goal=goal, progress=seen.append)
    assert stood_in
    assert max(progress.lower_bound for progress in seen) == solution.lower_bound == 4


def test_a_build_within_a_part_is_off_the_clock(monkeypatch):
    now = [0]
    monkeypatch.setattr("unshuffle.tracker.perf_counter", lambda: now[0])
    tracker = Tracker(Limits(time=10))
    with tracker.for_part(5) as part:
        now[0] += 1
        with part.off_the_clock():
            now[0] += 60
    assert (part.remaining, tracker.remaining) == (4, 9)
