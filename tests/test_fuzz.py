"""Every reader gives a value or one of the project's own errors, whatever is done to its text.

Each sample is mutated from a fixed seed. UNSHUFFLE_FUZZ=100 makes a hundred times as many.
"""

import json
import os
import random
from functools import partial

import pytest

from unshuffle import UnshuffleError, cube, pyraminx, skewb, tiles, tree
from unshuffle.app import api
from unshuffle.cube.algorithms.own_cases import read_cases
from unshuffle.cube.coach.review import reading
from unshuffle.cube.methods.own_algorithms import read_algorithms
from unshuffle.cube.solvers.costs import Costs
from unshuffle.messages import translate

ROUNDS = 60 * int(os.environ.get("UNSHUFFLE_FUZZ", "1"))
PIECES = [
    *" \t\n\r,;:=/|\\\"'`()[]{}#*.-+_@&%?!^x×w0129URFDLBMWYGurlb",
    *"\0\x0b\x1c\x85\xa0\u2028\u200b\ufeff\ud800’²٣①Ｒßİı白😀",
    *("//", "/*", "*/", "```", "#N/A", "NaN", "1e999", "-1", "null", "true", "[]", "{}", "{0}"),
    *("9" * 20, "9" * 5000, "(" * 60, ")99999", "[" * 2000, "%00", "&#x110000;", "99Rw", "0-3r"),
]
EXPORT = {
    "session1": [[[0, 12340], "R U R'", "", 1700000000, ["R@0 U'@200 R'@900", "333"]]],
    "properties": {"sessionData": json.dumps({"1": {"name": "Main"}})},
}


def written(state):
    return [state.net(), state.colours, state.facelets, repr(state)]


READERS = {
    "costs": (
        partial(Costs.parse, faces="URFDLB"),
        ["quarter 100 # all\nhalf 170.5 ms\ntogether 10\nR U 180", "turn,ms\nquarter,1\nhalf,2"],
    ),
    "algs": (
        partial(read_algorithms, sets=("pll", "oll", "f2l")),
        ["OLL 45: F [R, U] F'\nR U R'", "set,case,alg\nOLL,27,\"R U R' U R U2 R'\""],
    ),
    "cases": (
        partial(read_cases, scheme="YOGWRB"),
        ["A: R U\nalgorithms\nB; r U x", f"name,family,cube\nA,B,{cube.Cube().colours}"],
    ),
    "review": (
        reading.read,
        [
            "Scramble: R U R'\nSolution:\nCross: R@0 U'@90 // so\nR'@200",
            "https://alg.cubing.net/?setup=R_U_R-&alg=R_U-_R-&type=alg",
            "#v=1&page=review&scramble=R+U&solution=U%27+R%27",
            json.dumps(EXPORT),
        ],
    ),
    "cube": (
        cube.Cube.parse,
        [
            *written(cube.Cube.parse("R U", size=2)),
            *written(cube.Cube.parse("Rw U", size=4)),
            "https://alpha.twizzle.net/edit/?puzzle=4x4x4&setup-alg=Rw+U&alg=2R",
        ],
    ),
    "big moves": (partial(cube.Cube.parse, size=5), ["3Rw2 [2-3r, U'] (M x)3 2R'"]),
    "pyraminx": (pyraminx.check, ["(U L')2 [B: r]", *written(pyraminx.Pyraminx.parse("U r"))]),
    "skewb": (skewb.check, ["1. R U' [B, L]", *written(skewb.Skewb.parse("R U"))]),
    "tile goal": (
        lambda goal: tiles.check("1 2 3/4 5 6/7 0 8", goal=goal),
        ["1 2 3/* * */* * 0", "3 3\n1,2,3\n4,*,*\n7,*,*", "[[1, '*', 3], [4, 5, 6], ['*', 8, 0]]"],
    ),
    "tree": (tree.Board.parse, ["3 54\ncd9\naa2\n202", repr(tree.Board.parse("cd9/aa2/202"))]),
}


def mutated(text, chance):
    for _ in range(chance.choice((1, 1, 2, 4))):
        start = chance.randint(0, len(text))
        end = start + chance.choice((0, 0, 1, 1, 3, 12, len(text)))
        piece = chance.choice(PIECES)
        middle = chance.choice(("", piece, piece, piece, text[start:end] * 2))
        text = text[:start] + middle + text[end:]
    return text


@pytest.mark.parametrize("name", READERS)
def test_mutated_text_gives_a_value_or_its_cause(name):
    read, samples = READERS[name]
    for sample in samples:
        read(sample)
    chance = random.Random(name)
    for _ in range(ROUNDS):
        text = mutated(chance.choice(samples), chance)
        try:
            read(text)
        except UnshuffleError as error:
            translate(error.message, "ja")  # a user's braces must not break its format


def answer(name, **request):
    lines = []
    api.serve(name, json.dumps(request), lines.append, lambda: True)
    return json.loads(lines[-1])


@pytest.mark.parametrize("field", ["cube", "goal"])
@pytest.mark.parametrize("size", [2, 4])
def test_the_finder_s_routes_refuse_a_cube_of_another_size(field, size):
    request = {"cube": cube.Cube().colours, "goal": "solved", "moves": "R", "max_length": 1}
    request |= {"turns": "R U", "metric": "stm", "free_auf": False}
    request[field] = cube.Cube.solved(size=size).colours
    for name in ("finder/goal", "finder/replay", "finder/find"):
        assert answer(name, **request)["failure"]["status"] == "invalid"


def test_a_tree_is_scored_with_spaces_round_its_moves():
    score = partial(answer, "tree/score", board="3 54/cd9/aa2/202")
    assert score(moves=" Ｒ\n")["reply"] == score(moves="R")["reply"]


@pytest.mark.parametrize(("name", "most"), [("algs", 30), ("cases", 1000)])
def test_a_list_s_repeats_are_refused_before_they_are_played(name, most):
    with pytest.raises(UnshuffleError, match=f"{most} moves at most"):
        READERS[name][0]("T: (x y)49000")
