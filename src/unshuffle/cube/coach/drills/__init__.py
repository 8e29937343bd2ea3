"""Scrambles for practice: of a set's cases, or with a first step of an exact length."""

import random
from collections.abc import Iterable, Iterator

from unshuffle.cube.algorithm import Algorithm
from unshuffle.cube.coach.drills import lengths, sets
from unshuffle.cube.coach.drills.disguise import disguised
from unshuffle.errors import OptionError
from unshuffle.limits import Limits
from unshuffle.messages import _
from unshuffle.tracker import Tracker


def drill_scrambles(
    set_name: str | None,
    cases: Iterable[str] | None,
    goal: str | None,
    length: int | None,
    chance: random.Random,
    limits: Limits,
) -> Iterator[Algorithm]:
    """The options are those of `cube.scrambles`, and are checked before anything is drawn."""
    tracker = Tracker(limits)
    if set_name is not None and (goal is not None or length is not None):
        raise OptionError(_("Choose a set, or a goal and a length, but not both."))
    if set_name is not None:
        cubes = sets.cubes_of(set_name, cases, chance)
    elif cases is not None:
        raise OptionError(_("Cases need a set, such as pll."))
    elif goal is None or length is None:
        raise OptionError(_("A goal and a length go together, such as cross and 5."))
    else:
        cubes = lengths.cubes_at(goal, length, chance, tracker)
    return (disguised(homes, chance, tracker) for homes in cubes)
