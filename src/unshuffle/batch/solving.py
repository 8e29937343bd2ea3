"""`batch.solve_all`: joins the entries, the executor and the output file."""

import inspect
import os
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Any

from unshuffle.batch.chunks import CHUNK_SECONDS, CLUSTER_CHUNK_SECONDS, BatchEnded, solve_chunk
from unshuffle.batch.cluster import is_on_dask
from unshuffle.batch.entries import Entries, Entry, entry_of
from unshuffle.batch.processes import Processes, default_workers
from unshuffle.batch.results import Results
from unshuffle.batch.scheduling import Scheduler
from unshuffle.errors import OptionError, ParseError
from unshuffle.messages import _
from unshuffle.options import check_whole
from unshuffle.solution import Record, Solution

MAX_WORKERS = 100_000


def solve_all(
    solve: Callable[..., Solution],
    puzzles: Iterable[object],
    /,
    *,
    executor: Executor | None = None,
    workers: int | None = None,
    output: str | os.PathLike[str] | None = None,
    **options: Any,
) -> Generator[Record, None, None]:
    """Yields each puzzle's record, as `--json` prints it, with its `input`, in input order.

    `solve` is `cube.solve`, `tiles.solve` or `tree.solve`, and `options` are its keywords. Puzzles
    are text or values, and are read as they are needed. Each gets one thread, on `executor` or else
    on `workers` new processes, by default one a core. With an executor, `workers` is its size.

    With `output`, records are saved in that file. Those already there are not solved again.
    Closing the generator stops the searches, except on a ProcessPoolExecutor.
    """
    if isinstance(puzzles, str):
        raise ParseError(
            _("A batch takes many puzzles, such as a list of strings, not one string.")
        )
    if workers is not None:
        check_whole("workers", workers, 1, MAX_WORKERS, OptionError)
    solver = partial(solve, **options)
    # A wrong keyword fails here, not in every worker.
    inspect.signature(solve).bind("", **{"threads": 1, **options})
    return _records(solve_entries(solver, map(_entry, puzzles), executor, workers, output))


def _records(
    solved: Generator[tuple[Entry, Record], None, None],
) -> Generator[Record, None, None]:
    with closing(solved):
        yield from (record for _entry, record in solved)


def _entry(puzzle: object) -> Entry:
    text = str(puzzle).strip()
    if isinstance(puzzle, bytes):
        return Entry(text, text, _("Expected text, not {kind}.", kind="bytes"))
    return entry_of(text, text)


def solve_entries(
    solver: "partial[Any]",
    entries: Entries,
    executor: Executor | None,
    workers: int | None,
    output: str | os.PathLike[str] | None,
    on_progress: Callable[[int], None] = lambda _: None,
) -> Generator[tuple[Entry, Record], None, None]:
    workers = workers or default_workers()
    one_thread = partial(solver, threads=solver.keywords.get("threads") or 1)
    ended = BatchEnded()
    seconds = CLUSTER_CHUNK_SECONDS if is_on_dask(executor) else CHUNK_SECONDS
    solve = partial(
        solve_chunk, one_thread, ended=ended if _lacks_cancel(solver) else None, seconds=seconds
    )
    with ExitStack() as stack:
        executor = executor or stack.enter_context(Processes(workers))
        stack.callback(ended.set)
        if output is None:
            scheduler = Scheduler(
                solve, executor, workers, on_progress=on_progress, chunk_seconds=seconds
            )
            yield from scheduler.records(entries)
            return
        results = stack.enter_context(closing(Results(Path(output), _job_options(solver))))
        entries = yield from results.resume(entries)
        scheduler = Scheduler(
            solve,
            executor,
            workers,
            results.lookup,
            results.save_early,
            lambda done: on_progress(results.resumed + done),
            seconds,
        )
        with closing(scheduler.records(entries)) as records:
            yield from ((entry, results.append(entry, record)) for entry, record in records)
        results.finish()


def _lacks_cancel(solver: "partial[Any]") -> bool:
    """Whether the solver takes a `cancel` that the caller hasn't given."""
    cancel = inspect.signature(solver).parameters.get("cancel")
    return cancel is not None and cancel.default is None


def _job_options(solver: "partial[Any]") -> dict[str, object]:
    """The puzzle, and the options that differ from their defaults.

    So an option that a later release adds doesn't stop an old file from resuming.
    """
    parameters = inspect.signature(solver.func).parameters
    options = {
        name: float(value) if type(value) is int else value
        for name, value in solver.keywords.items()
        if name != "threads" and (name not in parameters or value != parameters[name].default)
    }
    # An inherited classmethod is defined elsewhere than its puzzle.
    module = getattr(solver.func, "__self__", solver.func).__module__
    return {"puzzle": ".".join(module.split(".")[:2]), **options}
