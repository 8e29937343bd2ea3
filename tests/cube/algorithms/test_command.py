"""`unshuffle cube find`, partly painted solves, and links."""

import csv
import errno
import json
import os
import signal
from functools import partial
from itertools import count
from urllib.parse import parse_qs, urlsplit

import pytest

from unshuffle import LimitError, Solution, Stage, UnsolvableError
from unshuffle.cube import Cube
from unshuffle.cube.algorithms.links import alg_cubing_link
from unshuffle.cube.model import goals
from unshuffle.cube.solvers import partial as masked
from unshuffle.cube.solvers.partial import solve_masked
from unshuffle.limits import Limits
from unshuffle.tracker import Tracker
from unshuffle.twisty.search.finder import Finder
from unshuffle.twisty.search.patterns import painted

U_PERM = "R2 U R U R' U' R' U' R' U R'"
SCRAMBLE = "F R2 U' B L D2 F' R U2 L' B2 D R' F2 U L2 B' D' R F"
F2L = Cube(painted(Cube().colours, goals.F2L))


def played(link):
    """The set-up and the algorithm, as alg.cubing.net reads them."""
    fields = parse_qs(urlsplit(link).query)
    texts = (fields.get(name, [""])[0] for name in ("setup", "alg"))
    return [text.replace("-", "'").replace("&#45;", "-").replace("_", " ") for text in texts]


def test_a_pipe_gets_the_answer_alone(cli):
    done = cli("cube", "find", "--moves", "R U", stdin=U_PERM)
    assert (done.returncode, done.stdout, done.stderr) == (0, "R U' R U R U R U' R' U' R2\n", "")


def test_json_with_free_auf_and_links(cli):
    options = ("--moves", "R U", "--all", "--free-auf", "--json", "--link")
    record = json.loads(cli("cube", "find", U_PERM, *options).stdout)
    assert (record["status"], record["length"], record["optimal"]) == ("solved", 11, True)
    assert len(record["solutions"]) == 4
    for each in record["solutions"]:
        whole = f"{each['auf_before']} {each['moves']} {each['auf_after']}"
        assert Cube.parse(U_PERM).apply(whole).is_solved
        assert played(each["link"]) == [U_PERM, whole.strip()]


@pytest.mark.parametrize(
    ("name", "layers", "answer"),
    [
        ("1-scramble", "R U F", "F U R U' R' F'"),
        ("2-dots", "R U", "R U R' U R U2 R'"),
        ("3-wildcards", "R U", "U R U' R'"),
    ],
)
def test_block_files(cli, data, name, layers, answer):
    done = cli(
        "cube", "find", data / f"cube/example-{name}.cube", "--moves", layers, "--metric=qtm"
    )
    assert done.stdout == f"{answer}\n"


def test_a_goal_in_a_file(cli, tmp_path):
    (tmp_path / "goal.txt").write_text(F2L.net())
    done = cli("cube", "find", "R U R' U", "--moves", "R U", "--goal", tmp_path / "goal.txt")
    assert done.stdout == "R U2 R'\n"


@pytest.mark.parametrize(
    ("arguments", "status", "code", "cause"),
    [
        (["F", "--moves", "R U"], "unsolvable", 1, "The moves R U"),
        ([U_PERM, "--max-length", 5], "limit", 1, "5 moves or fewer"),
        ([U_PERM, "--max-length", 5, "--link"], "limit", 1, "5 moves or fewer"),
        (["R", "--goal", "crosss"], "invalid", 2, "There is no goal"),
        (["R", "--set", "oll"], "invalid", 2, "INPUT doesn't go with --set"),
        (["R", "--csv"], "invalid", 2, "--csv needs --set"),
        (["--set", "oll", "--output", "nowhere/oll.csv"], "invalid", 2, "no folder"),
        (["Scramble { R } Goal { " + "*" * 54 + " }", "--goal", "oll"], "invalid", 2, "two goals"),
    ],
)
def test_failures(cli, arguments, status, code, cause):
    done = cli("cube", "find", *arguments)
    assert (done.returncode, done.stdout) == (code, "")
    assert cause in done.stderr
    assert json.loads(cli("cube", "find", *arguments, "--json").stdout)["status"] == status


def test_a_set_as_text_csv_and_a_page(cli, tmp_path):
    command = ("cube", "find", "--set", "f2l", "--moves", "R U F")
    assert len(cli(*command).stdout.splitlines()) == 41
    assert len(cli(*command, "--csv").stdout.splitlines()) == 42
    assert cli(*command, "--output", tmp_path / "f2l.html").returncode == 0
    assert (tmp_path / "f2l.html").read_text().count("<svg") == 41


@pytest.fixture
def earlier(tmp_path):
    (tmp_path / "f2l.csv").write_text("a good sheet")
    return tmp_path / "f2l.csv"


def find_pairs(cli, saved_in, *options):
    return cli("cube", "find", "--set", "f2l", "--moves", "R U F", "--output", saved_in, *options)


def run_out_of_memory():
    raise MemoryError


def run_out_of_time():
    raise LimitError("The limit of 60 s came first.")


@pytest.mark.parametrize(
    ("stop", "status"),
    [
        (partial(signal.raise_signal, signal.SIGINT), 130),
        (run_out_of_time, 1),
        (run_out_of_memory, 1),
    ],
)
def test_a_partial_sheet_is_kept_and_replaces_no_file(cli, earlier, monkeypatch, stop, status):
    run = Finder.run

    def stopping(*arguments):
        if next(cases) == 2:
            stop()
        return run(*arguments)

    monkeypatch.setattr(Finder, "run", stopping)
    for name in ("f2l-partial.csv", "f2l-partial-2.csv"):
        cases = count()
        done = find_pairs(cli, earlier)
        assert (done.returncode, earlier.read_text()) == (status, "a good sheet")
        assert name in done.stderr
        rows = list(csv.DictReader(earlier.with_name(name).read_text().splitlines()))
        assert (len(rows), bool(rows[0]["moves"]), rows[0]["problem"]) == (41, True, "")


@pytest.mark.parametrize(
    "options", [("--max-length", 1), ("--max-length", 3), ("--moves", "R", "--max-length", 3)]
)
def test_a_sheet_with_unsolved_cases_makes_a_file_but_replaces_none(cli, earlier, options):
    assert find_pairs(cli, earlier, *options).returncode == 1
    assert earlier.read_text() == "a good sheet"
    new = earlier.with_name("new.csv")
    assert find_pairs(cli, new, *options).returncode == 1
    assert len(new.read_text().splitlines()) == 42
    assert new.read_text() == earlier.with_name("f2l-partial.csv").read_text()


def test_a_whole_sheet_replaces_a_file(cli, earlier):
    assert find_pairs(cli, earlier).returncode == 0
    assert len(earlier.read_text().splitlines()) == 42


def test_a_full_disk_loses_neither_sheet(cli, earlier, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    whole = cli("cube", "find", "--set", "f2l", "--moves", "R U F", "--csv").stdout
    monkeypatch.setattr(os, "fsync", fail)
    done = find_pairs(cli, earlier)
    assert (done.returncode, "No space left" in done.stderr) == (2, True)
    assert done.stdout.splitlines()[:2] == whole.splitlines()[:2]
    assert len(done.stdout.splitlines()) == 42
    assert [each.read_text() for each in earlier.parent.iterdir()] == ["a good sheet"]


def test_answers_stream_and_ctrl_c_ends_the_search(spawn):
    process = spawn("cube", "find", "R", "--all", "--max-length", 30, "--threads", 1)
    assert process.stdout.readline() == "R'\n"
    process.press_ctrl_c()
    _, errors = process.communicate()
    assert (process.returncode, "Traceback" in errors) == (130, False)


def solve(start, goal, faces="URFDLB", max_length=None, time=None):
    return solve_masked(start, goal, Tracker(Limits(time, 1)), faces=faces, max_length=max_length)


def test_a_near_painted_goal_gets_a_shortest_answer():
    solution = solve(Cube.parse("F R U R' U' F' R U R'"), F2L)
    assert (solution.moves, solution.optimal) == ("R U' R'", True)


def test_a_painted_goal_may_be_held_another_way():
    start, goal = Cube.parse("R U R'"), F2L.apply("x y")
    solution = solve(start, goal)
    assert solution.length == 3
    assert start.apply(solution.moves).matches(goal)


@pytest.mark.parametrize("faces", ["URFDLB", "URFDL"])
def test_a_far_painted_goal_still_gets_an_answer(monkeypatch, faces):
    monkeypatch.setattr(masked, "PROVED", 5)
    solution = solve(Cube.parse(SCRAMBLE), F2L, faces)
    assert Cube.parse(SCRAMBLE).apply(solution.moves).matches(F2L)
    assert set(solution.moves) <= set(f"{faces} 2'")
    assert (solution.optimal, solution.lower_bound) == (False, 6)


def test_a_far_grey_start_still_gets_an_answer(monkeypatch):
    monkeypatch.setattr(masked, "PROVED", 5)
    start = F2L.apply(SCRAMBLE)
    assert start.apply(solve(start, None).moves) == F2L


def test_a_painted_solve_that_fails():
    with pytest.raises(LimitError, match="No answer has 4 moves or fewer"):
        solve(Cube.parse(SCRAMBLE), F2L, max_length=4)
    with pytest.raises(UnsolvableError):
        solve(Cube.parse(SCRAMBLE), Cube("." + "*" * 53))


@pytest.mark.parametrize("scheme", ["WRGYOB", "YOGWRB"])
@pytest.mark.parametrize("answer", ["R U' R'", "R U' R' U' F' x"])
@pytest.mark.parametrize("as_stickers", [False, True])
def test_a_link_sets_up_the_very_cube(scheme, answer, as_stickers):
    text = "F U R U R'"
    cube = Cube.parse(text, scheme=scheme)
    setup, moves = played(alg_cubing_link(answer, cube if as_stickers else text, scheme=scheme))
    assert (Cube.parse(setup), moves) == (cube, answer)


def test_a_link_has_a_line_for_each_stage():
    stages = (Stage("X-cross", "R'"), Stage("OLL", ""))
    link = alg_cubing_link(Solution(moves="R'", length=1, stages=stages))
    assert played(link) == ["R", "R' // X-cross\n// OLL"]


def test_names_and_moves_may_be_typed_full_width(cli):
    done = cli("cube", "find", "Ｒ", "--moves", "＜Ｒ，Ｕ＞", "--goal", "ｘ－ｃｒｏｓｓ")
    assert done.stdout == "R'\n"
    done = cli("cube", "find", "--set", "pll", "--moves", "M U", "--case", "Ｈ", "--case", "h")
    assert [line.split()[0] for line in done.stdout.splitlines()] == ["H"]


def test_links_are_not_silently_left_out_of_a_set(cli):
    done = cli("cube", "find", "--set", "pll", "--csv", "--link")
    assert (done.returncode, done.stderr) == (2, "--link can't be written as csv.\n")
