"""Painting and checking the net, in Chromium."""

from app.driver import SCRAMBLED, YELLOW_UP, App
from playwright.sync_api import expect

from unshuffle.twisty.colours import COLOUR_NAMES


def test_a_mispainted_sticker_is_framed_and_one_press_corrects_it(app):
    app.open(screen="check", cube=SCRAMBLED)
    app.says("This cube can be solved.")
    app.sticker(20).click()
    expect(app.page.get_by_role("dialog").get_by_role("button")).to_have_count(6)
    app.page.keyboard.press("Escape")
    wrong = SCRAMBLED.colours[8]
    app.paint(20, COLOUR_NAMES[wrong])

    app.says(f"The up-right-front corner has {COLOUR_NAMES[wrong]} twice.")
    framed = app.page.locator(".wrong").evaluate_all("all => all.map(one => +one.dataset.sticker)")
    assert framed == [8, 20]
    expect(app.button("Solve")).to_have_count(0)
    app.press("Fix it")
    app.shows(SCRAMBLED)
    expect(app.page.locator(".wrong")).to_have_count(0)
    expect(app.button("Solve")).to_be_visible()


def test_a_cube_is_painted_by_keyboard_from_yellow_up(app):
    app.open()
    app.press("Paint the stickers")
    app.says("48 stickers to paint")
    assert app.cube.scheme == "YOGWRB"
    app.choose("Colour scheme", "White up")
    app.sticker(0).focus()
    app.page.keyboard.type("".join(c for at, c in enumerate(SCRAMBLED.colours) if at % 9 != 4))
    app.shows(SCRAMBLED)
    app.says("This cube can be solved.")


def test_a_phone_in_japanese_with_letters_on_the_colours(new_context, address):
    with App(new_context(locale="ja-JP", color_scheme="dark"), address) as app:
        app.page.set_viewport_size({"width": 375, "height": 667})

        def fits():
            assert app.page.evaluate("document.documentElement.scrollWidth") == 375

        app.open(screen="check", cube=SCRAMBLED.colours.replace("W", "Y", 1))
        app.says("黄が10枚あります")
        app.press("色に文字をつける")
        expect(app.sticker(4)).to_have_text("白")
        expect(app.page.locator("html")).to_have_attribute("data-theme", "dark")
        fits()
        app.sticker(39).click()
        for button in app.page.get_by_role("dialog").get_by_role("button").all():
            expect(button).to_be_in_viewport(ratio=0.99)
        app.page.keyboard.press("Escape")
        app.press("English", "Light theme")
        app.says("There are 10 yellow stickers")
        for page in ("Algorithms", "Tiles", "Tree"):
            app.go_to(page)
            app.page.locator(".net, .board").first.wait_for()
            fits()


def test_the_ring_works_by_keyboard(app):
    app.open(screen="check", cube=YELLOW_UP)
    app.sticker(0).focus()
    for each in ("ArrowRight", "Enter", "ArrowRight", "Enter"):
        app.page.keyboard.press(each)
    app.shows("YR" + YELLOW_UP.colours[2:])
    expect(app.sticker(1)).to_be_focused()
