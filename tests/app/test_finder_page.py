"""The finder, in Chromium."""

from app.driver import SCRAMBLED, YELLOW_UP
from playwright.sync_api import expect

from unshuffle import cube


def test_the_finder_ranks_its_answers_and_plays_one(app):
    app.open("finder")
    app.page.get_by_text("Set up the case from moves").click()
    app.type_in("F R U R' U' F'")
    case = YELLOW_UP.apply("F U R U' R' F'")
    app.shows(case)
    app.page.get_by_role("combobox", name="Goal").select_option(label="OLL")
    app.page.get_by_role("checkbox", name="L", exact=True).click()
    app.press("Find")
    expected = cube.find(case, "R U F L", "oll", all=True, sort="ergonomics").solutions
    answers = app.page.locator("ol .moves")
    expect(answers).to_have_text([each.moves for each in expected])
    answers.last.click()
    assert app.moves == expected[-1].moves.split()
    app.go_to_end()
    app.shows(case.apply(expected[-1].moves))


def test_a_long_search_shows_progress_and_can_be_cancelled(app):
    app.open("finder", screen="answers", cube=SCRAMBLED, turns="R U F L D B")
    app.says("None is shorter than")
    app.press("Cancel")
    app.button("Find").wait_for()
    expect(app.page.get_by_role("status")).to_have_count(0)
