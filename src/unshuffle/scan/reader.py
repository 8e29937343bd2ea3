"""From photos or samples to a reading: open, detect, sample, classify and judge."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from unshuffle.errors import ParseError, Problem
from unshuffle.messages import _, replaced, sentences
from unshuffle.scan import layouts
from unshuffle.scan.arrays import Array
from unshuffle.scan.classification import Classification, classify
from unshuffle.scan.detection import SURE_SCORE, GridFit, find_grid
from unshuffle.scan.grid import SQUARE, Grid, sample
from unshuffle.scan.photo import Photo, Source, open_photo
from unshuffle.scan.reading import Cell, Point, Reading, View
from unshuffle.scan.samples import as_samples
from unshuffle.scan.verdict import HOW_TO_HOLD, HOW_TO_LIGHT, judge, letters

Corners = Sequence[Sequence[float]]

LAYOUTS = {1: layouts.as_given, 2: layouts.from_opposite_corners, 6: layouts.face_by_face}
MIN_AREA_RATIO = 0.12
"""The area of a face, against the largest, below which it is hard to read."""
WEAK_SCORE, FACE_ON_SCORE = 0.65, 0.95
"""If three faces fit below the first score, and one face above the second, it shows one face."""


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
    fits = [each for each in located if isinstance(each, GridFit)]
    if len(fits) < count:
        problems = tuple(each for each in located if isinstance(each, Problem))
        return Reading("invalid", problems=problems, advice=_retake(count), views=tuple(views))

    samples, occlusion = map(np.concatenate, zip(*map(_sample, opened, fits), strict=True))
    classification = classify(samples, occlusion, count, LAYOUTS[count]())
    reading = judge(classification, count)
    if reading.uncertain or not reading.confidence:
        reading = _with_grid_problems(reading, opened, fits)
    return replaced(reading, views=tuple(_with_cells(views, fits, classification, reading)))


def read_samples(samples: str | Sequence[Sequence[float]]) -> Reading:
    """Reads a cube from 54 samples of red, green and blue in facelet order, or from their text."""
    return judge(classify(as_samples(samples), np.zeros(54), 1, layouts.as_given()), photos=0)


def _count(photos: object, **options: object) -> int:
    if not isinstance(photos, list | tuple):
        raise ParseError(_("Give the photos as a list, not as {kind}.", kind=type(photos).__name__))
    count = len(photos)
    if count not in LAYOUTS:
        raise ParseError(
            _("Give two photos of opposite corners, or six of the faces, not {given}.", given=count)
        )
    for option, values in options.items():
        if values is not None and not (isinstance(values, list | tuple) and len(values) == count):
            raise ParseError(
                _(
                    "Give {option} once for each photo, {photos} in all.",
                    option=option,
                    photos=count,
                )
            )
    return count


def _name(photo: Source, number: int) -> str:
    if isinstance(photo, os.PathLike):
        return os.fspath(photo)
    return _("photo {number}", number=number)


def _locate(photo: Photo, corners: Corners | None, *, face_on: bool) -> GridFit | Problem:
    """Where the cube is, in pixels of the original photo."""
    if corners is not None:
        grid = Grid.given(corners, 4 if face_on else 7, photo.size)
        return GridFit(grid, np.ones(9 * len(grid.faces)), score=1, has_more_rows=False)
    fit = find_grid(photo.pixels, face_on=face_on)
    if not face_on and (not fit or fit.score < WEAK_SCORE):
        face = find_grid(photo.pixels, face_on=True)
        if face and not face.has_more_rows and face.score > (FACE_ON_SCORE if fit else SURE_SCORE):
            return Problem(
                _(
                    "Only one face of a cube is clear in {photo}, and three must be.",
                    photo=photo.name,
                )
            )
    if not fit:
        return Problem(_("No cube was found in {photo}.", photo=photo.name))
    if fit.has_more_rows:
        return Problem(
            _(
                "No 3x3x3 cube was found in {photo}: the pattern there has more rows.",
                photo=photo.name,
            )
        )
    return replace(fit, grid=fit.grid.scaled(photo.scale))


def _sample(photo: Photo, fit: GridFit) -> tuple[Array, Array]:
    samples, occlusion = sample(photo.pixels, fit.grid.scaled(1 / photo.scale))
    # A thumb has one even colour too, so a cell with no sticker's outline counts as occluded.
    return samples, np.maximum(occlusion, np.clip((0.62 - fit.clarity) / 0.3, 0, 1))


def _retake(count: int) -> str:
    return sentences(HOW_TO_HOLD[count], _("Keep the whole cube in the frame."), HOW_TO_LIGHT)


def _with_grid_problems(reading: Reading, photos: list[Photo], fits: list[GridFit]) -> Reading:
    """A grid that may be misplaced is a likelier cause than any that the colours suggest."""
    causes = tuple(filter(None, map(_grid_problem, photos, fits)))
    hopeless = len(reading.uncertain) > len(reading.confidence) / 3
    if hopeless and min(fit.score for fit in fits) < WEAK_SCORE:
        return Reading("invalid", problems=causes, advice=_retake(len(photos)))
    if reading.confidence:
        return replaced(reading, problems=reading.problems + causes)
    return replaced(reading, problems=causes or reading.problems)


def _grid_problem(photo: Photo, fit: GridFit) -> Problem | None:
    if fit.grid.areas.min() < MIN_AREA_RATIO * fit.grid.areas.max():
        return Problem(_("One face in {photo} is seen too much from the side.", photo=photo.name))
    if fit.score < WEAK_SCORE:
        return Problem(_("The stickers in {photo} are hard to make out.", photo=photo.name))
    return None


def _bare_view(photo: Photo, fit: GridFit | Problem) -> View:
    return View(
        photo.name, photo.size, _points(fit.grid.corners) if isinstance(fit, GridFit) else ()
    )


def _with_cells(
    views: list[View], fits: list[GridFit], classification: Classification, reading: Reading
) -> Iterator[View]:
    """Photos that make no cube are shown with the colours that they seem to have."""
    refused = not reading.confidence
    colours = letters(classification.unconstrained if refused else classification.colours)
    stickers = np.argsort(classification.order).reshape(len(views), -1).tolist()
    for view, fit, shown in zip(views, fits, stickers, strict=True):
        cells = (
            Cell(_points(outline), colours[sticker], None if refused else sticker)
            for outline, sticker in zip(fit.grid.in_cells(SQUARE), shown, strict=True)
        )
        yield replace(view, cells=tuple(cells))


def _points(points: Array) -> tuple[Point, ...]:
    return tuple((round(point.real, 1), round(point.imag, 1)) for point in points.tolist())
