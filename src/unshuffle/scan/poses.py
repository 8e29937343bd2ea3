"""Poses of a cube or of one face in a picture, many at once, and their fit to the patches.

A pose puts the point X at `middle + axes·X / (1 + depth·X)`. X is in cells from the middle of the
cube or face. A cube's axes run along its edges, away from the corner that is nearest the camera.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from unshuffle.scan.arrays import Array
from unshuffle.scan.filters import length
from unshuffle.scan.patches import Patches, cross, in_steps, shape_of

INVERSE_DISTANCE = 0.24
"""One over the usual distance of the camera, in sides of the cube: about 24 cm."""


@dataclass(frozen=True)
class Cells:
    """Where cells are, and the two axes that each one lies along."""

    points: Array
    sides: Array

    @property
    def size(self) -> int:
        """The number of cells along a side."""
        return round(2 * float(self.points.max()) + 1)


def face_cells(places: Array) -> Cells:
    return Cells(np.c_[places.real, places.imag], np.tile([0, 1], (len(places), 1)))


def cube_cells(places: Array, size: int) -> Cells:
    """The same places on each of the three near faces."""
    face = np.c_[np.full(len(places), -size / 2), places.real, places.imag]
    sides = [[(axis + 1) % 3, (axis + 2) % 3] for axis in range(3)]
    points = np.concatenate([np.roll(face, axis, 1) for axis in range(3)])
    return Cells(points, np.repeat(sides, len(places), 0))


class Matches(NamedTuple):
    """For each cell of each pose: its `offset` from the middle and its relative `distance` from the
    camera; the `way` to the likeliest patch, and from 0 to 1 how well that patch fits."""

    offset: Array
    distance: Array
    way: Array
    fit: Array


@dataclass(frozen=True)
class Poses:
    middle: Array
    axes: Array
    depth: Array

    def __getitem__(self, which: Array | slice) -> "Poses":
        return Poses(self.middle[which], self.axes[which], self.depth[which])

    def project(self, points: Array) -> Array:
        return np.asarray(self.middle[:, None] + self.axes @ points.T / self._distance(points))

    def moved(self, shifts: Array) -> "Poses":
        """The same view of space, with the middle of each cube or face at its shift."""
        farther = 1 + (self.depth * shifts).sum(1, keepdims=True)
        offset = (self.axes * shifts).sum(1, keepdims=True) / farther
        axes = (self.axes - offset * self.depth) / farther
        return Poses(self.middle + offset[:, 0], axes, self.depth / farther)

    def _distance(self, points: Array) -> Array:
        return np.asarray(np.maximum(1 + self.depth @ points.T, 0.2))

    def match(self, cells: Cells, patches: Patches, reach: float) -> Matches:
        distance = self._distance(cells.points)
        offset = self.axes @ cells.points.T / distance
        at = self.middle[:, None] + offset
        # The two sides of every cell, as the picture shows them.
        u, v = (
            (self.axes[:, side] - offset * self.depth[:, side]) / distance for side in cells.sides.T
        )
        area = np.maximum(cross(u, v), 1e-3)
        # The nearest in place and size together, by one product of matrices.
        mine = np.array([at.real, at.imag, 1.5 * np.sqrt(0.7 * area), np.ones(at.shape)], "f")
        theirs = [patches.middle.real, patches.middle.imag, 1.5 * np.sqrt(patches.area)]
        halves = np.array([*theirs, sum(each**2 for each in theirs) / -2], "f")
        nearest = patches[(mine.reshape(4, -1).T @ halves).argmax(1).reshape(at.shape)]

        way = nearest.middle - at
        displaced = abs(in_steps(way, u, v)) / reach
        unlike = abs(nearest.shape - shape_of(u**2 + v**2, area)) / 0.6
        missized = np.log(nearest.area / (0.6 * area)) / 1.1
        fit = np.maximum(1 - displaced**2 - unlike**2 - (missized**2) ** 2, 0) * nearest.rarity
        return Matches(offset, distance, way, fit)

    def refined(self, cells: Cells, patches: Patches, reach: float) -> "Poses":
        """One Gauss-Newton step toward the matching patches, and toward a true cube or square."""
        offset, distance, way, fit = self.match(cells, patches, reach)
        count, dimensions = self.axes.shape
        scale = np.sqrt((abs(self.axes) ** 2).sum(1, keepdims=True) / 2)
        axes, weight = self.axes / scale, np.sqrt(fit) / 0.05
        slack = 0.12 if dimensions == 3 else 1.0

        # The unknowns are the real parts of the middle and axes, their imaginary parts, and depth.
        across, down = slice(dimensions + 1), slice(dimensions + 1, 2 * dimensions + 2)
        rows = np.zeros((count, len(cells.points) + 1, 3 * dimensions + 2), complex)
        along = cells.points * (weight / distance)[..., None]
        rows[:, :-1, 0], rows[:, :-1, 1 : across.stop] = weight, along
        rows[:, :-1, down.stop :] = -(offset / scale)[..., None] * along
        # The last row: the axes of a true cube, through square pixels, have squares that sum to 0.
        rows[:, -1, 1 : across.stop] = 2 * axes / slack
        rows[..., down] = 1j * rows[..., across]
        wanted = np.hstack([way / scale * weight, -(axes**2).sum(1, keepdims=True) / slack])

        usual = _usual_depth(self.axes, cells.size) if dimensions == 3 else 0
        stiffness = np.repeat([4.0, 0.03**-2], [down.stop, dimensions])
        transposed = rows.conj().mT
        pull = (transposed @ wanted[..., None]).real
        pull[:, down.stop :, 0] += (usual - self.depth) * stiffness[-1]
        step = np.linalg.solve((transposed @ rows).real + np.diag(stiffness), pull)[..., 0]
        moved = (step[:, across] + 1j * step[:, down]) * scale
        deeper = step[:, down.stop :]
        return Poses(self.middle + moved[:, 0], self.axes + moved[:, 1:], self.depth + deeper)


def _usual_depth(axes: Array, size: int) -> Array:
    """Cubes of all sizes are about as large, so one with more rows is more cells away."""
    return INVERSE_DISTANCE / size * _line_of_sight(axes)


def _line_of_sight(axes: Array) -> Array:
    """The line of sight, along the cube's axes."""
    sight = cross(axes[:, [1, 2, 0]], axes[:, [2, 0, 1]])
    return np.asarray(sight / length(sight)[:, None])


def face_poses(middle: Array, u: Array, v: Array) -> Poses:
    return Poses(middle, np.c_[u, v], np.zeros((len(middle), 2)))


def cube_poses(faces: Poses, size: int) -> Poses:
    """The two cubes that each face could belong to: one on either side of it."""
    middle, (u, v) = faces.middle, faces.axes.T
    inward = np.sqrt(-(u**2) - v**2)
    axes = np.r_[np.c_[u, v, inward], np.c_[u, v, -inward]]
    axes *= np.where(_line_of_sight(axes) < 0, -1, 1)
    mirrored = cross(axes[:, 0], axes[:, 1]) < 0
    axes[mirrored] = axes[mirrored][:, [1, 0, 2]]
    depth = _usual_depth(axes, size)
    # So far all is measured from the middle of the face. The cube's is half a side behind.
    return Poses(np.r_[middle, middle], axes, depth).moved(np.array([0, 0, size / 2]))
