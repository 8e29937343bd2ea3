"""What the puzzles really say comes out in Japanese, with no English left."""

import random
import re

import pytest

from unshuffle import cube, pyraminx, skewb
from unshuffle.app import boards
from unshuffle.cube import Cube
from unshuffle.cube.formats.ambiguities import note_on_goal, note_on_lines
from unshuffle.cube.methods.algorithms import algorithms_for
from unshuffle.cube.methods.wording import naming_case
from unshuffle.cube.model.notation import NOTATION
from unshuffle.cube.scrambling import random_cube
from unshuffle.errors import ParseError, UnshuffleError
from unshuffle.messages import message_in, sentences_in, translate
from unshuffle.pyraminx import Pyraminx
from unshuffle.scan import read_samples
from unshuffle.skewb import Skewb
from unshuffle.twisty.drawing import PAINT
from unshuffle.twisty.verdict import help_in

NOT_ENGLISH = re.compile(
    r"'[^']*'|`[^`]*`|--\w+( moves| net)?|\w+ (solve|find)\b|Init|Scramble|Goal"
    r"|numpy.savetxt|unshuffle|alg.cubing.net|Twizzle"
)
"""Quotations, commands, keywords and names."""
PUZZLES = {
    "2x2x2": (cube, Cube.solved(size=2), "R U F2 R'"),
    "3x3x3": (cube, Cube(), "R U F2 L' D B"),
    "4x4x4": (cube, Cube.solved(size=4), "Rw U F2 2L'"),
    "pyraminx": (pyraminx, Pyraminx(), "R U L' b"),
    "skewb": (skewb, Skewb(), "R U L' B"),
}


def has_english(japanese):
    return re.search("[a-z]{3}", NOT_ENGLISH.sub("", japanese))


def assert_japanese(messages):
    texts = {translate(message, "ja") for message in messages if message}
    assert texts
    assert not list(filter(has_english, texts))


def untranslated(value):
    """The Japanese anywhere in a reply that has an English word."""
    if isinstance(value, dict) and "ja" in value:
        return {value["ja"]} if has_english(value["ja"]) else set()
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return set().union(*map(untranslated, parts))


def failure_of(call, *arguments, **options):
    with pytest.raises(UnshuffleError) as caught:
        call(*arguments, **options)
    return caught.value.message


def mispainted(chance, colours, symbols, count):
    stickers = list(colours)
    for at in chance.sample(range(len(stickers)), count):
        stickers[at] = chance.choice(symbols)
    return "".join(stickers)


def cycled(colours, *cycles):
    source = {cycle[at]: cycle[at - 1] for cycle in cycles for at in range(len(cycle))}
    return "".join(colours[source.get(at, at)] for at in range(len(colours)))


def said_by(verdict):
    listed = (*verdict.problems, *verdict.corrections)
    return [*(message_in(each) for each in listed), help_in(verdict)]


@pytest.mark.parametrize("name", PUZZLES)
def test_faults_and_corrections(name):
    module, solved, moves = PUZZLES[name]
    chance, puzzle, mixed = random.Random(1), solved.puzzle, solved.apply(moves).colours
    states = [mispainted(chance, mixed, f"{puzzle.scheme}*", count) for count in (1, 2, 3, 20) * 3]
    for size in (2, 3):
        if alike := [piece for piece in puzzle.pieces if len(piece) == size]:
            for cycles in ([alike[0]], zip(*alike[:2], strict=True), [alike[0][:2]]):
                cycles = list(cycles)
                states += [cycled(colours, *cycles) for colours in (solved.colours, mixed)]
    verdicts = [module.check(type(solved)(colours)) for colours in states]
    assert_japanese(message for verdict in verdicts for message in said_by(verdict))


def test_cubes_that_were_copied_wrongly():
    mixed = random_cube(random.Random(1))
    faces = [mixed.colours[at : at + 9] for at in range(0, 54, 9)]
    verdicts = [
        cube.check("".join([faces[0][::-1], *faces[1:]])),
        cube.check("".join(faces[at] for at in (0, 4, 2, 1, 5, 3))),
        cube.check("".join(mixed.net().split())),
        *(cube.check(mixed, scheme=scheme) for scheme in ("WRGBOY", "WOGYRB")),
    ]
    assert not any(verdicts)
    assert_japanese(message for verdict in verdicts for message in said_by(verdict))


@pytest.mark.parametrize(
    ("method", "size"), [("roux", 3), ("cfop", 3), ("beginner", 3), ("beginner", 2)]
)
@pytest.mark.parametrize("left_handed", [False, True])
def test_stages(method, size, left_handed):
    for moves in ("U", "R U2 F' R2 U F2 R' U' F R U2", "F2 U' R F' U2 R' F U R2 F' U'"):
        start = Cube.parse(moves, size=size)
        stages = cube.solve(start, method=method, left_handed=left_handed, bottom="O").stages
        assert_japanese(
            text
            for stage in stages
            for text in (message_in(stage, "name"), message_in(stage, "note"))
        )
        for stage in stages if method != "beginner" else ():
            assert not any(
                "whole cube" in later for later in sentences_in(message_in(stage, "note"))[1:]
            )


@pytest.mark.parametrize("set_name", ["oll", "pll", "cmll"])
def test_every_case_name(set_name):
    algorithms = map(NOTATION.parse, algorithms_for(set_name).values())
    assert_japanese(
        naming_case(set_name, each, NOTATION.algorithm()).sentence for each in algorithms
    )


def test_a_mirror_swaps_sides_and_orange_takes_an():
    start = random_cube(random.Random(2))
    block = message_in(cube.solve(start, method="roux", left_handed=True).stages[0], "note")
    assert "block on the right" in block
    assert "右側の" in translate(block, "ja")
    cross = message_in(cube.solve(start, method="cfop", bottom="orange").stages[0], "note")
    assert "Make an orange cross" in cross
    assert "オレンジの十字" in translate(cross, "ja")


def test_a_centre_sticker_is_not_a_centre_piece():
    verdict = cube.check(Cube(f"WWWWR{Cube().colours[5:]}"))
    assert "上の面のまん中のステッカーを赤から白に" in translate(help_in(verdict), "ja")
    assert any("上と右のセンター" in translate(message_in(each), "ja") for each in verdict.problems)


@pytest.mark.parametrize("name", PUZZLES)
def test_slips_in_typed_puzzles(name):
    _module, solved, moves = PUZZLES[name]
    chance, messages = random.Random(3), []
    size = {"size": solved.size} if isinstance(solved, Cube) else {}
    for clean, symbols in (
        (f"{moves} (R' U)2 [R, U]", "R'20()[]q9 "),
        (solved.net(), "Wq "),
        (solved.facelets, "2q \n"),
    ):
        for count in (1, 2, 3) * 20:
            try:
                solved.parse(mispainted(chance, clean, symbols, count), **size)
            except ParseError as error:
                messages.append(error.message)
    texts = ("", f"{solved}\n{solved}\n{solved}", "(R)999999", "(" * 60, "R /* U", "#REF!")
    messages += [failure_of(solved.parse, text, **size) for text in texts]
    assert_japanese(messages)


def test_lists_links_blocks_and_goals():
    scramble = "R U2 F' L D B2 R' U F2 D' L2 B R2 U' F D2 L' B'"
    texts = (
        "\n".join([scramble] * 3),
        f"{scramble}\t{scramble}",
        f"Aa,{scramble}",
        "My scramble\nR U",
        "[r] U",
        "Goal {}",
        "Init { W",
        "Scramble {R} Scramble {U}",
        "Scramble {R} U",
        "https://example.org/",
        "https://alg.cubing.net/?alg=Q",
        "https://alg.cubing.net/?view=playback",
    )
    messages = [failure_of(Cube.parse, text) for text in texts]
    messages += [
        failure_of(cube.solve, "R", goal=goal)
        for goal in ("R Q", cycled(Cube().colours, (7, 19)), Cube.solved("WRGBOY"))
    ]
    messages += [failure_of(cube.solve, "R U F", max_length=length) for length in (1, 2)]
    assert_japanese([*messages, note_on_goal("F2L"), note_on_lines(f"{scramble}\n{scramble}")])


def test_reasons_that_the_finder_has_no_answer():
    searches = (
        ("D", "R U", None),
        ("F R U R' U' F'", "R U", None),
        ("R U R", "R U", None),
        ("R U R' U' R' F R2 U' R' U' R U R' F'", "R U F2", None),
        ("R", "R", "W" * 54),
        ("R", "R", cycled(Cube().colours, (7, 46))),
        ("R", "x", None),
        ("R", "Q", None),
    )
    messages = [failure_of(cube.find, *search, max_length=2) for search in searches]
    messages += [failure_of(module.find, "R U", "R") for module in (pyraminx, skewb)]
    [entry] = cube.find_set("pll", "R U", cases=["T"]).entries
    assert_japanese([*messages, message_in(entry, "problem")])


def test_what_a_scan_says():
    chance, messages = random.Random(4), []
    mixed = random_cube(chance).colours
    cubes = [mixed, cycled(mixed, (7, 19)), mispainted(chance, mixed, "WYROGB", 40)]
    for colours in cubes + [mispainted(chance, mixed, "RO", 1) for _ in range(4)]:
        reading = read_samples([tuple(bytes.fromhex(PAINT[each][1:])) for each in colours])
        messages += [
            message_in(reading, "advice"),
            *(message_in(problem) for problem in reading.problems),
        ]
    assert any(" sticker of the " in message for message in messages)
    assert_japanese(messages)


def test_the_boards_replies(ask, monkeypatch):
    monkeypatch.setattr(boards, "TREE_SECONDS", 0.05)
    chance = random.Random(3)
    replies = [ask("tree/solve", board=each, moves="") for each in ("111/111/110", "fff/fff/ff0")]
    for name, clean, symbols, more in (
        ("tiles/read", "1 2 3/4 5 6/7 8 0", "0129 /q", {"goal": "last"}),
        ("tree/read", "3 54/c59/a82/202", "09/ q", {}),
    ):
        for count in (1, 2, 3) * 30:
            replies.append(ask(name, text=mispainted(chance, clean, symbols, count), **more))
    assert not untranslated(replies)
