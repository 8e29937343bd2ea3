"""Draws a puzzle's net, as text or as SVG."""

from collections.abc import Iterator, Sequence
from math import dist

from unshuffle.twisty.colours import ANY, COLOUR_NAMES, GREY
from unshuffle.twisty.geometry import Polygon, centroid
from unshuffle.twisty.puzzle import Puzzle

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
UNIT = 30
"""In SVG units, a length of 1 in a net: about the side of a sticker."""
GAP = 0.2
"""In a net, the space between two faces and around them all."""


def net_cells(puzzle: Puzzle, width: int = 2) -> Iterator[tuple[int, int, int]]:
    """Each sticker with its line and column in a net of letters, each `width` columns wide."""
    cells = []
    for sticker in puzzle.stickers:
        (row, column, gaps), tile = puzzle.face_of(sticker).in_text, puzzle.tile_of(sticker)
        cells.append((row + tile.row, width * (column + tile.column) + gaps, sticker))
    return ((sticker, line, column) for line, column, sticker in sorted(cells))


def net_rows(puzzle: Puzzle) -> list[list[int]]:
    """The stickers of each line of that net."""
    rows: dict[int, list[int]] = {}
    for sticker, line, _ in net_cells(puzzle):
        rows.setdefault(line, []).append(sticker)
    return list(rows.values())


def net_text(puzzle: Puzzle, colours: str) -> str:
    lines: dict[int, str] = {}
    for sticker, line, column in net_cells(puzzle):
        lines[line] = lines.get(line, "").ljust(column) + colours[sticker]
    return "\n".join(lines.values())


def net_outlines(puzzle: Puzzle) -> list[Polygon]:
    """Each sticker's outline in the net."""
    return [
        tuple(map(face.in_net.at, tile.outline)) for face in puzzle.faces for tile in face.tiles
    ]


def net_svg(puzzle: Puzzle, colours: str) -> str:
    outlines = [tuple((UNIT * x, UNIT * y) for x, y in each) for each in net_outlines(puzzle)]
    shapes = []
    for sticker, _line, _column in net_cells(puzzle):
        if sticker % puzzle.per_face == 0:
            shapes.append(_plastic(outlines[sticker : sticker + puzzle.per_face]))
        shapes.append(_sticker(outlines[sticker], colours[sticker]))
    width, height = (f"{most + UNIT * GAP:.0f}" for most in _bounds(outlines)[2:])
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}" role="img" aria-label="The net of a {puzzle.family}">\n'
        + "".join(shapes)
        + "</svg>"
    )


def _plastic(outlines: Sequence[Polygon]) -> str:
    if all(map(_is_upright_square, outlines)):
        return f'<rect {_box(outlines, 2)} rx="6" fill="{PLASTIC}"></rect>\n'
    path = "".join(f"M{_points(outline)}Z" for outline in outlines)
    edge = f'stroke="{PLASTIC}" stroke-width="4" stroke-linejoin="round"'
    return f'<path d="{path}" fill="{PLASTIC}" {edge}></path>\n'


def _sticker(outline: Polygon, colour: str) -> str:
    title = f"<title>{COLOUR_NAMES[colour]}</title>" if colour in COLOUR_NAMES else ""
    if _is_upright_square(outline):
        return f'<rect {_box([outline], -1)} rx="4" fill="{PAINT[colour]}">{title}</rect>\n'
    edge = f'stroke="{PLASTIC}" stroke-width="2" stroke-linejoin="round"'
    return f'<polygon points="{_points(outline)}" fill="{PAINT[colour]}" {edge}>{title}</polygon>\n'


def _is_upright_square(outline: Polygon) -> bool:
    left, top, *_ = _bounds([outline])
    middle = centroid(outline)
    return len(outline) == 4 and abs(dist(middle, outline[0]) - dist(middle, (left, top))) < 1e-6


def _bounds(outlines: Sequence[Polygon]) -> tuple[float, float, float, float]:
    xs, ys = zip(*(point for outline in outlines for point in outline), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _box(outlines: Sequence[Polygon], margin: int) -> str:
    left, top, right, bottom = map(round, _bounds(outlines))
    width, height = right - left + 2 * margin, bottom - top + 2 * margin
    return f'x="{left - margin}" y="{top - margin}" width="{width}" height="{height}"'


def _points(outline: Polygon) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in outline)
