"""Links that play an answer on alg.cubing.net. Making one opens no connection."""

from contextlib import suppress
from urllib.parse import urlencode

from unshuffle.cube.algorithm import Algorithm, as_algorithm
from unshuffle.cube.colours import COMPETITION_SCHEME
from unshuffle.cube.pieces import is_legal
from unshuffle.cube.solving import solve
from unshuffle.cube.state import Cube, as_cube, rotation_between
from unshuffle.errors import ParseError
from unshuffle.solution import Solution

SITE = "https://alg.cubing.net/"


def alg_cubing_link(
    answer: Solution | Algorithm | str,
    cube: str | Cube | None = None,
    *,
    scheme: str | None = None,
    form: str | None = None,
) -> str:
    """A link that sets up `cube` and plays `answer`, with a line for each stage.

    The site starts from a solved cube, so a cube given as stickers is set up by the inverse of a
    solution. One that is left out, partly painted or impossible is set up by undoing `answer`.
    """
    if isinstance(answer, Solution):
        lines = [f"{stage.moves} // {stage.name}".strip() for stage in answer.stages]
        moves = Algorithm.parse(answer.moves)
    else:
        lines, moves = [], as_algorithm(answer)
    setup = moves.inverse() if cube is None else _setup(cube, moves, scheme, form)
    fields = {"setup": str(setup), "alg": "\n".join(lines) or str(moves)}
    return f"{SITE}?{urlencode({name: _escape(text) for name, text in fields.items() if text})}"


def _setup(cube: str | Cube, answer: Algorithm, scheme: str | None, form: str | None) -> Algorithm:
    start = as_cube(cube, scheme, form)
    moves = next(
        (each for each in (_as_moves(cube), answer.inverse()) if _makes(each, start)), None
    )
    if moves is None and is_legal(start.colours):
        moves = Algorithm.parse(solve(start).moves).inverse()
    moves = answer.inverse() if moves is None else moves
    # The site's cube is white up and green front, and is turned to show the user's colours.
    hold = rotation_between(COMPETITION_SCHEME, start.apply(moves.inverse()).scheme)
    return (hold or Algorithm()) + moves


def _as_moves(cube: str | Cube) -> Algorithm:
    with suppress(ParseError):
        return Algorithm.parse(str(cube))
    return Algorithm()


def _makes(moves: Algorithm, cube: Cube) -> bool:
    return cube.apply(moves.inverse()).is_solved


def _escape(text: str) -> str:
    """The site reads `_` as a space and `-` as a prime."""
    return text.replace("-", "&#45;").replace("'", "-").replace(" ", "_")
