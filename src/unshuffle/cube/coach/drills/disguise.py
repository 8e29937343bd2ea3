"""Scrambles that tell nothing of their case: all are as long, and none is an algorithm undone.

A scramble ends with a few random moves. The two-phase solver finds the rest, without the face that
those begin with, so that it can't just take them back and go on with the case's own short solution.
"""

import random

from unshuffle.cube.algorithm import Algorithm
from unshuffle.cube.model.geometry import FACES
from unshuffle.cube.model.pieces import pieces_moved_by
from unshuffle.cube.moves import FACE_MOVES
from unshuffle.cube.solvers import two_phase
from unshuffle.errors import VerificationError
from unshuffle.tracker import Tracker
from unshuffle.twisty.permutations import compose
from unshuffle.twisty.words import SEARCH_MISSED

LENGTH = 22
"""Five faces solve a random cube in one move fewer, often enough."""
ENDING_LENGTHS = (1, 1, 2, 2, 3, 4)
EFFORT = two_phase.Effort(target_length=LENGTH, node_budget=500_000)
"""Another ending is quicker than a long search."""


def disguised(homes: bytes, chance: random.Random, tracker: Tracker) -> Algorithm:
    """LENGTH face turns that make this cube."""
    while True:
        ending = Algorithm(tuple(chance.choices(FACE_MOVES, k=chance.choice(ENDING_LENGTHS))))
        rest = pieces_moved_by(compose([homes, ending.inverse().permutation]))
        faces = FACES.replace(ending.moves[0].letter, "")
        with tracker.for_part(None) as part:
            *_longer, solution = two_phase.answers(rest, faces, EFFORT, "small", part)
        scramble = (solution.inverse() + ending).simplify()
        if scramble.permutation != homes:
            raise VerificationError(SEARCH_MISSED.format(moves=str(scramble)))
        if len(scramble) == LENGTH:
            return scramble
