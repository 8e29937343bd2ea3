"""The tile beam, which solves boards of up to 16x16 in few moves, and sometimes fails."""

from collections.abc import Iterator, Sequence
from ctypes import POINTER, Structure, c_double, c_int32
from dataclasses import dataclass
from functools import cache
from itertools import chain

from unshuffle.engine import native
from unshuffle.engine.driver import Job
from unshuffle.limits import Limits
from unshuffle.tiles.short.overtime import overtime
from unshuffle.tiles.short.weights import Weights

LETTERS = "UDLR"
MEMORY = 300_000_000
"""Bytes that the widest beam may take."""
NO_BOUND = 100_000
FIRST_BREADTH = 200


class Costs(Structure):
    _fields_ = (
        ("away", POINTER(c_int32)),
        ("conflict", c_int32),
        ("offset_count", c_int32),
        ("offsets", POINTER(c_int32)),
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
        offset_count=len(weights.offsets),
        offsets=native.int32s(chain(*weights.offsets)),
        pairs=native.int32s(chain(*weights.pairs)),
    )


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
        self, limits: Limits, breadth: int, longest: int = NO_BOUND, seconds: float | None = None
    ) -> str | None:
        """One pass. With `seconds`, it narrows as need be to reach `longest` moves by then."""
        request = self.request(breadth, longest)
        request.seconds, request.threads = seconds or 0, limits.threads
        for _, *moves in Job(request, limits, "Sliding", seconds=seconds):
            return "".join(LETTERS[move] for move in moves)
        return None

    def finish(self, limits: Limits) -> str:
        """An answer for a board of a dozen cells or so, even if time is up."""
        breadth = FIRST_BREADTH
        with overtime(limits) as patient:
            while (moves := self.search(patient, breadth)) is None:
                breadth *= 4
        return moves

    def shorter(self, limits: Limits, seconds: float, longest: int) -> Iterator[str]:
        """Ever shorter answers of at most `longest` moves, from wider and wider passes."""
        ends = limits.elapsed + min(seconds, limits.remaining)
        # Early passes find out how long the answer is, so that the last can share out its time.
        for share in (0.02, 0.1, 1.0):
            left = ends - limits.elapsed
            if left <= 0 or longest < 0:
                return
            moves = self.search(limits, self.widest(longest), longest, share * left)
            if moves is not None:
                yield moves
                longest = len(moves) - 1

    def widest(self, depth: int) -> int:
        """The breadth that fits in memory: two depths of crowded boards, and the ways back."""
        board = self.width * self.height + 64
        return int(MEMORY / (2 * self.weights.crowding * board + depth / 2))
