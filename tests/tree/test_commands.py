import json
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from unshuffle import tree
from unshuffle.tree.drawing import LIT, UNLIT

ONE_AWAY = "3 54\ncd9\naa2\n202"


def test_generate_solve_and_score_feed_each_other(cli, tmp_path):
    board, answer = tmp_path / "input.txt", tmp_path / "answer.txt"
    board.write_text(cli("tree", "generate", "--size", 5, "--seed", 1).stdout)
    solved = cli("tree", "solve", "--time", 0.2, stdin=board.read_text())
    answer.write_text(solved.stdout)
    assert set(solved.stdout) == set("UDLR\n")
    assert int(cli("tree", "score", board, answer).stdout) > 500_000


def test_json_has_the_score(cli):
    record = json.loads(cli("tree", "solve", ONE_AWAY, "--json", "--time", 0.2).stdout)
    assert (record["status"], record["moves"], record["score"]) == ("solved", "R", 990_741)
    assert record["optimal"]


def test_tiles_with_no_tree_give_moves_and_a_reason(cli):
    run = cli("tree", "solve", "550/888/855", "--time", 0.2)
    assert run.returncode == 1
    assert tree.judge("550/888/855", run.stdout).tree_size == 3
    assert "can't form one tree" in run.stderr


@pytest.mark.posix
def test_neither_a_wait_before_exec_nor_a_slow_pipe_uses_up_the_time():
    """The waits are as long as the time. The solver only says how much it was given."""
    program = (
        "import sys; from unshuffle import tree; from unshuffle.cli.main import main;"
        "tree.solve = lambda board, time, **_: sys.exit(str(time)); main()"
    )
    script = '(sleep 1; echo cd9/aa2/202) | (sleep 0.9; exec "$0" -c "$1" tree solve --time 0.9)'
    run = subprocess.run(["sh", "-c", script, sys.executable, program], capture_output=True)
    assert 0.24 < float(run.stderr) < 0.75


def test_an_illegal_answer_scores_0_and_is_named(cli):
    run = cli("tree", "score", ONE_AWAY, "RR")
    assert (run.returncode, run.stdout) == (1, "0\n")
    assert run.stderr == "Move 2 is R, but the blank is at the right edge.\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("score", ONE_AWAY, "answer.txt"), "There is no file 'answer.txt'"),
        (("score", ONE_AWAY, "Results.txt"), "There is no file 'Results.txt'"),
        (("score", "-", "-"), "can't both"),
        (("solve", "in/0000.txt"), "There is no file 'in/0000.txt'"),
        (("solve", ONE_AWAY, "--time", -1), "not -1"),
        (("generate", "--size", 17), "from 3 to 16"),
    ],
)
def test_mistakes_are_named(cli, arguments, cause):
    run = cli("tree", *arguments)
    assert run.returncode == 2
    assert cause in run.stderr


def test_a_batch_ends_with_the_mean_by_size(cli, tmp_path):
    inputs = {"a.txt": ONE_AWAY, "b.txt": "cd9/aa2/220", "c.txt": "3 54"}
    for name, text in inputs.items():
        (tmp_path / name).write_text(text)
    run = cli("tree", "solve", "--batch", tmp_path, "--time", 0.1, "--threads", 1)
    statuses = [json.loads(line)["status"] for line in run.stdout.splitlines()]
    assert statuses == ["solved", "solved", "invalid"]
    assert run.stderr.splitlines()[1].split() == ["3", "2", "995,370"]
    assert run.stderr.splitlines()[-1].endswith("left out of the means: 1.")


def test_show_draws_the_largest_tree_thick(cli):
    lines = cli("tree", "show", ONE_AWAY, "R").stdout.splitlines()
    assert lines[1:4] == ["║ ┏━━┳━━┓ ║", "║ ┃  ┃  ╹ ║", "║ ╹  ·  ╵ ║"]
    assert lines[-3] == "║ ╹  ╹  · ║"


def test_the_animation_lights_a_tile_when_it_joins_the_tree(cli):
    picture = ElementTree.fromstring(cli("tree", "show", ONE_AWAY, "R", "--svg").stdout)
    [light] = picture.findall(".//{*}animate")
    [slide] = picture.findall(".//{*}animateTransform")
    assert light.get("values") == f"{UNLIT};{LIT};{LIT}"
    assert light.get("dur") == slide.get("dur")
    assert light.get("keyTimes").split(";")[-2] == slide.get("keyTimes").split(";")[-2]


@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_picture_reads_back_whatever_the_language_of_its_caption(cli, monkeypatch, language):
    monkeypatch.setenv("LC_ALL", f"{language}.UTF-8")
    monkeypatch.delenv("LANGUAGE", raising=False)
    picture = cli("tree", "show", "cd9/aa2/202").stdout
    assert ("Moves" in picture) == (language == "en")
    assert tree.Board.parse(picture) == tree.Board.parse("cd9/aa2/202")
