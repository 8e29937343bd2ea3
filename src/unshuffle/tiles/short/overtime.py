"""Work that must be finished for there to be any answer at all."""

from collections.abc import Iterator
from contextlib import contextmanager

from unshuffle.limits import Limits


@contextmanager
def overtime(limits: Limits) -> Iterator[Limits]:
    """`limits` without the deadline. Its clock runs on, and a cancel still stops the work."""
    patient = Limits(None, limits.threads, lambda progress: limits.report(progress.task))
    try:
        yield patient
    finally:
        limits.nodes += patient.nodes
