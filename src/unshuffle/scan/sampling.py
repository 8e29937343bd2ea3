"""Takes the colour of each cell of a grid, and notes the signs that something covers it."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from unshuffle.scan.arrays import Array, Pixels
from unshuffle.scan.filters import colours_at, length, log_colours, median, resized
from unshuffle.scan.grid import Grid, areas, in_cells
from unshuffle.scan.patches import middle_cells
from unshuffle.scan.seams import SIDES, find_seams, outer_sides

UNJOINED_OVERLAP = 0.4
CELL_SIDE = 28
"""In pixels, about the size at which a cell's seams are looked for."""

_LINE = np.linspace(-0.27, 0.27, 13)
MIDDLE = (_LINE + 1j * _LINE[:, None]).ravel()
RIM = np.outer([0.28, 0.32, 0.36, 0.39], np.exp(2j * np.pi * np.arange(32) / 32)).ravel()
BEYOND = np.outer(SIDES, 0.6 + 1j * np.linspace(-0.5, 0.5, 7))
"""Points of a cell, in cells from its middle."""


class Samples(NamedTuple):
    """Face by face. `colours` are sRGB from 0 to 255, and the others run from 0 to 1.

    `occlusion` is how far a cell lacks a sticker's even colour or its outline. `overlap` is how far
    its colour runs on to beyond its face, as that of a finger must. `outside` is 1 if its
    middle is not in the picture.
    """

    colours: Array
    occlusion: Array
    overlap: Array
    outside: Array

    @classmethod
    def of_sensor(cls, colours: Array) -> "Samples":
        return cls(colours, *np.zeros((3, len(colours))))

    @classmethod
    def joined(cls, parts: Iterable["Samples"]) -> "Samples":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def take(self, cells: Array) -> "Samples":
        return Samples(*(each[cells] for each in self))


def sample(pixels: Pixels, grid: Grid, size: int) -> Samples:
    seen = colours_at(pixels, in_cells(grid.faces, MIDDLE, size)).astype(float)
    # Glare only adds white, so the darker part of a sticker is the truer.
    darker = np.argsort(seen.min(2), axis=1, kind="stable")[:, 10:70]
    colours = median(np.take_along_axis(seen, darker[..., None], 1), 1)
    marred = _unlike(seen, colours[:, None]).mean(1)
    colours = _without_logos(pixels, grid, size, colours, marred)
    if size > 3:
        colours = _beside_fingers(pixels, grid, size, colours)
    log_image, faces = close_up(pixels, grid, size)
    seams = find_seams(log_image, faces, size)
    seamless = np.clip((0.8 - seams.contrasts.mean(1)) / 0.4, 0, 1)
    overlap = _overlap(seams.heights, size)
    middles = in_cells(grid.faces, np.zeros(1), size)
    outside = (abs(np.c_[middles.real, middles.imag] / pixels.shape[1::-1] - 0.5) > 0.5).any(1)
    return Samples(colours, np.maximum(marred, seamless), overlap, outside.astype(float))


def _without_logos(pixels: Pixels, grid: Grid, size: int, colours: Array, marred: Array) -> Array:
    """A logo is in the middle of a centre, and the sticker around it is whiter."""
    centres = middle_cells(size, len(grid.faces))
    ring = colours_at(pixels, in_cells(grid.faces, RIM, size)[centres]).astype(float)
    whiter = np.argsort(ring.min(2), axis=1, kind="stable")[:, -len(RIM) // 3 :]
    around = median(np.take_along_axis(ring, whiter[..., None], 1), 1)

    middle = colours[centres]
    # One even patch may be a logo if it is grey or black. If coloured, the white is plastic.
    grey = np.ptp(middle, axis=1) < 0.3 * middle.max(1) + 6
    has_logo = (marred[centres] > 0.3) | (grey & _unlike(around, middle))
    has_logo &= np.ptp(around, axis=1) < 0.5 * around.max(1)
    colours = colours.copy()
    colours[centres[has_logo]] = around[has_logo]
    return colours


def _beside_fingers(pixels: Pixels, grid: Grid, size: int, colours: Array) -> Array:
    """Where a cell's colour goes on past the face and part of the cell has another, takes that.

    A fingertip hides most of a big cube's sticker, and the rules can't make up for two of a kind.
    """
    beyond = colours_at(pixels, in_cells(grid.faces, BEYOND, size))
    alike = (~_unlike(beyond, colours[:, None, None])).sum(2) >= 2
    goes_on = (alike & np.tile(outer_sides(size), (len(grid.faces), 1))).any(1)
    seen = colours_at(pixels, in_cells(grid.faces, 1.25 * MIDDLE, size))
    farthest = np.argsort(-length(seen - colours[:, None]), axis=1, kind="stable")[:, :25]
    other = median(np.take_along_axis(seen, farthest[..., None], 1), 1)
    return np.where((goes_on & _unlike(other, colours))[:, None], other, colours)


def _overlap(heights: Array, size: int) -> Array:
    """How far each cell is joined to what is outside its face, across sides that lack an edge."""
    edges = heights.reshape(-1, size, size, 4) + 0.02
    usual = median(edges.reshape(len(edges), -1), 1)[:, None, None, None]
    missing = np.clip(np.log(0.55 * usual / edges) / np.log(2.2), 0, 1)
    joined = np.ones((len(edges), size + 2, size + 2))
    face = joined[:, 1:-1, 1:-1]
    face[:] = 0
    for _ in range(size):
        right, below = joined[:, 1:-1, 2:], joined[:, 2:, 1:-1]
        left, above = joined[:, 1:-1, :-2], joined[:, :-2, 1:-1]
        # A finger's own outline can break the chain, so a side with no edge always counts a little.
        reached = np.maximum(np.stack([right, below, left, above], -1), UNJOINED_OVERLAP)
        face[:] = np.minimum(reached, missing).max(-1)
    return face.ravel()


def _unlike(seen: Array, colour: Array) -> Array:
    return np.asarray(length(seen - colour) > 12 + 0.18 * length(colour))


def close_up(pixels: Pixels, grid: Grid, size: int) -> tuple[Array, Array]:
    """The log colours of the cube alone, and its faces in them."""
    cell = np.sqrt(areas(grid.faces).mean()) / size
    left, top, right, bottom = grid.box(cell / 2, pixels.shape[1::-1])
    factor = 1 / max(1, round(cell / CELL_SIDE))
    faces = Grid(grid.corners - left - 1j * top).scaled(factor).faces
    return log_colours(resized(pixels[top:bottom, left:right], factor)), faces
