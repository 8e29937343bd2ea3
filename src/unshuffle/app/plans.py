"""Moves as the page plays them. Their count is made here, and nowhere in the page."""

from collections.abc import Sequence
from itertools import accumulate, takewhile

from unshuffle.app import stages as packed
from unshuffle.app.puzzles import PUZZLES
from unshuffle.cube import Cube
from unshuffle.cube.formats.links import link_in
from unshuffle.cube.model.geometry import THREE
from unshuffle.errors import ParseError
from unshuffle.messages import _
from unshuffle.solution import Record, Stage
from unshuffle.twisty.moves import Algorithm, Move
from unshuffle.twisty.notation import Notation
from unshuffle.twisty.state import State

MAX_MOVES = 1000
"""In a scramble that is shown, or a solution that is played."""
ONLY_BEGINNERS = "Bottom corner 1"
"""A stage that the beginner's method has for every size, and no other method has."""


def playable(moves: str, notation: Notation) -> Algorithm:
    link = link_in(moves, PUZZLES)
    whole = notation.parse(link.solution or link.moves if link else moves)
    if len(whole) > MAX_MOVES:
        raise ParseError(_("The app plays at most {count:,} moves.", count=MAX_MOVES))
    return whole


def plan(
    start: State,
    whole: Algorithm,
    stages: str = "",
    metric: str = "stm",
    free_auf: bool = False,
    by_rules: Sequence[Stage] = (),
) -> Record:
    """Opening rotations become the way to hold the puzzle. The page plays the rest.

    `by_rules` are the packed `stages` with their steps, if those are at hand.
    """
    hold = start.notation.algorithm(takewhile(lambda move: move.is_rotation, whole))
    free = (0, len(whole) - 1) if free_auf else ()
    lengths = [
        0 if at in free and move.letter == "U" else move.length(metric)
        for at, move in enumerate(whole)
    ]
    moves = [
        {"name": str(move), "length_so_far": total} | _quarter_turns(move)
        for move, total in zip(whole, accumulate(lengths), strict=True)
    ]
    listed = packed.unpack(stages, len(whole), hold)
    is_beginners = any(stage["name"]["en"] == ONLY_BEGINNERS for stage in listed)
    if isinstance(start, Cube) and (by_rules or is_beginners):
        from unshuffle.app.steps import stages_behind, steps_of

        found = steps_of(by_rules or stages_behind(start, whole), start, len(hold))
        for stage, steps in zip(listed, found, strict=False):
            stage["steps"] = steps
    return {
        "start": start.apply(hold).colours,
        "moves": moves[len(hold) :],
        "length": sum(lengths),
        "stages": listed,
    }


def _quarter_turns(move: Move) -> Record:
    """A 3x3x3's move as layers -1 to 1, turned anticlockwise, for clients with no description."""
    if move.puzzle != THREE:
        return {}
    axis, first, last, side = move.turn
    quarters = -side * (move.amount if move.amount < 3 else -1)
    return {"axis": axis, "layers": list(range(first - 1, last)), "quarters": quarters}
