"""The evidence of a live scan: tracks of faces, and how they lay when they were seen together."""

from collections import Counter
from functools import cache
from itertools import permutations, product
from typing import NamedTuple

import numpy as np

from unshuffle.scan.arrays import Array
from unshuffle.scan.classification import Classification, classify, classify_quickly
from unshuffle.scan.layouts import Views
from unshuffle.scan.light import LightModel
from unshuffle.scan.orbits import holds
from unshuffle.scan.sampling import Samples
from unshuffle.scan.sighting import Sighting
from unshuffle.scan.tracks import Track, has_slipped, turns_of

MOST_TRACKS = 40
LINK_COST, MOST_LINK_COST = 3.0, 9.0
"""The cost of placing two faces otherwise than frames showed them: for each frame, and in all."""


class Observed(NamedTuple):
    """A face in a frame: its track, and the frame's cell for each of the track's."""

    track: Track
    cells: Array


class Evidence:
    def __init__(self, size: int) -> None:
        self.size = size
        self.tracks: list[Track] = []
        self._links: Counter[tuple[Track, Track, int, int]] = Counter()

    def add(self, sighting: Sighting, frame: int) -> list[Observed]:
        """Adds each face to the track that it looks like, or starts one."""
        observed = []
        for cells in np.arange(len(sighting.facelets)).reshape(-1, self.size**2):
            face = sighting.samples.take(cells)
            if len(sighting.grid.faces) == 1 and has_slipped(face):
                continue
            free = (track for track in self.tracks if track.last < frame)
            matches = [(match, track) for track in free if (match := track.match(face))]
            if matches:
                # A track that has been seen often is the likelier.
                match, track = min(matches, key=lambda each: each[0].distance - each[1].count)
                track.add(face, match, frame)
                observed.append(Observed(track, cells[turns_of(len(cells))[match.turn]]))
            else:
                self.tracks.append(Track.of(face, frame))
                observed.append(Observed(self.tracks[-1], cells))
        if len(observed) > 1:
            self._link(observed, sighting.facelets)
        if len(self.tracks) > MOST_TRACKS:
            self.forget(sorted(self.tracks, key=lambda each: (each.count > 1, each.last))[:10])
        return observed

    def _link(self, observed: list[Observed], facelets: Array) -> None:
        """Notes where the first cell of each face lay, in every way that it could have."""
        firsts = {
            track: facelets[cells[track.symmetries()[:, 0]]].tolist() for track, cells in observed
        }
        for one, other in permutations(firsts, 2):
            for first, second in product(firsts[one], firsts[other]):
                self._links[one, other, first, second] += 1

    def forget(self, tracks: list[Track]) -> None:
        self.tracks = [each for each in self.tracks if each not in tracks]
        for link in [link for link in self._links if link[0] in tracks or link[1] in tracks]:
            del self._links[link]

    def classify(self, tracks: list[Track], *, quickly: bool) -> Classification:
        """Each track is a view of one face, and all are under one camera's light."""
        samples = Samples.joined(each.fused for each in tracks)
        light = LightModel(samples, np.zeros(len(tracks), int))
        views = Views(self.size, [np.arange(self.size**2)] * len(tracks), self._link_costs(tracks))
        return classify_quickly(light, views) if quickly else classify(light, views, is_live=True)

    def _link_costs(self, tracks: list[Track]) -> Array:
        votes = np.zeros((len(tracks), len(tracks), 24, 24))
        for (one, other, first, second), count in self._links.items():
            if one in tracks and other in tracks:
                placements = _placement_at(self.size)[holds(self.size)[:, [first, second]]]
                votes[tracks.index(one), tracks.index(other), *placements.T] += count
        against = votes.max((2, 3), keepdims=True) - votes
        return np.asarray(np.minimum(LINK_COST * against, MOST_LINK_COST))


@cache
def _placement_at(size: int) -> Array:
    """The placement of a single face that puts its first cell on each corner facelet."""
    placements = np.zeros(6 * size**2, int)
    placements[holds(size)[:, 0]] = np.arange(24)
    return placements
