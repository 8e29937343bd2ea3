"""A deadline of its own for one part of a solve."""

from collections.abc import Iterator
from contextlib import contextmanager

from unshuffle.limits import Limits


@contextmanager
def budget(limits: Limits, seconds: float | None) -> Iterator[Limits]:
    """`limits` with `seconds` to go, or with no deadline, for work that there must be time for.

    The clock of `limits` runs on, and its cancel still stops the work.
    """
    part = Limits(None, limits.threads, lambda progress: limits.report(progress.task))
    part.time, part.best = seconds, limits.best
    try:
        yield part
    finally:
        limits.nodes += part.nodes
