"""From photos or samples to a reading: open, find, sample, name and judge."""

import os
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from unshuffle.errors import ParseError, Problem
from unshuffle.scan import layouts
from unshuffle.scan.arrays import Array
from unshuffle.scan.find import find_grid
from unshuffle.scan.grid import SQUARE, Grid, sample
from unshuffle.scan.naming import name_colours
from unshuffle.scan.photo import Photo, Source, open_photo
from unshuffle.scan.reading import Cell, Point, Reading, View
from unshuffle.scan.samples import as_samples
from unshuffle.scan.verdict import HOW_TO_HOLD, HOW_TO_LIGHT, judge, letters

Corners = Sequence[Sequence[float]]

SEATINGS = {1: layouts.as_given, 2: layouts.from_opposite_corners, 6: layouts.face_by_face}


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
    if not isinstance(photos, list | tuple):
        raise ParseError(f"Give the photos as a list, not as {type(photos).__name__}.")
    count = len(photos)
    if count not in SEATINGS:
        raise ParseError(
            f"Give two photos from opposite corners, or six of the faces, not {count}."
        )
    for option, values in (("corners", corners), ("names", names)):
        if values is not None and not (isinstance(values, list | tuple) and len(values) == count):
            raise ParseError(f"Give {option} for each of the {count} photos.")
    usual = (
        os.fspath(each) if isinstance(each, os.PathLike) else f"photo {number}"
        for number, each in enumerate(photos, 1)
    )
    opened = list(map(open_photo, photos, names or usual))
    located = [
        _locate(photo, given, count == 6)
        for photo, given in zip(opened, corners or [None] * count, strict=True)
    ]
    grids = [each for each in located if isinstance(each, Grid)]
    if len(grids) < count:
        return Reading(
            "invalid",
            problems=tuple(each for each in located if isinstance(each, Problem)),
            advice=f"{HOW_TO_HOLD[count]} Keep the whole cube in the frame. {HOW_TO_LIGHT}",
            views=tuple(map(_bare_view, opened, located)),
        )
    return _read_grids(opened, grids)


def read_samples(samples: str | Sequence[Sequence[float]]) -> Reading:
    """Reads a cube from 54 samples of red, green and blue in facelet order, or from their text."""
    return judge(name_colours(as_samples(samples), np.zeros(54), 1, layouts.as_given()), photos=0)


def _locate(photo: Photo, corners: Corners | None, face_on: bool) -> Grid | Problem:
    """The grid in the pixels of the original photo."""
    if corners is not None:
        return Grid.given(corners, 4 if face_on else 7, photo.size)
    fit = find_grid(photo.pixels, face_on=face_on)
    if fit and fit.goes_on:
        return Problem(
            f"The pattern in {photo.name} has more than three rows: it is no 3x3x3 cube."
        )
    if fit:
        return fit.grid.scaled(photo.scale)
    if not face_on and (face := find_grid(photo.pixels, face_on=True)) and not face.goes_on:
        return Problem(f"Only one face of a cube is clear in {photo.name}, and three must be.")
    return Problem(f"No cube was found in {photo.name}.")


def _read_grids(photos: list[Photo], grids: list[Grid]) -> Reading:
    count = len(photos)
    taken = [
        sample(photo.pixels, grid.scaled(1 / photo.scale))
        for photo, grid in zip(photos, grids, strict=True)
    ]
    samples, marred = map(np.concatenate, zip(*taken, strict=True))
    naming = name_colours(samples, marred, count, SEATINGS[count]())
    reading = judge(naming, count)

    # Photos that make no cube are shown with the colours that they seem to have.
    fits = bool(reading.confidence)
    stickers = np.argsort(naming.order)
    colours = letters((naming.colours if fits else naming.free)[stickers])
    outlines = np.concatenate([grid.in_cells(SQUARE) for grid in grids])
    cells = [
        Cell(_points(outline), colour, int(sticker) if fits else None)
        for outline, colour, sticker in zip(outlines, colours, stickers, strict=True)
    ]
    each = len(cells) // count
    views = (
        replace(_bare_view(photos[at], grids[at]), cells=tuple(cells[at * each : (at + 1) * each]))
        for at in range(count)
    )
    return replace(reading, views=tuple(views))


def _bare_view(photo: Photo, grid: Grid | Problem) -> View:
    return View(photo.name, photo.size, _points(grid.corners) if isinstance(grid, Grid) else ())


def _points(points: Array) -> tuple[Point, ...]:
    return tuple((round(point.real, 1), round(point.imag, 1)) for point in points.tolist())
