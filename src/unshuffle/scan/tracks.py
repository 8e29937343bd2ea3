"""Follows the faces of a cube from frame to frame by their looks, before any colour is named."""

from dataclasses import dataclass, field
from functools import cache
from math import isqrt
from typing import NamedTuple

import numpy as np

from unshuffle.scan.arrays import Array
from unshuffle.scan.filters import length, median
from unshuffle.scan.sampling import Samples

MEMORY = 11
"""So many of a face's latest observations are fused."""
BRIGHTNESS_SPREAD, SATURATION_SPREAD, HUE_SPREAD = 0.16, 0.075, 0.035
"""How much one sticker changes between frames, beyond what its whole face does."""
SAME = 9.0
"""The squared distance, in spreads, within which two samples are of one colour."""
COVERED = 0.5
"""The sign of a cover from which a cell's colour may differ with no cause for doubt."""


@cache
def turns_of(cells: int) -> Array:
    """The cells of a face, after each number of quarter turns."""
    face = np.arange(cells).reshape(isqrt(cells), -1)
    return np.array([np.rot90(face, turn).ravel() for turn in range(4)])


class Match(NamedTuple):
    """How a face in a frame fits a track, once `turn` is applied. `misfits` counts the cells that
    differ with nothing over them, and `distance` ranks the matches that are close enough."""

    distance: float
    turn: int
    misfits: int


@dataclass(eq=False)
class Track:
    """One face as it looked in several frames. The frames are counted from the scan's first.

    `confirmed` is the last frame in which every cell in view agreed.
    """

    first: int
    last: int
    confirmed: int
    fused: Samples
    count: int = 1
    observations: list[Samples] = field(default_factory=list)

    @classmethod
    def of(cls, face: Samples, frame: int) -> "Track":
        return cls(frame, frame, frame, face, observations=[face])

    def match(self, face: Samples) -> Match | None:
        turns, size = turns_of(len(face.colours)), isqrt(len(face.colours))
        distances = _distances(face.colours[turns], self.fused.colours)
        covered = np.maximum(_cover(face)[turns], _cover(self.fused)) > COVERED
        turn = int(np.minimum(distances, SAME).sum(1).argmin())
        differ = distances[turn] > SAME
        misfits = differ & ~covered[turn]
        has_other_centre = size % 2 and misfits[size**2 // 2]
        # Two faces of a 2x2x2 often differ in one sticker alone. A turn may change a whole row.
        if misfits.sum() > (size > 2) or differ.sum() >= size or has_other_centre:
            return None
        return Match(float(np.minimum(distances[turn], SAME).sum()), turn, int(misfits.sum()))

    def symmetries(self) -> Array:
        """The face's cells, in each turn that leaves it looking the same."""
        turns, colours = turns_of(len(self.fused.colours)), self.fused.colours
        return np.asarray(turns[(_distances(colours[turns], colours) < SAME).all(1)])

    def add(self, face: Samples, match: Match, frame: int) -> None:
        turned = face.take(turns_of(len(face.colours))[match.turn])
        self.observations = [*self.observations[1 - MEMORY :], turned]
        self.count, self.last = self.count + 1, frame
        self.confirmed = self.confirmed if match.misfits else frame
        self.fused = _fused(self.observations)


def has_slipped(face: Samples) -> bool:
    """Whether a whole outer row is unlike stickers, as when the grid is a row off the face."""
    rows = turns_of(len(face.colours))[:, : isqrt(len(face.colours))]
    return bool(face.occlusion[rows].mean(1).max() > COVERED)


def _cover(face: Samples) -> Array:
    return np.asarray(np.maximum(face.occlusion, face.overlap))


def _distances(one: Array, other: Array) -> Array:
    """Between like cells of two faces, squared, once the faces are brought to one light."""
    one, other = one + 4, other + 4
    # The brightest channels say most about the light's colour.
    ratios, weights = np.log(other / one), (one * other) ** 2
    gain = median(np.log(length(other) / length(one)), -1)[..., None, None]
    tint = (np.clip(ratios - gain, -0.15, 0.15) * weights).sum(-2) / weights.sum(-2)
    one = one * np.exp(gain + tint[..., None, :] / 2)
    brightness = np.log(length(one) / length(other))
    one, other = one / length(one)[..., None], other / length(other)[..., None]
    saturation = _saturation(one) - _saturation(other)
    hue_squared = np.maximum(length(one - other) ** 2 - saturation**2, 0)
    return np.asarray(
        (brightness / BRIGHTNESS_SPREAD) ** 2
        + (saturation / SATURATION_SPREAD) ** 2
        + hue_squared / HUE_SPREAD**2
    )


def _saturation(directions: Array) -> Array:
    return length(directions - directions.mean(-1, keepdims=True))


def _fused(observations: list[Samples]) -> Samples:
    """Each cell's median over the frames that show it best, at the face's usual brightness."""
    colours, occlusion, overlap, outside = map(np.array, zip(*observations, strict=True))
    brightness = np.log(length(colours + 4))
    gains = median(median(brightness, 0) - brightness, 1)
    colours = np.minimum(colours * np.exp(gains)[:, None, None], 255)
    cover = np.maximum(occlusion, overlap)
    clearest = np.argsort(cover, 0, kind="stable")[: len(observations) * 2 // 3 + 1]
    cells = clearest, np.arange(cover.shape[1])
    return Samples(*(median(each[cells], 0) for each in (colours, occlusion, overlap, outside)))
