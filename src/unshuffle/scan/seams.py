"""Looks for the seams round the cells of a grid, which tell a sticker from anything else."""

import numpy as np

from unshuffle.scan.arrays import Array
from unshuffle.scan.filters import colours_at, length, median
from unshuffle.scan.grid import in_cells

ALONG = np.linspace(-0.24, 0.24, 7)
INSIDE = (ALONG[::2] + 1j * ALONG[::2, None]).ravel()
INSIDE = np.r_[INSIDE, 0]
STRIPS = np.multiply.outer([1, 1j, -1, -1j], np.linspace(0.26, 0.62, 13)[:, None] + 1j * ALONG)
"""Points that cross each side of a cell, in cells from its middle: [side, outward, along]."""


def seam_contrasts(log_image: Array, faces: Array, size: int = 3) -> Array:
    """For each side of each cell, from 0 to 1, how far its edge stands out from the cell's grain."""
    inside = colours_at(log_image, in_cells(faces, INSIDE, size))
    grain = length(inside - median(inside, 1)[:, None]).mean(1, keepdims=True)
    edges = edge_heights(log_image, faces, size)
    return np.asarray(np.clip(np.log((edges + 0.001) / (grain + 0.02)) / np.log(3.5), 0, 1))


def edge_heights(log_image: Array, faces: Array, size: int = 3) -> Array:
    """For each side of each cell, the most that the colour changes on the way across it."""
    # The median along a side keeps a faint seam, and drops the grain of a table.
    profiles = median(colours_at(log_image, in_cells(faces, STRIPS, size)), 3)
    return np.asarray(length(profiles - profiles[:, :, :1]).max(2))
