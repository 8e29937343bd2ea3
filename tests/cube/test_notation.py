import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from unshuffle import ParseError
from unshuffle.cube import Algorithm, Cube


@pytest.mark.parametrize(
    ("text", "means"),
    [
        ("F’ B′ D´ L`", "F' B' D' L'"),
        ("F2' B'2 D3 L1 U3'", "F2 B2 D' L U"),
        ("Fw Lw2 d X Y'", "f l2 d x y'"),
        ("Ri Di R D", "R' D' R D"),
        ("R1 U3 (19f)", "R U'"),
        ("R U (2f*)\n", "R U"),
        ("R U (2h, 2q)", "R U"),
        ("R U (2f)\r\n", "R U"),
        ("R U (2)", "R U"),
        ("R U // a\rF", "R U F"),
        ("R U . F2", "R U F2"),
        ("12. R, U, F'", "R U F'"),
        ('"R U\'"', "R U'"),
        ('"R U\'",,', "R U'"),
        ("(F D)2 (L)x3 (B)*2 (U) × 2 (R)^2", "F D F D L L L B B U U R R"),
        ("(F D)' (F D)2'", "D' F' D' F' D' F'"),
        ("(F D) x2", "F D x2"),
        ("(F D)x2", "F D F D"),
        ("(F) x3", "F F F"),
        ("(F)x' (F)x", "F x' F x"),
        ("[D: [F, L2]]", "D F L2 F' L2 D'"),
        ("[D: F, L]", "D F L F' L' D'"),
        ("[F D]2", "F D F D"),
        ("F // it's a (pair\r\nD # more", "F D"),
        ("\ufeffＦ＇\u3000Ｄ２\u00a0L\u200bB", "F' D2 L B"),
        ("[R/U]", "R U R2 U' R"),
        ("[D: U'/M]", "D U' M U2 M' U' D'"),
        ("[R F/U]", "R F U R F R F U' R F"),
        ("R /* pair // one\n U */ F /**/ D // a /* b", "R F D"),
        ("R4 U5 F6' D4'", "U F2"),
        ("2R 2U' 2F2 2L 3R 2Rw 3Rw 2-3r 1R", "M' E S2 M L' r x l' R"),
        ("R2R (U)2R", "R2 R U U R"),
        ("↑R U ↓ R'·F ... D…L...B", "R U R' F D L B"),
        ("R@0 U'@120 F2@1450", "R U' F2"),
        ("R U2 F'.\n", "R U2 F'"),
        ("R U (2f).", "R U"),
        ("‘R U’ F’’", "R U' F'"),
        ("‘R U’.", "R U"),
        ("`R U'`", "R U'"),
        ("", ""),
    ],
)
def test_forms(text, means):
    assert str(Algorithm.parse(text)) == means


def test_the_reference_forms(data):
    for case in json.loads((data / "cube/notation.json").read_text()):
        if case["means"] is None:
            with pytest.raises(ParseError):
                Algorithm.parse(case["text"])
        else:
            assert str(Algorithm.parse(case["text"])) == case["means"]


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        ("R U Q R'", 5, "'Q' is not a move"),
        ("R (U F", 3, "never closed"),
        ("R U) F", 4, "closes nothing"),
        ("(R U] F", 5, "closes nothing"),
        ("(R U F)(1)", 9, "straight after a move"),
        ("R U (3)", 6, "straight after a move"),
        ("\"R U R'", 1, "not a move"),
        ("R22", 2, "1, 2 or 3"),
        ("R²²", 2, "1, 2 or 3"),
        ("R0", 2, "1, 2 or 3"),
        ("U 4R", 3, "layers 1 to 3"),
        ("R /* U", 3, "never closed"),
        ("R / U", 3, "not a move"),
        ("R.U", 2, "not a move"),
        ("R U,#DIV/0!", 5, "spreadsheet's error"),
        ("R''", 3, "one prime"),
        ("R ' U", 3, "straight after a move"),
        ("[r] U", 1, "rotation or a wide move"),
        ("(R U)999999999", 6, "limit of 100,000"),
        ("(R)" + "9" * 5000, 4, "limit of 100,000"),
        ("((R U)1000)1000", 12, "limit of 100,000"),
        ("(" * 51 + "R" + ")" * 51, 51, "limit of 50"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_error_points_at_the_character(text, column, cause):
    with pytest.raises(ParseError, match=cause) as caught:
        Algorithm.parse(text)
    assert (caught.value.line, caught.value.column) == (1, column)


def test_an_error_shows_its_line():
    with pytest.raises(ParseError, match="Line 2, column 3") as caught:
        Algorithm.parse("R U // fine\nF ? D\n")
    assert caught.value.hint == "F ? D\n  ^"
    with pytest.raises(ParseError) as caught:
        Algorithm.parse("ＲＵ?")
    assert caught.value.hint == "ＲＵ?\n    ^"


@pytest.mark.parametrize(
    "text", ["[" * 40 + "R" + ",U]" * 40, "R" * 100_001, " " * 1_000_001], ids=len
)
def test_growth_is_refused_before_it_is_written_out(text):
    with pytest.raises(ParseError, match="limit"):
        Algorithm.parse(text)


@given(st.text("RUFWYxw23'’()[],:*./#{} \n\"Init", max_size=70) | st.text(max_size=70))
def test_any_text_gives_a_cube_or_a_parse_error(text):
    with suppress(ParseError):
        assert len(Cube.parse(text).colours) == 54
