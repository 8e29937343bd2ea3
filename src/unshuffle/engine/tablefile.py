"""A table on disk: its bytes, then a label.

The label comes last so that the bytes start on a huge page, and so that a short file has none.
"""

import mmap
import os
import struct
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from unshuffle.engine.table import Table
from unshuffle.limits import Limits

MAGIC = b"unshuffle table\n"
LABEL = struct.Struct("<16sIQI")
CHUNK = 8 << 20
"""Bytes read or written between two looks at Ctrl-C."""


class Label(NamedTuple):
    magic: bytes
    version: int
    size: int
    checksum: int


def read(path: Path) -> tuple[Table, Label] | None:
    """Maps a file, or gives None if it is missing, unreadable or not of the size its label says."""
    try:
        with path.open("rb") as file:
            if os.fstat(file.fileno()).st_size <= LABEL.size:
                return None
            # ctypes refuses a read-only map. Nothing writes to this one, so its pages stay shared.
            memory = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)
    except OSError:
        return None
    label = Label(*LABEL.unpack(memory[-LABEL.size :]))
    if label.magic != MAGIC or label.size != len(memory) - LABEL.size:
        return None
    return Table(memory, label.size, verified=False), label


def checksum(table: Table, limits: Limits, task: str) -> int:
    crc = 0
    for chunk in _chunks(table, limits, task):
        crc = zlib.crc32(chunk, crc)
    return crc


def write(path: Path, table: Table, version: int, limits: Limits) -> None:
    """Saves a table whole or not at all. The caller holds its lock."""
    partial = path.with_suffix(".partial")
    try:
        with partial.open("wb") as file:
            crc = 0
            for chunk in _chunks(table, limits, f"Saving {path.stem}"):
                crc = zlib.crc32(chunk, crc)
                file.write(chunk)
            file.write(LABEL.pack(MAGIC, version, len(table.bytes), crc))
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _chunks(table: Table, limits: Limits, task: str) -> Iterator[memoryview]:
    size = len(table.bytes)
    for start in range(0, size, CHUNK):
        yield table.bytes[start : start + CHUNK]
        limits.report(task, min(1.0, (start + CHUNK) / size))
