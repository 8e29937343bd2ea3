"""The Skewb: a cube cut in half across each diagonal, held white up and green front-left."""

from math import sqrt

from unshuffle.messages import _, pgettext
from unshuffle.twisty.drawing import GAP
from unshuffle.twisty.geometry import Frame, unit
from unshuffle.twisty.puzzle import Face, Puzzle, Tile, Turn

TILES = (
    Tile(((0, 0), (0.5, 0), (0, 0.5)), 0, 0, _("top-left")),
    Tile(((0.5, 0), (1, 0), (1, 0.5)), 0, 2, _("top-right")),
    Tile(((0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)), 1, 1, pgettext("place on a face", "centre")),
    Tile(((0, 0.5), (0.5, 1), (0, 1)), 2, 0, _("bottom-left")),
    Tile(((1, 0.5), (1, 1), (0.5, 1)), 2, 2, _("bottom-right")),
)
RIGHT, UP, FRONT, LEFT, DOWN, BACK = (
    (3, 0, 0),
    (0, 3, 0),
    (0, 0, 3),
    (-3, 0, 0),
    (0, -3, 0),
    (0, 0, -3),
)

# The WCA's net is drawn as if seen from the corner UFR, so its edges run three ways.
WIDE, HALF = 1.5 * sqrt(3), 1.5
FALLING, RISING, UPRIGHT = (WIDE, HALF), (WIDE, -HALF), (0, 2 * HALF)


def _at(column: int, row: int, gaps_across: float, gaps_down: float) -> tuple[float, float]:
    return column * WIDE + gaps_across * GAP, row * HALF + gaps_down * GAP


SKEWB = Puzzle(
    name="Skewb",
    noun=_("Skewb"),
    plural=_("Skewbs"),
    family="skewb",
    faces=(
        Face(
            "U",
            _("up"),
            Frame((-1.5, 1.5, -1.5), RIGHT, FRONT),
            Frame(_at(2, 0, 2.5, 1), FALLING, (-WIDE, HALF)),
            (0, 3, 1),
            TILES,
        ),
        Face(
            "R",
            _("right"),
            Frame((1.5, 1.5, 1.5), BACK, DOWN),
            Frame(_at(2, 2, 3, 2), RISING, UPRIGHT),
            (3, 6, 2),
            TILES,
        ),
        Face(
            "F",
            _("front"),
            Frame((-1.5, 1.5, 1.5), RIGHT, DOWN),
            Frame(_at(1, 1, 2, 2), FALLING, UPRIGHT),
            (3, 3, 1),
            TILES,
        ),
        Face(
            "D",
            _("down"),
            Frame((-1.5, -1.5, 1.5), RIGHT, BACK),
            Frame(_at(1, 3, 2, 3.2), FALLING, UPRIGHT),
            (6, 3, 1),
            TILES,
        ),
        Face(
            "L",
            _("left"),
            Frame((-1.5, 1.5, -1.5), FRONT, DOWN),
            Frame(_at(0, 0, 1, 1.4), FALLING, UPRIGHT),
            (3, 0, 0),
            TILES,
        ),
        Face(
            "B",
            _("back"),
            Frame((1.5, 1.5, -1.5), LEFT, DOWN),
            Frame(_at(3, 1, 4, 1.4), RISING, UPRIGHT),
            (3, 9, 3),
            TILES,
        ),
    ),
    # Towards the corners DRB, ULB, DLF and DLB.
    axes=tuple(map(unit, ((1, -1, -1), (-1, 1, -1), (-1, -1, 1), (-1, -1, -1)))),
    cuts=(0,),
    order=3,
    turns={letter: Turn(axis, 1, 1) for axis, letter in enumerate("RULB")},
    solving_turns="R U L B",
    scheme="WRGYOB",
    leading_faces="UDFBRL",
)
