"""Pickles that release 0.1.0 (commit 78c9306) made must load, and be the values that they were.

released_pickles.json holds one for each of `RECIPES`, in base64. It was written by running this
file as a script with that release, and must never be written again by a later one.
"""

import base64
import json
import pickle
from dataclasses import replace
from pathlib import Path

import pytest

import unshuffle
from unshuffle import cube, scan, tiles, tree

FILE = Path(__file__).with_name("released_pickles.json")

SCRAMBLE = "R U2 F' L"
SUNE = "R U R' U R U2 R'"
MISPAINTED = "R" + cube.Cube().colours[1:]
TILES = "8 2 0/4 6 1/3 7 5"
TREE = "3 54/cd9/aa2/202"
PAINTS = {
    "W": (230, 230, 230),
    "Y": (224, 219, 56),
    "R": (178, 30, 33),
    "O": (250, 107, 36),
    "G": (41, 138, 79),
    "B": (28, 69, 148),
}


def raised(function, *arguments, **options):
    with pytest.raises(unshuffle.UnshuffleError) as caught:
        function(*arguments, **options)
    return caught.value


def used(value, method):
    """`value` after a call that leaves something cached in it."""
    method(value)
    return value


def view():
    cell = scan.Cell(((0.0, 0.0), (9.0, 0.0), (9.0, 9.0), (0.0, 9.0)), "W", 0)
    return scan.View("photo 1", (40, 30), cell.outline, (cell,))


RECIPES = {
    "Cube": lambda: cube.Cube.parse(SCRAMBLE),
    "Algorithm": lambda: used(cube.Algorithm.parse("R u2 M' x"), cube.Cube().apply),
    "Move": lambda: cube.Move("r", 3),
    "Move, used": lambda: used(cube.Move("F", 2), lambda move: move.permutation),
    "cube Verdict": lambda: cube.check(MISPAINTED),
    "Solution with stages": lambda: cube.solve(SUNE, method="beginner"),
    "ShortestSolutions": lambda: cube.solve("R2 L2", method="optimal", all=True, tables="small"),
    "Findings": lambda: cube.find(SUNE, "R U", all=True),
    "Sheet": lambda: cube.find_set("oll", "R U", cases="27"),
    "Progress": lambda: unshuffle.Progress("Searching", 0.5, 10, 3),
    "ParseError": lambda: raised(cube.Algorithm.parse, "R Q"),
    "OptionError": lambda: raised(tiles.solve, TILES, notation="morse"),
    "UnsolvableError": lambda: raised(tiles.solve, "2 1 3/4 5 6/7 8 0"),
    "IllegalCubeError": lambda: raised(cube.solve, MISPAINTED),
    "LimitError": lambda: unshuffle.LimitError("Cancelled.", tiles.solve("1 2/0 3")),
    "NoTreeError": lambda: raised(tree.solve, "3 1/fff/fff/ff0", time=0.01, threads=1),
    "tiles Board": lambda: tiles.Board.parse(TILES),
    "TilesSolution": lambda: tiles.solve("1 2 3/4 0 6/7 5 8", threads=1),
    "tiles Verdict": lambda: tiles.check("1 2 3/4 5 6/0 7 8", "UDRR", threads=1),
    "tree Board": lambda: tree.Board.parse(TREE),
    "TreeSolution": lambda: tree.solve(TREE, time=0.1, threads=1),
    "tree Verdict": lambda: tree.judge(TREE, "R"),
    "tree Verdict, illegal": lambda: tree.judge(TREE, "RR"),
    "Reading": lambda: scan.read_samples([PAINTS[c] for c in cube.Cube.parse(SCRAMBLE).colours]),
    "View": view,
}
BY_SEARCH = "Solution with stages"
VARYING = {"seconds": 0.0, "nodes": 0}


def released(name):
    return pickle.loads(base64.b64decode(json.loads(FILE.read_text())[name]))


def steady(value):
    """A value or a record, less what differs from run to run."""
    if isinstance(value, dict):
        return {key: each for key, each in value.items() if key not in VARYING}
    return replace(value, **VARYING) if isinstance(value, unshuffle.Solution) else value


def test_a_solution_by_the_released_beginner_s_method_keeps_its_own_moves():
    """That method searched, so a fresh solution shares only the stages' names with it."""
    old, new = released(BY_SEARCH), RECIPES[BY_SEARCH]()
    assert type(old) is type(new)
    assert [stage.name for stage in old.stages] == [stage.name for stage in new.stages]
    for each in (old, new):
        assert {pickle.loads(pickle.dumps(each))} == {each}
        assert each.to_dict()["stages"][-1]["moves"] == each.stages[-1].moves
    assert "right trigger (R U R' U')" in repr(old)


@pytest.mark.parametrize(
    "name", [name for name in RECIPES if "Error" not in name and name != BY_SEARCH]
)
def test_a_value_equals_a_fresh_one(name):
    old, new = released(name), RECIPES[name]()
    assert type(old) is type(new)
    assert {steady(old), steady(new), steady(pickle.loads(pickle.dumps(old)))} == {steady(new)}
    assert (str(old), repr(steady(old))) == (str(new), repr(steady(new)))
    if hasattr(new, "to_dict"):
        assert steady(old.to_dict()) == steady(new.to_dict())


@pytest.mark.parametrize("name", [name for name in RECIPES if "Error" in name])
def test_an_error_says_what_a_fresh_one_does(name):
    old, new = released(name), RECIPES[name]()
    assert type(old) is type(new)
    assert (str(old), old.problems, old.hint) == (str(new), new.problems, new.hint)
    old_record, new_record = (steady(each.to_dict()) for each in (old, new))
    if name == "NoTreeError":
        # A timed search chooses its move. And the release wrongly called part of a tree optimal.
        assert tree.judge("3 1/fff/fff/ff0", old.best.moves).score == old.best.score
        old_record |= {"moves": new.best.moves, "length": new.best.length, "optimal": False}
    assert old_record == new_record


def test_cubes_and_moves_still_turn():
    start, moves = released("Cube"), released("Algorithm")
    assert start.apply(cube.Algorithm.parse(SCRAMBLE).inverse()).is_solved
    assert start.apply(moves) == cube.Cube.parse(f"{SCRAMBLE} R u2 M' x")
    assert start.apply(cube.solve(start, tables="small").moves).is_solved
    assert cube.Cube.parse(start.net()) == start
    both = cube.Algorithm((released("Move"), released("Move, used")))
    assert str(both.inverse() + moves.mirror()) == "F2 r L' u2 M' x"
    assert cube.Cube().apply(both) == cube.Cube.parse("r' F2")


def test_cube_results_still_hold():
    sune, staged = cube.Cube.parse(SUNE), released("Solution with stages")
    assert sune.apply(" ".join(stage.moves for stage in staged.stages)).is_solved
    assert sune.apply(released("Findings").solutions[0].moves).is_solved
    assert cube.Cube.parse("R2 L2").apply(released("ShortestSolutions").solutions[0]).is_solved
    for verdict in (released("cube Verdict"), released("IllegalCubeError").verdict):
        assert not verdict
        assert verdict.corrections[0].cube.is_solved
        assert verdict.suggestion == cube.check(MISPAINTED).suggestion
    sheet, fresh = released("Sheet"), RECIPES["Sheet"]()
    assert (sheet.status, sheet.csv(), sheet.html()) == ("solved", fresh.csv(), fresh.html())
    assert released("Reading").cube() == cube.Cube.parse(SCRAMBLE)


def test_boards_still_slide():
    board, goal = released("tiles Board"), tiles.Board.parse("1 2 3/4 5 6/7 8 0")
    assert board.apply(tiles.solve(board).moves) == goal
    assert tiles.Board.parse("1 2 3/4 0 6/7 5 8").apply(released("TilesSolution").moves) == goal
    assert len(released("tree Board").apply(released("TreeSolution").moves).largest_tree) == 8


@pytest.mark.parametrize("name", ["tiles Board", "tree Board"])
def test_a_board_is_checked_as_it_is_loaded(name):
    board = released(name)
    vars(board)["tiles"] = (99, *board.tiles[1:])
    with pytest.raises(unshuffle.UnshuffleError, match="99"):
        pickle.loads(pickle.dumps(board))


if __name__ == "__main__":
    made = {name: base64.b64encode(pickle.dumps(make())).decode() for name, make in RECIPES.items()}
    print(json.dumps(made, indent=2))
