"""Each stage of each method, checked on the stickers."""

import random
import re
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pytest

from unshuffle import LimitError
from unshuffle.cube import Algorithm, Cube
from unshuffle.cube.algorithm import rotations
from unshuffle.cube.algorithms import ergonomics, find_set
from unshuffle.cube.algorithms.cases import cases_of
from unshuffle.cube.algorithms.recognition import TO_FRONT_RIGHT, case_solved_by
from unshuffle.cube.methods import HumanMethod, SpeedMethod, regenerate
from unshuffle.cube.methods.algorithms import algorithms_for
from unshuffle.cube.model import geometry
from unshuffle.cube.moves import FACE_MOVES
from unshuffle.limits import Limits
from unshuffle.tracker import Tracker
from unshuffle.twisty.colours import COLOUR_NAMES
from unshuffle.twisty.stages import solving

METHODS = ("roux", "cfop", "beginner")
CROSS, SLOTS = ("DF", "DR", "DB", "DL"), ("FR", "FL", "BR", "BL")
TOP_CORNERS = ("URF", "UFL", "ULB", "UBR")


def cubes(count):
    chance = random.Random(count)
    for _ in range(count):
        moves = Algorithm(tuple(chance.choices(FACE_MOVES, k=60))) + chance.choice(rotations())
        yield Cube.solved("".join(chance.sample("WYROGB", 6))).apply(moves)


def solve(cube, method, bottom=None, left_handed=False, **limits):
    kind = HumanMethod if method == "beginner" else SpeedMethod
    return kind(method, None, bottom, left_handed).solve(cube, Tracker(Limits(**limits)))


def after_each_stage(cube, solution):
    for stage in solution.stages:
        cube = cube.apply(stage.moves)
        yield cube


stickers_of = cache(geometry.piece)


def home(cube, names, scheme=None):
    """Those of the named pieces that are solved, each as its set of colours."""
    solved = geometry.THREE.solved(scheme or cube.scheme)
    places = map(stickers_of, names)
    return {
        frozenset(solved[at] for at in place)
        for place in places
        if all(cube.colours[at] == solved[at] for at in place)
    }


def top_is_one_colour(cube, stickers=range(9)):
    return len({cube.colours[at] for at in stickers}) == 1


def pairs(cube):
    return sum(len(home(cube, (slot, f"D{slot}"))) == 2 for slot in SLOTS)


@pytest.mark.parametrize("left_handed", [False, True])
@pytest.mark.parametrize("method", METHODS)
def test_stages_join_into_the_solution(method, left_handed):
    for cube, bottom in zip(cubes(12), "WYROGB" * 2, strict=True):
        solution = solve(cube, method, bottom, left_handed)
        assert solution.moves.split() == " ".join(each.moves for each in solution.stages).split()
        assert solution.length == Algorithm.parse(solution.moves).length()
        end = cube.apply(solution.moves)
        assert end.is_solved
        assert end.scheme[3] == bottom
        assert all(COLOUR_NAMES[bottom] in each.note for each in solution.stages[:2])


@pytest.mark.parametrize(("left_handed", "first", "second"), [(False, *"LR"), (True, *"RL")])
def test_roux_stages(left_handed, first, second):
    def block(side):
        return (side, f"D{side}", f"F{side}", f"B{side}", f"DF{side}", f"DB{side}")

    for cube in cubes(20):
        solution = solve(cube, "roux", left_handed=left_handed)
        one, two, corners, end = after_each_stage(cube, solution)
        assert len(home(one, block(first), end.scheme)) == 6
        for later in (two, corners):
            assert len(home(later, block(first) + block(second), end.scheme)) == 12
        turned = (corners.apply(auf) for auf in ("", "U", "U2", "U'"))
        assert any(len(home(each, TOP_CORNERS, end.scheme)) == 4 for each in turned)
        assert set(solution.stages[1].moves) <= set(f"{second}{second.lower()}MU2' ")
        assert set(solution.stages[3].moves) <= set("MU2' ")
        assert ("on the right" if left_handed else "on the left") in solution.stages[0].note


def test_cfop_stages():
    for cube in cubes(20):
        solution = solve(cube, "cfop")
        states = list(after_each_stage(cube, solution))
        assert all(len(home(each, CROSS)) == 4 for each in states)
        assert all(pairs(each) >= min(4, number) for number, each in enumerate(states))
        assert top_is_one_colour(states[5])
        for stage, state in zip(solution.stages[1:5], states[1:5], strict=True):
            named = re.search(r"Pair the (\w+) and (\w+) edge", stage.note).groups()
            assert frozenset(name[0].upper() for name in named) in home(state, SLOTS)


def test_beginner_stages():
    for cube in cubes(100):
        solution = solve(cube, "beginner")
        states = list(after_each_stage(cube, solution))
        for layer, names in enumerate((CROSS, [f"D{slot}" for slot in SLOTS], SLOTS)):
            for number, state in enumerate(states[4 * layer :], 1):
                # Until the first move, the cube may still be held with another colour down.
                assert state == cube or len(home(state, names)) >= min(4, number)
        assert all(top_is_one_colour(state, (1, 3, 4, 5, 7)) for state in states[12:])
        assert all(map(top_is_one_colour, states[13:]))
        assert len(home(states[14], TOP_CORNERS)) == 4
        assert states[15].scheme[3] == "W"


@pytest.mark.parametrize("method", METHODS)
def test_a_solved_cube_costs_nothing(method):
    solution = solve(Cube(), method)
    assert (solution.moves, solution.optimal) == ("", True)
    assert all("already done" in stage.note for stage in solution.stages)


@pytest.mark.parametrize(
    ("method", "setup", "done"),
    [
        ("roux", "M U M' U2 M U' M2 U", 3),
        ("roux", "R U R' U R U2 R' z", 2),
        ("cfop", "R U R' U' R' F R2 U' R' U' R U R' F' x", 6),
        ("cfop", "R U R' U2 R U' R'", 4),
        ("beginner", "z2 F R U R' U' F' x", 12),
    ],
)
def test_stages_that_are_done_cost_nothing(method, setup, done):
    stages = solve(Cube.parse(setup), method).stages
    assert [stage.moves for stage in stages[:done]] == [""] * done


@pytest.mark.parametrize("left_handed", [False, True])
def test_last_layer_cases_are_named(left_handed):
    for case in cases_of("pll"):
        stages = solve(case.cube, "cfop", "W", left_handed).stages
        assert f"the {case.name} perm" in stages[-1].note
    stages = solve(Cube.parse("R U2 R' U' R U' R'"), "cfop", left_handed=left_handed).stages
    assert "OLL 27 (Sune)" in stages[-2].note


@pytest.mark.parametrize("name", ["oll", "pll", "cmll"])
def test_every_case_has_an_algorithm_as_short_and_as_easy_as_the_usual(name):
    stored, usual = algorithms_for(name), regenerate.usual(name)
    assert list(stored) == list(usual) == [case.name for case in cases_of(name)]
    for case, moves in stored.items():
        ours, theirs = Algorithm.parse(moves), Algorithm.parse(str(usual[case]))
        assert case_solved_by(name, ours).name == case_solved_by(name, theirs).name == case
        assert ours.length() <= theirs.length()
        assert ergonomics(ours) <= ergonomics(theirs)


def test_the_finder_makes_the_aa_perm_in_nine_as_easily_as_people_do():
    [entry] = find_set("pll", "R F B", cases=["Aa"], sort="ergonomics").entries
    assert entry.solutions[0].length == Algorithm.parse(algorithms_for("pll")["Aa"]).length() == 9
    assert entry.solutions[0].ergonomics <= ergonomics(algorithms_for("pll")["Aa"])


def test_every_f2l_case_has_algorithms_for_two_slots_or_more():
    solved = Counter()
    for slot in TO_FRONT_RIGHT:
        for case, moves in algorithms_for(f"f2l-{slot}").items():
            assert case_solved_by("f2l", Algorithm.parse(moves), slot).name == case
            solved[case] += 1
    assert all(solved[case.name] >= 2 for case in cases_of("f2l"))


@pytest.mark.parametrize(("method", "bar"), [("roux", 36), ("cfop", 46), ("beginner", 140)])
def test_mean_lengths(method, bar):
    assert sum(solve(cube, method).length for cube in cubes(25)) <= 25 * bar


def test_time_buys_a_wider_beam(monkeypatch):
    monkeypatch.setattr(solving, "BREADTHS", (1 / 16, 1, 4))
    saved = [
        solve(cube, "cfop").length - solve(cube, "cfop", time=1000).length for cube in cubes(2)
    ]
    assert min(saved) >= 0
    assert max(saved) > 0


def test_time_changes_nothing_where_rules_leave_no_choice():
    for cube in cubes(2):
        assert solve(cube, "beginner", time=1000).moves == solve(cube, "beginner").moves


def test_threads_get_the_same_answers():
    def moves(cube):
        return solve(cube, "cfop").moves

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(moves, cubes(6))) == list(map(moves, cubes(6)))


def test_a_cancel_stops_it():
    cancel = threading.Event()
    cancel.set()
    with pytest.raises(LimitError, match="Cancelled"):
        solve(next(cubes(1)), "roux", cancel=cancel)
