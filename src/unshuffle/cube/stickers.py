"""Reads 54 stickers, written as facelets or as a net."""

import re

from unshuffle.cube import geometry
from unshuffle.cube.colours import ANY, COLOURS, GREY
from unshuffle.cube.geometry import FACES
from unshuffle.errors import ParseError

SEPARATORS = r"""\s,;:/|+_\-\[\](){}"'\u2500-\u257f"""
_STICKER = re.compile(f"[^{SEPARATORS}]")
_NET_WIDTHS = [len(row) for row in geometry.net_rows()]


def symbols_in(part: str) -> str:
    return "".join(_STICKER.findall(part))


def looks_like_net(part: str) -> bool:
    """Nine rows with three long ones in the middle, whatever their exact counts."""
    widths = [len(symbols) for line in part.splitlines() if (symbols := symbols_in(line))]
    return len(widths) == 9 and min(widths[3:6]) > max(widths[:3] + widths[6:])


def has_colours(symbols: str) -> bool:
    """R and B are both faces and colours, so the other letters decide."""
    symbols = symbols.upper()
    return sum(map(symbols.count, "WYOG")) > sum(map(symbols.count, "UFDL"))


def read_stickers(text: str, part: str, scheme: str | None, band: str | None = None) -> str:
    """The colours in `part`, which is `text` with all else blanked or cut off.

    Face letters are painted in `scheme`; without one the letters must be colours. `band` is the
    middle row of a net, and None for facelets.
    """
    letters = (FACES if scheme else COLOURS) + ANY + GREY
    if wrong := re.search(f"[^{SEPARATORS}{letters}{letters.lower()}]", part):
        kind = f"faces {FACES}" if scheme else f"colours {COLOURS}"
        cause = f"{text[wrong.start()]!r} is not one of the {kind}."
        raise ParseError.at(text, wrong.start(), cause)
    if band and looks_like_net(part):
        _check_rows(text, part)
    symbols = symbols_in(part).upper()
    if len(symbols) != 54:
        advice = " If they are moves, say --from moves." if scheme and not band else ""
        raise ParseError(f"A cube has 54 stickers, and this has {len(symbols):,}.{advice}")
    if band:
        order = bytes(sticker for row in geometry.net_rows(band) for sticker in row)
        symbols = geometry.permute(symbols, geometry.invert(order))
    return symbols.translate(str.maketrans(FACES, scheme)) if scheme else symbols


def _check_rows(text: str, part: str) -> None:
    start, widths = 0, iter(_NET_WIDTHS)
    for line in part.splitlines(keepends=True):
        if (count := len(symbols_in(line))) and count != (width := next(widths)):
            cause = f"This row of the net has {count} stickers, and needs {width}."
            raise ParseError.at(text, start + len(line) - len(line.lstrip()), cause)
        start += len(line)
