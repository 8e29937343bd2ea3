"""The progress bar."""

import math
import sys
from time import perf_counter
from typing import TYPE_CHECKING, Self

from unshuffle.cli.language import localised
from unshuffle.limits import Progress
from unshuffle.messages import _, message_in, series
from unshuffle.solution import Solution

if TYPE_CHECKING:
    import rich.progress

DELAY_SECONDS = 0.25
"""Work that ends within these seconds shows no bar, and doesn't replace the bar that is shown."""


class ProgressBar:
    """Shows progress on standard error if that is a terminal, and remembers the best answer."""

    def __init__(self) -> None:
        self.best: Solution | None = None
        self._due = perf_counter() + DELAY_SECONDS if sys.stderr.isatty() else None
        self._bar: rich.progress.Progress | None = None
        self._task = ""
        self._task_seen = -math.inf

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._bar:
            self._bar.stop()

    def show(self, progress: Progress, facts: str = "") -> None:
        self.best = progress.best or self.best
        if self._due is None or perf_counter() < self._due:
            return
        bar = self._bar = self._bar or _start_bar()
        if progress.task != self._task:
            if perf_counter() < self._task_seen + DELAY_SECONDS:
                return
            self._task = progress.task
            for task in bar.task_ids:
                bar.remove_task(task)
            name = localised(message_in(progress, "task"), sys.stderr)
            bar.add_task(name, total=None if progress.fraction is None else 1, facts="")
        self._task_seen = perf_counter()
        facts = localised(facts or _facts(progress), sys.stderr)
        bar.update(bar.task_ids[0], completed=progress.fraction, facts=facts)


def _facts(progress: Progress) -> str:
    facts = []
    if progress.best:
        facts.append(_("best {length:,} moves", length=progress.best._cost))
    if progress.lower_bound:
        facts.append(_("at least {bound:,}", bound=progress.lower_bound))
    return series(*facts)


def _start_bar() -> "rich.progress.Progress":
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        progress.TextColumn("{task.fields[facts]}", markup=False),
        console=Console(stderr=True),
        transient=True,
        speed_estimate_period=3600,
        # Rich would send answers to its own console, which is standard error.
        redirect_stdout=sys.stdout.isatty(),
    )
    bar.start()
    return bar
