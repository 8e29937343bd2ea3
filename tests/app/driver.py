"""The app's page as a user works it."""

import re
from urllib.parse import parse_qsl, urlencode, urlsplit

from app.network import Network
from playwright.sync_api import expect

from unshuffle.cube import Cube
from unshuffle.cube.algorithm import rotations
from unshuffle.twisty.colours import COLOUR_NAMES

SCRAMBLE = "D2 F' U2 B R2 B' L2 F' R2 D' L B' U F2 R' D B2 L' U' F"
SCRAMBLED = Cube.parse(SCRAMBLE)
YELLOW_UP = Cube.solved("YOGWRB")
IMPROVE = ("Review", "Train", "Every colour", "Algorithms")
"""The pages in the header's second row."""
STEP_THROUGH = """async count => {
    const read = query => document.querySelector(query);
    const seen = [];
    while (count--) {
        const sentence = read(".instruction p").innerText;
        read(".player .primary").click();
        await null;
        seen.push([sentence, read("[data-cube]").dataset.cube]);
    }
    return seen;
}"""
"""Presses Next, and gives each move's sentence with the stickers after it."""


class App:
    """A tab. As it closes, it fails the test if the page broke or called any other host."""

    def __init__(self, context, address):
        self.address = address
        self.is_site = urlsplit(address).path != "/"
        self.page = context.new_page()
        self.faults = []
        self.page.on("pageerror", self.faults.append)
        self.page.on("request", self._see_request)
        self.page.on("console", self._see_console)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.page.url.startswith(self.address):
            self.page.evaluate("localStorage.clear()")
        self.page.close()
        assert not self.faults, self.faults

    def _see_request(self, request):
        if not request.url.startswith((self.address, "data:", "blob:")):
            self.faults.append(request.url)

    def _see_console(self, message):
        if "Content Security Policy" in message.text or "Traceback" in message.text:
            self.faults.append(message.text)

    def unreliable(self):
        """The network between this tab and the server. Call it before the page is opened."""
        return Network(self.page)

    def open(self, page="cube", **fields):
        self.page.goto(f"{self.address}#{urlencode({'v': 1, 'page': page, **fields})}")
        if self.is_site:  # its page is drawn after its worker has begun, which may be after "load"
            self.page.locator("main").wait_for()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.button(name).or_(self.page.locator(f"button:has(b:text-is({name!r}))")).click()

    def type_in(self, text):
        self.page.get_by_role("textbox").fill(text)
        self.press("Use this")

    def choose(self, menu, entry):
        self.page.get_by_role("combobox", name=menu).select_option(label=entry)

    def entries(self, menu):
        options = self.page.get_by_role("combobox", name=menu).locator("option")
        options.first.wait_for(state="attached")
        return [each.strip() for each in options.all_text_contents()]

    def go_to(self, page):
        if page in IMPROVE and not self.link(page).count():
            self.link("Improve").click()
        self.link(page).click()

    def link(self, name):
        return self.page.get_by_role("link", name=name, exact=True)

    def is_titled(self, title):
        expect(self.page.get_by_role("heading", level=1)).to_have_text(title)

    def sticker(self, number):
        return self.page.locator(f'[data-sticker="{number}"]')

    def paint(self, number, colour):
        self.sticker(number).click()
        self.page.get_by_role("dialog").get_by_role("button", name=colour).click()

    def figure(self, name):
        label = self.page.get_by_text(name, exact=True)
        return self.page.locator("dl div", has=label).locator("dd")

    def says(self, text):
        expect(self.page.locator("main")).to_contain_text(text)

    def shows(self, cube):
        expect(self.page.locator("[data-cube]")).to_have_attribute("data-cube", str(cube))

    @property
    def cube(self):
        """The cube that is drawn in 3D."""
        return Cube(self.page.locator("[data-cube]").get_attribute("data-cube"))

    @property
    def moves(self):
        """The moves of the solution that is being followed."""
        self.button("Next").wait_for()
        return self.page.get_by_label("All the moves").get_by_role("button").all_inner_texts()

    def linked(self, name, value):
        """Waits for the address to hold a field, and returns all its fields."""
        field = re.escape(urlencode({name: value}))
        expect(self.page).to_have_url(re.compile(f"&{field}(&|$)"))
        return dict(parse_qsl(self.page.evaluate("location.hash.slice(1)")))

    def go_to_end(self):
        self.page.get_by_role("slider").press("End")

    def follow_to_the_end(self, start):
        """Does on Python's cube what the page says to, from how to hold it to the last move."""
        moves = self.moves
        held = self.cube
        assert held in {start.apply(each) for each in rotations()}
        top, front = (COLOUR_NAMES[held.scheme[face]].capitalize() for face in (0, 2))
        self.says(re.compile(rf"{top} on top\s*{front} facing you"))
        assert held.apply(" ".join(moves)).is_solved
        self.go_to_end()
        self.says("Solved")
        assert self.cube.is_solved
