"""CFOP's and Roux's options, the table of every colour, and the finder's EO and DR goals."""

import re

import pytest
from app.driver import SCRAMBLE, SCRAMBLED
from playwright.sync_api import expect

from unshuffle import cube
from unshuffle.app import colours
from unshuffle.app.puzzles import PUZZLES
from unshuffle.cube import Cube
from unshuffle.cube.algorithms.cases import case_named, cases_of
from unshuffle.cube.model.goals import GOALS
from unshuffle.cube.model.orientation import ORIENTATION_GOALS
from unshuffle.twisty.colours import COLOUR_NAMES

T_PERM = "R2 U R2 U' R2 U' D R2 U' R2 U R2 D'"
T_CASE = case_named("pll", "T").cube


def cause(failure, language="en"):
    return " ".join(problem["message"][language] for problem in failure["problems"])


@pytest.mark.parametrize("method", ["cfop", "roux"])
def test_a_solve_takes_the_librarys_options_and_defaults(ask, method):
    for options in ({}, {"style": "human"}, {"style": "human", "bottom": "red"}):
        answer = ask("cube/solve", cube=SCRAMBLED.colours, method=method, algs=" \n", **options)
        assert answer["moves"] == cube.solve(SCRAMBLED, method=method, **options).moves


@pytest.mark.parametrize("method", ["two-phase", "optimal", "ruf", "beginner"])
def test_an_option_of_another_method_is_refused(ask, method):
    assert "cfop" in cause(ask("cube/solve", cube=T_CASE.colours, method=method, style="human"))


def test_every_pll_is_played_to_the_end_and_named_once(ask):
    """Several have x inside or at the start, which becomes the hold."""
    known, played = ask("cube/describe")["moves"], set()
    for case in cases_of("pll"):
        plan = ask("cube/solve", cube=case.cube.colours, method="cfop", style="human")["plan"]
        stickers = plan["start"]
        for move in plan["moves"]:
            stickers = "".join(stickers[at] for at in known[move["name"]]["sources"])
            played.add(move["name"][0])
        last = plan["stages"][-1]
        assert Cube(stickers).is_solved
        assert (last["first"], last["count"]) == (0, len(plan["moves"]))
        assert "whole cube" not in last["note"]["en"]
        for note in last["note"].values():
            assert len(re.findall(f"{case.name} ?(?:perm|パーム)", note)) == 1
    assert "x" in played


def test_own_algorithms_are_counted_or_each_fault_is_named(ask):
    algs = f"T: {T_PERM}\nT: {T_PERM}\nR U R'"
    assert ask("cube/algs", method="cfop", style="human", algs=algs) == {"used": 2, "unused": 1}
    assert ask("cube/algs", method="cfop", style="short", algs=algs) == {"used": 1, "unused": 2}
    failure = ask("cube/algs", method="cfop", style="human", algs=f"Y: {T_PERM}\n\nH: R Q")
    assert re.findall(r"\nLine (\d)", cause(failure)) == ["1", "3"]
    assert "solve" not in cause(failure, "ja")


@pytest.mark.parametrize("puzzle", ["2x2x2", "4x4x4", "pyraminx", "skewb"])
def test_the_pages_for_the_3x3x3_name_another_puzzle_and_count_a_slip(ask, puzzle):
    other = PUZZLES[puzzle].solved.apply("R U").colours
    for name, fields in (("cube/read", {"scheme": "WRGYOB"}), ("finder/case", {"undo": False})):
        assert f"this is a {puzzle}," in cause(ask(name, text=other, **fields)).lower()
        assert "this has 53" in cause(ask(name, text=SCRAMBLED.colours[1:], **fields))


@pytest.mark.parametrize("goal", colours.GOALS)
def test_each_colour_gets_a_shortest_answer_that_plays(ask, goal):
    start = Cube.parse("R U F' D2 L B")
    request = {"cube": start.colours, "goal": goal}
    answers = ask("colours/find", **request)["answers"]
    shortest = cube.find(start, goal=goal, bottom="any").solutions
    assert {COLOUR_NAMES[each["bottom"]]: each["length"] for each in answers} == {
        each.bottom: each.length for each in shortest
    }
    for each in answers:
        plan = ask("colours/replay", **request, moves=each["moves"])
        assert (plan["reaches"], plan["length"]) == (True, each["length"])
        assert Cube(plan["start"]).scheme[3] == each["bottom"]
        assert not ask("colours/replay", **request, moves=f"{each['moves']} D")["reaches"]


def test_a_cube_that_cannot_exist_gets_no_table(ask):
    for stickers in ("Y" + SCRAMBLED.colours[1:], "*" + SCRAMBLED.colours[1:], "W" * 24):
        assert ask("colours/find", cube=stickers, goal="cross")["problems"]


def test_a_goal_says_whether_its_stickers_tell_all_of_it(ask):
    for goal in (*GOALS, *ORIENTATION_GOALS):
        pattern = ask("finder/goal", cube=SCRAMBLED.colours, goal=goal)
        assert pattern["orients"] == (goal in ORIENTATION_GOALS)


def test_own_algorithms_are_checked_remembered_and_cleared(app):
    app.open(screen="check", cube=T_CASE, method="cfop")
    app.page.get_by_text("Style, colour and algorithms").click()
    field, picker = app.page.get_by_role("textbox"), app.page.locator("[type=file]")
    field.fill(f"Y: {T_PERM}\nH: R U")
    app.says(re.compile(r"Line 1: .* It solves T\.\s+Line 2"))
    expect(app.button("Solve")).to_be_disabled()
    for content, outcome in (
        (b"\xff\xfeT", "can't be read as UTF-8"),
        (b"#" * 100_000, "over 90 kB"),
        (f"case,alg\r\nT,{T_PERM}".encode("utf-8-sig"), "1 algorithm checked"),
    ):
        picker.set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": content})
        app.says(outcome)
    app.press("Clear")
    expect(field).to_have_value("")
    app.page.locator("details").get_by_role("button", name="Undo").click()
    app.page.reload()
    app.says("1 of your own")
    app.press("Compare")
    expect(app.page.locator("[data-method=cfop] .moves")).to_contain_text(T_PERM)
    app.press("Back", "Solve")
    assert T_PERM in " ".join(app.moves)


def test_every_colour_is_compared_and_played(app):
    app.open(screen="check", cube=SCRAMBLED, scramble=SCRAMBLE, hold="WRGYOB")
    app.go_to("Every colour")
    app.type_in("R U")
    cells = app.page.locator("td button")
    expect(cells).to_have_count(24)
    app.press("The cube from Solve")
    app.says(SCRAMBLE)
    found = cube.find(SCRAMBLED, goal="cross", bottom="any")
    for each in found.solutions:
        mark = ", the best" if each.length == found.length else ""
        cell = app.button(f"Cross, {each.bottom.capitalize()}: {each.length} moves{mark}")
        cell.wait_for()
    cell.click()
    app.linked("screen", "follow")
    app.page.reload()
    app.go_to_end()
    app.says("That's the whole step.")
    assert COLOUR_NAMES[app.cube.scheme[3]] == each.bottom
    assert cube.find(app.cube, goal="cross").length == 0
    app.press("Back")
    expect(cell).to_be_focused()
    app.press("Undo")
    app.shows(Cube.parse("R U"))
