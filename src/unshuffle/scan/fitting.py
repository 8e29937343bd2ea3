"""Fits grids of one, two and three faces to the patches of a picture, and scores them.

Patches on a lattice propose a face, a face proposes two cubes, and their poses are fitted to the
patches near its cells. A true face has a patch in every cell, and edges only between cells.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from unshuffle.scan.arrays import Array
from unshuffle.scan.grid import SQUARE, Grid, are_convex, areas, squareness
from unshuffle.scan.patches import Patches, cell_centres
from unshuffle.scan.poses import Cells, Poses, cube_cells, cube_poses, face_cells
from unshuffle.scan.seams import continuation, find_seams, straightness

CHANCE_CLARITY = 0.42
"""The clarity that a grid may reach on what is no face of a cube."""
PROMISING_SCORE, SURE_SCORE = 0.42, 0.82
"""The scores at which a fit gets a closer look, and ends the search."""
SIDE_HANDICAP = 0.33
"""Beside a face seen from the front, clutter may pass for a second, so that must be clearer."""
LEAST_AREA_RATIO, PLAIN_AREA_RATIO = 0.05, 0.15
"""The area of a face, against the largest, from which it may be read, and must be."""
USUAL_CONTINUATION, USUAL_STRAIGHTNESS = 0.2, 0.8
"""How far fingers and blur take a true cube. What lies past these is a sign of something else."""
SUSPICION = 6.0
"""How much such a sign magnifies the flaws of a grid."""

AXES = np.eye(3)
CUBE_FACES = np.array(
    [[0 * u, u, u + v, v] for u, v in (AXES[[1, 2]], AXES[[2, 0]], AXES[[0, 1]])]
).reshape(-1, 3)
"""The corners of a unit cube's three near faces, each clockwise from the near corner."""


class Search(NamedTuple):
    """The poses of all `proposals` take the `rough` steps, and the best few the `fine` ones.

    Those few are so many `faces` and `cubes`. A step is how far a cell looks for a patch, in cells.
    """

    proposals: int
    faces: int
    cubes: int
    rough: tuple[float, ...] = (0.5, 0.45, 0.4)
    fine: tuple[float, ...] = (0.4, 0.3, 0.3)


@dataclass(frozen=True)
class GridFit:
    """`clarity` is how much each face looks like one of a cube, from 0 to 1.

    `size` is the number of cells along a side, and `pose` the one pose that gave the grid.
    """

    grid: Grid
    clarity: Array
    size: int
    pose: Poses

    @property
    def score(self) -> float:
        """From 0 to 1, how sure it is that the grid is on a cube."""
        return float(0.75 * self.clarity.mean() + 0.25 * self.clarity.min())

    @property
    def evidence(self) -> float:
        """What ranks grids of different numbers of cells: each true face adds to it."""
        surplus = (self.clarity - CHANCE_CLARITY).sum()
        if len(self.clarity) > 1:
            face_on = np.interp(squareness(self.grid.faces).max(), [0.94, 0.99], [0, 1])
            surplus -= SIDE_HANDICAP * face_on
        # By its count of cells, a large and doubtful grid would outrank a small and clear one.
        return float(surplus * self.size)


def fit_grids(
    log_image: Array, patches: Patches, proposed: Poses, search: Search, size: int = 3
) -> list[GridFit]:
    """The grids of `size` cells a side that the `proposed` faces lead to."""
    flat, filled = _fitted(proposed, face_cells(cell_centres(size)), patches, search, search.faces)
    faces = flat.project(size * np.c_[SQUARE.real, SQUARE.imag])
    # A face that is seen from the side has another beside it, so alone it is less of a face.
    clarity = _clarity(log_image, faces, filled, size) * np.clip(1.05 * squareness(faces), 0, 1)
    fits = [
        GridFit(Grid.of_faces(faces[[at]]), clarity[[at]], size, flat[at : at + 1])
        for at in np.flatnonzero(clarity)
    ]
    cubes = cube_poses(proposed, size)
    return fits + fit_cubes(log_image, patches, cubes, search, size)


def fit_cubes(
    log_image: Array, patches: Patches, cubes: Poses, search: Search, size: int
) -> list[GridFit]:
    """The grids of two or three faces that these poses of `cubes` lead to."""
    solid, filled = _fitted(
        cubes, cube_cells(cell_centres(size), size), patches, search, search.cubes
    )
    faces = solid.project(size * (CUBE_FACES - 0.5)).reshape(-1, 3, 4)
    clarity = _clarity(log_image, faces, filled, size)
    return [
        GridFit(*shown, size, solid[at : at + 1])
        for at, shown in enumerate(map(_in_view, faces, clarity))
        if shown
    ]


def vetted(log_image: Array, fit: GridFit) -> GridFit:
    """The fit as a whole cube, which is the less clear for any sign of a floor or of clutter."""
    faces = fit.grid.faces
    goes_on = max(continuation(log_image, faces, fit.size).mean() - USUAL_CONTINUATION, 0)
    crooked = 0.0
    if fit.size == 2 or (len(faces), fit.size) == (1, 3):
        # A few things may lie on a lattice by chance, but their edges don't line up.
        crooked = max(USUAL_STRAIGHTNESS - straightness(log_image, faces, fit.size).mean(), 0)
    # A flawless face stays so, since a white one may well lie on a white table.
    clarity = fit.clarity - SUSPICION * (goes_on + crooked) * (1 - fit.clarity)
    if fit.size == 2:
        # Four things can be all but flawless.
        clarity -= crooked
    return replace(fit, clarity=np.maximum(clarity, 0))


def _fitted(
    poses: Poses, cells: Cells, patches: Patches, search: Search, most: int
) -> tuple[Poses, Array]:
    """The best poses, drawn toward the patches, and how well a patch fills each cell."""
    for reach in search.rough:
        poses = poses.refined(cells, patches, reach)
    poses = _best_distinct(poses, cells, patches, most)
    for reach in search.fine:
        poses = poses.refined(cells, patches, reach)
    return poses, np.sqrt(poses.match(cells, patches, 0.3).fit)


def _best_distinct(poses: Poses, cells: Cells, patches: Patches, most: int) -> Poses:
    """The poses that match the most patches, each once."""
    ranked = np.argsort(-poses.match(cells, patches, 0.35).fit.sum(1), kind="stable")
    # Compare poses by moments of their cells, which don't depend on the order of the axes.
    at = poses.project(cells.points)
    middle = at.mean(1)
    cubic = ((at - middle[:, None]) ** 3).mean(1)
    size = abs(poses.axes).max(1)
    apart = abs(middle - middle[:, None]) + abs(size - size[:, None])
    apart += abs(cubic - cubic[:, None]) / size[:, None] ** 2 / 4
    keep: list[int] = []
    while len(ranked) and len(keep) < most:
        keep.append(best := ranked[0])
        ranked = ranked[apart[ranked, best] > 0.2 * size[ranked]]
    return poses[np.array(keep)]


def _clarity(log_image: Array, faces: Array, filled: Array, size: int) -> Array:
    """Each face's clarity, or 0 for one that is turned away."""
    shown = are_convex(faces)
    clarity = np.zeros(shown.shape)
    seams = find_seams(log_image, faces[shown], size).contrasts.reshape(-1, 4 * size**2).mean(1)
    clarity[shown] = 0.35 * filled.reshape(*shown.shape, -1).mean(-1)[shown] + 0.65 * seams
    if size == 2:
        # Any four tiles of a floor would pass, since no rule of a larger grid weeds them out.
        clarity[shown] *= np.interp(continuation(log_image, faces[shown], size), [0.2, 1], [1, 0.4])
    return clarity


def _in_view(faces: Array, clarity: Array) -> tuple[Grid, Array] | None:
    """The two or three faces of a cube that can be read, and their clarity."""
    ratios = areas(faces) / areas(faces).max()
    readable = (clarity > CHANCE_CLARITY) & (ratios > LEAST_AREA_RATIO)
    # Two clear faces fix the pose, so a third that it shows plainly is there, whatever hides it.
    if readable.sum() == 2:
        readable |= (clarity > 0) & (ratios > PLAIN_AREA_RATIO)
    if readable.sum() < 2:
        return None
    grid = Grid.of_faces(np.roll(faces, -1 - readable.argmin(), 0)[: readable.sum()])
    order = abs(grid.faces.mean(1)[:, None] - faces.mean(1)).argmin(1)
    return grid, clarity[order]
