"""The first moves that a search for shortest answers must try."""

from collections.abc import Iterable
from functools import cache

from unshuffle.cube import geometry
from unshuffle.cube.algorithm import symmetries
from unshuffle.cube.geometry import FACES
from unshuffle.cube.moves import FACE_MOVES
from unshuffle.cube.pieces import Pieces

Moves = tuple[int, ...]
"""Indices into FACE_MOVES."""


def in_usual_order(moves: Iterable[int]) -> Moves:
    """Opposite faces commute. The usual order has U before D, R before L and F before B."""
    ordered = list(moves)
    for at in range(len(ordered) - 1):
        if ordered[at] // 3 == ordered[at + 1] // 3 + 3:
            ordered[at : at + 2] = ordered[at + 1], ordered[at]
    return tuple(ordered)


@cache
def every_opening(length: int, faces: str) -> list[Moves]:
    if length == 0:
        return [()]
    return [
        (*before, move)
        for before in every_opening(length - 1, faces)
        for move in range(len(FACE_MOVES))
        if FACE_MOVES[move].letter in faces
        and not (before and before[-1] // 3 in (move // 3, move // 3 + 3))
    ]


def distinct_openings(pieces: Pieces, length: int, faces: str) -> list[Moves]:
    """One opening of each set that the cube's own symmetries make alike."""
    permutation = pieces.permutation
    own = [
        moves
        for symmetry, moves in _moves_under_symmetries()
        if geometry.compose([symmetry, permutation]) == geometry.compose([permutation, symmetry])
        and all(FACE_MOVES[moves[3 * FACES.index(face)]].letter in faces for face in faces)
    ]
    if len(own) == 1:
        return every_opening(length, faces)
    distinct, seen = [], set()
    for opening in every_opening(length, faces):
        if opening not in seen:
            distinct.append(opening)
            seen |= {in_usual_order(moves[move] for move in opening) for moves in own}
    return distinct


@cache
def _moves_under_symmetries() -> list[tuple[bytes, Moves]]:
    """All 48, each with what it makes of every move."""
    number = {move.permutation: at for at, move in enumerate(FACE_MOVES)}
    return [
        (
            each,
            tuple(number[geometry.compose([geometry.invert(each), move, each])] for move in number),
        )
        for each in symmetries()
    ]
