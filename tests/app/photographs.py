"""Files to give the photo screen, and the screen as a user works it."""

import io
from functools import cache
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from unshuffle import scan
from unshuffle.cube import Cube
from unshuffle.cube.algorithm import rotations

PATHS = sorted((Path(__file__).parents[2] / "examples").glob("rendered-*.jpg"))


def file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def saved(image, name, **options):
    content = io.BytesIO()
    content.name = name
    image.save(content, **options)
    return file(name, content.getvalue())


def plain(shade):
    """A picture of no cube."""
    return saved(Image.new("RGB", (64, 48), (shade,) * 3), f"plain-{shade}.png")


def as_heic(path):
    import pillow_heif

    pillow_heif.register_heif_opener()
    return saved(Image.open(path), "phone.heic", enc_params={"preset": "ultrafast"})


FIRST, SECOND = (file(path.name, path.read_bytes()) for path in PATHS)
TEXT = file("<i>.jpg", b"text")


@cache
def photographed():
    """The cube that FIRST and SECOND show."""
    return Cube(scan.read_photos(PATHS).colours)


def holds(cube):
    return {cube.apply(each) for each in rotations()}


class PhotoScreen:
    def __init__(self, app):
        self.app, self.page = app, app.page
        self.listed = app.page.get_by_role("list", name="Your photos").get_by_role("button")
        self.cells = app.page.locator("[data-colour]")
        self.accept = app.button("Check the colours")

    def open(self, *files):
        self.app.open(screen="photos")
        if files:
            self.pick(*files)
            self.has(len(files))
        return self

    def pick(self, *files):
        self.page.locator("input[multiple]").set_input_files(files)

    def retake(self, file):
        self.page.locator(".editor input").set_input_files(file)

    def has(self, count):
        expect(self.listed).to_have_count(count)

    def pictures(self):
        return self.listed.locator("img").evaluate_all("all => all.map(one => one.src)")

    def is_whole(self):
        self.app.says("The whole cube was read.")
        expect(self.accept).to_be_enabled()

    def offers_no_cube(self):
        expect(self.accept.and_(self.page.locator(":enabled"))).to_have_count(0)
        expect(self.page.locator("main")).not_to_contain_text("The whole cube was read.")

    def dot(self, number):
        return self.app.button(f"Corner {number} of the grid")

    def corners(self):
        """In the photo's pixels."""
        self.dot(1).wait_for()
        return self.page.locator("circle.handle").evaluate_all(
            "all => all.map(({ cx, cy }) => [cx.baseVal.value, cy.baseVal.value])"
        )

    def on_screen(self, point):
        return self.page.locator(".photo svg").evaluate(
            """(svg, point) => {
                const { x, y } = new DOMPoint(...point).matrixTransform(svg.getScreenCTM());
                return [x, y];
            }""",
            list(map(float, point)),
        )

    def drag(self, start, end):
        """From one point of the photo to another."""
        start, end = self.on_screen(start), self.on_screen(end)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=2)
        self.page.mouse.up()
