"""Names the case that a cube shows, or that an algorithm solves, give or take turns of U."""

from functools import cache

from unshuffle.cube.algorithm import Algorithm
from unshuffle.cube.algorithms.cases import AUFS, YELLOW_UP, Case, cases_of, goal_of
from unshuffle.cube.model.colours import solved_colours
from unshuffle.cube.model.goals import GOALS, PAIRS, SOLVED
from unshuffle.cube.model.notation import NOTATION
from unshuffle.twisty import moves as twisty
from unshuffle.twisty.permutations import conjugate, invert, permute
from unshuffle.twisty.search.patterns import painted

TO_FRONT_RIGHT = {"fr": "", "fl": "y'", "br": "y", "bl": "y2"}
"""The rotation that brings each slot to the front right, where F2L's cases are defined."""


def case_at(set_name: str, homes: bytes, slot: str = "fr") -> Case | None:
    """The case of a cube whose sticker i belongs at `homes[i]`, with its cross or blocks down.

    It is None if the step is solved, or if the cube is not ready for it. For "f2l" only the cross
    and the pair of `slot` count, and a pair with a piece in another slot has no case.
    """
    homes = conjugate(homes, NOTATION.parse(TO_FRONT_RIGHT[slot]).permutation)
    shown = (_cases_by_looks(set_name).get(permute(goal, homes)) for goal in _goals(set_name))
    return next(filter(None, shown), None)


def case_solved_by(
    set_name: str, algorithm: Algorithm | twisty.Algorithm, slot: str = "fr"
) -> Case | None:
    return case_at(set_name, invert(algorithm.permutation), slot)


@cache
def _goals(set_name: str) -> list[str]:
    if set_name == "f2l":
        return [painted(solved_colours(YELLOW_UP), GOALS["pair"])]
    return [goal_of(set_name).apply(auf).colours for auf in AUFS]


@cache
def _cases_by_looks(set_name: str) -> dict[str, Case]:
    other_slots = PAIRS["fl"] | PAIRS["br"] | PAIRS["bl"]
    shown = SOLVED - other_slots if set_name == "f2l" else SOLVED
    looks = {case: painted(case.cube.colours, shown) for case in cases_of(set_name)}
    return {permute(looks[case], auf.permutation): case for case in looks for auf in AUFS}
