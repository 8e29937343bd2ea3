"""What the cube's methods are made from: ways to hold it, goals, and last-layer algorithms."""

from collections.abc import Collection
from functools import cache

from unshuffle.cube.algorithms.ergonomics import effort
from unshuffle.cube.methods.algorithms import Own, algorithms_for
from unshuffle.cube.model.geometry import THREE
from unshuffle.cube.model.notation import NOTATION
from unshuffle.twisty.goals import Goal
from unshuffle.twisty.moves import Algorithm
from unshuffle.twisty.search.kernel import Grammar
from unshuffle.twisty.stages import specs

ANY_SIDE_IN_FRONT = ("", "y", "y'", "y2")
ANY_FACE_DOWN = ("", "z2", "x", "x'", "z", "z'")
ANY_HOLD = tuple(map(str, NOTATION.holds.values()))
ABOUT_M = ("", "x", "x'", "x2")
EFFORT_PER_MOVE = 1
"""What a move costs beyond its ergonomics: a short sequence is easier to plan and to follow."""


def solving(stickers: Collection[int]) -> Goal:
    return Goal.solving(THREE, stickers)


def turning(layers: str) -> Grammar:
    return specs.turning(NOTATION, layers)


def one_algorithm_of(set_name: str, own: Own = ()) -> Grammar:
    return specs.one_of(NOTATION, algorithms_for(set_name, own))


def effort_of(algorithm: Algorithm) -> float:
    """The sum of each move's own effort. That is near the whole's ergonomics, and much quicker."""
    return sum(_effort_of_move(move.letter, move.amount) for move in algorithm)


@cache
def _effort_of_move(letter: str, amount: int) -> float:
    move = NOTATION.moves[letter, amount]
    return effort(NOTATION.algorithm([move])) + EFFORT_PER_MOVE * move.length()
