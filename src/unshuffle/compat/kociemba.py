"""Stands in for the `kociemba` package: `from unshuffle.compat import kociemba`."""

from unshuffle import cube
from unshuffle.cube.solvers.instance import MAX_LENGTH
from unshuffle.errors import UnshuffleError
from unshuffle.messages import english
from unshuffle.options import check_whole
from unshuffle.text import without_options

__all__ = ["solve"]


def solve(cubestring: str, patternstring: str | None = None, max_depth: int = 24) -> str:
    """The first answer of at most `max_depth` face turns, from one string of facelets to another.

    Raises ValueError if a cube can't be read or can't exist, if the two have different centres, or
    if no answer is that short.
    """
    try:
        if max_depth is not None:
            check_whole("max_depth", max_depth, 0, MAX_LENGTH)
        start = cube.Cube.parse(cubestring, form="facelets", size=3)
        goal = (
            None
            if patternstring is None
            else cube.Cube.parse(patternstring, form="facelets", size=3)
        )
        if start.is_partial or (goal and goal.is_partial):
            raise ValueError("Every sticker needs a colour.")
        if goal and goal.scheme != start.scheme:
            raise ValueError(
                "The pattern's centres are not the cube's, and no face turn moves one."
            )
        return cube.solve(cubestring, form="facelets", goal=goal, max_length=max_depth).moves
    except UnshuffleError as error:
        raise ValueError(english(without_options(error.message))) from error
