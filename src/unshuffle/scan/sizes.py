"""Tells a cube of another size from a 3x3x3, by fitting grids with a row more or a row fewer."""

import numpy as np

from unshuffle.scan.arrays import Array
from unshuffle.scan.fitting import GridFit, Search, fit_grids
from unshuffle.scan.grid import SQUARE, areas
from unshuffle.scan.patches import Patches
from unshuffle.scan.poses import Poses, face_poses

LARGEST = 11
"""A lattice that grows past this size is a pattern, such as a floor's, and no cube."""
CLEAR_ROW = 0.56
"""The clarity from which the cells that a larger grid adds are taken for stickers."""
CLEAR_2X2X2 = 0.8
SEARCH = Search(poses=2, rough=(0.5, 0.4), fine=(0.4, 0.3))


def grown(log_image: Array, patches: Patches, fit: GridFit) -> GridFit:
    """The fit, with rows added for as long as they hold stickers."""
    while fit.size <= LARGEST:
        face = fit.grid.faces[(fit.clarity * np.sqrt(areas(fit.grid.faces))).argmax()]
        u, v = (face * SQUARE.real).sum() / fit.size, (face * SQUARE.imag).sum() / fit.size
        proposed = _shifted(face_poses(*np.array([[face.mean()], [u], [v]])))
        larger = _best(fit_grids(log_image, patches, proposed, SEARCH, fit.size + 1))
        if not larger or _surplus(larger) <= _surplus(fit):
            break
        fit = larger
    return fit


def smaller(log_image: Array, patches: Patches, proposed: Poses) -> GridFit | None:
    """A 2x2x2, if one is clear in a corner of one of the `proposed` faces."""
    fits = fit_grids(log_image, patches, _shifted(proposed[:12]), SEARCH, 2)
    return _best([fit for fit in fits if fit.score > CLEAR_2X2X2])


def _shifted(faces: Poses) -> Poses:
    """Each face, moved by half a cell toward each of its corners."""
    middles = faces.middle[:, None] + faces.axes @ [SQUARE.real, SQUARE.imag]
    return face_poses(middles.ravel(), *faces.axes.repeat(4, 0).T)


def _best(fits: list[GridFit]) -> GridFit | None:
    return max(fits, key=_surplus, default=None)


def _surplus(fit: GridFit) -> float:
    return float(np.maximum(fit.clarity - CLEAR_ROW, 0).sum() * fit.size**2)
