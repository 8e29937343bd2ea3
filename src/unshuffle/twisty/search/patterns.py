"""Abstracts a puzzle to the pieces of a pattern, as a pattern database does.

pattern     a colour for each sticker, of which some may be `*`
colouring   the colours of one piece, clockwise from one of its stickers
position    an abstract state: for each of the kernel's places, the code of the colouring there
assignment  a choice of a real piece for each piece of a pattern. Where a pattern asks for
            "a corner with yellow on it" there are several, and the search starts from them all
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import islice, product
from math import prod

from unshuffle.errors import LimitError
from unshuffle.messages import _
from unshuffle.twisty.colours import ANY
from unshuffle.twisty.puzzle import Piece, Puzzle

PLACES_OF_EACH_SIZE = {2: 12, 3: 8, 1: 6}
"""The kernel's places, in its order, by how many stickers their pieces have."""
EMPTY = 255
"""Stands for the sticker of an empty place."""
_EMPTY_BYTE = bytes([EMPTY])

MOST_ASSIGNMENTS = 2_000_000
MOST_ASSIGNMENTS_OF_A_KIND = 50_000


class Layout:
    """A puzzle's pieces in the kernel's places. Places that it has no piece for stay empty."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.kinds = [
            [piece for piece in puzzle.pieces if len(piece) == size] for size in PLACES_OF_EACH_SIZE
        ]
        self.spare = [
            room - len(kind)
            for kind, room in zip(self.kinds, PLACES_OF_EACH_SIZE.values(), strict=True)
        ]
        if min(self.spare) < 0:
            raise LimitError(
                _("A {puzzle} has too many pieces for this search.", puzzle=puzzle.noun)
            )
        self.places: list[Piece] = []
        for kind, spare in zip(self.kinds, self.spare, strict=True):
            self.places += [*kind, *[()] * spare]
        self.first_stickers = bytes(place[0] if place else EMPTY for place in self.places)
        self._place_and_twist = {
            sticker: (number, twist)
            for number, place in enumerate(self.places)
            for twist, sticker in enumerate(place)
        }

    def sources_and_twists(self, permutations: Iterable[bytes]) -> tuple[bytes, bytes]:
        """For each permutation and place: where its piece comes from, and how it is turned."""
        pairs = [
            self._place_and_twist[permutation[place[0]]] if place else (number, 0)
            for permutation in permutations
            for number, place in enumerate(self.places)
        ]
        sources, twists = zip(*pairs, strict=True)
        return bytes(sources), bytes(twists)


layout_of = cache(Layout)
colourings = lru_cache(maxsize=64)(Puzzle.colourings)


@cache
def fitting(colouring: str) -> tuple[str, ...]:
    """Every colouring in a pattern that this one fits."""
    return tuple(dict.fromkeys(map("".join, product(*((colour, ANY) for colour in colouring)))))


def turns_of(colouring: str) -> list[str]:
    return [colouring[turn:] + colouring[:turn] for turn in range(len(colouring))]


def painted(colours: str, stickers: Iterable[int]) -> str:
    """The pattern in which only these stickers matter."""
    kept = set(stickers)
    return "".join(colour if at in kept else ANY for at, colour in enumerate(colours))


class Abstraction:
    """Maps states to positions. Colourings are numbered as they appear, whatever the scheme."""

    def __init__(self, puzzle: Puzzle, pattern: str) -> None:
        self._puzzle, self._layout = puzzle, layout_of(puzzle)
        self._colourings = colourings(puzzle, pattern)
        self._codes: dict[str, int] = {}
        for kind in self._layout.kinds:
            seen = dict.fromkeys(self._colourings[sticker] for place in kind for sticker in place)
            self._codes |= {colouring: code for code, colouring in enumerate(seen)}
        self._by_sticker = bytes(self._codes[colouring] for colouring in self._colourings).ljust(
            256, b"\0"
        )

    @property
    def turned(self) -> bytes:
        """For 32 edge codes and 32 corner codes, the code as seen from the next sticker."""
        turned = bytearray(64)
        for colouring, code in self._codes.items():
            if len(colouring) > 1:
                turned[32 * (len(colouring) - 2) + code] = self._codes[colouring[1:] + colouring[0]]
        return bytes(turned)

    def after(self, permutation: bytes) -> bytes:
        """The position of the pattern itself, once permuted."""
        sources = self._layout.first_stickers.translate(permutation.ljust(256, _EMPTY_BYTE))
        return sources.translate(self._by_sticker)

    def assignments(self, colours: str) -> list[bytes]:
        """Every position of the pattern's pieces that `colours` fits."""
        shown = colourings(self._puzzle, colours)
        parts = [
            [
                each + bytes(spare)
                for each in islice(
                    self._assignments_of(kind, shown), MOST_ASSIGNMENTS_OF_A_KIND + 1
                )
            ]
            for kind, spare in zip(self._layout.kinds, self._layout.spare, strict=True)
        ]
        if (
            max(map(len, parts)) > MOST_ASSIGNMENTS_OF_A_KIND
            or prod(map(len, parts)) > MOST_ASSIGNMENTS
        ):
            raise LimitError(
                _(
                    "There are too many ways to tell which piece each painted sticker is on."
                    " Paint more stickers of those pieces, or fewer pieces."
                )
            )
        return list(map(b"".join, product(*parts)))

    def _assignments_of(self, kind: Sequence[Piece], shown: Sequence[str]) -> Iterator[bytes]:
        pieces = Counter(min(turns_of(self._colourings[place[0]])) for place in kind)
        options = [
            [
                (min(turns_of(colouring)), self._codes[colouring])
                for colouring in fitting(shown[place[0]])
                if colouring in self._codes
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
            assignment = None
            for piece, code in options[len(codes)]:
                if pieces[piece]:
                    pieces[piece] -= 1
                    for assignment in fill(codes + bytes([code])):
                        yield assignment
                    pieces[piece] += 1
            if assignment is None:
                dead_ends.add(left)

        return fill(b"")
