"""Searches of fixed work on one thread. test_site.py runs this natively and in the browser."""

import json
import random

from unshuffle import cube, tiles, tree
from unshuffle.cube.scrambling import random_cube
from unshuffle.limits import Limits
from unshuffle.tiles.goals import destinations, named_goal
from unshuffle.tiles.suboptimal.beam import BeamSearch
from unshuffle.tiles.suboptimal.weights import tuned
from unshuffle.tracker import Tracker
from unshuffle.tree.direct import slide_directly
from unshuffle.tree.targets import near_targets


def cubes():
    chance = random.Random(8)
    for method, count in (("two-phase", 20), ("roux", 3), ("cfop", 2), ("beginner", 3)):
        for _ in range(count):
            yield cube.solve(random_cube(chance), method=method, tables="small").moves
    yield str(cube.find("R U R' U' R' F R2 U' R' U' R U R' F'", "R U F", all=True))


def boards():
    for seed in range(3):
        board = tiles.scramble("3x3", seed=seed)
        yield tiles.solve(board, optimal=True, threads=1, tables="small").moves
        board = tiles.scramble("5x5", seed=seed)
        homes = destinations(board, named_goal("last", board.size))
        yield BeamSearch(5, 5, board.blank, [homes], tuned("tree")).search(
            Tracker(Limits(threads=1)), 200
        )


def trees():
    for seed in range(3):
        board, tracker = tree.generate(6, seed), Tracker(Limits(threads=1))
        target = near_targets(board, tracker, seed, steps=200_000)[0]
        yield slide_directly(board, target.arrange(board.tiles), tracker)


def answers():
    return json.dumps([*cubes(), *boards(), *trees()])
