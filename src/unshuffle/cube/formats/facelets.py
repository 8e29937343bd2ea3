"""The layouts in which a 3x3x3's stickers are written."""

import re

from unshuffle.cube.model.geometry import FACES, THREE
from unshuffle.twisty.colours import COLOURS
from unshuffle.twisty.reading import ROW_ENDS, symbols_in, use_batch

USUAL_ORDERS = (FACES, "ULFRBD", "UFRBLD", "UDFBLR", "UDLRFB", "FRBLUD", "FBUDLR")
"""The orders in which programs write the faces."""
OTHER_LETTER = re.compile(rf"[^\W\d_{FACES}{COLOURS}]", re.IGNORECASE)
"""A letter that is no face and no colour."""
USE_BATCH = use_batch(THREE)


def looks_like_net(part: str) -> bool:
    """Nine rows with three long ones in the middle, whatever their exact counts."""
    if part.strip().isalpha():
        return False
    return any(_is_shaped_as_net(re.split(end, part)) for end in ROW_ENDS)


def _is_shaped_as_net(rows: list[str]) -> bool:
    widths = [len(symbols) for row in rows if (symbols := symbols_in(row))]
    return len(widths) == 9 and min(widths[3:6]) > max(widths[:3] + widths[6:])


def net_rows(band: str = "LFRB") -> list[list[int]]:
    """The stickers of a net, row by row: U, the four faces of `band` side by side, then D."""
    return [
        [9 * FACES.index(face) + 3 * row + column for face in faces for column in range(3)]
        for faces in ("U", band, "D")
        for row in range(3)
    ]
