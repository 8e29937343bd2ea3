"""Numbered tiles as SVG."""

from collections.abc import Sequence

from unshuffle.messages import with_articles
from unshuffle.tiles.animation import CELL, sliding_svg


def svg(tiles: Sequence[int], width: int, path: str) -> str:
    height = len(tiles) // width
    digits = len(str(len(tiles) - 1))
    # Tiles of one row of the usual goal share a colour, so that order can be seen to come.
    faces = [
        _face(tile, hue=10 + 290 * ((tile - 1) // width) // height, digits=digits) if tile else None
        for tile in tiles
    ]
    title = with_articles(f"A {width}x{height} sliding tile puzzle")
    return sliding_svg(faces, width, path, title=title)


def _face(tile: int, hue: int, digits: int) -> str:
    return (
        f'<rect x="3" y="3" width="{CELL - 6}" height="{CELL - 6}" rx="10"'
        f' fill="hsl({hue},75%,82%)"/>'
        f'<text x="{CELL // 2}" y="{CELL // 2}" dy=".35em" text-anchor="middle" fill="#22252c"'
        f' font-family="sans-serif" font-weight="bold" font-size="{min(48, 120 // digits)}">'
        f"{tile}</text>"
    )
