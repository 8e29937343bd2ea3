"""Reads a cube from a live camera, as it is turned any way in front of it."""

from collections import deque
from dataclasses import dataclass

import numpy as np

from unshuffle.errors import Problem
from unshuffle.messages import _, ngettext, replaced
from unshuffle.scan import verdict
from unshuffle.scan.arrays import Array, Pixels
from unshuffle.scan.classification import Classification
from unshuffle.scan.detection import glance
from unshuffle.scan.evidence import Evidence, Observed
from unshuffle.scan.fitting import GridFit
from unshuffle.scan.grid import Grid
from unshuffle.scan.layouts import holds
from unshuffle.scan.reading import Reading, View
from unshuffle.scan.sighting import Miss, Sighting, sighted
from unshuffle.scan.sources import Source, open_photo
from unshuffle.scan.tracks import Track
from unshuffle.twisty.colours import ANY, COLOURS
from unshuffle.twisty.words import colour_list

ENOUGH, PLENTY = 2, 5
"""In how many frames a face must be seen to count, and to be believed against the other faces."""
MOST_PER_FACE = 2
"""So many tracks of one face are kept. Glare can make it look like another for a while."""
PATIENCE = 12
"""In how many more frames the doubtful faces of a whole cube are looked at, before it is given."""
SECOND_LOOK = 3
"""After so many more frames of a doubtful face, the cube is classified again."""
WHOLE_FRAME_EVERY = 6
STALLED = 25
"""After so many frames of known faces alone, a quick classification is checked by a full one."""
SIZE_FRAMES = 3
"""In so many frames running a cube must have one other size, before that is said."""


@dataclass(frozen=True)
class Conclusion:
    """What `tracks` came to, when each had been seen in as many frames as `counts` says."""

    tracks: list[Track]
    counts: list[int]
    classification: Classification
    reading: Reading
    is_quick: bool

    @property
    def has_conflict(self) -> bool:
        """Whether the faces fit no one cube."""
        cost = self.classification.constraint_cost
        return not self.reading.confidence or cost > verdict.SUSPECT_CONSTRAINT_COST

    @property
    def places(self) -> Array:
        """For each track, its nine facelets."""
        return self.classification.places.reshape(-1, 9)

    @property
    def faces(self) -> list[int]:
        return list((self.places[:, 4] // 9).tolist())

    @property
    def misfits(self) -> Array:
        """For each track, the most that it costs to give one of its cells the cube's colour."""
        return np.asarray(self.classification.override_costs.reshape(-1, 9).max(1))

    @property
    def doubtful_faces(self) -> set[int]:
        if self.reading.status == "unsolvable" and self.reading.colours:
            return set(range(6))
        return {sticker // 9 for sticker in self.reading.uncertain}

    def centres(self, faces: set[int]) -> str:
        colours = verdict.letters(self.classification.colours[4::9][list(faces)])
        return "".join(colour for colour in COLOURS if colour in colours)


class Scanner:
    """Reads a cube from the frames of a video. Give each to `add`, until it is `done`.

    Evidence adds up, so glare or a thumb in one frame costs nothing. If a layer is turned
    meanwhile, what was seen before is forgotten. Frames must not be mirrored.
    """

    def __init__(self) -> None:
        self._evidence = Evidence()
        self._frame = 0
        self._last_grid: Grid | None = None
        self._suspects: set[Track] = set()
        self._conclusion: Conclusion | None = None
        self._result: Reading | None = None
        self._second_looks = 0
        self._frames_without_news = 0
        self._rows: deque[int] = deque(maxlen=SIZE_FRAMES)

    @property
    def done(self) -> bool:
        """Whether the whole cube was read. From then on `add` gives the same reading."""
        return self._result is not None

    def add(self, frame: Source) -> Reading:
        """Takes an array of RGB pixels, or any photo, and gives the reading so far.

        Until the scan is done it has no `colours`, and its `advice` says what to show next. Its
        one view is of this frame. Raises ParseError for a frame that is no picture.
        """
        photo = open_photo(frame, _("the frame"))
        if self._result:
            return self._result
        self._frame += 1
        sighting = sighted(photo, self._find(photo.pixels))
        self._rows.append(sighting.rows if isinstance(sighting, Miss) else 0)
        if isinstance(sighting, Miss):
            has_other_size = sighting.rows and self._rows.count(sighting.rows) == SIZE_FRAMES
            problems = (Problem(sighting.cause(photo.name)),) if has_other_size else ()
            return self._so_far(View(photo.name, photo.size), problems)

        observed = self._evidence.add(sighting, self._frame)
        problems = self._reconsider()
        view = self._view(sighting, observed, photo.name)
        if self._conclusion and self._is_final(self._conclusion, observed):
            self._result = replaced(self._conclusion.reading, views=(view,))
        return self._result or self._so_far(view, problems)

    def _find(self, pixels: Pixels) -> GridFit | None:
        # Other sizes take time to rule out, so that stops once a face is sure to be a 3x3x3's.
        any_size = not any(each.count > ENOUGH for each in self._evidence.tracks)
        # What is followed might be a pattern in the room, so the whole frame has its turn too.
        near = None if any_size or self._frame % WHOLE_FRAME_EVERY == 0 else self._last_grid
        fit = glance(pixels, near, any_size=any_size)
        self._last_grid = fit.grid if fit else None
        return fit

    def _counted(self) -> list[Track]:
        tracks = self._evidence.tracks
        return [
            each for each in tracks if each.count >= (PLENTY if each in self._suspects else ENOUGH)
        ]

    def _has_news(self) -> bool:
        """Classifying is slow, so it waits for a new face, or for more frames of a doubtful one."""
        if not (last := self._conclusion):
            return bool(self._counted())
        return not set(self._counted()) <= set(last.tracks) or any(
            face in last.doubtful_faces
            and not last.reading.needed
            and track.count >= count + SECOND_LOOK
            for track, count, face in zip(last.tracks, last.counts, last.faces, strict=True)
        )

    def _reconsider(self) -> tuple[Problem, ...]:
        last = self._conclusion
        self._frames_without_news += 1
        is_stalled = bool(last and last.is_quick and self._frames_without_news > STALLED)
        if not (self._has_news() or is_stalled):
            return ()
        self._frames_without_news = 0
        found = self._conclude(quickly=not (is_stalled or (last and last.reading.colours)))
        if found.is_quick and (found.has_conflict or found.reading.colours):
            found = self._conclude(quickly=False)
        if found.has_conflict:
            return self._resolve_conflict(found)
        self._conclusion = found
        self._forget_repeats(found)
        return ()

    def _conclude(self, *, quickly: bool) -> Conclusion:
        tracks = self._counted()
        classification = _held_as_usual(self._evidence.classify(tracks, quickly=quickly))
        reading = verdict.judge(classification, verdict.CAMERA)
        return Conclusion(tracks, [each.count for each in tracks], classification, reading, quickly)

    def _resolve_conflict(self, found: Conclusion) -> tuple[Problem, ...]:
        """The faces fit no one cube. A glimpse may have been misread; or else the cube changed."""
        known = self._conclusion.tracks if self._conclusion else []
        new = [each for each in found.tracks if each not in known]
        overridden = found.misfits > verdict.MAX_OVERRIDE_COST
        misfits = [each for each, bad in zip(found.tracks, overridden, strict=True) if bad]
        for suspects in (misfits, new):
            if glimpses := [each for each in suspects if each.count < PLENTY]:
                self._suspects |= set(glimpses)
                if set(glimpses) & set(known):
                    self._conclusion = None
                return ()
        since = max(each.first for each in new or found.tracks)
        stale = [each for each in self._evidence.tracks if each.confirmed < since]
        self._forget(stale or misfits or found.tracks)
        self._conclusion, self._second_looks = None, 0
        turned = _("A layer seems to have been turned, so the scan starts again from there.")
        return (Problem(turned),) if stale else ()

    def _forget_repeats(self, found: Conclusion) -> None:
        """Of one face's tracks, keeps the latest few, and an older one only if all agree."""
        for face in set(found.faces):
            own = [at for at, each in enumerate(found.faces) if each == face]
            own.sort(key=lambda at: -found.tracks[at].last)
            agree = found.misfits[own].max() <= verdict.MAX_OVERRIDE_COST
            if not agree and len(own) > 1:
                self._conclusion = None
                own.sort(key=lambda at: found.misfits[at] > verdict.MAX_OVERRIDE_COST)
            self._forget([found.tracks[at] for at in own[MOST_PER_FACE if agree else 1 :]])

    def _forget(self, tracks: list[Track]) -> None:
        self._evidence.forget(tracks)
        self._suspects -= set(tracks)

    def _is_final(self, found: Conclusion, observed: list[Observed]) -> bool:
        in_view = {
            face
            for track, face in zip(found.tracks, found.faces, strict=True)
            if any(track is each.track for each in observed)
        }
        if not found.reading.colours:
            return False
        self._second_looks += bool(in_view & found.doubtful_faces)
        if found.doubtful_faces and self._second_looks < PATIENCE:
            return False
        return not _to_confirm(found)

    def _so_far(self, view: View, problems: tuple[Problem, ...]) -> Reading:
        reading = Reading("uncertain", problems=problems, views=(view,), needed=COLOURS)
        if not (found := self._conclusion):
            advice = _("Hold the cube in view, and turn it slowly to show every face.")
            return replaced(reading, advice=advice)
        needed = found.reading.needed or found.centres(found.doubtful_faces or _to_confirm(found))
        advice = _what_to_show(needed, again=not found.reading.needed)
        return replaced(reading, seen=found.reading.seen, needed=needed, advice=advice)

    def _view(self, sighting: Sighting, observed: list[Observed], name: str) -> View:
        colours = np.full(len(sighting.grid.facelets), ANY)
        stickers = np.full(len(colours), None)
        found = self._conclusion
        for track, cells in observed:
            if found and track in found.tracks:
                stickers[cells] = places = found.places[found.tracks.index(track)]
                colours[cells] = np.array(list(found.reading.seen))[places]
        return sighting.view(name, "".join(colours), stickers.tolist())


def _to_confirm(found: Conclusion) -> set[int]:
    """The faces of which one must be seen again, to rule out a turn during the scan.

    Any turn changes one of two neighbouring faces. So the cube is as it was read if a neighbour of
    the newest face looked the same once that had appeared.
    """
    by_face = list(zip(found.faces, found.tracks, strict=True))
    firsts = [min(track.first for own, track in by_face if own == face) for face in range(6)]
    newest = int(np.argmax(firsts))
    neighbours = {face for face in range(6) if face % 3 != newest % 3}
    if any(face in neighbours and track.confirmed >= firsts[newest] for face, track in by_face):
        return set()
    return {max(neighbours, key=lambda face: firsts[face])}


def _held_as_usual(classification: Classification) -> Classification:
    """White up and green in front, so that the cube on a screen stays put as it fills in."""
    centres = classification.colours[holds()[:, 4::9]]
    white, green, red = map(COLOURS.index, "WGR")
    merit = 4 * (centres[:, 0] == white) + 2 * (centres[:, 2] == green) + (centres[:, 1] == red)
    return classification.held(holds()[merit.argmax()])


def _what_to_show(centres: str, *, again: bool) -> str:
    colours = colour_list(centres)
    if again:
        return ngettext(
            "Show the face with the {colours} centre again.",
            "Show the faces with the {colours} centres again.",
            len(centres),
            colours=colours,
        )
    return ngettext(
        "Now show the face with the {colours} centre.",
        "Now show the faces with the {colours} centres.",
        len(centres),
        colours=colours,
    )
