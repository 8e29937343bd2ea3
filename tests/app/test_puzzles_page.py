"""The 2x2x2, the Pyraminx and the Skewb, in Chromium."""

import re
from math import dist, hypot, tau

import pytest
from app.driver import SCRAMBLED, STEP_THROUGH
from playwright.sync_api import expect

from unshuffle.app.puzzles import PUZZLES
from unshuffle.twisty.colours import COLOUR_NAMES
from unshuffle.twisty.geometry import centroid, rotation

NAMES = {"2x2x2": "2x2x2", "pyraminx": "Pyraminx", "skewb": "Skewb"}
SCRAMBLES = {
    "2x2x2": "R U2 F' R2 U F2 R' U D L",
    "pyraminx": "U L' B R U' B' L R' b u'",
    "skewb": "R U' B L' U B' R L",
}
SENTENCES = {
    "2x2x2": {
        "R": "Turn the right side up, away from you.",
        "F2": "Turn the front side twice.",
        "y'": "Turn the whole cube to the right.",
        "y2": "Turn the whole cube to the left, twice.",
    },
    "pyraminx": {
        "U": "Turn the top corner, 2 layers deep, so that its front side goes left.",
        "L": "Turn the left corner, 2 layers deep, so that its front side goes down.",
        "B'": "Turn the back corner, 2 layers deep, so that its right side goes down.",
        "r": "Turn only the right tip so that its front side goes up.",
    },
    "skewb": {
        "R": "Turn the half around the bottom back right corner so that its right side goes up.",
        "U": "Turn the half around the top back left corner so that its top side goes left.",
        "L'": "Turn the half around the bottom front left corner so that its front side goes up.",
        "B": "Turn the half around the bottom back left corner so that its left side goes down.",
    },
}
EACH_PUZZLE = pytest.mark.parametrize("puzzle", NAMES)
ONE_PUZZLE_AT_LEAST = pytest.mark.parametrize(
    "puzzle",
    [
        pytest.param(each, marks=() if each == "pyraminx" else pytest.mark.exhaustive)
        for each in NAMES
    ],
)

LARGE_FACE = """() => [...document.querySelectorAll("[data-sticker]")].map(one => {
    const { x, y, width, height } = one.getBoundingClientRect();
    return [one.ariaCurrent === "true", x + width / 2, -y - height / 2];
})"""


def scrambled(puzzle):
    return PUZZLES[puzzle].parse(SCRAMBLES[puzzle])


def follow_to_the_end(app, puzzle, start):
    """Holds Python's puzzle as the page says, and makes the moves that it lists."""
    moves, shape = app.moves, start.puzzle
    corner = shape.piece("UFR") if puzzle != "pyraminx" else (0, 13, 18)
    sides = ("on top", "facing you") if puzzle != "pyraminx" else ("facing you", "on the left")
    said = app.page.locator(".instruction").inner_text().lower()

    def is_as_said(held):
        marks = zip(corner, (*sides, "on the right"), strict=True)
        return all(f"{COLOUR_NAMES[held.colours[at]]} {side}" in said for at, side in marks)

    (held,) = filter(is_as_said, map(start.apply, start.notation.holds.values()))
    app.shows(held)
    end = held.apply(" ".join(moves))
    assert end.is_solved
    app.go_to_end()
    app.says("Solved. Well done!")
    app.shows(end)
    return moves


@EACH_PUZZLE
def test_the_page_turns_and_tells_every_move_as_python_does(app, puzzle):
    solved = PUZZLES[puzzle].solved
    whole = solved.notation.algorithm(solved.notation.moves.values())
    moves, start = [str(move) for move in whole], solved.apply(whole.inverse())
    app.open(puzzle=puzzle, screen="follow", cube=start, moves=" ".join(moves), step=1)
    app.button("Next").wait_for()
    sentences, cubes = zip(*app.page.evaluate(STEP_THROUGH, len(moves)), strict=True)
    assert cubes == tuple(
        start.apply(" ".join(moves[: at + 1])).colours for at in range(len(moves))
    )
    assert dict(zip(moves, sentences, strict=True)).items() >= SENTENCES[puzzle].items()
    assert "undefined" not in "".join(sentences)
    assert len(set(sentences)) == len(moves)

    app.press("From the beginning", "Next", "日本語")
    japanese = [sentence for sentence, _ in app.page.evaluate(STEP_THROUGH, len(moves))]
    assert len(set(japanese)) == len(set(sentences))
    assert not re.search("[A-Za-z]", "".join(japanese))


def test_a_view_from_another_side_says_so(app):
    start = PUZZLES["skewb"].parse("B' R'")
    app.open(puzzle="skewb", screen="follow", cube=start, moves="R B", step=1)
    app.says("1 / 2")
    expect(app.page.get_by_text("Seen from")).to_have_count(0)
    app.press("Next")
    app.says("Seen from the left")


@pytest.mark.parametrize(
    ("puzzle", "pressed", "move"),
    [
        ("2x2x2", (-0.1, -0.1), "U"),
        ("pyraminx", (-0.05, 0.5), "u"),
        ("pyraminx", (-0.1, 0.05), "U"),
    ],
)
def test_a_drag_and_a_click_to_the_left_turn_the_pressed_layer(app, puzzle, pressed, move):
    solved = PUZZLES[puzzle].solved
    app.open(puzzle=puzzle)
    app.shows(solved)
    box, mouse = app.page.locator("canvas").bounding_box(), app.page.mouse
    unit = min(box["width"], box["height"]) / 2
    x = box["x"] + box["width"] / 2 + pressed[0] * unit
    y = box["y"] + box["height"] / 2 - pressed[1] * unit
    mouse.click(x, y)
    app.shows(solved.apply(move))
    mouse.down()
    mouse.move(x - 0.4 * unit, y - 0.1 * unit, steps=2)
    mouse.up()
    app.shows(solved.apply(f"{move} {move}"))


@EACH_PUZZLE
def test_a_chosen_puzzle_turns_by_key_and_its_pasted_scramble_is_solved(app, puzzle):
    entry, start = PUZZLES[puzzle], scrambled(puzzle)
    app.open()
    app.press(NAMES[puzzle])
    for key in ("r", "u", "l", "Shift+B"):
        app.page.keyboard.press(key)
    app.shows(entry.solved.apply("R U L B'"))
    expect(app.page.get_by_text(re.compile("photos", re.I))).to_have_count(int(puzzle == "2x2x2"))
    menus = app.page.get_by_role("combobox", name="Colour scheme")
    expect(menus).to_have_count(int(puzzle == "2x2x2"))

    app.press("Paste a scramble")
    app.type_in(SCRAMBLES[puzzle])
    app.shows(start)
    app.button("Solve").wait_for()
    expect(app.button("Compare")).to_have_count(0)
    app.press("Solve")
    moves = follow_to_the_end(app, puzzle, start)
    app.is_titled("Shortest")
    assert len(moves) == entry.solve(start).length


@pytest.mark.on_site
def test_24_stickers_are_a_2x2x2_which_a_beginner_can_solve(app):
    start = scrambled("2x2x2")
    app.open()
    app.press("Paste a scramble")
    app.type_in(start.colours)
    app.linked("puzzle", "2x2x2")
    expect(app.page.locator("label.card-choice")).to_have_text(["Shortest", "Beginner"])
    app.page.locator("label", has_text="Beginner").click()
    app.press("Solve")
    app.says("Bottom corner 1")
    follow_to_the_end(app, "2x2x2", start)


def seen_by_painter(real, guide, turns):
    """The stickers that face someone who does as `guide` says: across, up and colour."""
    shape = real.puzzle
    sides = 3 if len(shape.faces) == 4 else 4
    if "to the left" in guide:
        motion = rotation((0, 1, 0), turns * tau / sides)
    else:
        tips = 1 if "Tip it away" in guide else -1 if "Tip it toward you" in guide else 0
        motion = rotation((1, 0, 0), tips * tau / 4)
    front = max(range(len(shape.faces)), key=lambda face: motion(shape.normals[face])[2])
    stickers = [at for at in shape.stickers if at // shape.per_face == front]
    return [(*motion(shape.centroids[at])[:2], real.colours[at]) for at in stickers]


def centred(points):
    x, y = centroid(points)
    size = max(hypot(across - x, up - y) for across, up in points)
    return [((across - x) / size, (up - y) / size) for across, up in points]


def paint_as_guided(app, real, paint):
    """Copies a puzzle by the page's words and by where its cursor is drawn, and no numbers."""
    for turns in range(len(real.puzzle.faces)):
        seen = seen_by_painter(real, app.page.locator(".guide").inner_text(), turns)
        colours = dict(zip(centred([each[:2] for each in seen]), seen, strict=True))
        for _ in seen:
            drawn = app.page.evaluate(LARGE_FACE)
            at = centred([each[1:] for each in drawn])[[each[0] for each in drawn].index(True)]
            paint(colours[min(colours, key=lambda point, at=at: dist(point, at))][2])
    app.shows(real)
    app.says("can be solved.")


@ONE_PUZZLE_AT_LEAST
def test_it_is_painted_from_blank_by_keyboard(app, puzzle):
    real = scrambled(puzzle)
    app.open(puzzle=puzzle)
    app.press("Paint the stickers")
    app.shows("*" * len(real.colours))
    paint_as_guided(app, real, lambda colour: app.page.keyboard.press(colour.lower()))
    assert app.page.evaluate("localStorage.unshuffle") is None


@ONE_PUZZLE_AT_LEAST
def test_a_thumb_paints_it_and_next_stays_in_sight(phone, puzzle):
    real = scrambled(puzzle)
    phone.open()
    phone.press(NAMES[puzzle], "Paint the stickers")
    palette = phone.page.get_by_role("group", name="Choose a colour")
    expect(palette.get_by_role("button")).to_have_count(len(real.puzzle.faces))
    places = set()

    def tap(colour):
        box = palette.bounding_box()
        places.add(round(box["y"] + phone.page.evaluate("scrollY")))
        palette.get_by_role("button", name=COLOUR_NAMES[colour]).tap()

    paint_as_guided(phone, real, tap)
    assert len(places) == 1, "The palette moved under the thumb."
    phone.press("Solve")
    for _ in range(3):
        expect(phone.button("Next")).to_be_in_viewport(ratio=0.99)
        assert phone.page.evaluate("[scrollY, document.documentElement.scrollWidth]") == [0, 320]
        phone.button("Next").tap()
    phone.go_to_end()
    box, another = (phone.page.locator(f".done {each}").bounding_box() for each in ("", "button"))
    assert another["x"] + another["width"] < box["x"] + box["width"]


@ONE_PUZZLE_AT_LEAST
def test_a_mispainted_sticker_is_framed_and_corrected(app, puzzle):
    real = scrambled(puzzle)
    neighbour = real.puzzle.around[0][1]
    app.open(puzzle=puzzle, screen="check", cube=real)
    app.paint(0, COLOUR_NAMES[real.colours[neighbour]])
    app.says("twice")
    framed = app.page.locator(".wrong").evaluate_all("all => all.map(one => +one.dataset.sticker)")
    assert {0, neighbour} <= set(framed)
    expect(app.button("Solve")).to_have_count(0)
    app.press("Fix it")
    app.shows(real)
    app.press("Solve")
    follow_to_the_end(app, puzzle, real)


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_the_arrow_keys_reach_every_sticker_of_the_net(app, puzzle):
    app.open(puzzle=puzzle, screen="check")
    app.sticker(0).wait_for()
    reached = app.page.evaluate(
        """() => {
            const reached = new Set([document.querySelector("[data-sticker]")]);
            for (const from of reached) for (const way of ["Left", "Right", "Up", "Down"]) {
                from.focus();
                const key = { key: `Arrow${way}`, bubbles: true };
                from.dispatchEvent(new KeyboardEvent("keydown", key));
                reached.add(document.activeElement);
            }
            return reached.size;
        }"""
    )
    assert reached == len(PUZZLES[puzzle].solved.colours)


def test_choosing_a_puzzle_loses_none(app):
    app.open(cube=SCRAMBLED)
    app.press("Skewb", "Paint the stickers", "red", "Back", "Pyraminx")
    painting = "*" * 10 + "R" + "*" * 19
    app.shows(PUZZLES["pyraminx"].solved)
    app.page.reload()
    app.press("Undo")
    app.shows(painting)
    app.press("3x3x3")
    app.shows(SCRAMBLED)
    app.press("Skewb", "Paint the stickers")
    app.shows(painting)
    app.press("Undo")
    app.shows(SCRAMBLED)
    app.says("This cube can be solved.")


def test_forward_never_shows_one_puzzle_on_anothers_screen(app):
    app.open(cube=SCRAMBLED.solved().apply("R"))
    app.press("Go on with this cube", "Compare")
    app.button("Follow").first.click()
    app.button("Next").wait_for()
    app.page.evaluate("history.go(-3)")
    app.press("Skewb")
    for _ in range(2):
        app.page.go_forward()
        app.is_titled("Is this your Skewb?")
    app.page.go_forward()
    assert app.moves == ["R'"]
    app.shows(SCRAMBLED.solved().apply("R"))


def test_the_saved_scheme_colours_a_2x2x2s_scramble_and_no_skewbs(app):
    app.open(puzzle="2x2x2")
    app.choose("Colour scheme", "Japanese")
    for puzzle, scheme in (("2x2x2", "WRGBOY"), ("skewb", "WRGYOB")):
        app.press(NAMES[puzzle], "Try a random " + ("cube" if puzzle == "2x2x2" else "Skewb"))
        scramble = app.page.locator(".scramble .moves").inner_text()
        app.shows(PUZZLES[puzzle].parse(scramble, scheme=scheme))
        app.press("Back")


@ONE_PUZZLE_AT_LEAST
def test_a_link_and_a_reload_keep_the_puzzle_and_its_step(app, puzzle):
    start = scrambled(puzzle)
    app.open(puzzle=puzzle, screen="check", cube=start)
    app.press("Solve", "Next", "Next")
    fields, now = app.linked("step", 2), start.apply(app.moves[0])
    assert (fields["puzzle"], fields["cube"]) == (puzzle, start.colours)
    app.page.reload()
    app.shows(now)
    app.open("tiles")
    app.page.evaluate("sessionStorage.clear()")
    app.open(**fields)
    app.says("2 / ")
    app.shows(now)


def test_a_link_that_does_not_fit_its_puzzle_says_so(app):
    for fields, fault in (
        ({"puzzle": "skewb", "cube": SCRAMBLED}, "damaged"),
        ({"puzzle": "megaminx"}, "newer"),
        ({"puzzle": "pyraminx", "cube": "W" * 36}, "damaged"),
        ({"puzzle": "constructor"}, "newer"),
        ({"puzzle": "2x2x2", "doubtful": "24"}, "damaged"),
    ):
        app.open(**fields)
        expect(app.page.get_by_role("alert")).to_contain_text(fault)


def test_the_painting_guide_counts_sides_from_the_first_hold_and_is_in_sight(phone):
    phone.open(puzzle="2x2x2")
    phone.press("Paint the stickers")
    colours = phone.page.get_by_role("group", name="Choose a colour").get_by_role("button")
    expect(colours.last).to_be_in_viewport(ratio=0.99)
    for guide in ("to the left by one side", "to 2 sides from the first hold", "to 3 sides from"):
        for _ in range(4):
            colours.first.tap()
        phone.says(guide)


def test_a_view_from_the_side_says_to_keep_the_hold_on_the_narrowest_phone(phone):
    start = PUZZLES["skewb"].parse("B")
    phone.open(puzzle="skewb", screen="follow", cube=start, moves="B'", step=1)
    expect(phone.page.get_by_text("Keep your hold.")).to_be_visible()
