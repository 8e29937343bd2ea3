"""Fills in what a pattern ignores, at random."""

import random
from collections import defaultdict

from unshuffle.cube.model.geometry import CORNERS, EDGES, THREE
from unshuffle.cube.model.pieces import Pieces, Placed


def random_homes(pattern: str, goal: str, chance: random.Random) -> bytes:
    """A legal permutation that makes `pattern` from `goal`. All are equally likely.

    It leaves the centres where they are. The caller knows that there is one.
    """
    shown, wanted = THREE.colourings(pattern), THREE.colourings(goal)
    showing: defaultdict[str, list[Placed]] = defaultdict(list)
    for kind in (CORNERS, EDGES):
        for piece, stickers in enumerate(kind):
            for turn in range(len(stickers)):
                showing[wanted[stickers[-turn]]].append((piece, turn))

    def fill(places: tuple[tuple[int, ...], ...]) -> tuple[tuple[int, ...], tuple[int, ...]]:
        turn_of: dict[int, int] = {}
        for place in places:
            free = [each for each in showing[shown[place[0]]] if each[0] not in turn_of]
            turn_of.update([chance.choice(free)])
        return tuple(turn_of), tuple(turn_of.values())

    while not (pieces := Pieces(*fill(CORNERS), *fill(EDGES))).is_legal:
        pass
    return pieces.permutation
