"""Reading and writing users' files, with errors that name the file and the cause."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from unshuffle.errors import ParseError
from unshuffle.text import MAX_TEXT


@contextmanager
def naming(path: str | Path) -> Iterator[None]:
    """Turns a failure to read or write `path` into a ParseError."""
    try:
        yield
    except FileNotFoundError as error:
        raise ParseError(f"There is no file {str(path)!r}.") from error
    except OSError as error:
        raise ParseError(f"Can't use {str(path)!r}: {error.strerror}.") from error


def read_file(path: str | Path, limit: int = MAX_TEXT) -> str:
    with naming(path), Path(path).open("rb") as file:
        return read_stream(file, repr(str(path)), limit)


def read_stream(stream: BinaryIO, name: str, limit: int = MAX_TEXT) -> str:
    return decode(stream.read(limit + 1), name, limit)


def decode(content: bytes, name: str, limit: int = MAX_TEXT) -> str:
    """One puzzle's bytes as text, with every line ending as a newline."""
    if len(content) > limit:
        raise ParseError(f"{name} is longer than the limit of {limit:,} bytes.")
    try:
        return "\n".join(content.decode("utf-8-sig").splitlines())
    except UnicodeDecodeError as error:
        raise ParseError(f"{name} is not UTF-8 text. Save it as UTF-8.") from error
