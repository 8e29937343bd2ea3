"""The grid of stickers in a photo, and the colour in each of its cells."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from unshuffle.errors import ParseError
from unshuffle.messages import _, sentences
from unshuffle.scan.arrays import Array, Pixels
from unshuffle.scan.patches import CELL_CENTRES, cross

NEAR, FAR, RIGHT, LOWER_RIGHT, BOTTOM, LOWER_LEFT, LEFT = range(7)
FACES_OF = {
    7: [
        [FAR, RIGHT, NEAR, LEFT],
        [NEAR, RIGHT, LOWER_RIGHT, BOTTOM],
        [LEFT, NEAR, BOTTOM, LOWER_LEFT],
    ],
    4: [[0, 1, 2, 3]],
}
"""By the number of corners, each face's own, clockwise from its first sticker: U, R and F."""

SQUARE = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]) / 2


@dataclass(frozen=True)
class Grid:
    """The seven corners of a cube, or the four of one face."""

    corners: Array

    @classmethod
    def given(cls, corners: Sequence[Sequence[float]], count: int, size: tuple[int, int]) -> Self:
        """The grid of the corners that a caller placed in a photo of `size`."""
        try:
            points = np.array(corners, float)
        except (TypeError, ValueError, OverflowError):
            points = np.empty(0)
        if points.shape != (count, 2):
            raise ParseError(
                _(
                    "Give {corners} corners for each photo, each as x and y in pixels.",
                    corners=count,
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
        if not grid.is_convex():
            if count == 7:
                advice = _("Give the near corner, then the top one, then go round clockwise.")
            else:
                advice = _("Give the top left corner, then go round clockwise.")
            raise ParseError(sentences(_("The corners make no cube."), advice))
        return grid

    @property
    def faces(self) -> Array:
        return np.asarray(self.corners[FACES_OF[len(self.corners)]])

    @property
    def areas(self) -> Array:
        return cross(*(self.faces[:, 2:] - self.faces[:, :2]).T) / 2

    def is_convex(self) -> bool:
        sides = np.roll(self.faces, -1, 1) - self.faces
        return bool((cross(sides, np.roll(sides, -1, 1)) > 4).all())

    def scaled(self, factor: float) -> "Grid":
        return Grid((self.corners + 0.5 + 0.5j) * factor - 0.5 - 0.5j)

    def in_cells(self, offsets: Array) -> Array:
        """Where `offsets` from the middle of a cell, in cells, lie in every cell."""
        flat = _pairs(CELL_CENTRES[:, None] + offsets.ravel())
        square = _pairs(3 * SQUARE)
        points = [
            cv2.perspectiveTransform(flat, cv2.getPerspectiveTransform(square, _pairs(face)))
            for face in self.faces
        ]
        return np.asarray(np.concatenate(points) @ [1, 1j]).reshape(-1, *offsets.shape)

    def look(self, picture: Array, offsets: Array) -> Array:
        """What `picture` holds at those points."""
        points = self.in_cells(offsets.ravel())
        seen = cv2.remap(
            picture, _pairs(points), None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE
        )
        return seen.reshape(-1, *offsets.shape, *picture.shape[2:])


def _pairs(points: Array) -> Array:
    return np.stack([points.real, points.imag], -1).astype(np.float32)


def sample(pixels: Pixels, grid: Grid) -> tuple[Array, Array]:
    """Each sticker's colour, and its occlusion: the share of it that has another colour."""
    line = np.linspace(-0.27, 0.27, 13)
    seen = grid.look(pixels, (line + 1j * line[:, None]).ravel()).astype(float)
    # Glare only adds white, so the darker part of a sticker is the truer.
    darker = np.argsort(seen.min(2), axis=1, kind="stable")[:, 15:115]
    colours = np.median(np.take_along_axis(seen, darker[..., None], 1), 1)

    # A logo is in the middle of a centre, and the sticker around it is whiter.
    circles = np.outer([0.28, 0.32, 0.36, 0.39], np.exp(2j * np.pi * np.arange(32) / 32)).ravel()
    ring = grid.look(pixels, circles)[4::9].astype(float)
    whiter = np.argsort(ring.min(2), axis=1, kind="stable")[:, -len(circles) // 3 :]
    around = np.median(np.take_along_axis(ring, whiter[..., None], 1), 1)

    occlusion = _unlike(seen, colours[:, None]).mean(1)
    middle = colours[4::9]
    # An evenly grey or black middle is a logo. An evenly coloured one is the sticker itself,
    # and any white around it is the cube's plastic.
    grey = np.ptp(middle, axis=1) < 0.3 * middle.max(1) + 6
    has_logo = (occlusion[4::9] > 0.3) | (grey & _unlike(around, middle))
    colours[4::9][has_logo] = around[has_logo]
    return colours, occlusion


def _unlike(seen: Array, colour: Array) -> Array:
    apart = np.linalg.norm(seen - colour, axis=-1)
    return np.asarray(apart > 12 + 0.18 * np.linalg.norm(colour, axis=-1))
