"""Finds algorithms: from any cube to any goal, with only the chosen moves."""

from unshuffle.cube.algorithms.ergonomics import ergonomics
from unshuffle.cube.algorithms.find import find
from unshuffle.cube.algorithms.sets import find_set
from unshuffle.cube.algorithms.sheets import Sheet
from unshuffle.twisty.search.answers import Answer, Findings

__all__ = ["Answer", "Findings", "Sheet", "ergonomics", "find", "find_set"]
