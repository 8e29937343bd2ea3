"""--batch: many puzzles in, one JSON line each out."""

import signal
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from typing import TypeGuard

from unshuffle.cli import output
from unshuffle.cli.progress import ProgressBar
from unshuffle.errors import ParseError
from unshuffle.limits import Limits, Progress
from unshuffle.messages import _, series
from unshuffle.solution import Record
from unshuffle.tracker import SolutionT


def is_batch(batch: str | None, source: str | None, *batch_options: str | None) -> TypeGuard[str]:
    """Whether a `solve` command is a batch. Refuses options that don't go together."""
    if batch is None and any(option is not None for option in batch_options):
        raise ParseError(_("--output and --scheduler go with --batch."))
    if batch is not None and source is not None:
        raise ParseError(_("Give INPUT or --batch, not both."))
    return batch is not None


def run_batch(
    solve: "partial[SolutionT]",
    source: str,
    *,
    threads: int | None,
    saved_in: str | None,
    scheduler: str | None,
    on_record: Callable[[str, Record], None] | None = None,
) -> int:
    """Solves each line of a file, or each file of a folder. Returns the exit status.

    `solve` is a public solve function with its options bound. `on_record` is given each puzzle's
    text and record, in order.
    """
    # Imported here, so that a single solve starts without multiprocessing.
    from unshuffle.batch import cluster, entries, solving

    workers = Limits(solve.keywords.get("time"), threads).threads
    puzzles = entries.entries_in(source, saved_in)
    total = entries.count_in(source, saved_in) if sys.stderr.isatty() else None
    statuses: Counter[str] = Counter()
    with _unwinding_on_sigterm(), ExitStack() as stack:
        executor = None
        if scheduler is not None:
            executor = stack.enter_context(cluster.Cluster(scheduler, _note))
            in_cluster = executor.wait_for_workers()
            workers = threads or in_cluster
        bar = stack.enter_context(ProgressBar())

        def on_progress(done: int) -> None:
            if executor:
                executor.poll()
            # Someone who types puzzles wants no bar among the answers.
            if total or saved_in:
                facts = _("{done:,} done", done=done)
                bar.show(Progress(_("Solving"), total and done / total), facts)

        records = solving.solve_entries(solve, puzzles, executor, workers, saved_in, on_progress)
        for entry, record in stack.enter_context(closing(records)):
            statuses[record["status"]] += 1
            if saved_in is None:
                output.print_json(record)
            if on_record:
                on_record(entry.text, record)
    if not statuses:
        _note(_("The input has no puzzles. Blank lines and lines that start with # don't count."))
    elif saved_in is not None and sys.stderr.isatty():
        counts = series(*(_tally(*each) for each in statuses.most_common()))
        _note(_("{counts}, in {path}.", counts=counts, path=saved_in))
    return max((output.EXIT_STATUS.get(status, 2) for status in statuses), default=0)


def _tally(status: str, count: int) -> str:
    """The status stays as the records spell it."""
    return _("{count:,} {status}", count=count, status=status)


def _note(text: str) -> None:
    output.say(text, sys.stderr)


class _Terminated(BaseException):
    pass


@contextmanager
def _unwinding_on_sigterm() -> Iterator[None]:
    """SIGTERM still ends the process, but the workers and the progress bar go first."""

    def unwind(*signalled: object) -> None:
        raise _Terminated

    previous = signal.signal(signal.SIGTERM, unwind)
    try:
        yield
    except _Terminated:
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTERM)
    finally:
        signal.signal(signal.SIGTERM, previous)
