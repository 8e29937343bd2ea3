"""What one photo shows, apart from any other: where the cube is, and the colour of each cell."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from unshuffle.errors import ParseError
from unshuffle.messages import _
from unshuffle.scan.arrays import Array
from unshuffle.scan.detection import find_grid
from unshuffle.scan.fitting import GridFit
from unshuffle.scan.grid import SQUARE, Grid, are_convex, areas, in_cells
from unshuffle.scan.photo import Photo
from unshuffle.scan.reading import Cell, Point, View
from unshuffle.scan.sampling import Samples, sample
from unshuffle.scan.sizes import CLEAR_SIZE, LARGEST
from unshuffle.solution import Record

Corners = Sequence[Sequence[float]]


@dataclass(frozen=True)
class Sighting:
    """A 3x3x3 cube in a photo of `size`. `score` is how sure it is that the grid is on it."""

    size: tuple[int, int]
    grid: Grid
    samples: Samples
    score: float

    def face_on(self) -> "Sighting | None":
        """The face that the photo is of, without any that shows beside it; or None if two vie."""
        sizes = areas(self.grid.faces)
        if (sizes > sizes.max() / 2).sum() > 1:
            return None
        face = self.grid.faces[sizes.argmax()]
        grid = Grid.of_faces(face[None])
        turns = int(abs(face - grid.corners[0]).argmin())
        cells = np.rot90(9 * sizes.argmax() + np.arange(9).reshape(3, 3), turns).ravel()
        return Sighting(self.size, grid, self.samples.take(cells), self.score)

    def view(self, name: str, colours: str, stickers: Sequence[int | None]) -> View:
        outlines = map(points, in_cells(self.grid.faces, SQUARE))
        cells = tuple(map(Cell, outlines, colours, stickers))
        return View(name, self.size, points(self.grid.corners), cells)


@dataclass(frozen=True)
class Miss:
    """A photo with no 3x3x3 cube. `rows` is the size of the cube or pattern there, or else 0."""

    size: tuple[int, int]
    rows: int

    def cause(self, name: str) -> str:
        if not self.rows:
            return _("No cube was found in {photo}.", photo=name)
        if self.rows > LARGEST:
            return _(
                "No 3x3x3 cube was found in {photo}: the pattern there has more rows.", photo=name
            )
        return _(
            "The cube in {photo} looks like a {rows}x{rows}x{rows}. Only a 3x3x3 can be read.",
            photo=name,
            rows=self.rows,
        )


def sight(photo: Photo, corners: Corners | None) -> Sighting | Miss:
    """Looks for the cube, unless `corners` say where it is."""
    if corners is None:
        return sighted(photo, find_grid(photo.pixels))
    grid = Grid.given(corners, photo.size)
    return Sighting(photo.size, grid, sample(photo.pixels, grid.scaled(1 / photo.scale)), score=1)


def sighted(photo: Photo, fit: GridFit | None) -> Sighting | Miss:
    if not fit:
        return Miss(photo.size, 0)
    if fit.size != 3:
        return Miss(photo.size, fit.size if fit.score > CLEAR_SIZE else LARGEST + 1)
    samples = sample(photo.pixels, fit.grid)
    return Sighting(photo.size, fit.grid.scaled(photo.scale), samples, fit.score)


def points(corners: Array) -> tuple[Point, ...]:
    return tuple((round(point.real, 1), round(point.imag, 1)) for point in corners.tolist())


def to_record(sighting: Sighting | Miss) -> Record:
    """For the page to keep, so that a photo is searched once however the list of photos changes."""
    if isinstance(sighting, Miss):
        return {"size": sighting.size, "rows": sighting.rows}
    return {
        "size": sighting.size,
        "corners": points(sighting.grid.corners),
        "samples": np.column_stack(sighting.samples).round(3).tolist(),
        "score": sighting.score,
    }


def from_record(record: Record) -> Sighting | Miss:
    try:
        width, height = map(int, record["size"])
        if "rows" in record:
            return Miss((width, height), int(record["rows"]))
        grid = Grid(np.array(record["corners"], float).reshape(-1, 2) @ [1, 1j])
        samples = np.array(record["samples"], float).reshape(9 * len(grid.faces), 6)
        in_range = (samples >= 0) & (samples <= [255, 255, 255, 1, 1, 1])
        if in_range.all() and are_convex(grid.faces).all():
            parts = Samples(samples[:, :3], *samples[:, 3:].T)
            return Sighting((width, height), grid, parts, float(record["score"]))
    except (KeyError, TypeError, ValueError, OverflowError):
        pass
    raise ParseError(_("A sighting must be sent as photos/find gave it."))
