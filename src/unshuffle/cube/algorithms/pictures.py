"""The small pictures on an algorithm sheet, as SVG."""

from collections.abc import Callable, Iterable

from unshuffle.cube.model.geometry import THREE
from unshuffle.twisty.drawing import PAINT, PLASTIC

Point = tuple[float, ...]
RIM = 0.4
"""How deep a side sticker looks from above."""


def top_view(colours: str) -> str:
    """The top layer from above, with its side stickers around it."""

    def project(x: float, y: float, z: float, normal: Point) -> Point:
        outwards = RIM * (1.5 - y)
        return x + normal[0] * outwards, z + normal[2] * outwards

    return _svg(colours, (at for at in THREE.stickers if THREE.layers[1][at] == 2), project, 2)


def corner_view(colours: str) -> str:
    """The up, front and right faces."""

    def project(x: float, y: float, z: float, _: Point) -> Point:
        return 0.866 * (x - z), 0.5 * (x + z) - y

    return _svg(
        colours, (at for at in THREE.stickers if THREE.face_of(at).letter in "UFR"), project, 3.1
    )


def _svg(colours: str, stickers: Iterable[int], project: Callable[..., Point], reach: float) -> str:
    shapes = []
    for sticker in stickers:
        points = (project(*corner, THREE.face_of(sticker).normal) for corner in _corners(sticker))
        listed = " ".join(f"{x:.2f},{y:.2f}" for x, y in points)
        shapes.append(f'<polygon points="{listed}" fill="{PAINT[colours[sticker]]}"/>')
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{-reach} {-reach} {2 * reach}'
        f' {2 * reach}" role="img" aria-label="The case" stroke="{PLASTIC}" stroke-width="0.09"'
        f' stroke-linejoin="round">{"".join(shapes)}</svg>'
    )


def _corners(sticker: int) -> list[Point]:
    """The four corners of a sticker in space, in order round it."""
    return list(map(THREE.face_of(sticker).in_space.at, THREE.tile_of(sticker).outline))
