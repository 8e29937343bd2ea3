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

__all__ = [
    "Algorithm",
    "Answer",
    "Correction",
    "Cube",
    "Findings",
    "IllegalCubeError",
    "Move",
    "Sheet",
    "ShortestSolutions",
    "Verdict",
    "alg_cubing_link",
    "check",
    "ergonomics",
    "find",
    "find_set",
    "scramble",
    "scrambles",
    "solve",
]

pickles.register_moved_modules()

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """The finder is imported when first used, so that a plain solve starts fast."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = "algorithms.links" if name == "alg_cubing_link" else "algorithms"
        return getattr(importlib.import_module(f"{__name__}.{module}"), name)
