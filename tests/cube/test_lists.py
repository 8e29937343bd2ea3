"""Several scrambles are never joined in silence, and one that is wrapped is never refused."""

import json
import random
import textwrap

import pytest

from unshuffle import ParseError
from unshuffle.cube import Cube
from unshuffle.cube.formats.ambiguities import note_on_lines
from unshuffle.cube.formats.lists import is_canonical

POINTER = "cube solve --batch"


def scramble(chance, length, before="", after=""):
    """Random turns, which stay canonical between the faces `before` and `after`."""
    faces = ""
    while len(faces) < length:
        face = chance.choice("URFDLB")
        if is_canonical(before + faces + face + (after if len(faces) + 1 == length else "")):
            faces += face
    return " ".join(face + chance.choice(["", "'", "2"]) for face in faces)


STYLES = {
    "fewest moves": lambda chance: (
        f"R' U' F {scramble(chance, chance.randint(17, 22), 'F', 'R')} R' U' F"
    ),
    "blindfold": lambda chance: f"{scramble(chance, 20)} {chance.choice(['Rw Uw', 'Fw2', 'Uw'])}",
    "rotated": lambda chance: f"x2 {scramble(chance, 20)}",
}


@pytest.mark.parametrize("count", [2, 3, 5])
@pytest.mark.parametrize("style", STYLES)
def test_a_list_in_any_events_style_is_refused(style, count):
    chance = random.Random(count)
    for _ in range(20):
        with pytest.raises(ParseError, match=f"{count} scrambles, one a line.*{POINTER}"):
            Cube.parse("\n".join(STYLES[style](chance) for _ in range(count)))


def test_three_usual_scrambles_or_a_long_list_are_always_refused():
    chance = random.Random(1)
    for _ in range(50):
        usual = [chance.randint(17, 22) for _ in range(3)]
        for lengths in (usual, [12, 14, 26, 30], [12] * 12):
            text = "\n".join(scramble(chance, length) for length in lengths)
            with pytest.raises(ParseError, match=POINTER):
                Cube.parse(text)


@pytest.mark.parametrize("length", [9, 12, 14, 20, 26, 30])
def test_any_other_list_gets_at_least_a_note(length):
    chance = random.Random(length)
    for count in [2 if length > 9 else 3, 3, 5] * 20:
        text = "\n".join(scramble(chance, length) for _ in range(count))
        try:
            Cube.parse(text)
            said = note_on_lines(text)
        except ParseError as error:
            said = str(error)
        assert POINTER in said


@pytest.mark.parametrize("length", range(30, 61))
def test_a_long_scramble_may_be_wrapped(length):
    chance = random.Random(length)
    moves = scramble(chance, length).split()
    texts = [textwrap.fill(" ".join(moves), width) for width in (20, 40, 64, 72, 80, 100)]
    for each in (5, 10, 12, 15, 25, 30, (length + 1) // 2, *([20] if length < 57 else [])):
        texts.append("\n".join(" ".join(moves[at : at + each]) for at in range(0, length, each)))
    for text in texts:
        assert Cube.parse(text) == Cube().apply(" ".join(moves)), text


def test_what_is_plainly_one_scramble_gets_no_note():
    moves = scramble(random.Random(1), 40)
    solve = "R U R' U R U2 R' U // OLL\nR U' R U R U R U' R' U' R2 // PLL\nR U R' U' R' F R F' // x"
    for text in (moves, textwrap.fill(moves, 90), "R U\nF D", solve, Cube().net()):
        assert note_on_lines(text) is None


@pytest.mark.parametrize("separator", [",", ", ", "\t", ";"])
def test_a_row_of_scrambles_is_refused(separator):
    chance = random.Random(1)
    with pytest.raises(ParseError, match=f"3 scrambles in one row.*{POINTER}"):
        Cube.parse(separator.join(scramble(chance, 20) for _ in range(3)))


def test_a_batchs_columns_are_not_run_together(cli):
    ub = "R2 U R U R' U' R' U' R' U R'"
    bad = ["R U F,F' U' R'", f"Ub,{ub}", f"Ub, {ub}", f"Rb\t{ub}", f"Z,{ub}", "...", ".", "()"]
    good = [
        "R, U, F",
        "R,U,F",
        "R\tU\tF",
        "R U F,,",
        "\tR U F",
        "R U, F",
        "(R U,F)",
        "[R U F,]R U F",
    ]
    done = cli("cube", "solve", "--batch", "-", "--threads", 1, stdin="\n".join(bad + good))
    records = [json.loads(line) for line in done.stdout.splitlines()]
    assert [each["status"] for each in records[: len(bad)]] == ["invalid"] * len(bad)
    assert [each["moves"] for each in records[len(bad) :]] == ["F' U' R'"] * len(good)
    assert Cube.parse(bad[0], form="moves") == Cube()


@pytest.mark.parametrize("command", ["solve", "check", "show"])
def test_a_command_says_that_it_joined_two_scrambles(cli, command):
    text = "R U F D L B R2 U2 F2 D2 L2 B2 R' U'\nF' D' L' B' R U F D L B R2 U2 F2 D2"
    done = cli("cube", command, stdin=text)
    assert (done.returncode, POINTER in done.stderr) == (0, True)
    assert not cli("cube", command, "--from", "moves", stdin=text).stderr


def test_solve_says_that_it_read_a_name_as_moves(cli, tmp_path, monkeypatch):
    assert "read as the moves F2 L" in cli("cube", "solve", "U", "--goal", "F2L").stderr
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cross").write_text("U R")
    assert cli("cube", "solve", "U", "--goal", "cross").stdout == "R\n"
