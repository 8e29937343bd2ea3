"""The pieces of a cube of any size as arrays of facelets, and the ways to hold it."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

import numpy as np

from unshuffle.cube.model.geometry import cube_of
from unshuffle.scan.arrays import Array


class Orbits(NamedTuple):
    """Each array has a row of facelets for each piece. An even cube has no `edges` and no `fixed`.

    `wings` and `centres` have an array for each orbit of 24, in which any order is legal.
    """

    corners: Array
    edges: Array
    fixed: Array
    wings: list[Array]
    centres: list[Array]


@cache
def orbits_of(size: int) -> Orbits:
    puzzle = cube_of(size)
    together = defaultdict(list)
    for piece in puzzle.pieces:
        # A wing can't be flipped, so its two stickers are in two orbits, which give their order.
        stickers = sorted(piece, key=puzzle.orbits.__getitem__)
        together[puzzle.orbits[stickers[0]]].append(stickers)
    shaped = defaultdict(list)
    for pieces in map(np.array, together.values()):
        shaped[pieces.shape].append(pieces)
    edges, fixed = (
        np.array(shaped[shape], int).reshape(-1, shape[1]) for shape in ((12, 2), (6, 1))
    )
    return Orbits(shaped[8, 3][0], edges, fixed[:, 0], shaped[24, 2], shaped[24, 1])


@cache
def holds(size: int) -> Array:
    """For each way to hold the cube, the facelet then in each place. The first is no turn."""
    puzzle = cube_of(size)
    turns = [np.array(puzzle.sources(puzzle.turns[axis])) for axis in "xy"]
    found = [np.array(puzzle.stickers)]
    for hold in found:
        # Where one corner's sticker goes tells the hold.
        known = {each[0] for each in found}
        found += [hold[turn] for turn in turns if hold[turn[0]] not in known]
    return np.array(found)


def nearest_hold(colours: Array, other: Array, size: int) -> Array:
    """The way to hold the cube of `colours` in which it looks most like the `other`."""
    return np.asarray(holds(size)[(colours[holds(size)] != other).sum(1).argmin()])
