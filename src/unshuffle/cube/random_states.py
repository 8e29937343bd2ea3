"""Uniformly random cubes of every size."""

import random

from unshuffle.cube.model.big import skeleton
from unshuffle.cube.model.colours import COMPETITION_SCHEME
from unshuffle.cube.state import Cube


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
