"""The 4x4x4 and larger cubes, in Chromium."""

import random
import re

import browsing
import pytest
from app.driver import STEP_THROUGH, App
from app.network import ONLY_SERVER
from playwright.sync_api import expect

from unshuffle.app.puzzles import PUZZLES
from unshuffle.cube import Cube
from unshuffle.cube.big_scrambles import random_turns
from unshuffle.twisty.colours import COLOUR_NAMES

SCRAMBLE = f"{random_turns(4, random.Random(1))} 2R 2-3Uw"
FOUR = Cube.parse(SCRAMBLE, size=4)


def test_a_4x4x4_is_pasted_solved_and_followed_and_its_link_keeps_the_place(app):
    app.open()
    expect(app.button("4x4x4")).to_have_count(0)
    app.press("Bigger", "7x7x7", "4x4x4", "Paste a scramble")
    app.type_in(SCRAMBLE)
    app.shows(FOUR)
    app.press("Solve")
    moves = app.moves
    app.says("The top front right corner")
    assert FOUR.apply(" ".join(moves)).is_solved

    stages = app.page.get_by_label("All the moves").get_by_role("listitem")
    done = stages.first.get_by_role("button").count()
    stages.nth(1).get_by_role("button").first.click()
    app.linked("step", done + 1)
    app.page.evaluate("addEventListener('pagehide', () => sessionStorage.clear())")
    app.page.reload()
    app.says("Stage 1 is done")
    app.is_titled("Edges")
    app.shows(FOUR.apply(" ".join(moves[:done])))
    app.press("Next")
    expect(app.page.get_by_text("Stage 1 is done")).to_have_count(0)
    app.go_to_end()
    app.says("Solved")
    assert app.cube.is_solved


@ONLY_SERVER
def test_the_page_turns_and_tells_blocks_of_every_depth(app):
    moves = ["R", "Rw", "3Rw", "4Rw", "7Lw2", "3Uw'", "4Bw", "3Fw2", "5Dw"]
    solved = PUZZLES["8x8x8"].solved
    start = solved.apply(solved.notation.parse(" ".join(moves)).inverse())
    app.open(puzzle="8x8x8", screen="follow", cube=start, moves=" ".join(moves), step=1)
    app.button("Next").wait_for()
    sentences, cubes = zip(*app.page.evaluate(STEP_THROUGH, len(moves)), strict=True)
    assert [*cubes] == [start.apply(" ".join(moves[: at + 1])).colours for at in range(len(moves))]
    assert sentences[2] == "Turn the three right layers up, away from you."
    assert sentences[4] == "Turn the seven left layers twice."
    app.press("From the beginning", "Next", "日本語")
    japanese = [sentence for sentence, _ in app.page.evaluate(STEP_THROUGH, len(moves))]
    assert [re.sub(r"\D", "", each) for each in japanese[:4]] == ["", "2", "3", "4"]


@ONLY_SERVER
def test_a_thumb_paints_an_8x8x8_with_counts_undo_and_a_correction(phone):
    meant = Cube.parse("3Rw U 4Fw' Dw", size=8).colours
    first = 2 * 64
    phone.open(puzzle="8x8x8", screen="check", cube=f"{meant[:first]}**{meant[first + 2 :]}")
    palette = phone.page.get_by_role("group", name="Choose a colour")
    wrong = COLOUR_NAMES[min(set(meant) - set(meant[first : first + 2]))]
    for target in (phone.sticker(first), palette):
        expect(target).to_be_in_viewport(ratio=0.99)
    assert phone.sticker(first).bounding_box()["width"] >= 28
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 320

    palette.get_by_role("button", name=wrong).tap()
    expect(palette.get_by_role("button", name=wrong)).to_contain_text("65/64")
    phone.press("Undo")
    expect(palette.get_by_role("button", name=wrong)).to_contain_text("64/64")
    for colour in (wrong, COLOUR_NAMES[meant[first + 1]]):
        palette.get_by_role("button", name=colour).tap()
    phone.says(f"There are 65 {wrong} stickers")
    phone.press("Fix it")
    phone.shows(meant)
    phone.button("Solve").wait_for()


@ONLY_SERVER
def test_the_best_so_far_of_a_cancelled_search_is_followed_in_stages(phone):
    app = phone
    app.open(puzzle="4x4x4", screen="check", cube=FOUR, method="shorter")
    app.press("Solve")
    app.says("Best so far")
    for name in ("Cancel", "Use the best so far"):
        expect(app.button(name)).to_be_in_viewport(ratio=0.99)
    expect(app.page.locator("main")).not_to_contain_text("None is shorter")
    app.press("Cancel", "Use the best so far")
    assert FOUR.apply(" ".join(app.moves)).is_solved
    app.says("There are 3 stages")


@pytest.fixture
def on_site(built_site, new_context):
    with browsing.serving(built_site) as site, new_context() as context, App(context, site) as app:
        yield app


@pytest.mark.exhaustive
def test_the_site_goes_on_with_its_tables_after_a_cancel_and_keeps_them(on_site):
    app = on_site
    start = Cube.solved(size=5).apply(random_turns(5, random.Random(1)))
    app.open(puzzle="5x5x5", screen="check", cube=start)
    app.press("Solve")
    app.says("Getting ready")
    browsing.wait_until(app.page, lambda: "5x5x5" in str(browsing.kept_tables(app.page)), "a table")
    app.press("Cancel")
    early = browsing.kept_tables(app.page)
    app.press("Solve")
    app.button("Next").wait_for(timeout=600_000)
    assert start.apply(" ".join(app.moves)).is_solved
    kept = browsing.kept_tables(app.page)
    assert kept.items() > early.items()
    app.press("Back")
    app.page.reload()
    app.press("Solve")
    assert start.apply(" ".join(app.moves)).is_solved
    assert browsing.kept_tables(app.page) == kept
