import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from unshuffle.cube import Cube

FLIPPED = "UUUUUUUFURRRRRRRRRFUFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB"


def test_a_pipe_gets_the_answer_alone(cli):
    done = cli("cube", "solve", "F R2 U' B L D2")
    assert (done.returncode, done.stdout, done.stderr) == (0, "D2 L' B' U R2 F'\n", "")


def test_json(cli):
    record = json.loads(cli("cube", "solve", "U R U' R'", "--json").stdout)
    assert record.pop("nodes") > 0
    assert record.pop("seconds") > 0
    assert record == {
        "status": "solved",
        "moves": "R U R' U'",
        "length": 4,
        "optimal": True,
        "lower_bound": 4,
        "stages": [],
    }


def test_input_is_a_file_or_text_or_standard_input(cli, tmp_path):
    net = cli("cube", "show", "R U").stdout
    (tmp_path / "cube.txt").write_text(net, encoding="utf-8-sig", newline="\r\n")
    for done in (
        cli("cube", "solve", tmp_path / "cube.txt"),
        cli("cube", "solve", stdin=net),
        cli("cube", "solve", "-", stdin="R U"),
        cli("cube", "solve", "R U" + " F F'" * 2000),
        cli("cube", "solve", "F F'", "--goal", "U' R'"),
    ):
        assert done.stdout == "U' R'\n"


@pytest.mark.parametrize(
    ("arguments", "stdin", "status", "cause"),
    [
        (["R U Q"], "", "invalid", "Column 5"),
        (["cube.txt"], "", "invalid", "no file 'cube.txt'"),
        (["cubes/mine"], "", "invalid", "no file 'cubes/mine'"),
        (["."], "", "invalid", "Is a directory"),
        (["(R U)999999999"], "", "invalid", "limit of 100,000 moves"),
        ([], "", "invalid", "no cube here"),
        ([], "R U".encode("utf-16"), "invalid", "not UTF-8"),
        ([], b" " * 1_000_001, "invalid", "limit of 1,000,000 bytes"),
        (["R", "--time", "soon"], "", "invalid", "--time"),
        (["R", "U"], "", "invalid", "in double quotes"),
        (["R", "--left-handed"], "", "invalid", "left-handed goes with the method roux"),
        (["R", "--colour"], "", "invalid", "--colour"),
        (["R", "--batch", "-"], "", "invalid", "not both"),
        (["R", "--output", "x"], "", "invalid", "go with --batch"),
        (["--batch", "none.txt"], "", "invalid", "no file 'none.txt'"),
        ([FLIPPED], "", "unsolvable", "One edge is flipped"),
        (["R" + FLIPPED[1:]], "", "unsolvable", "10 red stickers"),
        (["R U F", "--max-length", "2"], "", "limit", "No answer within 2"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_failures(cli, arguments, stdin, status, cause):
    plain = cli("cube", "solve", *arguments, stdin=stdin)
    as_json = cli("cube", "solve", *arguments, "--json", stdin=stdin)
    record = json.loads(as_json.stdout)
    assert plain.returncode == as_json.returncode == (2 if status == "invalid" else 1)
    assert record["status"] == status
    assert cause in plain.stderr
    assert any(cause in problem["message"] for problem in record["problems"])
    assert plain.stdout.strip() == record.get("moves", "")


def test_check(cli):
    assert cli("cube", "check", "R U").returncode == 0
    assert json.loads(cli("cube", "check", "R U", "--json").stdout)["status"] == "valid"
    assert cli("cube", "check", Cube.solved("WOGYRB"), "--scheme", "WRGYOB").returncode == 1
    done = cli("cube", "check", FLIPPED, "--json")
    record = json.loads(done.stdout)
    assert done.returncode == 1
    assert record["problems"] == [{"message": "One edge is flipped.", "stickers": [7, 19]}]
    assert record["corrections"][0]["colours"] == Cube().colours


def test_scramble(cli):
    lines = cli("cube", "scramble", "--count", 3, "--seed", 5).stdout.splitlines()
    assert len(set(lines)) == 3
    assert cli("cube", "scramble", "--seed", 5).stdout.splitlines() == lines[:1]


@pytest.mark.parametrize("no_colour", ["", "1"])
@pytest.mark.posix
def test_a_terminal_gets_a_net_that_can_be_pasted_back(spawn, no_colour):
    ours, theirs = os.openpty()
    env = {"NO_COLOR": no_colour, "TERM": "xterm-256color"}
    assert spawn("cube", "show", "R U", stdout=theirs, env=env).wait() == 0
    shown = os.read(ours, 10_000).decode()
    os.close(ours)
    os.close(theirs)
    if no_colour:
        assert Cube.parse(shown) == Cube().apply("R U")
    else:
        assert shown.count("48;5;") == 54


def test_the_library_needs_only_the_standard_library():
    script = """
import sys
before = set(sys.modules)
from unshuffle import cube, tiles, tree
cube.solve("R")
print(*{name.partition(".")[0] for name in sys.modules.keys() - before} - sys.stdlib_module_names)
"""
    for _ in range(2):  # the first run may build the table, which takes a lock
        done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout.split() == ["unshuffle"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has /dev/full")
def test_a_closed_input_and_a_full_output_show_no_traceback(spawn):
    closed = spawn("cube", "solve", preexec_fn=lambda: os.close(0))
    assert closed.communicate()[1].startswith("There is no cube here.")
    with Path("/dev/full").open("w") as full:
        errors = spawn("cube", "solve", "R", stdout=full).communicate()[1]
    assert "No space left" in errors
    assert "Traceback" not in errors


@pytest.mark.parametrize(
    ("goal", "cause"), [("cross", "use cube find"), ("R Q", "In the goal: Column 3")]
)
def test_a_bad_goal_is_named_as_the_goal(cli, goal, cause):
    done = cli("cube", "solve", "R", "--goal", goal)
    assert done.returncode == 2
    assert cause in done.stderr


def test_a_lack_of_memory_shows_no_traceback(cli, monkeypatch):
    monkeypatch.setattr("unshuffle.cube.check", lambda *_, **__: bytearray(2**62))
    done = cli("cube", "check", "R", "--json")
    assert done.returncode == 1
    assert json.loads(done.stdout)["problems"][0]["message"] == "The machine ran out of memory."
