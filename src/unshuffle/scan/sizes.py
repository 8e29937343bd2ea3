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
from unshuffle.scan.seams import continuation, find_seams

SIZES = range(2, 8)
"""Those that can be read."""
LARGEST = 11
"""A lattice that grows past this size is a pattern, such as a floor's, and no cube."""
CLEAR_ROW = 0.56
"""The clarity from which the cells that a larger grid adds are taken for stickers."""
PART_RATIO = 1.25
"""How many times as much a face must hold, to show that a smaller grid is only a part."""
CLEAR_SIZE = 0.8
"""The score from which a grid of another size is taken for a cube, and not for a pattern."""
CLEAR_FOUR_CELLS = 0.85
"""The same for one face of a 2x2x2, which chance imitates far more easily."""
FLAWLESS_SCORE = 0.9
"""The score from which one face of three rows has a sticker in every cell."""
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


def _grids(log_image: Array, patches: Patches, search: Search, size: int) -> list[GridFit]:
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


def of_size(log_image: Array, patches: Patches, search: Search, size: int) -> list[GridFit]:
    """The grids of a cube whose size is known, vetted."""
    fits = [vetted(log_image, fit) for fit in _grids(log_image, patches, search, size)]
    return [fit for fit in fits if fit.score < CLEAR_ROW or not _is_floor(log_image, patches, fit)]


def of_any_size(log_image: Array, patches: Patches, search: Search) -> list[GridFit]:
    """The best grid of three rows and its rivals, each at the size that suits it, and vetted."""

    def whole(fit: GridFit) -> GridFit:
        is_promising = fit.score > PROMISING_SCORE
        return vetted(log_image, _grown(log_image, patches, fit) if is_promising else fit)

    ranked = sorted(_grids(log_image, patches, search, 3), key=lambda fit: -fit.evidence)
    rivals = [whole(fit) for fit in ranked[:1]]
    is_sure = any(fit.score > SURE_SCORE for fit in rivals)
    if not is_sure or (rivals[0].size > 3 and len(rivals[0].clarity) > 1):
        # A grid of several faces may lie askew on a larger cube, and stop short. One face doesn't.
        rivals += map(whole, [fit for fit in ranked[1:] if len(fit.clarity) == 1][:1])
    if not is_sure or _may_hold_a_smaller(rivals[0]):
        smallest = filter(is_clear, of_size(log_image, patches, search, 2))
        if smaller := _best(list(smallest)):
            # It may be a corner of a large cube's face, whose cells are too small for a sure fit.
            larger = whole(smaller)
            rivals.append(larger if is_clear(larger) or larger.size > 3 else smaller)
    return [
        fit for fit in rivals if fit.size <= 3 or not any(_is_part(fit, other) for other in rivals)
    ]


def _may_hold_a_smaller(fit: GridFit) -> bool:
    """A 2x2x2's face and the things around it can pass for a fair face of three rows."""
    return (len(fit.clarity), fit.size) == (1, 3) and fit.score < FLAWLESS_SCORE


def _grown(log_image: Array, patches: Patches, fit: GridFit) -> GridFit:
    """The fit, with rows added for as long as they hold stickers."""
    best = fit
    while fit.size <= LARGEST:
        tried = _with_another_row(log_image, patches, fit)
        larger = [each for each in tried if _surplus(each) > _surplus(fit)]
        if not larger:
            break
        likeliest = max(larger, key=lambda each: (is_clear(each), _surplus(each)))
        if _surplus(likeliest) > _surplus(best) or _is_part(best, likeliest):
            best = likeliest
        # A face grows alone while it can: only once it is whole is it known where the next begins.
        fit = _best([each for each in larger if len(each.clarity) == 1]) or likeliest
    return best


def _is_part(fit: GridFit, other: GridFit) -> bool:
    """Whether the other grid lies there too, with a face of more rows and of many more stickers."""
    own, others = ((each.clarity.max() - CLEAR_ROW) * each.size**2 for each in (fit, other))
    middle, corners = fit.grid.corners.mean(), other.grid.corners
    overlaps = abs(middle - corners.mean()) < abs(corners - corners.mean()).max()
    return bool(overlaps and other.size > fit.size and others > PART_RATIO * max(own, 0))


def _is_floor(log_image: Array, patches: Patches, fit: GridFit) -> bool:
    """Whether both the colours and the lattice of one face go on past its outline."""
    if len(fit.clarity) > 1 or continuation(log_image, fit.grid.faces, fit.size)[0] < 2 / 3:
        return False
    return any(
        _surplus(each) > _surplus(fit) for each in _with_another_row(log_image, patches, fit)
    )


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
