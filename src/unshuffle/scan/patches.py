"""Patches of one colour that could be stickers, and the lattices that they lie on."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from unshuffle.scan.arrays import Array
from unshuffle.scan.filters import closed, colours_at, squared_gradient
from unshuffle.scan.kernel import convex_patches

THRESHOLDS = (0.007, 0.012, 0.02, 0.033, 0.055, 0.09, 0.15)
"""Gradients below which a pixel is smooth. The lowest finds the seams of a stickerless cube."""
LEAST_AREA = 20
MAX_ALIKE = 14
NEIGHBOURS = 6


def cell_centres(size: int) -> Array:
    """The middles of a face's cells, row by row, in cells from its own middle."""
    line = np.arange(size) - (size - 1) / 2
    return np.asarray(line + 1j * line[:, None]).ravel()


def middle_cells(size: int, faces: int) -> Array:
    """The one or four cells in the middle of each face, of which one may bear a logo."""
    return np.flatnonzero(np.tile(abs(cell_centres(size)) < 1, faces))


@dataclass(frozen=True)
class Patches:
    """Each patch as a parallelogram: its middle, its area, and its `stretch`.

    The stretch of sides u and v is u² + v². It is 0 for a square or a disc at any angle.
    `rarity` is 1, or less for one of many similar patches, such as the tiles of a floor.
    """

    middle: Array
    area: Array
    stretch: Array
    rarity: Array

    def __getitem__(self, which: Array) -> "Patches":
        return Patches(
            self.middle[which], self.area[which], self.stretch[which], self.rarity[which]
        )

    def __len__(self) -> int:
        return len(self.middle)

    @property
    def shape(self) -> Array:
        return shape_of(self.stretch, self.area)


def shape_of(stretch: Array, area: Array) -> Array:
    """A point of the unit disc: 0 for a square, and near the rim for a sliver."""
    return np.asarray(stretch / np.sqrt(abs(stretch) ** 2 + 4 * area**2))


def cross(u: Array, v: Array) -> Array:
    return np.asarray((u.conj() * v).imag)


def in_steps(offset: Array, u: Array, v: Array) -> Array:
    """`offset` as a + ib, where it is a steps along u and b along v."""
    return np.asarray((cross(offset, v) + 1j * cross(u, offset)) / cross(u, v))


def find_patches(log_image: Array, most: int) -> Patches:
    """The smooth, nearly convex patches at every threshold, each once."""
    gradient = squared_gradient(log_image)
    roughness = np.zeros(gradient.shape, np.uint8)
    for threshold in THRESHOLDS:
        roughness += gradient >= threshold**2
    # Closing cuts the leaks between two stickers whose seam is faint.
    maps = np.array([closed(roughness, width) for width in (2, 5)])
    middle, area, stretch = convex_patches(maps, LEAST_AREA, gradient.size / 7, 3 * most)
    patches = Patches(middle, area, stretch, np.ones(len(middle)))
    patches = replace(patches, rarity=_rarity(log_image, patches))
    return patches[np.argsort(-patches.area * patches.rarity**3)[:most]]


def _rarity(log_image: Array, patches: Patches) -> Array:
    red, green, blue = colours_at(log_image, patches.middle).T
    tint = (red - green + 1j * (blue - green)).astype(np.complex64)
    crowd = (_alike(patches) & (abs(tint - tint[:, None]) < 0.1)).sum(1)
    return np.asarray(np.minimum(1, np.sqrt(MAX_ALIKE / crowd)))


def propose_faces(patches: Patches, most: int, size: int) -> tuple[Array, Array, Array]:
    """Faces of `size` 2 or 3 on which more similar patches lie than fill a row.

    Gives their middles, and their two steps.
    """
    alike = _alike(patches)
    origin, u, v = _lattices(patches, alike)
    steps = in_steps(patches.middle - patches.middle[origin, None], u[:, None], v[:, None])
    lattice, patch = np.nonzero(alike[origin] & (abs(steps) < 3.2))
    steps = steps[lattice, patch]
    node = np.round(steps)
    on = (abs(steps - node) < 0.17 + 0.06 * abs(node)) & (abs(node) < 2.9)
    # The patch at each of the 5 x 5 nodes around the origin, and in each face's window of them.
    patch_at = np.full((len(origin), 5, 5), -1)
    patch_at[lattice[on], node.imag[on].astype(int) + 2, node.real[on].astype(int) + 2] = patch[on]
    windows = sliding_window_view(patch_at, (size, size), (1, 2)).reshape(-1, size**2)
    windows = windows[(windows >= 0).sum(1) > size]
    merit = np.where(windows >= 0, patches.rarity[windows], 0).sum(1)
    if size == 2:
        # Four patches often lie so by chance, but seldom four large ones.
        merit *= patches.area[windows.max(1)] ** 0.25

    # The same face comes from many origins, turned or mirrored.
    windows, centres = windows[np.argsort(-merit, kind="stable")], cell_centres(size)
    keys = np.hstack([np.sort(windows[:, abs(centres) == ring]) for ring in set(abs(centres))])
    first = {key.tobytes(): index for index, key in reversed(list(enumerate(keys[: 30 * most])))}
    members = windows[sorted(first.values())[:most]]
    design = np.c_[np.ones(size**2), centres.real, centres.imag] * (members >= 0)[..., None]
    solved = np.linalg.solve(design.mT @ design, design.mT @ patches.middle[members][..., None])
    middle, u, v = solved[..., 0].T
    flat = abs(cross(u, v)) > LEAST_AREA
    return middle[flat], u[flat], v[flat]


def _alike(patches: Patches) -> Array:
    """For each two patches, whether they could be stickers of one face."""
    size = np.log(patches.area).astype(np.float32)
    shape = patches.shape.astype(np.complex64)
    return np.asarray((abs(size - size[:, None]) < 0.8) & (abs(shape - shape[:, None]) < 0.45))


def _lattices(patches: Patches, alike: Array) -> tuple[Array, Array, Array]:
    """Each patch with two neighbours at a right angle, as seen once the patch is made square."""
    offset = patches.middle - patches.middle[:, None]
    shape = patches.shape[:, None]
    squeeze = shape / (1 + np.sqrt(1 - abs(shape) ** 2))
    squeeze = squeeze / (1 + np.sqrt(1 - abs(squeeze) ** 2))
    square = offset - squeeze * offset.conj()
    square /= np.sqrt(patches.area[:, None] * (1 - abs(squeeze) ** 2))
    distance = np.where(alike & (abs(square) > 0.8), abs(square), np.inf)
    nearest = np.argsort(distance, axis=1)[:, :NEIGHBOURS]
    close = np.take_along_axis(distance, nearest, 1) < 2.1
    steps = np.where(close, np.take_along_axis(square, nearest, 1), 1)
    turn = np.log(steps[:, None, :] / steps[:, :, None] / 1j)
    origin, first, second = np.nonzero(close[:, None, :] & close[:, :, None] & (abs(turn) < 0.5))
    return origin, offset[origin, nearest[origin, first]], offset[origin, nearest[origin, second]]
