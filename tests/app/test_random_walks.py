"""Seeded random walks over each page, with Back, Forward, reloads, slow replies and failed ones.

Python is the judge of what the page shows. UNSHUFFLE_WALKS asks for more seeds.
"""

import json
import os
import random
from collections import Counter
from functools import cache
from urllib.parse import parse_qsl

import pytest
from app.driver import YELLOW_UP
from app.network import ONLY_SERVER
from app.photographs import FIRST, SECOND, TEXT, PhotoScreen, holds, photographed, plain

from unshuffle import tiles, tree
from unshuffle.app import api, boards, finder
from unshuffle.app.puzzles import PUZZLES
from unshuffle.cube import Cube
from unshuffle.cube.solvers import three_faces
from unshuffle.tiles.goals import can_reach, read_goal

STEPS, MOST_STEPS = 70, 250
"""A walk goes on past STEPS only until each kind of check has run."""
FAULT_STEPS = 4
"""The network is mended after this many steps."""
SEEDS = range(int(os.environ.get("UNSHUFFLE_WALKS", 1)))
PUZZLE_WITH = {len(entry.solved.colours): entry for entry in PUZZLES.values()}
"""By its number of stickers, so that what is drawn is judged without a look at the address."""

VIEW = """() => {
    const all = query => [...document.querySelectorAll(query)];
    const texts = query => all(query).map(one => one.textContent.trim());
    const name = one =>
        one.ariaLabel ?? (one.querySelector("b") ?? one).textContent.trim();
    return {
        link: location.hash.slice(1),
        title: texts("h1")[0],
        text: document.querySelector("main").innerText,
        buttons: all("main button:enabled").filter(one => one.checkVisibility()).map(name),
        cube: all("[data-cube]")[0]?.dataset.cube,
        step: all(".player input")[0]?.valueAsNumber,
        moves: texts(".list button"),
        answers: texts("[data-method] .moves, ol .moves"),
        tiles: all("[data-cell]").map(one => [
            +one.dataset.cell, one.firstElementChild.ariaLabel ?? one.textContent.trim()]),
        goal: all("[aria-label=Goal]")[0]?.value,
        figures: texts("dd"),
        pictures: all("ol img").map(one => one.src.split(",")[1]),
        seen: all("[data-seen]")[0]?.dataset.seen,
        needed: all("[data-needed]")[0]?.dataset.needed ?? "",
        isBusy: all("[aria-busy=true]").length > 0,
        canGoBack: navigation.canGoBack,
        canGoForward: navigation.canGoForward,
    };
}"""


class Walk:
    """What all pages share. `entered` is the user's input, as far as this screen shows it."""

    BUTTONS = ()
    """Pressed at random. They must leave the input as it is."""
    CHANGING_BUTTONS = ()
    CHECKS = ()
    """The kinds of check that must each have had something to judge."""

    def __init__(self, app, seed):
        self.app, self.page, self.chance = app, app.page, random.Random(seed)
        self.network = app.unreliable()
        self.inputs = []
        self.may_change = False
        self.checked = Counter()

    def run(self):
        self.begin()
        self.look()
        faulty_steps = 0
        for step in range(MOST_STEPS):
            if step >= STEPS and not self.unchecked():
                break
            faulty_steps = faulty_steps + 1 if self.network.faults else 0
            if faulty_steps > FAULT_STEPS:
                self.recover()
            options = self.detours() if self.chance.random() < 0.25 else self.actions()
            name, act, changes = self.chance.choice(options or self.detours())
            print(name)
            self.may_change |= changes
            act()
            self.look()
        self.recover()
        print(self.checked)
        assert not self.unchecked()
        self.undo_everything()

    def unchecked(self):
        return {*self.CHECKS, "dead buttons"} - self.checked.keys()

    def look(self):
        self.network.settle()
        self.view = self.page.evaluate(VIEW)
        assert "Something went wrong" not in self.view["text"]
        self.check()
        if (entered := self.entered()) and [entered] != self.inputs[-1:]:
            assert self.may_change or not self.inputs, "The input changed by itself."
            self.inputs.append(entered)
        # A request that is held or has failed may still bring its change.
        if self.network.faults or "isn't answering" in self.view["text"]:
            return
        self.check_nothing_is_dead()
        self.checked["dead buttons"] += 1
        if entered:
            self.may_change = False

    def click(self, name):
        named = self.app.button(name).or_(self.page.locator(f"button:has(b:text-is({name!r}))"))

        def press():
            before = self.page.url
            named.first.dispatch_event("click")
            if name in ("Back", "Done"):  # these go through the browser's history, which is slow
                self.page.wait_for_function("before => location.href !== before", arg=before)

        return press

    def actions(self):
        names = (*self.BUTTONS, *self.CHANGING_BUTTONS, "Try again", "Cancel")
        offered = [name for name in names if name in self.view["buttons"]]
        return [(name, self.click(name), name in self.CHANGING_BUTTONS) for name in offered]

    def detours(self):
        detours = [self.reload, self.visit_another_page, self.network.hold, self.network.fail]
        detours += [self.network.mend] * 2 * bool(self.network.faults)
        detours += [self.back] * 3 * self.view["canGoBack"]
        detours += [self.forward] * 3 * self.view["canGoForward"]
        return [(each.__name__, each, False) for each in detours]

    def reload(self):
        self.page.reload()
        self.page.locator("main").wait_for()

    def back(self):
        self.page.go_back()
        self.come_home()

    def forward(self):
        self.page.go_forward()
        self.come_home()

    def visit_another_page(self):
        self.app.go_to("Algorithms" if self.PAGE == "Solve" else "Solve")
        self.come_home()

    def come_home(self):
        self.app.go_to(self.PAGE)

    def recover(self):
        self.network.mend()
        self.look()
        for _ in range(10):
            if "isn't answering" in self.view["text"]:
                self.click("Try again")()
                self.look()
        assert "isn't answering" not in self.view["text"]

    def undo_everything(self):
        """Every input that the walk has seen comes back, the latest first."""
        self.go_to_input()
        lost = self.inputs
        while True:
            self.network.settle()
            self.view = self.page.evaluate(VIEW)
            while lost and self.holds(lost[-1]):
                lost.pop()
            if "Undo" not in self.view["buttons"]:
                break
            self.click("Undo")()
        assert not lost

    def holds(self, earlier):
        """Whether the page now has an earlier input."""
        return self.entered() == earlier

    def go_to_input(self):
        while "Undo" not in self.view["buttons"] and "Back" in self.view["buttons"]:
            self.go_up()
            self.look()

    def go_up(self):
        self.click("Back")()


class CubeScreensWalk(Walk):
    def actions(self):
        actions = super().actions()
        if "Back" in self.view["buttons"]:
            actions.append(("Back arrow", self.go_up, False))
        if self.page.locator(".net").count():
            actions.append(("paint", self.paint, True))
        return actions

    def paint(self):
        """Most strokes are painted back, so that there is usually a cube to solve."""
        shape = self.shown().puzzle
        sticker = self.chance.choice([at for at in shape.stickers if len(shape.around[at]) > 1])
        colours = [self.chance.choice(shape.scheme)]
        if (earlier := self.view["cube"][sticker]) != "*" and self.chance.random() < 0.8:
            colours.append(earlier)
        for colour in colours:
            self.app.sticker(sticker).focus()
            self.page.keyboard.press(colour.lower())

    def shown(self):
        return PUZZLE_WITH[len(self.view["cube"])].state(self.view["cube"])

    def played_to_the_end(self):
        rest = self.view["moves"][max(0, self.view["step"] - 1) :]
        return self.shown().apply(" ".join(rest))


class CubeWalk(CubeScreensWalk):
    PAGE = "Solve"
    BUTTONS = (
        "Next",
        "Previous",
        "From the beginning",
        *["Go on with this cube", "Compare"] * 2,
        *["Solve", "Follow"] * 4,
    )
    CHANGING_BUTTONS = ("Paint the stickers", "Try a random cube", "Start over", *["Fix it"] * 4)
    CHECKS = ("solution", "comparison", "verdict")

    def begin(self):
        self.app.open(screen="check", cube=Cube.parse("R U F2"))

    def entered(self):
        return self.view["cube"] if "screen=follow" not in self.view["link"] else None

    def actions(self):
        actions = super().actions()
        if "Paste a scramble" in self.view["buttons"]:
            actions += [("paste", self.paste, True)] * 3
        if "Solve" in self.view["buttons"]:
            actions.append(("method", self.choose_method, False))
        if "Unlock the layers to turn them" in self.view["buttons"]:
            actions.append(("touch", self.page.locator("canvas").click, False))
        return actions

    def paste(self):
        if not self.page.get_by_role("textbox").count():
            self.click("Paste a scramble")()
        self.app.type_in(" ".join(self.chance.sample(self.shown().puzzle.solving_turns.split(), 3)))

    def choose_method(self):
        methods = self.page.locator("label.card-choice:visible").all()[:4]
        if methods:
            self.chance.choice(methods).click()

    def check(self):
        shown = self.shown()
        if self.view["moves"]:
            assert self.played_to_the_end().is_solved
            self.checked["solution"] += 1
        for answer in self.view["answers"]:
            assert shown.apply(answer).is_solved
            self.checked["comparison"] += 1
        if " can be solved." in self.view["text"]:
            assert self.is_solvable()
            self.checked["verdict"] += 1

    def is_solvable(self):
        verdict = PUZZLE_WITH[len(self.view["cube"])].check(self.shown())
        return not (verdict.problems or verdict.cube.is_solved)

    def check_nothing_is_dead(self):
        if "screen=check" in self.view["link"]:
            assert ("Solve" in self.view["buttons"]) == self.is_solvable()
        if "screen=follow" in self.view["link"]:
            assert self.view["moves"]


class PuzzlesWalk(CubeWalk):
    """The cube's page again, with the choice of puzzle among its buttons."""

    CHOICES = ("3x3x3", "2x2x2", "Pyraminx", "Skewb")
    BUTTONS = (
        "Next",
        "All sides",
        *["Go on with this cube", "Go on with this Pyraminx", "Go on with this Skewb"] * 2,
        *["Solve"] * 6,
    )
    CHANGING_BUTTONS = (
        *CHOICES,
        *("Paint the stickers", "Start over", "red", "green", *["Fix it"] * 4),
        *["Try a random cube", "Try a random Pyraminx", "Try a random Skewb"] * 2,
    )
    CHECKS = ("verdict", *(f"solution of the {name}" for name in CHOICES[1:]))

    def begin(self):
        self.app.open(puzzle="pyraminx", screen="check", cube=PUZZLES["pyraminx"].parse("R U b"))

    def actions(self):
        actions = super().actions()
        for name in self.CHOICES:
            if name in self.view["buttons"] and f"solution of the {name}" in self.unchecked():
                actions += [(name, self.click(name), True)] * 3
        if f"solution of the {self.shown().puzzle.name}" in self.checked:
            actions += [each for each in actions if each[0] == "Back arrow"] * 4
        return actions

    def check(self):
        super().check()
        if self.view["moves"]:
            self.checked[f"solution of the {self.shown().puzzle.name}"] += 1


@cache
def scanned(pictures):
    """What Python makes of these photos, all at once."""
    request, lines = {"photos": pictures, "corners": [None] * len(pictures)}, []
    api.serve("photos/scan", json.dumps(request), lines.append, lambda: True)
    return json.loads(lines[-1])["reply"]


class PhotosWalk(Walk):
    """The photo screen and its neighbours. A grid is only nudged, so its colours stay the same."""

    PAGE = "Solve"
    BUTTONS = (
        *("Photo 1", "Photo 2", "Adjust the grid", "Reset the grid", "Close"),
        *["Done", "Check the colours", "Take photos"] * 3,
    )
    CHANGING_BUTTONS = ("Remove this photo",)
    CHECKS = ("whole cube", "faces needed", "accepted cube", "refused file")
    FILES = (FIRST, SECOND, FIRST, SECOND, TEXT, plain(0))

    def begin(self):
        self.app.open()
        self.app.press("Take photos")
        self.screen = PhotoScreen(self.app)

    def look(self):
        # The browser decodes between requests, when the network is quiet.
        if "held" not in self.network.faults:
            self.page.wait_for_function("() => !document.querySelector('[aria-busy=true]')")
        super().look()

    def is_on(self, screen):
        titles = {
            "photos": ("Photograph your cube", "Your photos"),
            "check": ("Is this your cube?",),
        }
        return self.view["title"] in titles[screen]

    def entered(self):
        """The list isn't shown while a grid is adjusted."""
        if self.is_on("photos") and "Done" not in self.view["buttons"]:
            return [tuple(self.view["pictures"])]
        return None

    def actions(self):
        actions = super().actions()
        if "Back" in self.view["buttons"]:
            actions += [("Back arrow", self.go_up, False)] * (1 if self.is_on("photos") else 3)
        if self.is_on("photos"):
            actions += [("pick", self.pick, True)] * 4
        if "Remove this photo" in self.view["buttons"]:
            actions += [("retake", self.retake, True), ("clear", self.click("Start over"), True)]
        if "Done" in self.view["buttons"]:
            actions += [("nudge", self.nudge, False)] * 2
        return actions

    def pick(self):
        self.screen.pick(*self.chance.sample(self.FILES, self.chance.randint(1, 3)))

    def retake(self):
        self.screen.retake(self.chance.choice(self.FILES))

    def nudge(self):
        """Only a grid that was found, as one that is placed at random reads anything."""
        if self.screen.cells.count():
            self.screen.dot(1).press(self.chance.choice(["ArrowLeft", "ArrowRight"]))

    def check(self):
        pictures = tuple(self.view["pictures"])
        assert len(set(pictures)) == len(pictures)
        if self.is_on("check"):
            assert Cube(self.view["cube"]) in holds(photographed())
            self.checked["accepted cube"] += 1
        if "Check the colours" in self.view["buttons"] and pictures:
            assert self.view["seen"] == scanned(pictures)["cube"]
            self.checked["whole cube"] += 1
        if self.view["needed"] and pictures and not self.view["isBusy"]:
            assert self.view["needed"] == scanned(pictures)["needed"]
            self.checked["faces needed"] += 1
        if TEXT["name"] in self.view["text"]:
            assert "Close" in self.view["buttons"]
            self.checked["refused file"] += 1

    def check_nothing_is_dead(self):
        if self.view["pictures"] and "Try again" not in self.view["buttons"]:
            is_whole = bool(scanned(tuple(self.view["pictures"]))["cube"])
            assert ("Check the colours" in self.view["buttons"]) == is_whole

    def go_to_input(self):
        while not self.entered():
            way = next(
                each for each in ("Done", "Take photos", "Back") if each in self.view["buttons"]
            )
            self.click(way)()
            self.look()


class FinderWalk(CubeScreensWalk):
    PAGE = "Algorithms"
    BUTTONS = ("Next", "Previous", "From", "To", *["Find"] * 6)
    CHECKS = ("answer", "algorithm")
    # The stickers that each goal fixes, on the bottom and on the four sides.
    CROSS = (28, 30, 31, 32, 34, *(9 * face + at for face in (1, 2, 4, 5) for at in (4, 7)))
    F2L = (*range(27, 36), *(9 * face + at for face in (1, 2, 4, 5) for at in range(3, 9)))

    def begin(self):
        self.app.open("finder", cube=YELLOW_UP.apply("R U R'"), turns="R U")

    def link(self):
        usual = {"screen": "ask", "goal": "solved"}
        # A burst of changes reaches the address late, but the header's link is never late.
        link = self.app.link(self.PAGE).get_attribute("href")
        return usual | dict(parse_qsl(link[1:]))

    def entered(self):
        link = self.link()
        return (link.get("cube"), link["goal"]) if link["screen"] == "ask" else None

    def actions(self):
        actions = super().actions()
        if self.view["answers"]:
            actions += [("play", self.page.locator("ol button").last.click, False)] * 3
        if self.view["goal"]:
            actions += [("goal", self.choose_goal, True), ("case", self.set_up, True)]
        return actions

    def choose_goal(self):
        self.app.choose("Goal", self.chance.choice(["Solved", "F2L", "Cross", "OLL"]))

    def set_up(self):
        self.page.locator("details").first.evaluate("fold => fold.open = true")
        self.app.type_in(self.chance.choice(["R U", "R U' R'", "U R2", "R' U2 R"]))

    def reaches_goal(self, moves):
        link = self.link()
        end, goal = Cube(link["cube"]).apply(moves).colours, link["goal"]
        named = {
            "solved": range(54),
            "cross": self.CROSS,
            "f2l": self.F2L,
            "oll": (*self.F2L, *range(9)),
        }
        if goal in named:
            return all(end[at] == YELLOW_UP.colours[at] for at in named[goal])
        return all(wanted in ("*", colour) for wanted, colour in zip(goal, end, strict=True))

    def check(self):
        for answer in self.view["answers"]:
            assert self.view["cube"] == self.link()["cube"]
            assert self.reaches_goal("" if answer == "Done already" else answer)
            self.checked["answer"] += 1
        if self.view["moves"]:
            moves = " ".join(self.view["moves"])
            assert self.played_to_the_end() == Cube(self.link()["cube"]).apply(moves)
            assert self.reaches_goal(moves)
            self.checked["algorithm"] += 1

    def check_nothing_is_dead(self):
        assert ("Find" if self.view["goal"] else "Back") in self.view["buttons"]
        if self.link()["screen"] == "follow":
            assert self.view["step"] is not None


class BoardWalk(Walk):
    BUTTONS = ("Hint", "Next", "Previous", "Pause")
    CHANGING_BUTTONS = ("Shuffle", "Solve")
    CHECKS = ("board", "figure")

    def begin(self):
        self.app.open(self.PAGE.lower(), board=self.BOARD)

    def look(self):
        # Playback would move the board between two looks at it.
        self.network.settle()
        self.page.evaluate("document.querySelector('[aria-label=Pause]')?.click()")
        super().look()

    def link(self):
        link = self.page.get_by_role("link", name=self.PAGE).get_attribute("href")
        return {"moves": "", "step": "0", "goal": "last"} | dict(parse_qsl(link[1:]))

    def made(self):
        link = self.link()
        return link["moves"][: int(link["step"])]

    def entered(self):
        return self.link()["board"], self.link()["moves"]

    def holds(self, earlier):
        """Previous leads to any beginning of the game's moves."""
        board, moves = self.entered()
        return board == earlier[0] and moves.startswith(earlier[1])

    def actions(self):
        return [*super().actions(), *[("slide", self.slide, True)] * 3, ("size", self.size, True)]

    def slide(self):
        self.page.keyboard.press(f"Arrow{self.chance.choice(['Up', 'Down', 'Left', 'Right'])}")

    def size(self):
        self.app.choose("Size", self.chance.choice(self.SIZES))

    def check_drawn(self, board, radix):
        drawn = {cell: int(tile, radix) for cell, tile in self.view["tiles"]}
        assert drawn == {cell: tile for cell, tile in enumerate(board.tiles) if tile}
        self.checked["board"] += 1

    def check_nothing_is_dead(self):
        assert self.view["tiles"]
        assert ({"Hint", "Solve"} <= set(self.view["buttons"])) == self.has_work_left()


class TilesWalk(BoardWalk):
    PAGE, BOARD, SIZES = "Tiles", "1 2 3/4 0 6/7 5 8", ("3 × 3", "4 × 2")

    def actions(self):
        return [*super().actions(), ("goal", self.choose_goal, True)]

    def choose_goal(self):
        self.app.choose("Goal", self.chance.choice(self.app.entries("Goal")))

    def goal(self):
        return read_goal(self.link()["goal"], self.now().size)

    def now(self):
        return tiles.Board.parse(self.link()["board"]).apply(self.made())

    def check(self):
        if self.view["tiles"]:
            self.check_drawn(self.now(), 10)
            assert ("Solved" in self.view["text"]) == (self.now() == self.goal())
            if (left := self.view["figures"][2]).isdigit():
                assert int(left) == tiles.solve(self.now(), goal=self.goal()).length
                self.checked["figure"] += 1

    def has_work_left(self):
        return self.now() != self.goal() and can_reach(self.now(), self.goal())


class TreeWalk(BoardWalk):
    PAGE, BOARD, SIZES = "Tree", "3 54/f84/808/633", ("4 × 4", "5 × 5")

    def verdict(self):
        return tree.judge(self.link()["board"], self.made())

    def check(self):
        if self.view["tiles"]:
            self.check_drawn(tree.Board.parse(self.link()["board"]).apply(self.made()), 16)
            if (score := self.view["figures"][2]) != "…":
                assert score == f"{self.verdict().score:,}"
                self.checked["figure"] += 1
        if "in one tree." in self.view["text"]:
            assert self.verdict().complete

    def has_work_left(self):
        assert self.view["figures"][2] != "…"
        return not self.verdict().complete


@ONLY_SERVER
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    "walk",
    [CubeWalk, PhotosWalk, FinderWalk, TilesWalk]
    + [pytest.param(each, marks=pytest.mark.exhaustive) for each in (PuzzlesWalk, TreeWalk)],
)
def test_a_random_walk_breaks_nothing(app, monkeypatch, walk, seed):
    monkeypatch.setattr(boards, "TREE_SECONDS", 0.1)
    monkeypatch.setattr(three_faces, "SHORTEST_SECONDS", 0.1)
    monkeypatch.setattr(finder, "SECONDS", 1.0)
    walk(app, seed).run()
