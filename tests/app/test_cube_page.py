"""Giving a cube and following its solution, in Chromium."""

import re

import pytest
from app.driver import SCRAMBLE, SCRAMBLED
from playwright.sync_api import expect

from unshuffle.cube import Algorithm, Cube


@pytest.mark.on_site
def test_each_method_solves_a_pasted_scramble(app):
    app.open()
    app.press("Paste a scramble")
    app.type_in("R U <b>")
    app.says("Column 5: '<' is not a move.")
    app.says("R U <b>")
    app.type_in(SCRAMBLE)
    app.says(re.compile(r"Scramble with\s*White on top\s*Green facing you"))
    app.shows(SCRAMBLED)
    stages = {"Quick": "Quick", "Roux": "First block", "CFOP": "Cross", "Beginner": "Cross edge 1"}
    for method, stage in stages.items():
        app.page.locator("label", has_text=method).click()
        app.press("Solve", "Next")
        expect(app.page.get_by_role("heading", level=1)).to_have_text(stage)
        app.press("Previous")
        app.follow_to_the_end(SCRAMBLED)
        app.press("Back")


def test_the_shortest_answer(app):
    start = Cube().apply("R U R' U' R' F R2 U' R' U' R U R' F'")
    app.open(screen="check", cube=start.colours)
    app.page.locator("label", has_text="Shortest").click()
    app.press("Solve", "Next")
    expect(app.page.get_by_role("heading", level=1)).to_have_text("Shortest")
    app.says("1 / 11")
    app.press("Previous")
    app.follow_to_the_end(start)


def test_a_long_proof_shows_its_bound_and_gives_up_its_best_answer(app):
    superflip = Cube.parse("U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2")
    app.open(screen="check", cube=superflip, method="optimal")
    app.press("Solve")
    app.says(re.compile(r"Best so far: 2\d\.\s*None is shorter than 1\d\."))
    app.press("Cancel")
    expect(app.button("Solve")).to_be_enabled()
    app.press("Use the best so far")
    app.says("not proved")
    app.follow_to_the_end(superflip)
    app.press("Back")
    expect(app.page.get_by_role("radio", name="Shortest")).to_be_checked()


def test_a_cube_is_read_as_people_type_it(app):
    net = SCRAMBLED.net().replace("\n", "\r\n")
    for text, meant in (("Ｒ\u3000Ｕ’\tＦ２\r\nD′", Cube.parse("R U' F2 D'")), (net, SCRAMBLED)):
        app.open()
        app.press("Paste a scramble")
        app.type_in(text)
        app.shows(meant)


@pytest.mark.on_site
def test_a_reload_in_mid_solve_loses_nothing(app):
    app.open(screen="check", cube=SCRAMBLED, method="roux")
    app.press("Solve", "Next")
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        app.page.keyboard.press(key)
    app.linked("step", 3)
    before = app.cube, app.page.locator("main").inner_text()
    app.page.reload()
    app.says("First block")
    assert (app.cube, app.page.locator("main").inner_text()) == before
    app.page.get_by_label("Speed").select_option("8")
    app.press("Play")
    app.says("Second block")


def test_answers_stand_side_by_side(app):
    def answer(method):
        return app.page.locator(f"[data-method={method}] .moves").inner_text()

    scramble = "R U F' U2 R' F"
    app.open(screen="check", cube=Cube.parse(scramble))
    app.press("Compare")
    for method in ("two-phase", "roux", "cfop", "ruf"):
        assert Cube.parse(scramble).apply(answer(method)).is_solved
    assert answer("ruf") == str(Algorithm.parse(scramble).inverse())
    app.press("Back")
    app.open(screen="check", cube=SCRAMBLED)
    app.press("Compare")
    app.says("This needs a 2x2x2 block that is solved already")
    for method in ("two-phase", "roux", "cfop"):
        turns = [move for move in answer(method).split() if move[0] not in "xyz"]
        expect(app.page.locator(f"[data-method={method}] .row")).to_contain_text(
            f"{len(turns)} moves"
        )


def test_a_method_is_always_chosen_whatever_the_link_names(app):
    for method in ("ruf", "of-a-later-release"):
        app.open(screen="follow", cube=Cube.parse("D"), method=method, moves="D'")
        app.button("Next").wait_for()
        app.press("Back")
        expect(app.page.get_by_role("radio", name="Quick")).to_be_checked()
        app.press("Solve")
        assert app.moves == ["D'"]
