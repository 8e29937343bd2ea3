"""The tile beam, which solves boards of up to 16x16 in few moves."""

from collections.abc import Iterator, Sequence
from ctypes import POINTER, Structure, c_double, c_int32
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain
from typing import NamedTuple

from unshuffle.engine import native
from unshuffle.engine.driver import Job
from unshuffle.limits import Limits
from unshuffle.tiles.moves import OPPOSITE
from unshuffle.tiles.short.placement import LAST_CELLS, Position, place
from unshuffle.tiles.short.weights import Weights

LETTERS = "UDLR"
MEMORY = 300_000_000
"""Bytes that the widest beam may take."""
NO_BOUND = 100_000
FIRST_BREADTH = 200
SHARES = (0.01, 0.04, 1.0)
"""Of the time left, for each pass. The early ones tell the last how many depths to plan for."""
LONGEST_RETRIED = 500
"""A longer answer gains more from one wide pass than from being searched again."""
SHARE_BEFORE_RETRIES = 0.25
STRETCHES = (1.0, 0.85, 0.8, 0.7, 0.6)
"""How much of the answer each later pass searches again, backwards and forwards in turn."""


class Costs(Structure):
    _fields_ = (
        ("away", POINTER(c_int32)),
        ("conflict", c_int32),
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
        ("breadth", c_int32),
        ("crowding", c_double),
        ("longest", c_int32),
        ("seconds", c_double),
        ("rivals", c_int32),
        ("threads", c_int32),
    )


@cache
def _costs(weights: Weights) -> Costs:
    return Costs(
        away=native.int32s(weights.away),
        conflict=weights.conflict,
        pairs=native.int32s(chain(*weights.pairs)),
    )


class Pass(NamedTuple):
    """Moves that solve one of the starts, or that came nearest."""

    start: int
    moves: str
    solved: bool


@dataclass(frozen=True)
class Beam:
    """A search that ends when any one of `starts` is solved.

    A start gives, for each cell, the goal cell of what is in it. Like tiles and a choice of
    goals make many starts out of one board.
    """

    width: int
    height: int
    blank: int
    starts: Sequence[Sequence[int]]
    weights: Weights
    memory: int = MEMORY

    @classmethod
    def of(cls, position: Position, weights: Weights) -> "Beam":
        """The search for a position whose tiles are all unlike."""
        homes = {tile: cell for cell, tile in enumerate(position.wanted)}
        start = [homes[tile] for tile in position.tiles]
        return cls(position.width, position.height, position.blank, [start], weights)

    def request(self, breadth: int, longest: int = NO_BOUND) -> Request:
        return Request(
            width=self.width,
            height=self.height,
            blank=self.blank,
            start_count=len(self.starts),
            starts=native.int32s(chain(*self.starts)),
            costs=_costs(self.weights),
            breadth=breadth,
            crowding=self.weights.crowding,
            longest=longest,
            threads=1,
        )

    def search(
        self, limits: Limits, breadth: int, longest: int = NO_BOUND, seconds: float = 0
    ) -> Pass:
        """One pass. With `seconds`, it narrows as need be to reach `longest` moves by then."""
        request = self.request(breadth, longest)
        request.seconds, request.threads = seconds, limits.threads
        for start, distance, *moves in Job(request, limits, "Sliding"):
            return Pass(start, "".join(LETTERS[move] for move in moves), solved=distance == 0)
        return Pass(0, "", solved=False)

    def finish(self, limits: Limits) -> str:
        """An answer for a board of a dozen cells or so, even if time is up."""
        breadth = FIRST_BREADTH
        with limits.for_part(None) as patient:
            while not (found := self.search(patient, breadth)).solved:
                breadth *= 4
        return found.moves

    def complete(self, found: Pass, limits: Limits) -> str:
        """The moves of a pass, and then direct placement of any tiles that it left astray."""
        if found.solved:
            return found.moves
        placed, last = place(self.position(found.start).after(found.moves), LAST_CELLS, 1, limits)
        return found.moves + placed + Beam.of(last, self.weights).finish(limits)

    def shorter(self, limits: Limits, seconds: float, longest: int) -> Iterator[str]:
        """Ever shorter answers of at most `longest` moves, from wider and wider passes."""
        best = None
        with limits.for_part(seconds) as allowed:
            for share in SHARES:
                if allowed.remaining <= 0 or longest < 0:
                    return
                most = SHARE_BEFORE_RETRIES if longest < LONGEST_RETRIED else 1.0
                time = min(share, most) * allowed.remaining
                found = self.search(allowed, self.widest(longest), longest, time)
                if found.moves and len(moves := self.complete(found, limits)) <= longest:
                    yield moves
                    best, longest = Pass(found.start, moves, solved=True), len(moves) - 1
            if best:
                yield from self.shortcuts(best, allowed)

    def shortcuts(self, found: Pass, limits: Limits) -> Iterator[str]:
        """Ever shorter answers than `found`, from searching stretches of it again.

        A pass takes the easy moves first and pays for them at its end. So the next pass starts
        from that end. Several such passes gain more than one that is several times as wide.
        """
        start, moves = self.position(found.start), found.moves
        for turn, stretch in enumerate(STRETCHES):
            seconds = limits.remaining * stretch / sum(STRETCHES[turn:])
            length, backwards = round(stretch * len(moves)), turn % 2 == 0
            if seconds <= 0 or length == 0:
                return
            first = len(moves) - length if backwards else 0
            before, old, after = moves[:first], moves[first:][:length], moves[first + length :]
            if backwards:
                end = start.after(moves)
                new = _undone(self.reroute(end, _undone(old), limits, seconds))
            else:
                new = self.reroute(start, old, limits, seconds)
            moves = before + new + after
            if len(new) < len(old):
                yield moves

    def reroute(self, start: Position, moves: str, limits: Limits, seconds: float) -> str:
        """Moves with the same effect as these, and no more of them."""
        errand = replace(start, wanted=start.after(moves).tiles)
        beam = replace(Beam.of(errand, self.weights), memory=self.memory)
        found = beam.search(limits, beam.widest(len(moves)), len(moves), seconds)
        return found.moves if found.solved else moves

    def position(self, start: int) -> Position:
        homes = self.starts[start]
        return Position(self.width, self.height, homes, range(len(homes)), self.blank)

    def widest(self, depth: int) -> int:
        """The breadth that fits in memory: two depths of crowded boards, and the ways back."""
        board = self.width * self.height + 64
        return int(self.memory / (2 * self.weights.crowding * board + depth / 2))


def _undone(moves: str) -> str:
    return moves[::-1].translate(OPPOSITE)
