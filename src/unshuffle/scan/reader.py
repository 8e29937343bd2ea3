"""From photos or samples to a reading: open, detect, sample, classify and judge."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np

from unshuffle.errors import OptionError, ParseError, Problem
from unshuffle.messages import _, replaced, sentences
from unshuffle.options import check_whole
from unshuffle.scan.classification import Classification, classify, classify_quickly
from unshuffle.scan.grid import areas
from unshuffle.scan.layouts import Views
from unshuffle.scan.light import LightModel
from unshuffle.scan.orbits import holds
from unshuffle.scan.priors import PAINTS
from unshuffle.scan.reading import Reading, View
from unshuffle.scan.samples import as_samples
from unshuffle.scan.sampling import Samples
from unshuffle.scan.sighting import Corners, Miss, Sighting, sight
from unshuffle.scan.sizes import SIZES
from unshuffle.scan.sources import Source, open_photo
from unshuffle.scan.verdict import HOW_TO_LIGHT, cell_colours, how_to_take, judge
from unshuffle.twisty.colours import ANY

MAX_PHOTOS = 12
MIN_AREA_RATIO = 0.12
"""The area of a face, against the largest, below which it is hard to read."""
WEAK_SCORE = 0.65
TIE_BREAK = 0.02


def read_photos(
    photos: Sequence[Source],
    *,
    corners: Sequence[Corners | None] | None = None,
    names: Sequence[str] | None = None,
    size: int | None = None,
) -> Reading:
    """Reads a cube from photos of one, two or three faces each, or as much of it as they show.

    A photo is its file's bytes, a `pathlib.Path`, or an array of RGB pixels. For each one,
    `corners` may place the cube as `View.corners` does, or be None to have it found. `names` are
    what messages call the photos. The cube's `size`, from 2 to 7, is found unless it is given.

    Raises ParseError for a file or an argument that can't be read. Whatever the photos show, there
    is a Reading, whose views can be shown and corrected.
    """
    count = count_photos(photos, corners=corners, names=names)
    names = names or list(map(_name, photos, range(1, count + 1)))
    check_size(size)
    placed = list(zip(map(open_photo, photos, names), corners or [None] * count, strict=True))
    outcomes = [sight(photo, own, size) for photo, own in placed]
    if size or not (sizes := _sizes(outcomes)):
        return join(outcomes, names)

    # Glare or a hand can hide a row, so the photos that disagree are searched for the others' size.
    readings = []
    for rows in sizes:
        again = [
            outcome if _agrees(outcome, rows) else sight(photo, own, rows)
            for outcome, (photo, own) in zip(outcomes, placed, strict=True)
        ]
        readings.append(join(again, names))
        if readings[-1].colours:
            return readings[-1]
    return readings[0]


def check_size(size: int | None, sizes: range = SIZES) -> None:
    if size is not None:
        check_whole("size", size, sizes[0], sizes[-1], OptionError)


def _sizes(outcomes: Sequence[Sighting | Miss]) -> list[int]:
    """The sizes seen, the commonest first. In a tie the larger wins, as it may hold the smaller."""
    votes = Counter(each.rows for each in outcomes if isinstance(each, Sighting))
    return sorted(votes, key=lambda rows: (votes[rows], rows), reverse=True)


def _agrees(outcome: Sighting | Miss, rows: int) -> bool:
    """A photo with no cube was already searched for a 3x3x3."""
    return outcome.rows == rows or (not outcome.rows and rows == 3)


def read_samples(samples: str | Sequence[Sequence[float]]) -> Reading:
    """Reads a cube from 54 samples of red, green and blue in facelet order, or from their text."""
    light = LightModel(Samples.of_sensor(as_samples(samples)), np.zeros(6, int))
    return judge(classify(light, Views(3, [np.arange(54)])), "sensor")


@cache
def warm_up() -> None:
    """Classifies a solved cube in the usual paints, which builds the tables that any cube needs."""
    light = LightModel(Samples.of_sensor(255 * PAINTS.repeat(9, 0)), np.zeros(6, int))
    classify_quickly(light, Views(3, [np.arange(54)]))


def join(outcomes: Sequence[Sighting | Miss], names: Sequence[str] | None = None) -> Reading:
    """The reading of photos that were searched one by one."""
    names = names or [_name(None, number + 1) for number in range(len(outcomes))]
    sizes = _sizes(outcomes)
    outcomes = [
        Miss(each.size, each.rows, sizes[0])
        if isinstance(each, Sighting) and each.rows != sizes[0]
        else each
        for each in outcomes
    ]
    reading = _read_or_refuse(outcomes, names)
    if reading.colours:
        return reading
    # Only a whole cube proves that a photo which looked like another size was not.
    as_they_look = [
        Miss(each.size, each.apparent_rows, each.rows)
        if isinstance(each, Sighting) and each.apparent_rows
        else each
        for each in outcomes
    ]
    is_same = all(one is other for one, other in zip(outcomes, as_they_look, strict=True))
    return reading if is_same else _read_or_refuse(as_they_look, names)


def _read_or_refuse(outcomes: Sequence[Sighting | Miss], names: Sequence[str]) -> Reading:
    named = list(zip(outcomes, names, strict=True))
    sightings = [each for each in outcomes if isinstance(each, Sighting)]
    if len(sightings) == len(outcomes):
        return _read(sightings, names)
    causes = tuple(Problem(each.cause(name)) for each, name in named if isinstance(each, Miss))
    # What the other photos show is kept in view, so that only the bad one need be retaken.
    good = [name for each, name in named if isinstance(each, Sighting)]
    rest = _read(sightings, good) if sightings else Reading("invalid")
    others = iter(rest.views)
    views = tuple(
        View(name, each.size) if isinstance(each, Miss) else next(others) for each, name in named
    )
    enough = _("The other photos show the whole cube, so leave out those that don't.")
    advice = enough if rest.colours else _after_misses(outcomes)
    return Reading("invalid", "", (), (), causes, advice, views, rest.seen, rest.needed)


def _read(sightings: list[Sighting], names: Sequence[str]) -> Reading:
    # Beside a face that is taken from the front, the arms of a robot can pass for another.
    faces = list(filter(None, map(Sighting.face_on, sightings)))
    if len(faces) == len(sightings) == 6 and any(len(each.grid.faces) > 1 for each in sightings):
        reading = _read_as_sighted(faces, names)
        if reading.status == "read":
            return reading
    return _read_as_sighted(sightings, names)


def _read_as_sighted(sightings: list[Sighting], names: Sequence[str]) -> Reading:
    photo_of = np.repeat(range(len(sightings)), [len(each.grid.faces) for each in sightings])
    light = LightModel(Samples.joined(each.samples for each in sightings), photo_of)
    classification = classify(light, _as_views(sightings))
    reading = judge(classification, len(sightings))
    if reading.uncertain or not reading.confidence:
        reading = _with_grid_problems(reading, sightings, names)
    return replaced(reading, views=tuple(_views(sightings, names, classification, reading)))


def _as_views(sightings: list[Sighting]) -> Views:
    """Robots give six faces upright and in facelet order. That layout wins a tie, but no more."""
    size, facelets = sightings[0].rows, [each.facelets for each in sightings]
    if list(map(len, facelets)) != [size**2] * 6:
        return Views(size, facelets)
    links = np.zeros((6, 6, 24, 24))
    links[:, 0] = TIE_BREAK * (holds(size)[:, 0] != size**2 * np.arange(6)[:, None])[..., None]
    return Views(size, facelets, links)


def count_photos(photos: object, **options: object) -> int:
    if not isinstance(photos, list | tuple):
        raise ParseError(_("Give the photos as a list, not as {kind}.", kind=type(photos).__name__))
    count = len(photos)
    if not 1 <= count <= MAX_PHOTOS:
        raise ParseError(
            sentences(
                _("Give from 1 to {most} photos, not {given}.", most=MAX_PHOTOS, given=count),
                _("The quickest way is two photos, of opposite corners."),
            )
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


def _name(photo: Source | None, number: int) -> str:
    if isinstance(photo, os.PathLike):
        return str(os.fspath(photo))
    return _("photo {number}", number=number)


def _after_misses(outcomes: Sequence[Sighting | Miss]) -> str:
    """If every photo shows a cube of another size than was asked for, the photos are good."""
    seen = {each.rows for each in outcomes}
    if len(seen) == 1 and min(seen) in SIZES and all(isinstance(each, Miss) for each in outcomes):
        wrong_size = _("If it is a {size}x{size}x{size}, give that as its size.", size=min(seen))
        return sentences(wrong_size, _("Or retake the photos."), HOW_TO_LIGHT)
    return _retake(len(outcomes), max(_sizes(outcomes), default=3))


def _retake(count: int, size: int) -> str:
    return sentences(how_to_take(count, size), _("Keep the whole cube in the frame."), HOW_TO_LIGHT)


def _with_grid_problems(
    reading: Reading, sightings: list[Sighting], names: Sequence[str]
) -> Reading:
    """A grid that may be misplaced is a likelier cause than any that the colours suggest."""
    causes = tuple(filter(None, map(_grid_problem, sightings, names)))
    cells = min(len(reading.seen), sum(len(each.facelets) for each in sightings))
    hopeless = len(reading.uncertain) > cells / 3 and not reading.alternatives
    if hopeless and min(each.score for each in sightings) < WEAK_SCORE:
        advice, unseen = _retake(len(sightings), reading.size), ANY * len(reading.seen)
        return Reading("invalid", problems=causes, advice=advice, seen=unseen)
    if reading.confidence:
        return replaced(reading, problems=reading.problems + causes)
    return replaced(reading, problems=causes or reading.problems)


def _grid_problem(sighting: Sighting, name: str) -> Problem | None:
    if sighting.samples.outside.any():
        return Problem(_("Part of the cube is outside {photo}.", photo=name))
    sizes = areas(sighting.grid.faces)
    if sizes.min() < MIN_AREA_RATIO * sizes.max():
        return Problem(_("One face in {photo} is seen too much from the side.", photo=name))
    if sighting.score < WEAK_SCORE:
        return Problem(_("The stickers in {photo} are hard to make out.", photo=name))
    return None


def _views(
    sightings: list[Sighting],
    names: Sequence[str],
    classification: Classification,
    reading: Reading,
) -> Iterator[View]:
    """Photos that make no cube are shown with the colours that they seem to have."""
    refused = not reading.confidence
    colours = cell_colours(classification, by_looks=refused)
    stickers = [None] * len(colours) if refused else classification.places.tolist()
    start = 0
    for sighting, name in zip(sightings, names, strict=True):
        own = slice(start, start := start + len(sighting.facelets))
        yield sighting.view(name, colours[own], stickers[own])
