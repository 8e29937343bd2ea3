"""Finds the cube in a photo, with no need of black borders or of an outline.

Patches on a lattice propose a face, a face proposes two cubes, and their poses are fitted to the
patches near its cells. The best has a patch in every cell, and edges only between cells.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from unshuffle.scan import poses
from unshuffle.scan.arrays import Array, Pixels
from unshuffle.scan.grid import SQUARE, Grid
from unshuffle.scan.patches import Patches, find_patches, log_colours, propose_faces

IMAGE_SIDES = (480, 800, 300, 1280)
"""The sizes to try a photo at, until one gives a sure fit."""
CLOSE_UP_SIDE = 480
LEAST_SIDE = 24
PROMISING_SCORE, PLAUSIBLE_SCORE, SURE_SCORE = 0.42, 0.5, 0.82
"""The scores at which a fit gets a closer look, is accepted, and ends the search."""
PLAUSIBLE_FACE_SCORE = 0.66
CHANCE_MATCHES = 0.3
"""The share of the cells beyond a grid that may hold a patch by chance."""
MAX_POSES = 10

OUTLINE = 1.5 * np.array(
    [[-1, -1, 1], [1, -1, 1], [1, -1, -1], [1, 1, -1], [-1, 1, -1], [-1, 1, 1]]
)
"""The corners around a cube, clockwise. Those at even places are at the end of an axis."""


Box = tuple[int, int, int, int]


@dataclass(frozen=True)
class GridFit:
    """`clarity` is how much each cell looks like a sticker, and `score` the whole, from 0 to 1.

    `has_more_rows` if the lattice has more than three cells a side.
    """

    grid: Grid
    clarity: Array
    score: float
    has_more_rows: bool


def find_grid(pixels: Pixels, *, face_on: bool) -> GridFit | None:
    """The best fit of three faces, or of one, if any is plausible."""
    height, width = pixels.shape[:2]
    fits: list[GridFit] = []
    for side in IMAGE_SIDES:
        if side > max(IMAGE_SIDES[0], 1.7 * max(width, height)):
            continue
        fit = _best_within(pixels, (0, 0, width, height), side, face_on)
        if fit:
            fits.append(fit)
        if fit and PROMISING_SCORE < fit.score < SURE_SCORE:
            closer = _best_within(pixels, _box_around(fit.grid), CLOSE_UP_SIDE, face_on)
            fits += [closer] if closer else []
        if any(fit.score > SURE_SCORE for fit in fits):
            break
    least = PLAUSIBLE_FACE_SCORE if face_on else PLAUSIBLE_SCORE
    return max((fit for fit in fits if fit.score > least), key=_score, default=None)


def _score(fit: GridFit) -> float:
    return fit.score


def _box_around(grid: Grid) -> Box:
    middle = grid.corners.mean()
    reach = 1.6 * abs(grid.corners - middle).max()
    left, top = (max(0, int(at - reach)) for at in (middle.real, middle.imag))
    return left, top, max(0, int(middle.real + reach)), max(0, int(middle.imag + reach))


def _best_within(pixels: Pixels, box: Box, side: int, face_on: bool) -> GridFit | None:
    """The best fit in part of the photo, which is looked at `side` pixels large."""
    left, top, right, bottom = box
    part = pixels[top:bottom, left:right]
    shorter, longer = sorted(part.shape[:2])
    if shorter * side <= LEAST_SIDE * longer:
        return None
    factor = side / longer
    blend = cv2.INTER_AREA if factor < 1 else cv2.INTER_CUBIC
    log_image = log_colours(cv2.resize(part, None, fx=factor, fy=factor, interpolation=blend))
    fit = max(_fits(log_image, face_on), key=_score, default=None)
    return fit and replace(fit, grid=Grid(fit.grid.scaled(1 / factor).corners + left + 1j * top))


def _fits(log_image: Array, face_on: bool) -> Iterator[GridFit]:
    patches = find_patches(log_image)
    faces = propose_faces(patches)
    if not len(faces[0]):
        return
    cells, beyond = (poses.FACE, poses.BEYOND_FACE) if face_on else (poses.CUBE, poses.BEYOND_CUBE)
    found = poses.face_poses(*faces) if face_on else poses.cube_poses(*faces)
    for reach in (0.5, 0.45, 0.4):
        found = found.refined(cells, patches, reach)
    found = _best_distinct_poses(found, cells, patches)
    for reach in (0.4, 0.3, 0.3):
        found = found.refined(cells, patches, reach)

    matched = np.sqrt(found.match(cells, patches, 0.3)[1])
    further = (found.match(beyond, patches, 0.3)[1] > 0.12).mean(1)
    for grid, filled, more in zip(_grids(found), matched, further, strict=True):
        if grid.is_convex():
            clarity = 0.35 * filled + 0.65 * _edge_contrast(log_image, grid)
            by_face = clarity.reshape(-1, 9).mean(1)
            score = 0.75 * by_face.mean() + 0.25 * by_face.min()
            if face_on:
                score *= _squareness(grid)
            yield GridFit(grid, clarity, float(score), bool(more > CHANCE_MATCHES))


def _best_distinct_poses(found: poses.Poses, cells: poses.Cells, patches: Patches) -> poses.Poses:
    """The poses that match the most patches, each once."""
    ranked = np.argsort(-found.match(cells, patches, 0.35)[1].sum(1), kind="stable")
    # Compare poses by moments of their cells, which don't depend on the order of the axes.
    at = found.project(cells.points)
    middle = at.mean(1)
    cubic = ((at - middle[:, None]) ** 3).mean(1)
    size = abs(found.axes).max(1)
    keep: list[int] = []
    for index in ranked:
        apart = abs(middle[keep] - middle[index]) + abs(size[keep] - size[index])
        apart += abs(cubic[keep] - cubic[index]) / size[index] ** 2 / 4
        if (apart > 0.2 * size[index]).all():
            keep.append(index)
            if len(keep) == MAX_POSES:
                break
    return found[np.array(keep)]


def _grids(found: poses.Poses) -> Iterator[Grid]:
    """Each pose's corners, starting from the top of the picture."""
    if found.axes.shape[1] == 2:
        for face in found.project(3 * np.c_[SQUARE.real, SQUARE.imag]):
            yield Grid(np.roll(face, -(face.real + face.imag).argmin()))
    else:
        for corners in found.project(np.vstack([[-1.5] * 3, OUTLINE])):
            near, outline = corners[0], corners[1:]
            far = 1 + 2 * np.sin(np.angle(outline[1::2] - near)).argmin()
            yield Grid(np.r_[near, np.roll(outline, -far)])


def _squareness(grid: Grid) -> float:
    """1 for a face seen from the front, and less for one seen from the side."""
    u, v = grid.corners[2:] - grid.corners[:2]
    return float(min(1, 4.2 * grid.areas[0] / (abs(u) ** 2 + abs(v) ** 2)))


def _edge_contrast(log_image: Array, grid: Grid) -> Array:
    """For each cell, from 0 to 1, how far it is of one colour and has an edge on every side."""
    along = np.linspace(-0.24, 0.24, 7)
    inside = grid.look(log_image, (along + 1j * along[:, None]).ravel())
    colour = np.median(inside, 1, keepdims=True)
    roughness = np.linalg.norm(inside - colour, axis=2).mean(1, keepdims=True)
    # The median along a side keeps a faint seam, and drops the grain of a table.
    strip = np.linspace(0.26, 0.62, 13) + 1j * along[:, None]
    profiles = np.median(grid.look(log_image, np.multiply.outer([1, 1j, -1, -1j], strip)), 2)
    edge = np.linalg.norm(profiles - profiles[:, :, :1], axis=3).max(2)
    contrast = np.log((edge + 0.001) / (roughness + 0.02)) / np.log(3.5)
    return np.asarray(np.clip(contrast, 0, 1).mean(1))
