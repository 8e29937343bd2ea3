"""The goals EO and DR, and the best answer for each bottom colour."""

import csv

import pytest

from unshuffle import LimitError, ParseError, UnsolvableError, cube
from unshuffle.cube import Cube
from unshuffle.cube.model import goals
from unshuffle.cube.model.geometry import EDGES
from unshuffle.cube.model.notation import NOTATION
from unshuffle.cube.model.orientation import ORIENTATION_GOALS
from unshuffle.cube.solvers.tasks import EVERY_FACE, orientation_task, task_for
from unshuffle.tracker import Tracker
from unshuffle.twisty.colours import COLOUR_NAMES
from unshuffle.twisty.search import kernel
from unshuffle.twisty.search.movesets import MoveSet, grammar_of

SCRAMBLE = "U R2 D U2 F2 D2 B2 R2 F2 L' B' U F' D U2 B2 U' L D2"


def has(state, mask):
    return all(state.colours[at] == state.scheme[at // 9] for at in mask)


def edges_are_oriented(state):
    """As people see it: no top or bottom sticker, or front or back one in E, is a side's colour."""
    sides, up_or_down = state.scheme[1::3], state.scheme[0::3]
    colours = ([state.colours[at] for at in place] for place in EDGES)
    return not any(first in sides or second in up_or_down for first, second in colours)


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("eo-fb", [1, 2, 25, 202, 620, 900, 285, 13]),
        ("eo-cross", [1, 15, 178, 1982, 21041]),
        ("cross", [1, 15, 158, 1394, 9809]),
        ("x-cross", [1, 15, 172, 1950, 21535]),
        ("first-block", [1, 12, 132, 1406, 14099]),
    ],
)
def test_the_published_counts_of_positions(name, counts):
    moves = MoveSet(NOTATION, EVERY_FACE)
    if name in ORIENTATION_GOALS:
        task = orientation_task(Cube(), ORIENTATION_GOALS[name].paintings[0], moves)
    else:
        task = task_for(Cube(), name, moves)
    space = kernel.SearchSpace(grammar_of(moves.turns), task.encoded.turned, task.encoded.goals)
    # A table's outermost layer is undercounted, so it goes one further.
    size = kernel.TableSize(len(counts), 400_000, 400_000)
    table = kernel.build_in_memory(space.recipe("test", size), Tracker())
    assert list(kernel.header_of(table).counts[: len(counts)]) == counts


def test_lengths_are_nissys(data):
    with (data / "cube/steps.tsv").open() as file:
        for row in list(csv.DictReader(file, delimiter="\t"))[:3]:
            scramble = row.pop("scramble")
            assert {goal: str(cube.find(scramble, goal=goal).length) for goal in row} == row


def test_a_domino_is_solved_by_its_own_moves():
    start = Cube.parse("y R F' D L2 B U R' x")
    end = start.apply(cube.find(start, goal="dr-ud").moves)
    assert edges_are_oriented(end)
    assert set(end.colours[:9] + end.colours[27:36]) == set(end.scheme[0::3])


@pytest.mark.parametrize(
    ("goal", "mask"),
    [
        ("cross", goals.CROSS),
        ("x-cross", goals.GOALS["x-cross"]),
        ("first-block", goals.FIRST_BLOCK),
        ("eo-line", goals.pieces("DF DB")),
        ("eo-cross", goals.CROSS),
    ],
)
def test_each_colour_gets_its_best_in_any_hold(goal, mask):
    start, found = Cube.parse(SCRAMBLE), cube.find(SCRAMBLE, goal=goal, bottom="any")
    assert sorted(each.bottom for each in found.solutions) == sorted(COLOUR_NAMES.values())
    assert found.optimal
    assert found.length == min(each.length for each in found.solutions)
    for answer in found.solutions:
        end = start.apply(answer.moves)
        assert COLOUR_NAMES[end.scheme[3]] == answer.bottom
        assert has(end, mask)
        assert edges_are_oriented(end) or not goal.startswith("eo")
    [white] = (each for each in found.solutions if each.bottom == "white")
    holds = (start.apply(f"z2 {side}") for side in ("", "y", "y2", "y'"))
    assert white.length == min(cube.find(held, goal=goal).length for held in holds)


def test_all_lists_each_cross_once():
    found = cube.find(SCRAMBLE, goal="cross", bottom=["yellow"], all=True)
    as_held = cube.find(SCRAMBLE, goal="cross", all=True)
    assert {each.moves for each in found.solutions} == {each.moves for each in as_held.solutions}


def test_a_colour_with_no_answer_is_left_out():
    found = cube.find("R U", goal="cross", bottom="W, yellow", max_length=1)
    assert [(each.bottom, each.moves) for each in found.solutions] == [("yellow", "R'")]
    with pytest.raises(LimitError, match="length limit"):
        cube.find(SCRAMBLE, goal="cross", bottom="any", max_length=1)
    with pytest.raises(UnsolvableError, match="R U can't reach the goal eo-fb"):
        cube.find("F", "R U", "eo-fb")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"bottom": "any"}, "needs a named goal"),
        ({"bottom": "pink", "goal": "cross"}, "not a colour"),
        ({"bottom": "", "goal": "cross"}, "not a colour"),
        ({"bottom": "any", "goal": "cross", "free_auf": True}, "free AUF"),
        ({"goal": "eo", "size": 2}, "for the 3x3x3"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(ParseError, match=cause):
        cube.find("R", **options)


def test_the_command_prints_a_line_for_each_colour(cli):
    done = cli("cube", "find", SCRAMBLE, "--goal", "cross", "--bottom", "any")
    ends = [Cube.parse(f"{SCRAMBLE} {line}") for line in done.stdout.splitlines()]
    assert sorted(end.scheme[3] for end in ends if has(end, goals.CROSS)) == sorted("WYROGB")
