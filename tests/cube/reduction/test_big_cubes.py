"""Solving the 4x4x4 and larger cubes."""

import random
import re
import threading
from collections import Counter
from dataclasses import replace
from itertools import chain, groupby, product

import pytest

from unshuffle import LimitError, ParseError, UnsolvableError, cube
from unshuffle.cube import Cube
from unshuffle.cube.big_scrambles import random_big_cube
from unshuffle.cube.scrambling import random_cube
from unshuffle.cube.solvers.reduction import edges, five, four, kernel, plans, projection, solving
from unshuffle.cube.solvers.reduction.orbits import applied
from unshuffle.engine.table import Table
from unshuffle.tracker import Tracker

OLL_PARITY = "2R2 B2 U2 2L U2 2R' U2 2R U2 F2 2R F2 2L' B2 2R2"
PLL_PARITY = "2R2 U2 2R2 Uw2 2R2 Uw2"


def drawn(size, seed=0):
    chance = random.Random(seed)
    return random_big_cube(size, random_cube(chance), chance)


def faces(state):
    size = state.size
    rows = [state.colours[at : at + size] for at in range(0, len(state.colours), size)]
    return [rows[at : at + size] for at in range(0, len(rows), size)]


def centres(state):
    return [{colour for row in face[1:-1] for colour in row[1:-1]} for face in faces(state)]


def edges_match(state, count):
    start = (state.size - count) // 2
    for face in faces(state):
        columns = list(zip(*face, strict=True))
        for side in (face[0], face[-1], columns[0], columns[-1]):
            if len(set(side[start : start + count])) > 1:
                return False
    return True


def check(start, solution):
    """Its moves are outer-block turns that solve it, and each stage ends as its note says."""
    moves, state = solution.moves.split(), start
    assert solution.length == len(moves)
    assert all(re.fullmatch(r"[URFDLB]w?['2]?|\d+[URFDLB]w['2]?", move) for move in moves)
    assert moves == " ".join(stage.moves for stage in solution.stages).split()
    for stage in solution.stages:
        state = state.apply(stage.moves)
        shown = centres(state)
        if stage.name == "Centres: first two colours":
            named = {name[0].upper() for name in re.findall(r"the (\w+) and (\w+)", stage.note)[0]}
            assert any(shown[at] | shown[at + 3] == named for at in range(3))
        elif stage.name == "Centres: opposite colours":
            assert all(len(shown[at] | shown[at + 3]) == 2 for at in range(3))
        else:
            assert all(len(colours) == 1 for colours in shown)
        if stage.name.startswith("Edges"):
            count = re.search(r"\d+", stage.name)
            assert edges_match(state, int(count[0]) if count else state.size - 2)
    assert "w" not in solution.stages[-1].moves
    assert state.is_solved


def test_random_4x4x4s_in_any_scheme():
    starts = [drawn(4, seed) for seed in range(8)]
    starts.append(Cube(starts[0].colours.translate(str.maketrans("YB", "BY"))))
    solutions = list(map(cube.solve, starts))
    for start, solution in zip(starts, solutions, strict=True):
        check(start, solution)
        assert not solution.optimal
    assert sum(each.length for each in solutions) <= 46 * len(starts)
    assert cube.solve(starts[0]).moves == solutions[0].moves


@pytest.mark.parametrize("moves", [OLL_PARITY, PLL_PARITY, f"{OLL_PARITY} U {PLL_PARITY}"])
def test_parities(moves):
    start = Cube.parse(moves, size=4)
    assert start.apply(cube.solve(start).moves).is_solved


def with_centres_swapped(size, one, other):
    colours, inner = list(Cube.solved(size=size).colours), range(1, size - 1)
    for row, column in product(inner, inner):
        here, there = ((face * size + row) * size + column for face in (one, other))
        colours[here], colours[there] = colours[there], colours[here]
    return Cube("".join(colours))


@pytest.mark.parametrize("other", [1, 3])
def test_whole_centres_in_the_wrong_order(other):
    check(start := with_centres_swapped(4, 0, other), cube.solve(start))


@pytest.mark.slow
def test_larger_cubes(monkeypatch):
    monkeypatch.setattr(solving, "usual_effort", lambda size: 0.1)
    check(start := with_centres_swapped(6, 0, 1), cube.solve(start))
    for size, most in ((5, 90), (6, 200), (7, 290), (8, 440), (9, 560)):
        solution = cube.solve(start := drawn(size))
        check(start, solution)
        assert solution.length <= most


def test_threads_and_portable_code_give_the_same_reduction(monkeypatch):
    def paths(threads):
        tracker = Tracker()
        tracker.threads = threads
        return kernel.search(four.REDUCTION, drawn(4).facelets, 1, 0, tracker)

    usual = paths(1)
    assert projection.as_3x3x3(applied(drawn(4).colours, 4, chain(*usual[0])), 4)
    monkeypatch.setenv("UNSHUFFLE_PORTABLE", "1")
    assert paths(3) == usual


def test_the_kernel_drops_a_state_that_has_a_wing_twice():
    facelets, orbits = list(Cube.solved(size=4).facelets), four.FOUR
    # Two apart, since the check of their parity would catch neighbours.
    one, _, other, *_ = (
        orbits.puzzle.around[orbits.stickers[at]] for at in edges.low(orbits, "wings")
    )
    for sticker, source in zip(one, other, strict=True):
        facelets[sticker] = facelets[source]
    assert kernel.search([four.TWELVE_EDGES], "".join(facelets), 1, 0, Tracker()) == []


@pytest.mark.parametrize("size", [4, 5, 8, 17])
def test_a_few_moves_get_no_more(size):
    assert cube.solve("x y", size=size).moves == ""
    assert cube.solve("Lw'", size=size).optimal
    chance = random.Random(size)
    for count in (2, 3, 4, 5):
        moves = [
            f"{chance.randint(1, size - 1)}{chance.choice('URFDLB')}w{chance.choice(' 23')}"
            for _ in range(count)
        ]
        start = Cube.parse(" ".join(moves), size=size)
        solution = cube.solve(start)
        assert solution.lower_bound <= solution.length <= count
        assert start.apply(solution.moves).is_solved


def test_outer_turns_get_a_3x3x3s_answer():
    solution = cube.solve(f"x {cube.scramble(1)}", size=6)
    assert [stage.name for stage in solution.stages] == ["The rest"]
    assert solution.length <= 20


def test_outer_turns_are_searched_until_they_are_few_enough(monkeypatch):
    monkeypatch.setattr(solving, "finishing_nodes", lambda size: 1)
    moves = "R U2 F' D B2 L' U F2 R' D2 B L2 U'"
    assert cube.solve(moves, size=4).length > 13
    assert cube.solve(moves, size=4, max_length=13, time=60).length <= 13


@pytest.mark.parametrize(
    ("phase", "number", "total"),
    [
        (four.OTHER_AXES, 0, 2 * 12_870),
        (four.TWELVE_EDGES, 1, 117_600),
        (five.ORIENTATION, 1, 2048),
    ],
)
def test_a_table_reaches_every_value(phase, number, total):
    compiled, heuristic = kernel.compiled(phase), phase.heuristics[number]
    table = Table.blank(compiled.recipes[heuristic].size)
    counts = compiled.fill(heuristic, table, Tracker())
    assert sum(counts) == total
    if phase is five.ORIENTATION:
        # No edge is flipped, or all are. From either, R and L each flip four.
        assert counts[:2] == [2, 4]


@pytest.mark.parametrize("change", [{"is_even": False}, {"symmetries": ()}, {"pairs": 11}])
def test_a_changed_coordinate_gets_a_new_table(change):
    phase = four.TWELVE_EDGES
    pairing, centres = phase.heuristics
    changed = replace(pairing, coordinates=(replace(pairing.coordinates[0], **change),))
    before, after = (
        {recipe.name for recipe in kernel.recipes_of([each])}
        for each in (phase, replace(phase, heuristics=(changed, centres)))
    )
    assert len(before & after) == 1  # that of the centres


def test_limits():
    start, cancel = drawn(4), threading.Event()
    assert cube.solve(start, max_length=60).length <= 60
    with pytest.raises(LimitError, match="within 30 moves was found") as caught:
        cube.solve(start, max_length=30, time=1)
    assert start.apply(caught.value.best.moves).is_solved
    cancel.set()
    with pytest.raises(LimitError, match="Cancelled"):
        cube.solve(start, cancel=cancel)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"method": "optimal"}, "optimal is not for the 4x4x4"),
        ({"method": "cfop"}, "cfop is not for the 4x4x4"),
        ({"goal": "R"}, "goal is not for the 4x4x4"),
        ({"without": "B"}, "without is not for the 4x4x4"),
    ],
)
def test_what_a_big_cube_lacks_is_named(options, cause):
    with pytest.raises(ParseError, match=cause):
        cube.solve("Rw", size=4, **options)


def test_an_impossible_or_unpainted_cube_is_refused():
    colours = drawn(5).colours
    for wrong in ("*" + colours[1:], colours[1] + colours[0] + colours[2:]):
        with pytest.raises(UnsolvableError):
            cube.solve(Cube(wrong))


def test_random_states_are_legal_and_even_handed():
    states = [drawn(6, seed) for seed in range(120)]
    assert all(map(cube.check, states[:5]))
    for sticker in (0, 1, 2, 7, 8, 9, 14):
        assert min(Counter(each.colours[sticker] for each in states)[c] for c in "WYROGB") >= 8


def test_scrambles(cli):
    assert 38 <= len(moves := cube.scramble(1, size=4)) <= 50
    assert moves == cube.scramble(1, size=4)
    for size, length in ((5, 60), (6, 80), (7, 100)):
        printed = cli("cube", "scramble", "--size", size).stdout
        turns = Cube.solved(size=size).notation.parse(printed).moves
        assert len(turns) == length
        for _axis, run in groupby(turns, lambda move: move.axis):
            assert max(Counter(move.letter for move in run).values()) == 1


def test_the_command(cli):
    done = cli("cube", "solve", drawn(4).facelets)
    assert drawn(4).apply(done.stdout).is_solved


@pytest.mark.slow
def test_wings_one_way_up_and_middle_edges_the_other_are_no_goal():
    start = Cube(
        "GRROWRGYWOOWWWBROROORYWGWRGYGBYYRWOBORBGBORRGRRBGYWOGWGRBBRBBOGWWWRGYWBGRRY"
        "OWWWBBGYGGWOYBRRWBOYYOGWROYYGBBBGWBOYOROWRYYRGYOOYOYYBWWYOBYYGBGGYBWGBGORBO"
    )
    check(start, cube.solve(start))


@pytest.mark.slow
def test_a_start_that_is_a_local_minimum_is_left():
    """One ring of a 33x33x33, whose edges no beam of up to 11 times the usual width could pair."""
    ring = (
        "DDBUUBUUUBBUUUFLUUURFLFDUFFDUBBRRRBFRRRFDRRRFRBLULUFRLLFFFFLUFFFUBFFFFULLUF"
        "BUURDDDDDRUDDDBRDDDFBDLBBLUDURDLLLLRLLLBDLLLLRURRRLFRBFRBBBLLBBBDRBBBRDDDFD"
    )
    assert not kernel.search(five.EDGES, ring, 0.12, 0, Tracker())
    step = plans.Step(five.EDGES, (1, 2), (plans.EDGES,) * 3)
    [path, *_] = solving.Reduction(drawn(5), "small", Tracker())._paths(step, ring, 0.12, 0)
    colours = ring.translate(str.maketrans("URFDLB", "WRGYOB"))
    assert projection.as_3x3x3(applied(colours, 5, chain(*path)), 5)
