import json
import pprint
import textwrap
from xml.etree import ElementTree

import pytest

from unshuffle import ParseError
from unshuffle.cube import Cube
from unshuffle.cube.state import as_reading, read_goal
from unshuffle.twisty import drawing

CUBE = Cube().apply("F R2 U' B L D2 F' R U2 B2")
ROWS = CUBE.net().replace(" ", "").split()
FACES = textwrap.wrap(CUBE.facelets, 9)


@pytest.mark.parametrize(
    "text",
    [
        CUBE.facelets,
        CUBE.colours,
        CUBE.colours.lower(),
        " ".join(CUBE.facelets.lower()),
        "\r\n".join(FACES),
        "/".join(FACES),
        ",".join(CUBE.colours),
        "\n".join(textwrap.wrap(CUBE.colours, 6)),
        f"'{CUBE.facelets}'",
        str(list(CUBE.facelets)),
        str(FACES),
        f"1. {CUBE.facelets} (20f)",
        "".join(chr(ord(letter) + 0xFEE0) for letter in CUBE.colours),
        CUBE.net(),
        f"# my child's cube, 2 days on\n\n{CUBE.net().lower()}\n\n",
        CUBE.net().replace(" ", ""),
        CUBE.net().replace(" ", "\t"),
        f"{CUBE.facelets}.",
        f"‘{CUBE.facelets}’",
        f"/* mine */ {CUBE.colours}",
        str(ROWS),
        str(CUBE.net().splitlines()),
        str([list(row) for row in ROWS]),
        json.dumps(ROWS),
        json.dumps(ROWS, indent=2),
        json.dumps([list(row) for row in ROWS], indent=1),
        pprint.pformat(ROWS, width=20),
        ", ".join(map(repr, ROWS)),
        "/".join(ROWS),
        " ".join(ROWS),
    ],
    ids=lambda text: text[:14],
)
def test_ways_to_write_one_cube(text):
    assert Cube.parse(text) == CUBE


def test_the_middle_row_of_a_net_is_left_front_right_back():
    assert Cube().net().splitlines()[4] == "O O O  G G G  R R R  B B B"
    assert Cube().apply("F").net().splitlines()[2].split() == ["O"] * 3


def test_a_scheme_paints_only_text_without_colours():
    assert Cube.parse("R R'", scheme="yogwrb").scheme == "YOGWRB"
    assert Cube.parse(CUBE.facelets, scheme="YOGWRB").facelets == CUBE.facelets
    assert Cube.parse(CUBE.colours, scheme="YOGWRB") == CUBE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CUBE.facelets[:-1], "this has 53"),
        (CUBE.facelets + "U", "this has 55"),
        (" ".join(CUBE.facelets[:40]), "this has 40"),
        (CUBE.facelets[:7] + "X" + CUBE.facelets[8:], "Column 8: 'X' is not one of the faces"),
        (CUBE.facelets[:7] + "2" + CUBE.facelets[8:], "Column 8: This looks like a slip"),
        (CUBE.facelets + "'", "Column 55: This looks like a slip"),
        (str(CUBE.facelets.encode()), "Column 2: This looks like a slip"),
        (" ".join(CUBE.facelets + "U") + "2", "This looks like a slip"),
        (CUBE.colours.replace("O", "0", 1), "'0' is not one of the colours"),
        (CUBE.colours.replace("O", "0"), "'0' is not one of the colours"),
        (CUBE.net().replace("\n", " W\n", 1), "Line 1, column 8: This row of the net has 4"),
        (f"\nMy cube\n{CUBE.net()}", "Line 2, column 1: .* start it with #"),
        (f"stickers\r\n{CUBE.facelets}", "start it with #"),
        (" \n# nothing\n", "no cube here"),
        (",,,\n,,,", "no cube here"),
        (None, "Expected text"),
    ],
    ids=lambda value: str(value)[-25:],
)
def test_a_mistyped_cube_is_never_a_scramble(text, cause):
    with pytest.raises(ParseError, match=cause):
        Cube.parse(text)


def test_form_overrides_the_guess():
    assert Cube.parse("R U " * 27, form="moves") == Cube().apply("(R U)27")
    assert Cube.parse(" ".join(CUBE.net().split()), form="net") == CUBE
    assert Cube.parse("", form="moves") == Cube()


def test_a_long_scramble_is_a_scramble():
    assert Cube.parse("R U " * 26 + "R U'") == Cube().apply("(R U)26 R U'")


def test_blocks():
    solved = "YYYYYYYYY" + "RRRGGGOOOBBB" * 3 + "WWWWWWWWW"
    found = as_reading(f"; note\nScramble {{ R U // {{\n}}\ngoal{{{solved}}}", None, None, None)
    start, goal = Cube(found.start), Cube(read_goal(found, None, None, None).start)
    assert goal == Cube.solved("YGRWBO")
    assert start == goal.apply("R U") == Cube.parse("Scramble { RU }")
    assert Cube.parse(f"Init {{ {solved.lower().replace('y', '.', 1)} }}").is_partial


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Scramble { R", "Column 10: This { is never closed"),
        ("Scramble { R Q }", "Column 14: 'Q' is not a move"),
        ("Scramble { R } Scramble { U }", "second Scramble"),
        ("Scramble { R } U", "Column 16: Expected"),
        ("Init { YYY }", "this has 3"),
        ("Goal { }", "needs one Init"),
    ],
)
def test_faulty_blocks(text, cause):
    with pytest.raises(ParseError, match=cause):
        Cube.parse(text)


def test_the_svg_paints_each_sticker_where_the_net_has_it():
    squares = [each.attrib for each in ElementTree.fromstring(CUBE._repr_svg_()) if len(each)]
    squares.sort(key=lambda square: (int(square["y"]), int(square["x"])))
    assert [each["fill"] for each in squares] == [
        drawing.PAINT[each] for each in CUBE.net().split()
    ]
