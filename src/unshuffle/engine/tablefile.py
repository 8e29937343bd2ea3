"""A table on disk: its bytes, then a footer.

The footer comes last so that the bytes start on a huge page, and so that a short file has none.
"""

import mmap
import os
import struct
import sys
import zlib
from collections.abc import Iterator
from contextlib import suppress
from io import BufferedReader
from pathlib import Path
from typing import NamedTuple

from unshuffle.engine.table import Table
from unshuffle.messages import _
from unshuffle.tracker import Tracker

MAGIC = b"unshuffle table\n"
FOOTER = struct.Struct("<16sIQI")
CHUNK = 8 << 20
"""Bytes read or written between two checks for Ctrl-C and a cancel."""
ERROR_SHARING_VIOLATION = 32


class Footer(NamedTuple):
    magic: bytes
    version: int
    size: int
    checksum: int


def read(path: Path) -> tuple[Table, Footer] | None:
    """Maps a file, or gives None if it is missing, unreadable or not the size its footer says."""
    with suppress(OSError), path.open("rb") as file:
        if footer := _footer_in(file):
            return Table(_mapped(file, footer.size), footer.size, verified=False), footer
    return None


def read_footer(path: Path) -> Footer | None:
    """The footer that `read` would give, without the table."""
    with suppress(OSError), path.open("rb") as file:
        return _footer_in(file)
    return None


def _footer_in(file: BufferedReader) -> Footer | None:
    size = os.fstat(file.fileno()).st_size - FOOTER.size
    if size <= 0:
        return None
    file.seek(size)
    footer = Footer(*FOOTER.unpack(file.read(FOOTER.size).ljust(FOOTER.size)))
    return footer if (footer.magic, footer.size) == (MAGIC, size) else None


def _mapped(file: BufferedReader, size: int) -> mmap.mmap:
    if sys.platform != "emscripten":
        # Read-only, or Windows would reserve memory for a copy of it in every process.
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    # A browser's files can't be mapped. Each read makes a copy on the way, so they are short.
    memory = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
    file.seek(0)
    for start in range(0, size, CHUNK):
        file.readinto(memoryview(memory)[start : start + CHUNK])
    return memory


def has_footer(path: Path) -> bool:
    """Whether unshuffle wrote this file, whatever state its bytes are in."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                file.seek(-FOOTER.size, os.SEEK_END)
                return file.read(len(MAGIC)) == MAGIC
    return False


def checksum(table: Table, tracker: Tracker, task: str) -> int:
    crc = 0
    for chunk in _chunks(table, tracker, task):
        crc = zlib.crc32(chunk, crc)
    return crc


def write(path: Path, table: Table, version: int, tracker: Tracker) -> None:
    """Saves a table whole or not at all. The caller holds its lock."""
    partial = path.with_suffix(".partial")
    try:
        with partial.open("wb") as file:
            if sys.platform == "emscripten":  # a file in memory is copied whenever it grows
                file.truncate(len(table.bytes) + FOOTER.size)
            crc = 0
            for chunk in _chunks(table, tracker, _("Saving a table")):
                crc = zlib.crc32(chunk, crc)
                file.write(chunk)
            file.write(FOOTER.pack(MAGIC, version, len(table.bytes), crc))
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def check_replaceable(path: Path) -> None:
    """Windows can't replace or delete a file that any process has open or mapped."""
    try:
        path.rename(path)
    except OSError as error:
        if getattr(error, "winerror", None) == ERROR_SHARING_VIOLATION:
            error.strerror = _("a program is using it; close that first")
            raise


def _chunks(table: Table, tracker: Tracker, task: str) -> Iterator[memoryview]:
    size = len(table.bytes)
    for start in range(0, size, CHUNK):
        yield table.bytes[start : start + CHUNK]
        tracker.report(task, min(1.0, (start + CHUNK) / size), "preparing")
