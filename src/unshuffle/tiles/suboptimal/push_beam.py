"""Beam search in the multi-tile metric, and to goals with `*`, on boards of up to 16x16."""

from collections.abc import Iterator
from ctypes import POINTER, c_double, c_int32
from dataclasses import dataclass, replace

from unshuffle.engine import native
from unshuffle.engine.driver import Job
from unshuffle.messages import _
from unshuffle.tiles.metrics import Metric, length_in, moves_in, path_through
from unshuffle.tiles.suboptimal.beam import Costs, beam_memory, inverse, kernel_costs
from unshuffle.tiles.suboptimal.partial import WILDCARD, direct_path
from unshuffle.tiles.suboptimal.placement import Position
from unshuffle.tiles.suboptimal.weights import tuned
from unshuffle.tracker import Tracker

MAX_BEAM_WIDTH = 200_000
"""A wider beam would hold up a step while its memory grows."""
PASS_TIME_SHARES = (0.03, 0.3)
"""Of the time left, for each pass. The first tells the next how many depths to plan for."""
SEGMENT_SHARES = (1.0, 0.8, 0.7, 0.6, 0.5)
"""How much of the answer each later pass searches again, backwards and forwards in turn."""


class Request(native.Request):
    start = "unshuffle_push_beam"
    _fields_ = (
        ("width", c_int32),
        ("height", c_int32),
        ("blank", c_int32),
        ("homes", POINTER(c_int32)),
        ("wildcard", c_int32),
        ("end", c_int32),
        ("multi_tile", c_int32),
        ("costs", Costs),
        ("beam_width", c_int32),
        ("max_length", c_int32),
        ("seconds", c_double),
    )


@dataclass(frozen=True)
class PushBeam:
    """The search for a solvable position. A free blank may end in any wildcard's cell."""

    position: Position
    metric: Metric
    is_blank_free: bool = False

    def search(self, tracker: Tracker, max_length: int, seconds: float) -> tuple[str, bool]:
        """One pass: the moves that came nearest, and whether they reach the goal."""
        position = self.position
        homes = {tile: cell for cell, tile in enumerate(position.wanted)}
        bytes_per_board = 4 * len(position.tiles) + 4 * max_length + 150
        request = Request(
            width=position.width,
            height=position.height,
            blank=position.blank,
            homes=native.int32s(homes[tile] for tile in position.tiles),
            wildcard=homes.get(WILDCARD, -1),
            end=-1 if self.is_blank_free else homes[position.tiles[position.blank]],
            multi_tile=self.metric == "multi-tile",
            costs=kernel_costs(tuned("numbered")),
            beam_width=max(1, min(MAX_BEAM_WIDTH, beam_memory() // bytes_per_board)),
            max_length=max_length,
            seconds=seconds,
        )
        for distance, *cells in Job(request, tracker, _("Sliding")):
            return path_through(cells, position.width), distance == 0
        return "", False

    def shorter(self, tracker: Tracker, seconds: float, max_length: int) -> Iterator[str]:
        """Ever shorter answers of at most `max_length` moves."""
        best = None
        with tracker.for_part(seconds) as allowed:
            shares = PASS_TIME_SHARES if self.can_refine else (*PASS_TIME_SHARES, 0.9)
            for share in shares:
                if allowed.remaining <= 0 or max_length < 0:
                    return
                path, solved = self.search(allowed, max_length, share * allowed.remaining)
                if not solved:
                    path += direct_path(self.position.after(path), tracker)
                if length_in(self.metric, path) <= max_length:
                    yield path
                    best, max_length = path, length_in(self.metric, path) - 1
            if best and self.can_refine:
                yield from self.refine(best, allowed)

    @property
    def can_refine(self) -> bool:
        """A search backwards needs to know where every tile ends."""
        return WILDCARD not in self.position.wanted and not self.is_blank_free

    def refine(self, path: str, tracker: Tracker) -> Iterator[str]:
        """Ever shorter answers, from searching segments of this one again, as `BeamSearch` does."""
        for turn, share in enumerate(SEGMENT_SHARES):
            seconds = tracker.remaining * share / sum(SEGMENT_SHARES[turn:])
            if seconds <= 0:
                return
            backwards = turn % 2 == 0
            start = self.position.after(path) if backwards else self.position
            moves = moves_in(self.metric, inverse(path) if backwards else path)
            length = round(share * len(moves))
            segment = replace(start, wanted=start.after("".join(moves[:length])).tiles)
            new, solved = PushBeam(segment, self.metric).search(tracker, length, seconds)
            if solved:
                new += "".join(moves[length:])
                path = inverse(new) if backwards else new
                if length_in(self.metric, path) < len(moves):
                    yield path
