"""What every solver obeys: time, threads, progress and cancellation."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, Protocol

from unshuffle import quotas
from unshuffle.errors import OptionError
from unshuffle.messages import PlainFields, _
from unshuffle.options import check_callback, check_time, check_whole, shown
from unshuffle.solution import Solution

MAX_THREADS = 1024

Phase = Literal["preparing", "waiting", "searching"]
"""Building or checking a table, waiting for one that another search builds, or the work itself."""


@dataclass(frozen=True)
class Progress(PlainFields):
    """How the work stands. `fraction` runs from 0 to 1 where the end is known, as in a build.

    `task` is for people, and its wording may change. A program goes by `phase`.
    """

    task: str
    fraction: float | None = None
    nodes: int = 0
    lower_bound: int = 0
    best: Solution | None = None
    phase: Phase = "searching"


OnProgress = Callable[[Progress], None]


class Cancel(Protocol):
    """A flag that stops the work once set, such as a `threading.Event`."""

    def is_set(self) -> bool: ...


def every_core() -> int:
    """Those that this process may use. Every search asks, so it avoids psutil's slow import."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(filter(None, (cores, quotas.cores())), default=1)


@dataclass(frozen=True)
class Limits:
    """What the caller of a solver asked for. A `Tracker` holds the search to it."""

    time: float | None = None
    threads: int | None = None
    progress: OnProgress | None = None
    cancel: Cancel | None = None

    def __post_init__(self) -> None:
        check_time(self.time)
        check_callback("progress", self.progress)
        if self.cancel is not None and not callable(getattr(self.cancel, "is_set", None)):
            raise OptionError(
                _(
                    "cancel must be a threading.Event or the like, not {value}.",
                    value=shown(self.cancel),
                )
            )
        if self.threads is not None:
            check_whole("threads", self.threads, 1, MAX_THREADS, OptionError)
