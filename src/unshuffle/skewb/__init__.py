"""The Skewb: read it, check it, draw it, scramble it and solve it in the fewest moves."""

from dataclasses import dataclass

from unshuffle.skewb.definition import SKEWB
from unshuffle.twisty.notation import Notation
from unshuffle.twisty.solver import Solver
from unshuffle.twisty.state import State

__all__ = ["Skewb", "check", "find", "scramble", "scrambles", "solve"]


@dataclass(frozen=True)
class Skewb(State):
    """`colours` is 30 of WYROGB: the faces in URFDLB order, each row by row as in the net."""

    colours: str = SKEWB.solved(SKEWB.scheme)
    NOTATION = Notation(SKEWB)


class SkewbSolver(Solver[Skewb]):
    STATE = Skewb
    SHORTEST_SCRAMBLE = 7


check, solve, find = SkewbSolver.check, SkewbSolver.solve, SkewbSolver.find
scramble, scrambles = SkewbSolver.scramble, SkewbSolver.scrambles
