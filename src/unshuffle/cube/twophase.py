"""Kociemba's two-phase solver: about 20 moves, in milliseconds."""

from collections.abc import Iterable, Iterator
from ctypes import c_int32, c_int64
from functools import cache
from typing import NamedTuple

from unshuffle.cube.algorithm import Algorithm
from unshuffle.cube.moves import FACE_MOVES
from unshuffle.cube.pieces import Pieces
from unshuffle.cube.twophase_tables import LARGE, SMALL, KernelCube, KernelTable
from unshuffle.engine import native, store
from unshuffle.engine.driver import Job
from unshuffle.limits import Limits

PROVED = 9
"""A cube within this many moves of solved always gets a shortest answer."""
FOR_EVER = 1 << 62
NO_ANSWER = 99


class Effort(NamedTuple):
    """When to stop: at `enough` moves once `work` nodes are spent, or after `patience` nodes."""

    enough: int
    work: int = 0
    patience: int = FOR_EVER


USUAL = Effort(enough=20, work=80_000, patience=30_000_000)
FIVE_FACES = Effort(enough=22, work=200_000, patience=30_000_000)
UNTIL_TIME_IS_UP = Effort(enough=0)


class Search(native.Request):
    start = "unshuffle_search_two_phase"
    _fields_ = (
        ("sound", KernelTable),
        ("fast", KernelTable),
        ("cube", KernelCube),
        ("moves", c_int32),
        ("prove", c_int32),
        ("enough", c_int32),
        ("work", c_int64),
        ("patience", c_int64),
        ("threads", c_int32),
        ("vectors", c_int32),
    )


def usual_effort(faces: str) -> Effort:
    return USUAL if len(faces) == 6 else FIVE_FACES


@cache
def move_set(faces: str) -> int:
    return sum(1 << number for number, move in enumerate(FACE_MOVES) if move.letter in faces)


def algorithm_of(numbers: Iterable[int]) -> Algorithm:
    return Algorithm(tuple([FACE_MOVES[number] for number in numbers]))


def answers(
    pieces: Pieces, faces: str, effort: Effort, tables: str, limits: Limits
) -> Iterator[Algorithm]:
    """Ever shorter ways to solve a legal cube by turning `faces`. The caller replays them."""
    cached = store.cache()
    shape = LARGE if cached.wants_large(tables, LARGE.recipe) else SMALL
    sound, fast = cached.open(SMALL.recipe, limits), cached.open(shape.recipe, limits)
    request = Search(
        SMALL.over(sound),
        shape.over(fast),
        KernelCube.of(pieces),
        move_set(faces),
        PROVED,
        *effort,
        limits.threads,
        native.use_vectors(),
    )
    for numbers in Job(request, limits, proves=True):
        yield algorithm_of(numbers).simplify()
