"""The ways to give a solve, in Python and on the command line."""

import json
from urllib.parse import urlencode

import pytest

from unshuffle import ParseError, UnsolvableError, cube
from unshuffle.cube import Cube
from unshuffle.cube.coach.review.reading import read

SCRAMBLE, MOVES = "R U R' F' U F", "F' U' F R U' R'"
TIMED = "F'@0 U'@200 F@400 R@1900 U'@2100 R'@2300"
FIRST, SECOND = "F' U' F", "R U' R'"


def solve(time, date, *extra, penalty=0):
    return [[penalty, time], SCRAMBLE, "a comment", date, *extra]


def export(**sessions):
    names = {"1": {"name": "Smart"}, "2": {"name": 2}, "3": {"name": "2x2"}, "4": {"name": "2x2"}}
    return json.dumps(sessions | {"properties": {"sessionData": json.dumps(names)}})


EXPORT = export(
    session1=[
        solve(2300, 100, [TIMED, "333"]),
        solve(61_239, 300, [TIMED, "333"], penalty=2000),
        solve(9000, 900),
    ],
    session2=json.dumps([solve(400, 200, ["F'@0 U'@400", "333"], penalty=-1)]),
    session3=[solve(900, 800, ["R@0", "222"])],
    session4=[solve(900, 50)],
    session5=[],
)


@pytest.mark.parametrize(
    "text",
    [
        f"{SCRAMBLE}\n{MOVES}",
        f"\ufeff# my best\r\n\r\n1. {SCRAMBLE}\r\n{FIRST} // PLL\r\n{SECOND} // cross\r\n",
        f"Sunday's PB, 9.87\nScramble: {SCRAMBLE}\nSolution:\nF2L 1: {FIRST}\n\n1st pair: {SECOND}",
        f"Solution: {MOVES}\nScramble: {SCRAMBLE}",
        f"スクランブル：{SCRAMBLE}\n手順：{MOVES.replace(' ', '　')}",
        f"R U R'\nF' U F\n\n{FIRST}\n[R: U']",
        cube.alg_cubing_link(MOVES, SCRAMBLE),
        f"https://alg.cubing.net/?{urlencode({'alg': MOVES, 'type': 'alg'})}",
        f"alg.cubing.net/?{urlencode({'alg': f'{SCRAMBLE} // scramble{chr(10)}{MOVES}'})}",
        f"https://alpha.twizzle.net/edit/?{urlencode({'setup-alg': SCRAMBLE, 'alg': MOVES})}",
        f"#v=1&page=review&{urlencode({'scramble': SCRAMBLE, 'solution': TIMED})}",
        f"#v=1&page=cube&{urlencode({'cube': Cube.parse(SCRAMBLE), 'moves': MOVES})}",
        EXPORT,
        f"// from Ken\n```json\n{EXPORT}\n```\n",
    ],
    ids=range(14),
)
def test_one_text_gives_the_scramble_and_the_moves(text):
    attempt = read(text)
    assert (attempt.start, str(attempt.moves)) == (Cube.parse(SCRAMBLE), MOVES)
    assert read(attempt.scramble, attempt.solution)[:5] == attempt[:5]


def test_the_scramble_may_be_any_form_of_cube_in_any_colours():
    start = Cube.parse(SCRAMBLE, scheme="WRGBOY")
    assert cube.review(start.net(), MOVES).bottom == "blue"
    with pytest.raises(UnsolvableError, match="flipped"):
        cube.review("UUUUUUUFURRRRRRRRRFUFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB", MOVES)


@pytest.mark.parametrize(
    ("moves", "times"),
    [
        ("z2 R@1700000000100 y U@1700000000350", (0, 0, 0, 250)),
        ("R@100 U@90 F@400 // @5", (0, 0, 300)),
        ("R@0 U F@300", None),
        ("(R@0 U@100)2", None),
    ],
)
def test_times_are_used_only_if_each_turn_has_one(moves, times):
    attempt = read(SCRAMBLE, moves)
    assert (attempt.times, "left out" in attempt.note) == (times, times is None)


@pytest.mark.parametrize(
    ("choice", "told"),
    [
        ({}, "solve 2 of session 'Smart': 1:03.23+."),
        ({"solve": 1}, "solve 1 of session 'Smart': 2.30."),
        ({"session": "smart", "solve": 1}, "solve 1 of session 'Smart'"),
        ({"session": 2}, "solve 1 of session '2': DNF."),
    ],
)
def test_an_export_gives_its_latest_recorded_solve_or_the_chosen_one(choice, told):
    assert told in cube.review(EXPORT, **choice).note


@pytest.mark.parametrize(
    ("arguments", "choice", "told"),
    [
        ([EXPORT], {"solve": 3}, "Solve 3 of session 'Smart' has no moves recorded. csTimer"),
        ([EXPORT], {"solve": 4}, "Its last is 3"),
        ([EXPORT], {"solve": 0}, "whole number"),
        ([EXPORT], {"session": "2x2"}, "Choose from session3, session4"),
        ([EXPORT], {"session": "session3", "solve": 1}, "not of a 3x3x3"),
        ([EXPORT], {"session": 4}, "No 3x3x3 solve in session '2x2'"),
        ([EXPORT], {"session": 5}, "Choose from Smart, 2, session3, session4"),
        ([EXPORT, MOVES], {}, "Give it alone"),
        ([EXPORT[:-9]], {}, "cut short"),
        (['{"a":' * 100_000], {}, "damaged"),
        ([export(session1=[solve(1, 1)])], {}, "No 3x3x3 solve in this export"),
        ([export(session1=[[1]])], {}, "Solve 1 of session 'Smart' is damaged"),
        ([export(session1=[solve(1, 1, ["Q@0"])])], {}, "In solve 1 of session 'Smart': In the"),
        ([export(session1=[])], {}, "no solves"),
        (['{"a": 1}'], {}, "not a csTimer export"),
        (["No.;Time;Comment;Scramble;Date\n1;9.87;;R U;2024"], {}, "list of times"),
        ([SCRAMBLE, MOVES], {"solve": 1}, "Only a csTimer export"),
        ([SCRAMBLE], {}, "no moves to review"),
        ([SCRAMBLE, "// none"], {}, "no moves to review"),
        ([""], {}, "no scramble"),
        (["alg.cubing.net/?alg=R_U"], {}, "needs both"),
        (["alg.cubing.net/?setup=R&alg=R-&puzzle=4x4x4"], {}, "another puzzle"),
        ([f"{SCRAMBLE}\nR\nU Q"], {}, "In the solution: Line 3, column 3"),
        ([f"{SCRAMBLE}\nR U: F"], {}, "Line 2, column 4"),
        (["R Q", MOVES], {}, "In the scramble"),
        ([SCRAMBLE, "(R U)501"], {}, "at most 1,000 moves"),
        ([SCRAMBLE, MOVES], {"method": "zz"}, "cfop, roux"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_fault_is_named(arguments, choice, told):
    with pytest.raises(ParseError) as caught:
        cube.review(*arguments, **choice)
    assert told in str(caught.value)


def test_the_command_prints_the_record_and_exits_0_even_if_the_moves_fall_short(cli, tmp_path):
    (tmp_path / "moves").write_text(f"U B B' U' {MOVES}")
    done = cli("cube", "review", SCRAMBLE, tmp_path / "moves", "--json")
    record = json.loads(done.stdout)
    head = {"status": "valid", "solves": True, "method": "cfop", "length": 10}
    assert (done.returncode, dict([*record.items()][:4])) == (0, head)
    stage = next(each for each in record["stages"] if each["moves"])
    assert [*stage][:5] == ["name", "moves", "length", "case", "better"]
    assert stage["better"][0]["length"] == 6
    short = cli("cube", "review", "--json", "--method", "roux", stdin=f"{SCRAMBLE}\nF' U'")
    assert (short.returncode, json.loads(short.stdout)["solves"]) == (0, False)
    assert json.loads(short.stdout)["method"] == "roux"
    for arguments in (["solve.txt"], ["scramble.txt", MOVES], [SCRAMBLE, "moves.txt"]):
        missing = cli("cube", "review", *arguments)
        assert (missing.returncode, missing.stderr[:16]) == (2, "There is no file")


def test_the_command_lists_an_export_and_shows_pauses(cli, tmp_path):
    (path := tmp_path / "cstimer.txt").write_text(EXPORT + " " * 2_000_000)
    rows = [
        line.split("\t")[:3] for line in cli("cube", "review", path, "--list").stdout.splitlines()
    ]
    assert rows == [["Smart", "1", "2.30"], ["Smart", "2", "1:03.23+"], ["2", "1", "DNF"]]
    report = cli("cube", "review", path, "--session", "Smart", "--solve", 1).stdout
    assert "[1.5 s] R U' R'" in report
    assert report.splitlines()[-1].startswith("1. F2L pair 4: you paused for 1.5 s.")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"Scramble: {SCRAMBLE}\nSolution: {MOVES}\n" * 2, "Line 3, .* a second scramble"),
        (f"{SCRAMBLE}\nx2 Cross: {MOVES}", "Line 2, column 4"),
        (f"{SCRAMBLE}\nz y Cross: {MOVES}", "Line 2, column 5"),
        (f"My best\n{SCRAMBLE}\n{MOVES}", "If this line is a title"),
    ],
)
def test_no_moves_are_gained_or_lost_by_a_label(text, cause):
    with pytest.raises(ParseError, match=cause):
        read(text)


def test_a_whole_solve_is_not_taken_for_a_solution():
    with pytest.raises(ParseError, match="a second scramble"):
        read(SCRAMBLE, f"Scramble: {SCRAMBLE}\nSolution: {MOVES}")


@pytest.mark.parametrize("label", ["U perm", "x cross", "F2L 1", "Setup"])
def test_a_label_may_start_like_a_move(label):
    assert str(read(f"Scramble: {SCRAMBLE}\nSolution: {FIRST}\n{label}: {SECOND}").moves) == MOVES
