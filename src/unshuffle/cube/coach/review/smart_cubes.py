"""Writes a smart cube's turns as the hands made them.

A smart cube reports quarter turns of its faces, named by their centres. It knows nothing of
rotations, and to it a slice is two opposite faces turning at once.
"""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from unshuffle.cube.algorithms.ergonomics import effort
from unshuffle.cube.coach.review.progress import Y_TURNS
from unshuffle.cube.coach.review.splitting import Split
from unshuffle.cube.model.geometry import FACES, IDENTITY
from unshuffle.cube.model.notation import NOTATION
from unshuffle.twisty.moves import Algorithm, Move
from unshuffle.twisty.permutations import compose, invert

AT_ONCE = 100
"""Milliseconds within which opposite faces make a slice."""
ONE_MOTION = 400
"""Milliseconds within which two quarter turns make a half turn."""


class Timed(NamedTuple):
    """A move that stands for several turns `lasts` from the time of the first to the last."""

    move: Move
    time: int
    lasts: int = 0


def is_from_smart_cube(moves: Algorithm, times: Sequence[int] | None) -> bool:
    return times is not None and all(move.letter in FACES for move in moves)


def with_half_turns(moves: Sequence[Timed]) -> list[Timed]:
    """U U as U2. Turns that undo each other are kept, as they were made."""
    joined: list[Timed] = []
    for each in moves:
        is_repeat = joined and joined[-1].move == each.move and each.move.amount != 2
        if is_repeat and each.time - joined[-1].time <= ONE_MOTION:
            began = joined[-1].time
            joined[-1] = Timed(each.move.by(2), began, each.time + each.lasts - began)
        else:
            joined.append(each)
    return joined


def as_turned(
    moves: Sequence[Timed], hold: bytes = IDENTITY, *, keeps_left: bool = False
) -> tuple[list[Timed], bytes]:
    """The turns as seen after the rotation `hold`, with slices, and how the cube is then held.

    With `keeps_left` the left layer is held still, as a first block is, so that L is r.
    """
    turned, at = [], 0
    while at < len(moves):
        move, rotation, count = _slice_at(moves, at, hold)
        if keeps_left and move.letter == "L":
            move, rotation = _with_rotation("r")[move.permutation]
        turned.append(Timed(move, moves[at].time, moves[at + count - 1].time - moves[at].time))
        hold, at = compose([hold, invert(rotation)]), at + count
    return with_half_turns(turned), hold


def _slice_at(moves: Sequence[Timed], at: int, hold: bytes) -> tuple[Move, bytes, int]:
    """The next move, the rotation that completes it, and how many turns it stands for."""
    burst = [NOTATION.seen_from(moves[at].move, hold)]
    for before, each in zip(moves[at : at + 3], moves[at + 1 : at + 4], strict=False):
        if each.move.axis != before.move.axis or each.time - before.time > AT_ONCE:
            break
        burst.append(NOTATION.seen_from(each.move, hold))
    for count in range(len(burst), 1, -1):
        if found := _with_rotation("MES").get(NOTATION.algorithm(burst[:count]).permutation):
            return *found, count
    return burst[0], IDENTITY, 1


@cache
def _with_rotation(letters: str) -> dict[bytes, tuple[Move, bytes]]:
    """By what they do together: each move of these letters, and each rotation after it."""
    moves = (move for move in NOTATION.moves.values() if move.letter in letters)
    return {
        compose([move.permutation, hold]): (move, hold) for move in moves for hold in NOTATION.holds
    }


def tidied(split: Split, recorded: Sequence[Timed]) -> list[Timed]:
    """The whole solve, each stage in the easiest hold that has its cross or first block down."""
    whole: list[Timed] = []
    hold, first = IDENTITY, 0
    for stage in (each for each in split.stages if each.moves):
        moves = recorded[first : first + len(stage.moves)]
        has_block = split.viewpoint.method == "roux" and stage.done > 0
        options = []
        # Some CMLL algorithms do turn the left block.
        grips = (True, False) if has_block and stage.done == 2 else (has_block,)
        for (rotation, rotations), keeps_left in product(NOTATION.holds.items(), grips):
            turned, after = as_turned(moves, compose([hold, rotation]), keeps_left=keeps_left)
            # Until the first stage is done, there is nothing to hold the cube by.
            judged = stage.end if stage.end and not stage.done else stage.start
            held = after if judged is stage.end else compose([hold, rotation])
            sides = Y_TURNS if split.viewpoint.method == "cfop" else [IDENTITY]
            if compose([invert(judged.standing.hold), held]) in sides:
                written = [*(Timed(move, moves[0].time) for move in rotations), *turned]
                counted = NOTATION.algorithm(each.move for each in (written if first else turned))
                options.append((effort(counted), written, after))
        _effort, written, hold = min(options, key=lambda option: option[0])
        whole += written
        first += len(moves)
    return whole
