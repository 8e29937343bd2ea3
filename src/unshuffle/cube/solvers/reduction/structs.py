"""The structs of kernels/reduction, as kernels/api.h declares and describes them."""

import ctypes
from ctypes import POINTER, c_char_p, c_int32, c_uint32, c_uint64, c_void_p

from unshuffle.engine import native


class Coordinate(ctypes.Structure):
    c_name = "unshuffle_coordinate"
    _fields_ = (
        ("kind", c_int32),
        ("place_count", c_int32),
        ("places", c_char_p),
        ("codes", POINTER(c_uint64)),
        ("masks", POINTER(c_uint64)),
        ("values", c_int32),
        ("is_halved", c_int32),
        ("pairs", c_int32),
        ("is_even", c_int32),
        ("symmetry_count", c_int32),
        ("symmetries", c_char_p),
    )


class Heuristic(ctypes.Structure):
    c_name = "unshuffle_heuristic"
    _fields_ = (
        ("coordinate_count", c_int32),
        ("coordinates", POINTER(Coordinate)),
        ("table", c_void_p),
        ("weight", c_int32),
    )


class Moves(ctypes.Structure):
    c_name = "unshuffle_moves"
    _fields_ = (("count", c_int32), ("permutations", c_char_p))


class HeuristicBuild(native.Request):
    start = "unshuffle_build_heuristic"
    _fields_ = (
        ("moves", Moves),
        ("heuristic", Heuristic),
        ("goal_count", c_int32),
        ("goals", c_char_p),
        ("goal_moves", c_uint64),
        ("radius", c_int32),
        ("sweeps", c_int32),
        ("threads", c_int32),
    )


class Phase(ctypes.Structure):
    c_name = "unshuffle_phase"
    _fields_ = (
        ("moves", Moves),
        ("successors", POINTER(c_uint64)),
        ("heuristic_count", c_int32),
        ("heuristics", POINTER(Heuristic)),
        ("perimeter", c_void_p),
        ("perimeter_words", c_int32),
        ("variant_count", c_int32),
        ("variants", c_char_p),
        ("flip_count", c_int32),
        ("flips", c_char_p),
        ("width", c_int32),
        ("repeats", c_int32),
        ("wanted", c_int32),
        ("slack", c_int32),
    )


class PerimeterBuild(native.Request):
    start = "unshuffle_build_perimeter"
    _fields_ = (
        ("phase", Phase),
        ("goal_count", c_int32),
        ("goals", c_char_p),
        ("goal_moves", c_uint64),
    )


class PhasesSearch(native.Request):
    start = "unshuffle_search_phases"
    _fields_ = (
        ("state", c_char_p),
        ("phase_count", c_int32),
        ("phases", POINTER(Phase)),
        ("seed", c_uint32),
        ("threads", c_int32),
        ("vectors", c_int32),
    )
