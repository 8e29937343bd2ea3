"""Random-state scrambles: every cube is as likely as every other."""

import random
from collections.abc import Iterable, Iterator

from unshuffle.cube.algorithm import Algorithm
from unshuffle.cube.model.colours import COMPETITION_SCHEME
from unshuffle.cube.model.pieces import Pieces
from unshuffle.cube.solving import solve
from unshuffle.cube.state import Cube
from unshuffle.errors import OptionError
from unshuffle.limits import Cancel, Limits, OnProgress
from unshuffle.messages import _
from unshuffle.options import check_seed
from unshuffle.parity import is_odd
from unshuffle.twisty import moves as twisty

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
    set: str | None = None,
    cases: Iterable[str] | None = None,
    goal: str | None = None,
    length: int | None = None,
    progress: OnProgress | None = None,
    cancel: Cancel | None = None,
) -> Iterator[Algorithm | twisty.Algorithm]:
    """Endless `scramble`s. One seed gives the same ones, whichever tables are built."""
    solved = Cube.solved(size=size)
    check_seed(seed)
    if any(option is not None for option in (set, cases, goal, length)):
        from unshuffle.cube.coach.drills import drill_scrambles

        if size != 3:
            raise OptionError(_("Drills are for the 3x3x3."))
        # A rare length takes too many draws for the system's generator, which only seeds this one.
        seeded = random.Random(None if seed is None else str(seed))
        return drill_scrambles(set, cases, goal, length, seeded, Limits(None, 1, progress, cancel))
    if size == 2:
        from unshuffle.twisty.solving import scrambles_of

        limits = Limits(None, None, progress, cancel)
        drawn = scrambles_of(solved, SHORTEST_FOR_2X2X2, seed, limits)
        return (Algorithm.parse(str(scramble)) for scramble in drawn)
    chance = random.SystemRandom() if seed is None else random.Random(str(seed))

    def solution_of(state: Cube) -> str:
        return solve(state, tables="small", progress=progress, cancel=cancel).moves

    def draw() -> Algorithm | twisty.Algorithm:
        if size == 3:
            return Algorithm.parse(solution_of(random_cube(chance))).inverse()
        from unshuffle.cube.big_scrambles import random_big_cube, random_turns

        if size > 4:
            return random_turns(size, chance)
        state = random_big_cube(size, random_cube(chance), chance)
        return state.notation.parse(solution_of(state)).inverse()

    return iter(draw, None)


def scramble(
    seed: int | None = None,
    *,
    size: int = 3,
    set: str | None = None,
    cases: Iterable[str] | None = None,
    goal: str | None = None,
    length: int | None = None,
    progress: OnProgress | None = None,
    cancel: Cancel | None = None,
) -> Algorithm | twisty.Algorithm:
    """Moves that take a solved cube to a uniformly random one; or from size 5 up, random moves.

    With `set`, such as "pll", that is among the cubes that show a case of it, or one of `cases`.
    With `goal`, such as "cross", it is among those where that takes exactly `length` face turns.
    """
    drawn = scrambles(
        seed,
        size=size,
        set=set,
        cases=cases,
        goal=goal,
        length=length,
        progress=progress,
        cancel=cancel,
    )
    return next(drawn)
