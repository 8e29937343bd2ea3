"""unshuffle pyraminx."""

from unshuffle.cli.twisty import commands_for
from unshuffle.pyraminx import PyraminxSolver

commands = commands_for(PyraminxSolver, example="U L' B R u")
