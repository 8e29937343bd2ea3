"""Finds algorithms: from any cube to any goal, with only the chosen moves."""

from unshuffle.cube.finder.answers import Answer, Findings
from unshuffle.cube.finder.finding import find
from unshuffle.cube.finder.hands import ergonomics
from unshuffle.cube.finder.masked import solve_masked as solve_masked
from unshuffle.cube.finder.sets import find_set
from unshuffle.cube.finder.sheets import Sheet

__all__ = ["Answer", "Findings", "Sheet", "ergonomics", "find", "find_set"]
