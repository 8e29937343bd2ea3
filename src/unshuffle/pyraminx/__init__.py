"""The Pyraminx: read it, check it, draw it, scramble it and solve it in the fewest moves."""

from dataclasses import dataclass

from unshuffle.pyraminx.definition import PYRAMINX
from unshuffle.twisty.notation import Notation
from unshuffle.twisty.solver import Solver
from unshuffle.twisty.state import State

__all__ = ["Pyraminx", "check", "find", "scramble", "scrambles", "solve"]


@dataclass(frozen=True)
class Pyraminx(State):
    """`colours` is 36 of GRBY: the faces F, L, R and D, each row by row as in the net."""

    colours: str = PYRAMINX.solved(PYRAMINX.scheme)
    NOTATION = Notation(PYRAMINX)


class PyraminxSolver(Solver[Pyraminx]):
    STATE = Pyraminx
    SHORTEST_SCRAMBLE = 6


check, solve, find = PyraminxSolver.check, PyraminxSolver.solve, PyraminxSolver.find
scramble, scrambles = PyraminxSolver.scramble, PyraminxSolver.scrambles
