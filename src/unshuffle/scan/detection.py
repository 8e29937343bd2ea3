"""Finds the cube in a picture, with no need of black borders or of an outline."""

from dataclasses import replace
from typing import NamedTuple

from unshuffle.scan import sizes
from unshuffle.scan.arrays import Pixels
from unshuffle.scan.filters import log_colours, resized
from unshuffle.scan.fitting import PROMISING_SCORE, SURE_SCORE, GridFit, Search
from unshuffle.scan.grid import Box, Grid, squareness
from unshuffle.scan.patches import find_patches


class Effort(NamedTuple):
    """How many patches to keep, and how to search them."""

    patches: int
    search: Search


THOROUGH = Effort(400, Search(proposals=60, faces=6, cubes=10))
QUICK = Effort(100, Search(proposals=8, faces=4, cubes=2, rough=(0.5, 0.45), fine=(0.4, 0.3)))
IMAGE_SIDES = (480, 800, 300, 1280)
"""The sizes to try a photo at, until one gives a sure fit."""
CLOSE_UP_SIDE, LEAST_SIDE = 480, 24
FRAME_SIDES, FOLLOWING_SIDE = (280, 440), 160
"""About the sizes to look at a frame at: whole, whole but closely, and where the cube last was."""
FACE_ON = 0.97
"""The squareness from which a face is seen from the front."""
PLAUSIBLE_SCORES = {1: 0.72, 2: 0.58, 3: 0.5}
"""By the number of faces, the score at which a fit is accepted."""
PLAUSIBLE_FOUR_CELLS = 0.78
"""The same for one face of a 2x2x2."""


def find_grid(pixels: Pixels, size: int | None = None) -> GridFit | None:
    """The best fit of one, two or three faces of a cube of any or this size, if plausible."""
    height, width = pixels.shape[:2]
    fits: list[GridFit] = []
    for side in IMAGE_SIDES:
        if side > max(IMAGE_SIDES[0], 1.7 * max(width, height)):
            continue
        fit = _best_within(pixels, (0, 0, width, height), side, THOROUGH, size)
        if fit:
            fits.append(fit)
        if fit and fit.score > PROMISING_SCORE and not _is_sure(fit):
            closer = _best_within(pixels, _box_around(fit.grid), CLOSE_UP_SIDE, THOROUGH, size)
            fits += [closer] if closer else []
        if fits and _is_sure(max(fits, key=_evidence)):
            break
    return max(filter(_is_plausible, fits), key=_evidence, default=None)


def glance(pixels: Pixels, near: Grid | None, size: int | None, *, closely: bool) -> GridFit | None:
    """One quick look at a frame of a video: `near` where the cube last was, or else everywhere."""
    height, width = pixels.shape[:2]
    box = _box_around(near) if near else (0, 0, width, height)
    longer = max(min(box[2], width) - box[0], min(box[3], height) - box[1])
    # Shrinking by a whole number is much the quickest.
    wanted = FOLLOWING_SIDE * max(3, size or 3) / 3 if near else FRAME_SIDES[closely]
    side = longer / max(1, round(longer / wanted))
    fit = _best_within(pixels, box, side, QUICK, size)
    return fit if fit and _is_plausible(fit) else None


def _is_sure(fit: GridFit) -> bool:
    """Beside one face that is seen from the side there must be another, so that fit is not."""
    is_whole = len(fit.clarity) > 1 or squareness(fit.grid.faces)[0] > FACE_ON
    return bool(is_whole and fit.score > SURE_SCORE)


def _is_plausible(fit: GridFit) -> bool:
    faces = len(fit.clarity)
    least = PLAUSIBLE_FOUR_CELLS if (faces, fit.size) == (1, 2) else PLAUSIBLE_SCORES[faces]
    return fit.score > least


def _evidence(fit: GridFit) -> float:
    return fit.evidence


def _box_around(grid: Grid) -> Box:
    middle = grid.corners.mean()
    reach = 1.6 * abs(grid.corners - middle).max()
    left, top = (max(0, int(at - reach)) for at in (middle.real, middle.imag))
    return left, top, max(0, int(middle.real + reach)), max(0, int(middle.imag + reach))


def _best_within(
    pixels: Pixels, box: Box, side: float, effort: Effort, size: int | None
) -> GridFit | None:
    """The best fit in part of the picture, which is looked at `side` pixels large."""
    left, top, right, bottom = box
    part = pixels[top:bottom, left:right]
    shorter, longer = sorted(part.shape[:2])
    if shorter * side <= LEAST_SIDE * longer:
        return None
    factor = side / longer
    log_image = log_colours(resized(part, factor))
    patches = find_patches(log_image, effort.patches)
    if size:
        fits = sizes.of_size(log_image, patches, effort.search, size)
    else:
        fits = sizes.of_any_size(log_image, patches, effort.search)
    fit = max(fits, key=_evidence, default=None)
    return fit and replace(fit, grid=Grid(fit.grid.scaled(1 / factor).corners + left + 1j * top))
