"""Inputs, made by the contest's procedure with Python's random numbers."""

from random import Random

from unshuffle.options import check_seed
from unshuffle.tiles.moves import random_walk
from unshuffle.tree.board import Board, contest_limit
from unshuffle.tree.reading import check_size
from unshuffle.tree.rules import DOWN, FACING, RIGHT, neighbour


def generate(size: int = 6, seed: int | None = None) -> Board:
    """A random tree, shuffled by 2N³ random moves. The seeds are not AtCoder's."""
    check_size(size)
    check_seed(seed)
    random = Random(seed)
    solved = Board(tuple(_random_tree(size, random)), contest_limit(size))
    return solved.apply(random_walk(solved.blank, (size, size), solved.max_moves, random, "LURD"))


def _random_tree(size: int, random: Random) -> list[int]:
    """Kruskal's method on shuffled edges, leaving out the last cell."""
    tiles, groups = [0] * size**2, list(range(size**2))
    edges = [
        (cell, side, other)
        for cell in range(len(tiles))
        for side in (RIGHT, DOWN)
        if (other := neighbour(cell, side, size)) is not None and other != len(tiles) - 1
    ]
    random.shuffle(edges)
    for cell, side, other in edges:
        kept, merged = groups[cell], groups[other]
        if kept != merged:
            groups = [kept if group == merged else group for group in groups]
            tiles[cell] |= side
            tiles[other] |= FACING[side]
    return tiles
