"""Cubes of every size as twisty puzzles, and the names that the 3x3x3's solvers use.

Faces come in URFDLB order: up, right, front, down, left, back. A face's stickers run row by row, as
the net shows it. Axis 0 points right, 1 up and 2 to the front, and a sticker's side is 1.
"""

from functools import cache

from unshuffle.messages import _, pgettext
from unshuffle.twisty.drawing import GAP
from unshuffle.twisty.geometry import Frame
from unshuffle.twisty.puzzle import Face, Puzzle, Tile, Turn

SIZES = range(2, 34)
SIZE_WITH = {6 * size * size: size for size in SIZES}
"""By the number of stickers."""

FACES = "URFDLB"
FACE_NAMES = dict(
    zip(FACES, (_("up"), _("right"), _("front"), _("down"), _("left"), _("back")), strict=True)
)
NORMALS = {
    "U": (0, 1, 0),
    "R": (1, 0, 0),
    "F": (0, 0, 1),
    "D": (0, -1, 0),
    "L": (-1, 0, 0),
    "B": (0, 0, -1),
}
COMPETITION_SCHEME = "WRGYOB"
"""White up and green front."""

_IN_THE_NET = {
    "U": ("RF", 0, 1),
    "R": ("BD", 1, 2),
    "F": ("RD", 1, 1),
    "D": ("RB", 2, 1),
    "L": ("FD", 1, 0),
    "B": ("LD", 1, 3),
}
"""For each face: the faces that lie to its right and below it, then its row and its column."""
_TILE_NAMES = {
    2: (_("top-left"), _("top-right"), _("bottom-left"), _("bottom-right")),
    3: (
        *(_("top-left"), _("top-middle"), _("top-right")),
        *(_("middle-left"), pgettext("place on a face", "centre"), _("middle-right")),
        *(_("bottom-left"), _("bottom-middle"), _("bottom-right")),
    ),
}


@cache
def cube_of(size: int) -> Puzzle:
    names = _TILE_NAMES.get(size, ("",) * size**2)
    tiles = [
        Tile(((x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)), y, x, names[size * y + x])
        for y in range(size)
        for x in range(size)
    ]
    name = f"{size}x{size}x{size}"
    return Puzzle(
        name=name,
        noun=_("cube") if size == 3 else name,
        plural=_("cubes"),
        family="cube",
        faces=[_face(letter, size, tiles) for letter in FACES],
        axes=[NORMALS[face] for face in "RUF"],
        cuts=[layer - size / 2 for layer in range(1, size)],
        order=4,
        turns=_named_turns(size),
        solving_turns="R U F" if size == 2 else "U R F D L B",
        scheme=COMPETITION_SCHEME,
        leading_faces="UDFBRL",
    )


def _face(letter: str, size: int, tiles: list[Tile]) -> Face:
    sides, row, column = _IN_THE_NET[letter]
    across, down = (NORMALS[side] for side in sides)
    parts = zip(NORMALS[letter], across, down, strict=True)
    origin = tuple((out - right - lower) * size / 2 for out, right, lower in parts)
    in_net = Frame((GAP + column * (size + GAP), GAP + row * (size + GAP)), (1, 0), (0, 1))
    in_text = (row * size, column * size, column)
    return Face(letter, FACE_NAMES[letter], Frame(origin, across, down), in_net, in_text, tiles)


def turn_under(face: str, size: int, first: int, last: int) -> Turn:
    """The layers `first` to `last` under a face, counted from 1, turning the way that it does."""
    side = sum(NORMALS[face])
    layers = (size - last, size - first) if side > 0 else (first - 1, last - 1)
    return Turn(NORMALS[face].index(side), *layers, side)


def _named_turns(size: int) -> dict[str, Turn]:
    """Only on the 3x3x3 is a wide move written as a small letter."""
    turns = {face: turn_under(face, size, 1, 1) for face in FACES}
    for face in FACES if size > 2 else ():
        turns[face.lower() if size == 3 else f"{face}w"] = turn_under(face, size, 1, 2)
    for letter, like in zip("MES", "LDF", strict=True) if size % 2 else ():
        turns[letter] = turn_under(like, size, size // 2 + 1, size // 2 + 1)
    for letter, like in zip("xyz", "RUF", strict=True):
        turns[letter] = turn_under(like, size, 1, size)
    return turns


THREE = cube_of(3)
piece = THREE.piece

# Kociemba's order. Corners read clockwise, and a piece's orientation is told by its first face.
CORNER_NAMES = ("URF", "UFL", "ULB", "UBR", "DFR", "DLF", "DBL", "DRB")
EDGE_NAMES = ("UR", "UF", "UL", "UB", "DR", "DF", "DL", "DB", "FR", "FL", "BL", "BR")
CORNERS = tuple(map(piece, CORNER_NAMES))
EDGES = tuple(map(piece, EDGE_NAMES))
CENTRES = tuple(piece(face)[0] for face in FACES)
IDENTITY = bytes(THREE.stickers)
