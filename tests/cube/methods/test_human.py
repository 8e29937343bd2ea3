"""CFOP and Roux in the human style, and with the user's own algorithms."""

import random
from collections import Counter
from functools import cache

import pytest

from unshuffle import ParseError, cube
from unshuffle.cube import Algorithm, Cube
from unshuffle.cube.algorithms.cases import case_named, cases_of
from unshuffle.cube.algorithms.recognition import TO_FRONT_RIGHT, case_at
from unshuffle.cube.model import goals
from unshuffle.cube.scrambling import random_cube
from unshuffle.twisty.schemes import homes

T_PERM = "R2 U R2 U' R2 U' D R2 U' R2 U R2 D'"
SUNE = "R U R' U R U2 R'"


@cache
def solves(method, left_handed=False, count=150):
    chance = random.Random(method)
    starts = [random_cube(chance) for _ in range(count)]
    options = {"method": method, "style": "human", "left_handed": left_handed}
    return [(start, cube.solve(start, **options)) for start in starts]


def states(start, solution):
    return [start := start.apply(stage.moves) for stage in solution.stages]


def has(state, mask, scheme=None):
    solved = Cube.solved(scheme or state.scheme).colours
    return all(state.colours[at] == solved[at] for at in mask)


def cases_shown(state, set_name, slots=("fr",)):
    places = homes(state.puzzle, state.colours, state.scheme)
    return {case.name for slot in slots if (case := case_at(set_name, places, slot))}


@pytest.mark.parametrize(("method", "least", "most"), [("cfop", 50, 60), ("roux", 42, 52)])
def test_lengths_are_a_good_humans(method, least, most):
    for start, solution in solves(method):
        assert start.apply(solution.moves).is_solved
        assert solution.moves.split() == " ".join(each.moves for each in solution.stages).split()
        assert solution.length == Algorithm.parse(solution.moves).length()
    assert least <= sum(solution.length for _, solution in solves(method)) / 150 <= most


@pytest.mark.parametrize("left_handed", [False, True])
def test_cfop_names_the_case_that_the_cube_shows(left_handed):
    for start, solution in solves("cfop", left_handed, 30):
        after = states(start, solution)
        assert all(has(state, goals.CROSS) for state in after)
        for number in (1, 2, 3, 4):
            assert sum(has(after[number], pair) for pair in goals.PAIRS.values()) >= number
            stage = solution.stages[number]
            if stage.moves and "another slot" not in stage.note:
                assert stage.case in cases_shown(after[number - 1], "f2l", TO_FRONT_RIGHT)
        assert {solution.stages[5].case} - {None} == cases_shown(after[4], "oll")
        assert {solution.stages[6].case} - {None} == cases_shown(after[5], "pll")


def test_cfop_uses_every_slot_with_few_rotations_and_natural_skips():
    solutions = [solution for _, solution in solves("cfop")]
    pairs = [stage for each in solutions for stage in each.stages[1:5]]
    for slot in ("front right", "front left", "back right", "back left"):
        assert sum(slot in stage.note for stage in pairs) > len(pairs) / 8
    assert sum(stage.moves.count("y") for stage in pairs) < 2 * len(solutions)
    skips = Counter(stage.name for each in solutions for stage in each.stages if not stage.case)
    assert skips["PLL"] <= 7  # 1 in 72
    assert skips["OLL"] <= 4  # 1 in 216


def test_roux_goes_edge_first_and_ends_in_three_steps():
    for start, solution in solves("roux")[:30]:
        first, edge, pair, both, _, oriented, sides, end = states(start, solution)
        scheme = end.scheme
        assert has(first, goals.FIRST_BLOCK, scheme)
        assert has(edge, goals.FIRST_BLOCK | goals.pieces("DR"), scheme)
        assert any(has(pair, goals.PAIRS[slot], scheme) for slot in ("fr", "br"))
        assert has(both, goals.SECOND_BLOCK, scheme)
        assert set(oriented.colours[:9] + oriented.colours[27:36]) == {scheme[0], scheme[3]}
        top = goals.CMLL | goals.pieces("UL UR")
        assert any(has(sides.apply(auf), top, scheme) for auf in ("", "U", "U2", "U'"))


def test_no_roux_note_has_the_bottom_colour_elsewhere():
    for _, solution in solves("roux"):
        note = solution.stages[0].note
        bottom = note.partition(" on its underside")[0].split()[-1]
        assert f"{bottom} is on top" not in note
        assert f"{bottom} faces you" not in note


def test_more_time_fishes_for_no_skip():
    start, solution = solves("cfop")[0]
    assert cube.solve(start, method="cfop", style="human", time=100).moves == solution.moves


def test_a_last_layer_alone_is_just_its_case():
    for case in cases_of("pll"):
        stages = cube.solve(case.cube, method="cfop", style="human").stages
        assert [stage.case for stage in stages if stage.moves] == [case.name]


def pll_with(algs, case="T", **options):
    start = case_named("pll", case).cube
    return cube.solve(start, method="cfop", style="human", algs=algs, **options).moves


@pytest.mark.parametrize(
    "text",
    [
        T_PERM,
        f"T: {T_PERM}",
        f"T-perm = (U) {T_PERM} U2  // R U D",
        f"PLL\n# mine\n\nT perm {T_PERM}\n",
        f'PLL,T,"{T_PERM}",learnt\r\nH,\r\n',
        f"Notes;Algorithm;Case\nquick, but R2 is hard;{T_PERM};t\n;;Y",
        f"T: {T_PERM}\nT: R U R' U' R' F R2 U' R' U' R U R' F'",
        f'sep=;\nMy algorithms\n;;\nCase;Notes;Alg 1\nT;"two\nlines; of notes";{T_PERM}',
        f"```csv\n#,Set,Case,Alg\n1,PLL,T,{T_PERM}\nCorners only\n```",
        f"Case,Notes,Alg\nH,,\nT: {T_PERM}",
        f"ケース,手順\nT,{T_PERM}",
        f"{T_PERM},T",
        f"T,{T_PERM},a note that is longer than the algorithm before it",
        f"Ｔ：{T_PERM.replace(chr(39), '’')}",
    ],
)
@pytest.mark.parametrize("left_handed", [False, True])
def test_own_algorithms_as_people_write_them(text, left_handed):
    assert T_PERM in pll_with(text, left_handed=left_handed)


def test_a_sheet_of_the_finder_is_read(tmp_path):
    sheet = cube.find_set("pll", "M U", cases=["H", "T"])
    (path := tmp_path / "pll.csv").write_text(sheet.csv(), "utf-8-sig")
    assert sheet.entries[0].solutions[0].moves in pll_with(path, "H")


def test_a_closing_rotation_may_be_left_out():
    assert "l' U R' D2 R U' R' D2 R2 x'" in pll_with("Aa l' U R' D2 R U' R' D2 R2", "Aa")


def test_an_own_f2l_algorithm_is_used_in_any_slot_by_rotating():
    start = Cube.parse("z2 L F' L' F").apply("y")
    stages = cube.solve(start, method="cfop", style="human", algs="F' L F L'").stages
    assert any(stage.moves.endswith("F' L F L'") and stage.case for stage in stages)


def test_an_opening_y_is_left_to_the_solver_so_the_note_names_the_true_slot():
    start = Cube.parse("z2 R' U' R")
    stages = cube.solve(start, method="cfop", style="human", algs="y' R' U R").stages
    [stage] = (each for each in stages if each.moves)
    assert stage.moves == "R' U R"
    assert "at the back right" in stage.note
    assert pll_with(f"T: y {T_PERM}") == pll_with(T_PERM)


@pytest.mark.parametrize("left_handed", [False, True])
def test_the_cube_is_not_turned_back_after_an_own_algorithm_that_turns_it(left_handed):
    algs = "R U' R' d R' U R"
    start = Cube.parse(f"z2 ({algs} y)'")
    solution = cube.solve(start, method="cfop", style="human", algs=algs, left_handed=left_handed)
    assert solution.moves == algs
    assert any(stage.case for stage in solution.stages)


def test_every_wrong_line_is_named():
    text = f"Y: {T_PERM}\nOLL 27: {SUNE}\n21, R U\nQ: {SUNE}\nR U R\nH: M2 U Q\nT: (R U)99"
    with pytest.raises(ParseError) as caught:
        pll_with(text)
    faults = str(caught.value).splitlines()[1:]
    assert faults[0] == f"Line 1: {T_PERM} doesn't solve Y. It solves T."
    assert faults[1] == "Line 3: R U doesn't solve OLL 21."
    assert faults[2].startswith("Line 4: 'Q' is no case")
    assert faults[3] == "Line 5: R U R solves no case."
    assert "'Q' is not a move" in faults[4]
    assert faults[5] == "Line 7: An algorithm can have 30 moves at most."


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "There is no algorithm here"),
        (f"My list\nT: {T_PERM}", "Line 1: 'My list' is no algorithm"),
        ("T perm", "Line 1: T perm has no moves"),
        ("OLL 45: F R Q", "Line 1: Column 13: 'Q'"),
        (f"#21: {SUNE}", "doesn't solve OLL 21"),
        ("Set,Case,Alg\nOLL,4,R U R'", "Line 2: R U R' doesn't solve OLL 4"),
        (f'Case,Notes,Alg\nH,"hard,\nT,,{T_PERM}', 'Line 2: This " is never closed'),
        ("R U R\n" * 300, "The lines from 201 on were not checked"),
        ("R U R'\n" * 2001, "at most 2,000 algorithms"),
    ],
    ids=range(9),
)
def test_no_algorithm_is_passed_over_in_silence(text, fault):
    with pytest.raises(ParseError, match=fault):
        pll_with(text)


def test_algorithms_that_would_go_unused_are_refused():
    with pytest.raises(ParseError, match="None of your algorithms is for CMLL"):
        cube.solve("R", method="roux", algs=f"T: {T_PERM}")
    with pytest.raises(ParseError, match="style goes with the method roux or cfop"):
        cube.solve("R", method="beginner", style="human")


def test_the_command(cli, tmp_path):
    (tmp_path / "mine.txt").write_text(f"T: {T_PERM}\n")
    options = ["--method", "cfop", "--style", "human", "--algs", str(tmp_path / "mine.txt")]
    done = cli("cube", "solve", f"({T_PERM})'", *options, "--json")
    assert f'"moves": "{T_PERM}"' in done.stdout
    assert '"case": "T"' in done.stdout
