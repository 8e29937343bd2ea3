"""What one photo shows, apart from any other: where the cube is, and the colour of each cell."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import isqrt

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
from unshuffle.scan.sizes import SIZES, is_clear, size_within
from unshuffle.solution import Record

Corners = Sequence[Sequence[float]]


@dataclass(frozen=True)
class Sighting:
    """A cube in a photo of `size`. `score` is how sure it is that the grid is on it.

    `apparent_rows` is not 0 if a cube of these rows was asked for, and another was plainer to see.
    """

    size: tuple[int, int]
    grid: Grid
    samples: Samples
    score: float
    apparent_rows: int = 0

    @property
    def rows(self) -> int:
        """The size of the cube."""
        return isqrt(len(self.samples.colours) // len(self.grid.faces))

    @property
    def facelets(self) -> Array:
        return self.grid.facelets(self.rows)

    def face_on(self) -> "Sighting | None":
        """The face that the photo is of, without any that shows beside it; or None if two vie."""
        sizes = areas(self.grid.faces)
        if (sizes > sizes.max() / 2).sum() > 1:
            return None
        face = self.grid.faces[sizes.argmax()]
        grid = Grid.of_faces(face[None])
        turns = int(abs(face - grid.corners[0]).argmin())
        cells = np.arange(len(self.facelets)).reshape(-1, self.rows, self.rows)[sizes.argmax()]
        return replace(self, grid=grid, samples=self.samples.take(np.rot90(cells, turns).ravel()))

    def view(self, name: str, colours: str, stickers: Sequence[int | None]) -> View:
        outlines = map(points, in_cells(self.grid.faces, SQUARE, self.rows))
        cells = tuple(map(Cell, outlines, colours, stickers))
        return View(name, self.size, points(self.grid.corners), cells)


@dataclass(frozen=True)
class Miss:
    """A photo with no cube that can be read. `rows` is the size of the cube there, or else 0.

    `wanted` is the size that it should have had, or 0 for any.
    """

    size: tuple[int, int]
    rows: int = 0
    wanted: int = 0

    def cause(self, name: str) -> str:
        if not self.rows:
            return _("No cube was found in {photo}.", photo=name)
        if self.rows in SIZES:
            cause = _(
                "The cube in {photo} looks like a {rows}x{rows}x{rows}, not a {size}x{size}x{size}."
            )
            return cause.format(photo=name, rows=self.rows, size=self.wanted)
        return _(
            "The cube in {photo} seems to have {rows} layers."
            " The largest that can be read is the {size}x{size}x{size}.",
            photo=name,
            rows=self.rows,
            size=SIZES[-1],
        )


def sight(photo: Photo, corners: Corners | None, rows: int | None = None) -> Sighting | Miss:
    """Looks for a cube of any size, or one of `rows`, unless `corners` say where it is."""
    if corners is not None:
        grid = Grid.given(corners, photo.size)
        in_pixels = grid.scaled(1 / photo.scale)
        samples = sample(photo.pixels, in_pixels, rows or size_within(photo.pixels, in_pixels))
        return Sighting(photo.size, grid, samples, score=1)
    fit = find_grid(photo.pixels)
    # Many patterns have rows, so a size other than the usual must be clear, or be expected.
    if fit and (fit.size == rows or (not rows and fit.size == 3)):
        return sighted(photo, fit)
    apparent = fit.size if fit and is_clear(fit) else 0
    if not rows:
        return sighted(photo, fit) if fit and apparent in SIZES else Miss(photo.size, apparent)
    if fit := find_grid(photo.pixels, rows):
        return replace(sighted(photo, fit), apparent_rows=apparent)
    return Miss(photo.size, apparent, rows)


def sighted(photo: Photo, fit: GridFit) -> Sighting:
    samples = sample(photo.pixels, fit.grid, fit.size)
    return Sighting(photo.size, fit.grid.scaled(photo.scale), samples, fit.score)


def points(corners: Array) -> tuple[Point, ...]:
    return tuple((round(point.real, 1), round(point.imag, 1)) for point in corners.tolist())


def to_record(sighting: Sighting | Miss) -> Record:
    """For the page to keep, so that a photo is searched once however the list of photos changes."""
    if isinstance(sighting, Miss):
        return {"size": sighting.size, "rows": sighting.rows, "wanted": sighting.wanted}
    return {
        "size": sighting.size,
        "corners": points(sighting.grid.corners),
        "samples": np.column_stack(sighting.samples).round(3).tolist(),
        "score": sighting.score,
        "apparent_rows": sighting.apparent_rows,
    }


def from_record(record: Record) -> Sighting | Miss:
    try:
        width, height = map(int, record["size"])
        if "rows" in record:
            return Miss((width, height), int(record["rows"]), int(record["wanted"]))
        grid = Grid(np.array(record["corners"], float).reshape(-1, 2) @ [1, 1j])
        samples = np.array(record["samples"], float).reshape(-1, 6)
        fills_the_grid = len(samples) in (len(grid.faces) * rows**2 for rows in SIZES)
        in_range = (samples >= 0) & (samples <= [255, 255, 255, 1, 1, 1])
        if fills_the_grid and in_range.all() and are_convex(grid.faces).all():
            parts = Samples(samples[:, :3], *samples[:, 3:].T)
            score, apparent = float(record["score"]), int(record["apparent_rows"])
            return Sighting((width, height), grid, parts, score, apparent)
    except (KeyError, TypeError, ValueError, OverflowError):
        pass
    raise ParseError(_("A sighting must be sent as photos/find gave it."))
