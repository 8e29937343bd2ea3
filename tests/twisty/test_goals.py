"""Goals as classes of stickers."""

import random

import pytest

from unshuffle.cube.model.geometry import CORNERS, EDGES, THREE
from unshuffle.cube.model.notation import NOTATION
from unshuffle.cube.model.pieces import pieces_of
from unshuffle.cube.scrambling import random_cube
from unshuffle.tracker import Tracker
from unshuffle.twisty.goals import Goal
from unshuffle.twisty.schemes import homes
from unshuffle.twisty.stages import runner
from unshuffle.twisty.stages.specs import Method, StageSpec, turning


def marking(*sets):
    return Goal.of(THREE, [tuple(at in each for each in sets) for at in THREE.stickers])


EDGES_ORIENTED = marking({edge[0] for edge in EDGES})
DOMINO = marking({piece[0] for piece in EDGES + CORNERS}, {edge[0] for edge in EDGES[8:]})
SOLVED = Goal.solving(THREE, THREE.stickers)


def test_goals_that_ask_the_same_are_equal():
    assert Goal.of(THREE, THREE.stickers) == SOLVED == SOLVED.together_with(DOMINO)
    assert DOMINO.together_with(EDGES_ORIENTED) == DOMINO != EDGES_ORIENTED
    assert DOMINO.after(NOTATION.parse("y2").permutation) == DOMINO
    assert DOMINO.after(NOTATION.parse("x").permutation) != DOMINO


@pytest.mark.parametrize("seed", range(3))
def test_the_stage_runner_takes_any_such_goal(seed):
    steps = tuple(
        StageSpec("", goal, turning(NOTATION, moves), "", table=40_000)
        for goal, moves in ((EDGES_ORIENTED, "U R F D L B"), (DOMINO, "U R F2 D L B2"))
    )
    start = random_cube(random.Random(seed))
    found = runner.run(
        Method(NOTATION, steps),
        homes(THREE, start.colours, start.scheme),
        start.scheme,
        None,
        1,
        Tracker(),
    )
    first, second = (
        " ".join(str(each.algorithm) for each in stage.generators) for stage in found.stages
    )
    assert not any(pieces_of(start.apply(first).colours).flips)
    pieces = pieces_of(start.apply(f"{first} {second}").colours)
    assert not any(pieces.flips + pieces.twists)
    assert min(pieces.edges[8:]) == 8
