"""A twisty puzzle as geometry. Its permutations, pieces, orbits and symmetries follow from that.

A sticker is a number: the faces come in order, and each face's tiles in the order given.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cache, cached_property
from itertools import permutations
from math import isclose, tau
from typing import NamedTuple

from unshuffle.messages import _
from unshuffle.twisty import geometry
from unshuffle.twisty.geometry import Frame, Motion, Polygon, Vector, cross, dot, rounded
from unshuffle.twisty.permutations import permute

Piece = tuple[int, ...]
"""A piece's stickers, clockwise. Its orientation is told by the first."""


class Tile(NamedTuple):
    """A sticker's outline on its face, and its row and column there in a net of letters."""

    outline: Polygon
    row: int
    column: int
    name: str = ""
    """As in "top-left". Without one, it goes by its row and its place in the row."""
    kind: str = ""
    """What its piece is called, if not a centre, an edge or a corner by its number of stickers."""


class Face(NamedTuple):
    letter: str
    name: str
    in_space: Frame
    """As seen from outside the puzzle."""
    in_net: Frame
    in_text: tuple[int, int, int]
    """In a net of letters: its first row, its first column, and how many faces are to its left."""
    tiles: Sequence[Tile]
    """Row by row. All faces have as many."""

    @property
    def normal(self) -> Vector:
        return geometry.unit(cross(self.in_space.down, self.in_space.across))


class Turn(NamedTuple):
    """The layers `first` to `last` of an axis, counted from its negative end.

    They turn clockwise as seen from the positive end if `side` is 1, and from the other if -1.
    """

    axis: int
    first: int
    last: int
    side: int = 1


@dataclass(frozen=True, eq=False)
class Puzzle:
    """The shape of a puzzle, and the ways it turns. Its centre is the origin.

    Every axis is cut by planes at the depths `cuts`, and `order` turns make a full circle.
    """

    name: str
    noun: str = field(repr=False)
    """What a message calls it."""
    family: str
    """The command that solves it, which also starts the names of its tables."""
    faces: Sequence[Face] = field(repr=False)
    axes: Sequence[Vector] = field(repr=False)
    cuts: Sequence[float] = field(repr=False)
    order: int = field(repr=False)
    turns: Mapping[str, Turn] = field(repr=False)
    """By their letters."""
    solving_turns: str = field(repr=False)
    """Letters of turns that reach every state, and never turn the puzzle as a whole."""
    scheme: str = field(repr=False)
    """The colour of each face, as it is held for scrambling in a competition."""
    leading_faces: str = field(repr=False)
    """Every face's letter. A piece is named from whichever of its faces comes first here."""
    plural: str = field(repr=False, default=_("puzzles"))
    """What a message calls several."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self.name == other.name

    def __hash__(self) -> int:
        return hash(self.name)

    def __getstate__(self) -> dict[str, object]:
        """Only the definition. All that follows from it is worked out again."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @cached_property
    def letters(self) -> str:
        return "".join(face.letter for face in self.faces)

    @cached_property
    def per_face(self) -> int:
        return len(self.faces[0].tiles)

    @cached_property
    def stickers(self) -> range:
        return range(len(self.faces) * self.per_face)

    def face_of(self, sticker: int) -> Face:
        return self.faces[sticker // self.per_face]

    def tile_of(self, sticker: int) -> Tile:
        return self.face_of(sticker).tiles[sticker % self.per_face]

    def solved(self, scheme: str) -> str:
        """The colour of each sticker when each face has one."""
        return "".join(colour * self.per_face for colour in scheme)

    @cached_property
    def centroids(self) -> list[Vector]:
        return [
            face.in_space.at(geometry.centroid(tile.outline))
            for face in self.faces
            for tile in face.tiles
        ]

    @cached_property
    def layers(self) -> list[list[int]]:
        """For each axis, the layer that each sticker is in."""
        return [[bisect(self.cuts, dot(at, axis)) for at in self.centroids] for axis in self.axes]

    def sources(self, turn: Turn) -> Sequence[int]:
        """For each sticker, the one that a turn brings there."""
        if turn not in self._sources:
            layers = self.layers[turn.axis]
            turning = (at for at, layer in enumerate(layers) if turn.first <= layer <= turn.last)
            motion = geometry.rotation(self.axes[turn.axis], turn.side * tau / self.order)
            self._sources[turn] = self._carried(turning, motion)
        return self._sources[turn]

    @cached_property
    def _sources(self) -> dict[Turn, Sequence[int]]:
        return {}

    def _carried(self, stickers: Iterable[int], motion: Motion) -> Sequence[int]:
        sources = list(self.stickers)
        for sticker in stickers:
            sources[self._sticker_at[rounded(motion(self.centroids[sticker]))]] = sticker
        return sources

    @cached_property
    def _sticker_at(self) -> dict[tuple[int, int, int], int]:
        return {rounded(point): sticker for sticker, point in enumerate(self.centroids)}

    @cached_property
    def pieces(self) -> list[Piece]:
        """A piece is the stickers that no cut separates. Corners come first, and centres last."""
        together = defaultdict(list)
        for sticker, layers in enumerate(zip(*self.layers, strict=True)):
            together[layers].append(sticker)
        return sorted(map(self._clockwise, together.values()), key=len, reverse=True)

    def _clockwise(self, stickers: list[int]) -> Piece:
        stickers.sort(key=lambda sticker: self.leading_faces.index(self.face_of(sticker).letter))
        if len(stickers) == 3:
            first, second, third = (self.normals[at // self.per_face] for at in stickers)
            if dot(first, cross(second, third)) > 0:
                stickers[1:] = stickers[2], stickers[1]
        return tuple(stickers)

    @cached_property
    def around(self) -> list[Piece]:
        """For each sticker, the stickers of its piece, clockwise from it."""
        turned = (piece[at:] + piece[:at] for piece in self.pieces for at in range(len(piece)))
        return sorted(turned)

    def colourings(self, colours: str) -> list[str]:
        """For each sticker, the colours of its piece, clockwise from it. For small puzzles."""
        listed, ends = self._all_around
        shown = permute(colours, listed)
        return [shown[each] for each in ends]

    @cached_property
    def _all_around(self) -> tuple[bytes, list[slice]]:
        listed, ends = b"", []
        for piece in self.around:
            ends.append(slice(len(listed), len(listed) + len(piece)))
            listed += bytes(piece)
        return listed, ends

    def piece(self, faces: str) -> Piece:
        """The stickers of a piece such as "URF", in the order of its name; or none."""
        found = self._piece_on.get(frozenset(faces), {})
        return tuple(found[face] for face in faces if found)

    @cached_property
    def _piece_on(self) -> dict[frozenset[str], dict[str, int]]:
        pieces = ({self.face_of(at).letter: at for at in piece} for piece in self.pieces)
        return {frozenset(stickers): stickers for stickers in pieces}

    @cached_property
    def normals(self) -> list[Vector]:
        return [face.normal for face in self.faces]

    @cached_property
    def _rotations(self) -> list[Motion]:
        """Every way to turn the whole puzzle onto itself, the identity first."""
        pair = self.normals[:2]
        return [
            geometry.rotation_taking(pair, onto)
            for onto in permutations(self.normals, 2)
            if isclose(dot(*onto), dot(*pair), abs_tol=1e-9)
        ]

    def holds(self, scheme: str) -> list[str]:
        """The colours of the faces in each way to hold a solved puzzle. `scheme` is the first."""
        return [permute(scheme, faces) for faces in self._face_rotations]

    @cached_property
    def _face_rotations(self) -> list[bytes]:
        faces = list(map(rounded, self.normals))
        return [
            bytes(faces.index(rounded(motion(normal))) for normal in self.normals)
            for motion in self._rotations
        ]

    @cached_property
    def orbits(self) -> list[int]:
        """For each sticker, its orbit under the rotations, named by the lowest sticker in it."""
        # Turning about two neighbouring faces gives every rotation.
        rotations = list(zip(self._face_rotations, self._rotations, strict=True))[1:]
        about_faces = [motion for faces, motion in rotations if faces[0] == 0 or faces[1] == 1]
        return orbits_under([self._carried(self.stickers, motion) for motion in about_faces])

    def reflection(self, axis: int = 0) -> bytes:
        """The permutation that swaps the two ends of x, y or z."""
        return bytes(mirror_sources(self, axis))


@cache
def mirror_sources(puzzle: Puzzle, axis: int = 0) -> Sequence[int]:
    """A reflection, for a puzzle with any number of stickers."""

    def mirrored(point: Vector) -> Vector:
        return tuple(-part if at == axis else part for at, part in enumerate(point))

    return puzzle._carried(puzzle.stickers, mirrored)


def orbits_under(generators: Sequence[Sequence[int]]) -> list[int]:
    """For each sticker, its orbit under `generators`, named by the lowest sticker in it."""
    lowest: dict[int, int] = {}
    for sticker in range(len(generators[0])):
        if sticker not in lowest:
            orbit = [sticker]
            for each in orbit:
                orbit += {generator[each] for generator in generators}.difference(orbit)
            lowest |= dict.fromkeys(orbit, sticker)
    return [lowest[sticker] for sticker in range(len(lowest))]
