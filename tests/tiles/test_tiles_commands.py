import json
import re
from xml.etree import ElementTree

import pytest

from unshuffle import ParseError, tiles
from unshuffle.errors import OptionError
from unshuffle.tiles import Board, animation
from unshuffle.tiles.goals import read_puzzle

BOARD = "1 2 3/4 5 6/0 7 8"
SVG = "{http://www.w3.org/2000/svg}"


@pytest.mark.parametrize(
    ("notation", "moves"), [("blank", "RR"), ("tile", "L2"), ("numbers", "7 8")]
)
def test_a_pipe_gets_the_moves_alone(cli, notation, moves):
    done = cli("tiles", "solve", "--notation", notation, stdin=BOARD)
    assert (done.returncode, done.stdout, done.stderr) == (0, f"{moves}\n", "")


def test_board_and_goal_from_files(cli, tmp_path):
    (board := tmp_path / "board.txt").write_text("# 42\n3\n1 2 3\n8 4 0\n7 6 5\n")
    (goal := tmp_path / "goal.txt").write_text("1 2 3\n8 0 4\n7 6 5\n")
    for each in (goal, "snail"):
        record = json.loads(cli("tiles", "solve", board, "--goal", each, "--json").stdout)
        facts = {"status": "solved", "moves": "L", "optimal": True, "multi_tile_length": 1}
        assert facts.items() <= record.items()


@pytest.mark.parametrize(
    ("arguments", "status", "code"),
    [
        (["123/456/870"], "unsolvable", 1),
        (["123/456/770"], "unsolvable", 1),
        (["1 2 3 4 5"], "invalid", 2),
        (["missing.txt"], "invalid", 2),
        ([BOARD, "--size", "101x3"], "invalid", 2),
        ([BOARD, "--output", "answers.jsonl"], "invalid", 2),
        (["--poj"], "invalid", 2),
        (["0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1", "--optimal", "--time", 0.01], "limit", 1),
    ],
)
def test_failures(cli, arguments, status, code):
    done = cli("tiles", "solve", *arguments, "--json")
    assert (json.loads(done.stdout)["status"], done.returncode) == (status, code)


def test_a_batch(cli):
    done = cli("tiles", "solve", "--batch", "-", "--goal", "first", stdin="1,0,2,3\nno\n0 2 1 3\n")
    records = [json.loads(line) for line in done.stdout.splitlines()]
    assert [record["status"] for record in records] == ["solved", "invalid", "unsolvable"]
    assert (records[0]["moves"], done.returncode) == ("L", 2)


def test_a_batch_with_a_metric_and_stars(cli):
    options = ("--metric", "multi-tile", "--goal", "***/***/78*")
    record = json.loads(cli("tiles", "solve", "--batch", "-", *options, stdin=BOARD).stdout)
    facts = {"moves": "RR", "length": 2, "multi_tile_length": 1, "lower_bound": 1, "optimal": True}
    assert facts.items() <= record.items()


def test_show_stops_where_a_goal_with_stars_is_met(cli):
    done = cli(
        "tiles", "show", BOARD, "--solve", "--goal", "***/***/7**", "--metric", "single-tile"
    )
    assert re.findall(r"\d\. \w", done.stdout) == ["1. R"]


@pytest.mark.parametrize(
    ("text", "goal"),
    [
        ("123 \n*** \n*** \n", "1 2 3/* * */* * *"),
        ("123 / *** / **X", "1 2 3/* * */* * 0"),
        (["123", "***", "***"], "1 2 3/* * */* * *"),
        ("1-2-3/*-*-*/*-*-*", "1 2 3/* * */* * *"),
        ("1.0,2.0,3.0\n*,*,*\n*,,*\n", "1 2 3/* * */* 0 *"),
        ([[1, 2, 3], ["*"] * 3, ["*", "*", None]], "1 2 3/* * */* * 0"),
        ("** Next row **\n3x3\n123\n456\n***", "1 2 3/4 5 6/* * *"),
        ("0 1 2\n* * *\n* * *", "0 1 2/* * */* * *"),
        ("2 x 3\n* * *\n* * *", "2 0 3/* * */* * *"),
        ("12**/****/****", "1 2 * */* * * */* * * *"),
        ("1***/5***/10***", "1 * * */5 * * */10 * * *"),
        ("10 11 ** **/** ** ** **/** ** ** **", "10 11 * */* * * */* * * *"),
    ],
)
def test_a_goal_with_stars_is_written_as_any_board(text, goal):
    rows = goal.split("/")
    board = list(range(len(rows) * len(rows[0].split())))
    assert str(read_puzzle(board, text, (len(rows[0].split()), len(rows)))[1]) == goal


@pytest.mark.parametrize(
    ("goal", "cause"),
    [
        ("1 1 3/* * */* * *", "Tile 1 is repeated. Write"),
        ("129/***/***", "board. Tile 9 is out of range"),
        ("0x*/***/***", "There are 2 blanks. Write"),
        ("1 2 3/* * */* * q", "Column 17: 'q'"),
        ("1 2 3/? ? ?/? ? ?", "Write one * for each"),
        ("1 2 3/4 5 6/7 8", "Row 3 has 2"),
    ],
)
def test_a_faulty_goal_is_named_as_a_bad_option(goal, cause):
    with pytest.raises(OptionError, match=re.escape(cause)):
        tiles.solve(BOARD, goal=goal)


def test_a_goal_of_another_size_fails_only_its_own_line_of_a_batch(cli):
    done = cli("tiles", "solve", "--batch", "-", "--goal", "1*/**", stdin=f"{BOARD}\n10/23\n")
    first, second = map(json.loads, done.stdout.splitlines())
    assert "The goal is 2x2, but the board is 3x3" in first["problems"][0]["message"]
    assert second["status"] == "solved"


def test_a_first_row_above_stars_is_never_a_header(cli):
    done = cli("tiles", "solve", BOARD, "--goal", "0 1 2\n* * *\n* * *\n* * *")
    assert "The goal is 3x4" in done.stderr


def test_misplaced_stars_are_explained(cli):
    assert "Only a goal may have *." in cli("tiles", "solve", "123/***/**0").stderr
    assert "* in double quotes" in cli("tiles", "solve", BOARD, "--goal", "a.txt", "b.txt").stderr


def test_counts_of_pushes_are_called_so(cli):
    metric = ("--metric", "multi-tile")
    told = cli("tiles", "check", BOARD, "--moves", "RRULL", *metric).stderr
    assert "After 3 multi-tile moves" in told
    assert "Multi-tile move 2 is the first" in told
    told = cli("tiles", "solve", "521/084/367", "--optimal", "--time", 1e-9, *metric).stderr
    assert re.search(r"Best so far: \d+ multi-tile moves", told)


def test_poj_reads_nine_cells_however_they_are_spaced(cli):
    boards = " 2  3  4  1  5  x  7  6  8 \r\n\n1 2 3\n4 5 6\n8 7 x 1 2 3 4 5 6 7 8 x\n123456x78"
    done = cli("tiles", "solve", "--poj", stdin=boards)
    first, *others = done.stdout.splitlines()
    assert re.fullmatch("[udlr]{19}", first)
    assert Board.parse("23415x768").apply(first) == Board.parse("12345678x")
    assert (others, done.returncode) == (["unsolvable", "", "rr"], 0)


def test_poj_reads_what_a_spreadsheet_saved(cli):
    done = cli(
        "tiles", "solve", "--poj", stdin='"1";"2";"3"\r\n"4";"5";"6"\r\n"7";"x";"8"\r\n;;\r\n'
    )
    assert (done.stdout, done.returncode) == ("r\n", 0)


@pytest.mark.parametrize(
    ("rest", "cause"),
    [("1 2 3", "end of the input"), ("11345678x", "Line 2"), ("Set 2", "Line 2: 'S' can't")],
)
def test_poj_answers_what_it_can_before_a_bad_board(cli, rest, cause):
    done = cli("tiles", "solve", "--poj", stdin=f"1234567x8\n{rest}")
    assert (done.stdout, done.returncode) == ("r\n", 2)
    assert cause in done.stderr


def test_check(cli):
    assert cli("tiles", "check", BOARD).returncode == 0
    assert cli("tiles", "check", BOARD, "--goal", "snail").returncode == 1
    assert cli("tiles", "check", BOARD, "--moves", "").returncode == 1
    assert "no file" in cli("tiles", "check", BOARD, "--moves", "answer.txt").stderr
    record = json.loads(cli("tiles", "check", BOARD, "--moves", "-", "--json", stdin="RLRR").stdout)
    facts = {"status": "valid", "length": 4, "best_length": 2, "first_detour": 2}
    assert facts.items() <= record.items()


def test_check_takes_as_many_moves_as_the_largest_boards_need(cli):
    done = cli("tiles", "check", BOARD, "--moves", "-", stdin="RL" * 500_000 + "RR\n")
    assert done.stdout.startswith("Solved in 1,000,002 moves")


def test_scrambles_can_be_fed_to_solve(cli):
    boards = cli("tiles", "scramble", "--size", "4x2", "--depth", 20, "--count", 5, "--seed", 3)
    lines = boards.stdout.splitlines()
    assert lines[0] == str(tiles.scramble("4x2", depth=20, seed=3))
    assert [tiles.solve(line).length for line in set(lines)] == [20] * 5


def test_a_drawn_board_reads_back(cli):
    board = tiles.scramble("5x3", seed=1)
    assert Board.parse(cli("tiles", "show", board).stdout) == board


def test_each_step_is_drawn(cli):
    lines = cli("tiles", "show", BOARD, "--solve", "--notation", "numbers").stdout.splitlines()
    assert lines[0].split() == ["Start", "1.", "7", "2.", "8"]
    assert lines[4] == "│ _ 7 8 │  │ 7 _ 8 │  │ 7 8 _ │"


def test_a_push_is_drawn_as_one_step(cli):
    done = cli("tiles", "show", BOARD, "--moves", "RRU", "--metric", "multi-tile")
    assert done.stdout.splitlines()[0].split() == ["Start", "1.", "RR", "2.", "U"]


def test_the_animation_slides_each_tile_home(cli):
    picture = ElementTree.fromstring(cli("tiles", "show", "820/461/375", "--solve", "--svg").stdout)
    ends = {}
    for tile in picture.iter(f"{SVG}g"):
        slide = tile.find(f"{SVG}animateTransform").attrib
        times, places = [float(t) for t in slide["keyTimes"].split(";")], slide["values"].split(";")
        assert (sorted(times), len(times)) == (times, len(places))
        assert tile.get("transform") == f"translate({places[0]})"
        x, y = (int(each) // animation.CELL for each in places[-1].split())
        ends[int(tile.find(f"{SVG}text").text)] = 3 * y + x
    assert ends == {tile: tile - 1 for tile in range(1, 9)}


def test_pictures_have_limits():
    with pytest.raises(ParseError, match="at most"):
        Board.parse(BOARD).svg("RL" * animation.MAX_ANIMATED)
    assert "animate" not in Board.parse(BOARD)._repr_svg_()
