import io
import pickle
from collections import Counter
from contextlib import redirect_stdout, suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from unshuffle import ParseError, UnsolvableError, tree
from unshuffle.tree import drawing, rules

WHOLE = "3 54\ncd9\naa2\n220"
"""Three teeth hang from the top row."""


@pytest.mark.parametrize(
    "text",
    [
        WHOLE + "\n",
        "cd9\naa2\n220",
        "cd9/aa2/220",
        "3 54/cd9/aa2/220",
        "3 54 cd9 aa2 220",
        "3\ncd9\naa2\n220",
        "\n 3\t54 \r\n\r\nCD9 \r\nAA2\r\n220\r\n\r\n",
        "3 54\nc d 9\na a 2\n2 2 0",
        "c d 9\na a 2\n2 2 0",
        "\ufeff３　５４\nｃｄ９\naa2\n220",
    ],
)
def test_a_board_is_read_as_people_write_it(text):
    assert tree.Board.parse(text) == tree.Board((12, 13, 9, 10, 10, 2, 2, 2, 0), 54)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "There is no board"),
        ("3 54", "There is no board"),
        ("2 16\nc9\n20", "from 3 to 16, not 2"),
        ("17 9826\n" + "5" * 17, "from 3 to 16, not 17"),
        ("3 54\ncd9\naag\n220", "Line 3, column 3: 'g' is not a hex digit"),
        ("3 54\ncd9\naa\n220", "Line 3, column 1: .* 3 tiles in a row, not 2"),
        ("3 54\ncd9\n220", "3 rows, not 2"),
        ("3 54\ncd9\naa2\n222", "this one has 0"),
        ("3 54\ncd9\naa0\n220", "this one has 2"),
        ("3 0\ncd9\naa2\n220", "T, the most moves, must be"),
        (None, "Expected text"),
    ],
)
def test_a_bad_board_is_refused_with_the_cause(text, cause):
    with pytest.raises(ParseError, match=cause):
        tree.Board.parse(text)


@pytest.mark.parametrize("tiles", [None, (0,) * 10, (0, *[16] * 8), (0, *[1.0] * 8)])
def test_a_board_cannot_be_made_of_anything_else(tiles):
    with pytest.raises(ParseError):
        tree.Board(tiles, 54)


@given(st.integers(0, 16), st.integers(0, 3), st.text("0139af /\n\t,g", max_size=4))
def test_any_edit_of_a_board_gives_a_board_or_a_reason(at, cut, inserted):
    text = "3 54\ncd9\naa2\n202"
    with suppress(ParseError):
        board = tree.Board.parse(text[:at] + inserted + text[at + cut :])
        assert tree.Board.parse(str(board)) == board


def test_rows_of_decimal_digits_are_not_taken_for_a_size():
    assert tree.Board.parse("123 456 780") == tree.Board((1, 2, 3, 4, 5, 6, 7, 8, 0), 54)


@pytest.mark.parametrize(
    "text",
    [
        f"{WHOLE}\n{tree.generate(4, seed=1)}",
        "3 54/cd9/aa2/220\n3 54/cd9/aa2/202",
        "cd9/aa2/220\ncd9/aa2/202",
    ],
)
def test_several_boards_are_pointed_to_a_batch(text):
    with pytest.raises(ParseError, match="--batch"):
        tree.Board.parse(text)


@st.composite
def boards(draw):
    cells = draw(st.integers(3, 16)) ** 2
    digits = st.integers(1, draw(st.sampled_from([9, 15])))
    tiles = draw(st.lists(digits, min_size=cells - 1, max_size=cells - 1))
    tiles.insert(draw(st.integers(0, cells - 1)), 0)
    return tree.Board(tiles, draw(st.integers(1, 100_000)))


@given(boards())
def test_a_printed_board_reads_back(board):
    for text in (str(board), repr(board), *(str(board).replace("\n", end) for end in "/ ")):
        assert tree.Board.parse(text) == board


@given(boards(), st.sampled_from(["utf-8", "ascii"]))
def test_a_picture_reads_back_with_the_contests_limit(board, encoding):
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), encoding)):
        picture = "\n".join(drawing.box_lines(board.tiles, board.size))
    assert picture.isascii() == (encoding == "ascii")
    assert tree.Board.parse(picture) == tree.Board(board.tiles, 2 * board.size**3)


def test_what_the_commands_print_reads_back(cli):
    text = cli("tree", "generate", "--seed", 1).stdout
    picture = cli("tree", "show", stdin=text).stdout
    assert tree.Board.parse(text) == tree.Board.parse(picture) == tree.generate(6, seed=1)


def test_a_board_is_a_value():
    board = tree.generate(7, seed=3)
    assert {board, tree.Board.parse(str(board)), pickle.loads(pickle.dumps(board))} == {board}


@pytest.mark.parametrize(
    ("board", "cells"),
    [
        (WHOLE, set(range(8))),
        ("c98/632/410", {2, 5}),  # the loop of four is no tree
        ("ff5/ff5/220", set()),  # and nor is anything that hangs from it
        ("555/888/880", {0, 1, 2}),  # loose ends do no harm
    ],
)
def test_the_largest_tree(board, cells):
    assert tree.Board.parse(board).largest_tree == cells


@pytest.mark.parametrize(
    ("moves", "score"), [("", 1_000_000), ("UD\n", 981_481), ("L", 437_500), ("UD" * 27, 500_000)]
)
def test_scores(moves, score):
    assert tree.score(WHOLE, moves) == score


def test_a_half_is_rounded_up():
    assert rules.points(63, 8, length=16, limit=1024) == 992_188


@pytest.mark.parametrize(
    ("moves", "problem"),
    [
        ("UUUx", "Move 3 is U, but the blank is at the top edge."),
        ("R", "Move 1 is R, but the blank is at the right edge."),
        ("Lu", "Move 2 is 'u', which is not U, D, L or R."),
        ("L R", "Move 2 is ' ', which is not U, D, L or R."),
        ("UD" * 28, "Move 55 is past the limit of 54 moves."),
    ],
)
def test_the_first_illegal_move_is_named_and_scores_nothing(moves, problem):
    verdict = tree.judge(WHOLE, moves)
    assert (verdict.score, str(verdict)) == (0, problem)
    with pytest.raises(UnsolvableError):
        tree.Board.parse(WHOLE).apply(moves)


def test_the_statements_sample_scores_200000(data):
    board, moves = (data / "tree" / name for name in ("in/0000.txt", "sample-output-0000.txt"))
    assert tree.score(board.read_text(), moves.read_text()) == 200_000


@pytest.mark.parametrize("size", [3, 6, 16])
def test_generated_tiles_have_exactly_the_lines_of_a_tree(size):
    board = tree.generate(size, seed=size)
    lines = Counter(side for tile in board.tiles for side in rules.FACING if tile & side)
    assert (lines[rules.LEFT], lines[rules.UP]) == (lines[rules.RIGHT], lines[rules.DOWN])
    assert lines.total() == 2 * (size * size - 2)
    assert board.max_moves == 2 * size**3
    assert board == tree.generate(size, seed=size) != tree.generate(size, seed=0)


def test_generated_tiles_are_as_common_as_in_the_official_inputs(data):
    official = [tree.Board.parse(file.read_text()) for file in sorted((data / "tree/in").iterdir())]
    ours = [tree.generate(board.size, seed) for seed, board in enumerate(official)]
    expected, found = (
        Counter(tile.bit_count() for board in boards for tile in board.tiles)
        for boards in (official, ours)
    )
    assert all(abs(found[lines] - count) < 4 * count**0.5 for lines, count in expected.items())
