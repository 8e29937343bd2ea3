"""The Rubik's cube: read it, check it, draw it, scramble it and solve it."""

from unshuffle.cube.algorithm import Algorithm
from unshuffle.cube.checking import IllegalCubeError, Verdict, check
from unshuffle.cube.corrections import Correction
from unshuffle.cube.moves import Move
from unshuffle.cube.scrambling import scramble, scrambles
from unshuffle.cube.solving import solve
from unshuffle.cube.state import Cube

__all__ = [
    "Algorithm",
    "Correction",
    "Cube",
    "IllegalCubeError",
    "Move",
    "Verdict",
    "check",
    "scramble",
    "scrambles",
    "solve",
]
