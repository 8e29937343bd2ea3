"""The Rubik's cube: read it, check it, draw it, scramble it and solve it."""

import importlib
from typing import TYPE_CHECKING

from unshuffle.cube import pickles
from unshuffle.cube.algorithm import Algorithm
from unshuffle.cube.checking import IllegalCubeError, Verdict, check
from unshuffle.cube.moves import Move
from unshuffle.cube.scrambling import scramble, scrambles
from unshuffle.cube.solving import ShortestSolutions, solve
from unshuffle.cube.state import Cube
from unshuffle.twisty.corrections import Correction

if TYPE_CHECKING:
    from unshuffle.cube.algorithms import Answer, Findings, Sheet, ergonomics, find, find_set
    from unshuffle.cube.algorithms.links import alg_cubing_link
    from unshuffle.cube.coach.review import Review, review
    from unshuffle.cube.solvers.robots import TimedSolution

__all__ = [
    "Algorithm",
    "Answer",
    "Correction",
    "Cube",
    "Findings",
    "IllegalCubeError",
    "Move",
    "Review",
    "Sheet",
    "ShortestSolutions",
    "TimedSolution",
    "Verdict",
    "alg_cubing_link",
    "check",
    "ergonomics",
    "find",
    "find_set",
    "review",
    "scramble",
    "scrambles",
    "solve",
]

_MODULES = {
    "alg_cubing_link": "algorithms.links",
    "Review": "coach.review",
    "review": "coach.review",
    "TimedSolution": "solvers.robots",
}

pickles.register_moved_modules()

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """The finder and the coach are imported on first use, so a plain solve starts fast."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = _MODULES.get(name, "algorithms")
        return getattr(importlib.import_module(f"{__name__}.{module}"), name)
