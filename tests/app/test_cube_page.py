"""The cube and the finder, in Chromium."""

import io
import re
from collections import Counter
from pathlib import Path

import pytest
import scan_render
from app.driver import App
from PIL import Image, ImageColor
from playwright.sync_api import expect

from unshuffle import cube, scan
from unshuffle.cube import Algorithm, Cube
from unshuffle.cube.algorithm import rotations
from unshuffle.cube.colours import COLOUR_NAMES
from unshuffle.cube.drawing import PAINT
from unshuffle.cube.moves import MOVES

SCRAMBLE = "D2 F' U2 B R2 B' L2 F' R2 D' L B' U F2 R' D B2 L' U' F"
SCRAMBLED = Cube.parse(SCRAMBLE)
YELLOW_UP = Cube.solved("YOGWRB")
PHOTOS = sorted((Path(__file__).parents[2] / "examples").glob("rendered-*.jpg"))


def follow_to_the_end(app, start):
    """Does on Python's cube what the page says to, from how to hold it to the last move."""
    moves = app.moves
    held = app.cube
    assert held in {start.apply(each) for each in rotations()}
    top, front = (COLOUR_NAMES[held.scheme[face]].capitalize() for face in (0, 2))
    app.says(re.compile(rf"{top} on top\s*{front} facing you"))
    assert held.apply(" ".join(moves)).is_solved
    app.go_to_end()
    app.says("Solved")
    assert app.cube.is_solved


def test_photos_lead_to_a_solved_cube(app):
    app.open()
    if app.is_site:
        app.press("Photos")
        app.says("unshuffle app")
        return
    app.press("Take two photos")
    app.says("Point a corner at the camera")
    for slot, photo in enumerate(PHOTOS):
        app.page.locator("input[multiple]").nth(slot).set_input_files(photo)
        expect(app.page.locator("polygon")).to_have_count(27 * (slot + 1))

    corner = app.button("Corner 1 of the grid").first
    before = float(corner.get_attribute("cx"))
    box = corner.bounding_box()
    with app.page.expect_request("**/photos/scan") as scanned:
        corner.hover()
        app.page.mouse.down()
        app.page.mouse.move(box["x"] + box["width"] / 2 + 2, box["y"] + box["height"] / 2)
        app.page.mouse.up()
    assert scanned.value.post_data_json["corners"][0][0][0] > before

    app.press("Check the colours")
    read = Cube(scan.read_photos(PHOTOS).colours)
    app.shows(read)
    app.press("Solve")
    follow_to_the_end(app, read)

    app.press("Solve another cube", "Paint the stickers")
    assert app.cube.scheme == read.scheme


@pytest.mark.parametrize("address", ["server"], indirect=True)
def test_six_face_on_photos_are_read(app):
    start, shots = scan_render.six_faces(1)
    app.open(screen="photos")
    app.press("Use six photos instead")
    files = [{"name": "<i>.jpg", "mimeType": "image/jpeg", "buffer": shot.jpeg} for shot in shots]
    chooser = app.page.locator("input[multiple]").first
    chooser.set_input_files(files[0] | {"buffer": b"text"})
    app.says("<i>.jpg is not a JPEG")
    chooser.set_input_files(files)
    app.press("Check the colours")
    app.says("This cube can be solved.")
    assert app.cube in {start.apply(each) for each in rotations()}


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
    app.page.get_by_label("Colour scheme").select_option(label="White up")
    app.sticker(0).focus()
    app.page.keyboard.type("".join(c for at, c in enumerate(SCRAMBLED.colours) if at % 9 != 4))
    app.shows(SCRAMBLED)
    app.says("This cube can be solved.")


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
        follow_to_the_end(app, SCRAMBLED)
        app.press("Back")


def test_the_shortest_answer(app):
    start = Cube().apply("R U R' U' R' F R2 U' R' U' R U R' F'")
    app.open(screen="check", cube=start.colours)
    app.page.locator("label", has_text="Shortest").click()
    app.press("Solve", "Next")
    expect(app.page.get_by_role("heading", level=1)).to_have_text("Shortest")
    app.says("1 / 11")
    app.press("Previous")
    follow_to_the_end(app, start)


def test_a_long_proof_shows_its_bound_and_gives_up_its_best_answer(app):
    superflip = Cube.parse("U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2")
    app.open(screen="check", cube=superflip, method="optimal")
    app.press("Solve")
    app.says(re.compile(r"Best so far: 2\d\.\s*None is shorter than 1\d\."))
    app.press("Use the best so far")
    app.says("not proved")
    follow_to_the_end(app, superflip)
    app.press("Back")
    expect(app.page.get_by_role("radio", name="Shortest")).to_be_checked()


def test_a_cube_is_read_as_people_type_it(app):
    net = SCRAMBLED.net().replace("\n", "\r\n")
    for text, meant in (("Ｒ\u3000Ｕ’\tＦ２\r\nD′", Cube.parse("R U' F2 D'")), (net, SCRAMBLED)):
        app.open()
        app.press("Paste a scramble")
        app.type_in(text)
        app.shows(meant)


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


def test_the_page_turns_every_move_as_python_does(app):
    moves = [str(move) for move in MOVES.values()]
    app.open("finder", screen="follow", cube=SCRAMBLED, turns="R", moves=" ".join(moves), step=1)
    app.button("Next").wait_for()
    seen = app.page.evaluate(
        """async count => {
            const read = query => document.querySelector(query);
            const seen = [];
            while (count--) {
                const sentence = read(".instruction p").innerText;
                read(".player .primary").click();
                await null;
                seen.push([sentence, read("[data-cube]").dataset.cube]);
            }
            return seen;
        }""",
        len(moves),
    )
    sentences, cubes = zip(*seen, strict=True)
    for count, shown in enumerate(cubes, 1):
        assert shown == SCRAMBLED.apply(" ".join(moves[:count])).colours, moves[count - 1]
    said = dict(zip(moves, sentences, strict=True))
    assert said["R"] == "Turn the right side up, away from you."
    assert said["L"] == "Turn the left side down, toward you."
    assert said["U"] == "Turn the top layer to the left."
    assert said["D"] == "Turn the bottom layer to the right."
    assert said["F"] == "Turn the front side clockwise."
    assert said["B"] == "Turn the back side so that the top goes left."
    assert said["M'"] == "Turn the upright middle slice up, away from you."
    assert said["y"] == "Turn the whole cube to the left."


def test_the_cube_turns_by_drag_click_and_key_however_it_is_tilted(app):
    app.open()
    box = app.page.locator("canvas").bounding_box()
    mouse, unit = app.page.mouse, min(box["width"], box["height"]) / 2

    def at(right, up):
        return box["x"] + box["width"] / 2 + right * unit, box["y"] + box["height"] / 2 - up * unit

    def drag(start, end):
        mouse.move(*at(*start))
        mouse.down()
        mouse.move(*at(*end), steps=2)
        mouse.up()

    def did(move):
        app.shows(YELLOW_UP.apply(move))
        app.page.keyboard.press("Control+z")
        app.shows(YELLOW_UP)

    # The front face's top right sticker, and the same place after a quarter spin to the left.
    sticker = (0.0, 0.0)
    for column, front in (("R", "F"), ("B", "R")):
        drag(sticker, (-0.4, 0.1))
        did("U")
        drag(sticker, (0.0, -0.4))
        did(f"{column}'")
        mouse.click(*at(*sticker))
        did("U")
        mouse.click(*at(*sticker), button="right")
        did(column)
        app.page.keyboard.press("Shift+F")
        did(f"{front}'")
        drag((0.9, -0.9), (0.9 - 0.785, -0.9))


def test_the_cube_is_drawn_in_its_true_colours(app):
    colours = Cube.solved("WOBYRG")
    app.open(cube=colours)
    app.shows(colours)
    picture = Image.open(io.BytesIO(app.page.locator("canvas").screenshot())).convert("RGB")
    counts = Counter({colour: count for count, colour in picture.getcolors(1 << 24)})
    for colour in "WOB":
        assert counts[ImageColor.getrgb(PAINT[colour])] > 1500, colour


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
    app.open(screen="check", cube=Cube.parse("D"))
    app.press("Compare")
    app.says("The moves R U F can't")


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
        for page in ("Finder", "Tiles", "Tree"):
            app.page.get_by_role("link", name=page).click()
            app.page.locator(".net, .board").first.wait_for()
            fits()


def test_the_ring_works_by_keyboard(app):
    app.open(screen="check", cube=YELLOW_UP)
    app.sticker(0).focus()
    for each in ("ArrowRight", "Enter", "ArrowRight", "Enter"):
        app.page.keyboard.press(each)
    app.shows("YR" + YELLOW_UP.colours[2:])
    expect(app.sticker(1)).to_be_focused()
