"""The kernel library, as kernels/api.h declares it.

A structure that mirrors one of its structs is a `Request`, or names the struct in `c_name`.
"""

import ctypes
import os
import sys
from collections.abc import Iterable
from ctypes import POINTER, c_double, c_int32, c_uint64, c_void_p
from functools import cache
from pathlib import Path
from typing import ClassVar

from unshuffle import engine

FILE_NAME = "libkernels.dll" if sys.platform == "win32" else "libkernels.so"
RUNNING, FINISHED, OUT_OF_MEMORY = range(3)


class Request(ctypes.Structure):
    """The argument of a start function. A subclass mirrors one struct and names the function."""

    start: ClassVar[str]


class Report(ctypes.Structure):
    c_name = "unshuffle_report"
    _fields_ = (
        ("nodes", c_uint64),
        ("fraction", c_double),
        ("lower_bound", c_int32),
        ("unread", c_int32),
    )


@cache
def library() -> ctypes.CDLL:
    # An editable install keeps the sources and what was built from them in different folders.
    paths = (Path(folder, FILE_NAME) for folder in engine.__path__)
    kernels = ctypes.CDLL(str(next(path for path in paths if path.exists())))
    kernels.unshuffle_step.argtypes = (c_void_p, c_double, POINTER(Report))
    kernels.unshuffle_read.argtypes = (c_void_p, POINTER(c_int32))
    kernels.unshuffle_read.restype = POINTER(c_int32)
    kernels.unshuffle_free.argtypes = (c_void_p,)
    kernels.unshuffle_free.restype = None
    return kernels


def start(request: Request) -> int:
    """The handle of a new job."""
    function = getattr(library(), request.start)
    function.restype = c_void_p
    handle: int | None = function(ctypes.byref(request))
    if not handle:
        raise RuntimeError(f"{request.start} refused its request, or memory is short.")
    return handle


def use_vectors() -> bool:
    """Whether to run the AVX2 or NEON kernels. UNSHUFFLE_PORTABLE=1 turns them off."""
    return os.environ.get("UNSHUFFLE_PORTABLE") != "1" and bool(library().unshuffle_has_vectors())


def int32s(numbers: Iterable[int]) -> "ctypes.Array[c_int32]":
    """An array for a `POINTER(c_int32)` field. The request keeps it alive."""
    listed = list(numbers)
    return (c_int32 * len(listed))(*listed)
