"""What the tracks of a live scan come to: a cube so far, and the faces to ask for next."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from unshuffle.messages import _, ngettext
from unshuffle.scan import verdict
from unshuffle.scan.arrays import Array
from unshuffle.scan.classification import Classification
from unshuffle.scan.orbits import holds, orbits_of
from unshuffle.scan.reading import Reading
from unshuffle.scan.tracks import Track
from unshuffle.twisty.colours import COLOURS
from unshuffle.twisty.words import colour_list


@dataclass(frozen=True)
class Conclusion:
    """`counts` is in how many frames each of the `tracks` had been seen when it was drawn."""

    tracks: list[Track]
    counts: list[int]
    classification: Classification
    reading: Reading
    is_quick: bool

    @classmethod
    def of(cls, tracks: list[Track], classification: Classification, *, is_quick: bool) -> Self:
        held = _held_as_usual(classification)
        counts = [each.count for each in tracks]
        return cls(tracks, counts, held, verdict.judge(held, "camera"), is_quick)

    @cached_property
    def has_conflict(self) -> bool:
        """Whether the faces fit no one cube, or one face was seen with two patterns."""
        faces = list(self.faces.values())
        repeated = np.array([faces.count(face) > 1 for face in faces])
        return bool(
            not self.reading.confidence
            or verdict.conflict(self.classification) > verdict.SUSPECT_CONSTRAINT_COST
            or (self._overridden[repeated] > 1).any()
        )

    @cached_property
    def _overridden(self) -> Array:
        """How many cells of each track clearly look like another colour than the cube's."""
        costs = self.classification.override_costs.reshape(len(self.tracks), -1)
        return np.asarray((costs > verdict.MAX_OVERRIDE_COST).sum(1))

    @cached_property
    def places(self) -> dict[Track, Array]:
        """Each track's facelets."""
        places = self.classification.places.reshape(len(self.tracks), -1)
        return dict(zip(self.tracks, places, strict=True))

    @cached_property
    def faces(self) -> dict[Track, int]:
        return dict(zip(self.tracks, self.classification.faces.tolist(), strict=True))

    @cached_property
    def misfits(self) -> list[Track]:
        return [self.tracks[at] for at in np.flatnonzero(self._overridden)]

    @cached_property
    def mostly_hidden(self) -> list[Track]:
        """The tracks with a row's worth of cells on no sticker, as when a grid has slipped."""
        counts = self.classification.hidden.reshape(len(self.tracks), -1).sum(1)
        return [self.tracks[at] for at in np.flatnonzero(counts >= self.classification.size)]

    @cached_property
    def doubtful_faces(self) -> set[int]:
        """Of a whole cube. A twisted corner or the like may be a misreading of any face."""
        if not self.reading.colours:
            return set()
        if self.reading.status == "unsolvable":
            return set(range(6))
        return {sticker // self.classification.size**2 for sticker in self.reading.uncertain}

    def faces_to_confirm(self, last_oddity: int) -> set[int]:
        """Of a whole cube, a face to be seen again to rule out a turn during the scan, or none.

        Any turn changes one of two neighbouring faces. So two must have looked as they were read
        since the last new face appeared, and since the frame `last_oddity`.
        """
        tracks = [[each for each, own in self.faces.items() if own == face] for face in range(6)]
        since = max(last_oddity, *(min(each.first for each in own) for own in tracks))
        confirmed = [max(each.confirmed for each in own) for own in tracks]
        latest = int(np.argmax(confirmed))
        # Opposite faces are three apart.
        neighbours = (face for face in range(6) if face % 3 != latest % 3)
        neighbour = max(neighbours, key=confirmed.__getitem__)
        return set() if confirmed[neighbour] >= since else {neighbour}

    def what_to_show(self, last_oddity: int) -> tuple[str, str]:
        """The centre colours of the faces to show next, and the sentence that asks for them."""
        has_centres = self.classification.size % 2
        if (needed := self.reading.needed) and not has_centres:
            return needed, ngettext(
                "Now show the last face.", "Now show the other {count} faces.", len(needed)
            )
        if needed:
            return needed, ngettext(
                "Now show the face with the {colours} centre.",
                "Now show the faces with the {colours} centres.",
                len(needed),
                colours=colour_list(needed),
            )
        faces = self.doubtful_faces or self.faces_to_confirm(last_oddity)
        if not (again := self.classification.centres(faces)):
            return "", _("Hold the cube still for a moment.")
        if not has_centres:
            return again, _("Keep turning the cube slowly, for a second look at its faces.")
        return again, ngettext(
            "Show the face with the {colours} centre again.",
            "Show the faces with the {colours} centres again.",
            len(again),
            colours=colour_list(again),
        )


def _held_as_usual(classification: Classification) -> Classification:
    """White up and green in front, so that the cube on a screen stays put as it fills in.

    With no fixed centres, the face that was seen first stays on top.
    """
    size = classification.size
    if size % 2 == 0:
        return classification
    centres = classification.colours[holds(size)[:, orbits_of(size).fixed]]
    white, green, red = map(COLOURS.index, "WGR")
    merit = 4 * (centres[:, 0] == white) + 2 * (centres[:, 2] == green) + (centres[:, 1] == red)
    return classification.held(holds(size)[merit.argmax()])
