"""The named goals that orient pieces without placing them: EO, and domino reduction (DR).

Each is a solved cube, painted so that stickers which may take each other's places are alike. An
edge is oriented on the F/B axis if U, D, R, L, F2 and B2 can bring it home the right way round.
"""

from typing import NamedTuple

from unshuffle.cube.model.colours import COMPETITION_SCHEME, solved_colours
from unshuffle.cube.model.geometry import CORNERS, EDGES, FACES
from unshuffle.cube.model.goals import CENTRES, CROSS, Mask, pieces
from unshuffle.cube.model.notation import NOTATION
from unshuffle.twisty.colours import GREY
from unshuffle.twisty.permutations import permute

_SOLVED = solved_colours(COMPETITION_SCHEME)
_UP, _FRONT, _DOWN = (COMPETITION_SCHEME[FACES.index(face)] for face in "UFD")


class OrientationGoal(NamedTuple):
    """Any one of the `paintings` will do. The stickers in `placed` must be at home."""

    paintings: tuple[str, ...]
    placed: Mask = CENTRES


def _painting(placed: Mask, classes: dict[int, str]) -> str:
    return "".join(_SOLVED[at] if at in placed else classes.get(at, GREY) for at in range(54))


def _edges_oriented(placed: Mask = CENTRES) -> OrientationGoal:
    return OrientationGoal((_painting(placed, {edge[0]: _UP for edge in EDGES}),), placed)


def _domino() -> OrientationGoal:
    firsts = (piece[0] for piece in (*EDGES, *CORNERS))
    classes = {at: _UP if _SOLVED[at] in (_UP, _DOWN) else _FRONT for at in firsts}
    return OrientationGoal((_painting(CENTRES, classes),))


def _turned(goal: OrientationGoal, *rotations: str) -> OrientationGoal:
    turns = (NOTATION.parse(each).permutation for each in rotations)
    return OrientationGoal(tuple(permute(goal.paintings[0], turn) for turn in turns))


_EO, _DR = _edges_oriented(), _domino()
ORIENTATION_GOALS = {
    "eo": _turned(_EO, "", "y", "x"),
    "eo-fb": _EO,
    "eo-rl": _turned(_EO, "y"),
    "eo-ud": _turned(_EO, "x"),
    "eo-line": _edges_oriented(CENTRES | pieces("DF DB")),
    "eo-cross": _edges_oriented(CROSS),
    "dr": _turned(_DR, "", "x", "z"),
    "dr-ud": _DR,
    "dr-fb": _turned(_DR, "x"),
    "dr-rl": _turned(_DR, "z"),
}
