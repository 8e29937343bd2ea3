"""The cube in 3D, in Chromium."""

import io
from collections import Counter

from app.driver import SCRAMBLED, STEP_THROUGH, YELLOW_UP
from PIL import Image, ImageColor

from unshuffle.cube import Cube
from unshuffle.cube.moves import MOVES
from unshuffle.twisty.drawing import PAINT


def test_the_page_turns_every_move_as_python_does(app):
    moves = [str(move) for move in MOVES.values()]
    app.open("finder", screen="follow", cube=SCRAMBLED, turns="R", moves=" ".join(moves), step=1)
    app.button("Next").wait_for()
    seen = app.page.evaluate(STEP_THROUGH, len(moves))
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
