"""A table: the recipe that makes it, and its bytes in memory."""

import ctypes
import mmap
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Self

from unshuffle.messages import _
from unshuffle.tracker import Tracker

BUILDING = _("Building tables (first use only)")


def _address_of(memory: mmap.mmap) -> int:
    """By Python's C API, since ctypes' own `from_buffer` refuses read-only memory."""
    view = (ctypes.c_void_p * 16)()  # room for a Py_buffer, whose first field is the address
    ctypes.pythonapi.PyObject_GetBuffer(ctypes.py_object(memory), view, 0)
    address = view[0] or 0
    release = ctypes.pythonapi.PyBuffer_Release
    release.restype = None
    release(view)
    return address


class Table:
    """Bytes that a kernel reads at `address`. Keep this object for as long as a job uses them."""

    def __init__(self, memory: mmap.mmap, size: int, *, verified: bool) -> None:
        # Huge pages halve the cost of a probe. Not every system has them.
        if sys.platform != "win32":
            with suppress(AttributeError, OSError):
                memory.madvise(mmap.MADV_HUGEPAGE)
        self.bytes = memoryview(memory)[:size]
        self.address = _address_of(memory)
        self.verified = verified

    @classmethod
    def blank(cls, size: int) -> Self:
        """Zeroed memory, aligned to a page."""
        return cls(mmap.mmap(-1, size, access=mmap.ACCESS_COPY), size, verified=True)


@dataclass(frozen=True)
class Recipe:
    """How to make one table.

    `name` is lower-case letters, digits and hyphens, and starts with the puzzle. Raise `version`
    whenever the bytes change. `build` fills a blank table of `size` bytes, using `scratch` more
    while it works. A `large` table is built only when asked for, and its checksum is not read at
    every open, so a kernel must stay within bounds whatever it holds. `task` is what a person sees
    while it is built and saved. One with a task of its own that is built only in memory counts as
    part of the search, and not as preparing.
    """

    name: str
    version: int
    size: int
    build: Callable[[Table, Tracker], object] = field(compare=False)
    summary: str = ""
    large: bool = False
    scratch: int = 0
    task: str = BUILDING
