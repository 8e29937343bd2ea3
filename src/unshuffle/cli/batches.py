"""--batch: many puzzles in, one JSON line each out."""

import sys
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from typing import TypeGuard

from unshuffle.cli import output
from unshuffle.cli.progress import ProgressBar
from unshuffle.errors import ParseError
from unshuffle.limits import Limits, Progress, SolutionT
from unshuffle.solution import Record


def is_batch(batch: str | None, source: str | None, *batch_options: str | None) -> TypeGuard[str]:
    """Whether a `solve` command is a batch. Refuses options that don't go together."""
    if batch is None and any(option is not None for option in batch_options):
        raise ParseError("--output and --scheduler go with --batch.")
    if batch is not None and source is not None:
        raise ParseError("Give INPUT or --batch, not both.")
    return batch is not None


def run_batch(
    solve: "partial[SolutionT]",
    source: str,
    *,
    threads: int | None,
    saved_in: str | None,
    scheduler: str | None,
    each: Callable[[Record], None] | None = None,
) -> int:
    """Solves each line of a file, or each file of a folder. Returns the exit status.

    `solve` is a public solve function with its options bound. `each` sees every record, in order.
    """
    # Imported here, so that a single solve starts without multiprocessing.
    from unshuffle.batch import entries, executors, solving

    workers = Limits(solve.keywords.get("time"), threads).threads
    puzzles = entries.entries_in(source, saved_in)
    total = entries.count_in(source, saved_in) if sys.stderr.isatty() else None
    statuses: Counter[str] = Counter()
    with ExitStack() as stack:
        executor = None
        if scheduler is not None:
            executor, in_cluster = stack.enter_context(executors.dask_cluster(scheduler))
            workers = threads or in_cluster
        bar = stack.enter_context(ProgressBar())

        def tick(done: int) -> None:
            # Someone who types puzzles wants no bar among the answers.
            if total or saved_in:
                bar.show(Progress("Solving", total and done / total), f"{done:,} done")

        records = solving.solve_entries(solve, puzzles, executor, workers, saved_in, tick)
        for record in stack.enter_context(closing(records)):
            statuses[record["status"]] += 1
            if saved_in is None:
                output.print_json(record)
            if each:
                each(record)
    if saved_in is not None and sys.stderr.isatty():
        counts = ", ".join(f"{count:,} {status}" for status, count in statuses.most_common())
        print(f"{counts or 'No puzzles'}, in {saved_in}.", file=sys.stderr)
    return max((output.EXIT_STATUS.get(status, 2) for status in statuses), default=0)
