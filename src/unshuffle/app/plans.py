"""Moves as the page plays them. Their count is made here, and nowhere in the page."""

from itertools import accumulate, takewhile

from unshuffle.app import stages as packed
from unshuffle.app.puzzles import PUZZLES
from unshuffle.cube.formats.links import link_in
from unshuffle.cube.model.geometry import THREE
from unshuffle.errors import ParseError
from unshuffle.messages import _
from unshuffle.solution import Record
from unshuffle.twisty.moves import Algorithm, Move
from unshuffle.twisty.notation import Notation
from unshuffle.twisty.state import State

MAX_MOVES = 1000
"""In a scramble that is shown, or a solution that is played."""


def playable(moves: str, notation: Notation) -> Algorithm:
    link = link_in(moves, PUZZLES)
    whole = notation.parse(link.solution or link.moves if link else moves)
    if len(whole) > MAX_MOVES:
        raise ParseError(_("The app plays at most {count:,} moves.", count=MAX_MOVES))
    return whole


def plan(
    start: State, whole: Algorithm, stages: str = "", metric: str = "stm", free_auf: bool = False
) -> Record:
    """Opening rotations become the way to hold the puzzle. The page plays the rest."""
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
    return {
        "start": start.apply(hold).colours,
        "moves": moves[len(hold) :],
        "length": sum(lengths),
        "stages": packed.unpack(stages, len(whole), hold),
    }


def _quarter_turns(move: Move) -> Record:
    """A 3x3x3's move as layers -1 to 1, turned anticlockwise, for clients with no description."""
    if move.puzzle != THREE:
        return {}
    axis, first, last, side = move.turn
    quarters = -side * (move.amount if move.amount < 3 else -1)
    return {"axis": axis, "layers": list(range(first - 1, last)), "quarters": quarters}
