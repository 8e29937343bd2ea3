"""Finds the cube in a photo, with no need of black borders or of an outline."""

from dataclasses import replace

from unshuffle.scan.arrays import Array, Pixels
from unshuffle.scan.filters import log_colours, resized
from unshuffle.scan.fitting import Effort, GridFit, fit_grids
from unshuffle.scan.grid import Grid
from unshuffle.scan.patches import find_patches, propose_faces
from unshuffle.scan.poses import face_poses

IMAGE_SIDES = (480, 800, 300, 1280)
"""The sizes to try a photo at, until one gives a sure fit."""
CLOSE_UP_SIDE = 480
LEAST_SIDE = 24
PROMISING_SCORE, SURE_SCORE = 0.42, 0.82
"""The scores at which a fit gets a closer look, and ends the search."""
PLAUSIBLE_SCORES = {1: 0.66, 2: 0.58, 3: 0.5}
"""By the number of faces, the score at which a fit is accepted."""
THOROUGH = Effort(patches=400, proposals=60, poses=10)

Box = tuple[int, int, int, int]


def find_grid(pixels: Pixels) -> GridFit | None:
    """The best fit of one, two or three faces, if any is plausible."""
    height, width = pixels.shape[:2]
    fits: list[GridFit] = []
    for side in IMAGE_SIDES:
        if side > max(IMAGE_SIDES[0], 1.7 * max(width, height)):
            continue
        fit = _best_within(pixels, (0, 0, width, height), side)
        if fit:
            fits.append(fit)
        if fit and PROMISING_SCORE < fit.score < SURE_SCORE:
            closer = _best_within(pixels, _box_around(fit.grid), CLOSE_UP_SIDE)
            fits += [closer] if closer else []
        if fits and max(fits, key=_evidence).score > SURE_SCORE:
            break
    return max((fit for fit in fits if fit.score > PLAUSIBLE_SCORES[len(fit.clarity)]), key=_evidence, default=None)


def _evidence(fit: GridFit) -> float:
    return fit.evidence


def _box_around(grid: Grid) -> Box:
    middle = grid.corners.mean()
    reach = 1.6 * abs(grid.corners - middle).max()
    left, top = (max(0, int(at - reach)) for at in (middle.real, middle.imag))
    return left, top, max(0, int(middle.real + reach)), max(0, int(middle.imag + reach))


def _best_within(pixels: Pixels, box: Box, side: int) -> GridFit | None:
    """The best fit in part of the photo, which is looked at `side` pixels large."""
    left, top, right, bottom = box
    part = pixels[top:bottom, left:right]
    shorter, longer = sorted(part.shape[:2])
    if shorter * side <= LEAST_SIDE * longer:
        return None
    factor = side / longer
    log_image = log_colours(resized(part, factor))
    patches = find_patches(log_image, THOROUGH.patches)
    proposed = face_poses(*propose_faces(patches, THOROUGH.proposals))
    if not len(proposed.middle):
        return None
    fit = max(fit_grids(log_image, patches, proposed, THOROUGH), key=_evidence, default=None)
    return fit and replace(fit, grid=Grid(fit.grid.scaled(1 / factor).corners + left + 1j * top))
