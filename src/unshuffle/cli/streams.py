"""Standard streams that may be closed, full, a broken pipe, or in a narrow encoding."""

import errno
import io
import os
import sys
from typing import TYPE_CHECKING

from unshuffle import windows

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

STDIN, STDOUT, STDERR = range(3)
UNWRITTEN = 1
"""The exit status when the answer couldn't be written."""
READER_LEFT = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)


class _Output(io.FileIO):
    """A failed write to standard output ends the command. One to standard error is dropped."""

    def write(self, data: "ReadableBuffer", /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            # What is still buffered would fail again at exit.
            _attach_null(self.fileno(), os.O_WRONLY)
            if self.fileno() == STDERR:
                return super().write(data)
            # A reader that has left, as `head` does, wants no more.
            if error.errno not in READER_LEFT:
                _report(error)
            raise SystemExit(UNWRITTEN) from error


def _report(error: OSError) -> None:
    # Imported late, as this module is loaded before Ctrl-C is handled.
    from unshuffle.cli.language import say
    from unshuffle.messages import _

    say(_("Can't write to standard output: {cause}.", cause=error.strerror), sys.stderr)


def prepare() -> None:
    """Makes `sys.stdin`, `sys.stdout` and `sys.stderr` safe to use."""
    # Python has None for a closed stream, and the next file opened would take its descriptor.
    # Standard output is attached read-only, so that writing to it still fails.
    for descriptor, stream, mode in (
        (STDIN, sys.stdin, os.O_RDONLY),
        (STDOUT, sys.stdout, os.O_RDONLY),
        (STDERR, sys.stderr, os.O_WRONLY),
    ):
        if stream is None:
            _attach_null(descriptor, mode)
    sys.stdin = sys.stdin or open(STDIN, closefd=False)  # noqa: SIM115
    # One ? for a character that the encoding lacks keeps the columns of a picture or table aligned.
    sys.stdout = _writer(STDOUT, sys.stdout, "replace")
    sys.stderr = _writer(STDERR, sys.stderr, "backslashreplace")


def _attach_null(descriptor: int, mode: int) -> None:
    null = os.open(os.devnull, mode)
    if null != descriptor:
        os.dup2(null, descriptor)
        os.close(null)
    os.set_inheritable(descriptor, True)


def _writer(descriptor: int, original: object, errors: str) -> io.TextIOWrapper:
    file = io.BufferedWriter(_Output(descriptor, "w", closefd=False))
    if not isinstance(original, io.TextIOWrapper):
        return io.TextIOWrapper(file, errors=errors, line_buffering=True)
    if windows.is_console(descriptor):
        # Python's own stream shows any character there, whatever the code page.
        windows.enable_escape_codes(descriptor)
        original.reconfigure(errors=errors)
        return original
    # Windows would use its legacy code page, which no command here reads back, and would make
    # a CSV's \r\n into \r\r\n.
    is_legacy = sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ
    encoding = "utf-8" if is_legacy else original.encoding
    by_line = original.line_buffering or original.write_through
    return io.TextIOWrapper(file, encoding, errors, newline="\n", line_buffering=by_line)
