"""Tiles that slide, as SVG that plays in any browser without a script.

What is painted on a tile is the caller's business.
"""

from collections.abc import Sequence
from html import escape

from unshuffle.errors import ParseError
from unshuffle.messages import _
from unshuffle.tiles.moves import slide

CELL = 100
"""A face is drawn in the square from (0, 0) to (CELL, CELL)."""
FRAME = 10
MAX_PIXELS = 900
MAX_ANIMATED = 50_000

MOVE_SECONDS = 0.3
PLAY_SECONDS = 90
"""A long path is played faster, to end within this."""
REST_SECONDS = 1.5

Stops = list[tuple[int, int]]
"""Where a tile is after how many moves. Between two stops it travels evenly."""


def sliding_svg(
    faces: Sequence[str | None], width: int, path: str = "", *, title: str, tray: str = "#3b3f4a"
) -> str:
    """A board that plays the blank's `path` over and over, or stands still if that is empty.

    `faces` holds SVG for the tile in each cell, and None for the blank. `tray` is a colour.
    """
    if len(path) > MAX_ANIMATED:
        raise ParseError(
            _(
                "A picture plays {most:,} moves at most, not {length:,}.",
                most=MAX_ANIMATED,
                length=len(path),
            )
        )
    across, down = (side * CELL + 2 * FRAME for side in (width, len(faces) // width))
    scale = min(0.7, MAX_PIXELS / max(across, down))
    journeys = _journeys(faces, width, path)
    tiles = (
        f'<g transform="translate({_place(cell, width)})">{face}'
        f"{_animation(journeys[cell], width, len(path))}</g>\n"
        for cell, face in enumerate(faces)
        if face is not None
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {across} {down}"'
        f' width="{across * scale:.0f}" height="{down * scale:.0f}" role="img">'
        f"<title>{escape(title)}</title>\n"
        f'<rect width="{across}" height="{down}" rx="{2 * FRAME}" fill="{escape(tray)}"/>\n'
        f"{''.join(tiles)}</svg>"
    )


def _journeys(faces: Sequence[str | None], width: int, path: str) -> list[Stops]:
    """The stops of each tile, listed by the cell in which it starts."""
    journeys: list[Stops] = [[] for face in faces]
    blank = faces.index(None)
    for made, origin in enumerate(slide(list(range(len(faces))), blank, width, path)):
        stops = journeys[origin]
        cell = stops[-1][1] if stops else origin
        stops += [(made, cell), (made + 1, blank)]
        blank = cell
    return journeys


def _animation(stops: Stops, width: int, length: int) -> str:
    if not stops:
        return ""
    places = [_place(cell, width) for made, cell in (stops[0], *stops, stops[-1])]
    return (
        f'<animateTransform attributeName="transform" type="translate"'
        f' {timing([made for made, cell in stops], length)} values="{";".join(places)}"/>'
    )


def timing(moments: Sequence[int], length: int) -> str:
    """Attributes for key frames at the start, after each count of moves, and at the end."""
    pace = min(MOVE_SECONDS, PLAY_SECONDS / length)
    seconds = length * pace + 2 * REST_SECONDS
    times = (f"{(REST_SECONDS + made * pace) / seconds:.6f}" for made in moments)
    return f'dur="{seconds:.2f}s" repeatCount="indefinite" keyTimes="0;{";".join(times)};1"'


def _place(cell: int, width: int) -> str:
    return f"{FRAME + cell % width * CELL} {FRAME + cell // width * CELL}"
