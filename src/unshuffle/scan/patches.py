"""Patches of one colour that could be stickers, and the lattices that they lie on."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from unshuffle.scan.arrays import Array, Pixels

THRESHOLDS = (0.007, 0.012, 0.02, 0.033, 0.055, 0.09, 0.15)
"""Gradients below which a pixel is smooth. The lowest finds the seams of a stickerless cube."""
LEAST_AREA = 20
MOST_PATCHES = 400
MOST_FACES = 60
MAX_ALIKE = 14
NEIGHBOURS = 6

CELL_CENTRES = np.array([complex(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1)])
"""The middles of a face's nine cells, row by row."""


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


def log_colours(pixels: Pixels) -> Array:
    """Colours on a log scale, so that an edge is as strong in shade as in light."""
    floor = 4 + 0.16 * float(np.percentile(pixels[::8, ::8], 95))
    return np.asarray(np.log(cv2.GaussianBlur(pixels.astype(np.float32), (0, 0), 0.7) + floor))


def _gradient(log_image: Array) -> Array:
    across, down = (cv2.Sobel(log_image, -1, x, 1 - x, scale=1 / 8) for x in (1, 0))
    return np.sqrt(cv2.transform(across * across + down * down, np.full((1, 3), 1 / 3)))


def find_patches(log_image: Array) -> Patches:
    """The smooth, nearly convex patches at every threshold, each once."""
    gradient = _gradient(log_image)
    found = []
    for threshold in THRESHOLDS:
        smooth = (gradient < threshold).astype(np.uint8)
        # Opening cuts the leaks between two stickers whose seam is faint.
        for width in (2, 5):
            mask = cv2.morphologyEx(smooth, cv2.MORPH_OPEN, np.ones((width, width), np.uint8))
            shift = (1 - width % 2) * (1 + 1j)  # an even kernel moves the mask
            found += [(at - shift, *rest) for at, *rest in _convex_patches(mask)]
    middle, area, stretch, fill = np.array(found, complex).reshape(-1, 4).T
    patches = Patches(middle, area.real, stretch, np.ones(len(middle)))
    patches = _distinct(patches[np.argsort(-area.real * fill.real**4)])
    patches = replace(patches, rarity=_rarity(log_image, patches))
    return patches[np.argsort(-patches.area * patches.rarity**3)[:MOST_PATCHES]]


def _convex_patches(mask: Array) -> list[tuple[complex, float, complex, float]]:
    found = []
    for outline in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        area = -cv2.contourArea(outline, oriented=True)  # a hole's is negative
        if not LEAST_AREA < area < mask.size / 7:
            continue
        hull = cv2.moments(cv2.convexHull(outline))
        whole = hull["m00"]
        stretch = 12 * complex(hull["mu20"] - hull["mu02"], 2 * hull["mu11"]) / whole
        if area > 0.8 * whole and abs(stretch) < 5 * whole:
            middle = complex(hull["m10"], hull["m01"]) / whole
            # The gradient at its rim takes a pixel or two from every side of a sticker.
            found.append((middle, (whole**0.5 + 2) ** 2, stretch, area / whole))
    return found


def _distinct(patches: Patches) -> Patches:
    """Non-maximum suppression: drops each patch that nearly coincides with an earlier one."""
    keep = []
    fresh = np.ones(len(patches), bool)
    for index, (middle, area) in enumerate(zip(patches.middle, patches.area, strict=True)):
        if fresh[index]:
            keep.append(index)
            if len(keep) == 3 * MOST_PATCHES:
                break
            near = abs(patches.middle - middle) ** 2 < 0.04 * area
            fresh &= ~(near & (patches.area > 0.45 * area))
    return patches[np.array(keep, int)]


def _rarity(log_image: Array, patches: Patches) -> Array:
    rows, columns = patches.middle.imag.astype(int), patches.middle.real.astype(int)
    red, green, blue = log_image[rows, columns].T
    tint = (red - green + 1j * (blue - green)).astype(np.complex64)
    crowd = (_alike(patches) & (abs(tint - tint[:, None]) < 0.1)).sum(1)
    return np.asarray(np.minimum(1, np.sqrt(MAX_ALIKE / crowd)))


def propose_faces(patches: Patches) -> tuple[Array, Array, Array]:
    """Faces on which four or more similar patches lie: their middles, and their two steps."""
    alike = _alike(patches)
    origin, u, v = _lattices(patches, alike)
    steps = in_steps(patches.middle - patches.middle[origin, None], u[:, None], v[:, None])
    lattice, patch = np.nonzero(alike[origin] & (abs(steps) < 3.2))
    steps = steps[lattice, patch]
    node = np.round(steps)
    on = (abs(steps - node) < 0.17 + 0.06 * abs(node)) & (abs(node) < 2.9)
    # The patch at each of the 5 x 5 nodes around the origin, and in each 3 x 3 window of them.
    patch_at = np.full((len(origin), 5, 5), -1)
    patch_at[lattice[on], node.imag[on].astype(int) + 2, node.real[on].astype(int) + 2] = patch[on]
    windows = np.lib.stride_tricks.sliding_window_view(patch_at, (3, 3), (1, 2)).reshape(-1, 9)
    windows = windows[(windows >= 0).sum(1) >= 4]
    merit = np.where(windows >= 0, patches.rarity[windows], 0).sum(1)

    faces: dict[tuple[int, ...], Array] = {}
    for members in windows[np.argsort(-merit, kind="stable")]:
        # The same face comes from many origins, turned or mirrored.
        key = (members[4], *sorted(members[1::2].tolist()), *sorted(members[::2].tolist()))
        if key not in faces:
            filled = members >= 0
            design = np.c_[np.ones(9), CELL_CENTRES.real, CELL_CENTRES.imag][filled]
            faces[key] = np.linalg.lstsq(design, patches.middle[members[filled]])[0]
            if len(faces) == MOST_FACES:
                break
    middle, u, v = np.array(list(faces.values()), complex).reshape(-1, 3).T
    flat = abs(cross(u, v)) > LEAST_AREA
    return middle[flat], u[flat], v[flat]


def _alike(patches: Patches) -> Array:
    """For each two patches, whether they could be stickers of one face."""
    size = np.log(patches.area)
    shape = patches.shape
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
