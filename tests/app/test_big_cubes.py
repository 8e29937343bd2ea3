"""The requests for the 4x4x4 and larger cubes, with no browser."""

import json
import random
from types import SimpleNamespace

import pytest

from unshuffle import cube
from unshuffle.app import api, big_tables, browser, cubes
from unshuffle.app.puzzles import PUZZLES
from unshuffle.cube import Cube
from unshuffle.cube.big_scrambles import random_turns
from unshuffle.engine.store import Store
from unshuffle.engine.table import Recipe

FOUR = Cube.solved(size=4).apply(random_turns(4, random.Random(1)))
SOLVE_FOUR = {"puzzle": "4x4x4", "cube": FOUR.colours}


def read(ask, text, puzzle="3x3x3"):
    return ask("cube/read", puzzle=puzzle, text=text, scheme="WRGYOB")


def test_a_scramble_is_for_the_chosen_size_and_keeps_its_inner_layers(ask):
    for size in (5, 8):
        entered = read(ask, "3Rw 2U 2-3f'", f"{size}x{size}x{size}")
        assert entered["cube"] == Cube.parse("3Rw 2U 2-3f'", size=size).colours
        assert entered["scramble"] == "3Rw 2U 2-3Fw'"
    letters = " ".join("RUF" * 32)
    assert read(ask, letters)["puzzle"] == "3x3x3"
    made = ask("cube/scramble", puzzle="7x7x7", scheme="YOGWRB")
    assert made["cube"] == Cube.parse(made["scramble"], size=7).colours


def test_stickers_give_their_size_even_if_they_are_far_from_legal(ask):
    wrong = "".join(sorted(FOUR.colours[:40])) + FOUR.colours[40:]
    assert not cube.check(wrong).corrections
    entered = read(ask, wrong)
    assert (entered["puzzle"], entered["cube"]) == ("4x4x4", wrong)
    assert "problems" in read(ask, "\n".join([Cube().facelets] * 4))


@pytest.mark.parametrize(
    "text", [Cube.solved(size=9).colours, "https://alg.cubing.net/?puzzle=9x9x9&setup=R"]
)
def test_a_cube_that_is_too_big_is_sent_to_the_command_line(ask, text):
    (problem,) = read(ask, text, "8x8x8")["problems"]
    assert all("9x9x9" in each and "cube solve" in each for each in problem["message"].values())


def test_a_link_that_names_no_cube_is_a_solved_one(ask):
    assert read(ask, "#v=1&page=cube&puzzle=6x6x6")["cube"] == PUZZLES["6x6x6"].solved.colours


def test_a_move_that_the_page_has_no_words_for_is_refused(ask):
    start = Cube.parse("2R", size=6).colours
    failure = ask("cube/replay", puzzle="6x6x6", cube=start, moves="2R'", stages="", solves=True)
    assert "2R'" in failure["problems"][0]["message"]["en"]


def test_shorter_is_never_longer_and_its_best_so_far_has_stages(ask, monkeypatch):
    quick = ask("cube/solve", **SOLVE_FOUR, method="reduction")
    assert FOUR.apply(quick["moves"]).is_solved
    assert [stage["name"]["en"] for stage in quick["plan"]["stages"]][-2:] == ["Edges", "The rest"]

    monkeypatch.setattr(cubes, "SHORTER_SECONDS", 0.001)
    assert ask("cube/solve", **SOLVE_FOUR, method="shorter")["moves"] == quick["moves"]

    monkeypatch.setattr(cubes, "SHORTER_SECONDS", 0.3)
    monkeypatch.setattr(api, "NEWS_SECONDS", 0)
    lines = []
    api.serve("cube/solve", json.dumps(SOLVE_FOUR | {"method": "shorter"}), lines.append, lambda: 1)
    *news, last = map(json.loads, lines)
    best = news[-1]["progress"]["best"]
    assert last["reply"]["plan"]["length"] <= best["length"] <= quick["plan"]["length"]
    assert len(ask("cube/replay", **SOLVE_FOUR, **best, solves=True)["stages"]) == 3


def test_the_site_builds_a_table_at_a_time_and_none_for_a_near_cube(tmp_path, monkeypatch):
    recipes = [Recipe(f"cube-{at}", 1, 10, lambda table, tracker: None) for at in range(3)]
    store = Store(tmp_path)
    monkeypatch.setattr(big_tables, "cache", lambda: store)
    monkeypatch.setattr(big_tables, "SMALL", SimpleNamespace(recipe=recipes[0]))
    monkeypatch.setattr(big_tables.kernel, "recipes_of", lambda phases: recipes[1:])

    def prepare(start, is_wanted=True):
        request = json.dumps({"puzzle": start.puzzle.name, "cube": start.colours})
        return browser.prepare("cube/solve", request, print, lambda: is_wanted)

    for start in (Cube.parse("Rw U Fw", size=4), Cube.parse("R U F D L B " * 4, size=5), Cube()):
        assert not list(prepare(start))
    assert not list(prepare(FOUR, is_wanted=False))
    assert [len(store.names()) for _ in prepare(FOUR)] == [1, 2, 3]
    assert not list(prepare(FOUR))
