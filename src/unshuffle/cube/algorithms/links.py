"""Links that play an answer on alg.cubing.net. Making one opens no connection."""

from contextlib import suppress
from urllib.parse import urlencode

from unshuffle.cube.algorithm import Algorithm, as_algorithm
from unshuffle.cube.model.colours import COMPETITION_SCHEME
from unshuffle.cube.model.pieces import is_legal
from unshuffle.cube.solvers.quick import TwoPhase
from unshuffle.cube.state import Cube, as_reading, rotation_between
from unshuffle.errors import ParseError
from unshuffle.limits import Limits
from unshuffle.solution import Solution
from unshuffle.tracker import Tracker

SITE = "https://alg.cubing.net/"


def alg_cubing_link(
    answer: Solution | Algorithm | str,
    cube: str | Cube | None = None,
    *,
    scheme: str | None = None,
    form: str | None = None,
    order: str | None = None,
    size: int | None = None,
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
    start = Cube.solved(size=size or 3)
    if cube is None:
        setup = moves.inverse()
    else:
        start = Cube(as_reading(cube, scheme, form, order, size).start)
        setup = _setup(start, _as_moves(cube), moves)
    fields = {"puzzle": start.puzzle.name * (start.size != 3), "setup": str(setup)}
    fields["alg"] = "\n".join(lines) or str(moves)
    return f"{SITE}?{urlencode({name: _escape(text) for name, text in fields.items() if text})}"


def _setup(start: Cube, scramble: Algorithm, answer: Algorithm) -> Algorithm:
    moves = next((each for each in (scramble, answer.inverse()) if _makes(each, start)), None)
    if moves is None and start.size == 3 and is_legal(start.colours):
        moves = Algorithm.parse(
            TwoPhase(None, "auto").solve(start, Tracker(Limits(threads=1))).moves
        ).inverse()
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
