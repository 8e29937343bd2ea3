"""The executors that the command line uses: this machine's cores, or a Dask cluster."""

import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from unshuffle.errors import LimitError, ParseError

CLUSTER_PATIENCE = 30
"""Seconds to wait for a cluster's first worker."""

Result = TypeVar("Result")


class _DeafPool(ProcessPoolExecutor):
    """Its workers never hear Ctrl-C, even while they start, so only the parent reports it."""

    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            return super().submit(fn, *args, **kwargs)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def local_cores(workers: int) -> Iterator[Executor]:
    """Processes that end the moment this block or this process does, even in mid-search."""
    # Not forked: a lock that another thread holds would stay held in the child.
    context = multiprocessing.get_context("spawn")
    their_end, our_end = context.Pipe(duplex=False)
    with their_end, _DeafPool(workers, context, _follow_parent, (their_end,)) as pool, our_end:
        yield pool


def _follow_parent(lifeline: Connection) -> None:
    def exit_when_cut() -> None:
        with suppress(EOFError):
            lifeline.recv()
        os._exit(0)

    threading.Thread(target=exit_when_cut, daemon=True).start()


@contextmanager
def dask_cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """The executor of a running Dask scheduler, and how many threads its workers have."""
    try:
        import distributed
    except ImportError as error:
        install = 'In a clone of unshuffle, run: pip install ".[cluster]"'
        raise ParseError(f"--scheduler needs Dask. {install}") from error
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ParseError(f"No Dask scheduler answers at {address!r}: {error}.") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=CLUSTER_PATIENCE)
        except TimeoutError as error:
            raise LimitError(f"No worker joined {address} in {CLUSTER_PATIENCE} s.") from error
        # Not pure: Dask would merge two chunks that happen to hold the same lines.
        yield client.get_executor(pure=False), sum(client.nthreads().values())
