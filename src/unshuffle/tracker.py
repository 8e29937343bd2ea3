"""How far a search has come: its clock, nodes, lower bound and best answer."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from time import perf_counter
from typing import TypeVar

from unshuffle.errors import LimitError, VerificationError
from unshuffle.limits import Limits, Phase, Progress, every_core
from unshuffle.messages import _, message_in
from unshuffle.solution import Solution

SolutionT = TypeVar("SolutionT", bound=Solution)
NO_LIMITS = Limits()


class Tracker:
    """The changing state of one search, held to its `limits`. The clock starts when this is made.

    A solver keeps `nodes` and `lower_bound` current and hands each better answer to `improve`, so
    that a cancel or Ctrl-C at any moment still has the best one. An answer that is shorter than
    the bound raises VerificationError, whichever comes first.

    `time` and `threads` start as the limits give them. Where those leave it open, a solver chooses.
    """

    def __init__(self, limits: Limits = NO_LIMITS) -> None:
        self.limits = limits
        self.time = limits.time
        self.threads = self._build_threads = limits.threads or every_core()
        self.phase: Phase = "searching"
        self.nodes = 0
        self.best: Solution | None = None
        self._lower_bound = 0
        self._started = perf_counter()

    @property
    def lower_bound(self) -> int:
        return self._lower_bound

    @lower_bound.setter
    def lower_bound(self, bound: int) -> None:
        if self.best:
            check_bound(bound, self.best._cost)
        self._lower_bound = bound

    @property
    def elapsed(self) -> float:
        return perf_counter() - self._started

    @property
    def remaining(self) -> float:
        return math.inf if self.time is None else self.time - self.elapsed

    @contextmanager
    def in_phase(self, phase: Phase) -> Iterator[None]:
        """Reports this phase meanwhile, as do the trackers that are made from this one."""
        before, self.phase = self.phase, phase
        try:
            yield
        finally:
            self.phase = before

    @contextmanager
    def off_the_clock(self) -> Iterator["Tracker"]:
        """A tracker for work that isn't counted, such as a build: no deadline, same cancel."""
        untimed = Tracker(replace(self.limits, time=None, threads=self._build_threads))
        untimed.best, untimed.nodes, untimed.lower_bound = self.best, self.nodes, self.lower_bound
        untimed.phase = self.phase
        try:
            yield untimed
        finally:
            self._started += untimed.elapsed

    @contextmanager
    def for_part(self, seconds: float | None) -> Iterator["Tracker"]:
        """A tracker for a subproblem that may take `seconds`, or any time if that is None.

        Its time and nodes count here, and a cancel stops it. Its lower bound is not passed up.
        """

        def report(progress: Progress) -> None:
            self.report(message_in(progress, "task"), progress.fraction, progress.phase)

        part = Tracker(Limits(None, self.threads, report))
        part.time, part.best, part._build_threads = seconds, self.best, self._build_threads
        part.phase = self.phase
        began = part._started
        try:
            yield part
        finally:
            self.nodes += part.nodes
            self._started += part._started - began  # its table builds aren't timed here either

    def for_share(self, start: float, end: float, task: str | None = None) -> "Tracker":
        """A tracker with no deadline, whose progress fills this one's from `start` to `end`.

        With `task`, all of its progress is reported under that name.
        """

        def report(progress: Progress) -> None:
            fraction = start + (end - start) * (progress.fraction or 0)
            self.report(task or message_in(progress, "task"), fraction, progress.phase)

        share = Tracker(Limits(None, self.threads, report))
        share.best, share.phase = self.best, self.phase
        return share

    def stamp(self, solution: SolutionT) -> SolutionT:
        """`solution` with the nodes, the time and the lower bound as they stand."""
        bound = max(self.lower_bound, solution.lower_bound)
        check_bound(bound, solution._cost)
        return replace(
            solution,
            optimal=solution._reaches_goal and bound == solution._cost,
            lower_bound=bound,
            nodes=self.nodes,
            seconds=self.elapsed,
        )

    def improve(self, solution: Solution) -> None:
        """Keeps a replayed solution as the best so far."""
        check_bound(self.lower_bound, solution._cost)
        self.best = solution

    def report(self, task: str, fraction: float | None = None, phase: Phase | None = None) -> None:
        """Tells the caller how it goes, and stops if they cancelled. Call it every 50 ms or so."""
        if self.limits.progress:
            best, phase = self._stamped(), phase or self.phase
            self.limits.progress(
                Progress(task, fraction, self.nodes, self.lower_bound, best, phase)
            )
        if self.limits.cancel and self.limits.cancel.is_set():
            raise self.reached(_("Cancelled."))

    def reached(self, message: str) -> LimitError:
        """The error for a limit that came first, with the best answer so far."""
        return LimitError(message, self._stamped())

    def _stamped(self) -> Solution | None:
        return self.best and self.stamp(self.best)


def check_bound(bound: int, length: int) -> None:
    if bound > length:
        raise VerificationError(
            _(
                "No answer was to be shorter than {bound:,} moves, yet one has {length:,}.",
                bound=bound,
                length=length,
            )
        )
