"""The one loop that steps every search and every build."""

from collections.abc import Iterator
from ctypes import c_int32

from unshuffle.engine import native
from unshuffle.errors import MachineError
from unshuffle.messages import _
from unshuffle.tracker import Tracker

STEP_SECONDS = 0.03
"""How long a kernel may hold back Ctrl-C, a cancel and progress."""
SEARCHING = _("Searching")


class Job:
    """One run of a kernel. Iterate over it for its answers as they are found.

    The iteration ends when the kernel has `finished`, when the time in `tracker` is up, or after
    `seconds` if that is sooner. With `proves`, the kernel's lower bound holds for the whole puzzle
    and goes into `tracker`.
    """

    def __init__(
        self,
        request: native.Request,
        tracker: Tracker,
        task: str = SEARCHING,
        *,
        seconds: float | None = None,
        proves: bool = False,
    ) -> None:
        self.finished = False
        self.report = native.Report()
        self._request = request
        self._tracker = tracker
        self._task = task
        self._seconds = seconds
        self._proves = proves

    def __iter__(self) -> Iterator[list[int]]:
        return self._advance(pauses=False)

    def steps(self) -> Iterator[object]:
        """Runs it with a pause after every step, for a caller that has other work to do."""
        return self._advance(pauses=True)

    def _advance(self, *, pauses: bool) -> Iterator[list[int]]:
        kernels, tracker, report = native.library(), self._tracker, self.report
        allowed = (
            tracker.remaining if self._seconds is None else min(self._seconds, tracker.remaining)
        )
        ends = tracker.elapsed + allowed
        count = c_int32()
        handle = native.start(self._request)
        try:
            while True:
                counted = report.nodes
                step = max(0.0, min(STEP_SECONDS, ends - tracker.elapsed))
                state = kernels.unshuffle_step(handle, step, report)
                self.finished = state == native.FINISHED
                tracker.nodes += report.nodes - counted
                if self._proves:
                    tracker.lower_bound = max(tracker.lower_bound, report.lower_bound)
                for _answer in range(report.unread):
                    numbers = kernels.unshuffle_read(handle, count)
                    yield numbers[: count.value]
                if state == native.OUT_OF_MEMORY:
                    raise MachineError(
                        _("The machine ran out of memory."),
                        tracker.best and tracker.stamp(tracker.best),
                    )
                tracker.report(self._task, report.fraction or None)
                if self.finished or tracker.elapsed >= ends:
                    return
                if pauses:
                    yield []
        finally:
            kernels.unshuffle_free(handle)

    def run(self) -> list[list[int]]:
        """Runs to the end, and returns all the answers."""
        return list(self)
