"""Ctrl-C: one KeyboardInterrupt however often it is pressed in a row, and never a traceback."""

import _thread  # not threading, whose import may be what Ctrl-C interrupted
import os
import signal
import sys
from time import monotonic, sleep

from unshuffle.cli import INTERRUPTED

GRACE = 2.0
"""Seconds for which a command may save its work and stop its workers undisturbed."""


class CtrlC:
    """The process's handler of SIGINT."""

    def __init__(self) -> None:
        self.pressed = False
        self._exiting = False
        self._ignored_until = 0.0

    def install(self) -> None:
        # A shell starts background jobs with SIGINT ignored, and they must stay so.
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, self._handle)
            sys.unraisablehook = self._retry

    def begin_exit(self) -> None:
        """From here on nothing would catch an exception, so Ctrl-C only ends an exit that hangs."""
        self._ignored_until = monotonic() + GRACE
        self._exiting = True

    def _handle(self, *_: object) -> None:
        if monotonic() < self._ignored_until:
            return
        if self._exiting:
            os._exit(INTERRUPTED)
        self.pressed = True
        self._ignored_until = monotonic() + GRACE
        raise KeyboardInterrupt

    def _retry(self, unraisable: "sys.UnraisableHookArgs") -> None:
        """Sends Ctrl-C again if it hit a finaliser, such as an import's, where Python drops it."""
        if unraisable.exc_type is not KeyboardInterrupt:
            sys.__unraisablehook__(unraisable)
            return
        self._ignored_until = 0.0
        _thread.start_new_thread(_press_again, ())


def _press_again() -> None:
    sleep(0.01)  # until the finaliser has returned
    if sys.platform == "win32":  # where os.kill would end the process
        signal.raise_signal(signal.SIGINT)
    else:
        os.kill(os.getpid(), signal.SIGINT)
