"""Solves a legal puzzle by a method, and replays the answer."""

from unshuffle.engine import store
from unshuffle.errors import VerificationError
from unshuffle.messages import _
from unshuffle.solution import Solution
from unshuffle.tracker import Tracker
from unshuffle.twisty.permutations import permute
from unshuffle.twisty.schemes import homes
from unshuffle.twisty.stages import notes, runner
from unshuffle.twisty.stages.specs import Method
from unshuffle.twisty.state import State
from unshuffle.twisty.words import MISSES_THE_GOAL

BREADTHS = (1 / 16, 1 / 4, 1, 4, 16, 64)
"""With a time limit, the beam runs again and again, each time wider."""


def solve_in_stages(
    state: State,
    method: Method,
    how_to_hold: notes.HowToHold,
    tracker: Tracker,
    *,
    bottom: str | None = None,
    left_handed: bool = False,
) -> Solution:
    """Left-handed is the mirror image of the method."""
    store.cache().build_missing(runner.cached_tables(method), tracker)
    mirror = state.puzzle.reflection() if left_handed else None
    seen = state._with_colours(permute(state.colours, mirror)) if mirror else state
    scheme = seen.scheme
    start = homes(state.puzzle, seen.colours, scheme)
    assert start, "The caller checks that the puzzle is legal."
    has_beam = method.searched and not method.effort
    for breadth in BREADTHS if tracker.time and has_beam else (1,):
        found = runner.run(method, start, scheme, bottom or method.bottom, breadth, tracker)
        if not found:
            break
        if not tracker.best or found.length < tracker.best.length:
            stages = tuple(
                notes.stages_of(method, found.stages, state.colours, how_to_hold, mirror=mirror)
            )
            moves = " ".join(stage.moves for stage in stages if stage.moves)
            if not state.apply(moves).is_solved:
                raise VerificationError(MISSES_THE_GOAL.format(moves=moves, state=str(state)))
            length = state.notation.parse(moves).length()
            tracker.improve(Solution(moves=moves, length=length, stages=stages))
    if not tracker.best:
        raise tracker.reached(_("No answer was found in the time given."))
    return tracker.stamp(tracker.best)
