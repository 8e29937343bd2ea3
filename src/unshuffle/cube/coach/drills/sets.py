"""Cubes that show a case of a set. Each such cube is as likely as every other."""

import random
from collections.abc import Iterable, Iterator
from functools import partial

from unshuffle.cube.algorithms.cases import AUFS, Case, cases_of, chosen_from, goal_of, with_aufs
from unshuffle.cube.coach.drills.completion import random_homes
from unshuffle.errors import OptionError
from unshuffle.messages import _
from unshuffle.options import check_choice
from unshuffle.twisty.permutations import compose, permute

SETS = ("f2l", "last-slot", "ll", "oll", "pll", "coll", "zbll", "cmll", "lse")
STEPS = {"f2l": ("cross", "f2l"), "ll": ("f2l", "solved"), "lse": ("cmll", "solved")}
"""The sets that are a whole step of a solve: the goal that is met before it, and its own."""


def case_set(set_name: str) -> str | None:
    """The set of `cube find` whose cases a drill has."""
    return None if set_name in STEPS else "f2l" if set_name == "last-slot" else set_name


def cubes_of(set_name: str, names: Iterable[str] | None, chance: random.Random) -> Iterator[bytes]:
    check_choice("set", set_name, SETS)
    # F2L's cases are those of the last slot.
    named = case_set("last-slot" if set_name == "f2l" and names is not None else set_name)
    if not named:
        if names is not None:
            raise OptionError(_("The set {set} has no named cases.", set=set_name))
        return iter(partial(_before_step, *STEPS[set_name], chance), None)
    if not (cases := chosen_from(cases_of(named), names, named)):
        raise OptionError(_("Choose at least one case."))
    return _showing_any_of(cases, goal_of(named).colours, chance)


def _showing_any_of(cases: list[Case], goal: str, chance: random.Random) -> Iterator[bytes]:
    """A symmetric case has fewer positions, and so comes less often, as it does in solves."""
    examples = (random_homes(case.cube.colours, goal, chance) for case in cases)
    positions = sorted({permute(goal, each) for homes in examples for each in with_aufs(homes)})
    while True:
        yield random_homes(chance.choice(positions), goal, chance)


def _before_step(met: str, unmet: str, chance: random.Random) -> bytes:
    kept, goal = goal_of(met).colours, goal_of(unmet).colours
    while True:
        homes = random_homes(kept, kept, chance)
        turned = [compose([homes, auf.permutation]) for auf in AUFS]
        if all(permute(goal, each) != goal for each in turned):
            return chance.choice(turned)
