"""Random states and random turns of the 4x4x4 and larger cubes."""

import random

from unshuffle.cube.model.big import skeleton
from unshuffle.cube.model.colours import COMPETITION_SCHEME
from unshuffle.cube.model.geometry import FACES
from unshuffle.cube.solvers.reduction.orbits import BlockTurn, algorithm_of
from unshuffle.cube.state import Cube
from unshuffle.twisty.moves import Algorithm

TURNS_PER_LAYER = 20
"""For each layer past two, as in the WCA's scrambles."""


def random_big_cube(size: int, small: Cube, chance: random.Random) -> Cube:
    """Its corners and any middle edges are those of the 3x3x3 `small`. The rest is shuffled."""
    solved = Cube.solved(COMPETITION_SCHEME, size)
    puzzle, colours = solved.puzzle, list(solved.colours)
    fixed = skeleton(solved.colours)[0]
    tiles = range(9) if size % 2 else (0, 2, 6, 8)
    of_small = (small.colours[9 * face + tile] for face in range(6) for tile in tiles)
    # A wing's two stickers are in two orbits, and to shuffle it in either one is enough.
    firsts = {min(puzzle.orbits[at] for at in piece) for piece in puzzle.pieces}
    for orbit in sorted(firsts - {puzzle.orbits[at] for at in fixed}):
        places = [puzzle.around[at] for at in puzzle.stickers if puzzle.orbits[at] == orbit]
        for place, home in zip(places, chance.sample(places, len(places)), strict=True):
            for sticker, source in zip(place, home, strict=True):
                colours[sticker] = solved.colours[source]
    for sticker, colour in zip(fixed, of_small, strict=True):
        colours[sticker] = colour
    return Cube("".join(colours))


def random_turns(size: int, chance: random.Random) -> Algorithm:
    """No block is turned twice in a run of turns about one axis."""
    # An even cube's middle cut is the same from either side.
    blocks = [
        BlockTurn(face, depth, 1)
        for face in FACES
        for depth in range(1, size // 2 + 1)
        if 2 * depth < size or face in "URF"
    ]
    turns: list[BlockTurn] = []
    run: list[BlockTurn] = []
    while len(turns) < TURNS_PER_LAYER * (size - 2):
        if (block := chance.choice(blocks)) not in run:
            run = [*run, block] if run and run[0].axis == block.axis else [block]
            turns.append(block._replace(amount=chance.randint(1, 3)))
    return algorithm_of(turns, size)
