"""Fits grids of a given size, and tells a cube's size by growing one a row at a time."""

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
    vetted,
)
from unshuffle.scan.grid import Grid
from unshuffle.scan.patches import Patches, propose_faces
from unshuffle.scan.poses import Poses, face_poses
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
CLEAR_FOUR_CELLS = 0.9
"""The same for one face of a 2x2x2, which chance imitates far more easily."""
CLEAR_EVIDENCE = 4.0
"""The evidence from which several faces of a big cube are one, however dim. No pattern is solid."""
CLEAR_SEAMS = 0.7
"""The contrast from which the lines of a grid are taken for seams."""
SEARCH = Search(proposals=12, faces=2, cubes=2, rough=(0.5, 0.4), fine=(0.4, 0.3))


def is_clear(fit: GridFit) -> bool:
    """Whether the grid is surely on a cube of its size."""
    faces = len(fit.clarity)
    if (faces, fit.size) == (1, 2):
        return fit.score > CLEAR_FOUR_CELLS
    is_solid = faces > 1 and fit.size > 3 and fit.evidence > CLEAR_EVIDENCE
    return (is_solid or fit.score > CLEAR_SIZE) and fit.size <= LARGEST


def size_within(pixels: Pixels, grid: Grid) -> int:
    """The size whose seams show between these corners, or 3 if none do."""
    # One close-up, at the scale of a middling size, serves them all.
    log_image, faces = close_up(pixels, grid, size=5)
    contrasts = np.array([find_seams(log_image, faces, size).contrasts.mean() for size in SIZES])
    surplus = (contrasts - CLEAR_SEAMS) * np.square(SIZES)
    return SIZES[surplus.argmax()] if surplus.max() > 0 else 3


def of_size(log_image: Array, patches: Patches, search: Search, size: int) -> list[GridFit]:
    """The grids of one size. Those of four rows or more grow from faces of three."""
    count = search.proposals if size <= 3 else min(search.proposals, SEARCH.proposals)
    proposed = face_poses(*propose_faces(patches, count, min(size, 3)))
    if not len(proposed.middle):
        return []
    if size <= 3:
        return fit_grids(log_image, patches, proposed, search, size)
    fits = fit_grids(log_image, patches, _shifted(proposed), search, 4)
    for _ in range(4, size):
        faces = [fit for fit in fits if len(fit.clarity) == 1]
        bests = filter(None, map(_best, (faces, [fit for fit in fits if len(fit.clarity) > 1])))
        fits = [larger for fit in bests for larger in _with_another_row(log_image, patches, fit)]
    return fits


def of_any_size(log_image: Array, patches: Patches, search: Search) -> list[GridFit]:
    """The best grid of three rows and its rivals, each at the size that suits it, and vetted."""

    def whole(fit: GridFit) -> GridFit:
        is_promising = fit.score > PROMISING_SCORE
        return vetted(log_image, _grown(log_image, patches, fit) if is_promising else fit)

    ranked = sorted(of_size(log_image, patches, search, 3), key=lambda fit: -fit.evidence)
    rivals = [whole(fit) for fit in ranked[:1]]
    is_sure = any(fit.score > SURE_SCORE for fit in rivals)
    if not is_sure or (rivals[0].size > 3 and len(rivals[0].clarity) > 1):
        # A grid of several faces may lie askew on a larger cube, and stop short. One face doesn't.
        rivals += map(whole, [fit for fit in ranked[1:] if len(fit.clarity) == 1][:1])
    if not is_sure:
        smallest = [vetted(log_image, fit) for fit in of_size(log_image, patches, search, 2)]
        if smaller := _best(list(filter(is_clear, smallest))):
            # It may be a corner of a large cube's face, whose cells are too small for a sure fit.
            larger = whole(smaller)
            rivals.append(
                larger if larger.size > 3 or (larger.size == 3 and is_clear(larger)) else smaller
            )
    return rivals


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


def _shifted(poses: Poses) -> Poses:
    """Each pose, moved by half a cell toward each of its corners."""
    count, dimensions = poses.axes.shape
    shifts = list(product((-0.5, 0.5), repeat=dimensions))
    return poses[np.arange(count).repeat(len(shifts))].moved(np.tile(shifts, (count, 1)))


def _best(fits: list[GridFit]) -> GridFit | None:
    return max(fits, key=_surplus, default=None)


def _surplus(fit: GridFit) -> float:
    return float(np.maximum(fit.clarity - CLEAR_ROW, 0).sum() * fit.size**2)
