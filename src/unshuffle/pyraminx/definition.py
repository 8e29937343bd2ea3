"""The Pyraminx: a tetrahedron with edges 3 long, held yellow down and green in front."""

from math import sqrt

from unshuffle.messages import _
from unshuffle.twisty.drawing import GAP
from unshuffle.twisty.geometry import Frame, Vector, centroid, minus, scaled, unit
from unshuffle.twisty.puzzle import Face, Puzzle, Tile, Turn

HEIGHT = sqrt(6)
VERTICES = {
    "U": (0, 3 / 4 * HEIGHT, 0),
    "L": (-1.5, -HEIGHT / 4, sqrt(3) / 2),
    "R": (1.5, -HEIGHT / 4, sqrt(3) / 2),
    "B": (0, -HEIGHT / 4, -sqrt(3)),
}
TIP = _("tip")
NET_SIDE = 1.5
"""Of a sticker in the net."""
NET_ROW = NET_SIDE * sqrt(3) / 2


def _tiles(*, points_up: bool) -> list[Tile]:
    """Nine triangles, in rows of 1, 3 and 5 or of 5, 3 and 1. Rows are 1 apart, and columns 1/2."""
    tiles = []
    for row in range(3):
        from_apex = row if points_up else 2 - row
        for place in range(2 * from_apex + 1):
            column, is_like_face = 2 - from_apex + place, place % 2 == 0
            apex, base = (row, row + 1) if is_like_face == points_up else (row + 1, row)
            outline = ((column / 2 + 0.5, apex), (column / 2, base), (column / 2 + 1, base))
            is_tip = from_apex == 0 or (from_apex == 2 and place in (0, 4))
            kind = TIP if is_tip else "" if is_like_face else _("centre")
            tiles.append(Tile(outline, row, column, kind=kind))
    return tiles


def _face(
    letter: str, name: str, vertices: str, in_net: Vector, in_text: tuple[int, int, int]
) -> Face:
    """`vertices` are its left, its right and its apex, as the net shows it."""
    left, right, apex = (VERTICES[each] for each in vertices)
    to_apex, points_up = minus(apex, centroid([left, right])), letter == "F"
    origin = minus(left, scaled(to_apex, -1)) if points_up else left
    down = scaled(to_apex, -1 / 3 if points_up else 1 / 3)
    in_space = Frame(origin, scaled(minus(right, left), 1 / 3), down)
    frame = Frame(in_net, (NET_SIDE, 0), (0, NET_ROW))
    return Face(letter, name, in_space, frame, in_text, _tiles(points_up=points_up))


_MIDDLE = 2.2 * GAP + 1.5 * NET_SIDE
PYRAMINX = Puzzle(
    name="Pyraminx",
    noun=_("Pyraminx"),
    plural=_("Pyraminxes"),
    family="pyraminx",
    faces=(
        _face("F", _("front"), "LRU", (_MIDDLE, GAP), (0, 3, 1)),
        _face("L", _("left"), "BUL", (GAP, GAP), (0, 0, 0)),
        _face("R", _("right"), "UBR", (2 * _MIDDLE - GAP, GAP), (0, 6, 2)),
        _face("D", _("down"), "LRB", (_MIDDLE, 2 * GAP + 3 * NET_ROW), (3, 3, 1)),
    ),
    axes=tuple(map(unit, VERTICES.values())),
    cuts=(HEIGHT / 12, 5 / 12 * HEIGHT),
    order=3,
    turns={
        **{letter: Turn(axis, 1, 2) for axis, letter in enumerate("ULRB")},
        **{letter: Turn(axis, 2, 2) for axis, letter in enumerate("ulrb")},
    },
    solving_turns="U L R B u l r b",
    scheme="GRBY",
    leading_faces="FDLR",
)
