"""Beam search, which solves boards of up to 16x16 in few moves.

A pass is one run of the search. Its beam width is how many boards it keeps at each depth.
"""

from collections.abc import Iterator, Sequence
from ctypes import POINTER, Structure, c_double, c_int32
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import chain
from typing import NamedTuple

from unshuffle.engine import native, resources
from unshuffle.engine.driver import Job
from unshuffle.messages import _
from unshuffle.tiles.moves import OPPOSITE
from unshuffle.tiles.suboptimal.placement import FINAL_WINDOW_CELLS, Position, place
from unshuffle.tiles.suboptimal.weights import Weights
from unshuffle.tracker import Tracker

LETTERS = "UDLR"
MEMORY = 300_000_000
"""Bytes that the widest beam may take."""
NO_BOUND = 100_000
FIRST_BEAM_WIDTH = 200
PASS_TIME_SHARES = (0.01, 0.04, 1.0)
"""Of the time left, for each pass. The early ones tell the last how many depths to plan for."""
LONGEST_REFINED = 500
"""A longer answer gains more from one wide pass than from `refine`."""
SHARE_BEFORE_REFINING = 0.25
SEGMENT_SHARES = (1.0, 0.85, 0.8, 0.7, 0.6)
"""How much of the answer each later pass searches again, backwards and forwards in turn."""


def beam_memory() -> int:
    return resources.for_search(MEMORY)


class Costs(Structure):
    c_name = "unshuffle_beam_costs"
    _fields_ = (
        ("distances", POINTER(c_int32)),
        ("conflict", c_int32),
        ("orders", POINTER(c_int32)),
        ("pairs", POINTER(c_int32)),
    )


class Request(native.Request):
    start = "unshuffle_beam"
    _fields_ = (
        ("width", c_int32),
        ("height", c_int32),
        ("blank", c_int32),
        ("start_count", c_int32),
        ("starts", POINTER(c_int32)),
        ("costs", Costs),
        ("beam_width", c_int32),
        ("quota_factor", c_double),
        ("max_length", c_int32),
        ("seconds", c_double),
        ("samples", c_int32),
        ("threads", c_int32),
    )


@cache
def kernel_costs(weights: Weights) -> Costs:
    return Costs(
        distances=native.int32s(weights.distances),
        conflict=weights.conflict,
        orders=native.int32s(weights.orders),
        pairs=native.int32s(chain(*weights.pairs)),
    )


class PassResult(NamedTuple):
    """Moves that solve one of the starts, or that came nearest."""

    start: int
    moves: str
    solved: bool


@dataclass(frozen=True)
class BeamSearch:
    """A search that ends when any one of `starts` is solved.

    A start gives, for each cell, the goal cell of what is in it. Identical tiles and a choice of
    goals make many starts out of one board.
    """

    width: int
    height: int
    blank: int
    starts: Sequence[Sequence[int]]
    weights: Weights
    memory: int = field(default_factory=beam_memory)

    @classmethod
    def of(cls, position: Position, weights: Weights) -> "BeamSearch":
        """The search for a position whose tiles are all different."""
        homes = {tile: cell for cell, tile in enumerate(position.wanted)}
        start = [homes[tile] for tile in position.tiles]
        return cls(position.width, position.height, position.blank, [start], weights)

    def request(self, beam_width: int, max_length: int = NO_BOUND) -> Request:
        return Request(
            width=self.width,
            height=self.height,
            blank=self.blank,
            start_count=len(self.starts),
            starts=native.int32s(chain(*self.starts)),
            costs=kernel_costs(self.weights),
            beam_width=beam_width,
            quota_factor=self.weights.quota_factor,
            max_length=max_length,
            threads=1,
        )

    def search(
        self, tracker: Tracker, beam_width: int, max_length: int = NO_BOUND, seconds: float = 0
    ) -> PassResult:
        """One pass. With `seconds`, it narrows as need be to reach `max_length` moves by then."""
        request = self.request(beam_width, max_length)
        request.seconds, request.threads = seconds, tracker.threads
        for start, distance, *moves in Job(request, tracker, _("Sliding")):
            return PassResult(start, "".join(LETTERS[move] for move in moves), solved=distance == 0)
        return PassResult(0, "", solved=False)

    def finish(self, tracker: Tracker) -> str:
        """An answer for a board of a dozen cells or so, even if time is up."""
        beam_width = FIRST_BEAM_WIDTH
        with tracker.for_part(None) as untimed:
            while not (found := self.search(untimed, beam_width)).solved:
                beam_width *= 4
        return found.moves

    def complete(self, found: PassResult, tracker: Tracker) -> str:
        """The moves of a pass, and then direct placement of any tiles that it left out."""
        if found.solved:
            return found.moves
        placed, last = place(
            self.position(found.start).after(found.moves), FINAL_WINDOW_CELLS, 1, tracker
        )
        return found.moves + placed + BeamSearch.of(last, self.weights).finish(tracker)

    def shorter(self, tracker: Tracker, seconds: float, max_length: int) -> Iterator[str]:
        """Ever shorter answers of at most `max_length` moves, from wider and wider passes."""
        best = None
        with tracker.for_part(seconds) as allowed:
            for share in PASS_TIME_SHARES:
                if allowed.remaining <= 0 or max_length < 0:
                    return
                most = SHARE_BEFORE_REFINING if max_length < LONGEST_REFINED else 1.0
                time = min(share, most) * allowed.remaining
                found = self.search(allowed, self.max_beam_width(max_length), max_length, time)
                if found.moves and len(moves := self.complete(found, tracker)) <= max_length:
                    yield moves
                    best, max_length = PassResult(found.start, moves, solved=True), len(moves) - 1
            if best:
                yield from self.refine(best, allowed)

    def refine(self, found: PassResult, tracker: Tracker) -> Iterator[str]:
        """Ever shorter answers than `found`, from searching segments of it again.

        A pass takes the easy moves first and pays for them at its end. So the next pass starts
        from that end. Several such passes gain more than one that is several times as wide.
        """
        start, moves = self.position(found.start), found.moves
        for turn, share in enumerate(SEGMENT_SHARES):
            seconds = tracker.remaining * share / sum(SEGMENT_SHARES[turn:])
            length, backwards = round(share * len(moves)), turn % 2 == 0
            if seconds <= 0 or length == 0:
                return
            first = len(moves) - length if backwards else 0
            before, old, after = moves[:first], moves[first:][:length], moves[first + length :]
            if backwards:
                end = start.after(moves)
                new = inverse(self.reroute(end, inverse(old), tracker, seconds))
            else:
                new = self.reroute(start, old, tracker, seconds)
            moves = before + new + after
            if len(new) < len(old):
                yield moves

    def reroute(self, start: Position, moves: str, tracker: Tracker, seconds: float) -> str:
        """Moves with the same effect as these, and no more of them."""
        subproblem = replace(start, wanted=start.after(moves).tiles)
        beam = replace(BeamSearch.of(subproblem, self.weights), memory=self.memory)
        found = beam.search(tracker, beam.max_beam_width(len(moves)), len(moves), seconds)
        return found.moves if found.solved else moves

    def position(self, start: int) -> Position:
        homes = self.starts[start]
        return Position(self.width, self.height, homes, range(len(homes)), self.blank)

    def max_beam_width(self, depth: int) -> int:
        """The width that fits in memory: two depths of boards, and the moves that led to them."""
        board = self.width * self.height + 64
        return int(self.memory / (2 * self.weights.quota_factor * board + depth / 2))


def inverse(moves: str) -> str:
    return moves[::-1].translate(OPPOSITE)
