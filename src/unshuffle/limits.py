"""What every solver obeys: time, threads, progress and cancellation."""

import math
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from time import perf_counter
from typing import Protocol, TypeVar

from unshuffle.errors import LimitError, OptionError
from unshuffle.options import check_callback, check_time, check_whole, shown
from unshuffle.solution import Solution

MAX_THREADS = 1024

SolutionT = TypeVar("SolutionT", bound=Solution)


@dataclass(frozen=True)
class Progress:
    """How the work stands. `fraction` runs from 0 to 1 where the end is known, as in a build."""

    task: str
    fraction: float | None = None
    nodes: int = 0
    lower_bound: int = 0
    best: Solution | None = None


OnProgress = Callable[[Progress], None]


class Cancel(Protocol):
    """A flag that stops the work once set, such as a `threading.Event`."""

    def is_set(self) -> bool: ...


def every_core() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Limits:
    """The limits of one solve, and how far it has come. The clock starts when this is made.

    A solver keeps `nodes` and `lower_bound` current and hands each better answer to `improve`, so
    that a cancel or Ctrl-C at any moment still has the best one.
    """

    def __init__(
        self,
        time: float | None = None,
        threads: int | None = None,
        progress: OnProgress | None = None,
        cancel: Cancel | None = None,
    ) -> None:
        check_time(time)
        check_callback("progress", progress)
        if cancel is not None and not callable(getattr(cancel, "is_set", None)):
            raise OptionError(f"cancel must be a threading.Event or the like, not {shown(cancel)}.")
        if threads is not None:
            check_whole("threads", threads, 1, MAX_THREADS, OptionError)
        self.time = time
        self.threads = self._build_threads = threads or every_core()
        self.nodes = 0
        self.lower_bound = 0
        self.best: Solution | None = None
        self._progress = progress
        self._cancel = cancel
        self._started = perf_counter()

    @property
    def elapsed(self) -> float:
        return perf_counter() - self._started

    @property
    def remaining(self) -> float:
        return math.inf if self.time is None else self.time - self.elapsed

    @contextmanager
    def off_the_clock(self) -> Iterator["Limits"]:
        """Limits for work that isn't counted, such as a build: no deadline, same cancel."""
        aside = Limits(None, self._build_threads, self._progress, self._cancel)
        aside.best, aside.nodes, aside.lower_bound = self.best, self.nodes, self.lower_bound
        try:
            yield aside
        finally:
            self._started += aside.elapsed

    @contextmanager
    def for_part(self, seconds: float | None) -> Iterator["Limits"]:
        """Limits with `seconds` to go, or with no deadline for work that there must be time for.

        This clock runs on, and its cancel still stops the work.
        """
        part = Limits(None, self.threads, lambda progress: self.report(progress.task))
        part.time, part.best = seconds, self.best
        try:
            yield part
        finally:
            self.nodes += part.nodes

    def stamp(self, solution: SolutionT) -> SolutionT:
        """`solution` with the nodes, the time and the lower bound as they stand."""
        bound = min(max(self.lower_bound, solution.lower_bound), solution.length)
        return replace(
            solution,
            optimal=bound == solution.length,
            lower_bound=bound,
            nodes=self.nodes,
            seconds=self.elapsed,
        )

    def improve(self, solution: Solution) -> None:
        """Keeps a replayed solution as the best so far."""
        self.best = solution

    def report(self, task: str, fraction: float | None = None) -> None:
        """Tells the caller how it goes, and stops if they cancelled. Call it every 50 ms or so."""
        if self._progress:
            self._progress(Progress(task, fraction, self.nodes, self.lower_bound, self._stamped()))
        if self._cancel and self._cancel.is_set():
            raise self.reached("Cancelled.")

    def reached(self, message: str) -> LimitError:
        """The error for a limit that came first, with the best answer so far."""
        return LimitError(message, self._stamped())

    def _stamped(self) -> Solution | None:
        return self.best and self.stamp(self.best)
