"""The app on the narrowest phone, worked by touch. In Chromium."""

import re

import pytest
from app.driver import SCRAMBLED, YELLOW_UP
from app.network import ONLY_SERVER
from playwright.sync_api import expect

from unshuffle.cube import Cube
from unshuffle.twisty.colours import COLOUR_NAMES

BLANK = "".join(f"****{centre}****" for centre in "YOGWRB")
TURNED = Cube.parse("R")
CUT_OFF = """buttons => buttons
    .filter(button => button.scrollWidth > button.clientWidth + 1)
    .map(button => button.innerText)"""


def test_a_thumb_paints_a_cube_with_one_press_a_sticker(phone):
    meant = YELLOW_UP.apply("R U F' D L2 B").colours
    phone.open()
    phone.press("Paint the stickers")
    palette = phone.page.get_by_role("group", name="Choose a colour")
    for target in (phone.sticker(18), palette.get_by_role("button").first):
        box = target.bounding_box()
        assert min(box["width"], box["height"]) >= 44
    for face in (2, 1, 5, 4, 0, 3):
        phone.says(f"{COLOUR_NAMES[meant[9 * face + 4]].capitalize()} facing you")
        for colour in meant[9 * face : 9 * face + 4] + meant[9 * face + 5 : 9 * face + 9]:
            palette.get_by_role("button", name=COLOUR_NAMES[colour]).tap()
    phone.shows(meant)
    for outcome in (phone.page.get_by_text("This cube can be solved."), phone.button("Solve")):
        expect(outcome).to_be_in_viewport(ratio=0.99)

    phone.sticker(0).tap()
    palette.get_by_role("button", name="white").tap()
    phone.shows(f"W{meant[1:]}")


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_screen_fits_the_narrowest_phone(phone, language):
    phone.open()
    if language == "ja":
        phone.press("日本語")
    screens = [
        ("cube", {}, ".card-choice"),
        ("cube", {"screen": "check", "cube": BLANK}, ".palette"),
        ("cube", {"screen": "check", "cube": TURNED, "scramble": "R", "hold": "WRGYOB"}, "label"),
        ("cube", {"screen": "compare", "cube": TURNED}, "[data-method=ruf] .moves"),
        ("cube", {"screen": "follow", "cube": TURNED, "moves": "R'"}, ".player"),
        ("finder", {"auf": "free"}, ".net"),
        ("finder", {"screen": "answers"}, "ol"),
        ("colours", {}, "textarea"),
        ("colours", {"cube": TURNED, "scramble": "R", "hold": "WRGYOB"}, "td button"),
        ("learn", {"screen": "practice"}, ".pad"),
        ("review", {}, "textarea"),
        ("train", {}, ".cases"),
        ("tiles", {}, ".board"),
        ("tree", {}, ".board"),
    ]
    for page, fields, last_drawn in screens:
        phone.open(page, **fields)
        phone.page.locator(last_drawn).first.wait_for()
        assert phone.page.evaluate("document.documentElement.scrollWidth") == 320, fields
        assert not phone.page.locator("main .button").evaluate_all(CUT_OFF)


def test_undo_and_start_over_keep_the_cursor_on_the_large_face(phone):
    def cursor_is_on(sticker):
        expect(phone.sticker(sticker)).to_have_attribute("aria-current", "true")

    phone.open()
    phone.press("Paint the stickers", *["red"] * 8)
    cursor_is_on(9)
    phone.press("Undo")
    cursor_is_on(26)
    phone.press("Start over")
    cursor_is_on(18)

    phone.open(screen="check", cube=f"*{TURNED.colours[1:]}")
    phone.sticker(0).tap()
    phone.press("blue", "Undo")
    cursor_is_on(0)


@pytest.mark.parametrize("language", ["en", "ja"])
def test_next_is_in_sight_when_a_solution_opens(phone, language):
    phone.open(screen="check", cube=SCRAMBLED, method="beginner")
    if language == "ja":
        phone.press("日本語")
    phone.page.locator(".methods .primary").click()
    onward = phone.page.locator(".player .primary")
    for _ in range(3):
        expect(onward).to_be_in_viewport(ratio=0.99)
        assert phone.page.evaluate("scrollY") == 0
        onward.tap()


@ONLY_SERVER
def test_a_slow_check_does_not_scroll_the_palette_from_under_the_thumb(phone):
    network = phone.unreliable()
    phone.open()
    phone.press("Paint the stickers", "red")
    network.settle()
    network.hold()
    before = phone.button("red").bounding_box()
    phone.press("red")
    phone.says("Checking…")
    assert phone.button("red").bounding_box() == before


def test_compare_does_not_scroll_by_itself(phone):
    phone.open(screen="compare", cube=SCRAMBLED)
    phone.says("This needs a 2x2x2 block")
    assert phone.page.evaluate("scrollY") == 0


def test_a_touch_on_the_finders_cube_scrolls_until_it_is_unlocked(phone):
    canvas = phone.page.locator("canvas")
    phone.open("finder")
    case = phone.cube
    canvas.tap()
    expect(canvas).to_have_css("touch-action", re.compile("pan-y"))
    phone.shows(case)
    phone.press("Unlock the layers to turn them")
    canvas.tap()
    phone.shows(case.apply("U"))
