"""A cube as pieces: which corner and edge is in each place, and how it is turned."""

from typing import NamedTuple

from unshuffle.cube.model import geometry
from unshuffle.cube.model.colours import centres, is_scheme, solved_colours
from unshuffle.cube.model.geometry import CORNER_NAMES, CORNERS, EDGE_NAMES, EDGES, FACES
from unshuffle.parity import is_odd
from unshuffle.twisty.permutations import permute

Placed = tuple[int, int]
"""A piece, and how many steps clockwise its first face lies from the first face of its place."""

PIECE_SHOWING: dict[str, Placed] = {
    name[-turn:] + name[:-turn]: (piece, turn)
    for names in (CORNER_NAMES, EDGE_NAMES)
    for piece, name in enumerate(names)
    for turn in range(len(name))
}
"""From the face letters seen at a place, such as "FUR", to the piece that shows them."""
_PIECE_ORDER = bytes(sticker for place in CORNERS + EDGES for sticker in place)
_PLACES = [slice(3 * at, 3 * at + 3) for at in range(8)]
_PLACES += [slice(24 + 2 * at, 26 + 2 * at) for at in range(12)]


class Pieces(NamedTuple):
    """For each place in the order of CORNER_NAMES and EDGE_NAMES: its piece and its orientation."""

    corners: tuple[int, ...]
    twists: tuple[int, ...]
    edges: tuple[int, ...]
    flips: tuple[int, ...]

    @property
    def is_legal(self) -> bool:
        """Whether turns can solve it."""
        return (
            sum(self.twists) % 3 == 0
            and sum(self.flips) % 2 == 0
            and is_odd(self.corners) == is_odd(self.edges)
        )

    @property
    def permutation(self) -> bytes:
        """The stickers' permutation that makes this cube from a solved one."""
        sources = bytearray(geometry.IDENTITY)
        for places, pieces, turns in (
            (CORNERS, self.corners, self.twists),
            (EDGES, self.edges, self.flips),
        ):
            for place, piece, turn in zip(places, pieces, turns, strict=True):
                for step, home in enumerate(places[piece]):
                    sources[place[(step + turn) % len(place)]] = home
        return bytes(sources)

    def colours(self, scheme: str) -> str:
        return permute(solved_colours(scheme), self.permutation)

    def relative_to(self, goal: "Pieces") -> "Pieces":
        """The cube that is solved by the moves which take this one to `goal`."""
        corners = tuple(map(goal.corners.index, self.corners))
        edges = tuple(map(goal.edges.index, self.edges))
        twists = ((own - goal.twists[at]) % 3 for own, at in zip(self.twists, corners, strict=True))
        flips = (own ^ goal.flips[at] for own, at in zip(self.flips, edges, strict=True))
        return Pieces(corners, tuple(twists), edges, tuple(flips))


def pieces_of(colours: str) -> Pieces | None:
    """The pieces, or None unless the stickers make each of the 20 exactly once."""
    scheme = centres(colours)
    if not is_scheme(scheme):
        return None
    faces = permute(colours, _PIECE_ORDER).translate(str.maketrans(scheme, FACES))
    try:
        pieces, turns = zip(*[PIECE_SHOWING[faces[place]] for place in _PLACES], strict=True)
    except KeyError:
        return None
    if len(set(pieces[:8])) < 8 or len(set(pieces[8:])) < 12:
        return None
    return Pieces(pieces[:8], turns[:8], pieces[8:], turns[8:])


def is_legal(colours: str) -> bool:
    pieces = pieces_of(colours)
    return pieces is not None and pieces.is_legal


def pieces_moved_by(permutation: bytes) -> Pieces:
    """What a permutation does to the pieces, leaving the centres aside. It may be a reflection."""
    home = {
        sticker: (piece, -step % len(place))
        for places in (CORNERS, EDGES)
        for piece, place in enumerate(places)
        for step, sticker in enumerate(place)
    }
    pieces, turns = zip(*[home[permutation[place[0]]] for place in CORNERS + EDGES], strict=True)
    return Pieces(pieces[:8], turns[:8], pieces[8:], turns[8:])
