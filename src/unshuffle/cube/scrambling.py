"""Random-state scrambles: every cube is as likely as every other."""

import random
from collections.abc import Iterator

from unshuffle.cube.algorithm import Algorithm
from unshuffle.cube.model.colours import COMPETITION_SCHEME
from unshuffle.cube.model.pieces import Pieces
from unshuffle.cube.solving import solve
from unshuffle.cube.state import Cube, check_solvable_size
from unshuffle.limits import Cancel, Limits, OnProgress
from unshuffle.options import check_seed
from unshuffle.parity import is_odd

SHORTEST_FOR_2X2X2 = 4
"""The WCA draws a scramble again if its state can be solved in fewer moves."""


def random_cube(chance: random.Random) -> Cube:
    corners, edges = chance.sample(range(8), 8), chance.sample(range(12), 12)
    if is_odd(corners) != is_odd(edges):
        edges[:2] = edges[1], edges[0]
    twists = [chance.randrange(3) for _ in range(7)]
    flips = [chance.randrange(2) for _ in range(11)]
    pieces = Pieces(
        tuple(corners), (*twists, -sum(twists) % 3), tuple(edges), (*flips, sum(flips) % 2)
    )
    return Cube(pieces.colours(COMPETITION_SCHEME))


def scrambles(
    seed: int | None = None,
    *,
    size: int = 3,
    progress: OnProgress | None = None,
    cancel: Cancel | None = None,
) -> Iterator[Algorithm]:
    """Scrambles without end. One seed gives the same ones, whichever tables are built."""
    check_solvable_size(solved := Cube.solved(size=size))
    if size == 2:
        from unshuffle.twisty.solving import scrambles_of

        limits = Limits(None, None, progress, cancel)
        drawn = scrambles_of(solved, SHORTEST_FOR_2X2X2, seed, limits)
        return (Algorithm.parse(str(scramble)) for scramble in drawn)
    check_seed(seed)
    chance = random.SystemRandom() if seed is None else random.Random(str(seed))

    def draw() -> Algorithm:
        solution = solve(random_cube(chance), tables="small", progress=progress, cancel=cancel)
        return Algorithm.parse(solution.moves).inverse()

    return iter(draw, None)


def scramble(
    seed: int | None = None,
    *,
    size: int = 3,
    progress: OnProgress | None = None,
    cancel: Cancel | None = None,
) -> Algorithm:
    """Moves that take a solved cube to a uniformly random one."""
    return next(scrambles(seed, size=size, progress=progress, cancel=cancel))
