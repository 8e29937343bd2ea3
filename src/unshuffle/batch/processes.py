"""This machine's cores as an executor."""

import atexit
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from multiprocessing.reduction import ForkingPickler
from typing import Any, TypeVar

from unshuffle import quotas, windows
from unshuffle.engine.resources import PROCESS_BYTES, share_among
from unshuffle.errors import LimitError
from unshuffle.limits import every_core
from unshuffle.messages import _

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection
else:
    from multiprocessing.connection import Connection

Result = TypeVar("Result")


class WorkerDiedError(Exception):
    """A process died while it ran a task. `exit_code` is minus the signal, if one ended it."""

    def __init__(self, exit_code: int) -> None:
        if exit_code < 0:
            self.message = _("signal {number}", number=-exit_code)
        else:
            self.message = _("exit status {number}", number=exit_code)
        super().__init__(self.message)
        self.was_killed = sys.platform != "win32" and exit_code == -signal.SIGKILL


def default_workers() -> int:
    """One a core, or as many as a container's memory holds."""
    cap = quotas.memory()
    return every_core() if cap is None else max(1, min(every_core(), cap // PROCESS_BYTES - 1))


class Processes(ThreadPoolExecutor):
    """A pool in which each thread passes its tasks to a process. Shutdown kills the processes.

    In a ProcessPoolExecutor, one death fails every task and ends the pool. Here it fails one task.
    """

    def __init__(self, workers: int) -> None:
        # Starting the tracker unblocks Ctrl-C, so it must not be left to the first process.
        if sys.platform != "win32":
            resource_tracker.ensure_running()
        super().__init__(workers, initializer=_block_ctrl_c)
        self._workers = workers
        self._local = threading.local()
        self._alive: set[BaseProcess] = set()
        self._closed = False
        self._lock = threading.Lock()
        # At exit, multiprocessing would wait for the processes of a batch that was left open.
        atexit.register(self.shutdown)

    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        return super().submit(self._in_process, fn, args, kwargs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        with self._lock:
            self._closed = True
            for process in self._alive:
                process.kill()
        super().shutdown(cancel_futures=True)
        while self._alive:
            self._alive.pop().join()
        atexit.unregister(self.shutdown)

    def _in_process(self, *task: object) -> Any:
        pickled = ForkingPickler.dumps(task)
        process, pipe = getattr(self._local, "worker", None) or self._start()
        try:
            pipe.send_bytes(pickled)
            result, error = pipe.recv()
        except (EOFError, OSError):
            raise self._reap(process) from None
        if error:
            raise error
        return result

    def _start(self) -> tuple[BaseProcess, Connection]:
        # Not forked: a lock that another thread holds would stay held in the child.
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_work, args=(theirs, self._workers))
        with self._lock, theirs:
            if self._closed:
                raise LimitError(_("The batch has ended."))
            with windows.ignoring_ctrl_c():
                process.start()
            self._alive.add(process)
        # On Windows the pipe stays open if the process dies before it has taken its end.
        with suppress(EOFError, OSError):
            if ours in wait([ours, process.sentinel]):
                ours.recv()
                self._local.worker = process, ours
                return process, ours
        # No puzzle is to blame, as it has been given none.
        death = self._reap(process).message
        raise LimitError(_("A worker could not start ({death}).", death=death))

    def _reap(self, process: BaseProcess) -> WorkerDiedError:
        """Forgets a process that has died. Returns the error that says how it did."""
        self._local.worker = None
        with self._lock:
            self._alive.remove(process)
            process.join()
        return WorkerDiedError(process.exitcode or 0)


def _block_ctrl_c() -> None:
    """A process inherits this, so it never gets Ctrl-C, even while it starts."""
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])


def _work(pipe: Connection, workers: int) -> None:
    share_among(workers)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        pipe.send("ready")
        while True:
            task = pipe.recv_bytes()
            try:
                function, args, kwargs = ForkingPickler.loads(task)
                result = function(*args, **kwargs)
            except Exception as error:
                pipe.send((None, error))
            else:
                pipe.send((result, None))


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
