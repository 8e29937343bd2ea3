"""Requests and replies, with no HTTP and no browser."""

import base64
import io
import json
import random
import re
import subprocess
import sys
import zlib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from unshuffle import tree
from unshuffle.app import api, boards
from unshuffle.app.puzzles import PUZZLES
from unshuffle.cube import Algorithm, Cube
from unshuffle.cube.model.goals import GOALS
from unshuffle.cube.solvers import three_faces

SCRAMBLED = Cube.parse("D2 F' U2 B R2 B' L2 F' R2 D' L B' U F2 R' D B2 L' U' F")


def cause(failure):
    return " ".join(problem["message"]["en"] for problem in failure["problems"])


def test_a_scramble_is_held_white_up_and_other_text_has_no_scramble(ask):
    for scheme, hold in (("YOGWRB", "WRGYOB"), ("BOGWRY", "WRGBOY")):
        read = ask("cube/read", text="(R U)2", scheme=scheme)
        cube = Cube.solved(hold).apply("R U R U").colours
        assert read == {"cube": cube, "scramble": "R U R U", "hold": hold}
    for text in (SCRAMBLED.facelets, SCRAMBLED.colours, SCRAMBLED.net()):
        read = ask("cube/read", text=text, scheme="YOGWRB")
        assert read.pop("coloured_by", None) == ("WRGYOB" if text == SCRAMBLED.facelets else None)
        assert read == {"cube": SCRAMBLED.colours, "scramble": "", "hold": ""}
    made = ask("cube/scramble", scheme="YOGWRB")
    assert Cube.parse(made["scramble"]).colours == made["cube"] != Cube().colours


def test_unpainted_stickers_are_counted_and_only_faults_are_marked(ask):
    blank = "".join(f"****{centre}****" for centre in "YOGWRB")
    verdict = ask("cube/check", cube=blank)
    assert (verdict["blank"], verdict["problems"]) == (48, [])
    verdict = ask("cube/check", cube=blank[:8] + "YW" + blank[10:])
    assert [problem["stickers"] for problem in verdict["problems"]] == [[8, 9]]


@pytest.mark.parametrize("method", ["roux", "cfop", "beginner"])
def test_stages_cover_the_moves_after_the_hold(ask, method):
    answer = ask("cube/solve", cube=SCRAMBLED.colours, method=method)
    plan = ask("cube/replay", cube=SCRAMBLED.colours, solves=True, **answer)
    names = [move["name"] for move in plan["moves"]]
    assert Cube(plan["start"]).apply(" ".join(names)).is_solved
    assert names[0][0] not in "xyz"
    assert "whole cube" not in plan["stages"][0]["note"]["en"]
    assert plan == answer["plan"]
    ends = [0, *(stage["first"] + stage["count"] for stage in plan["stages"])]
    assert ends == [*(stage["first"] for stage in plan["stages"]), len(names)]


def test_a_deep_cube_in_three_faces_is_solved_in_them(ask, monkeypatch):
    monkeypatch.setattr(three_faces, "SHORTEST_SECONDS", 0.05)
    chance = random.Random(1)
    start = Cube.parse(" ".join(chance.choice("RUF") + chance.choice("2' ") for _ in range(80)))
    moves = ask("cube/solve", cube=start.colours, method="ruf")["moves"]
    assert start.apply(moves).is_solved
    assert {move.letter for move in Algorithm.parse(moves)} == set("RUF")


@pytest.mark.parametrize(
    "content",
    [b"", b"7", b'[["a",2,""]]', b'[["a",-1,""],["b",2,""]]', b"[[1,1,1]]", b"[" * 10**6],
    ids=len,
)
def test_damaged_stages_are_refused(ask, content):
    stages = base64.urlsafe_b64encode(zlib.compress(content)).decode()
    for each in (stages, stages[:-7]):
        failure = ask("cube/replay", cube=Cube().colours, moves="R", stages=each, solves=False)
        assert "damaged" in cause(failure)


def test_a_photo_comes_back_upright_and_small(ask):
    file, exif = io.BytesIO(), Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", (4000, 2000), "red").save(file, "JPEG", exif=exif)
    photo = ask("photos/open", name="a.jpg", photo=base64.b64encode(file.getvalue()).decode())
    picture = Image.open(io.BytesIO(base64.b64decode(photo["picture"])))
    assert picture.size == (photo["width"], photo["height"])
    assert picture.height == 2 * picture.width <= 2000
    scanned = ask("photos/scan", photos=[photo["picture"]], corners=[None])
    assert (scanned["cube"], cause(scanned)) == ("", "No cube was found in photo 1.")
    assert "a.txt is not a JPEG" in cause(ask("photos/open", name="a.txt", photo="YWJj"))


def test_boards_too_large_to_draw_are_refused(ask):
    assert "16x16" in cause(ask("tiles/scramble", size="17x2", goal="last"))
    assert "16x16" in cause(ask("tiles/read", text=" ".join(map(str, range(289))), goal="last"))


def test_a_tree_is_solved_within_the_moves_that_are_left(ask, monkeypatch):
    monkeypatch.setattr(boards, "TREE_SECONDS", 0.1)
    board = tree.Board(tree.generate(4, seed=1).tiles, 10)
    made = ("UD" if board.blank >= 4 else "DU") * 4
    path = ask("tree/solve", board=str(board), moves=made)
    assert len(path["moves"]) <= 2
    assert "No whole tree" in path["note"]["en"]
    assert "Take some back" in cause(ask("tree/solve", board=str(board), moves=made + made[:2]))


VALUES = st.sampled_from(
    [None, True, -1, 3, 10**30, 1.5, [], [None], [[1]], {}, "", " ", "\ud800", "R", "UD ", "last"]
) | st.sampled_from(["3x3", "1 2/0 3", "c59/a82/202", "WRGYOB", "*" * 54, Cube().colours])
VALUES |= st.sampled_from([*PUZZLES, "*" * 24, "*" * 30, "*" * 36, "GRBY", "optimal"])


@pytest.mark.parametrize("name", api.QUICK | api.SEARCHES)
def test_any_request_gets_a_reply_or_its_cause(name, monkeypatch):
    monkeypatch.setattr(boards, "TREE_SECONDS", 0.01)
    fields = set((api.QUICK | api.SEARCHES)[name].__annotations__) - {"work", "return"}

    @settings(max_examples=40)
    @given(st.fixed_dictionaries(dict.fromkeys(fields, VALUES)) | VALUES)
    def check(request):
        lines = []
        api.serve(name, json.dumps(request), lines.append, lambda: True)
        assert json.loads(lines[-1]).keys() <= {"reply", "failure"}
        assert "went wrong" not in lines[-1]

    check()


def test_the_api_needs_only_the_standard_library():
    script = (
        "import sys; before = set(sys.modules); import unshuffle.app.browser;"
        "new = {name.split('.')[0] for name in set(sys.modules) - before};"
        "print(*new - sys.stdlib_module_names)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "unshuffle\n"


def test_the_static_site_starts_without_what_a_first_cube_never_needs():
    script = "import sys, unshuffle.app.browser; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    late = {f"unshuffle.{name}" for name in ("cube.algorithms", "scan", "tiles", "tree")}
    assert late.isdisjoint(loaded)


def test_the_page_and_python_name_the_same_requests():
    protocol = (Path(__file__).parents[2] / "web/src/transport/protocol.ts").read_text()
    named = {line.split('"')[1] for line in protocol.splitlines() if '": [' in line}
    assert named == {*api.QUICK, *api.SEARCHES}


@pytest.mark.parametrize("limit", ["cubes.PROOF_SECONDS", "api.MOST_SECONDS"])
def test_a_proof_that_runs_out_of_time_gives_its_best_answer_as_unproved(ask, monkeypatch, limit):
    ask("cube/solve", cube=SCRAMBLED.colours, method="two-phase")
    monkeypatch.setattr(f"unshuffle.app.{limit}", 0.05)
    superflip = Cube.parse("U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2")
    reply = ask("cube/solve", cube=superflip.colours, method="optimal")
    assert reply["optimal"] is False
    assert superflip.apply(reply["moves"]).is_solved


@pytest.mark.parametrize(
    ("name", "texts"),
    [
        ("tiles/read", ["1 2 3 4 5 0", "4 4", "1 2 3/4 5 6/8 7 0", "1 2/3 4", "1 2 3\n4 0"]),
        ("cube/read", ["R U\tF D", "U" * 24, "4Rw U", "R U F D L B R U F D L B R U F D L B\n" * 3]),
        ("finder/case", ["U" * 24, "Scramble {R} Goal {U}"]),
        ("tree/read", ["", "c59/a82", "3 54/c59/a82/222"]),
    ],
)
def test_no_message_names_a_command_line_option(ask, name, texts):
    fields = {"goal": "last", "scheme": "YOGWRB", "undo": True}
    for text in texts:
        assert not re.search(r"--[a-z]", json.dumps(ask(name, text=text, **fields))), text


@pytest.mark.parametrize("goal", GOALS)
def test_every_goal_has_stickers_with_no_fault(ask, goal):
    for start in (SCRAMBLED.colours, "*" * 54):
        stickers = ask("finder/goal", cube=start, goal=goal)["goal"]
        assert ask("cube/check", cube=stickers)["problems"] == []
    assert "one of solved" in cause(ask("finder/goal", cube=start, goal=f"no-{goal}"))


def test_three_faces_solve_a_cube_whose_block_is_anywhere(ask):
    answer = ask("cube/solve", cube=Cube.parse("D L").colours, method="ruf")
    assert Cube.parse("D L").apply(answer["moves"]).is_solved
    assert answer["plan"]["length"] == 2
    assert {move["name"][0] for move in answer["plan"]["moves"]} <= set("RUF")
