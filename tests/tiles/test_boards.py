import pickle
from contextlib import suppress
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from unshuffle import ParseError, UnshuffleError, UnsolvableError, tiles
from unshuffle.tiles import Board
from unshuffle.tiles.goals import can_reach, named_goal
from unshuffle.tiles.moves import multi_tile_length, read_moves, write_moves

EIGHT = Board((1, 2, 3, 8, 0, 4, 7, 6, 5), 3)


@pytest.mark.parametrize(
    "text",
    [
        "1 2 3 8 x 4 7 6 5",
        "  1  2 3\t8 X 4 7 6 5 \n",
        "1,2,3,8,0,4,7,6,5",
        "1 2 3/8 0 4/7 6 5",
        "123/8_4/765",
        "123804765",
        "123 804 765",
        "123\n8x4\n765",
        "3\n123\n804\n765",
        "3\n1 2 3\n8 0 4\n7 6 5",
        "3\n1 2 3 8 0 4 7 6 5",
        "3 3\n1 2 3\n8 0 4\n7 6 5",
        "3x3\n1 2 3\n8 0 4\n7 6 5",
        "# This puzzle is solvable\n3\n 1  2  3 # top\n 8  0  4\n\n 7  6  5\n",
        "[[1, 2, 3], [8, 0, 4], [7, 6, 5]]",
        "[\n [1, 2, 3],\n [8, None, 4],\n [7, 6, 5],\n]",
        "[[1 2 3]\n [8 0 4]\n [7 6 5]]",
        "(('1', '2', '3'), ('8', '_', '4'), ('7', '6', '5'))",
        "[[1. 2. 3.]\n [8. 0. 4.]\n [7. 6. 5.]]",
        "```\n1.0,2.0,3.0\n8.0,0.0,4.0\n7.0,6.0,5.0\n```",
        "[1 2 3; 8 0 4; 7 6 5]",
        "1;2;3\r\n8;0;4\r\n7;6;5\r\n",
        "1;2;3;8;0;4;7;6;5",
        "1\n2\n3\n8\n0\n4\n7\n6\n5",
        "01 02 03/08 00 04/07 06 05",
        "+---+---+---+\n| 1 | 2 | 3 |\n| 8 | _ | 4 |\n| 7 | 6 | 5 |\n+---+---+---+",
        "\ufeff１　２　３／８　０　４／７　６　５",
    ],
)
def test_every_way_of_writing_a_board(text):
    assert Board.parse(text) == EIGHT


@pytest.mark.parametrize(
    ("text", "size", "expected"),
    [
        ("1 2 3 4 5 0", "3x2", "1 2 3/4 5 0"),
        ("1 2 3 4 5 0", (2, 3), "1 2/3 4/5 0"),
        ("2 3\n1 2\n3 4\n5 0", None, "1 2/3 4/5 0"),
        ("2 3\n1 2 3\n4 5 0", None, "1 2 3/4 5 0"),
        ("2 2\n1 2\n3 0", None, "1 2/3 0"),
        ("2 3\n1 4\n5 6\n7 0", None, "2 3/1 4/5 6/7 0"),
        ("2x3\n145\n678", None, "2 0 3/1 4 5/6 7 8"),
        ("01 02/03 00", None, "1 2/3 0"),
        ("12345/6789_", None, "1 2 3 4 5/6 7 8 9 0"),
    ],
)
def test_rectangles_and_first_lines_that_look_like_a_size(text, size, expected):
    assert str(Board.parse(text, size)) == expected


@pytest.mark.parametrize(
    ("text", "size", "cause"),
    [
        ("", None, "no board"),
        ("1 2 3 4 5 0", None, "--size"),
        ("2 3\n1 2 3 4 5 0", None, "--size"),
        ("1 2 3/4 5/6 7 0", None, "Row 2 has 2"),
        ("1 2/3 4 5/6 7 0", None, "Row 2 has 3"),
        ("4\n1 2 3\n4 5 6\n7 8 0", None, "size 4x4"),
        ("1 2 3/4 5 0", "2x3", "3x2"),
        ("1 2 3 0", "3x3", "9 cells, not 4"),
        ("1 2 3\n4 q 6\n7 8 0", None, "Line 2, column 3"),
        ("1 2 -3 0", None, "Column 5"),
        ("1.5 2 3 0", None, "Column 2"),
        ("1 2 3 0\n1 3 2 0\n0 1 2 3", None, "--batch"),
        ("1 2 3 " + "9" * 5000, None, "not a tile"),
        (" ".join(map(str, range(101**2))), None, "2 to 100"),
        ("1 2 3 0", "1x4", "2 to 100"),
        ("1 2 3 0", "big", "such as 4x3"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_unreadable_boards(text, size, cause):
    with pytest.raises(ParseError, match=cause):
        Board.parse(text, size)


@pytest.mark.parametrize(
    ("text", "problems"),
    [
        ("1 2 3/4 5 6/7 7 0", ["Tile 7 is repeated.", "Tile 8 is missing."]),
        ("1 2/0 x", ["There are 2 blanks.", "Tile 3 is missing."]),
        ("1 2/3 4", ["There is no blank", "Tile 4 is out of range"]),
        ("112/245/780", ["Tiles 1 and 2 are repeated.", "Tiles 3 and 6 are missing."]),
    ],
)
def test_miscounted_tiles_are_named(text, problems):
    with pytest.raises(UnsolvableError) as caught:
        Board.parse(text)
    for problem, start in zip(caught.value.problems, problems, strict=True):
        assert problem.message.startswith(start)


@given(st.integers(2, 6), st.integers(2, 6), st.randoms())
def test_a_board_is_a_value(width, height, random):
    board = Board(tuple(random.sample(range(width * height), width * height)), width)
    copies = {Board.parse(str(board)), eval(repr(board)), pickle.loads(pickle.dumps(board))}
    assert copies == {board}
    assert Board.parse(f"{width} {height}\n" + str(board).replace("/", "\n")) == board


@given(st.text("0123456789x_ ,/\n#[];", max_size=24))
def test_any_text_gives_a_board_or_a_reason(text):
    try:
        board = Board.parse(text)
    except UnshuffleError as error:
        board = error
    assert str(board)


def test_a_spreadsheets_error_is_no_comment():
    with pytest.raises(ParseError, match="Line 1, column 5"):
        Board.parse("1,2,#N/A\n3,0,#DIV/0!")


def test_the_ideographic_comma_parts_tiles_and_moves():
    assert Board.parse("1、2\n0、3").apply("R、U") == Board.parse("1 0/3 2")


@given(st.text("UDLRudp02 ,->\n", max_size=16), st.sampled_from(["blank", "tile", "numbers"]))
def test_any_text_gives_moves_or_a_reason(text, notation):
    with suppress(ParseError, UnsolvableError):
        path = read_moves(text, notation, EIGHT.tiles, 3)
        written = write_moves(path, notation, EIGHT.tiles, 3)
        assert EIGHT.apply(written, notation) == EIGHT.apply(path)


def test_named_goals():
    assert str(named_goal("last", (3, 2))) == "1 2 3/4 5 0"
    assert str(named_goal("first", (3, 2))) == "0 1 2/3 4 5"
    assert named_goal("snail", (3, 3)) == EIGHT
    assert str(named_goal("snail", (4, 4))) == "1 2 3 4/12 13 14 5/11 0 15 6/10 9 8 7"
    assert str(named_goal("snail", (2, 3))) == "1 2/0 3/5 4"


@pytest.mark.parametrize("goal", ["1 2/3 0", "0 1 2/3 4 5", "1 2/0 3/5 4", "4 0 2/1 5 3"])
def test_parity_agrees_with_search(goal, distances):
    end = Board.parse(goal)
    solvable = {each for each in permutations(end.tiles) if can_reach(Board(each, end.width), end)}
    assert solvable == set(distances(goal))


def test_an_unsolvable_board_is_told_which_goal_it_can_reach():
    with pytest.raises(UnsolvableError, match=r"parity.*--goal first") as caught:
        tiles.solve("1 2 3 7/12 8 15 4/13 10 11 5/9 6 14 0")
    assert "--goal last" not in str(caught.value)


def test_a_goal_and_a_board_lend_each_other_their_shape():
    assert tiles.solve("1 2 3 4 0 5", goal="1 2 3/4 5 0").moves == "R"
    tall = named_goal("last", (2, 8))
    assert tiles.solve(tall.apply("U").tiles, goal=tall).moves == "D"
    assert tiles.solve([[1, 2], [3, 0], [5, 4]], goal=[1, 2, 3, 4, 5, 0]).moves == "D"
    with pytest.raises(ParseError, match="goal"):
        tiles.solve("1 2/3 0", goal="1 2 3/4 5 0")


def test_the_three_notations():
    board = Board.parse("1 2 3/4 5 6/7 8 0")
    for notation, moves in {"blank": "LLUR", "tile": "R2DL", "numbers": "8 7 4 5"}.items():
        assert write_moves("LLUR", notation, board.tiles, 3) == moves
        assert str(board.apply(moves, notation)) == "1 2 3/5 0 6/4 7 8"
    assert multi_tile_length("LLUR") == 3


@pytest.mark.parametrize(
    "moves", ["llur", "L L U R\n", "L2,U,R", "['Left', 'left', 'UP', 'right']", "[8, 7, 4, 5]"]
)
def test_moves_as_people_write_them(moves):
    assert read_moves(moves, "blank", (1, 2, 3, 4, 5, 6, 7, 8, 0), 3) == "LLUR"


@pytest.mark.parametrize(
    ("moves", "error", "cause"),
    [
        ("UUR", UnsolvableError, "Move 2 .* top edge"),
        ("LL", UnsolvableError, "Move 2 .* left edge"),
        ("4 1", UnsolvableError, "Move 2 .* no tile 1 next to"),
        ("U F", ParseError, "Column 3"),
        ("R0", ParseError, "Column 2"),
        ("4 U", ParseError, "Column 3"),
        ("R99" * 200_000, ParseError, "limit"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_moves_that_cannot_be_made(moves, error, cause):
    with pytest.raises(error, match=cause):
        EIGHT.apply(moves)
