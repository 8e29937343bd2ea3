"""Looks for the seams round the cells of a grid, which tell a sticker from anything else."""

from typing import NamedTuple

import numpy as np

from unshuffle.scan.arrays import Array
from unshuffle.scan.filters import colours_at, length, median
from unshuffle.scan.grid import in_cells
from unshuffle.scan.patches import cell_centres

ALONG = np.linspace(-0.24, 0.24, 7)
INSIDE = (ALONG[::2] + 1j * ALONG[::2, None]).ravel()
INSIDE = np.r_[INSIDE, 0]
SIDES = np.array([1, 1j, -1, -1j])
STRIPS = np.multiply.outer(SIDES, np.linspace(0.26, 0.62, 13)[:, None] + 1j * ALONG)
"""Points that cross each side of a cell, in cells from its middle: [side, outward, along]."""
WIDE_STRIPS = np.multiply.outer(
    SIDES, np.linspace(0.2, 0.62, 15)[:, None] + 1j * np.linspace(-0.28, 0.28, 5)
)
"""The same, far enough apart along the side to show that an edge is slanted or curved."""
SAME_COLOUR = 0.2
"""The distance within which two log colours are alike."""


class Seams(NamedTuple):
    """For each side of each cell, the most that the colour changes on the way across it.

    `contrasts` run from 0 to 1, by how far that stands out from the cell's own grain.
    """

    heights: Array
    contrasts: Array


def find_seams(log_image: Array, faces: Array, size: int) -> Seams:
    inside = colours_at(log_image, in_cells(faces, INSIDE, size))
    grain = length(inside - median(inside, 1)[:, None]).mean(1, keepdims=True)
    # The median along a side keeps a faint seam, and drops the grain of a table.
    profiles = median(colours_at(log_image, in_cells(faces, STRIPS, size)), 3)
    heights = length(profiles - profiles[:, :, :1]).max(2)
    return Seams(heights, np.clip(np.log((heights + 0.001) / (grain + 0.02)) / np.log(3.5), 0, 1))


def continuation(log_image: Array, faces: Array, size: int) -> Array:
    """For each face, the share of its outline past which the colour goes on, as on a floor."""
    points = in_cells(faces, np.r_[0, 0.85 * SIDES], size).reshape(-1, size**2, 5)
    colours, beyond = colours_at(log_image, points), points[..., 1:]
    alike = length(colours[:, :, 1:] - colours[:, :, :1]) < SAME_COLOUR
    # Where the picture ends, nothing tells whether the floor does.
    height, width = log_image.shape[:2]
    shown = (abs(beyond.real / width - 0.5) < 0.5) & (abs(beyond.imag / height - 0.5) < 0.5)
    shown &= outer_sides(size)
    return np.asarray((alike & shown).sum((1, 2)) / np.maximum(shown.sum((1, 2)), 1))


def straightness(log_image: Array, faces: Array, size: int) -> Array:
    """For each face, from 0 to 1, how far the edges round its cells run along the grid's lines."""
    steps = length(np.diff(colours_at(log_image, in_cells(faces, WIDE_STRIPS, size)), axis=2))
    # On a straight edge, the steepest steps of all the crossings are equally far out.
    together, apart = median(steps, 3).max(2), steps.max(2).mean(2)
    return np.asarray((together / (apart + 0.001)).reshape(len(faces), -1).mean(1))


def outer_sides(size: int) -> Array:
    """For each side of each cell, whether it is on the face's outline."""
    return np.asarray((cell_centres(size)[:, None] / SIDES).real > size / 2 - 1)
