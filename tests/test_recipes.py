"""The recipes of docs/extending.md work when followed to the letter."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from unshuffle.cube import Cube
from unshuffle.engine import native

ROOT = Path(__file__).parent.parent
RECIPES = (ROOT / "docs/extending.md").read_text()
SCRAMBLE = "D2 F' U2 B R2 B' L2 F' R2 D' L B' U F2 R' D B2 L' U' F"


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    """Runs a command of a copy of the package, to which the recipes have been applied."""
    copy = tmp_path_factory.mktemp("extended")
    shutil.copytree(ROOT / "src", copy / "src")
    shutil.copy(native.library()._name, copy / "src/unshuffle/engine")
    for path, source in re.findall(r"```python\n# (\S+)\n(.*?)```", RECIPES, re.S):
        (copy / path).parent.mkdir(exist_ok=True)
        (copy / path).write_text(source)
    for name, choices, path in re.findall(r'Add `("\w+")` to `(\w+)` in `(src\S+)`', RECIPES):
        source = (copy / path).read_text()
        (copy / path).write_text(re.sub(rf"({choices} = \w*[(\[])", rf"\1{name}, ", source))
    [(entry, path)] = re.findall(r"add `(.*,)` to `PUZZLES` in\s+`(src\S+)`", RECIPES)
    (copy / path).write_text(
        (copy / path).read_text().replace("PUZZLES = {", f"PUZZLES = {{{entry}")
    )

    def run(*arguments, module="unshuffle"):
        # Without `site`, the installed package can't stand in for the copy.
        paths = [str(copy / "src"), *sys.path]
        script = f"import sys; sys.path = {paths}; import runpy"
        script += f"; runpy.run_module({module!r}, run_name='__main__')"
        command = [sys.executable, "-S", "-c", script, *arguments]
        return subprocess.check_output(command, text=True)

    return run


def test_a_puzzle_is_added(extended):
    scramble = extended("tetraminx", "scramble", "--seed", "1")
    net = extended("tetraminx", "show", scramble)
    assert len(net.split()) == 24
    assert "valid" in extended("tetraminx", "check", net)
    solution = json.loads(extended("tetraminx", "solve", net, "--json"))
    assert (solution["optimal"], solution["length"]) == (True, len(scramble.split()))
    assert extended("tetraminx", "find", "R U", "--moves", "R U") == "U' R'\n"


def test_the_app_describes_an_added_puzzle(extended):
    assert "tetraminx" in json.loads(extended(module="unshuffle.app.descriptions"))


def test_a_method_is_added(extended):
    solution = json.loads(extended("cube", "solve", SCRAMBLE, "--method", "zz", "--json"))
    assert solution["stages"][0]["name"] == "EO line"
    assert Cube.parse(SCRAMBLE).apply(solution["moves"]).is_solved
