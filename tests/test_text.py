import re

import pytest

from unshuffle.cube import Cube
from unshuffle.files import quoted
from unshuffle.text import SPREADSHEET_ERROR, without_options


@pytest.mark.parametrize("name", ["#N/A", "#DIV/0!", "#¿NOMBRE?", "#N/D!", "#ЗНАЧ!", "Err:502"])
@pytest.mark.parametrize("row", ["{}", "1,{},2", "1, {}", "1\t{}\r\n", 'a\n"{}";'])
def test_a_cell_with_an_error(row, name):
    assert re.search(SPREADSHEET_ERROR, row.format(name))[0] == name


@pytest.mark.parametrize(
    "comment", ["#FIXME!", "#TODO!", "#w/e", "#HARD!", "#PB!", "#WHY?", "#N/A yet", "#REF! is 3"]
)
def test_a_comment_is_no_error(comment):
    assert not re.search(SPREADSHEET_ERROR, comment)
    assert Cube.parse(f"{comment}\nR U {comment}\nF,{comment}") == Cube.parse("R U F")


def test_an_errors_name_within_a_cell_is_a_comment():
    assert Cube.parse("R U #N/A") == Cube.parse("R U")


@pytest.mark.parametrize(
    ("message", "kept"),
    [
        ("It has 53. If they are moves, say --from moves.", "It has 53."),
        ("It's a list. Give it to cube solve --batch. It's long.", "It's a list. It's long."),
        ("Say --order ULFRBD. 2 faces are swapped.", "2 faces are swapped."),
        ("It is odd. Try --svg. 'q' is not a move.", "It is odd. 'q' is not a move."),
        ("It is odd. There is no 'a. B --c'.", "It is odd. There is no 'a. B --c'."),
        ("It is odd. A rule is 1 -- 2.", "It is odd. A rule is 1 -- 2."),
        ("Only --svg draws it.", "Only --svg draws it."),
    ],
)
def test_without_options(message, kept):
    assert without_options(message) == kept


@pytest.mark.parametrize(
    ("path", "shown"),
    [
        ("cubes\\無\u3000い.txt", "'cubes\\無\u3000い.txt'"),
        ("Ann's.txt", '"Ann\'s.txt"'),
        ("a\x1b[2J\n\udcff", r"'a\x1b[2J\n\udcff'"),
    ],
)
def test_a_path_is_shown_as_typed_but_for_what_a_terminal_would_obey(path, shown):
    assert quoted(path) == shown
