"""The Review page's requests, and the page in Chromium."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from unshuffle import cube

EXAMPLE = (Path(__file__).parents[2] / "examples/solve.txt").read_text()
LINK = "https://alg.cubing.net/?setup=R_U&alg=U-_R-"
T_PERM = "R U R' U' R' F R2 U' R' U' R U R' F'"
SLOW_T, OWN_T = f"B B' {T_PERM}", "R2 U R2 U' R2 U' D R2 U' R2 U R2 D'"


@pytest.mark.parametrize(
    ("scramble", "solution", "moves"),
    [
        (LINK, "", "U' R'"),
        ("", LINK, "U' R'"),
        ("", "R U\nU' R'", "U' R'"),
        (LINK, "U U2 R'", "U U2 R'"),
        ("R\nU", "F", "F"),
    ],
)
def test_a_solve_is_read_from_either_box_or_both(ask, scramble, solution, moves):
    found = ask("review/read", scramble=scramble, solution=solution)
    assert (found["scramble"], found["solution"]) == ("R U", moves)


@pytest.mark.parametrize(
    ("scramble", "solution", "told"),
    [
        (LINK, "F U F'", "has a whole solve"),
        ("R U\nU' R'", "F U F'", "has a whole solve"),
        ("Scramble: R U\nSolution: U' R'", "F U F'", "has a whole solve"),
        ("", "R U R'", "Give the scramble too"),
        (" ", "x2 F R\nU R U'", "Give the scramble too"),
    ],
)
def test_a_box_that_was_forgotten_is_pointed_out(ask, scramble, solution, told):
    failure = ask("review/read", scramble=scramble, solution=solution)
    assert told in failure["problems"][0]["message"]["en"]


def test_the_saved_algorithms_of_the_solve_s_method_are_tried(ask):
    def offers(**algs):
        found = ask("review/review", scramble=T_PERM, solution=SLOW_T, method="cfop", **algs)
        return any(OWN_T in way["moves"] for way in found["stages"][-1]["better"])

    assert offers(cfop_algs=OWN_T, roux_algs="wrong")
    assert not offers(roux_algs=OWN_T)
    assert not offers(cfop_algs=f"Y: {OWN_T}")


def test_the_page_sends_the_saved_algorithms(app):
    app.open(screen="check", cube=cube.Cube.parse(T_PERM), method="cfop")
    app.page.locator("details:has(textarea) summary").click()
    app.page.get_by_role("textbox").fill(OWN_T)
    app.says("1 algorithm checked")
    app.open("review", screen="stages", scramble=T_PERM, solution=SLOW_T)
    app.says(OWN_T)


@pytest.mark.on_site
def test_the_user_s_moves_and_better_ones_play_from_the_same_point(app):
    found = cube.review(EXAMPLE)
    before = cube.Cube.parse(found.scramble).apply(" ".join(it.moves for it in found.stages[:5]))
    app.open("review")
    app.press("Try an example", "Review it")
    app.says("CFOP with the cross on white: 57 moves.")
    app.page.get_by_role("button", name="Learn OLL 19").click()
    app.shows(before)
    assert app.moves == found.advice[0].moves.split()
    app.page.get_by_role("button", name="Yours").click()
    app.page.reload()
    app.shows(before)
    app.go_to_end()
    app.shows(before.apply(found.stages[5].moves))
    app.page.go_back()
    app.press("Play the whole solve")
    app.follow_to_the_end(cube.Cube.parse(found.scramble))


def test_an_export_s_solves_are_chosen_from_and_show_their_pauses(app):
    def choose_file(*solves):
        export = json.dumps({"session1": solves}).encode()
        file = {"name": "cstimer.txt", "mimeType": "text/plain", "buffer": export}
        app.page.locator("input[type=file]").set_input_files(file)

    untimed = [[0, 9000], "R U", "", 3]
    paused = [[0, 2100], "R U R' F' U F", "", 1, ["F'@0 U'@100 F@200 R@1900 U'@2000 R'@2100"]]
    app.open("review")
    choose_file(untimed)
    app.says("No 3x3x3 solve in this export has its moves recorded.")
    choose_file(paused, [[-1, 500], "R U R'", "", 2, ["R@0 U@500", "333"]], untimed)
    app.says("These moves don't solve the cube.")
    assert app.entries("Solve") == ["No. 2: DNF", "No. 1: 2.10"]
    app.choose("Solve", "No. 1: 2.10")
    expect(app.page.locator("mark")).to_have_text("pause 1.7 s")
