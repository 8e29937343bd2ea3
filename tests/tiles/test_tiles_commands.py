import json
import re
from xml.etree import ElementTree

import pytest

from unshuffle import ParseError, tiles
from unshuffle.tiles import Board, animation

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
