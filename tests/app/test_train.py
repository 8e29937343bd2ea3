"""The Train page's requests, and the page in Chromium."""

import json
from pathlib import Path

import pytest
from app.driver import App
from playwright.sync_api import expect

from unshuffle.cube import Algorithm, Cube
from unshuffle.cube.algorithms.recognition import case_at

T_PERM = "R U R' U' R' F R2 U' R' U' R U R' F'"
OTHER_T_PERM = "R2 U R2 U' R2 U' D R2 U' R2 U R2 D'"


def moves_of(plan):
    return " ".join(move["name"] for move in plan["moves"])


@pytest.mark.parametrize("hold", ["YOGWRB", "WRGBOY"])
def test_a_last_layer_is_answered_in_any_colours(ask, hold):
    scramble = ask("train/scramble", drill="ll", cases=[], length=5)["scramble"]
    plan = ask("train/answer", drill="ll", scramble=scramble, hold=hold)
    assert Cube(plan["start"]).apply(moves_of(plan)).is_solved
    assert [stage["name"]["en"][:3] for stage in plan["stages"]] == ["OLL", "PLL"]


@pytest.mark.parametrize(("algs", "moves"), [(OTHER_T_PERM, OTHER_T_PERM), ("T: R", T_PERM)])
def test_the_answer_is_the_user_s_own_if_that_can_be_used(ask, algs, moves):
    plan = ask("train/answer", drill="pll", scramble=T_PERM, hold="WRGYOB", algs=algs)
    assert (plan["case"], moves_of(plan)) == ("T", moves)


@pytest.mark.parametrize(
    ("drill", "scramble", "message"),
    [
        ("pll", "R", "not one of the drill"),
        ("lse", "R U R'", "not one of the drill"),
        ("last-slot", "R U R' L' U L", "not one of the drill"),
        ("cross", "x R", "not one of the drill"),
        ("vls", "R", "drill must be one of"),
    ],
)
def test_a_link_s_wrong_scramble_is_named(ask, drill, scramble, message):
    failure = ask("train/answer", drill=drill, scramble=scramble, hold="WRGYOB")
    assert failure["status"] == "invalid"
    assert message in failure["problems"][0]["message"]["en"]


def shown_scramble(app):
    expect(app.button("Show the answer")).to_be_enabled()
    return app.page.locator(".scramble .moves").inner_text()


def test_a_case_is_timed_answered_exported_and_imported(app, context):
    app.open("train", cases="none")
    expect(app.button("Start")).to_be_disabled()
    app.page.get_by_role("checkbox", name="Y", exact=True).click()
    app.press("Start")
    timed = shown_scramble(app)
    assert case_at("pll", Algorithm.parse(timed).permutation).name == "Y"
    app.page.keyboard.press("Space")
    app.page.get_by_role("timer").wait_for()
    app.page.keyboard.press("Space")
    app.says("Last 1 attempt: mean")

    with App(context, app.address) as other:
        other.open("train", screen="drill", drill="cross", length=3, top="Y")
        scramble = shown_scramble(other)
        other.press("Show the answer")
        assert len(other.moves) == 3
        other.shows(Cube.solved("YOGWRB").apply(scramble))
        app.page.go_back()
        app.page.get_by_text("History: 2 attempts").click()
        with app.page.expect_download() as download:
            app.press("Export")
    text = Path(download.value.path()).read_text()
    rows = [(it["case"], it["scramble"], it["missed"]) for it in json.loads(text)["attempts"]]
    assert rows == [("Y", timed, False), ("3", scramble, True)]

    app.says("History: 0 attempts")  # the other tab cleared the storage as it closed
    for content, said in ((text[:-9], "damaged or cut short"), (text, "Added 2 attempts")):
        file = {"name": "a.json", "mimeType": "application/json", "buffer": content.encode()}
        app.page.get_by_label("Import").set_input_files(file)
        app.says(said)
    app.page.reload()
    app.says("History: 2 attempts")


def test_the_timer_works_by_touch_and_its_last_touch_presses_nothing(phone):
    phone.open("train", screen="drill", drill="last-slot", scramble="R U R'")
    shown_scramble(phone)
    expect(phone.button("Timer")).to_be_in_viewport(ratio=0.99)
    phone.button("Timer").tap()
    phone.page.get_by_role("timer").wait_for()
    back = phone.button("Back").bounding_box()
    phone.page.touchscreen.tap(back["x"] + 9, back["y"] + 9)
    expect(phone.page.get_by_role("timer")).to_have_count(0)
    expect(phone.page.locator("li")).to_contain_text("F2L 1")
    assert len(shown_scramble(phone).split()) == 22
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 320
