"""How long an algorithm takes the hands, in a model of grips and finger moves.

A grip is where a thumb is: under the cube, on the front or on top. Turning R rolls the right
wrist, and so changes its grip; every other layer is turned by a finger, which reaches it from some
grips only. The score is the cheapest way through the whole algorithm, regrips included.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from unshuffle.cube.algorithm import Algorithm, as_algorithm
from unshuffle.cube.moves import Move, from_model
from unshuffle.twisty import moves as twisty

UNDER, FRONT, TOP = GRIPS = (-1, 0, 1)

# Costs are in tenths of a flick of the index finger.
WRIST = {1: 8, 2: 13}
"""Rolling the wrist by one quarter, or by two."""
REGRIP = 15
"""Letting go with one hand to take another grip. The first grip of each hand costs a third."""
RELOAD = 3
"""Turning a layer with the same finger again, when only wrists have moved since."""
REACH = 7
"""Likewise using that finger again, but on another layer."""
WIDE = 2
UNSTEADY = 3
"""Each move that leaves the left hand, which holds the cube, in another grip than the front."""
LEFT_THUMB = 7
"""Added to a flick of that thumb, which is busy holding the cube."""
ROTATION = 35

FINGERS: dict[str, tuple[str, dict[int, int]]] = {
    "U": ("index", {UNDER: 13, FRONT: 10, TOP: 10}),
    "U'": ("index", {FRONT: 20}),
    "U2": ("index", {UNDER: 19, FRONT: 17, TOP: 19}),
    "F": ("index", {UNDER: 10, FRONT: 23}),
    "F'": ("thumb", {UNDER: 23, FRONT: 16}),
    "F2": ("index", {UNDER: 22}),
    "D": ("ring", {FRONT: 19}),
    "D'": ("ring", {FRONT: 14, TOP: 16}),
    "D2": ("ring", {FRONT: 23}),
    "B": ("ring", {UNDER: 24, TOP: 23}),
    "B'": ("index", {TOP: 21}),
    "B2": ("index", {TOP: 29}),
    "M": ("ring", {FRONT: 17}),
    "M'": ("ring", {FRONT: 12}),
    "M2": ("ring", {FRONT: 19}),
    "E": ("middle", {FRONT: 22}),
    "E'": ("middle", {FRONT: 15}),
    "E2": ("middle", {FRONT: 25}),
    "S": ("index", {UNDER: 14, FRONT: 19}),
    "S'": ("index", {FRONT: 21}),
    "S2": ("index", {UNDER: 25}),
}
"""For the right hand: which finger turns a layer, and its cost from each grip that reaches.
The left hand is the mirror image."""


class Hands(NamedTuple):
    right: int
    left: int
    finger: str = ""
    """The last one that flicked, and in `layer` what it turned."""
    layer: str = ""


Frontier = frozenset[tuple[Hands, int]]
"""How the hands can be after some moves, each with its cost above that of the cheapest."""

_READY: Frontier = frozenset(
    (Hands(right, left), (abs(right) + abs(left)) * REGRIP // 3)
    for right in GRIPS
    for left in GRIPS
)


def ergonomics(algorithm: str | Algorithm) -> float:
    """The effort of an algorithm, in flicks of an index finger. Lower is better."""
    return _effort(as_algorithm(algorithm))


def effort(algorithm: twisty.Algorithm) -> float:
    """The same, for an answer of the masked search."""
    return _effort(map(from_model, algorithm))


def _effort(moves: Iterable[Move]) -> float:
    frontier, total = _READY, 0
    for move in moves:
        frontier, cost = _after(frontier, move)
        total += cost
    return total / 10


@lru_cache(maxsize=20_000)
def _after(frontier: Frontier, move: Move) -> tuple[Frontier, int]:
    best: dict[Hands, int] = {}
    for hands, so_far in frontier:
        for after, cost in _techniques(hands, move):
            best[after] = min(so_far + cost, best.get(after, so_far + cost))
    least = min(best.values())
    relative = ((hands, cost - least) for hands, cost in best.items())
    return frozenset(each for each in relative if each[1] < 2 * REGRIP + REACH), least


@cache
def _techniques(hands: Hands, move: Move) -> list[tuple[Hands, int]]:
    """Every way to make a move, with a regrip first if need be."""
    if move.is_rotation:
        return [(Hands(FRONT, FRONT), ROTATION)]
    lefts = _with_one_hand("left", _mirrored(hands), move.mirror())
    ways = [*_with_one_hand("right", hands, move), *((_mirrored(a), cost) for a, cost in lefts)]
    return [(after, cost + UNSTEADY * (after.left != FRONT)) for after, cost in ways]


def _mirrored(hands: Hands) -> Hands:
    return hands._replace(right=hands.left, left=hands.right)


def _with_one_hand(side: str, hands: Hands, move: Move) -> Iterator[tuple[Hands, int]]:
    """The right hand's ways to make a move. For the left, all is seen in a mirror."""
    layer = str(move).upper()
    for grip in GRIPS:
        extra = REGRIP * (grip != hands.right) + WIDE * move.letter.islower()
        if layer[0] == "R":
            for roll in (move.quarters, move.quarters - 4):
                if grip + roll in GRIPS:
                    yield hands._replace(right=grip + roll), WRIST[abs(roll)] + extra
        elif layer in FINGERS and grip in FINGERS[layer][1]:
            finger = f"{side} {FINGERS[layer][0]}"
            extra += LEFT_THUMB * (finger == "left thumb")
            if finger == hands.finger:
                extra += RELOAD if layer[0] == hands.layer else REACH
            yield Hands(grip, hands.left, finger, layer[0]), FINGERS[layer][1][grip] + extra
