"""Kociemba's two-phase solver: about 20 moves, in milliseconds."""

import re
from collections.abc import Iterable, Iterator
from ctypes import c_int32, c_int64
from functools import cache
from typing import NamedTuple

from unshuffle.cube.algorithm import Algorithm
from unshuffle.cube.model.pieces import Pieces
from unshuffle.cube.moves import FACE_MOVES
from unshuffle.cube.solvers.two_phase_tables import (
    LARGE,
    SMALL,
    TINY,
    KernelCube,
    KernelPruningTables,
)
from unshuffle.engine import native, store
from unshuffle.engine.driver import Job
from unshuffle.tracker import Tracker

OPTIMAL_WITHIN = 9
"""A cube within this many moves of solved always gets an optimal solution."""
UNLIMITED = 1 << 62
NO_ANSWER = 99


_FACE_OF = "".join(move.letter for move in FACE_MOVES).ljust(256).encode()
_SAME_FACE_AGAIN = re.compile(rb"(.)\1|UDU|DUD|RLR|LRL|FBF|BFB")


class Effort(NamedTuple):
    """When to stop: at `target_length` once `min_nodes` are spent, or at `node_budget`.

    With `to_beat`, only shorter answers are looked for, and there may be none.
    """

    target_length: int
    min_nodes: int = 0
    node_budget: int = UNLIMITED
    to_beat: int = 0


USUAL = Effort(target_length=20, min_nodes=80_000, node_budget=30_000_000)
WITH_TINY_TABLE = Effort(target_length=20, min_nodes=80_000, node_budget=4_000_000)
FIVE_FACES = Effort(target_length=22, min_nodes=200_000, node_budget=30_000_000)
UNTIL_TIME_IS_UP = Effort(target_length=0)


class TwoPhaseSearch(native.Request):
    start = "unshuffle_search_two_phase"
    _fields_ = (
        ("proof_table", KernelPruningTables),
        ("search_table", KernelPruningTables),
        ("cube", KernelCube),
        ("moves", c_int32),
        ("optimal_within", c_int32),
        ("target_length", c_int32),
        ("min_nodes", c_int64),
        ("node_budget", c_int64),
        ("to_beat", c_int32),
        ("threads", c_int32),
        ("vectors", c_int32),
    )


def usual_effort(faces: str) -> Effort:
    return USUAL if len(faces) == 6 else FIVE_FACES


@cache
def move_set(faces: str) -> int:
    """A bit for each of FACE_MOVES that turns one of `faces`."""
    return sum(1 << number for number, move in enumerate(FACE_MOVES) if move.letter in faces)


def algorithm_of(numbers: Iterable[int]) -> Algorithm:
    return Algorithm(tuple([FACE_MOVES[number] for number in numbers]))


def answers(
    pieces: Pieces, faces: str, effort: Effort, tables: str, tracker: Tracker
) -> Iterator[Algorithm]:
    """Ever shorter solutions of a legal cube that turn only `faces`. The caller replays them."""
    cached = store.cache()
    proving, chosen = SMALL, LARGE if cached.wants_large(tables, LARGE.recipe) else SMALL
    if chosen is SMALL and effort == USUAL and SMALL.recipe in cached.in_background:
        proving, chosen, effort = TINY, TINY, WITH_TINY_TABLE
    proof_table = cached.open(proving.recipe, tracker)
    search_table = cached.open(chosen.recipe, tracker)
    request = TwoPhaseSearch(
        proving.over(proof_table),
        chosen.over(search_table),
        KernelCube.of(pieces),
        move_set(faces),
        OPTIMAL_WITHIN,
        *effort,
        tracker.threads,
        native.use_vectors(),
    )
    for numbers in Job(request, tracker, proves=True):
        # Few answers have turns to merge, so the quick test spares most of them `simplify`.
        may_merge = _SAME_FACE_AGAIN.search(bytes(numbers).translate(_FACE_OF))
        yield algorithm_of(numbers).simplify() if may_merge else algorithm_of(numbers)
