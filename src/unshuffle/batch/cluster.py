"""A running Dask cluster as an executor."""

import logging
import sys
from collections.abc import Callable
from concurrent.futures import Executor, Future
from contextlib import suppress
from functools import partial
from time import monotonic, sleep
from typing import Any, TypeVar

from unshuffle.errors import LimitError, ParseError
from unshuffle.messages import _, sentences

WORKER_TIMEOUT = 30
"""Seconds to wait for a worker while a cluster has none."""
SCHEDULER_TIMEOUT = 30
POLL_SECONDS = 1.0

Result = TypeVar("Result")


class Cluster(Executor):
    """The cluster whose scheduler is at `address`. `note` prints a message for the user."""

    def __init__(self, address: str, note: Callable[[str], None]) -> None:
        try:
            import distributed
        except ImportError as error:
            install = _('In a clone of unshuffle, run: pip install ".[cluster]"')
            raise ParseError(sentences(_("--scheduler needs Dask."), install)) from error
        # Dask and its event loop log a traceback for each failure that is reported here.
        for logger in ("distributed", "distributed.client", "tornado.application", "asyncio"):
            logging.getLogger(logger).setLevel(logging.CRITICAL)
        dask: Any = distributed
        try:
            self._client = dask.Client(address, timeout=10, set_as_default=False)
        except (OSError, ValueError) as error:
            raise ParseError(
                _(
                    "No Dask scheduler answers at {address!r}: {cause}.",
                    address=address,
                    cause=str(error),
                )
            ) from error
        # Not pure: Dask would merge two chunks that happen to hold the same lines.
        self._executor = self._client.get_executor(pure=False)
        self._address, self._note = address, note
        self._polled = monotonic()

    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        # Dask's own future fails noisily if it is cancelled as its result comes, so this one can't
        # be cancelled. Closing the client cancels every task.
        future: Future[Result] = Future()
        future.set_running_or_notify_cancel()
        if self._client.status != "running":
            raise self._lost()
        self._executor.submit(fn, *args, **kwargs).add_done_callback(partial(self._relay, future))
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        with suppress(OSError):
            self._client.close(timeout=2)

    def wait_for_workers(self) -> int:
        """How many threads the workers have, once there is a worker."""
        ends = monotonic() + WORKER_TIMEOUT
        if threads := self._threads():
            return threads
        self._note(
            _(
                "{address} has no workers. Waiting up to {seconds} s for one.",
                address=self._address,
                seconds=WORKER_TIMEOUT,
            )
        )
        while not (threads := self._threads()):
            if monotonic() > ends:
                raise LimitError(
                    _(
                        "No worker joined {address} in {seconds} s.",
                        address=self._address,
                        seconds=WORKER_TIMEOUT,
                    )
                )
            sleep(POLL_SECONDS / 10)
        return threads

    def poll(self) -> None:
        """Call this often: Dask keeps a task for ever when no worker is left to run it."""
        if monotonic() > self._polled + POLL_SECONDS:
            self.wait_for_workers()
            self._polled = monotonic()

    def _threads(self) -> int:
        if self._client.status != "running":
            raise self._lost()
        try:
            return sum(self._client.nthreads(callback_timeout=SCHEDULER_TIMEOUT).values())
        except (OSError, RuntimeError) as error:
            raise self._lost() from error

    def _relay(self, future: Future[Result], task: Future[Result]) -> None:
        if error := self._lost() if task.cancelled() else task.exception():
            future.set_exception(error)
        else:
            future.set_result(task.result())

    def _lost(self) -> LimitError:
        return LimitError(_("The batch lost its scheduler at {address}.", address=self._address))


def is_on_dask(executor: Executor | None) -> bool:
    return isinstance(executor, Cluster) or type(executor).__module__.startswith("distributed.")


def watch_current_task() -> Callable[[], bool]:
    """On a worker: a check of whether Dask has cancelled the task that this thread is running.

    Dask can't interrupt a task, and has no call for this. When the client cancels, leaves or dies,
    the task's state becomes "cancelled". When the scheduler is lost, the worker closes. See
    https://distributed.dask.org/en/stable/worker-state.html
    """
    dask = sys.modules.get("distributed")
    if dask is None:
        return lambda: False
    try:
        worker = dask.get_worker()
    except ValueError:  # this thread isn't running a task of Dask's
        return lambda: False
    task = worker.state.tasks[worker.get_current_task()]
    return lambda: task.state == "cancelled" or worker.status.name in ("closing", "closed")
