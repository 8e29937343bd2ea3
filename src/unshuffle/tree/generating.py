"""Inputs, made by the contest's procedure with Python's random numbers."""

from random import Random

from unshuffle.options import check_seed
from unshuffle.tree.board import Board, check_size, contest_limit
from unshuffle.tree.rules import DOWN, FACING, RIGHT, neighbour


def generate(size: int = 6, seed: int | None = None) -> Board:
    """A random tree, shuffled by 2N³ random moves. The seeds are not AtCoder's."""
    check_size(size)
    check_seed(seed)
    random = Random(seed)
    tiles = _random_tree(size, random)
    before, blank = None, len(tiles) - 1
    for _ in range(contest_limit(size)):
        around = (neighbour(blank, side, size) for side in FACING)
        cell = random.choice([each for each in around if each is not None and each != before])
        tiles[blank], tiles[cell] = tiles[cell], 0
        before, blank = blank, cell
    return Board(tuple(tiles), contest_limit(size))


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
