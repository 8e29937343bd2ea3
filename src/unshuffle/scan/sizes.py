"""Tells the size of a cube, by fitting grids with a row more or a row fewer than a 3x3x3's."""

from itertools import product

import numpy as np

from unshuffle.scan.arrays import Array, Pixels
from unshuffle.scan.fitting import (
    PROMISING_SCORE,
    SURE_SCORE,
    GridFit,
    Search,
    fit_cubes,
    fit_grids,
)
from unshuffle.scan.grid import Grid
from unshuffle.scan.patches import Patches
from unshuffle.scan.poses import Poses
from unshuffle.scan.sampling import close_up
from unshuffle.scan.seams import find_seams

SIZES = range(2, 8)
"""Those that can be read."""
LARGEST = 11
"""A lattice that grows past this size is a pattern, such as a floor's, and no cube."""
CLEAR_ROW = 0.56
"""The clarity from which the cells that a larger grid adds are taken for stickers."""
CLEAR_SIZE = 0.8
"""The score from which a grid of another size is taken for a cube, and not for a pattern."""
CLEAR_SEAMS = 0.7
"""The contrast from which the lines of a grid are taken for seams."""
SEARCH = Search(faces=2, cubes=2, rough=(0.5, 0.4), fine=(0.4, 0.3))


def is_clear(fit: GridFit) -> bool:
    return fit.score > CLEAR_SIZE and fit.size <= LARGEST


def size_within(pixels: Pixels, grid: Grid) -> int:
    """The size whose seams show between these corners, or 3 if none do."""
    log_image, faces = close_up(pixels, grid, size=5)
    contrasts = np.array([find_seams(log_image, faces, size).contrasts.mean() for size in SIZES])
    surplus = (contrasts - CLEAR_SEAMS) * np.square(SIZES)
    return SIZES[surplus.argmax()] if surplus.max() > 0 else 3


def of_size(
    log_image: Array, patches: Patches, proposed: Poses, search: Search, size: int
) -> list[GridFit]:
    """The grids of one size that the `proposed` faces, of three rows each, lead to."""
    if size == 3:
        return fit_grids(log_image, patches, proposed, search)
    fits = fit_grids(log_image, patches, _shifted(proposed[:12]), search, min(size, 4))
    for _ in range(4, size):
        faces = [fit for fit in fits if len(fit.clarity) == 1]
        bests = filter(None, map(_best, (faces, [fit for fit in fits if len(fit.clarity) > 1])))
        fits = [larger for fit in bests for larger in _with_another_row(log_image, patches, fit)]
    return fits


def of_any_size(
    log_image: Array, patches: Patches, proposed: Poses, fits: list[GridFit]
) -> list[GridFit]:
    """The best of the 3x3x3's `fits` and its rivals, each at the size that suits it."""
    ranked = sorted(fits, key=lambda fit: -fit.evidence)
    rivals = ranked[:1]
    if not (rivals and rivals[0].score > SURE_SCORE):
        # A doubtful cube may be part of one face of a larger one, or hold a smaller one.
        rivals += [each for each in ranked[1:] if len(each.clarity) == 1][:1]
        rivals += filter(None, [_smaller(log_image, patches, proposed)])
    return [
        _grown(log_image, patches, each)
        if each.size == 3 and each.score > PROMISING_SCORE
        else each
        for each in rivals
    ]


def _grown(log_image: Array, patches: Patches, fit: GridFit) -> GridFit:
    """The fit, with rows added for as long as they hold stickers."""
    while fit.size <= LARGEST:
        larger = _best(_with_another_row(log_image, patches, fit))
        if not larger or _surplus(larger) <= _surplus(fit):
            break
        fit = larger
    return fit


def _with_another_row(log_image: Array, patches: Patches, fit: GridFit) -> list[GridFit]:
    fit_larger = fit_grids if len(fit.clarity) == 1 else fit_cubes
    return fit_larger(log_image, patches, _shifted(fit.pose), SEARCH, fit.size + 1)


def _smaller(log_image: Array, patches: Patches, proposed: Poses) -> GridFit | None:
    """A 2x2x2, if one is clear in a corner of one of the `proposed` faces."""
    fits = fit_grids(log_image, patches, _shifted(proposed[:12]), SEARCH, 2)
    return _best([fit for fit in fits if fit.score > CLEAR_SIZE])


def _shifted(poses: Poses) -> Poses:
    """Each pose, moved by half a cell toward each of its corners."""
    count, dimensions = poses.axes.shape
    shifts = list(product((-0.5, 0.5), repeat=dimensions))
    return poses[np.arange(count).repeat(len(shifts))].moved(np.tile(shifts, (count, 1)))


def _best(fits: list[GridFit]) -> GridFit | None:
    return max(fits, key=_surplus, default=None)


def _surplus(fit: GridFit) -> float:
    return float(np.maximum(fit.clarity - CLEAR_ROW, 0).sum() * fit.size**2)
