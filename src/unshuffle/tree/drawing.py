"""Boards as box characters and as SVG, with the largest tree picked out."""

from collections.abc import Container, Sequence

from unshuffle.files import is_printable
from unshuffle.messages import with_articles
from unshuffle.tiles import animation
from unshuffle.tiles.animation import CELL
from unshuffle.tree.rules import DOWN, LEFT, RIGHT, UP, largest_tree, play

THIN = " ╴╵┘╶─└┴╷┐│┤┌┬├┼"
THICK = " ╸╹┛╺━┗┻╻┓┃┫┏┳┣╋"
LIT, UNLIT = "#15803d", "#a8a29e"
MIDDLE = CELL // 2
STROKES = {LEFT: f"h-{MIDDLE}", UP: f"v-{MIDDLE}", RIGHT: f"h{MIDDLE}", DOWN: f"v{MIDDLE}"}


def box_lines(tiles: Sequence[int], size: int) -> list[str]:
    """The board in a frame. The largest tree has thick lines, and the blank is a dot.

    It is in ASCII if standard output has no box characters.
    """
    tree = largest_tree(tiles, size)
    if not is_printable(THIN + THICK):
        return _ascii_lines(tiles, size, tree)

    def draw(cell: int) -> str:
        tile, pen = tiles[cell], THICK if cell in tree else THIN
        left, right = (pen[LEFT | RIGHT] if tile & side else " " for side in (LEFT, RIGHT))
        return left + (pen[tile] if tile else "·") + right

    rows = ("".join(map(draw, range(row * size, (row + 1) * size))) for row in range(size))
    rule = "═" * 3 * size
    return [f"╔{rule}╗", *(f"║{row}║" for row in rows), f"╚{rule}╝"]


def _ascii_lines(tiles: Sequence[int], size: int, tree: Container[int]) -> list[str]:
    """ASCII has no half lines, so a tile takes three rows. The largest tree is drawn with #."""

    def draw(cell: int) -> tuple[str, str, str]:
        tile = tiles[cell]
        level, upright, middle = "###" if cell in tree else "-|+"
        left, right = (level * 2 if tile & side else "  " for side in (LEFT, RIGHT))
        up, down = (upright if tile & side else " " for side in (UP, DOWN))
        return f"  {up}  ", left + (middle if tile else ".") + right, f"  {down}  "

    rows = (map(draw, range(row * size, (row + 1) * size)) for row in range(size))
    rule = f"+{'-' * 5 * size}+"
    return [rule, *(f"|{''.join(line)}|" for row in rows for line in zip(*row, strict=True)), rule]


def svg(tiles: Sequence[int], size: int, moves: str) -> str:
    faces = [
        _face(tile, lights, len(moves)) if tile else None
        for tile, lights in zip(tiles, _lights(tiles, size, moves), strict=True)
    ]
    title = with_articles(f"A {size}x{size} sliding tree puzzle")
    return animation.sliding_svg(faces, size, moves, title=title)


def _lights(start: Sequence[int], size: int, moves: str) -> list[list[tuple[int, str]]]:
    """For each tile, by the cell it starts in: after how many moves it takes which colour."""
    tiles, origins = list(start), list(range(len(start)))
    lit = largest_tree(tiles, size)
    lights = [[(0, LIT if cell in lit else UNLIT)] for cell in origins]
    for made, (first, second) in enumerate(play(tiles, size, moves, len(moves)), 1):
        origins[first], origins[second] = origins[second], origins[first]
        before, lit = lit, frozenset(origins[cell] for cell in largest_tree(tiles, size))
        for origin in before ^ lit:
            lights[origin].append((made, LIT if origin in lit else UNLIT))
    return lights


def _face(tile: int, lights: list[tuple[int, str]], length: int) -> str:
    lines = "".join(f"M{MIDDLE} {MIDDLE}{way}" for side, way in STROKES.items() if tile & side)
    return (
        f'<rect x="2" y="2" width="{CELL - 4}" height="{CELL - 4}" rx="8" fill="#faf6ec"/>'
        f'<g color="{lights[0][1]}">{_colour_changes(lights, length)}'
        f'<path d="{lines}" stroke="currentColor" stroke-width="18"/>'
        f'<circle cx="{MIDDLE}" cy="{MIDDLE}" r="15" fill="currentColor"/></g>'
    )


def _colour_changes(lights: list[tuple[int, str]], length: int) -> str:
    if len(lights) == 1:
        return ""
    timing = animation.timing([made for made, _ in lights[1:]], length)
    colours = ";".join(colour for _, colour in (*lights, lights[-1]))
    return f'<animate attributeName="color" calcMode="discrete" {timing} values="{colours}"/>'
