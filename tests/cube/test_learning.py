"""Lessons, hints, practice and the sheet, in Python and on the command line."""

import json
import random
import re
from html import escape

import pytest

from unshuffle import ParseError, UnsolvableError
from unshuffle.cube import Cube, learning
from unshuffle.cube.scrambling import random_cube

KEYS = [lesson.key for lesson in learning.lessons()]
YELLOW_UP = Cube.solved("YOGWRB")


@pytest.mark.parametrize("left_handed", [False, True])
def test_hints_alone_solve_a_cube_and_never_go_back(left_handed):
    state, reached = random_cube(random.Random(3)), []
    while (hint := learning.hint(state, left_handed=left_handed)) and len(reached) < 60:
        reached.append(KEYS.index(hint.lesson))
        state = state.apply(hint.step.moves)
    assert state.is_solved
    assert reached == sorted(reached)


def test_a_hint_is_for_the_stage_that_the_cube_is_really_at_however_it_is_held():
    for moves, stage in (
        ("U", "Top corners"),
        ("R U R' U R U2 R' x y", "Top face"),
        ("R U R' z", "Bottom corner 4"),
        ("R", "Cross edge 4"),
    ):
        assert learning.hint(YELLOW_UP.apply(moves)).stage == stage
    assert learning.hint("x") is None
    assert learning.hint("R U R'", size=2, bottom="yellow").lesson == "bottom-corners"
    with pytest.raises(UnsolvableError):
        learning.hint("Y" + Cube().colours[1:])


@pytest.mark.parametrize("key", KEYS)
def test_a_scramble_to_practise_on_starts_at_its_lesson(key):
    scrambles = [learning.practice(key, seed) for seed in range(4)]
    assert {learning.hint(YELLOW_UP.apply(each)).lesson for each in scrambles} == {key}
    assert scrambles[0] == learning.practice(key, 0)
    assert len(set(scrambles)) > 1


@pytest.mark.parametrize("left_handed", [False, True])
def test_each_rule_of_a_lesson_has_a_true_example(left_handed):
    for lesson in learning.lessons(left_handed=left_handed):
        assert YELLOW_UP.matches(lesson.goal)
        for rule in lesson.rules:
            assert Cube(rule.pattern).scheme == YELLOW_UP.scheme
            after = Cube(rule.pattern).apply(rule.sequence).colours
            is_in_place = YELLOW_UP.matches(after)
            if not rule.see.startswith(("The top is now all", "They now match on every")):
                says_so = re.search("its place,|matches|two centres|cross|places|solved", rule.see)
                assert is_in_place == bool(says_so and "above" not in rule.see), rule.see


def test_lessons_take_the_cube_s_own_colours():
    japanese = learning.lessons(scheme="WRGBOY")
    assert japanese[3].aim.startswith("Make a blue cross on top.")
    assert learning.lessons(bottom="orange")[0].rules[0].look.startswith("Find an orange edge")


def test_the_sheet_has_every_rule_in_either_language():
    page = learning.sheet(left_handed=True)
    for lesson in learning.lessons(left_handed=True):
        for rule in lesson.rules:
            assert all(escape(words) in page for words in (rule.look, rule.hold, rule.see))
    japanese = re.sub(r"(?s)<style>.*</style>|<.*?>", "", learning.sheet(language="ja"))
    assert not re.search("[A-Za-z]", japanese)
    with pytest.raises(ParseError, match="en, ja"):
        learning.sheet(language="fr")


def test_the_commands(cli, tmp_path):
    assert "Hold the line from side to side." in " ".join(cli("cube", "learn").stdout.split())
    record = json.loads(
        cli("cube", "learn", "Top face", "--practice", "--seed", 1, "--json").stdout
    )
    assert record["scramble"] == str(learning.practice("top-face", 1))
    hint = json.loads(cli("cube", "hint", record["scramble"], "--bottom", "Y", "--json").stdout)
    assert hint["lesson"] == record["lessons"][0]["key"] == "top-face"
    assert "4. Top cross" in cli("cube", "learn", 4).stdout
    assert cli("cube", "hint", "z2 U").stdout.startswith("Top corners: U'\n")
    assert cli("cube", "learn", "--output", tmp_path / "a.html").returncode == 0
    assert (tmp_path / "a.html").read_text("utf-8") == learning.sheet()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["daisy"], "must be one of cross, bottom-corners"),
        (["--output", "nowhere/sheet.pdf"], "Name the output .html"),
        (["--practice"], "needs a lesson"),
        (["cross", "--sheet"], "the whole method"),
        (["cross", "--seed", "1"], "goes with --practice"),
        (["--bottom", "any"], "not a colour"),
    ],
)
def test_what_makes_no_sense_is_refused(cli, arguments, cause):
    done = cli("cube", "learn", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
