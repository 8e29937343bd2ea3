"""The kernel that follows the borders of smooth patches, as kernels/api.h declares it."""

import ctypes
from ctypes import c_double, c_int32, c_void_p

import numpy as np

from unshuffle.engine import native
from unshuffle.scan.arrays import Array

ROUGHEST = 7
LEAST_SOLIDITY = 0.8
MOST_ELONGATION = 8
RIM = 2
"""The gradient at its rim takes a pixel or so from every side of a sticker."""


class Patch(ctypes.Structure):
    c_name = "unshuffle_patch"
    _fields_ = (
        ("x", c_double),
        ("y", c_double),
        ("stretch_x", c_double),
        ("stretch_y", c_double),
        ("area", c_double),
        ("solidity", c_double),
    )


class PatchesRequest(ctypes.Structure):
    c_name = "unshuffle_patches_request"
    _fields_ = (
        ("map_count", c_int32),
        ("width", c_int32),
        ("height", c_int32),
        ("roughness", c_void_p),
        ("least_area", c_double),
        ("most_area", c_double),
        ("least_solidity", c_double),
        ("most_elongation", c_double),
        ("rim", c_double),
    )


def convex_patches(
    roughness: Array, least_area: float, most_area: float, most: int
) -> tuple[Array, Array, Array]:
    """The middles, areas and stretches of the smooth patches in maps of roughness, 0 to 7."""
    framed = np.pad(roughness.astype(np.uint8), ((0, 0), (1, 1), (1, 1)), constant_values=ROUGHEST)
    count, height, width = framed.shape
    bounds = (least_area, most_area, LEAST_SOLIDITY, MOST_ELONGATION)
    request = PatchesRequest(count, width, height, framed.ctypes.data, *bounds, RIM)
    patches = (Patch * most)()
    found = native.library().unshuffle_find_patches(ctypes.byref(request), patches, most)
    if found < 0:
        raise MemoryError
    x, y, stretch_x, stretch_y, area, _ = (
        np.frombuffer(memoryview(patches)).reshape(most, -1)[:found].T
    )
    return x - 1 + 1j * (y - 1), area, stretch_x + 1j * stretch_y
