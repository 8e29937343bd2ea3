"""Solves a cube that has a 2x2x2 block solved already, by turning only R, U and F."""

from contextlib import suppress
from dataclasses import replace

from unshuffle.cube.algorithm import rotations
from unshuffle.cube.checking import legal_pieces
from unshuffle.cube.model.colours import solved_colours
from unshuffle.cube.model.goals import pieces
from unshuffle.cube.solvers import two_phase
from unshuffle.cube.solvers.instance import Instance, best_within
from unshuffle.cube.solvers.tasks import task_for
from unshuffle.cube.state import Cube
from unshuffle.errors import LimitError, UnsolvableError
from unshuffle.limits import Limits
from unshuffle.messages import _
from unshuffle.solution import Solution
from unshuffle.tracker import Tracker
from unshuffle.twisty.colours import fits
from unshuffle.twisty.search.finder import Finder, FindOptions
from unshuffle.twisty.search.patterns import painted

BLOCK = pieces("DBL DB DL BL")
"""The stickers that R, U and F never move."""
SHORTEST_SECONDS, ANY_SECONDS = 2.0, 20.0


def solve_with_three_faces(cube: Cube, limits: Limits) -> Solution:
    """The answer starts with any rotations that put the block out of the way."""
    legal_pieces(cube)
    hold = next((each for each in rotations() if _has_block(cube.apply(each))), None)
    if hold is None:
        raise UnsolvableError(
            _(
                "This needs a 2x2x2 block that is solved already: one corner, with the three edges"
                " and three centres beside it. This cube has none, so choose another way."
            )
        )
    found = _around_block(cube.apply(hold), limits)
    return Solution(moves=str(hold + found.moves), length=found.length)


def _has_block(cube: Cube) -> bool:
    return fits(cube.colours, painted(solved_colours(cube.scheme), BLOCK))


def _around_block(cube: Cube, limits: Limits) -> Solution:
    """A shortest answer if that is quick to find, else any."""
    with suppress(LimitError):
        tracker = Tracker(replace(limits, time=SHORTEST_SECONDS))
        return Finder(FindOptions()).run(task_for(cube, "solved", "R U F"), tracker)
    tracker, instance = Tracker(replace(limits, time=ANY_SECONDS)), Instance(cube, None)
    for turns in two_phase.answers(instance.pieces, "URF", two_phase.FIVE_FACES, "small", tracker):
        tracker.improve(instance.replayed(turns))
    return best_within(None, tracker)
