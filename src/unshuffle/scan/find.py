"""Finds the cube in a photo, with no need of black borders or of an outline.

Patches on a lattice propose a face, a face proposes two cubes, and each cube is drawn toward the
patches near its cells. The best has a patch in every cell, and edges only between cells.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from unshuffle.scan import poses
from unshuffle.scan.arrays import Array, Pixels
from unshuffle.scan.grid import SQUARE, Grid
from unshuffle.scan.patches import Patches, cross, find_patches, propose_faces, slope_of

SIDES = (480, 800, 300, 1280)
"""The sizes to try a photo at, until one gives a sure fit."""
SURE = 0.78
PLAUSIBLE = 0.55
FINALISTS = 10

OUTLINE = 1.5 * np.array(
    [[-1, -1, 1], [1, -1, 1], [1, -1, -1], [1, 1, -1], [-1, 1, -1], [-1, 1, 1]]
)
"""The corners around a cube, clockwise. Those at even places are at the end of an axis."""


@dataclass(frozen=True)
class Fit:
    """`score` runs from 0 to 1. `goes_on` if the lattice has more than three cells a side."""

    grid: Grid
    score: float
    goes_on: bool


def find_grid(pixels: Pixels, *, face_on: bool) -> Fit | None:
    """The best fit of three faces, or of one, if any is plausible."""
    best = None
    longest = max(pixels.shape[:2])
    for side in SIDES:
        if side > max(SIDES[0], 1.7 * longest) or min(pixels.shape[:2]) * side < 24 * longest:
            continue
        factor = side / longest
        blend = cv2.INTER_AREA if factor < 1 else cv2.INTER_CUBIC
        resized = cv2.resize(pixels, None, fx=factor, fy=factor, interpolation=blend)
        for fit in _fits(resized, face_on):
            if fit.score > (best.score if best else PLAUSIBLE):
                best = Fit(fit.grid.scaled(1 / factor), fit.score, fit.goes_on)
        if best and best.score > SURE:
            break
    return best


def _fits(pixels: Pixels, face_on: bool) -> Iterator[Fit]:
    slope = slope_of(pixels)
    patches = find_patches(pixels, slope)
    faces = propose_faces(patches)
    if not len(faces[0]):
        return
    cells, beyond = (poses.FACE, poses.BEYOND_FACE) if face_on else (poses.CUBE, poses.BEYOND_CUBE)
    found = poses.face_poses(*faces) if face_on else poses.cube_poses(*faces)
    for reach in (0.5, 0.45, 0.4):
        found = found.refined(cells, patches, reach)
    found = _finalists(found, cells, patches)
    for reach in (0.4, 0.3, 0.3):
        found = found.refined(cells, patches, reach)

    matched = np.sqrt(found.match(cells, patches, 0.3)[1])
    further = (found.match(beyond, patches, 0.3)[1] > 0.12).mean(1)
    for grid, filled, more in zip(_grids(found), matched, further, strict=True):
        if grid.is_convex():
            by_face = (0.4 * filled + 0.6 * outlined(slope, grid)).reshape(-1, 9).mean(1)
            score = 0.7 * by_face.mean() + 0.3 * by_face.min()
            if face_on:
                score *= _squareness(grid)
            yield Fit(grid, float(score), bool(more > (0.3 if face_on else 0.45)))


def _finalists(found: poses.Poses, cells: poses.Cells, patches: Patches) -> poses.Poses:
    """The poses that match the most patches, each once."""
    ranked = np.argsort(-found.match(cells, patches, 0.35)[1].sum(1), kind="stable")
    # A pose is known by the middle of its cells and their spread, whichever axis comes first.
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
            if len(keep) == FINALISTS:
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
    return float(min(1, 2.1 * cross(u, v) / (abs(u) ** 2 + abs(v) ** 2)))


def outlined(slope: Array, grid: Grid) -> Array:
    """For each cell, from 0 to 1, how far it is smooth inside and has an edge on every side."""
    along = np.linspace(-0.22, 0.22, 5)
    inside = np.median(grid.look(slope, (along + 1j * along[:, None]).ravel()), 1)
    strip = np.linspace(0.3, 0.6, 9) + 1j * along[:, None]
    sides = grid.look(slope, np.multiply.outer([1, 1j, -1, -1j], strip))
    edge = np.sort(sides.max(3), 2)[..., 1]
    contrast = np.log((edge + 0.002) / (inside[:, None] + 0.004)) / np.log(4)
    return np.asarray(np.clip(contrast, 0, 1).mean(1))
