"""Where a solve's time went, from the milliseconds of its moves."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from unshuffle.cube.coach.review.results import Pause
from unshuffle.cube.coach.review.smart_cubes import Timed

SHORTEST_PAUSE = 0.5
"""Seconds. For someone who turns slowly, a pause is at least two of their usual turns."""


class StageTimes(NamedTuple):
    seconds: float | None = None
    recognition: float | None = None
    pauses: tuple[Pause, ...] = ()


class Clock:
    """`usual` is the median of the seconds from one turn to the next."""

    def __init__(self, moves: Sequence[Timed]) -> None:
        turns = [at for at, each in enumerate(moves) if not each.move.is_rotation]
        waits = {b: moves[b].time - moves[a].time - moves[a].lasts for a, b in pairwise(turns)}
        self._moves, self._waits = moves, {turns[0]: 0} | waits
        self.usual = median(list(waits.values()) or [0]) / 1000
        self.seconds = self._seconds(0, len(moves))

    def between(self, first: int, last: int) -> StageTimes:
        """Of the moves from `first` up to `last`, each with the wait that came before it."""
        waits = {at - first: wait for at, wait in self._waits.items() if first <= at < last}
        least = 1000 * max(SHORTEST_PAUSE, 2 * self.usual)
        pauses = tuple(Pause(at, wait / 1000) for at, wait in waits.items() if wait >= least)
        return StageTimes(self._seconds(first, last), next(iter(waits.values()), 0) / 1000, pauses)

    def _seconds(self, first: int, last: int) -> float:
        spans = (self._waits.get(at, 0) + self._moves[at].lasts for at in range(first, last))
        return sum(spans) / 1000
