"""Photos of other cubes than the 3x3x3, in Chromium."""

import pytest
import scan_render
from app.network import ONLY_SERVER
from app.photographs import PhotoScreen, file, plain
from playwright.sync_api import expect
from scan import is_same

from unshuffle.cube import Cube

pytestmark = ONLY_SERVER


@pytest.fixture
def screen(app):
    return PhotoScreen(app)


@pytest.fixture
def sizes_asked(app):
    """The `size` of each search of a photo."""
    sizes = []

    def note(request):
        if request.url.endswith("photos/find"):
            sizes.append(request.post_data_json["size"])

    app.page.on("request", note)
    return sizes


def files(shots):
    return [file(f"{at}.jpg", shot.jpeg) for at, shot in enumerate(shots)]


def test_photos_choose_their_size_and_one_with_no_cube_is_searched_again(app, screen, sizes_asked):
    cube, shots = scan_render.pair(2, size=4)
    first, second = files(shots)
    screen.open(first)
    app.says("Still needed: 3 faces")
    expect(screen.cells).to_have_count(48)
    screen.pick(plain(90), second)
    app.says("leave out those that don't")
    assert [size for size in sizes_asked if size] == [4]

    screen.listed.nth(1).click()
    app.press("Remove this photo", "Adjust the grid")
    screen.is_whole()
    screen.dot(1).press("ArrowLeft")
    app.press("Done")
    screen.is_whole()
    assert [size for size in sizes_asked if size] == [4, 4]
    app.press("Check the colours")
    app.linked("puzzle", "4x4x4")
    assert is_same(app.cube.colours, cube.colours)
    app.press("Undo")
    assert app.cube.size == 3


def test_a_lost_learner_with_a_4x4x4_is_told_why_no_lesson_follows(app, screen):
    app.open("learn")
    app.press("I'm lost", "Take photos")
    screen.pick(*files(scan_render.pair(2, size=4)[1]))
    app.press("Check the colours")
    app.is_titled("Is this your 4x4x4?")
    app.says("The lessons are for the 3x3x3")
    app.button("Solve").wait_for()


def test_of_several_cubes_that_fit_none_is_solved_until_one_is_chosen(app, screen):
    colours = list(Cube.solved(size=4).colours)
    colours[5], colours[37] = colours[37], colours[5]
    cube = Cube("".join(colours))
    screen.open(*files(scan_render.six_faces(2, cube)[1]))
    app.press("Choose your cube", "Add a photo of a corner")
    screen.has(6)
    app.press("Choose your cube")
    app.says("Cube 1 of")
    for name in ("Solve", "Unlock the layers to turn them"):
        expect(app.button(name)).to_have_count(0)
    likeliest = app.cube
    app.press("Previous", "Next", "Next")
    app.says("Cube 2 of")
    other = app.cube
    assert not is_same(other.colours, likeliest.colours)
    app.press("This one is mine")
    app.button("Solve").wait_for()
    app.shows(other)
    app.press("Undo")
    app.is_titled("Which cube is yours?")
    app.press("This one is mine", "Back", "Choose your cube")
    app.says("Cube 2 of")
