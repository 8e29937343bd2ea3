"""Draws a cube's net, as text or as SVG."""

from collections.abc import Iterator

from unshuffle.cube import geometry
from unshuffle.cube.colours import ANY, COLOUR_NAMES, GREY

PAINT = {
    "W": "#ffffff",
    "Y": "#ffd500",
    "R": "#d6202b",
    "O": "#ff8a00",
    "G": "#00a651",
    "B": "#1463e0",
    GREY: "#8a8f98",
    ANY: "#d3d6db",
}
PLASTIC = "#17181c"
MARK = "#ff2bd6"
CELL, GAP = 30, 6
"""In SVG units: a sticker with its border, and the space between two faces."""


def net_cells() -> Iterator[tuple[int, int, int]]:
    """Each sticker with its row and column in the net."""
    for row, stickers in enumerate(geometry.net_rows()):
        indent = 3 if len(stickers) == 3 else 0
        for column, sticker in enumerate(stickers, indent):
            yield sticker, row, column


def net_text(colours: str) -> str:
    """Nine rows of letters: U, then L F R B, then D."""
    lines = [""] * 9
    for sticker, row, column in net_cells():
        lines[row] = lines[row].ljust(2 * column + column // 3) + colours[sticker]
    return "\n".join(lines)


def net_svg(colours: str) -> str:
    shapes = []
    for sticker, row, column in net_cells():
        x, y = (CELL * at + GAP * (at // 3 + 1) for at in (column, row))
        if sticker % 9 == 0:
            shapes.append(_square(x - 2, y - 2, 3 * CELL + 4, f'rx="6" fill="{PLASTIC}"'))
        paint = f'rx="4" fill="{PAINT[colours[sticker]]}"'
        shapes.append(_square(x + 1, y + 1, CELL - 2, paint, COLOUR_NAMES.get(colours[sticker])))
    width, height = 12 * CELL + 5 * GAP, 9 * CELL + 4 * GAP
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}" role="img" aria-label="The net of a cube">\n'
        + "".join(shapes)
        + "</svg>"
    )


def _square(x: int, y: int, side: int, style: str, title: str | None = None) -> str:
    inside = f"<title>{title}</title>" if title else ""
    return f'<rect x="{x}" y="{y}" width="{side}" height="{side}" {style}>{inside}</rect>\n'
