"""Reads a cube from a live camera, as it is turned any way in front of it."""

import numpy as np

from unshuffle.errors import Problem
from unshuffle.messages import _, replaced
from unshuffle.scan.conclusion import Conclusion
from unshuffle.scan.evidence import Evidence, Observed
from unshuffle.scan.follower import LIVE_SIZES, Follower
from unshuffle.scan.reader import check_size
from unshuffle.scan.reading import Reading, View
from unshuffle.scan.sighting import Sighting, sighted
from unshuffle.scan.sizes import SIZES
from unshuffle.scan.sources import Source, open_photo
from unshuffle.scan.tracks import Track
from unshuffle.twisty.colours import ANY, COLOURS

ENOUGH, PLENTY = 2, 5
"""In how many frames a face must be seen to count, and to be believed against the other faces."""
MOST_PER_FACE = 2
"""So many tracks of one face are kept. Glare can make it look like another for a while."""
SECOND_LOOK, MOST_SECOND_LOOKS = 3, 12
"""After how many frames of a doubtful face the cube is classified again, and is given as it is."""
STALLED = 25
"""After so many frames with no new face, a quick classification is checked by a full one."""


class Scanner:
    """Reads a cube from the frames of a video. Give each to `add`, until it is `done`.

    Evidence adds up, so glare or a thumb in one frame costs nothing. If a layer is turned
    meanwhile, what was seen before is forgotten. Frames must not be mirrored. The cube's `size`,
    from 2 to 4, is found unless it is given.
    """

    def __init__(self, size: int | None = None) -> None:
        check_size(size, LIVE_SIZES)
        self._follower = Follower(size)
        self._start()

    def _start(self) -> None:
        self._frame = self._frames_without_news = self._second_looks = 0
        # The last frame with a face that didn't fit what was known, which may mean a turn.
        self._last_oddity = 0
        self._evidence = Evidence(self._follower.size)
        # Tracks that don't fit the rest. They are left out until they have PLENTY of frames.
        self._suspects: set[Track] = set()
        # The last conclusion with no conflict. If a track of it was dropped since, it is outdated:
        # it is still shown, but can't end the scan, and the next frame draws a new one.
        self._conclusion: Conclusion | None = None
        self._is_outdated = False
        self._result: Reading | None = None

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
        fit, size = self._follower.find(photo.pixels), self._follower.size
        if size != self._evidence.size:
            self._start()
        self._frame += 1
        if size not in LIVE_SIZES:
            return _too_large(View(photo.name, photo.size), size)
        if not fit:
            return self._so_far(View(photo.name, photo.size), [])

        sighting = sighted(photo, fit)
        if sighting.samples.outside.any():
            reading = self._so_far(sighting.view(photo.name, "", []), [])
            return replaced(reading, advice=_("Keep the whole cube in the frame."))

        observed = self._evidence.add(sighting, self._frame)
        problems = self._reconsider()
        if any(
            track in self._suspects or track.last > track.confirmed + 1
            for track, _cells in observed
        ):
            self._last_oddity = self._frame
        view = self._view(sighting, observed, photo.name)
        if self._conclusion and self._is_final(self._conclusion, observed):
            self._result = replaced(self._conclusion.reading, views=(view,))
        return self._result or self._so_far(view, problems)

    def _counted(self) -> list[Track]:
        return [
            each
            for each in self._evidence.tracks
            if each.count >= (PLENTY if each in self._suspects else ENOUGH)
        ]

    def _has_news(self) -> bool:
        """Classifying is slow, so it waits for a new face, or for more frames of a doubtful one."""
        if not (last := self._conclusion) or self._is_outdated:
            return bool(self._counted())
        return not set(self._counted()) <= set(last.tracks) or any(
            last.faces[track] in last.doubtful_faces and track.count >= count + SECOND_LOOK
            for track, count in zip(last.tracks, last.counts, strict=True)
        )

    def _reconsider(self) -> list[Problem]:
        last = self._conclusion
        self._frames_without_news += 1
        is_stalled = bool(last and last.is_quick and self._frames_without_news > STALLED)
        if not (self._has_news() or (is_stalled and self._counted())):
            return []
        self._frames_without_news = 0
        found = self._conclude(quickly=not (is_stalled or (last and last.reading.colours)))
        is_decisive = found.has_conflict or found.reading.colours
        # A glimpsed face that doesn't fit can wait for more frames, which is cheaper.
        can_wait = found.has_conflict and any(each.count < PLENTY for each in found.misfits)
        if found.is_quick and is_decisive and not (found.mostly_hidden or can_wait):
            found = self._conclude(quickly=False)
        if found.mostly_hidden:
            self._forget(found.mostly_hidden)
            self._is_outdated = True
        elif found.has_conflict:
            return self._resolve_conflict(found)
        else:
            self._conclusion, self._is_outdated = found, False
            self._forget_repeats(found)
        return []

    def _conclude(self, *, quickly: bool) -> Conclusion:
        tracks = self._counted()
        classification = self._evidence.classify(tracks, quickly=quickly)
        return Conclusion.of(tracks, classification, is_quick=quickly)

    def _resolve_conflict(self, found: Conclusion) -> list[Problem]:
        """A face that was only glimpsed may have been misread. If none was, the cube changed."""
        known = set(self._conclusion.tracks if self._conclusion else ())
        new = [each for each in found.tracks if each not in known]
        for suspects in (found.misfits, new):
            if glimpsed := {each for each in suspects if each.count < PLENTY}:
                self._suspects |= glimpsed
                self._is_outdated |= bool(glimpsed & known)
                return []
        since = max(each.first for each in new or found.tracks)
        stale = [each for each in self._evidence.tracks if each.confirmed < since]
        self._forget(stale or found.misfits or found.tracks)
        self._conclusion, self._second_looks = None, 0
        turned = _("A layer seems to have been turned, so the scan starts again from there.")
        return [Problem(turned)] if stale else []

    def _forget_repeats(self, found: Conclusion) -> None:
        """Of one face's tracks, keeps the latest few; or if they disagree, the latest that fits."""
        faces, misfits = found.faces, found.misfits
        for face in set(faces.values()):
            own = [track for track in faces if faces[track] == face]
            own.sort(key=lambda track: (track in misfits, -track.last))
            disagree = len(own) > 1 and own[-1] in misfits
            self._forget(own[1 if disagree else MOST_PER_FACE :])
            if disagree:
                self._is_outdated, self._last_oddity = True, self._frame

    def _forget(self, tracks: list[Track]) -> None:
        self._evidence.forget(tracks)
        self._suspects -= set(tracks)

    def _is_final(self, found: Conclusion, observed: list[Observed]) -> bool:
        if self._is_outdated or not found.reading.colours:
            return False
        in_view = {found.faces.get(each.track) for each in observed}
        self._second_looks += bool(in_view & found.doubtful_faces)
        if found.doubtful_faces and self._second_looks < MOST_SECOND_LOOKS:
            return False
        return not found.faces_to_confirm(self._last_oddity)

    def _so_far(self, view: View, problems: list[Problem]) -> Reading:
        size = self._evidence.size
        needed, seen = COLOURS if size % 2 else ANY * 6, ANY * 6 * size**2
        advice = _("Hold the cube in view, and turn it slowly to show every face.")
        if self._conclusion:
            needed, advice = self._conclusion.what_to_show(self._last_oddity)
            seen = self._conclusion.reading.seen
        return Reading("uncertain", "", (), (), tuple(problems), advice, (view,), seen, needed)

    def _view(self, sighting: Sighting, observed: list[Observed], name: str) -> View:
        """The frame's cells, with the colours that their stickers are so far sure to have."""
        stickers = np.full(len(sighting.facelets), None)
        places = self._conclusion.places if self._conclusion else {}
        for track, cells in observed:
            stickers[cells] = places.get(track)
        seen = self._conclusion.reading.seen if self._conclusion else ""
        colours = "".join(ANY if each is None else seen[each] for each in stickers)
        return sighting.view(name, colours, stickers.tolist())


def _too_large(view: View, size: int) -> Reading:
    cause = _(
        "This cube seems to have {rows} layers."
        " The largest that the camera can read is the {size}x{size}x{size}.",
        rows=size,
        size=LIVE_SIZES[-1],
    )
    advice = _("Take a photo of each face instead.") if size in SIZES else ""
    return Reading("uncertain", problems=(Problem(cause),), advice=advice, views=(view,))
