"""Reading and writing users' files, with errors that name the file and the cause."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO, TextIO

from unshuffle.errors import ParseError
from unshuffle.messages import _, sentences
from unshuffle.text import MAX_TEXT, plain

TEXT_EXPECTED = sentences(
    _("This command reads plain text. Save it as UTF-8, and a spreadsheet as CSV."),
    _("Photos of a cube go to: unshuffle cube scan PHOTO PHOTO"),
)
STANDARD_INPUT = _("Standard input")
_NOT_REPLACEABLE = (errno.EACCES, errno.EROFS, errno.EPERM, errno.EBUSY)
"""From renaming onto a file in a read-only or sticky folder, or onto one that is a mount point."""


def quoted(path: str | Path) -> str:
    """For a message. repr would double Windows's backslashes, and escape a Japanese space."""
    shown = "".join(
        each if each.isprintable() or each == "\u3000" else repr(each)[1:-1] for each in str(path)
    )
    return f'"{shown}"' if "'" in shown else f"'{shown}'"


@contextmanager
def file_errors(path: str | Path) -> Iterator[None]:
    """Turns a failure to read or write `path` into a ParseError."""
    try:
        yield
    except FileNotFoundError as error:
        raise ParseError(_("There is no file {path}.", path=quoted(path))) from error
    except OSError as error:
        # Windows says only "Permission denied" of a folder that is opened as a file.
        is_folder = sys.platform == "win32" and error.filename and Path(error.filename).is_dir()
        cause = os.strerror(errno.EISDIR) if is_folder else error.strerror
        raise ParseError(_("Can't use {path}: {cause}.", path=quoted(path), cause=cause)) from error


def read_file(path: str | Path, limit: int = MAX_TEXT) -> str:
    with file_errors(path), Path(path).open("rb") as file:
        return read_stream(file, quoted(path), limit)


def text_of(given: str | os.PathLike[str]) -> str:
    """Of a Python keyword that takes text, or the path of a file. A string is never a path."""
    return read_file(os.fspath(given)) if isinstance(given, os.PathLike) else plain(given)


def read_stream(stream: BinaryIO, name: str, limit: int = MAX_TEXT) -> str:
    return decode(stream.read(limit + 1), name, limit)


def decode(content: bytes, name: str, limit: int = MAX_TEXT) -> str:
    """One puzzle's bytes as text, with every line ending as a newline."""
    if len(content) > limit:
        cause = _("{name} is longer than the limit of {limit:,} bytes.", name=name, limit=limit)
        raise ParseError(sentences(cause, TEXT_EXPECTED))
    try:
        return "\n".join(content.decode("utf-8-sig").splitlines())
    except UnicodeDecodeError as error:
        raise ParseError(not_text(name)) from error


def not_text(name: str) -> str:
    return sentences(_("{name} is not UTF-8 text.", name=name), TEXT_EXPECTED)


def is_printable(text: str, stream: TextIO | None = None) -> bool:
    """Whether the encoding of `stream`, or else of standard output, has all of `text`."""
    try:
        text.encode((stream or sys.stdout).encoding or "utf-8")
    except UnicodeEncodeError:
        return False
    return True


def is_stream(path: Path) -> bool:
    """Whether `path` is a device, a pipe or an open descriptor, as /dev/stdout is."""
    return path.exists() and (not path.is_file() or str(path.parent) in ("/dev", "/dev/fd"))


def check_writable(path: Path) -> None:
    """Raises the ParseError that `write_file` would, as far as that is known before the work."""
    with file_errors(path):
        if path.is_dir():
            raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
        with suppress(FileNotFoundError):
            path.stat()  # raises on a loop of links
        folder = path.resolve().parent
        if not path.exists() and not folder.is_dir():
            raise ParseError(_("There is no folder {path}.", path=quoted(folder)))
        changed = path if path.exists() else folder
        if not os.access(changed, os.W_OK):
            raise ParseError(_("There is no permission to write to {path}.", path=quoted(changed)))


def write_file(path: Path, content: bytes) -> None:
    """Writes a file atomically where its folder allows that. Links and permissions are kept."""
    check_writable(path)
    with file_errors(path):
        if is_stream(path):
            with path.open("ab") as stream:
                stream.write(content)
            return
        try:
            _replace(path.resolve(), content)
        except OSError as error:
            if error.errno not in _NOT_REPLACEABLE:
                raise
            path.write_bytes(content)


def _replace(target: Path, content: bytes) -> None:
    temporary = target.with_name(f".unshuffle-{os.urandom(6).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            with suppress(FileNotFoundError, PermissionError):
                old = target.stat()
                temporary.chmod(old.st_mode)
                if hasattr(os, "chown"):
                    os.chown(temporary, old.st_uid, old.st_gid)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)


def unused_path(stem: str | Path, suffix: str) -> Path:
    """The first of STEM.SUFFIX, STEM-2.SUFFIX and so on that names nothing yet."""
    names = (f"{stem}{f'-{copy}' * (copy > 1)}{suffix}" for copy in count(1))
    return Path(next(name for name in names if not os.path.lexists(name)))
