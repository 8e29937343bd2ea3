"""Stands in for the `kociemba` package: `from unshuffle.compat import kociemba`."""

from unshuffle import cube
from unshuffle.errors import UnshuffleError

__all__ = ["solve"]


def solve(cubestring: str, patternstring: str | None = None, max_depth: int = 24) -> str:
    """The first answer of at most `max_depth` moves, from one string of facelets to another.

    Raises ValueError if a cube can't be read or can't exist, or if no answer is that short.
    """
    try:
        start = cube.Cube.parse(cubestring, form="facelets")
        goal = None if patternstring is None else cube.Cube.parse(patternstring, form="facelets")
        if start.is_partial or (goal and goal.is_partial):
            raise ValueError("Every sticker needs a colour.")
        return cube.solve(start, goal=goal, max_length=max_depth).moves
    except UnshuffleError as error:
        raise ValueError(str(error)) from error
