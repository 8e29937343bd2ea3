"""Drills: which cubes are drawn and how often, and the scrambles that make them."""

import random
import threading
from collections import Counter
from itertools import islice
from math import sqrt

import pytest

from unshuffle import LimitError, ParseError, cube
from unshuffle.cube import Algorithm, Cube
from unshuffle.cube.algorithms.cases import AUFS, cases_of, goal_of
from unshuffle.cube.algorithms.recognition import case_at
from unshuffle.cube.coach.drills import answers, lengths, sets
from unshuffle.cube.coach.drills.disguise import disguised
from unshuffle.cube.methods.algorithms import algorithms_for
from unshuffle.cube.model.colours import COMPETITION_SCHEME
from unshuffle.cube.model.pieces import pieces_moved_by
from unshuffle.tracker import Tracker
from unshuffle.twisty.permutations import permute
from unshuffle.twisty.schemes import group_of

SOLVED = Cube().colours
STEPS = {
    "f2l": ("cross", "f2l"),
    "last-slot": ("x-cross-fl x-cross-bl x-cross-br", "f2l"),
    "ll": ("f2l", "solved"),
    "oll": ("f2l", "oll"),
    "pll": ("oll", "solved"),
    "coll": ("eoll", "coll"),
    "zbll": ("eoll", "solved"),
    "cmll": ("second-block", "cmll"),
    "lse": ("cmll", "solved"),
}
"""The goals that each set's cubes meet, and the one that they don't."""


def meets(state, goal):
    return any(state.apply(auf).matches(goal_of(goal, COMPETITION_SCHEME)) for auf in AUFS)


def drawn(name, count, cases=None):
    return list(islice(sets.cubes_of(name, cases, random.Random(1)), count))


def assert_uniform(values, kinds):
    """Pearson's chi-squared is within four standard deviations of its mean."""
    counts = Counter(values)
    assert len(counts) <= kinds
    expected = counts.total() / kinds
    squares = sum((count - expected) ** 2 for count in counts.values())
    statistic = squares / expected + (kinds - len(counts)) * expected
    assert statistic < kinds - 1 + 4 * sqrt(2 * (kinds - 1))


@pytest.mark.parametrize("name", sets.SETS)
def test_a_scramble_leaves_its_step_to_do_and_its_answer_does_it(name):
    met, unmet = STEPS[name]
    for scramble in islice(cube.scrambles(1, set=name), 3):
        state = Cube().apply(scramble)
        assert all(meets(state, goal) for goal in met.split())
        assert not meets(state, unmet)
        stages = answers.answer_to(name, scramble, COMPETITION_SCHEME)
        end = state.apply(" ".join(stage.moves for stage in stages))
        assert end.scheme[0] == "W"
        assert end.matches(goal_of(unmet, COMPETITION_SCHEME if name == "cmll" else end.scheme))


@pytest.mark.parametrize(
    ("name", "cases", "goal", "positions"),
    [
        ("pll", None, "pll", 288 - 4),
        ("pll", ["H", "Z", "T"], "pll", 4 + 8 + 16),
        ("oll", None, "oll", 216 - 1),
        ("last-slot", None, "f2l", 150 - 1),
        ("coll", ["H"], "coll", 2 * 24),
        ("zbll", ["H Rows"], "solved", 8 * 12),
    ],
)
def test_every_position_of_the_chosen_cases_is_as_likely(name, cases, goal, positions):
    pattern = goal_of(goal).colours
    seen = [permute(pattern, homes) for homes in drawn(name, 2 * positions + 150, cases)]
    assert_uniform(seen, positions)
    assert pattern not in seen


def test_what_a_set_ignores_is_random_and_legal():
    cubes = [pieces_moved_by(homes) for homes in drawn("oll", 300, ["27"])]
    assert all(each.is_legal for each in cubes)
    assert_uniform((each.corners for each in cubes), 24)
    assert_uniform((each.edges for each in cubes), 24)
    roux = [pieces_moved_by(homes) for homes in drawn("cmll", 200, ["Sune Left Bar"])]
    assert_uniform((each.flips for each in roux), 32)
    assert_uniform((each.edges[0] for each in roux), 6)


def test_a_whole_step_has_any_auf():
    assert_uniform((pieces_moved_by(homes).corners for homes in drawn("lse", 100)), 4)


def test_no_step_is_drawn_solved(monkeypatch):
    cubes = [Algorithm.parse(moves).permutation for moves in ("", "U2", "M2 U2 M2 U2")]
    monkeypatch.setattr(sets, "random_homes", lambda *_: cubes.pop(0))
    (homes,) = drawn("lse", 1)
    assert not meets(Cube(permute(SOLVED, homes)), "solved")


@pytest.mark.parametrize("moves", ["R U R'", "R U R' U R U2 R'", algorithms_for("pll")["T"]])
def test_a_scramble_gives_nothing_away(moves):
    chance, short = random.Random(1), Algorithm.parse(moves).inverse()
    scrambles = {disguised(short.permutation, chance, Tracker()) for _ in range(5)}
    assert len(scrambles) > 3
    for scramble in scrambles:
        assert Cube().apply(scramble) == Cube().apply(short)
        assert scramble.length("htm") == len(scramble.simplify()) == 22
        assert len(short) < 7 or str(short) not in str(scramble)


@pytest.mark.parametrize("name", ["f2l", "oll", "pll", "coll", "zbll", "cmll"])
def test_every_case_is_recognised_and_has_an_answer(name):
    chance, goal = random.Random(1), goal_of(name).colours
    for case in cases_of(name):
        homes = next(sets._showing_any_of([case], goal, chance))
        assert case_at(name, homes) == case
        stage = answers._by_algorithm(name, homes)
        end = Cube(permute(SOLVED, homes)).apply(stage.moves)
        assert end.matches(goal_of(name, COMPETITION_SCHEME if name == "cmll" else end.scheme))


@pytest.mark.parametrize(
    ("goal", "length"),
    [
        *(("cross", length) for length in range(1, 9)),
        *(("x-cross", length) for length in (1, 6, 7, 10)),
        *(("first-block", length) for length in (1, 5, 6, 9)),
        *(("x-cross-bl", 3), ("eo-fb", 7), ("eo-ud", 2), ("eo-line", 7), ("eo-cross", 6)),
    ],
)
def test_the_length_is_exact(goal, length):
    scramble = cube.scramble(1, goal=goal, length=length)
    found = cube.find(str(scramble), goal=goal)
    assert (found.length, found.optimal, len(scramble)) == (length, True, 22)


@pytest.mark.parametrize(("goal", "length", "positions"), [("cross", 1, 15), ("eo-fb", 2, 25)])
def test_every_position_at_a_length_is_as_likely(goal, length, positions):
    """The counts are the published ones. EO's positions of 2 have unequal numbers of solutions."""
    pattern = lengths.Distances(goal, Tracker()).pattern
    cubes = list(
        islice(lengths.cubes_at(goal, length, random.Random(1), Tracker()), 12 * positions)
    )
    seen = [permute(pattern, homes) for homes in cubes]
    assert len(set(seen)) == positions
    assert_uniform(seen, positions)
    assert_uniform((pieces_moved_by(homes).corners[0] for homes in cubes), 8)


def test_a_long_length_keeps_just_the_candidates_that_have_it():
    distances, chance = lengths.Distances("cross", Tracker()), random.Random(1)
    cubes = [group_of(Cube().puzzle).random_member(chance) for _ in range(400)]
    kept = [homes for homes, _ in distances.those_at(7, cubes)]
    assert len(kept) == pytest.approx(400 * 34966 / 190080, abs=25)
    for homes in cubes[:20]:
        assert (homes in kept) == (
            cube.find(Cube(permute(SOLVED, homes)), goal="cross").length == 7
        )


def test_a_seed_repeats_a_drill(cli):
    command = ("cube", "scramble", "--set", "PLL", "--case", "t perm", "--case", "Y", "--seed", 7)
    printed = cli(*command, "--count", 6).stdout.splitlines()
    assert printed == list(map(str, islice(cube.scrambles(7, set="pll", cases=["T", "Y"]), 6)))
    names = {answers.case_in("pll", Algorithm.parse(line)).name for line in printed}
    assert names == {"T", "Y"}
    cross = cli("cube", "scramble", "--goal", "XCross", "--length", 3, "--seed", 7).stdout
    assert cross == f"{cube.scramble(7, goal='x-cross', length=3)}\n"


def test_f2l_s_cases_are_those_of_the_last_slot():
    assert cube.scramble(1, set="f2l", cases="5") == cube.scramble(1, set="last-slot", cases="5")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--goal cross --length 9", "length of cross must be a whole number from 1 to 8, not 9"),
        ("--goal x-cross --length 11", "from 1 to 10"),
        ("--goal fb --length 0", "from 1 to 9"),
        ("--goal oll --length 5", "goal must be one of cross"),
        ("--goal crosss --length 5", "goal must be one of cross"),
        ("--goal cross", "go together"),
        ("--length 4", "go together"),
        ("--case T", "Cases need a set"),
        ("--set pll --length 4", "not both"),
        ("--set pll --case Q", "PLL has no case 'Q'"),
        ("--set zbll --case Q", "Choose from H, Pi, U, T, Sune, Antisune, L, PLL, H Columns 1"),
        ("--set lse --case 1", "no named cases"),
        ("--set oll --size 2", "for the 3x3x3"),
    ],
)
def test_a_bad_drill_is_refused(cli, options, message):
    done = cli("cube", "scramble", *options.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_options_are_checked_before_the_first_draw_and_a_draw_can_be_cancelled():
    with pytest.raises(ParseError, match="at least one case"):
        cube.scrambles(set="oll", cases=[])
    cancel = threading.Event()
    with pytest.raises(LimitError, match="Cancelled"):
        cube.scramble(goal="eo-cross", length=10, progress=lambda _: cancel.set(), cancel=cancel)
