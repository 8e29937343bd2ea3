"""The prefixes, or first few moves, from which the optimal search starts."""

from collections.abc import Iterable
from functools import cache

from unshuffle.cube.algorithm import symmetries
from unshuffle.cube.model.geometry import FACES
from unshuffle.cube.model.pieces import Pieces
from unshuffle.cube.moves import FACE_MOVES
from unshuffle.twisty.permutations import compose, invert

Moves = tuple[int, ...]
"""Indices into FACE_MOVES."""


def in_canonical_order(moves: Iterable[int]) -> Moves:
    """Opposite faces commute. The canonical order has U before D, R before L and F before B."""
    ordered = list(moves)
    for at in range(len(ordered) - 1):
        if ordered[at] // 3 == ordered[at + 1] // 3 + 3:
            ordered[at : at + 2] = ordered[at + 1], ordered[at]
    return tuple(ordered)


@cache
def canonical_prefixes(length: int, faces: str) -> list[Moves]:
    if length == 0:
        return [()]
    return [
        (*before, move)
        for before in canonical_prefixes(length - 1, faces)
        for move in range(len(FACE_MOVES))
        if FACE_MOVES[move].letter in faces
        and not (before and before[-1] // 3 in (move // 3, move // 3 + 3))
    ]


def distinct_prefixes(pieces: Pieces, length: int, faces: str) -> list[Moves]:
    """One prefix from each class of those that are equivalent under the cube's own symmetries."""
    permutation = pieces.permutation
    stabiliser = [
        moves
        for symmetry, moves in _moves_under_symmetries()
        if compose([symmetry, permutation]) == compose([permutation, symmetry])
        and all(FACE_MOVES[moves[3 * FACES.index(face)]].letter in faces for face in faces)
    ]
    if len(stabiliser) == 1:
        return canonical_prefixes(length, faces)
    distinct, seen = [], set()
    for prefix in canonical_prefixes(length, faces):
        if prefix not in seen:
            distinct.append(prefix)
            seen |= {in_canonical_order(moves[move] for move in prefix) for moves in stabiliser}
    return distinct


@cache
def _moves_under_symmetries() -> list[tuple[bytes, Moves]]:
    """All 48 symmetries, each with the conjugate of every move."""
    number = {move.permutation: at for at, move in enumerate(FACE_MOVES)}
    return [
        (
            each,
            tuple(number[compose([invert(each), move, each])] for move in number),
        )
        for each in symmetries()
    ]
