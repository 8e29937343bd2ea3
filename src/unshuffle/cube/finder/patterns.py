"""Partly painted cubes, as the kernel sees them.

Glossary:
  pattern   54 colours, of which some may be `*`
  look      the colours of one piece, read clockwise from one of its stickers
  position  a code for each of the 26 places: the look there, from the place's first sticker
  reading   a way to find each piece of a pattern on a cube. Where a pattern asks for "a corner
            with yellow on it" there are several, and the search starts from them all
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice, product
from math import prod

from unshuffle.cube.colours import ANY
from unshuffle.cube.geometry import CENTRES, CORNERS, EDGES, permute
from unshuffle.errors import LimitError

Place = tuple[int, ...]

KINDS: tuple[tuple[Place, ...], ...] = (EDGES, CORNERS, tuple((centre,) for centre in CENTRES))
PLACES = tuple(place for kind in KINDS for place in kind)
FIRST_STICKERS = bytes(place[0] for place in PLACES)
AROUND = {
    sticker: bytes(place[turn:] + place[:turn])
    for place in PLACES
    for turn, sticker in enumerate(place)
}
"""For each sticker, the stickers of its piece, clockwise from it."""

MOST_READINGS = 2_000_000
MOST_READINGS_OF_A_KIND = 50_000


@lru_cache(maxsize=64)
def looks(colours: str) -> tuple[str, ...]:
    """The look from each sticker."""
    return tuple(permute(colours, AROUND[sticker]) for sticker in range(54))


@cache
def fitting(look: str) -> tuple[str, ...]:
    """Every look in a pattern that this one fits."""
    return tuple(dict.fromkeys(map("".join, product(*((colour, ANY) for colour in look)))))


def turns_of(look: str) -> list[str]:
    return [look[turn:] + look[:turn] for turn in range(len(look))]


def painted(colours: str, stickers: Iterable[int]) -> str:
    """The pattern in which only these stickers matter."""
    kept = set(stickers)
    return "".join(colour if at in kept else ANY for at, colour in enumerate(colours))


class Coding:
    """Numbers the looks of a pattern in the order they appear, whatever the colour scheme."""

    def __init__(self, pattern: str) -> None:
        self._looks = looks(pattern)
        self._codes: dict[str, int] = {}
        for kind in KINDS:
            seen = dict.fromkeys(self._looks[sticker] for place in kind for sticker in place)
            self._codes |= {look: code for code, look in enumerate(seen)}
        self._by_sticker = bytes(self._codes[look] for look in self._looks).ljust(256)

    @property
    def turned(self) -> bytes:
        """For 32 edge codes and 32 corner codes, the code as seen from the next sticker."""
        turned = bytearray(64)
        for look, code in self._codes.items():
            if len(look) > 1:
                turned[32 * (len(look) - 2) + code] = self._codes[look[1:] + look[0]]
        return bytes(turned)

    def after(self, permutation: bytes) -> bytes:
        """The position of the pattern itself, once permuted."""
        return FIRST_STICKERS.translate(permutation.ljust(256)).translate(self._by_sticker)

    def readings(self, colours: str) -> list[bytes]:
        """Every position of the pattern's pieces that `colours` fits."""
        shown = looks(colours)
        parts = [
            list(islice(self._readings_of(kind, shown), MOST_READINGS_OF_A_KIND + 1))
            for kind in KINDS
        ]
        if max(map(len, parts)) > MOST_READINGS_OF_A_KIND or prod(map(len, parts)) > MOST_READINGS:
            raise LimitError(
                "There are too many ways to tell which piece each painted sticker is on."
                " Paint more stickers of those pieces, or fewer pieces."
            )
        return list(map(b"".join, product(*parts)))

    def _readings_of(self, kind: tuple[Place, ...], shown: Sequence[str]) -> Iterator[bytes]:
        pieces = Counter(min(turns_of(self._looks[place[0]])) for place in kind)
        options = [
            [
                (min(turns_of(look)), self._codes[look])
                for look in fitting(shown[place[0]])
                if look in self._codes
            ]
            for place in kind
        ]
        dead_ends = set()

        def fill(codes: bytes) -> Iterator[bytes]:
            if len(codes) == len(kind):
                yield codes
                return
            if (left := tuple(pieces.values())) in dead_ends:
                return
            reading = None
            for piece, code in options[len(codes)]:
                if pieces[piece]:
                    pieces[piece] -= 1
                    for reading in fill(codes + bytes([code])):
                        yield reading
                    pieces[piece] += 1
            if reading is None:
                dead_ends.add(left)

        return fill(b"")
