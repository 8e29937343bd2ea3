"""Text that could mean two things gets the right one, or a message that names both."""

import json
import random
import re
import textwrap
from itertools import product
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from unshuffle import ParseError, UnsolvableError, cube
from unshuffle.cube import Algorithm, Cube
from unshuffle.cube.checking import check_layout
from unshuffle.cube.formats.ambiguities import note_on_goal, note_on_lines
from unshuffle.cube.formats.goal_names import goal_named
from unshuffle.cube.formats.other_puzzles import puzzle_scrambled_by
from unshuffle.cube.model.goals import GOALS
from unshuffle.cube.moves import MOVES
from unshuffle.cube.scrambling import random_cube
from unshuffle.cube.state import as_reading, read_goal
from unshuffle.errors import OptionError

YELLOW_UP = Cube.solved("YOGWRB")
SCRAMBLES = [
    "D2 F' R2 B U2 L2 F' D2 B2 R' U' L B2 D' F U2 R' B L2 U",
    "B' L2 D R2 U' F2 D' B2 U2 R F' L D2 B' U R2 F L' D",
    "R2 U' F2 D L2 B2 U' R2 D2 F L' U B' R D' F2 L U2 B",
]
IN_ULFRBD = "WWWWWWWRRGGGOOGOOGRYYRGGRGGBBBYRRYRROOOWBBWBBYOOYYBYYB"
AS_NET = "WWWWWWWRRGGGRYYBBBOOOOOGRGGYRRWBBOOGRGGYRRWBBYOOYYBYYB"

algorithms = st.lists(st.sampled_from(list(MOVES.values())), min_size=1, max_size=17).map(
    lambda moves: Algorithm(tuple(moves))
)
paintings = st.sampled_from(["WYROGB", "WYROGB*.", "RB*", "R*", "B.", "*", ".", "Y*"]).flatmap(
    lambda symbols: st.text(symbols, min_size=54, max_size=54)
)
schemes = st.permutations("WYROGB").map("".join)


def goal_of(start, goal, scheme=None):
    return Cube(read_goal(as_reading(start, scheme, None, None), goal, scheme, None).start)


@given(paintings.map(Cube), schemes)
def test_a_printed_cube_reads_back(painted, scheme):
    start = Cube.solved(scheme)
    slashed = "/".join(textwrap.wrap(painted.colours, 9))
    for text in (str(painted), repr(painted), painted.net(), slashed):
        assert Cube.parse(text) == painted
        assert goal_of(start, text) == goal_of(str(start), text) == goal_of("R", text) == painted
        assert painted.matches(text)


@given(st.randoms(use_true_random=False), schemes, algorithms)
def test_printed_facelets_read_back(chance, scheme, moves):
    held = Cube.parse(random_cube(chance).facelets, scheme=scheme).apply(moves)
    assert Cube.parse(held.facelets, scheme=held.scheme) == held
    assert goal_of(Cube.solved(held.scheme), held.facelets) == held
    assert held.matches(held.facelets)


@given(algorithms, schemes)
def test_printed_moves_read_back(moves, scheme):
    link = cube.alg_cubing_link("", str(moves))
    assert Algorithm.parse(str(moves)) == Algorithm.parse(link) == moves
    assert Algorithm.parse(repr(moves)) == moves
    assert Cube.parse(str(moves)) == Cube.parse(link) == Cube().apply(moves)
    assert goal_of(Cube.solved(scheme), str(moves)) == Cube.solved(scheme).apply(moves)


def test_every_pair_of_moves_is_a_cube_and_every_name_a_name():
    assert not any(
        goal_named(f"{one} {other}") for one in MOVES.values() for other in ["L", "B", "l", "b"]
    )
    assert not any(goal_named(str(move)) for move in MOVES.values())
    for name in GOALS:
        assert goal_named(name) == goal_named(name.upper().replace("-", " ")) == name


@pytest.mark.parametrize(
    "goal", ["F2 L", "F B", "S B", "f b", "F2 B", "RU", "RwU2", "Rw", "x2y", "Ru", "RiUi"]
)
def test_moves_as_a_goal(goal):
    found = cube.find("U", goal=goal, moves="U R F D L B S f b r")
    assert Cube.parse("U").apply(found.moves) == Cube.parse(goal)


@pytest.mark.parametrize(
    ("command", "word"),
    [
        *(("find", word) for word in ["ell", "ll", "ELL", "LL", "Ll", "zbll", "ZBLL", "lsll"]),
        *product(["find", "solve"], ["htr", "last layer", "daisy"]),
    ],
)
def test_a_word_that_is_no_goal_gets_the_names(cli, command, word):
    done = cli("cube", command, "U", "--goal", word)
    assert done.returncode == 2
    assert "solved, cross, x-cross" in done.stderr


def test_a_word_that_is_also_moves_is_told_both():
    with pytest.raises(ParseError, match=r"no goal 'll'.* the moves l l, put spaces"):
        cube.find("U", goal="ll")


@pytest.mark.parametrize("name", ["f2l", "F2L", "fb", "SB"])
def test_find_takes_a_name_before_moves(name):
    assert cube.find("U", goal=name).moves == ""


@pytest.mark.parametrize("goal", ["x2y", "Ru", "RiUi", "DR", "LL", "FB", "F2L", "f2l", "dr"])
def test_solve_and_matches_take_moves_before_a_name(goal):
    wanted = Cube().apply(goal)
    assert Cube.parse("U").apply(cube.solve("U", goal=goal).moves) == wanted
    assert wanted.matches(goal)
    assert not Cube().matches(goal)
    note = note_on_goal(goal)
    assert (note is None) == (goal in ("x2y", "Ru", "RiUi"))
    assert note is None or f"the moves {Algorithm.parse(goal)}." in note


def test_of_the_other_names_solve_and_matches_take_only_solved(cli):
    assert cli("cube", "solve", "R y", "--goal", "solved").stdout == "F'\n"
    assert Cube.parse("y").matches("Solved")
    assert not Cube.parse("R").matches("solved")
    for call in (lambda: cube.solve("U", goal="cross"), lambda: Cube().matches("oll")):
        with pytest.raises(ParseError, match="use cube find"):
            call()


def test_a_word_is_no_cube():
    with pytest.raises(ParseError, match="'daisy' is not a cube's 54 colours"):
        Cube("daisy")


def test_r_and_b_are_what_they_are_in_the_start(cli):
    one_sticker = "*" * 7 + "R" + "*" * 46
    assert cli("cube", "find", YELLOW_UP, "--goal", one_sticker).stdout == "F\n"
    assert cube.solve(str(YELLOW_UP), goal=one_sticker).moves == "F"
    assert cube.find(YELLOW_UP, goal="*" * 36 + "R" * 9 + "*" * 9).moves == ""
    assert cube.find(YELLOW_UP.facelets, goal=one_sticker, scheme="YOGWRB").moves == "F'"
    for start, goal in (("U U'", one_sticker), (one_sticker, None)):
        with pytest.raises(ParseError, match="red and blue, or the right and back faces"):
            cube.find(start, goal=goal, scheme="YOGWRB")


def test_a_goal_with_no_colours_is_painted_by_the_centres_that_show():
    start = Cube("YYYY*YYYY" + YELLOW_UP.colours[9:])
    assert goal_of(start, YELLOW_UP.facelets) == YELLOW_UP
    with pytest.raises(ParseError, match="too few centres"):
        goal_of(Cube("Y" * 9 + "*" * 45), "R U")


def test_a_goal_block_is_the_fault_of_its_own_text():
    both = f"Scramble {{ R }} Goal {{ {'Y' * 9 + 'RRRGGGOOOBBB' * 3 + 'W' * 9} }}"
    with pytest.raises(ParseError, match="cfop can't follow") as caught:
        cube.solve(both, method="cfop")
    assert not isinstance(caught.value, OptionError)
    with pytest.raises(ParseError, match="a start and a Goal"):
        cube.solve("R", goal=both)


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("UFUFRRRRFDFDDBDBLLLLUBUB", 24),
        ("U F U F R R R R F D F D D B D B L L L L U B U B", 24),
        ("ufuf rrrr fdfd dbdb llll ubub", 24),
        ("WGWGRRRRGYGYYBYBOOOOWBWB", 24),
        ("UUUUUULLD FBBFRRFRR FFRFFRDDR RRUDDBDDB", 36),
        (" ".join("UUUUUULLDFBBFRRFRRFFRFFRDDR"), 27),
        ("UBULURUFU RURFRBRDR", 18),
        ("U" * 96, 96),
    ],
)
def test_too_few_stickers_are_counted(text, count):
    with pytest.raises(ParseError, match=f"this has {count}"):
        Cube.parse(text, size=3)
    if count in (24, 96):
        assert len(Cube.parse(text).colours) == count


def test_no_cube_that_is_cut_short_is_a_scramble():
    chance = random.Random(1)
    for _ in range(200):
        with pytest.raises(ParseError, match="54 stickers"):
            Cube.parse(random_cube(chance).facelets[: chance.randrange(27, 54)])


@pytest.mark.parametrize(
    "text",
    [
        "R U F D L B " * 4,
        "RUFDLB" * 4,
        "R U " * 27,
        "R R U U F F D L L B R U U F D D L B B R",
        "RRUUFF",
        "UUUUUULLD",
        "Rw Bw " * 6,
        "Ri Di R D " * 3,
        "(RUF)(RUF)(RUUF)(RUUF)(RUUF)",
        "R U y R U y R U y",
    ],
)
def test_a_scramble_needs_no_primes(text):
    assert Cube.parse(text) == Cube().apply(text)


def test_random_face_letters_are_a_scramble():
    chance = random.Random(3)
    for length in [9, 18, 20, 24, 25, 30, 39] * 100:
        text = "".join(chance.choices("URFDLB", k=length))
        assert Cube.parse(text) == Cube.parse(" ".join(text)) == Cube().apply(text)


@pytest.mark.parametrize("text", ["R U #PB!", "R U,#N/A", "R /* U", "a/*b.txt", "", "cross"])
def test_a_note_never_raises(text):
    assert puzzle_scrambled_by(text) is note_on_lines(text) is note_on_goal(text) is None


@pytest.mark.parametrize(
    ("text", "puzzle"),
    [
        ("U' R2 F U2 R' F2 R U' F R2 U'", "2x2x2"),
        ("U L' B R U' B' L R' U B L' l r' u", "Pyraminx"),
        ("R U' B L' U R' B' L U' R B", "Skewb"),
        (f"{SCRAMBLES[0]} Rw2 Uw2 F Rw2 D Fw2 L' Uw' R2 Fw U Rw' B Uw2 F' Rw D2 Fw'", "larger"),
        (SCRAMBLES[0], ""),
        (f"{SCRAMBLES[0]} Rw Uw'", ""),
        ("R U' R U R U R U' R' U' R2", ""),
    ],
)
def test_another_puzzles_scramble_is_solved_with_a_note(cli, text, puzzle):
    done = cli("cube", "solve", text)
    assert Cube.parse(text).apply(done.stdout).is_solved
    assert puzzle in done.stderr
    assert bool(puzzle) == bool(done.stderr)


def test_a_batch_gives_that_note_once(cli):
    lines = "R\n" + "U' R2 F U2 R' F2 R U' F R2 U'\n" * 2
    assert (
        cli("cube", "solve", "--batch", "-", "--threads", 1, stdin=lines).stderr.count("2x2x2") == 1
    )


@pytest.mark.parametrize(
    "lines",
    [
        SCRAMBLES,
        ["# mine", *SCRAMBLES, "", "R U"],
        [f"{number}. {each}" for number, each in enumerate(SCRAMBLES, 1)],
        [f'"{each}",' for each in SCRAMBLES],
        [f"{each} // 12.3 s" for each in SCRAMBLES],
        [Cube.parse(each).facelets for each in SCRAMBLES],
        [cube.alg_cubing_link(each) for each in SCRAMBLES],
    ],
)
def test_several_cubes_are_for_a_batch(cli, lines):
    done = cli("cube", "solve", stdin="\r\n".join(lines))
    assert (done.returncode, "cube solve --batch" in done.stderr) == (2, True)


def test_one_scramble_may_take_several_lines():
    long = " ".join(SCRAMBLES)
    for text in (
        *(textwrap.fill(SCRAMBLES[0], width) for width in (10, 30, 45)),
        *(textwrap.fill(long, width) for width in (30, 50, 60, 72, 80)),
        f"{SCRAMBLES[0]} // scramble\n{SCRAMBLES[1]} // solution",
        f"{SCRAMBLES[0]}\n\nx2 // inspection\nR U F // cross\n{SCRAMBLES[1]} // rest",
    ):
        assert Cube.parse(text) == Cube().apply(text), text
    assert Cube.parse("\n".join(SCRAMBLES), form="moves") == Cube().apply(long)


@pytest.mark.parametrize(
    ("link", "moves"),
    [
        ("https://alg.cubing.net/?setup=R_U-_F2&alg=F2_U_R-", "R U' F2"),
        ("https://alg.cubing.net/?alg=R+U-_%2F%2F_x%26%2345%3Bcross%0AF2&view=playback", "R U' F2"),
        ("# mine\n<alg.cubing.net/?alg=%5BR,_U%5D>\n", "[R, U]"),
        ("https://alpha.twizzle.net/edit/?setup-alg=R+U%27&alg=U+R%27&puzzle=3x3x3", "R U'"),
        ("https://alpha.twizzle.net/edit/?alg=R%20U'", "R U'"),
        ("https://alg.cubing.net/?alg=U_R-&amp;setup=R_U-", "R U'"),
        ("https://alg.cubing.net/?alg=U_R-&amp;amp;setup=R_U-", "R U'"),
        ("https://alpha.twizzle.net/edit/?alg=F&#38;setup-alg=R&#39;+U&#x27;", "R' U'"),
        ("https://alg.cubing.net/?alg=R_U-&type=alg", "U R'"),
        ("https://alg.cubing.net/?setup=z2&alg=R_U&type=reconstruction-end-with-setup", "z2 U' R'"),
        ("https://alg.cubing.net/?setup=F&alg=R_U&type=reconstruction", "F"),
        ("https://alpha.twizzle.net/edit/?alg=R+U&setup-anchor=end", "U' R'"),
        ("https://alpha.twizzle.net/edit/?alg=R+U&setup-anchor=end&setup-alg=x2", "x2 U' R'"),
        ("https://alpha.twizzle.net/edit/?alg=R+U&setup-anchor=start", "R U"),
        (f"http://localhost/#v=1&amp;page=cube&amp;cube={Cube.parse('F')}", "F"),
        (f"http://127.0.0.1:8543/#v=1&page=cube&cube={Cube.parse('R')}&moves=R%27", "R"),
        (f"#v=1&page=finder&cube={Cube.parse('U')}", "U"),
        ("https://example.org/cube/#v=1&page=cube", "z2"),
    ],
)
def test_a_link_gives_its_cube(link, moves):
    assert Cube.parse(link) == goal_of("F", link) == Cube.parse(moves)


def test_a_link_that_ends_solved_keeps_its_algorithm():
    link = "https://alg.cubing.net/?alg=R_U-&type=alg"
    assert str(Algorithm.parse(link)) == "R U'"
    assert Cube.parse(link).apply(link).is_solved


def test_a_link_that_names_no_cube_gives_the_one_that_the_page_shows():
    source = (Path(__file__).parents[2] / "web/src/state/links.ts").read_text()
    constants = dict(re.findall(r'const (\w+) = "([WYROGB]+)"', source))
    assert re.findall(r"cube: \[(\w+), ", source) == ["SOLVED", "SUNE"]
    assert Cube.parse("#v=1&page=cube") == Cube.solved(constants["YELLOW_UP"])
    assert Cube.parse("#v=1&page=finder") == Cube(constants["SUNE"])


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("https://alg.cubing.net/?alg=R&amp;puzzle=megaminx", "another puzzle"),
        ("https://alg.cubing.net/?puzzle=megaminx&alg=R", "another puzzle"),
        ("http://localhost:8543/#v=1&page=tiles", "another puzzle"),
        ("https://alg.cubing.net/?setup=R_Q", "In the link: Column 3"),
        ("https://alg.cubing.net/", "no moves"),
        ("http://localhost:8543/#v=1&page=cube&cube=WWW", "this has 3"),
        ("http://localhost:8543/#v=2&page=cube", "later version"),
        ("https://example.org/?alg=R", "links that can be read"),
    ],
)
def test_a_link_that_gives_no_cube(link, cause):
    with pytest.raises(ParseError, match=cause):
        Cube.parse(link)


@pytest.mark.parametrize(
    ("text", "option"),
    [
        (IN_ULFRBD, ["--order", "ULFRBD"]),
        (AS_NET, ["--from", "net"]),
    ],
)
def test_another_layout_is_named_first(cli, text, option):
    true = Cube.parse("R U F'")
    for command in ("check", "solve", "find"):
        record = json.loads(cli("cube", command, text, "--json").stdout)
        [problem] = record["problems"]
        assert " ".join(option) in problem["message"]
        assert record["corrections"][0]["colours"] == true.colours
    assert cli("cube", "solve", text, *option).stdout == "F U' R'\n"
    assert cli("cube", "find", text, *option).stdout == "F U' R'\n"
    assert cli("cube", "show", text, *option).stdout == f"{true.net()}\n"
    assert cli("cube", "check", text, *option).returncode == 0
    assert check_layout(text).corrections[0].cube == true
    assert check_layout(true.colours) is check_layout("R U") is None


@pytest.mark.parametrize("command", ["solve", "find"])
@pytest.mark.parametrize(
    ("start", "goal", "advice"),
    [
        ("R", IN_ULFRBD, "order ULFRBD. If they are written so, say --order ULFRBD."),
        (Cube.parse("R"), IN_ULFRBD, "order ULFRBD. Write them face by face, in the order URFDLB."),
        ("R", AS_NET, "row by row. Write them face by face, in the order URFDLB."),
    ],
)
def test_a_goal_in_another_layout_is_named(cli, command, start, goal, advice):
    [problem] = json.loads(cli("cube", command, start, "--goal", goal, "--json").stdout)["problems"]
    assert problem["message"].startswith("In the goal: These stickers are a legal cube if")
    assert problem["message"].endswith(advice)


@pytest.mark.parametrize(
    ("text", "true"),
    [
        ("OGOWWBWWWWWWRRRRRRRWGGGGGGGYYYYYYYYYBOGOOOOOOBRRBBBBBB", "F R U R' U' F'"),
        ("GGGWWWWWWWBBRRRRRRRRRGGYGGYYYBYYBYYBGGYOOOOOOOOOWBBWBB", "R U"),
    ],
)
def test_a_turned_face_comes_before_an_unusual_order(cli, text, true):
    for command in ("check", "solve", "find"):
        record = json.loads(cli("cube", command, text, "--json").stdout)
        turned, order = (each["message"] for each in record["problems"])
        assert turned == "The up face seems to be copied turned round."
        assert "--order" in order
        assert record["corrections"][0]["colours"] == Cube.parse(true).colours
    assert check_layout(text) is None


def test_a_turned_face_is_offered_on_any_cube_that_is_nearly_solved():
    chance = random.Random(4)
    for _ in range(12):
        true = Cube().apply(" ".join(chance.sample(["R", "U", "F'", "D2", "L", "B"], 2)))
        face = chance.choice("URFDLB")
        first = 9 * "URFDLB".index(face)
        picture = true.apply(face).colours[first : first + 9]
        verdict = cube.check(true.colours[:first] + picture + true.colours[first + 9 :])
        assert verdict.valid or true in [each.cube for each in verdict.corrections]


def test_orange_takes_an():
    notes = [each.note for each in cube.solve("R U F", method="cfop", bottom="orange").stages]
    assert "Make an orange cross" in notes[0]
    with pytest.raises(UnsolvableError, match="an orange and red edge"):
        cube.find("R", goal="*" * 5 + "O" + "*" * 4 + "R" + "*" * 43)


def test_the_right_order_is_found_whichever_was_asked_for():
    chance = random.Random(2)
    for _ in range(10):
        true, order = random_cube(chance), "".join(chance.sample("URFDLB", 6))
        text = "".join(true.colours[9 * "URFDLB".index(face) :][:9] for face in order)
        assert Cube.parse(text, order=order.lower()) == true
        assert cube.solve(text, goal=text, order=order).moves == ""
        assert f"--order {order}" in cube.check(text, order=order[::-1]).problems[0].message
    with pytest.raises(OptionError, match="each once"):
        Cube.parse("R", order="UUFRBD")
