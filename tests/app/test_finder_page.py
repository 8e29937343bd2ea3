"""The finder, in Chromium."""

import re

import pytest
from app.driver import SCRAMBLED, YELLOW_UP
from app.network import ONLY_SERVER
from playwright.sync_api import expect

from unshuffle import cube
from unshuffle.app import finder
from unshuffle.errors import LimitError


@pytest.mark.on_site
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


def test_every_entry_of_every_menu_gives_an_answer(app):
    app.open("finder", cube=YELLOW_UP.apply("R U"), turns="R U")
    app.page.get_by_text("More options").click()
    for menu in ("Goal", "Count"):
        for entry in app.entries(menu):
            app.choose(menu, entry)
            app.press("Find")
            app.page.locator("ol button").first.click()
            app.go_to_end()
            app.says("That's the whole algorithm.")
            app.press("Back")
            app.page.locator("ol button").first.wait_for()
            app.press("Back")
            expect(app.page.get_by_role("alert")).to_have_count(0)
            app.page.locator("details").last.evaluate("fold => fold.open = true")
    for most, entry in enumerate(app.entries("List")[1:], 1):
        app.choose("List", entry)
        app.linked("most", most)


def test_the_example_of_a_case_is_read(app):
    app.open("finder", cube=YELLOW_UP)
    app.page.get_by_text("Set up the case from moves").click()
    example = app.page.get_by_role("textbox").get_attribute("placeholder")
    app.type_in(example)
    app.shows(YELLOW_UP.apply(cube.Algorithm.parse(example).inverse()))


@ONLY_SERVER
@pytest.mark.parametrize("fault", ["hold", "fail"])
def test_strokes_on_a_goal_outlast_slow_and_failed_replies(app, fault):
    network = app.unreliable()
    app.open("finder", goal="f2l")
    app.sticker(0).wait_for()
    getattr(network, fault)("goal")
    app.choose("Goal", "Solved")
    app.sticker(0).focus()
    app.page.keyboard.type("**r")
    app.shows("**R" + "*" * 51)
    network.mend()
    if fault == "fail":
        app.press("Try again")
    app.shows("**R" + YELLOW_UP.colours[3:])
    app.press("Undo")
    app.shows("**" + YELLOW_UP.colours[2:])

    app.choose("Goal", "EOCross")
    app.says("it can't be painted")
    app.paint(0, "red")
    expect(app.page.get_by_role("combobox", name="Goal")).to_have_value("eo-cross")
    app.press("Undo")
    app.shows("**" + YELLOW_UP.colours[2:])


@ONLY_SERVER
def test_a_second_link_has_its_own_answers_and_its_own_undo(app):
    network = app.unreliable()
    answers = app.page.locator("ol .moves")
    app.open("finder", cube=YELLOW_UP.apply("R"))
    app.choose("Goal", "Cross")
    app.press("Find")
    expect(answers).to_have_text(["R'"])
    network.hold()
    app.open("finder", screen="answers", cube=YELLOW_UP.apply("F"))
    app.shows(YELLOW_UP.apply("F"))
    expect(answers).to_have_count(0)
    network.mend()
    expect(answers).to_have_text(["F'"])
    app.press("Back")
    expect(app.button("Undo")).to_be_disabled()

    app.page.go_back()
    expect(answers).to_have_text(["R'"])
    app.press("Back", "Undo")
    expect(app.page.get_by_role("combobox", name="Goal")).to_have_value("solved")


def test_moves_that_miss_the_goal_are_not_called_an_algorithm(app):
    app.open("finder", screen="follow", moves="R U", step=3)
    app.says("These moves don't reach the goal.")
    expect(app.page.get_by_text("That's the whole algorithm.")).to_have_count(0)


def test_a_free_auf_is_not_counted_by_the_list_or_the_player(app):
    case = YELLOW_UP.apply("U R U2 R' U' R U' R' U")
    app.open("finder", screen="answers", cube=case, turns="R U", auf="free")
    app.says("7 moves")
    app.page.locator("ol button").first.click()
    assert len(app.moves) == 9
    app.says("7 moves")


def test_back_from_an_algorithm_keeps_the_place_in_the_list(app):
    app.open("finder", screen="answers", turns="R U", goal="oll", most=13)
    answers = app.page.locator("ol button")
    answers.nth(20).wait_for()
    answers.last.click()
    app.press("Next", "Back")
    expect(answers.last).to_have_attribute("aria-current", "true")
    expect(answers.last).to_be_in_viewport()


def test_a_mispainted_start_is_marked_at_once(app):
    app.open("finder", cube=YELLOW_UP)
    app.paint(20, "yellow")
    app.says("The up-right-front corner has yellow twice.")
    expect(app.sticker(20)).to_have_class(re.compile("wrong"))


def test_a_painted_or_typed_case_is_locked(app):
    app.open("finder")
    app.button("Lock the layers").wait_for()
    app.paint(0, "red")
    app.press("Unlock the layers to turn them")
    app.page.get_by_text("Set up the case from moves").click()
    app.type_in("R")
    app.button("Unlock the layers to turn them").wait_for()
    app.page.locator("canvas").click()
    app.shows(YELLOW_UP.apply("R'"))


@ONLY_SERVER
def test_answers_cut_short_are_kept_for_back_and_searched_again_on_request(app, monkeypatch):
    searches, find = [], cube.find

    def cut_short(*arguments, **options):
        searches.append(arguments)
        raise LimitError("Out of time.", best=find(*arguments, **options))

    monkeypatch.setattr(finder.rubik, "find", cut_short)
    app.open("finder", cube=YELLOW_UP.apply("R"))
    app.press("Find")
    app.page.locator("ol button").click()
    app.press("Next", "Back")
    app.says("Out of time.")
    assert len(searches) == 1
    app.press("Back", "Find")
    app.says("Out of time.")
    assert len(searches) == 2
    monkeypatch.undo()
    app.press("Try again")
    app.says("1 algorithm")
    expect(app.page.get_by_text("Out of time.")).to_have_count(0)


@pytest.mark.parametrize(
    ("scramble", "turns", "moves", "reaches"),
    [
        ("D", "R U F", "D'", True),
        ("D", "", "D'", True),
        ("D", "", "D", False),
        ("M", "R U F", "M'", True),
        ("L", "r U", "r'", True),
    ],
)
def test_moves_are_judged_whichever_are_ticked(ask, scramble, turns, moves, reaches):
    case = {"cube": YELLOW_UP.apply(scramble).colours, "goal": "solved", "turns": turns}
    played = ask("finder/replay", **case, metric="stm", free_auf=False, moves=moves)
    assert played["reaches"] == reaches


def test_a_length_past_the_finders_own_lists_every_answer(ask):
    case = {"cube": YELLOW_UP.apply("R").colours, "goal": "solved", "turns": "R"}
    found = ask("finder/find", **case, metric="stm", free_auf=False, max_length=999)
    assert [each["moves"] for each in found["answers"]] == ["R'"]
