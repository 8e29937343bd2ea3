"""The optimal solver's kernels, as kernels/api.h declares them."""

import ctypes
from ctypes import POINTER, c_int32, c_int64, c_uint8, c_uint32, c_void_p
from functools import cache

from unshuffle.engine import native

MAX_CELLS = 25
MAX_GROUPS = 4
PUSH_CELLS, PUSH_TILES, PUSH_GROUP = 100, 24, 8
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


class PushPatternRequest(native.Request):
    start = "unshuffle_push_build_pattern"
    _fields_ = (
        ("width", c_int32),
        ("height", c_int32),
        ("tiles", c_int32),
        ("homes", c_uint8 * PUSH_GROUP),
        ("ends", POINTER(c_int32)),
        ("costs", POINTER(c_int32)),
        ("table", c_void_p),
    )


class PushGroup(ctypes.Structure):
    c_name = "unshuffle_push_group"
    _fields_ = (("table", c_void_p), ("tiles", c_int32), ("members", c_uint8 * PUSH_GROUP))


class PushLookup(ctypes.Structure):
    c_name = "unshuffle_push_lookup"
    _fields_ = (
        ("cells", c_uint8 * PUSH_CELLS),
        ("transposed", c_int32),
        ("group_count", c_int32),
        ("groups", POINTER(PushGroup)),
    )


class PushSearchRequest(native.Request):
    start = "unshuffle_push_search"
    _fields_ = (
        ("width", c_int32),
        ("height", c_int32),
        ("tiles", c_int32),
        ("cells", c_uint8 * PUSH_TILES),
        ("homes", c_uint8 * PUSH_TILES),
        ("blank", c_int32),
        ("end", c_int32),
        ("multi_tile", c_int32),
        ("lookup_count", c_int32),
        ("lookups", POINTER(PushLookup)),
        ("threads", c_int32),
    )
