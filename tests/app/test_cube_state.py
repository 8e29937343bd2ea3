"""The cube's page keeps the user's cube, whatever they press. In Chromium."""

import io
import re

import pytest
from app.driver import SCRAMBLED, YELLOW_UP, App
from app.network import ONLY_SERVER
from PIL import Image, ImageColor
from playwright.sync_api import expect

from unshuffle.app import cubes
from unshuffle.cube import Cube
from unshuffle.twisty.colours import COLOUR_NAMES
from unshuffle.twisty.drawing import PAINT

BLANK = "".join(f"****{centre}****" for centre in "YOGWRB")
TURNED = Cube.parse("R")
FACE_LETTERS = str.maketrans("WRGYOB", "URFDLB")


def saved_scheme(app):
    return app.page.evaluate("JSON.parse(localStorage.unshuffle ?? '{}').scheme")


def test_a_repainted_centre_saves_no_scheme(app):
    app.open()
    app.press("Paint the stickers")
    app.paint(22, "red")
    app.press("Undo")
    app.page.reload()
    app.press("Back", "Paste a scramble")
    app.type_in("F R2 U' B L D2")
    app.says(re.compile(r"White on top\s*Green facing you\s*Red on the right"))
    app.page.locator("label", has_text="Beginner").click()
    app.press("Solve")
    app.says("on the right")
    app.follow_to_the_end(Cube.parse("F R2 U' B L D2"))
    assert saved_scheme(app) is None


def test_a_scheme_is_saved_from_a_legal_cube_or_a_choice_that_stands(app):
    japanese = Cube.solved("WRGBOY").apply("R U").colours
    app.open(screen="check", cube=japanese)
    app.says("This cube can be solved.")
    assert saved_scheme(app) is None

    app.open(screen="check", cube=f"*{japanese[1:]}")
    app.paint(0, COLOUR_NAMES[japanese[0]])
    app.says("This cube can be solved.")
    assert saved_scheme(app) == "WRGBOY"
    app.press("Back")
    app.choose("Colour scheme", "White up")
    app.press("Go on with this cube")
    app.says("This cube can be solved.")
    assert saved_scheme(app) == "WRGYOB"


def test_a_scheme_never_changes_a_complete_cube_with_colours_of_its_own(app):
    real = Cube.parse("R U")
    app.open()
    app.press("Paste a scramble")
    app.type_in(real.colours)
    app.says("This cube can be solved.")
    expect(app.page.get_by_role("combobox", name="Colour scheme")).to_have_count(0)
    app.press("Back")
    for entry in app.entries("Colour scheme"):
        app.choose("Colour scheme", entry)
        app.shows(real)
    app.press("Go on with this cube", "Solve")
    app.says("Hold your cube")
    expect(app.page.get_by_text("choose its colour scheme")).to_have_count(0)


@pytest.mark.parametrize("text", ["R U F", Cube.parse("R U F").colours.translate(FACE_LETTERS)])
def test_a_cube_with_no_colours_of_its_own_follows_the_scheme(app, text):
    def read_with(scheme):
        return cubes.read(text, scheme)["cube"]

    app.open()
    app.press("Paste a scramble")
    app.type_in(text)
    app.press("Solve")
    app.says("go back and choose its colour scheme")
    app.press("Back")
    for entry, scheme in (("Japanese", "WRGBOY"), ("White up", "WRGYOB"), ("Yellow up", "YOGWRB")):
        app.choose("Colour scheme", entry)
        app.shows(read_with(scheme))
        expect(app.page.get_by_role("combobox", name="Colour scheme")).to_have_value(scheme)
    app.press("Back")
    app.choose("Colour scheme", "Japanese")
    app.shows(read_with("WRGBOY"))
    app.press("Undo")
    app.shows(read_with("YOGWRB"))
    assert saved_scheme(app) == "YOGWRB"


def test_a_painting_takes_the_first_screens_scheme_and_undo_spares_a_later_choice(app):
    app.open()
    app.press("Paint the stickers", "Back")
    app.choose("Colour scheme", "Japanese")
    app.press("Paint the stickers")
    app.shows("".join(f"****{centre}****" for centre in "WRGBOY"))
    with App(app.page.context, app.address) as other:
        other.open()
        other.choose("Colour scheme", "White up")
        app.press("Back")
        expect(app.page.get_by_role("combobox", name="Colour scheme")).to_have_value("WRGYOB")
        app.press("Undo")
        app.shows(BLANK)
        assert saved_scheme(app) == "WRGYOB"


def test_a_finished_painting_is_resumed_until_it_is_legal(app):
    app.open(screen="check", cube=f"*{TURNED.colours[1:]}")
    app.paint(0, "blue")
    app.press("Back", "Paint the stickers")
    app.shows(f"B{TURNED.colours[1:]}")
    app.button("Start over").wait_for()
    app.press("Fix it")
    app.says("This cube can be solved.")
    app.press("Back", "Paint the stickers")
    app.says("48 stickers to paint")


def test_the_same_solution_resumes_unless_it_was_finished(app):
    step = app.page.get_by_role("slider")
    app.open(screen="check", cube=SCRAMBLED, method="beginner")
    app.press("Solve", *["Next"] * 4, "Back", "Solve")
    expect(step).to_have_value("4")
    app.press("From the beginning")
    expect(step).to_have_value("0")
    app.go_to_end()
    app.press("Back", "Solve")
    expect(step).to_have_value("0")


def test_going_back_from_a_finished_solution_shows_its_cube(app):
    app.open(screen="check", cube=TURNED)
    app.press("Solve", "Next", "Next", "Solve another cube")
    app.is_titled("Let's solve your cube")
    app.page.go_back()
    app.press("Back")
    app.says("This cube can be solved.")
    app.shows(TURNED)


def test_a_second_tab_follows_the_settings(app):
    app.open()
    with App(app.page.context, app.address) as other:
        other.open()
        other.press("日本語")
        expect(app.page.locator("html")).to_have_attribute("lang", "ja")


def test_an_address_that_is_newer_than_the_saved_visit_wins(app):
    app.open()
    app.press("Paint the stickers")
    app.page.reload()
    app.shows(BLANK)
    stale = app.page.evaluate("JSON.stringify(sessionStorage)")
    app.paint(0, "red")
    app.page.wait_for_url(re.compile("cube=R"))
    app.page.add_init_script(f"Object.assign(sessionStorage, {stale})")
    app.page.reload()
    app.shows(f"R{BLANK[1:]}")


def test_back_never_leads_to_a_damaged_link(app):
    app.open(cube="WW")
    app.press("Close", "Paint the stickers", "Back")
    app.is_titled("Let's solve your cube")
    expect(app.page.get_by_role("alert")).to_have_count(0)
    app.shows(BLANK)


def test_a_real_cube_stays_locked_on_every_screen_and_in_a_link(app):
    def try_to_turn():
        canvas = app.page.locator("canvas")
        canvas.click()
        app.page.keyboard.press("r")
        return canvas.evaluate("canvas => getComputedStyle(canvas).touchAction")

    app.open(screen="check", cube=SCRAMBLED)
    app.press("Back")
    assert "pan-y" in try_to_turn()
    app.shows(SCRAMBLED)
    link = app.page.url
    app.open("tiles")
    app.page.goto(link)
    assert "pan-y" in try_to_turn()
    app.shows(SCRAMBLED)

    app.press("Unlock the layers to turn them")
    assert try_to_turn() == "none"
    app.shows(SCRAMBLED.apply("U R"))
    app.linked("layers", "free")


def test_a_solution_is_always_shown_from_the_front(app):
    def is_seen(colour):
        picture = Image.open(io.BytesIO(app.page.locator("canvas").screenshot())).convert("RGB")
        counts = {each: count for count, each in picture.getcolors(1 << 24)}
        return counts.get(ImageColor.getrgb(PAINT[colour]), 0) > 500

    # This leaves the front green and the back blue.
    app.open(screen="check", cube=Cube.parse("F"))
    app.press("Solve")
    app.button("Next").wait_for()
    app.page.go_back()
    app.sticker(45).click()
    app.page.keyboard.press("Escape")
    assert (is_seen("G"), is_seen("B")) == (False, True)
    app.page.go_forward()
    app.button("Next").wait_for()
    assert (is_seen("G"), is_seen("B")) == (True, False)


def test_a_painting_and_its_undo_outlive_every_detour(app):
    painting = f"R{BLANK[1:]}"
    app.open()
    app.press("Paint the stickers")
    app.paint(0, "red")
    app.page.go_back()
    app.press("Paint the stickers")
    app.shows(painting)

    app.choose("Colour scheme", "White up")
    app.shows("R" + "".join(f"****{centre}****" for centre in "WRGYOB")[1:])
    app.go_to("Tiles")
    app.page.reload()
    app.go_to("Solve")
    app.press("Undo")
    app.shows(painting)
    app.press("Start over")
    app.shows(BLANK)
    app.press("Undo")
    app.shows(painting)


def test_back_and_forward_never_change_the_cube(app):
    app.open(screen="check", cube=TURNED)
    app.press("Solve", "Next")
    app.page.go_back()
    app.paint(0, "blue")
    app.page.go_forward()
    app.says("1 / 1")
    app.shows(TURNED)
    app.page.go_back()
    app.shows(f"B{TURNED.colours[1:]}")


def test_rotations_are_not_counted(app):
    app.open(screen="follow", cube=Cube.parse("R U"), moves="U' y F'")
    app.says("2 moves")
    for count in (1, 1, 2):
        app.press("Next")
        app.says(f"{count} / 2")


@pytest.mark.parametrize(
    ("method", "moves"), [("optimal", "R R R"), ("ruf", "L R' L'"), ("roux", "R'")]
)
def test_a_links_word_is_not_taken_for_what_its_moves_are(app, method, moves):
    app.open(screen="follow", cube=TURNED, method=method, moves=moves)
    app.button("Next").wait_for()
    app.is_titled("Solution")


@ONLY_SERVER
def test_a_search_that_waits_says_so(app):
    app.page.add_init_script(
        """const sent = fetch;
        const line = new TextEncoder().encode('{"progress": {"phase": "waiting"}}\\n');
        const waits = () => new Response(new ReadableStream({ start: to => to.enqueue(line) }));
        window.fetch = async (url, request) => url.includes("solve") ? waits() : sent(url, request)
        """
    )
    app.open(screen="check", cube=TURNED)
    app.press("Solve")
    app.says("Waiting for another search")


def test_how_to_hold_the_cube_is_never_hidden(app):
    hold = re.compile(r"White on top\s*Red facing you")
    app.open(screen="check", cube=Cube().colours.replace("G", "W", 1))
    app.says("There are 10 white stickers")
    app.sticker(9).click()
    expect(app.page.get_by_role("dialog")).to_contain_text(hold)
    app.page.keyboard.press("Escape")
    net = app.page.get_by_role("group", name="The cube unfolded")
    expect(net).to_contain_text(re.compile(r"White on top\s*Green facing you"))

    # An unfinished painting needs the hint for its face, and the messages need their own.
    app.open(screen="check", cube="*" + Cube().colours.replace("G", "W", 1)[1:])
    app.says("1 sticker to paint")
    app.sticker(10).focus()
    expect(net).to_contain_text(hold)
    app.says(re.compile(r"Messages name the faces with\s*White on top\s*Green facing you"))


@ONLY_SERVER
def test_every_failed_request_can_be_tried_again(app):
    def tried_again():
        app.says("The app isn't answering")
        network.mend()
        app.press("Try again")
        network.settle()

    network = app.unreliable()
    app.open()
    network.fail()
    app.press("Try a random cube")
    app.says("The app isn't answering")
    network.fail("check")
    app.press("Try again")
    expect(app.button("Solve")).to_be_enabled()
    tried_again()
    start = app.cube
    network.fail()
    app.press("Solve")
    tried_again()
    network.fail()
    app.page.reload()
    tried_again()
    app.follow_to_the_end(start)


@ONLY_SERVER
def test_a_verdict_on_another_cube_is_not_shown(app):
    network = app.unreliable()
    app.open(screen="check", cube=TURNED)
    app.says("This cube can be solved.")
    network.hold()
    app.paint(0, "blue")
    expect(app.page.get_by_text("This cube can be solved.")).to_have_count(0)
    expect(app.button("Solve")).to_have_count(0)


def test_keys_work_after_a_click_on_a_method_or_a_menu(app):
    app.open(screen="check", cube=YELLOW_UP.apply("R"), layers="free")
    app.page.locator("label", has_text="CFOP").click()
    app.page.keyboard.press("u")
    app.shows(YELLOW_UP.apply("R U"))
    app.page.locator("label", has_text="Quick").click()
    app.page.keyboard.press("Control+z")
    app.shows(YELLOW_UP.apply("R"))

    app.press("Solve")
    speed = app.page.get_by_label("Speed")
    speed.focus()
    speed.select_option("2")
    app.page.keyboard.press("ArrowRight")
    app.says("1 / 1")
    expect(speed).to_have_value("2")


def test_the_back_arrow_adds_nothing_to_the_history(app):
    def entries():
        return app.page.evaluate("history.length")

    app.open(screen="follow", cube=TURNED, moves="R'")
    before = entries()
    app.press("Back")
    app.press("Solve", "Next", "Back")
    app.is_titled("Is this your cube?")
    app.press("Back")
    app.is_titled("Let's solve your cube")
    assert entries() == before + 1


def test_faces_pasted_in_another_order_are_put_right_with_one_press(app):
    app.open()
    app.press("Paste a scramble")
    app.type_in("WWWWWWWRRGGGOOGOOGRYYRGGRGGBBBYRRYRROOOWBBWBBYOOYYBYYB")
    expect(app.page.get_by_role("alert").get_by_role("listitem")).to_have_count(1)
    app.press("Fix it")
    app.shows(Cube.parse("R U F'"))


def test_a_twisted_corner_comes_with_advice_for_the_real_cube(app):
    twisted = list(Cube().colours)
    twisted[8], twisted[9], twisted[20] = twisted[20], twisted[8], twisted[9]
    app.open(screen="check", cube="".join(twisted))
    app.says("by hand")
