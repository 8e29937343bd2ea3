"""The grid of stickers in a photo: one, two or three faces, given by their corners."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from unshuffle.errors import ParseError
from unshuffle.messages import _, sentences
from unshuffle.scan.arrays import Array
from unshuffle.scan.patches import cell_centres, cross

NEAR, FAR, RIGHT, LOWER_RIGHT, BOTTOM, LOWER_LEFT, LEFT = range(7)
FACES_OF = {
    7: [
        [FAR, RIGHT, NEAR, LEFT],
        [NEAR, RIGHT, LOWER_RIGHT, BOTTOM],
        [LEFT, NEAR, BOTTOM, LOWER_LEFT],
    ],
    6: [[0, 1, 2, 3], [5, 0, 3, 4]],
    4: [[0, 1, 2, 3]],
}
"""By the number of corners, each face's own, clockwise from its first sticker."""
HOW_TO_PLACE = {
    7: _("Give the near corner, then the top one, then go round clockwise."),
    6: _("Start at one end of the edge between the two faces, then go round clockwise."),
    4: _("Give the top left corner, then go round clockwise."),
}

SQUARE = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]) / 2

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""


@dataclass(frozen=True)
class Grid:
    """The seven corners of three faces, the six of two, or the four of one."""

    corners: Array

    @classmethod
    def given(cls, corners: Sequence[Sequence[float]], size: tuple[int, int]) -> Self:
        """The grid of the corners that a caller placed in a photo of `size`."""
        try:
            points = np.array(corners, float)
        except (TypeError, ValueError, OverflowError):
            points = np.empty(0)
        if points.shape[1:] != (2,) or len(points) not in FACES_OF:
            raise ParseError(
                _(
                    "Give 7 corners for three faces, 6 for two or 4 for one,"
                    " each as x and y in pixels."
                )
            )
        if not (abs(points / size - 0.5) < 0.75).all():
            raise ParseError(
                _(
                    "A corner is outside the photo, which is {width} by {height}.",
                    width=size[0],
                    height=size[1],
                )
            )
        grid = cls(points @ [1, 1j])
        if not are_convex(grid.faces).all():
            raise ParseError(sentences(_("The corners make no cube."), HOW_TO_PLACE[len(points)]))
        return grid

    @classmethod
    def of_faces(cls, faces: Array) -> Self:
        """The grid, from the top of the picture, of faces that each start at their shared corner.

        They come in clockwise order, so each one's last corner is the next one's second.
        """
        if len(faces) == 1:
            return cls(np.roll(faces[0], -(faces[0].real + faces[0].imag).argmin()))
        if len(faces) == 2:
            outline = np.r_[faces[0], faces[1, 2:]]
            return cls(np.roll(outline, 3 * int(outline[3].imag < outline[0].imag)))
        near, outline = faces[0, 0], faces[:, 1:3].ravel()
        far = 1 + 2 * np.sin(np.angle(outline[1::2] - near)).argmin()
        return cls(np.r_[near, np.roll(outline, -far)])

    @property
    def faces(self) -> Array:
        return np.asarray(self.corners[FACES_OF[len(self.corners)]])

    def facelets(self, size: int) -> Array:
        """Those that the cells are laid out as: of U, of R and F, or of U, R and F."""
        count = len(self.faces)
        return np.asarray(np.arange(count * size**2) + (size**2 if count == 2 else 0))

    def scaled(self, factor: float) -> "Grid":
        return Grid((self.corners + 0.5 + 0.5j) * factor - 0.5 - 0.5j)

    def box(self, margin: float, size: tuple[int, ...]) -> Box:
        """The part of a picture of `size` that holds the grid. It is never empty."""
        points = np.c_[self.corners.real, self.corners.imag]
        first = np.clip(points.min(0) - margin, 0, np.subtract(size, 1)).astype(int)
        left, top = first.tolist()
        right, bottom = np.clip(points.max(0) + margin, first + 1, size).astype(int).tolist()
        return left, top, right, bottom


def areas(faces: Array) -> Array:
    return cross(faces[..., 2] - faces[..., 0], faces[..., 3] - faces[..., 1]) / 2


def are_convex(faces: Array) -> Array:
    return np.asarray((_corner_areas(faces) > 4).all(-1))


def squareness(faces: Array) -> Array:
    """1 for a face seen from the front, down to 0 for one seen edge on."""
    diagonals = faces[..., 2:] - faces[..., :2]
    return np.asarray(4 * areas(faces) / (abs(diagonals) ** 2).sum(-1))


def _corner_areas(faces: Array) -> Array:
    """For each corner, the area spanned by the two sides that meet at the opposite one."""
    opposite = faces[..., [2, 3, 0, 1]]
    return cross(faces[..., [3, 0, 1, 2]] - opposite, faces[..., [1, 2, 3, 0]] - opposite)


def in_cells(faces: Array, offsets: Array, size: int) -> Array:
    """Where `offsets` from the middle of a cell, in cells, lie in every cell of every face."""
    flat = (cell_centres(size)[:, None] + offsets.ravel()).ravel() / size
    bilinear = (0.5 + np.outer(2 * SQUARE.real, flat.real)) * (
        0.5 + np.outer(2 * SQUARE.imag, flat.imag)
    )
    # With these weights on its corners, bilinear interpolation is a face's perspective map.
    weights = _corner_areas(faces)
    weighted = weights * faces
    x, y, scale = np.array([weighted.real, weighted.imag, weights]) @ bilinear
    return np.asarray(x / scale + 1j * (y / scale)).reshape(-1, *offsets.shape)
