"""The small pictures of cases, for an algorithm sheet and for the app."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from unshuffle.cube.model.geometry import THREE
from unshuffle.cube.model.goals import SECOND_BLOCK
from unshuffle.twisty.drawing import PAINT, PLASTIC

Point = tuple[float, ...]
RIM = 0.4
"""How deep a side sticker looks from above."""


class View(NamedTuple):
    """The outline of each sticker in sight, as SVG's points, within `reach` of the origin."""

    outlines: dict[int, str]
    reach: float

    def svg(self, colours: str) -> str:
        shapes = (
            f'<polygon points="{points}" fill="{PAINT[colours[sticker]]}"/>'
            for sticker, points in self.outlines.items()
        )
        box = f"{-self.reach} {-self.reach} {2 * self.reach} {2 * self.reach}"
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" role="img"'
            f' aria-label="The case" stroke="{PLASTIC}" stroke-width="0.09"'
            f' stroke-linejoin="round">{"".join(shapes)}</svg>'
        )


def _view(stickers: Iterable[int], project: Callable[..., Point], reach: float) -> View:
    def outline(sticker: int) -> str:
        face = THREE.face_of(sticker)
        corners = map(face.in_space.at, THREE.tile_of(sticker).outline)
        return " ".join("{:.2f},{:.2f}".format(*project(*each, face.normal)) for each in corners)

    return View({sticker: outline(sticker) for sticker in stickers}, reach)


def _from_above(x: float, y: float, z: float, normal: Point) -> Point:
    outwards = RIM * (1.5 - y)
    return x + normal[0] * outwards, z + normal[2] * outwards


def _from_a_corner(x: float, y: float, z: float, _: Point) -> Point:
    return 0.866 * (x - z), 0.5 * (x + z) - y


@cache
def top_view() -> View:
    """The top layer from above, with its side stickers around it."""
    return _view((at for at in THREE.stickers if THREE.layers[1][at] == 2), _from_above, 2)


@cache
def corner_view() -> View:
    """The up, front and right faces."""
    seen = (at for at in THREE.stickers if THREE.face_of(at).letter in "UFR")
    return _view(seen, _from_a_corner, 3.1)


def view_of(colours: str) -> View:
    """From above, unless some of the case is in the slots below."""
    below = {(THREE.face_of(at).letter, colours[at]) for at in SECOND_BLOCK}
    return top_view() if len(below) == len(dict(below)) else corner_view()


def picture_of(colours: str) -> str:
    return view_of(colours).svg(colours)
