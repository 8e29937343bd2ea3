"""What the cube's methods are made from: ways to hold it, goals, and last-layer algorithms."""

from collections.abc import Collection
from pathlib import Path

from unshuffle.cube.algorithms.cases import rows_of
from unshuffle.cube.model.geometry import THREE
from unshuffle.cube.model.notation import NOTATION
from unshuffle.twisty.goals import Goal
from unshuffle.twisty.search.kernel import Grammar
from unshuffle.twisty.stages import specs

ALGORITHMS = Path(__file__).with_name("algorithms.tsv")

ANY_SIDE_IN_FRONT = ("", "y", "y'", "y2")
ANY_FACE_DOWN = ("", "z2", "x", "x'", "z", "z'")
ANY_HOLD = tuple(map(str, NOTATION.holds.values()))
ABOUT_M = ("", "x", "x'", "x2")


def solving(stickers: Collection[int]) -> Goal:
    return Goal.solving(THREE, stickers)


def turning(layers: str) -> Grammar:
    return specs.turning(NOTATION, layers)


def one_algorithm_of(set_name: str) -> Grammar:
    return specs.one_of(NOTATION, {row[0]: row[1] for row in rows_of(ALGORITHMS, set_name)})
