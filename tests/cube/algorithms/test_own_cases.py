"""`cube find --set FILE`."""

import csv
import html
import io
import json
import os

import pytest

from unshuffle import ParseError
from unshuffle.cube import Algorithm, Cube, find_set
from unshuffle.cube.algorithms.cases import YELLOW_UP, goal_of
from unshuffle.cube.algorithms.own_cases import read_cases

SUNE, ANTISUNE = "R U R' U R U2 R'", "R U2 R' U' R U' R'"
SOLVED = Cube.solved(YELLOW_UP)
CASE = SOLVED.apply(ANTISUNE)


@pytest.mark.parametrize(
    "text",
    [
        f"Mine: {ANTISUNE}",
        f"# my cases\n\nOLL\nMine = {ANTISUNE} // easy\r\n",
        f"Mine\t{ANTISUNE}\t\t",
        f'"Mine", "{ANTISUNE}"',
        f"Mine：{ANTISUNE.replace(chr(39), '’')}",
        f"Mine,{CASE.colours}",
        f"Mine: {CASE.facelets}",
        "Mine: https://alg.cubing.net/?setup=R_U2_R-_U-_R_U-_R-",
        f"Algorithms:\nMine: {SUNE}",
        f"name: algorithm\nMine: {SUNE}",
        f"My sheet;;\n;;\n#;Case Name;Alg\n1;Mine;{SUNE}\n2;Mine;{SUNE}",
        f"OLL,Algorithm,Notes\nMine,{SUNE},quick",
        f"Set-up,Name,Algorithm\n{ANTISUNE},Mine,R",
        f"name,setup,algorithm\nMine,,{SUNE}",
        f"name,algorithm\nMine: {SUNE}",
        f"名前,手順\nMine,{SUNE}",
    ],
)
def test_a_case_as_people_write_it(text):
    assert [(case.name, case.cube) for case in read_cases(text, YELLOW_UP)] == [("Mine", CASE)]


@pytest.mark.parametrize("name", ["Cube", "F", "#1", "T (fast, OH)", "スーン", "=1+1", "007"])
def test_a_name_is_kept(name):
    assert [case.name for case in read_cases(f"{name}: {ANTISUNE}", YELLOW_UP)] == [name]


def test_a_case_with_no_name_is_called_by_its_moves():
    cases = read_cases(f"{ANTISUNE}\n[R, U]\n", YELLOW_UP)
    assert [case.name for case in cases] == [ANTISUNE, "[R, U]"]


@pytest.mark.parametrize("heading", ["algorithm", "setup"])
def test_a_rotation_that_is_left_out_is_supplied(heading):
    written = "x R' U R' D2 R U' R' D2 R2"
    whole = Algorithm.parse(f"{written} x'")
    (case,) = read_cases(f"name,{heading}\nMine,{written}", YELLOW_UP)
    assert case.cube == SOLVED.apply(whole if heading == "setup" else whole.inverse())


def test_a_slice_that_moves_the_centres_leaves_the_blocks_where_they_are():
    (case,) = read_cases("name,algorithm\nMine,r U R' U R U2 R'", YELLOW_UP)
    assert case.cube.matches(goal_of("second-block"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# nothing\n", "There is no case here"),
        ("A: R U\nB: R Q\nC:\n", r"(?s)Line 2: .*Q.*Line 3: 'C' has no moves"),
        ("name,setup\nA,R\nB,\n", "Line 3: 'B' has no moves"),
        ("name,setup\nA,#REF!\n", "spreadsheet's error"),
        ("Mine R U R'", "After a name, put a colon"),
        ("1,Mine,R U", "Head the columns"),
        (f"OLL 27: {SUNE}", "solve OLL 27, but were read as its set-up"),
        ("A: R\n" * 5001, "at most 5,000 cases"),
        ("A: " + "R " * 600, "1,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_a_wrong_line_is_named(text, message):
    with pytest.raises(ParseError, match=message):
        read_cases(text, YELLOW_UP)


def test_a_set_s_goal_masks_the_cases_and_an_impossible_one_says_so():
    flipped = CASE.colours[:7] + CASE.colours[19] + CASE.colours[8:19] + "Y" + CASE.colours[20:]
    sheet = find_set(f"Mine: {ANTISUNE}\nBroken: {flipped}", "R U", goal="oll")
    assert [entry.status for entry in sheet.entries] == ["solved", "unsolvable"]
    mine = sheet.entries[0]
    assert mine.case.cube == goal_of("oll").apply(ANTISUNE)
    assert CASE.apply(str(mine.solutions[0])).matches(goal_of("oll"))


def test_names_stay_text(cli, tmp_path):
    names = ['=HYPERLINK("x","y")', "+1", "-1", "@A1", "<script>alert(1)</script>", "a\x1b[2Jb"]
    path = tmp_path / ("&mine.csv" if os.name == "nt" else "<b>mine.csv")  # Windows allows no <
    with path.open("w", newline="", encoding="utf-8-sig") as file:
        csv.writer(file).writerows([("name", "group", "setup"), *((n, n, "R U R'") for n in names)])
    command = ("cube", "find", "--set", path, "--moves", "R U")
    rows = list(csv.DictReader(io.StringIO(cli(*command, "--csv").stdout)))
    expected = [*(f"'{name}" for name in names[:4]), names[4], "a [2Jb"]
    assert [row["case"] for row in rows] == [row["family"] for row in rows] == expected
    page = cli(*command, "--html").stdout
    assert "<script" not in page
    assert f"{html.escape(path.name)} with R U" in page
    assert "\x1b" not in cli(*command).stdout
    record = json.loads(cli(*command, "--json", "--case", "+1").stdout)
    assert [case["name"] for case in record["cases"]] == ["+1"]


def test_a_sheet_s_csv_is_a_set_again(cli):
    options = ("--moves", "R U", "--csv")
    sheet = cli("cube", "find", "--set", "pll", "--case", "Ua", "--case", "Ub", *options).stdout
    again = cli("cube", "find", "--set", "-", *options, stdin=sheet).stdout
    rows = [
        (row["case"], row["family"], row["length"]) for row in csv.DictReader(again.split("\n"))
    ]
    assert rows == [("Ua", "Edges only", "11"), ("Ub", "Edges only", "11")]


def test_the_command_s_own_faults(cli, tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text("A,R U R'")
    for options, message in (
        (("--set", "vls"), "no set or file 'vls'. The sets are oll, pll, coll, zbll, cmll, f2l"),
        (("--set", path, "--output", path), "would replace your cases"),
        (("--set", "oll", "--goal", "f2l"), "has its own goal"),
        (("--set", path, "--goal", "eo"), "for one cube, not a set"),
    ):
        done = cli("cube", "find", *options)
        assert (done.returncode, message in done.stderr) == (2, True), done.stderr
    assert path.read_text() == "A,R U R'"


def test_moves_after_an_unquoted_comma_are_not_dropped():
    with pytest.raises(ParseError, match="Line 2: The moves go on past the last column"):
        read_cases("name,setup\nMine,R U2 R', U' R U' R'", YELLOW_UP)
    for row in ("Mine,\"R U2 R', U' R U' R'\"", f"Mine,{ANTISUNE},easy", f"Mine,{ANTISUNE},,"):
        assert read_cases(f"name,setup\n{row}", YELLOW_UP)[0].cube == CASE
