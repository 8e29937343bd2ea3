"""A cube's net in a terminal's colours."""

from collections.abc import Collection

from unshuffle.cli import output
from unshuffle.cube import Cube, drawing


def print_net(cube: Cube, marked: Collection[int] = ()) -> None:
    """Prints letters on colours, so that it reads without colour and can be pasted back.

    Marked stickers are in brackets.
    """
    from rich.text import Text

    lines = [Text() for _ in range(9)]
    for sticker, row, column in drawing.net_cells():
        colour = cube.colours[sticker]
        ink = "#ffffff" if colour in "RGB" else "#000000"
        lines[row].pad_right(3 * column + column // 3 - len(lines[row]))
        cell = f"[{colour}]" if sticker in marked else f" {colour} "
        lines[row].append(cell, f"{'bold ' * (sticker in marked)}{ink} on {drawing.PAINT[colour]}")
    output.console().print(Text("\n").join(lines))
