"""Where the 54 stickers are, and how turning space moves them.

Glossary:
  face      one of URFDLB: up, right, front, down, left, back
  sticker   a place 0 to 53: nine a face in URFDLB order, each face row by row as a net shows it
  piece     a corner (three stickers), an edge (two) or a centre (one)
  axis      0 points right, 1 up, 2 to the front
  layer     the pieces at -1, 0 or 1 along an axis

A permutation is 54 bytes: after it, sticker i shows what `permutation[i]` showed before.
"""

from collections.abc import Callable, Collection, Iterable

Vector = tuple[int, ...]

FACES = "URFDLB"
FACE_NAMES = dict(zip(FACES, ("up", "right", "front", "down", "left", "back"), strict=True))
NORMALS: dict[str, Vector] = {
    "U": (0, 1, 0),
    "R": (1, 0, 0),
    "F": (0, 0, 1),
    "D": (0, -1, 0),
    "L": (-1, 0, 0),
    "B": (0, 0, -1),
}
_ACROSS_AND_DOWN = {"U": "RF", "R": "BD", "F": "RD", "D": "RB", "L": "FD", "B": "LD"}
"""For each face of a net: the faces that lie to its right and below it."""


def _position(face: str, row: int, column: int) -> Vector:
    across, down = (NORMALS[side] for side in _ACROSS_AND_DOWN[face])
    parts = zip(NORMALS[face], across, down, strict=True)
    return tuple(out + (column - 1) * right + (row - 1) * lower for out, right, lower in parts)


STICKERS = tuple(
    (_position(face, *divmod(place, 3)), NORMALS[face]) for face in FACES for place in range(9)
)
"""For each sticker: where its piece is, and the way it faces."""
_STICKER_AT = {place: sticker for sticker, place in enumerate(STICKERS)}
IDENTITY = bytes(range(54))


def piece(name: str) -> tuple[int, ...]:
    """The stickers of a piece such as "URF", in the order of its name."""
    position = tuple(map(sum, zip(*(NORMALS[face] for face in name), strict=True)))
    return tuple(_STICKER_AT[position, NORMALS[face]] for face in name)


# Kociemba's order. Corners read clockwise, and a piece's orientation is told by its first face.
CORNER_NAMES = ("URF", "UFL", "ULB", "UBR", "DFR", "DLF", "DBL", "DRB")
EDGE_NAMES = ("UR", "UF", "UL", "UB", "DR", "DF", "DL", "DB", "FR", "FL", "BL", "BR")
CORNERS = tuple(map(piece, CORNER_NAMES))
EDGES = tuple(map(piece, EDGE_NAMES))
CENTRES = tuple(piece(face)[0] for face in FACES)


def face_of(sticker: int) -> str:
    return FACES[sticker // 9]


def quarter_turn(axis: int, layers: Collection[int]) -> bytes:
    """Turns some layers clockwise, as seen from the positive end of their axis."""
    one, other = (axis + 1) % 3, (axis + 2) % 3

    def turn(vector: Vector) -> Vector:
        turned = list(vector)
        turned[one], turned[other] = vector[other], -vector[one]
        return tuple(turned)

    return _carry(turn, lambda position: position[axis] in layers)


def reflection(axis: int) -> bytes:
    """Swaps the two ends of an axis."""
    return _carry(
        lambda vector: tuple(-part if at == axis else part for at, part in enumerate(vector)),
        lambda _: True,
    )


def _carry(motion: Callable[[Vector], Vector], moves: Callable[[Vector], bool]) -> bytes:
    sources = bytearray(IDENTITY)
    for sticker, (position, normal) in enumerate(STICKERS):
        if moves(position):
            sources[_STICKER_AT[motion(position), motion(normal)]] = sticker
    return bytes(sources)


def compose(permutations: Iterable[bytes]) -> bytes:
    """The permutation that does these in order."""
    whole = IDENTITY
    for permutation in permutations:
        whole = permutation.translate(whole.ljust(256))
    return whole


def invert(permutation: bytes) -> bytes:
    return bytes.maketrans(permutation, IDENTITY)[:54]


def permute(colours: str, permutation: bytes) -> str:
    """`colours` picked out in the order of `permutation`, which may be any list of stickers."""
    return permutation.translate(colours.encode().ljust(256)).decode()


def net_rows(band: str = "LFRB") -> list[list[int]]:
    """The stickers of a net, row by row: U, the four faces of `band` side by side, then D."""
    return [
        [9 * FACES.index(face) + 3 * row + column for face in faces for column in range(3)]
        for faces in ("U", band, "D")
        for row in range(3)
    ]
