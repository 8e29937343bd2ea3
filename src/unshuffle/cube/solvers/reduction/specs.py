"""What a reduction's phases are written in: coordinates, heuristics, and the moves of each."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from unshuffle.cube.model.geometry import FACES
from unshuffle.cube.solvers.reduction.orbits import UNMOVED, BlockTurn, Orbits

Moves = tuple[BlockTurn, ...]
ALL_BITS = 2**64 - 1
AXES = ("UD", "RL", "FB")
EACH_AXIS = ("", "x y", "y' x'")
"""The rotations that bring each axis to R-L, and U, R and F to each other's places."""

SUBSET, PARITY, PAIRING, MISMATCH = range(4)
"""The kinds of coordinate, which kernels/api.h describes."""


@dataclass(frozen=True, eq=False)
class Coordinate:
    """`codes` is by piece. `values` is how many it takes, which the build of its table checks."""

    kind: int
    places: Sequence[int]
    codes: Mapping[int, int]
    values: int = 1
    masks: Sequence[int] = ()
    is_halved: bool = False
    pairs: int = 0
    is_even: bool = False
    symmetries: Sequence[bytes] = ()


def subset(places: Sequence[int], pieces: Iterable[int], values: int) -> Coordinate:
    """Which of the places hold one of the pieces."""
    return Coordinate(SUBSET, places, dict.fromkeys(pieces, ALL_BITS), values)


def parity(places: Sequence[int], order: Mapping[int, int]) -> Coordinate:
    return Coordinate(PARITY, places, order, 2)


@dataclass(frozen=True, eq=False)
class Heuristic:
    """A table of costs over the product of some coordinates, or the count of one mismatch.

    The table is exact out to `radius`, if that is given, and is then smoothed `sweeps` times.
    """

    coordinates: tuple[Coordinate, ...]
    weight: int = 1
    sweeps: int = 2
    radius: int = 0
    table_of: "Heuristic | None" = None
    """One that a symmetry turns into this, and whose table therefore serves."""


def table(*coordinates: Coordinate, weight: int = 1, sweeps: int = 2, radius: int = 0) -> Heuristic:
    return Heuristic(coordinates, weight, sweeps, radius)


def mismatches(masks: Mapping[int, int], codes: Mapping[int, int], weight: int) -> Heuristic:
    """Counts the bits in which the exclusive or of each place's mask and piece's code is wrong."""
    return Heuristic((Coordinate(MISMATCH, [*masks], codes, masks=[*masks.values()]),), weight)


class Variant(NamedTuple):
    """One way to start a phase, at no cost: the cube is rotated, and its pieces get new `names`."""

    rotation: str = ""
    names: bytes = UNMOVED


@dataclass(frozen=True, eq=False)
class Phase:
    """Its goal is all that `goal_moves` can make of a solved cube in one of `holds`.

    `width` is that of its beam at the usual effort, and `wanted` how many paths through it go on to
    the next phase, none longer than the first by more than `slack`. A beam that must end in many
    paths keeps `repeats` states with the same coordinates, for each thousand of its width.
    """

    name: str
    orbits: Orbits
    moves: Moves
    goal_moves: Moves
    heuristics: tuple[Heuristic, ...]
    width: int
    wanted: int = 0
    slack: int = 1
    repeats: int = 0
    perimeter: int = 0
    """How many states near the goal get their exact distance from a table."""
    holds: tuple[str, ...] = ("",)
    macros: tuple[Moves, ...] = ()
    """Sequences that the search takes as single moves."""
    variants: Sequence[Variant] = field(default=(Variant(),), repr=False)
    flips: Sequence[bytes] = field(default=(), repr=False)
    """Renamings that change nothing that matters. The beam starts with the best sets of them."""

    @cached_property
    def generators(self) -> tuple[Moves, ...]:
        return (*((move,) for move in self.moves), *self.macros)


def turns(depth: int, quarters: str = "", halves: str = "") -> Moves:
    """Of the blocks of this depth: all turns under the faces `quarters`, and `halves` by halves."""
    return tuple(
        BlockTurn(face, depth, amount)
        for face in FACES
        for amount in (1, 2, 3)
        if face in quarters or (face in halves and amount == 2)
    )


OUTER = turns(1, FACES)
