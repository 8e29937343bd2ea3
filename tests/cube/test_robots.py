"""Robots' metrics, and their own times."""

import json
import pickle
import random
from dataclasses import replace

import pytest

from unshuffle import LimitError, ParseError, cube
from unshuffle.cli import main
from unshuffle.cube import Algorithm, Cube
from unshuffle.cube.metrics import length_in
from unshuffle.cube.moves import FACE_MOVES
from unshuffle.cube.scrambling import random_cube
from unshuffle.cube.solvers import metric_search, partial
from unshuffle.cube.solvers.costs import Costs
from unshuffle.cube.solvers.robots import _nearest_metric
from unshuffle.engine import native
from unshuffle.engine.table import Table
from unshuffle.tracker import Tracker

METRICS = ("qtm", "axial", "axial-qtm")
CUBES = [random_cube(random.Random(seed)) for seed in range(8)]
AT_ONCE = "quarter 100\nhalf 190\ntogether 5"
ANY_TOP = "*" * 9 + Cube().colours[9:]


def counted(metric, solution):
    turns = Algorithm(
        tuple(move for move in Algorithm.parse(solution.moves) if not move.is_rotation)
    )
    assert turns == turns.simplify()
    return length_in(metric, turns)


@pytest.mark.parametrize(
    ("metric", "length"), [("htm", 6), ("qtm", 9), ("axial", 4), ("axial-qtm", 6)]
)
def test_each_metric_counts_as_documented(metric, length):
    assert length_in(metric, Algorithm.parse("R2 L' U F2 B2 D")) == length


def test_published_depth_counts_in_quarter_turns():
    table = replace(metric_search.SMALL["qtm"], depths=(6, 10))
    assert table.fill(Table.blank(table.recipe.size), Tracker()) == [
        [1, 4, 34, 312, 2772, 24996, 225949],
        [1, 4, 10, 36, 123, 368, 1192, 3792, 11263, 34352],
    ]


@pytest.mark.parametrize("metric", METRICS)
def test_a_metric_is_well_shorter_than_a_recount(metric):
    own = [cube.solve(each, metric=metric) for each in CUBES]
    assert all(each.apply(found.moves).is_solved for each, found in zip(CUBES, own, strict=True))
    assert [found.length for found in own] == [counted(metric, found) for found in own]
    recounted = sum(counted(metric, cube.solve(each)) for each in CUBES)
    assert sum(found.length for found in own) < 0.93 * recounted
    assert not any(found.optimal for found in own)


def distances_within(metric, depth):
    """By breadth-first search over every pair of turns of one axis."""
    ends = ("", "1", "2", "3")
    runs = [
        f"{a}{i} " * bool(i) + f"{b}{j}" * bool(j)
        for a, b in ("UD", "RL", "FB")
        for i in ends
        for j in ends
    ]
    steps = [each for each in map(Algorithm.parse, runs) if length_in(metric, each) == 1]
    distances, layer = {Cube(): 0}, [Cube()]
    for distance in range(1, depth + 1):
        layer = list(
            {each.apply(step): None for each in layer for step in steps}.keys() - distances
        )
        distances |= dict.fromkeys(layer, distance)
    return distances


@pytest.mark.parametrize(("metric", "depth"), [("qtm", 4), ("axial", 2), ("axial-qtm", 3)])
def test_the_kernel_alone_proves_what_breadth_first_search_finds(metric, depth):
    near = sorted(distances_within(metric, depth).items(), key=lambda each: each[0].colours)
    for start, distance in random.Random(0).sample(near, 150):
        tracker, pieces = Tracker(), cube.checking.legal_pieces(start)
        effort = metric_search.Effort(slack=-1)
        *_, last = metric_search.answers(
            pieces, "URFDLB", metric, effort, "small", tracker, proves=True
        )
        assert start.apply(last).is_solved
        assert length_in(metric, last) == tracker.lower_bound == distance


@pytest.mark.parametrize("faces", ["URFDLB", "RFDLB", "URFDL"])
@pytest.mark.parametrize("metric", metric_search.SMALL)
def test_the_kernel_misses_no_answer_at_the_last_depth_that_it_proves(metric, faces):
    edge, choose = metric_search.SMALL[metric].depths[0] + 1, random.Random(0).choice
    moves = [move for move in FACE_MOVES if move.letter in faces]
    for _ in range(20):
        scramble = Algorithm()
        while length_in(metric, scramble) < edge:
            longer = (scramble + Algorithm((choose(moves),))).simplify()
            scramble = longer if length_in(metric, longer) <= edge else scramble
        tracker, pieces = Tracker(), cube.checking.legal_pieces(Cube().apply(scramble))
        effort = metric_search.Effort(slack=-2 if metric == "qtm" else -1, node_budget=10**7)
        *_, last = metric_search.answers(
            pieces, faces, metric, effort, "small", tracker, proves=True
        )
        assert length_in(metric, last) == tracker.lower_bound <= edge


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("scramble", ["", "R2 L2 U2 D2 F2 B2", "R U F L D B R' U' F'"])
def test_a_near_cube_gets_no_more_than_its_scramble(metric, scramble):
    found = cube.solve(Cube().apply(scramble), metric=metric)
    assert found.length <= length_in(metric, Algorithm.parse(scramble))


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize(
    "scramble", ["R2 U2 F2 D2 L2 B2 U2 R2 F2 L2 D2 B2 R2", "(M' U)4 x y (M' U)4 x y (M' U)4"]
)
def test_a_half_turn_cube_and_the_superflip_get_answers(metric, scramble):
    start = Cube().apply(scramble)
    assert start.apply(cube.solve(start, metric=metric).moves).is_solved


@pytest.mark.parametrize("metric", METRICS)
def test_five_faces_and_a_goal_held_another_way(metric):
    goal = CUBES[1].apply("x")
    found = cube.solve(CUBES[0], metric=metric, without="B", goal=goal, threads=2)
    assert CUBES[0].apply(found.moves) == goal
    assert "B" not in found.moves
    assert found.length == counted(metric, found)


def test_a_partly_painted_goal_claims_no_proof():
    found = cube.solve("R U2 F", goal=ANY_TOP, metric="qtm")
    assert Cube().apply(f"R U2 F {found.moves}").matches(ANY_TOP)
    assert (found.length, found.optimal) == (4, False)


def test_a_partly_painted_goal_shares_the_time_limit(monkeypatch):
    given, solve_masked = [], partial.solve_masked

    def spy(start, goal, tracker, **options):
        given.append(tracker.time)
        return solve_masked(start, goal, tracker, **options)

    monkeypatch.setattr(partial, "solve_masked", spy)
    cube.solve("R U2 F", goal=ANY_TOP, metric="qtm", time=4)
    assert given == [2]


def test_a_deadline_leaves_an_answer_though_the_metric_has_found_none(monkeypatch):
    monkeypatch.setattr(metric_search, "answers", lambda *given, **options: [])
    solution = cube.solve(CUBES[0], metric="axial", time=60)
    assert CUBES[0].apply(solution.moves).is_solved
    assert solution.length == length_in("axial", Algorithm.parse(solution.moves))
    assert not solution.optimal


def test_the_portable_path_gives_the_same_answer(monkeypatch):
    usual = cube.solve(CUBES[0], metric="axial-qtm")
    monkeypatch.setattr(native, "use_vectors", lambda: False)
    assert cube.solve(CUBES[0], metric="axial-qtm").moves == usual.moves


def test_a_length_limit_is_in_the_metric():
    assert cube.solve(CUBES[0], metric="axial", max_length=16).length <= 16
    with pytest.raises(LimitError, match="within 3 moves exists") as raised:
        cube.solve("R2 U2", metric="qtm", max_length=3)
    assert raised.value.best.length == 4


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"metric": "stm"}, "axial-qtm"),
        ({"metric": "qtm", "method": "optimal"}, "goes with the method two-phase"),
        ({"metric": "qtm", "size": 2}, "metric is not for the 2x2x2"),
        ({"costs": AT_ONCE, "size": 4}, "costs is not for the 4x4x4"),
    ],
)
def test_options_that_do_not_go_together_are_refused(options, cause):
    with pytest.raises(ParseError, match=cause):
        cube.solve("R U", **options)


def test_the_default_metric_goes_with_every_method():
    assert cube.solve("R U", method="optimal", metric="htm").length == 2


def test_pairs_replace_the_sum_and_opposite_turns_take_the_faster_order():
    costs = Costs.parse("quarter 100\nhalf 180\nR' 120\nR L2 200\nR U 150\nL2 U 290", "URFDLB")
    assert costs.fastest(Algorithm.parse("F R'"))[0] == 220
    time, turns = costs.fastest(Algorithm.parse("R L2 U"))
    assert (time, str(turns)) == (230, "L2 R U")


@pytest.mark.parametrize(
    "text",
    [
        "turn,milliseconds\r\nquarter,100\r\nhalf,190\r\ntogether,5\r\n",
        "sep=;\nMy robot\nturn;ms\nquarter;100\nhalf;190\ntogether;5",
        '{\n  "quarter": 100,\n  "half": 190.0,\n  "together": 5\n}',
        "# my robot\nQuarter\t100 ms\nHALF = 190ms  // measured\n\ntogether;5",
        "ms,turn\n1.00E+02,quarter\n190,half\n5,together",
        "turn,ms,notes\nquarter,100,timed 3 times\nhalf,190,\ntogether,5,R and L",
        "```\n| turn | ms |\n|--|--|\n| quarter | 100 |\n| half | 190 |\n| together | 5 |\n```",
        f"{AT_ONCE}\nR´ 100\nR2' 190",
    ],
)
def test_costs_are_read_as_people_save_them(text):
    assert Costs.parse(text, "URFDLB") == Costs.parse(AT_ONCE, "URFDLB")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no time for U"),
        ("quarter 100", "no time for U2"),
        ("quarter 100\nhalf 1,5", "Line 2 of the costs can't be read: 'half 1,5'"),
        ("quarter 100\nhalf,#N/A", "Line 2 of the costs can't be read"),
        ("quarter -5", "Line 1 of the costs can't be read"),
        ("M 100", "Line 1 of the costs can't be read"),
        (f"B130\n{AT_ONCE}", "Line 1 of the costs can't be read"),
        (f"together-5\n{AT_ONCE}", "Line 1 of the costs can't be read"),
        ("turn;ms;notes\nquarter;100\nhalf;170,5", "Line 3 .* with no comma"),
        ("turn,time (s)\nquarter,0.1\nhalf,0.2", "headed as seconds"),
        ("quarter 1e999", "up to 60,000"),
        pytest.param(f"{AT_ONCE}\nR {'1' * 100_000}!", "Line 4", id="a long number"),
        ("quarter 0", "above 0"),
        (f"{AT_ONCE}\nR 90\nR 95", "Line 5 of the costs gives R a second time"),
        (f"{AT_ONCE}\nR L2 150", "R L2 less time"),
    ],
)
def test_bad_costs_are_refused_with_the_cause(text, cause):
    with pytest.raises(ParseError, match=cause):
        cube.solve("R", costs=text)


@pytest.mark.parametrize(
    ("text", "metric"),
    [
        ("quarter 100\nhalf 115", "htm"),
        ("quarter 100\nhalf 190", "qtm"),
        ("quarter 100\nhalf 115\ntogether 0", "axial"),
        (AT_ONCE, "axial-qtm"),
    ],
)
def test_the_search_is_in_the_metric_nearest_the_costs(text, metric):
    assert _nearest_metric(Costs.parse(text, "URFDLB")) == metric


def test_costs_beat_the_shortest_answer_on_a_robot_with_a_slow_arm():
    text = f"{AT_ONCE}\nB 250\nB2 450"
    costs = Costs.parse(text, "URFDLB")
    timed = [cube.solve(each, costs=text, metric="axial-qtm") for each in CUBES]
    times = [costs.fastest(Algorithm.parse(each.moves))[0] for each in timed]
    assert [each.milliseconds for each in timed] == times
    shortest = (cube.solve(each, metric="axial-qtm").moves for each in CUBES)
    assert sum(times) < sum(costs.fastest(Algorithm.parse(each))[0] for each in shortest)
    assert pickle.loads(pickle.dumps(timed[0])) == timed[0]


@pytest.mark.parametrize("metric", [None, "axial-qtm"])
def test_a_length_limit_that_rules_out_nothing_leaves_the_fastest_answer(metric):
    free = cube.solve(CUBES[0], costs=AT_ONCE, metric=metric)
    limited = cube.solve(CUBES[0], costs=AT_ONCE, metric=metric, max_length=50)
    assert (limited.moves, limited.nodes) == (free.moves, free.nodes)


def test_a_length_limit_outweighs_costs():
    assert cube.solve(CUBES[0], costs=AT_ONCE).length > 20
    assert cube.solve(CUBES[0], costs=AT_ONCE, max_length=20).length <= 20
    with pytest.raises(LimitError, match="within 2 moves exists"):
        cube.solve("R U F", costs=AT_ONCE, max_length=2)


def test_the_command_takes_a_file_of_costs(tmp_path, capsys):
    (file := tmp_path / "robot.csv").write_text(AT_ONCE, "utf-8-sig")
    assert main.run(["cube", "solve", "R L' U2", "--costs", str(file), "--json"]) == 0
    record = json.loads(capsys.readouterr().out)
    assert (record["length"], record["optimal"], record["milliseconds"]) == (3, True, 295)
