"""Keeps an executor busy with a bounded amount of work, and puts the results back in order."""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import contextmanager
from time import perf_counter

from unshuffle.batch.entries import Entries, Entry
from unshuffle.errors import LimitError, MachineError, OptionError, ParseError, UnshuffleError
from unshuffle.solution import Record, Solution

CHUNK_SECONDS = 0.05
"""Quick jobs travel together, about this much work at a time."""
LARGEST_CHUNK = 256
AHEAD_PER_WORKER = 4 * LARGEST_CHUNK
"""How far the work may run ahead of a slow puzzle whose record is due first."""

Solver = Callable[[str], Solution]
Chunk = list[tuple[int, Entry]]


def solve_chunk(solve: Solver, entries: list[Entry]) -> tuple[list[Record], float]:
    """What a worker runs. If the puzzles turn out slow, it hands back the rest unsolved."""
    started = perf_counter()
    records = []
    for entry in entries:
        try:
            if entry.fault:
                raise ParseError(entry.fault)
            records.append({"input": entry.name, **solve(entry.text).to_dict()})
        except (OptionError, MachineError):
            if not records:
                raise
            break  # what did finish is handed in first
        except UnshuffleError as error:
            records.append({"input": entry.name, **error.to_dict()})
        if perf_counter() - started > 4 * CHUNK_SECONDS:
            break
    return records, perf_counter() - started


class Flight:
    """The entries between being read and being answered. They are numbered from 0 as they come.

    `recall` may give an entry's record from an earlier run. `keep` is told of each record that is
    finished but must wait its turn. `tick` is told often how many are finished.
    """

    def __init__(
        self,
        solve: Solver,
        executor: Executor,
        workers: int,
        recall: Callable[[int, Entry], Record | None] = lambda *_: None,
        keep: Callable[[int, Entry, Record], None] = lambda *_: None,
        tick: Callable[[int], None] = lambda _: None,
    ) -> None:
        self._solve, self._executor, self._workers = solve, executor, workers
        self._recall, self._keep, self._tick = recall, keep, tick
        self._waiting: deque[tuple[int, Entry]] = deque()
        self._running: dict[Future[tuple[list[Record], float]], Chunk] = {}
        self._finished: dict[int, tuple[Entry, Record]] = {}
        self._read = self._answered = 0
        self._chunk_size = 1
        self._more = True

    def records(self, entries: Entries) -> Generator[tuple[Entry, Record], None, None]:
        try:
            while self._more or self._answered < self._read:
                starved = self._read_from(entries)
                self._submit()
                self._collect(timeout=0.01 if starved else 0.1)
                self._tick(self._answered + len(self._finished))
                while self._answered in self._finished:
                    yield self._finished.pop(self._answered)
                    self._answered += 1
        finally:
            for future in self._running:
                future.cancel()

    def _read_from(self, entries: Entries) -> bool:
        """Reads what the idle workers need. Returns whether a pipe ran dry."""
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
            if record := self._recall(self._read, entry):
                self._finished[self._read] = entry, record
            else:
                self._waiting.append((self._read, entry))
            self._read += 1
        return False

    def _submit(self) -> None:
        # Two chunks a worker: one to work on, and one ready for when it is done.
        while self._waiting and len(self._running) < 2 * self._workers:
            size = min(self._chunk_size, len(self._waiting))
            chunk = [self._waiting.popleft() for _ in range(size)]
            with _losses_named():
                future = self._executor.submit(
                    solve_chunk, self._solve, [entry for _, entry in chunk]
                )
            self._running[future] = chunk

    def _collect(self, timeout: float) -> None:
        done, _ = wait(self._running, timeout, FIRST_COMPLETED)
        news: Chunk = []
        for future in sorted(done, key=lambda future: self._running[future][0][0]):
            if news and (future.cancelled() or future.exception() is not None):
                break  # what did finish is written first
            chunk = self._running.pop(future)
            with _losses_named():
                records, seconds = future.result()
            for (number, entry), record in zip(chunk, records, strict=False):
                self._finished[number] = entry, record
                news.append((number, entry))
            self._waiting.extendleft(reversed(chunk[len(records) :]))
            fitting = int(CHUNK_SECONDS * len(records) / max(seconds, 1e-6))
            self._chunk_size = max(1, min(fitting, 4 * self._chunk_size, LARGEST_CHUNK))
        due = self._answered
        while due in self._finished:
            due += 1
        for number, entry in news:
            if number > due:
                self._keep(number, entry, self._finished[number][1])


@contextmanager
def _losses_named() -> Iterator[None]:
    try:
        yield
    except UnshuffleError:
        raise
    except Exception as error:
        cause = f"{type(error).__name__}: {error}".rstrip(": .")
        raise LimitError(f"The batch lost a worker or its cluster ({cause}).") from error
