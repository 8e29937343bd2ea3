"""From photos to a cube, in Chromium."""

from pathlib import Path

import pytest
import scan_render
from playwright.sync_api import expect

from unshuffle import scan
from unshuffle.cube import Cube
from unshuffle.cube.algorithm import rotations

PHOTOS = sorted((Path(__file__).parents[2] / "examples").glob("rendered-*.jpg"))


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
    app.follow_to_the_end(read)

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
