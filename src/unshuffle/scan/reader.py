"""From photos or samples to a reading: open, find, sample, name and judge."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from unshuffle.errors import ParseError, Problem
from unshuffle.scan import layouts
from unshuffle.scan.arrays import Array
from unshuffle.scan.find import SURE, Fit, find_grid
from unshuffle.scan.grid import SQUARE, Grid, sample
from unshuffle.scan.naming import Naming, name_colours
from unshuffle.scan.photo import Photo, Source, open_photo
from unshuffle.scan.reading import Cell, Point, Reading, View
from unshuffle.scan.samples import as_samples
from unshuffle.scan.verdict import HOW_TO_HOLD, HOW_TO_LIGHT, judge, letters

Corners = Sequence[Sequence[float]]

SEATINGS = {1: layouts.as_given, 2: layouts.from_opposite_corners, 6: layouts.face_by_face}
STEEP = 0.12
"""The area of a face, against the largest, below which it is hard to read."""
FAINT, FACE_ON = 0.65, 0.95
"""A fit of three faces below the first score gives way to a fit of one face above the second."""


def read_photos(
    photos: Sequence[Source],
    *,
    corners: Sequence[Corners | None] | None = None,
    names: Sequence[str] | None = None,
) -> Reading:
    """Reads a cube from two photos of opposite corners, or six of its faces; or half from one.

    A photo is its file's bytes or a `pathlib.Path`. For each one, `corners` may place the cube as
    `View.corners` does, or be None to have it found. `names` are what messages call the photos.

    Raises ParseError for a file or an argument that can't be read. Whatever the photos show, there
    is a Reading, whose views can be shown and corrected.
    """
    count = _count(photos, corners=corners, names=names)
    opened = list(map(open_photo, photos, names or map(_name, photos, range(1, count + 1))))
    located = list(map(partial(_locate, face_on=count == 6), opened, corners or [None] * count))
    views = list(map(_bare_view, opened, located))
    fits = [each for each in located if isinstance(each, Fit)]
    if len(fits) < count:
        problems = tuple(each for each in located if isinstance(each, Problem))
        return Reading("invalid", problems=problems, advice=_retake(count), views=tuple(views))

    samples, marred = map(np.concatenate, zip(*map(_sample, opened, fits), strict=True))
    naming = name_colours(samples, marred, count, SEATINGS[count]())
    reading = judge(naming, count)
    if reading.uncertain or not reading.confidence:
        reading = _blaming_grids(reading, opened, fits)
    return replace(reading, views=tuple(_with_cells(views, fits, naming, reading)))


def read_samples(samples: str | Sequence[Sequence[float]]) -> Reading:
    """Reads a cube from 54 samples of red, green and blue in facelet order, or from their text."""
    return judge(name_colours(as_samples(samples), np.zeros(54), 1, layouts.as_given()), photos=0)


def _count(photos: object, **options: object) -> int:
    if not isinstance(photos, list | tuple):
        raise ParseError(f"Give the photos as a list, not as {type(photos).__name__}.")
    count = len(photos)
    if count not in SEATINGS:
        raise ParseError(f"Give two photos of opposite corners, or six of the faces, not {count}.")
    for option, values in options.items():
        if values is not None and not (isinstance(values, list | tuple) and len(values) == count):
            raise ParseError(f"Give {option} once for each photo, {count} in all.")
    return count


def _name(photo: Source, number: int) -> str:
    return os.fspath(photo) if isinstance(photo, os.PathLike) else f"photo {number}"


def _locate(photo: Photo, corners: Corners | None, *, face_on: bool) -> Fit | Problem:
    """Where the cube is, in pixels of the original photo."""
    if corners is not None:
        grid = Grid.given(corners, 4 if face_on else 7, photo.size)
        return Fit(grid, np.ones(9 * len(grid.faces)), score=1, goes_on=False)
    fit = find_grid(photo.pixels, face_on=face_on)
    if not face_on and (not fit or fit.score < FAINT):
        face = find_grid(photo.pixels, face_on=True)
        if face and not face.goes_on and face.score > (FACE_ON if fit else SURE):
            return Problem(f"Only one face of a cube is clear in {photo.name}, and three must be.")
    if not fit:
        return Problem(f"No cube was found in {photo.name}.")
    if fit.goes_on:
        return Problem(f"No 3x3x3 cube was found in {photo.name}: the pattern there has more rows.")
    return replace(fit, grid=fit.grid.scaled(photo.scale))


def _sample(photo: Photo, fit: Fit) -> tuple[Array, Array]:
    samples, marred = sample(photo.pixels, fit.grid.scaled(1 / photo.scale))
    # A thumb is of one colour too, but it hasn't the outline of a sticker.
    return samples, np.maximum(marred, np.clip((0.62 - fit.clarity) / 0.3, 0, 1))


def _retake(count: int) -> str:
    return f"{HOW_TO_HOLD[count]} Keep the whole cube in the frame. {HOW_TO_LIGHT}"


def _blaming_grids(reading: Reading, photos: list[Photo], fits: list[Fit]) -> Reading:
    """A grid that may be misplaced is a likelier cause than any that the colours suggest."""
    causes = tuple(filter(None, map(_weakness, photos, fits)))
    hopeless = len(reading.uncertain) > len(reading.confidence) / 3
    if hopeless and min(fit.score for fit in fits) < FAINT:
        return Reading("invalid", problems=causes, advice=_retake(len(photos)))
    if reading.confidence:
        return replace(reading, problems=reading.problems + causes)
    return replace(reading, problems=causes or reading.problems)


def _weakness(photo: Photo, fit: Fit) -> Problem | None:
    if fit.grid.areas.min() < STEEP * fit.grid.areas.max():
        return Problem(f"One face in {photo.name} is seen too much from the side.")
    if fit.score < FAINT:
        return Problem(f"The stickers in {photo.name} are hard to make out.")
    return None


def _bare_view(photo: Photo, fit: Fit | Problem) -> View:
    return View(photo.name, photo.size, _points(fit.grid.corners) if isinstance(fit, Fit) else ())


def _with_cells(
    views: list[View], fits: list[Fit], naming: Naming, reading: Reading
) -> Iterator[View]:
    """Photos that make no cube are shown with the colours that they seem to have."""
    refused = not reading.confidence
    colours = letters(naming.free if refused else naming.colours)
    stickers = np.argsort(naming.order).reshape(len(views), -1).tolist()
    for view, fit, shown in zip(views, fits, stickers, strict=True):
        cells = (
            Cell(_points(outline), colours[sticker], None if refused else sticker)
            for outline, sticker in zip(fit.grid.in_cells(SQUARE), shown, strict=True)
        )
        yield replace(view, cells=tuple(cells))


def _points(points: Array) -> tuple[Point, ...]:
    return tuple((round(point.real, 1), round(point.imag, 1)) for point in points.tolist())
