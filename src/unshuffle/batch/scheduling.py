"""Keeps an executor busy with a bounded amount of work, and puts the results back in order."""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    CancelledError,
    Executor,
    Future,
    wait,
)
from contextlib import contextmanager

from unshuffle.batch.chunks import CHUNK_SECONDS, described, stopped_at
from unshuffle.batch.entries import Entries, Entry
from unshuffle.batch.processes import WorkerDiedError
from unshuffle.errors import LimitError, MachineError, UnshuffleError, VerificationError
from unshuffle.messages import _, sentences
from unshuffle.solution import Record

LARGEST_CHUNK = 256
AHEAD_PER_WORKER = 4 * LARGEST_CHUNK
"""How far the work may run ahead of a slow puzzle whose record is due first."""

Chunk = list[tuple[int, Entry]]
Solved = tuple[list[Record], float]
"""The records of a chunk's first entries, and the seconds that they took."""


class Scheduler:
    """Sends entries to the workers in chunks. Entries are numbered from 0 as they are read.

    `lookup` may give an entry's record from an earlier run. `on_early` is told of each record that
    finishes before its turn. `on_progress` is told often how many are finished.

    A worker may die through no fault of its puzzles. So each is retried with nothing else running,
    and is blamed only if that worker dies too.
    """

    def __init__(
        self,
        solve_chunk: Callable[[list[Entry]], Solved],
        executor: Executor,
        workers: int,
        lookup: Callable[[int, Entry], Record | None] = lambda *_: None,
        on_early: Callable[[int, Entry, Record], None] = lambda *_: None,
        on_progress: Callable[[int], None] = lambda _: None,
        chunk_seconds: float = CHUNK_SECONDS,
    ) -> None:
        self._solve_chunk, self._executor, self._workers = solve_chunk, executor, workers
        self._lookup, self._on_early, self._on_progress = lookup, on_early, on_progress
        self._waiting: deque[tuple[int, Entry]] = deque()
        self._running: dict[Future[Solved], Chunk] = {}
        self._to_retry: Chunk = []
        self._retry: Future[Solved] | None = None
        self._finished: dict[int, tuple[Entry, Record]] = {}
        self._read = self._answered = 0
        self._chunk_size, self._chunk_seconds = 1, chunk_seconds
        self._more = True

    def records(self, entries: Entries) -> Generator[tuple[Entry, Record], None, None]:
        try:
            while self._more or self._answered < self._read:
                starved = self._read_from(entries)
                self._submit()
                self._collect(timeout=0.01 if starved else 0.1)
                while self._answered in self._finished:
                    yield self._finished.pop(self._answered)
                    self._answered += 1
                self._on_progress(self._answered + len(self._finished))
        finally:
            for future in self._running:
                future.cancel()

    def _read_from(self, entries: Entries) -> bool:
        """Reads what the idle workers need. Returns whether a pipe has no line ready."""
        wanted = (2 * self._workers - len(self._running)) * self._chunk_size
        most = self._answered + AHEAD_PER_WORKER * self._workers
        while self._more and len(self._waiting) < wanted and self._read < most:
            try:
                entry = next(entries)
            except StopIteration:
                self._more = False
                break
            if entry is None:
                return True
            if record := self._lookup(self._read, entry):
                self._finished[self._read] = entry, record
            else:
                self._waiting.append((self._read, entry))
            self._read += 1
        return False

    def _submit(self) -> None:
        if self._to_retry and not self._running:
            self._retry = self._start([self._to_retry.pop(0)])
        if self._to_retry or self._retry in self._running:
            return
        # Two chunks a worker: one to work on, and one ready for when it is done.
        while self._waiting and len(self._running) < 2 * self._workers:
            size = min(self._chunk_size, len(self._waiting))
            self._start([self._waiting.popleft() for _place in range(size)])

    def _start(self, chunk: Chunk) -> Future[Solved]:
        with _executor_errors():
            future = self._executor.submit(self._solve_chunk, [entry for _number, entry in chunk])
        self._running[future] = chunk
        return future

    def _collect(self, timeout: float) -> None:
        done = wait(self._running, timeout, FIRST_COMPLETED).done
        collected: Chunk = []
        for future in sorted(done, key=lambda future: self._running[future][0][0]):
            if collected and (future.cancelled() or future.exception() is not None):
                break  # the finished records are written before the failure is raised
            chunk = self._running.pop(future)
            for (number, entry), record in zip(chunk, self._records(future, chunk), strict=False):
                self._finished[number] = entry, record
                collected.append((number, entry))
        due = self._answered
        while due in self._finished:
            due += 1
        for number, entry in collected:
            if number > due:
                self._on_early(number, entry, self._finished[number][1])

    def _records(self, future: Future[Solved], chunk: Chunk) -> list[Record]:
        """The records of a chunk's first entries. The others go back to wait."""
        with _executor_errors():
            error = future.exception()
            if error and _is_worker_death(error):
                if future is self._retry:
                    return [_crash_record(chunk[0][1], error)]
                self._to_retry += chunk
                return []
            records, seconds = future.result()
        self._waiting.extendleft(reversed(chunk[len(records) :]))
        fitting = int(self._chunk_seconds * len(records) / max(seconds, 1e-6))
        self._chunk_size = max(1, min(fitting, 4 * self._chunk_size, LARGEST_CHUNK))
        return records


def _is_worker_death(error: BaseException) -> bool:
    # Dask's exception is known by its name, so that Dask needn't be imported.
    return isinstance(error, WorkerDiedError) or type(error).__name__ == "KilledWorker"


def _crash_record(entry: Entry, death: BaseException) -> Record:
    """The record of a puzzle whose retry killed its worker. A lack of memory is raised instead.

    The system ends a process with SIGKILL when memory runs out. Dask doesn't say how a worker died.
    """
    if isinstance(death, WorkerDiedError) and not death.was_killed:
        crash = LimitError(_("This puzzle crashed its worker ({death}).", death=death.message))
        return {"input": entry.name, **crash.to_dict()}
    cause = _("A worker was killed, most likely for lack of memory.")
    raise MachineError(sentences(cause, stopped_at(entry)))


@contextmanager
def _executor_errors() -> Iterator[None]:
    """Turns an executor's failure into a LimitError. Errors that stop a batch pass through."""
    try:
        yield
    except (UnshuffleError, VerificationError):
        raise
    except (BrokenExecutor, CancelledError) as error:
        raise LimitError(
            _("The batch lost a worker or its cluster ({error}).", error=described(error))
        ) from error
    except Exception as error:
        raise LimitError(
            _("The workers can't be given their work ({error}).", error=described(error))
        ) from error
