"""The optimal solver's kernels, as kernels/api.h declares them."""

import ctypes
from ctypes import POINTER, c_int32, c_int64, c_uint8, c_uint32, c_void_p
from functools import cache

from unshuffle.engine import native

MAX_CELLS = 25
MAX_GROUPS = 4
AUTOMATON_BYTES = 65536 * 4 * 2


class Pattern(ctypes.Structure):
    c_name = "unshuffle_tiles_pattern"
    _fields_ = (("index", c_void_p), ("table", c_void_p), ("homes", c_uint32), ("blank", c_int32))


class PatternRequest(native.Request):
    start = "unshuffle_tiles_build_pattern"
    _fields_ = (("pattern", Pattern), ("threads", c_int32))


class AutomatonRequest(native.Request):
    start = "unshuffle_tiles_build_automaton"
    _fields_ = (
        ("width", c_int32),
        ("height", c_int32),
        ("paths", c_int32),
        ("automaton", c_void_p),
    )


class Lookup(ctypes.Structure):
    c_name = "unshuffle_tiles_lookup"
    _fields_ = (
        ("cells", c_uint8 * MAX_CELLS),
        ("groups", c_int32),
        ("patterns", Pattern * MAX_GROUPS),
    )


class SearchRequest(native.Request):
    start = "unshuffle_tiles_search"
    _fields_ = (
        ("destinations", c_uint8 * MAX_CELLS),
        ("blank", c_int32),
        ("lookup_count", c_int32),
        ("lookups", POINTER(Lookup)),
        ("automaton", c_void_p),
        ("threads", c_int32),
        ("vectors", c_int32),
    )


@cache
def index(width: int, height: int, tiles: int) -> int:
    """The index for groups of so many tiles. It takes milliseconds to make, and is never freed."""
    make = native.library().unshuffle_tiles_index_new
    make.restype = c_void_p
    handle: int | None = make(width, height, tiles)
    if not handle:
        raise MemoryError
    return handle


@cache
def pattern_size(width: int, height: int, tiles: int) -> int:
    measure = native.library().unshuffle_tiles_pattern_size
    measure.restype = c_int64
    return int(measure(width, height, tiles))
