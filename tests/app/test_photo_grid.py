"""Correcting and placing a photo's grid, and the photo screen on a phone. In Chromium."""

import numpy as np
import pytest
import scan_render
from app.driver import SCRAMBLED, App
from app.network import ONLY_SERVER
from app.photographs import FIRST, SECOND, PhotoScreen, file, plain
from playwright.sync_api import expect

pytestmark = ONLY_SERVER

PLACED_SEED = 2

UNTIDY = """() => {
    const controls = [...document.querySelectorAll("main :is(.button, select)")];
    const pen = document.createElement("canvas").getContext("2d");
    const isClipped = one => {
        if (one.tagName !== "SELECT") return one.scrollWidth > one.clientWidth;
        const { font, paddingLeft, paddingRight } = getComputedStyle(one);
        pen.font = font;
        const room = one.offsetWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
        return pen.measureText(one.selectedOptions[0].text).width > room;
    };
    const isCovered = one => {
        one.scrollIntoView({ block: "center", inline: "nearest" });
        const { left, right, top, height } = one.getBoundingClientRect();
        const on = x => one.contains(document.elementFromPoint(x, top + height / 2));
        return left < 0 || right > innerWidth || !on(left + 2) || !on(right - 2);
    };
    const isSmall = one => Math.min(one.offsetWidth, one.offsetHeight) < 44;
    return controls
        .filter(one => isClipped(one) || isCovered(one) || (one.matches(".button") && isSmall(one)))
        .map(one => one.ariaLabel ?? one.textContent);
}"""
"""The controls that are clipped, under another, off the screen or too small for a thumb."""


@pytest.fixture
def screen(app):
    opened = PhotoScreen(app).open(FIRST, SECOND)
    opened.is_whole()
    app.press("Adjust the grid")
    return opened


def are_in_sight(screen):
    box = screen.page.locator(".photo").bounding_box()
    dots = np.array([screen.on_screen(each) for each in screen.corners()]) - (box["x"], box["y"])
    return ((dots > 4) & (dots < (box["width"] - 4, box["height"] - 4))).all()


def test_a_dot_dragged_out_of_the_picture_stays_in_sight_and_comes_back(app, screen):
    found = screen.corners()
    for zoom in ("Show the whole photo", "Zoom in on the grid"):
        for away in ((-2000, 0), (2000, 2000)):
            screen.drag(found[1], np.add(found[1], away))
            assert screen.corners()[1] != found[1]
            assert are_in_sight(screen)
            screen.drag(screen.corners()[1], found[1])
            assert np.allclose(screen.corners(), found, atol=3)
        app.press(zoom)
    screen.is_whole()


def test_dots_that_make_no_cube_are_named_and_can_be_undone(app, screen):
    found = screen.corners()
    screen.drag(found[1], np.add(found[4], (0, 15)))
    app.says("These dots make no cube yet.")
    expect(app.page.get_by_role("alert")).to_contain_text("Photo 2: ")
    screen.offers_no_cube()
    app.press("Undo")
    screen.is_whole()
    assert screen.corners() == found


def test_a_whole_grid_moves_anywhere_once_zoomed_out_and_is_reset(app, screen):
    found = np.array(screen.corners())
    photo, stage = (app.page.locator(each) for each in (".photo image", ".photo"))
    assert photo.bounding_box()["height"] > stage.bounding_box()["height"]
    app.press("Show the whole photo")
    assert photo.bounding_box()["height"] < stage.bounding_box()["height"]

    inside = (found[0] + found[1]) / 2
    screen.drag(inside, inside - (20, 200))
    assert np.allclose(screen.corners(), found - (20, 200), atol=3)
    app.says("The grid that you placed on photo 2 may be off the cube.")
    app.press("Zoom in on the grid")
    assert are_in_sight(screen)
    app.press("Reset the grid")
    screen.is_whole()
    assert screen.corners() == found.tolist()
    assert are_in_sight(screen)
    expect(app.page.locator("main")).not_to_contain_text("may be off the cube")


@pytest.mark.parametrize("faces", [1, 2, 3])
def test_a_grid_of_one_two_or_three_faces_is_placed_by_hand(app, faces):
    cube, shot = scan_render.view(PLACED_SEED, faces)
    screen = PhotoScreen(app).open(file("a.jpg", shot.jpeg))
    app.says("Photo 1 · ")
    app.page.locator(".adjust").click()
    app.press("2 faces" if faces == 1 else "1 face", "1 face" if faces == 1 else f"{faces} faces")
    app.press("Show the whole photo")
    for number, corner in enumerate(shot.corners):
        screen.drag(screen.corners()[number], corner)
    assert np.allclose(screen.corners(), shot.corners, atol=3)
    expect(screen.cells).to_have_count(9 * faces)
    read = screen.cells.evaluate_all("all => all.map(one => one.dataset.colour)")
    shown = {1: cube.colours[18:27], 2: cube.colours[9:27], 3: cube.colours[:27]}[faces]
    assert sorted(read) == sorted(shown)


def test_a_photo_with_no_cube_found_offers_a_grid_to_place(app):
    screen = PhotoScreen(app).open(plain(128))
    app.press("Place the grid")
    assert len(screen.corners()) == 7
    with app.page.expect_request("**/photos/find") as sent:
        app.button("The whole grid").press("ArrowLeft")
    assert np.allclose(sent.value.post_data_json["corners"], screen.corners())

    for close in (app.page.go_back, lambda: app.press("Done"), lambda: app.press("Back")):
        close()
        screen.has(1)
        expect(app.button("Adjust the grid")).to_be_focused()
        assert app.page.evaluate("navigation.currentEntry.index") == 0
        app.press("Adjust the grid")


def test_the_page_holds_still_while_a_finger_drags_and_the_grid_is_read_again(phone):
    network = phone.unreliable()
    screen = PhotoScreen(phone).open(FIRST, SECOND)
    screen.is_whole()
    phone.press("Adjust the grid")
    phone.page.evaluate("scrollTo(0, 60)")
    before = screen.corners()
    stays = screen.on_screen(before[1])

    network.hold()
    touch = phone.page.context.new_cdp_session(phone.page)
    x, y = screen.on_screen(before[0])
    for kind, points in (("Start", [y]), ("Move", [y - 30]), ("Move", [y - 3]), ("End", [])):
        fingers = [{"x": x, "y": each} for each in points]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
    phone.says("Reading the photos…")
    assert screen.corners()[0] != before[0]
    assert screen.on_screen(before[1]) == stays
    network.mend()
    screen.is_whole()
    assert screen.on_screen(before[1]) == stays


@pytest.mark.parametrize("language", ["en", "ja"])
def test_no_control_is_clipped_or_covered_on_a_phone(new_context, address, language):
    def is_tidy():
        for width in (320, 360):
            phone.page.set_viewport_size({"width": width, "height": 640})
            assert phone.page.evaluate(UNTIDY) == []
            assert phone.page.evaluate("document.documentElement.scrollWidth") == width

    options = {"has_touch": True, "is_mobile": True, "locale": language}
    with new_context(**options) as context, App(context, address) as phone:
        screen = PhotoScreen(phone).open()
        is_tidy()
        for photo, read in ((FIRST, "[data-needed]"), (SECOND, ".read")):
            screen.pick(photo)
            phone.page.locator(read).wait_for()
            phone.page.evaluate("scrollTo(0, 0)")
            advice, bar = (
                phone.page.locator(each).bounding_box() for each in (".advice", "footer")
            )
            assert advice["y"] + advice["height"] <= bar["y"]
        screen.pick(*map(plain, (0, 60, 120, 180)))
        expect(phone.page.locator(".needsCare")).to_have_count(4)
        is_tidy()
        for _ in range(4):
            phone.page.locator(".editor .tools > button").last.click()
        phone.page.locator("footer button:enabled").wait_for()
        is_tidy()
        phone.page.locator(".adjust").click()
        is_tidy()

        for scheme in ("WRGBOY", "YOGWRB", "RWGOYB"):
            phone.page.evaluate(
                'scheme => localStorage.unshuffle = `{"scheme":"${scheme}"}`', scheme
            )
            phone.open()
            phone.page.reload()
            is_tidy()
        phone.open(screen="check", cube="".join(f"****{each}****" for each in "WRGBOY"))
        is_tidy()
        phone.open(screen="check", cube=SCRAMBLED, hold="WRGBOY")
        phone.page.locator(".methods").wait_for()
        is_tidy()
