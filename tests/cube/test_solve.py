import random
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import islice

import pytest

from unshuffle import LimitError, ParseError, UnsolvableError, cube
from unshuffle.compat import kociemba
from unshuffle.cube import Algorithm, Cube
from unshuffle.cube.model import geometry
from unshuffle.cube.model.pieces import pieces_of
from unshuffle.cube.moves import FACE_MOVES
from unshuffle.cube.scrambling import random_cube
from unshuffle.cube.solvers import two_phase
from unshuffle.parity import is_odd
from unshuffle.twisty.permutations import compose

SUPERFLIP = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2"


def random_cubes(count, seed=0):
    chance = random.Random(seed)
    return [random_cube(chance) for _ in range(count)]


def ball(centre, radius):
    distances, shell = {centre: 0}, [centre]
    for distance in range(1, radius + 1):
        shell = {compose([at, move.permutation]) for at in shell for move in FACE_MOVES}
        shell -= distances.keys()
        distances |= dict.fromkeys(shell, distance)
    return distances


def test_random_cubes_get_twenty_moves_or_fewer():
    lengths = []
    for start in random_cubes(300):
        solution = cube.solve(start)
        assert start.apply(solution.moves).is_solved
        assert solution.length == len(solution.moves.split())
        assert not solution.optimal
        lengths.append(solution.length)
    assert max(lengths) <= 20
    assert sum(lengths) / len(lengths) <= 19.7


@pytest.mark.parametrize("faces", ["URFDLB", "RU", "RLU", "UD"])
def test_shortest_answers_agree_with_a_search_from_both_ends(faces):
    chance = random.Random(faces)
    moves = [move for move in FACE_MOVES if move.letter in faces or move.quarters == 2]
    near_solved = ball(geometry.IDENTITY, 4)
    for _ in range(15):
        scramble = Algorithm(tuple(chance.choices(moves, k=30))).simplify().moves[:7]
        near_start = ball(Algorithm(scramble).permutation, 3)
        shortest = min(near_solved[at] + near_start[at] for at in near_start if at in near_solved)
        solution = cube.solve(Cube().apply(Algorithm(scramble)))
        assert (solution.length, solution.optimal) == (shortest, True)


@pytest.mark.parametrize("options", [{}, {"max_length": 20}, {"time": 30}], ids=str)
def test_a_cube_within_nine_moves_is_proved(options):
    chance = random.Random(9)
    for _ in range(300):
        moves = chance.sample(FACE_MOVES, chance.choice([5, 9, 18]))
        scramble = Algorithm(Algorithm(tuple(chance.choices(moves, k=20))).simplify().moves[:9])
        solution = cube.solve(Cube().apply(scramble), **options)
        assert solution.optimal
        assert solution.lower_bound == solution.length <= len(scramble)


def test_no_bound_passes_a_known_optimum(data):
    for row in (data / "cube/optimal.tsv").read_text().splitlines()[1:60]:
        scramble, optimal = row.split("\t")
        solution = cube.solve(scramble)
        assert solution.lower_bound <= int(optimal) <= solution.length


@pytest.mark.parametrize(
    ("text", "length"),
    [
        ("UUUUUUUUURRRRRRRRRFFFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB", 0),
        ("x y", 0),
        ("UUUUUUUUUFFFRRRRRRLLLFFFFFFDDDDDDDDDBBBLLLLLLRRRBBBBBB", 1),
        ("M", 2),
        ("R L' U2 R' L F2", 6),
        ("R U R' U R U2 R'", 7),
    ],
)
def test_known_lengths(text, length):
    solution = cube.solve(text)
    assert (solution.length, solution.optimal) == (length, True)
    assert Cube.parse(text).apply(solution.moves).is_solved


@pytest.mark.parametrize(
    "text", ["UUUUUUUUURRRRRLRRRFFFFFBFFFDDDDDDDDDLLLLLRLLLBBBFBBBBB", SUPERFLIP]
)
def test_cubes_that_trouble_other_solvers(text):
    solution = cube.solve(text, max_length=22)
    assert Cube.parse(text).apply(solution.moves).is_solved


def test_a_cube_with_no_quick_twenty_gets_an_answer_at_the_node_budget(monkeypatch):
    monkeypatch.setattr(two_phase, "USUAL", two_phase.USUAL._replace(node_budget=2_000_000))
    assert cube.solve(SUPERFLIP).length in (21, 22)


def test_the_portable_kernel_repeats_the_vector_one(monkeypatch):
    def outcomes():
        return [(each.moves, each.nodes) for each in map(cube.solve, random_cubes(40))]

    first = outcomes()
    monkeypatch.setenv("UNSHUFFLE_PORTABLE", "1")
    assert outcomes() == first


def test_the_answer_does_not_depend_on_when_the_kernel_pauses(monkeypatch):
    cubes = random_cubes(100, seed=1)
    first = [replace(cube.solve(each), seconds=0) for each in cubes]
    monkeypatch.setattr("unshuffle.engine.driver.STEP_SECONDS", 0)
    assert [replace(cube.solve(each), seconds=0) for each in cubes] == first


def test_calls_from_several_threads():
    cubes = random_cubes(40)
    with ThreadPoolExecutor(4) as pool:
        together = [solution.moves for solution in pool.map(cube.solve, cubes)]
    assert together == [cube.solve(each).moves for each in cubes]


def test_threads_share_one_search():
    for start in random_cubes(5):
        solution = cube.solve(start, threads=3, max_length=19, time=60)
        assert solution.length <= 19
        assert start.apply(solution.moves).is_solved


def test_even_the_shortest_time_gives_an_answer():
    start = random_cubes(1)[0]
    assert start.apply(cube.solve(start, time=1e-9).moves).is_solved


@pytest.mark.parametrize("face", "URFDLb")
def test_a_face_left_unturned(face):
    for start in [*random_cubes(3), Cube().apply(face.upper())]:
        solution = cube.solve(start, without=face)
        assert face.upper() not in solution.moves
        assert start.apply(solution.moves).is_solved


@pytest.mark.parametrize("goal", ["R L' B F' L R' F B'", "M E M' E'", "R x y"])
def test_from_one_cube_to_another(goal):
    solution = cube.solve("U R F D B2", goal=goal)
    assert Cube.parse("U R F D B2").apply(solution.moves) == Cube.parse(goal)


def test_a_goal_without_colours_is_painted_like_the_cube():
    start = Cube.solved("YRGWOB").apply("R U")
    assert cube.solve(start.colours, goal="R").moves == "U'"


def test_two_cubes_with_the_same_fault_reach_each_other():
    flipped = Cube.parse("UUUUUUUFURRRRRRRRRFUFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB")
    assert cube.solve(flipped, goal=flipped.apply("R F")).moves == "R F"
    with pytest.raises(UnsolvableError, match="In the goal: One edge is flipped"):
        cube.solve("R", goal=flipped)
    with pytest.raises(UnsolvableError, match="another scheme"):
        cube.solve("R", goal=Cube.solved("WOGYRB"))


@pytest.mark.parametrize("most", [0, 2])
def test_too_small_a_length_is_a_limit_with_the_best_answer(most):
    with pytest.raises(LimitError, match=f"No answer within {most} moves exists") as caught:
        cube.solve("R U F", max_length=most)
    assert caught.value.best.moves == "F' U' R'"


def test_a_length_out_of_reach_ends_with_the_time():
    with pytest.raises(LimitError, match="No answer within 16 moves was found") as caught:
        cube.solve(SUPERFLIP, max_length=16, time=0.1)
    assert Cube.parse(SUPERFLIP).apply(caught.value.best.moves).is_solved


def test_progress_and_cancel():
    cancel, seen = threading.Event(), []

    def watch(progress):
        if progress.best:
            seen.append(progress.best.length)
            cancel.set()

    with pytest.raises(LimitError, match="Cancelled") as caught:
        cube.solve(random_cubes(1)[0], time=600, progress=watch, cancel=cancel)
    assert seen == [caught.value.best.length]


@pytest.mark.parametrize(
    "options",
    [
        {"time": 0},
        {"time": float("nan")},
        {"time": "1"},
        {"threads": 0},
        {"threads": 1 << 40},
        {"max_length": -1},
        {"max_length": 2.5},
        {"without": "RU"},
        {"tables": "huge"},
        {"method": "magic"},
        {"scheme": "WWWWWW"},
        {"form": "photo"},
        {"goal": "Q"},
    ],
    ids=str,
)
def test_bad_options_are_named(options):
    with pytest.raises(ParseError, match=next(iter(options))):
        cube.solve("R", **options)


def test_scrambles_follow_their_seed():
    assert cube.scramble(7) == cube.scramble(7) == next(cube.scrambles(7))
    assert len({*islice(cube.scrambles(7), 3), cube.scramble(8), cube.scramble()}) == 5
    with pytest.raises(ParseError, match="seed must be a whole number from 0"):
        cube.scrambles(-7)


def test_random_cubes_are_uniform():
    pieces = [pieces_of(each.colours) for each in random_cubes(4800)]
    assert all(each.is_legal for each in pieces)
    tallies = [Counter((each.corners[at], each.twists[at]) for each in pieces) for at in range(8)]
    tallies += [Counter((each.edges[at], each.flips[at]) for each in pieces) for at in range(12)]
    for tally in tallies:
        assert len(tally) == 24
        # Chi-squared with 23 degrees of freedom passes 60 once in 25,000 times.
        assert sum((count - 200) ** 2 / 200 for count in tally.values()) < 60
    assert abs(sum(is_odd(each.corners) for each in pieces) - 2400) < 140


def test_the_stand_in_for_kociemba_turns_faces_only_and_names_no_option():
    solved = Cube().facelets
    turned = Cube().apply("y").colours.translate(str.maketrans("WRGYOB", "URFDLB"))
    scrambled = Cube.parse("R U F'").facelets
    reordered = "".join(scrambled[9 * "URFDLB".index(face) :][:9] for face in "ULFRBD")
    for arguments, cause in (
        ([solved, turned], "centres"),
        ([solved[:-1]], "this has 53"),
        ([reordered], "in the order ULFRBD"),
        ([solved, None, -1], "max_depth"),
    ):
        with pytest.raises(ValueError, match=cause) as caught:
            kociemba.solve(*arguments)
        assert "--" not in str(caught.value)


def test_the_stand_in_for_kociemba():
    start, goal = random_cubes(2)
    assert start.apply(kociemba.solve(start.facelets)).is_solved
    assert start.apply(kociemba.solve(start.facelets, goal.facelets, max_depth=20)) == goal
    assert kociemba.solve(Cube().facelets) == ""
    for arguments in (["R U"], ["U" * 54], ["*" * 54], [start.facelets, None, 5]):
        with pytest.raises(ValueError, match=r"stickers?|No answer"):
            kociemba.solve(*arguments)
