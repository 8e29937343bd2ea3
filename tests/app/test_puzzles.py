"""The requests for each puzzle, with no browser."""

import json
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from unshuffle.app.descriptions import compact, describe
from unshuffle.app.puzzles import BIG_SIZES, PUZZLES
from unshuffle.cube import Cube
from unshuffle.errors import ParseError

ROOT = Path(__file__).parents[2]
EACH_PUZZLE = pytest.mark.parametrize("puzzle", PUZZLES)
EACH_SMALL_PUZZLE = pytest.mark.parametrize(
    "puzzle", [name for name, entry in PUZZLES.items() if entry.size not in BIG_SIZES]
)


@cache
def scrambled(puzzle):
    return PUZZLES[puzzle].parse(compact(puzzle)["example"])


def cause(failure):
    return " ".join(problem["message"]["en"] for problem in failure["problems"])


def test_the_pages_build_gets_the_routes_descriptions_from_a_bare_python(ask):
    command = [sys.executable, "-BES", "-m", "unshuffle.app.descriptions"]
    printed = json.loads(subprocess.check_output(command, cwd=ROOT / "src"))
    described = {name: ask("cube/describe", puzzle=name) for name in PUZZLES}
    assert ask("cube/describe") == described["3x3x3"]
    for name in PUZZLES:
        start = scrambled(name)
        for written, move in described[name]["moves"].items():
            turned = "".join(start.colours[at] for at in move.pop("sources"))
            assert turned == start.apply(written).colours
    assert printed == described


@EACH_PUZZLE
def test_a_description_has_the_fields_that_the_page_declares(puzzle):
    source = (ROOT / "web/src/transport/description.ts").read_text()

    def declared(name):
        body = re.search(
            rf"export type {name} = .*?\{{(.*?)\}};\n\n?(?:/\*\*|export|$)", source, re.S
        )
        return set(re.findall(r"(\w+)\??: ", re.sub(r"/\*.*?\*/|\{.*?\}", "", body[1])))

    described = describe(puzzle)
    assert described.keys() == declared("Description")
    for field, name in (("faces", "Face"), ("stickers", "Sticker"), ("axes", "Axis")):
        assert described[field][0].keys() == declared(name)
    for move in described["moves"].values():
        assert move.keys() == declared("Turn") | declared("NamedTurn")


@EACH_SMALL_PUZZLE
@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_pages_words_name_each_puzzle(puzzle, language):
    words = (ROOT / f"web/src/words/{language}.ts").read_text()
    assert re.search(rf'const PUZZLES: Names = \{{[^}}]*\b{puzzle}"?: "', words)


@EACH_SMALL_PUZZLE
def test_a_scramble_is_checked_and_solved(ask, puzzle):
    entry = PUZZLES[puzzle]
    made = ask("cube/scramble", puzzle=puzzle, scheme=entry.solved.scheme)
    start = entry.parse(made["scramble"])
    assert (made["cube"], made["hold"]) == (start.colours, start.puzzle.scheme)
    verdict = ask("cube/check", puzzle=puzzle, cube=start.colours)
    assert (verdict["solved"], verdict["problems"]) == (False, [])
    for method in entry.methods[:2]:
        answer = ask("cube/solve", puzzle=puzzle, cube=start.colours, method=method)
        names = " ".join(move["name"] for move in answer["plan"]["moves"])
        assert entry.state(answer["plan"]["start"]).apply(names).is_solved
        assert answer["optimal"] or method != "optimal"


@EACH_PUZZLE
def test_stickers_and_links_choose_their_own_puzzle(ask, puzzle):
    state = scrambled(puzzle)
    link = f"http://localhost:8543/#v=1&page=cube&puzzle={puzzle}&cube={state}"
    for asked, entry in PUZZLES.items():
        for text in (state.colours, state.net(), state.facelets, link):
            read = ask("cube/read", puzzle=asked, text=text, scheme=entry.solved.scheme)
            assert read["puzzle"] == puzzle, (asked, text)
            scheme = read.get("coloured_by")
            meant = PUZZLES[puzzle].parse(text, scheme=scheme) if scheme else state
            assert read["cube"] == meant.colours


@EACH_PUZZLE
def test_a_players_link_gives_its_set_up(ask, puzzle):
    link = f"https://alpha.twizzle.net/edit/?puzzle={puzzle}&setup-alg=R+U"
    read = ask("cube/read", puzzle="3x3x3", text=link, scheme="WRGYOB")
    assert (read["puzzle"], read["cube"]) == (puzzle, PUZZLES[puzzle].parse("R U").colours)


def test_moves_and_stickers_cut_short_stay_with_the_chosen_puzzle(ask):
    for count in (24, 30, 36):
        moves = " ".join("RUL"[at % 3] for at in range(count))
        read = ask("cube/read", puzzle="3x3x3", text=moves, scheme="WRGYOB")
        assert (read["puzzle"], read["scramble"]) == ("3x3x3", moves)
        cut = scrambled("3x3x3").colours[:count]
        assert f"has {count}" in cause(ask("cube/read", puzzle="3x3x3", text=cut, scheme="WRGYOB"))


def test_a_request_that_names_no_puzzle_is_for_the_3x3x3_alone(ask):
    small = scrambled("2x2x2").colours
    assert "is a 2x2x2" in cause(ask("cube/read", text=small, scheme="WRGYOB"))
    assert "has 24" in cause(ask("cube/check", cube=small))
    plan = ask("cube/replay", cube=Cube().colours, moves="R M2", stages="", solves=False)
    assert plan["moves"] == [
        {"name": "R", "length_so_far": 1, "axis": 0, "layers": [1], "quarters": -1},
        {"name": "M2", "length_so_far": 2, "axis": 0, "layers": [0], "quarters": 2},
    ]


def test_what_a_puzzle_lacks_is_refused_by_name(ask):
    cube = scrambled("skewb").colours
    assert "pyraminx" in cause(ask("cube/check", puzzle="megaminx", cube=cube))
    assert "optimal" in cause(ask("cube/solve", puzzle="skewb", cube=cube, method="cfop"))
    failure = ask("cube/replay", puzzle="skewb", cube=cube, moves="R", stages="", solves=True)
    assert "don't solve this Skewb" in cause(failure)


def test_the_library_reads_a_link_to_a_2x2x2_and_refuses_another_puzzles():
    state = scrambled("2x2x2")
    assert Cube.parse(f"#v=1&page=cube&puzzle=2x2x2&cube={state}") == state
    assert Cube.parse("#v=1&page=cube&puzzle=2x2x2") == PUZZLES["2x2x2"].solved
    with pytest.raises(ParseError, match="another puzzle"):
        Cube.parse(f"#v=1&page=cube&puzzle=skewb&cube={scrambled('skewb')}")
