"""A worker's task: solving a chunk of puzzles, until it is done or cancelled."""

import threading
from collections.abc import Callable
from time import perf_counter
from typing import Self

from unshuffle.batch.cluster import watch_current_task
from unshuffle.batch.entries import Entry
from unshuffle.errors import (
    LimitError,
    MachineError,
    OptionError,
    ParseError,
    UnshuffleError,
    VerificationError,
)
from unshuffle.limits import Cancel
from unshuffle.messages import _, sentences
from unshuffle.solution import Record, Solution

CHUNK_SECONDS = 0.05
"""Quick puzzles are sent to a worker together, about this much work at a time."""
CLUSTER_CHUNK_SECONDS = 0.5
"""A task on Dask costs its client, scheduler and worker about 20 ms, whatever its size."""

Solver = Callable[..., Solution]


class BatchEnded(threading.Event):
    """Set when a batch ends. Only threads share it: another process gets one that is never set."""

    def __reduce__(self) -> tuple[type[Self], tuple[()]]:
        return type(self), ()


class _ChunkCancel:
    """A solver's `cancel`: set once the batch has ended, or Dask has cancelled this task."""

    def __init__(self, ended: BatchEnded) -> None:
        self._ended = ended
        self._is_task_cancelled = watch_current_task()
        self._is_set = False

    def is_set(self) -> bool:
        # Dask may resume a cancelled task, but the search that was stopped has no valid result.
        self._is_set = self._is_set or self._ended.is_set() or self._is_task_cancelled()
        return self._is_set


def solve_chunk(
    solve: Solver,
    entries: list[Entry],
    ended: BatchEnded | None = None,
    seconds: float = CHUNK_SECONDS,
) -> tuple[list[Record], float]:
    """The records of the first entries, and the seconds taken.

    A chunk that takes far more than `seconds` returns early, so that the rest can be shared among
    the workers. With `ended`, `solve` is given a `cancel`.
    """
    started = perf_counter()
    cancel = _ChunkCancel(ended or BatchEnded())
    options: dict[str, Cancel] = {"cancel": cancel} if ended else {}
    records: list[Record] = []
    for entry in entries:
        try:
            outcome = _outcome(solve, entry, options)
        except (OptionError, MachineError, VerificationError):
            if not records:
                raise
            break  # the finished records are returned first, and this entry is sent again
        if cancel.is_set():
            break
        records.append({"input": entry.name, **outcome})
        if perf_counter() - started > 4 * seconds:
            break
    return records, perf_counter() - started


def _outcome(solve: Solver, entry: Entry, options: dict[str, Cancel]) -> Record:
    """A puzzle's record. A fault of the options, the machine or the tables is raised instead."""
    if entry.fault:
        return ParseError(entry.fault).to_dict()
    try:
        return solve(entry.text, **options).to_dict()
    except OptionError:
        raise
    except MachineError as error:
        raise MachineError(sentences(error.message, stopped_at(entry))) from error
    except VerificationError as error:
        raise VerificationError(sentences(error.cause, stopped_at(entry))) from error
    except UnshuffleError as error:
        return error.to_dict()
    except MemoryError as error:
        cause = _("The machine ran out of memory.")
        raise MachineError(sentences(cause, stopped_at(entry))) from error
    except (OSError, ImportError) as error:
        cause = _("A worker failed ({error}).", error=described(error))
        raise MachineError(sentences(cause, stopped_at(entry))) from error
    except Exception as error:
        cause = _("The solver failed on this puzzle ({error}).", error=described(error))
        return LimitError(sentences(cause, _("Please report this."))).to_dict()


def stopped_at(entry: Entry) -> str:
    return _("The batch stopped at {puzzle!r}.", puzzle=entry.excerpt)


def described(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".rstrip(": .")
