"""The pictures of lessons, as SVG: a rule's cube before and after, and a sign for each move."""

from functools import cache

from unshuffle.cube.algorithms.pictures import View, top_view
from unshuffle.cube.model.geometry import THREE
from unshuffle.cube.state import Cube
from unshuffle.twisty.colours import ANY, GREY
from unshuffle.twisty.drawing import PLASTIC
from unshuffle.twisty.stages.steps import Step

UNDERNEATH = ("cross", "bottom-corners")
FROM_ABOVE = ("top-cross", "top-face", "top-corners", "top-edges")
DEPTH = 0.45
"""How far a sticker's length toward the back goes up and across the picture."""
_SHADE = "#cfc8ff"
_SIGNS = {
    "U": ("M2 2h21v7H2z", "M20 5.5H5m3.5-3L5 5.5l3.5 3"),
    "R": ("M16 2h7v21h-7z", "M19.5 20V5m-3 3.5 3-3.5 3 3.5"),
    "F": ("M2 2h21v21H2z", "M7 17a7 7 0 1 1 11 0m0-4.5V17h4.3"),
    "y": (
        "M2 2h21v21H2z",
        "M20 5.5H5m3-2.5L5 5.5 8 8m12 4.5H5M8 10l-3 2.5L8 15m12 4.5H5M8 17l-3 2.5L8 22",
    ),
}
"""For a clockwise turn as seen from the front: the part that turns, and its arrow."""
_ACROSS, _UPSIDE_DOWN = "matrix(-1 0 0 1 25 0)", "matrix(1 0 0 -1 0 25)"


def before_and_after(lesson: str, rule: Step) -> tuple[str, str]:
    """The top layer is seen from above, and the others from the side that the sequence turns."""
    side = "L" if "L" in rule.sequence else "R"
    view = top_view() if lesson in FROM_ABOVE else _front_view(side, "U")
    return _drawn(view, rule.pattern), _drawn(view, Cube(rule.pattern).apply(rule.sequence).colours)


def goal_view(lesson: str, goal: str) -> str:
    return _drawn(_front_view("R", "D" if lesson in UNDERNEATH else "U"), goal)


def _drawn(view: View, pattern: str) -> str:
    """The usual paint for what doesn't matter is too like white."""
    return view.svg(pattern.replace(ANY, GREY))


@cache
def _front_view(side: str, end: str) -> View:
    """The front square on, so that it can't be mistaken, with a side and the top or the bottom."""
    lean, rise = DEPTH if side == "R" else -DEPTH, DEPTH if end == "U" else -DEPTH

    def outline(sticker: int) -> str:
        corners = map(THREE.face_of(sticker).in_space.at, THREE.tile_of(sticker).outline)
        return " ".join(f"{x - lean * z:.2f},{rise * z - y:.2f}" for x, y, z in corners)

    seen = (at for at in THREE.stickers if THREE.face_of(at).letter in f"F{side}{end}")
    return View({sticker: outline(sticker) for sticker in seen}, 2.25)


def sign(move: str) -> str:
    """The cube from the front, with an arrow on the part that turns, and a 2 for a half turn."""
    letter, is_reversed = move[0], move.endswith("'")
    if letter == "B":
        drawn = (
            f'<path d="M8 2h15v15H8z" fill="{_SHADE}"/><path d="M2 9h14v14H2z" fill="#fff"/>'
            '<path d="M21 5.5H11m2.5-2.3L11 5.5l2.5 2.3" fill="none" stroke-width="1.5"/>'
        )
    else:
        part, arrow = _SIGNS["R" if letter == "L" else letter]
        flips = [_ACROSS, _UPSIDE_DOWN] if letter == "L" else []
        if is_reversed:
            flips.append(_UPSIDE_DOWN if letter in "RL" else _ACROSS)
        drawn = (
            f'<path d="M2 2h21v21H2z" fill="#fff"/><g transform="{" ".join(flips) or "scale(1)"}">'
            f'<path d="{part}" fill="{_SHADE}"/>'
            '<path d="M9 2v21M16 2v21M2 9h21M2 16h21" opacity=".25"/>'
            f'<path d="{arrow}" fill="none" stroke-width="1.9" stroke-linecap="round"/></g>'
        )
    if move.endswith("2"):
        x, y = {"F": (12.5, 16.5), "B": (9, 20)}.get(letter, (12.5, 20))
        drawn += (
            f'<text x="{x}" y="{y}" fill="{PLASTIC}" stroke="none" text-anchor="middle"'
            ' font-family="sans-serif" font-size="11" font-weight="bold">2</text>'
        )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 25 25" stroke="{PLASTIC}"'
        ' stroke-width="0.7" stroke-linejoin="round">'
        f'<path d="M0 0h25v25H0z" fill="#fff" stroke="none"/>{drawn}</svg>'
    )
