"""unshuffle cube scan."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
import scan_render
from PIL import Image

from unshuffle.cli import output
from unshuffle.cube import Cube
from unshuffle.twisty.drawing import PAINT

PHOTOS = [Path(__file__).parents[2] / f"examples/rendered-{number}.jpg" for number in (1, 2)]
CUBE = Cube("RYOYWWROBYBGYGGOBWYBRRORRGYGOGRYRBWBWBGGBWYGWWOBYRWOOO")
SWAPPED = CUBE.colours[8] + CUBE.colours[1:8] + CUBE.colours[0] + CUBE.colours[9:]


def samples(colours):
    return " ".join(PAINT[colour] for colour in colours)


def test_a_pipe_gets_the_colours_alone(cli):
    done = cli("cube", "scan", *PHOTOS)
    assert (done.returncode, done.stdout, done.stderr) == (0, CUBE.colours + "\n", "")


def test_json_with_overlays_that_replace_no_file(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("rendered-1-overlay.jpg").write_text("mine")
    record = json.loads(cli("cube", "scan", *PHOTOS, "--json", "--overlay").stdout)
    assert (record["status"], record["colours"], record["uncertain"]) == ("read", CUBE.colours, [])
    assert record["views"][0]["left"] == CUBE.colours[18:27]
    assert [len(view["corners"]) for view in record["views"]] == [7, 7]
    assert record["overlays"] == ["rendered-1-overlay-2.jpg", "rendered-2-overlay.jpg"]
    assert Path("rendered-1-overlay.jpg").read_text() == "mine"
    with Image.open(record["overlays"][0]) as overlay:
        assert overlay.size == (900, 1200)


def test_corners_can_be_given(cli):
    corners = scan_render.pair(93)[1][1].corners.round()
    text = " ".join(f"{x:g},{y:g}" for x, y in corners)
    done = cli("cube", "scan", *PHOTOS, "--corners", "auto", "--corners", text, "--json")
    record = json.loads(done.stdout)
    assert (record["colours"], record["views"][1]["corners"]) == (CUBE.colours, corners.tolist())


def test_solve_goes_on_to_the_moves(cli):
    done = cli("cube", "scan", "--rgb", "-", "--solve", stdin=samples(CUBE.colours))
    assert done.returncode == 0
    assert CUBE.apply(done.stdout).is_solved


def test_a_doubt_is_marked_and_stops_the_solve(cli, monkeypatch):
    monkeypatch.setattr(output, "is_terminal", lambda: True)
    done = cli("cube", "scan", "--rgb", "-", "--solve", stdin=samples(SWAPPED))
    assert done.returncode == 1
    assert done.stdout.count("[") == 2
    assert done.stdout.endswith(f"unshuffle cube solve {CUBE}\n")
    assert "top-left sticker of the up face" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "two photos"),
        (["missing.jpg"], "no file 'missing.jpg'"),
        ([__file__], "is not a JPEG"),
        ([PHOTOS[0], "--solve"], "whole cube"),
        ([PHOTOS[0], "--rgb", "-"], "--rgb takes the place"),
        ([PHOTOS[0], "--corners", "here"], "--corners takes"),
        ([*PHOTOS, "--corners", "auto"], "once for each photo"),
    ],
)
def test_mistakes(cli, arguments, cause):
    done = cli("cube", "scan", *arguments, "--json")
    assert done.returncode == 2
    assert cause in json.loads(done.stdout)["problems"][0]["message"]


def test_part_of_a_cube_says_which_faces_are_needed(cli, tmp_path):
    shots = scan_render.six_faces(3)[1]
    files = [tmp_path / f"{number}.jpg" for number in range(2)]
    for file, shot in zip(files, shots, strict=False):
        file.write_bytes(shot.jpeg)
    one = cli("cube", "scan", files[0])
    assert (one.returncode, one.stdout[:6]) == (0, "face: ")
    two = cli("cube", "scan", *files, "--solve")
    assert (two.returncode, two.stdout) == (1, "")
    assert "centres are still needed" in two.stderr


def test_other_commands_start_without_numpy():
    code = "import sys, unshuffle.cli.cube; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
