"""Boards, goals and moves as other programs save them, and texts with two meanings."""

import io
import json

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from unshuffle import ParseError, UnsolvableError, tiles
from unshuffle.tiles import Board, terminal
from unshuffle.tiles.goals import named_goal, read_puzzle
from unshuffle.tiles.moves import NOTATIONS, exits, read_moves, write_moves

EIGHT = Board((1, 2, 3, 8, 0, 4, 7, 6, 5), 3)
WIDE = "1 2 3 4 5 6 7 8/9 10 11 12 13 14 15 0"


def boards(widest=7, highest=7):
    def of_size(size):
        return st.permutations(range(size[0] * size[1])).map(lambda cells: Board(cells, size[0]))

    return st.tuples(st.integers(2, widest), st.integers(2, highest)).flatmap(of_size)


def saved(array, **options):
    file = io.StringIO()
    np.savetxt(file, array, **options)
    return file.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "1-2-3/8-0-4/7-6-5",
        "1-2-3-8-x-4-7-6-5",
        "123-804-765",
        "3×3\n1 2 3 8 0 4 7 6 5",
        "1,2,3\n8,,4\n7,6,5",
        "1,2,3,8,,4,7,6,5",
        "1\t2\t3\n8\t\t4\n7\t6\t5",
        '"1";"2";"3"\n"8";"";"4"\n"7";"6";"5"',
        "| 1 | 2 | 3 |\n|---|---|---|\n| 8 |   | 4 |\n| 7 | 6 | 5 |",
        "[[1,2,3],[8,null,4],[7,6,5]]",
        "[['1', '2', '3'], ['8', '', '4'], ['7', '6', '5']]",
        ",1,,2,3,\n,8,,0,4,\n,7,,6,5,",
        ",1,,2,3,\n,,,,,\n,8,,,4,\n,7,,6,5,",
        "3,,\n1,2,3\n8,,4\n7,6,5",
        "1,0;2,0;3,0\n8,0;0,0;4,0\n7,0;6,0;5,0",
        "1,0;2,0;3,0;8,0;0,0;4,0;7,0;6,0;5,0",
        '"1,00","2,00","3,00"\n"8,00",,"4,00"\n"7,00","6,00","5,00"',
        "My board\n\nleft,middle,right\n1,2,3\n8,0,4\n7,6,5",
        "array([[1, 2, 3],\n       [8, None, 4],\n       [7, 6, 5]], dtype=object)",
        # As pandas 2 prints and saves a DataFrame.
        "   0  1  2\n0  1  2  3\n1  8  0  4\n2  7  6  5",
        "   0    1  2\n0  1  2.0  3\n1  8  NaN  4\n2  7  6.0  5",
        "   0     1  2\n0  1     2  3\n1  8  <NA>  4\n2  7     6  5",
        ",0,1,2\n0,1,2,3\n1,8,0,4\n2,7,6,5\n",
        ",a,b,c\n0,1,2,3\n1,8,0,4\n2,7,6,5\n",
        "0,1,2\n1,2,3\n8,0,4\n7,6,5\n",
        "0,1,2,3\n1,8,0,4\n2,7,6,5\n",
        "\t0\t1\t2\n0\t1\t2.0\t3\n1\t8\t\t4\n2\t7\t6.0\t5\n",
        ";0;1;2\n0;1;2,0;3\n1;8;;4\n2;7;6,0;5\n",
        "|   | 0 | 1 | 2 |\n|--:|--:|--:|--:|\n| 0 | 1 | 2 | 3 |\n| 1 | 8 | 0 | 4 |\n|2|7|6|5|",
    ],
)
def test_boards_as_programs_save_them(text):
    assert Board.parse(text) == EIGHT


@pytest.mark.parametrize(
    ("text", "size", "expected"),
    [
        ("8,2,\n4,6,1\n3,7,5", None, "8 2 0/4 6 1/3 7 5"),
        (",2,8\n4,6,1\n3,7,5", None, "0 2 8/4 6 1/3 7 5"),
        ("3,2,\n1,2,3\n4,5,0", None, "1 2 3/4 5 0"),
        ("3,2,\n1,6,7\n4,5,8", None, "3 2 0/1 6 7/4 5 8"),
        ("0,1,2\n3,4,5\n6,7,8", None, "0 1 2/3 4 5/6 7 8"),
        ("0,1,2\n0,1,2\n3,4,5", None, "0 1 2/3 4 5"),
        ("0 2\n1 3", None, "0 2/1 3"),
        ("1,0;2,3", None, "1 0/2 3"),
        ("1,0,2,3,", None, "1 0/2 3"),
        ("1;2;3/4;5;0", None, "1 2 3/4 5 0"),
        ("1/2/3; 4/5/0", None, "1 2 3/4 5 0"),
        ("[" + WIDE.replace("/", "\n") + "]", None, WIDE),
        ("3 2\n[1, 2, 3,\n 4, 5, 0]", None, "1 2 3/4 5 0"),
        ("1 2 3|4 5 0", None, "1 2 3/4 5 0"),
        ("[1, 2, 3,\n 4, 5, 0]", None, "1 2 3/4 5 0"),
        ("3 2\n1 2 3 4 5 0", "2x3", "1 2/3 4/5 0"),
        (WIDE.replace("/", "|"), "8x2", WIDE),
        (json.dumps(Board.parse(WIDE).rows, indent=1), None, WIDE),
    ],
)
def test_the_one_reading_that_makes_a_whole_board_is_taken(text, size, expected):
    assert str(Board.parse(text, size)) == expected


@pytest.mark.parametrize(
    ("text", "meanings"),
    [
        ("3 2\n1 2 3 4 5 0", r"1 2 3/4 5 0 \(3x2\) or as 1 2/3 4/5 0 \(2x3\).*--size"),
        ("1,0\t2\t3\t", r"1 0/2 3 \(2x2\) or as 1 2/3 0 \(2x2\)"),
        (WIDE.replace("/", "|"), r"\(4x4\) or as .*\(8x2\).*--size"),
        (str(np.arange(144)), r"\(18x8\) or as .*\(12x12\).*--size"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_two_meanings_are_both_named(text, meanings):
    with pytest.raises(ParseError, match=meanings):
        Board.parse(text)


@pytest.mark.parametrize(
    ("text", "error", "cause"),
    [
        ("8,2,\n4,6,1\n3,7,7", UnsolvableError, "^Tile 7 is repeated. Tile 5 is missing.$"),
        ("0,1,2\n1,2,3\n4,5,6\n7,7,0", UnsolvableError, "^Tile 7 is repeated. Tile 8 is missing.$"),
        ("3\n0 5 7\n2 8 4\n1 6 9", UnsolvableError, "^Tile 3 is missing. Tile 9 is out"),
        ("8 2\n4 6 1\n3 7 5", ParseError, "Row 2 has 3"),
        ("6 q 8\n1 2 3\n4 5 0", ParseError, "Line 1, column 3"),
        ("q67\n123\n450", ParseError, "Line 1, column 1"),
        ("#SPILL!\n1,2\n3,0", ParseError, "Line 1, column 1"),
        (repr(np.arange(1600).reshape(40, 40)), ParseError, "Cells are left out"),
        ("1 " * 31_000, ParseError, "more cells than a 100x100"),
        ("1 " * 31_000 + "?", ParseError, "more cells than a 100x100"),
        ("1 2\n3 0\n" * 8_000, ParseError, "more than one board"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_the_closest_reading_gets_the_blame(text, error, cause):
    with pytest.raises(error, match=cause):
        Board.parse(text)


def test_a_text_that_is_refused_twice_gets_the_same_error():
    for _ in range(2):
        with pytest.raises(ParseError, match=r"blank is 0, x or _\. Only a goal may") as caught:
            tiles.solve("1 2\n* 0")
        assert (str(caught.value).count("Only a goal"), caught.value.line) == (1, 2)


@pytest.mark.parametrize(
    "text",
    [
        "1 2/3 0\n1 0/3 2",
        "123456780\n123456708\n12345678",
        "0 1 2 3\n1 2 3 0",
        "1 2 3 4 5 0\n1 2 3 4 0 5",
        "1 2\n3 0\n\n1 0\n3 2",
        "2\n1 2\n3 0\n2\n1 0\n3 2",
        "[[1, 2, 3, 0], [1, 0, 3, 2]]",
        "[[[1, 2], [3, 0]], [[1, 0], [3, 2]]]",
    ],
)
def test_several_boards_are_pointed_to_a_batch(text):
    with pytest.raises(ParseError, match="--batch"):
        Board.parse(text)


@settings(max_examples=50)
@given(boards(), st.sampled_from([int, float, np.uint8, object]), st.sampled_from(" ,;\t|:-/"))
@example(named_goal("first", (36, 2)), int, " ")  # NumPy wraps each row into two equal lines
def test_what_numpy_prints_and_saves_reads_back(board, kind, delimiter):
    array = np.array(board.rows, kind)
    header = delimiter.join(f"c{column}" for column in range(board.width))
    for form in (
        array,
        list(map(list, array)),
        str(array),
        repr(array),
        saved(array, delimiter=delimiter, header="2 2"),
        saved(array, delimiter=delimiter, header=header, comments=""),
    ):
        assert read_puzzle(form, form, None) == (board, board)


def test_an_array_too_large_to_print_is_read_whole():
    board = named_goal("snail", (40, 30))
    assert tiles.solve(np.array(board.rows), goal=np.array(board.tiles)).length == 0


@given(boards() | boards(2, 20) | boards(20, 2))
@example(named_goal("first", (100, 2)))
@example(named_goal("first", (2, 100)))
@example(named_goal("first", (32, 32)))
@example(Board((2, 3, 1, 4, 5, 6, 7, 0), 2))
def test_a_printed_board_reads_back_as_a_start_and_as_a_goal(board):
    picture = "\n".join(line.plain for line in terminal.steps(board, board, "", "blank", 80))
    in_ascii = picture.translate(str.maketrans("╭╮╰╯─│", "++++-|"))
    for text in (str(board), repr(board), picture, in_ascii):
        assert read_puzzle(text, "last", None)[0] == board
        assert read_puzzle(board, text, None)[1] == board


@pytest.mark.parametrize("size", ["2x2", "2x8", "8x2", "3x3", "11x10"])
def test_what_the_commands_print_reads_back(cli, size):
    line = cli("tiles", "scramble", "--size", size, "--seed", 1).stdout
    picture = cli("tiles", "show", stdin=line).stdout
    assert Board.parse(line) == Board.parse(picture) == tiles.scramble(size, seed=1)
    assert cli("tiles", "solve", "--goal", picture, stdin=line).stdout == "\n"


@given(boards(), st.lists(st.integers(0, 11)), st.sampled_from(NOTATIONS))
@example(named_goal("first", (100, 2)), [-1] * 99, "tile")
def test_printed_moves_read_back(board, choices, notation):
    path, blank = "", board.blank
    for choice in choices:
        ways = list(exits(blank, *board.size).items())
        letter, blank = ways[choice % len(ways)]
        path += letter
    text = write_moves(path, notation, board.tiles, board.width)
    for printed in (text, f"{text}\n", repr(text)):
        assert read_moves(printed, notation, board.tiles, board.width) == path


@pytest.mark.parametrize("moves", ["8745", "# answer\n8 7 4 5", "# 4 moves\n```\nLL UR\n```\n\n"])
def test_moves_as_files_hold_them(moves):
    assert read_moves(moves, "blank", (1, 2, 3, 4, 5, 6, 7, 8, 0), 3) == "LLUR"


@pytest.mark.parametrize(
    ("moves", "cause"), [("R' U'", "Column 2: A prime"), ("→ →", "Column 1: An arrow")]
)
def test_moves_with_two_meanings_are_refused(moves, cause):
    with pytest.raises(ParseError, match=cause):
        EIGHT.apply(moves)


def test_numbers_are_never_blamed_on_the_notation():
    with pytest.raises(UnsolvableError) as caught:
        tiles.check("1 2 3/4 0 5/7 8 6", "4 1")
    assert "--notation" not in str(caught.value)


@pytest.mark.parametrize("name", ["snail", "Snail", " SNAIL\n", "ｓｎａｉｌ"])
def test_a_goals_name_is_read_in_any_case(name):
    assert read_puzzle(EIGHT, name, None) == (EIGHT, EIGHT)


@pytest.mark.parametrize("word", ["spiral", "blank first"])
def test_an_unknown_goal_gets_the_names_before_a_batch_starts(cli, word):
    done = cli("tiles", "solve", "--batch", "-", "--goal", word, stdin="123456780\n")
    assert (done.returncode, done.stdout) == (2, "")
    assert f"last, first, snail or a board, not '{word}'" in done.stderr


def test_a_file_with_a_goals_name_is_pointed_out(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "first").write_text("1 2/3 0")
    named, filed = (
        cli("tiles", "solve", "1 0/3 2", "--goal", each) for each in ("first", "./first")
    )
    assert "For the file, write ./first." in named.stderr
    assert (filed.stdout, filed.stderr) == ("D\n", "")


def test_standard_input_gives_one_thing(cli):
    assert cli("tiles", "solve", "1 0/3 2", "--goal", "-", stdin="1 2/3 0").stdout == "D\n"
    for others in ([], ["1 2/3 0", "--moves", "-"]):
        done = cli("tiles", "check", *others, "--goal", "-", stdin="1 2/3 0")
        assert "The goal can't come from standard input" in done.stderr


@pytest.mark.parametrize(("text", "words"), [("1", "of 1 cell,"), ("1 2", "of 2 cells,")])
def test_a_count_of_one_is_singular(text, words):
    with pytest.raises(ParseError, match=words):
        Board.parse(text)
