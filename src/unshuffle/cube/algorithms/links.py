"""Links that play an answer on alg.cubing.net. Making one opens no connection."""

from contextlib import suppress
from urllib.parse import urlencode

from unshuffle.cube.algorithm import Algorithm, as_algorithm
from unshuffle.cube.model.colours import COMPETITION_SCHEME
from unshuffle.cube.model.notation import NOTATION
from unshuffle.cube.model.pieces import is_legal
from unshuffle.cube.solvers.quick import TwoPhase
from unshuffle.cube.state import Cube, as_reading, rotation_between
from unshuffle.errors import ParseError
from unshuffle.limits import Limits
from unshuffle.solution import Solution
from unshuffle.tracker import Tracker
from unshuffle.twisty.moves import Algorithm as Moves
from unshuffle.twisty.notation import Notation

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
    start = Cube.solved(size=size or 3)
    if cube is not None:
        start = Cube(as_reading(cube, scheme, form, order, size).start)
    # The 3x3x3's notation would take a big cube's 3Rw for x.
    notation = start.notation if start.size > 3 else NOTATION
    if isinstance(answer, Solution):
        lines = [f"{stage.moves} // {stage.name}".strip() for stage in answer.stages]
        moves = notation.parse(answer.moves)
    else:
        is_as_written = isinstance(answer, str) and start.size > 3
        lines, moves = [], notation.parse(str(answer if is_as_written else as_algorithm(answer)))
    setup = (
        str(moves.inverse()) if cube is None else _setup(start, _as_moves(cube, notation), moves)
    )
    fields = {"puzzle": start.puzzle.name * (start.size != 3), "setup": setup}
    fields["alg"] = "\n".join(lines) or str(moves)
    return f"{SITE}?{urlencode({name: _escape(text) for name, text in fields.items() if text})}"


def _setup(start: Cube, scramble: Moves, answer: Moves) -> str:
    moves = next((each for each in (scramble, answer.inverse()) if _makes(each, start)), None)
    if moves is None and start.size == 3 and is_legal(start.colours):
        moves = NOTATION.parse(
            TwoPhase(None, "auto").solve(start, Tracker(Limits(threads=1))).moves
        ).inverse()
    moves = answer.inverse() if moves is None else moves
    # The site's cube is white up and green front, and is turned to show the user's colours.
    hold = rotation_between(COMPETITION_SCHEME, start.apply(str(moves.inverse())).scheme)
    return f"{hold or ''} {moves}".strip()


def _as_moves(cube: str | Cube, notation: Notation) -> Moves:
    with suppress(ParseError):
        return notation.parse(str(cube))
    return notation.algorithm()


def _makes(moves: Moves, cube: Cube) -> bool:
    return cube.apply(str(moves.inverse())).is_solved


def _escape(text: str) -> str:
    """The site reads `_` as a space and `-` as a prime."""
    return text.replace("-", "&#45;").replace("'", "-").replace(" ", "_")
