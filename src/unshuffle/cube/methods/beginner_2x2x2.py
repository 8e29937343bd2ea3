"""The beginner's method for the 2x2x2."""

from unshuffle.cube.methods.beginner import method_for
from unshuffle.cube.model.notation import notation_of

METHOD = method_for(notation_of(2))
