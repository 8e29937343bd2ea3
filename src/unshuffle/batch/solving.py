"""`batch.solve_all`: joins the entries, the executor and the output file."""

import inspect
import os
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Any

from unshuffle.batch.entries import Entries, Entry
from unshuffle.batch.executors import local_cores
from unshuffle.batch.flight import Flight
from unshuffle.batch.results import Results
from unshuffle.errors import OptionError, ParseError
from unshuffle.limits import every_core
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
    """
    if isinstance(puzzles, str):
        raise ParseError("A batch takes many puzzles, such as a list of strings, not one string.")
    if workers is not None:
        check_whole("workers", workers, 1, MAX_WORKERS, OptionError)
    solver = partial(solve, **options)
    # A wrong keyword fails here, not in every worker.
    inspect.signature(solve).bind("", **{"threads": 1, **options})
    return solve_entries(solver, map(_entry, puzzles), executor, workers, output)


def _entry(puzzle: object) -> Entry:
    text = str(puzzle).strip()
    return Entry(text, text, "Expected text, not bytes." if isinstance(puzzle, bytes) else "")


def solve_entries(
    solver: "partial[Any]",
    entries: Entries,
    executor: Executor | None,
    workers: int | None,
    output: str | os.PathLike[str] | None,
    tick: Callable[[int], None] = lambda _: None,
) -> Generator[Record, None, None]:
    workers = workers or every_core()
    solve = partial(solver, threads=solver.keywords.get("threads") or 1)
    with ExitStack() as stack:
        executor = executor or stack.enter_context(local_cores(workers))
        if output is None:
            with closing(Flight(solve, executor, workers, tick=tick).records(entries)) as records:
                yield from (record for _, record in records)
            return
        results = stack.enter_context(closing(Results(Path(output), what_is_asked(solver))))
        yield from results.resume(entries)
        flight = Flight(
            solve,
            executor,
            workers,
            results.recall,
            results.keep,
            lambda done: tick(results.resumed + done),
        )
        with closing(flight.records(entries)) as records:
            yield from (results.append(entry, record) for entry, record in records)
        results.finish()


def what_is_asked(solver: "partial[Any]") -> dict[str, object]:
    """The puzzle, and the options that differ from their defaults.

    So an option that a later release adds doesn't stop an old file from resuming.
    """
    parameters = inspect.signature(solver.func).parameters
    options = {
        name: float(value) if type(value) is int else value
        for name, value in solver.keywords.items()
        if name != "threads" and (name not in parameters or value != parameters[name].default)
    }
    return {"puzzle": ".".join(solver.func.__module__.split(".")[:2]), **options}
