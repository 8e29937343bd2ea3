"""Sliding tiles: the 8-, 15- and 24-puzzle, and any other board up to 100x100.

>>> from unshuffle import tiles
>>> tiles.solve("2 3 4 1 5 x 7 6 8").length
19
"""

from unshuffle.tiles.board import Board
from unshuffle.tiles.checking import Verdict, check
from unshuffle.tiles.scrambling import scramble
from unshuffle.tiles.solving import TilesSolution, solve

__all__ = ["Board", "TilesSolution", "Verdict", "check", "scramble", "solve"]
