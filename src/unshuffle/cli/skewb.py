"""unshuffle skewb."""

from unshuffle.cli.twisty import commands_for
from unshuffle.skewb import SkewbSolver

commands = commands_for(SkewbSolver, example="R U' B L")
