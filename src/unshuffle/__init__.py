"""Puts scrambled puzzles back in order.

Each puzzle is a module of its own: `from unshuffle import cube, tiles, tree`.
"""

from unshuffle.errors import LimitError, ParseError, Problem, UnshuffleError, UnsolvableError
from unshuffle.limits import Progress
from unshuffle.solution import Solution, Stage

__all__ = [
    "LimitError",
    "ParseError",
    "Problem",
    "Progress",
    "Solution",
    "Stage",
    "UnshuffleError",
    "UnsolvableError",
]
