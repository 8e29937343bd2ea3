"""Solves the way people do. A method is a module with a list of STEPS, and one runner does all."""

import importlib

from unshuffle.cube.colours import solved_colours
from unshuffle.cube.finder.patterns import looks
from unshuffle.cube.geometry import permute, reflection
from unshuffle.cube.methods import notes, runner
from unshuffle.cube.state import Cube
from unshuffle.limits import Limits
from unshuffle.options import check_choice
from unshuffle.solution import Solution

USUAL_BOTTOMS = {"roux": None, "cfop": None, "beginner": "W"}
"""The methods, each with its bottom colour unless the user chooses. None is the best one."""
BREADTHS = (1 / 16, 1 / 4, 1, 4, 16, 64)
"""With a time limit, the beam runs again and again, each time wider."""


def solve_by_method(
    cube: Cube, method: str, limits: Limits, *, bottom: str | None, left_handed: bool
) -> Solution:
    """Solves a legal cube in stages. Left-handed is the mirror image of the method."""
    check_choice("method", method, USUAL_BOTTOMS)
    steps = importlib.import_module(f"{__name__}.{method}").STEPS
    seen = Cube(permute(cube.colours, reflection(0))) if left_handed else cube
    start = runner.Way(_homes(seen), seen.scheme)
    for breadth in BREADTHS if limits.time else (1,):
        way = runner.run(steps, start, bottom or USUAL_BOTTOMS[method], breadth, limits)
        if not way:
            break
        if not limits.best or way.length < limits.best.length:
            stages = tuple(notes.stages_of(steps, way.legs, cube, mirrored=left_handed))
            moves = " ".join(stage.moves for stage in stages if stage.moves)
            if not cube.apply(moves).is_solved:
                raise AssertionError(f"{moves} does not solve {cube}. Please report this.")
            limits.improve(Solution(moves=moves, length=way.length, stages=stages))
    if not limits.best:
        raise limits.reached("No answer was found in the time given.")
    return limits.stamp(limits.best)


def _homes(cube: Cube) -> bytes:
    """For each sticker, where it belongs."""
    home_of = {look: sticker for sticker, look in enumerate(looks(solved_colours(cube.scheme)))}
    return bytes(home_of[look] for look in looks(cube.colours))
