"""The pieces that a reduction follows on a cube of 4 to 7 layers, as the kernel's places.

An orbit of centres or edge stickers has 24 places: four for each face, clockwise. So place k of a
wing's orbit and of the middle edges' are on the same side of the same face. A larger cube is seen
as one of these, by taking one layer to stand for a block of them.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from unshuffle.cube.model.geometry import FACES, cube_of, turn_under
from unshuffle.cube.model.notation import notation_of
from unshuffle.twisty.moves import Algorithm, Move
from unshuffle.twisty.permutations import compose, identity
from unshuffle.twisty.puzzle import mirror_sources

PLACES = 128
ORBIT = 24
UNMOVED = identity(PLACES)


class BlockTurn(NamedTuple):
    """A turn of the `depth` outer layers under a face, by `amount` quarters clockwise."""

    face: str
    depth: int
    amount: int

    @property
    def axis(self) -> int:
        return FACES.index(self.face) % 3


def algorithm_of(turns: Iterable[BlockTurn], size: int) -> Algorithm:
    return notation_of(size).algorithm(_move(turn, size) for turn in turns)


@cache
def _move(turn: BlockTurn, size: int) -> Move:
    move = notation_of(size).spelt(f"{turn.depth}{turn.face}w", turn.amount)
    assert move, "A turn is less than a full circle."
    return move


def applied(colours: str, size: int, turns: Iterable[BlockTurn]) -> str:
    return algorithm_of(turns, size).applied_to(colours)


class Orbits:
    """`tiles` names each orbit, by the row and column of one of its stickers on a face."""

    def __init__(self, size: int, **tiles: tuple[int, int]) -> None:
        self.size, self.puzzle = size, cube_of(size)
        self._quarter = cache(self._find_quarter)
        self._first = {name: ORBIT * number for number, name in enumerate(tiles)}
        self.stickers = [
            sticker for row, column in tiles.values() for sticker in self._orbit(row, column)
        ]

    def _orbit(self, row: int, column: int) -> list[int]:
        on_a_face = []
        for _quarter in range(4):
            on_a_face.append(row * self.size + column)
            row, column = column, self.size - 1 - row
        return [face * self.size**2 + tile for face in range(6) for tile in on_a_face]

    def places(self, names: str, faces: str = FACES) -> list[int]:
        """Of these orbits, on these faces. A piece is named by its home, so they are pieces too."""
        return [
            self._first[name] + 4 * FACES.index(face) + side
            for name in names.split()
            for face in faces
            for side in range(4)
        ]

    @cached_property
    def _place_of(self) -> dict[int, int]:
        """A wing's other sticker is there too, since a reflection swaps the two."""
        own = {sticker: place for place, sticker in enumerate(self.stickers)}
        return {self.puzzle.around[sticker][-1]: place for sticker, place in own.items()} | own

    def _carried(self, sources: Sequence[int]) -> bytes:
        moved = bytes(self._place_of[sources[sticker]] for sticker in self.stickers)
        return moved + UNMOVED[len(moved) :]

    def permutation(self, turn: BlockTurn) -> bytes:
        return compose([self._quarter(turn.face, turn.depth)] * turn.amount)

    def _find_quarter(self, face: str, depth: int) -> bytes:
        return self._carried(self.puzzle.sources(turn_under(face, self.size, 1, depth)))

    def rotation(self, rotations: str) -> bytes:
        quarters = (
            self._carried(self.puzzle.sources(move.turn))
            for move in notation_of(self.size).parse(rotations)
            for _quarter in range(move.amount)
        )
        return compose([UNMOVED, *quarters])

    @cached_property
    def reflection(self) -> bytes:
        """In the mirror between left and right."""
        return self._carried(mirror_sources(self.puzzle))

    def faces_at(self, place: int) -> str:
        """Of the piece at a place, clockwise from the place's own sticker."""
        return self._faces_at[place]

    @cached_property
    def _faces_at(self) -> list[str]:
        around, face_of = self.puzzle.around, self.puzzle.face_of
        return ["".join(face_of(at).letter for at in around[each]) for each in self.stickers]

    @cached_property
    def _home_of(self) -> Mapping[tuple[int, str], int]:
        return {(place // ORBIT, faces): place for place, faces in enumerate(self._faces_at)}

    def state(self, facelets: str) -> bytes:
        """For each place, the home of its piece. Centres of one colour all have the same.

        The middle edges that are seen on an even cube are no pieces until its wings are paired.
        """
        shown = ("".join([facelets[at] for at in self.puzzle.around[s]]) for s in self.stickers)
        homes = bytes(self._home_of.get((at // ORBIT, faces), at) for at, faces in enumerate(shown))
        return homes + UNMOVED[len(homes) :]
