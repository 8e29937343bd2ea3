"""Points in space, and the motions that carry a puzzle onto itself.

x points right, y up and z to the front. In a net, x points right and y down.
"""

from collections.abc import Callable, Sequence
from math import cos, hypot, sin
from operator import mul
from typing import NamedTuple

Vector = tuple[float, ...]
Polygon = tuple[Vector, ...]
Motion = Callable[[Vector], Vector]


class Frame(NamedTuple):
    """Where a face lies, in space or in a net. On the face, (0, 0) is the top left."""

    origin: Vector
    across: Vector
    down: Vector

    def at(self, point: Vector) -> Vector:
        x, y = point
        return tuple(
            [start + x * right + y * lower for start, right, lower in zip(*self, strict=True)]
        )


def dot(one: Vector, other: Vector) -> float:
    return float(sum(map(mul, one, other)))


def cross(one: Vector, other: Vector) -> Vector:
    (a, b, c), (x, y, z) = one, other
    return b * z - c * y, c * x - a * z, a * y - b * x


def minus(one: Vector, other: Vector) -> Vector:
    return tuple(a - b for a, b in zip(one, other, strict=True))


def scaled(vector: Vector, factor: float) -> Vector:
    return tuple(factor * part for part in vector)


def unit(vector: Vector) -> Vector:
    return scaled(vector, 1 / hypot(*vector))


def centroid(points: Sequence[Vector]) -> Vector:
    return tuple([sum(parts) / len(points) for parts in zip(*points, strict=True)])


def rounded(point: Vector) -> tuple[int, int, int]:
    """A key that is the same for one point, however it was computed."""
    x, y, z = point
    return round(1000 * x), round(1000 * y), round(1000 * z)


def rotation(axis: Vector, angle: float) -> Motion:
    """Clockwise by `angle` radians, as seen from the end that the unit vector `axis` points to."""

    def turned(vector: Vector) -> Vector:  # Rodrigues' formula
        along = dot(axis, vector) * (1 - cos(angle))
        parts = zip(vector, cross(vector, axis), axis, strict=True)
        return tuple(own * cos(angle) + side * sin(angle) + up * along for own, side, up in parts)

    return _linear(turned)


def rotation_taking(pair: Sequence[Vector], onto: Sequence[Vector]) -> Motion:
    """The rotation that takes two directions onto two others, which are as far apart."""
    before, after = _basis(*pair), _basis(*onto)

    def turned(vector: Vector) -> Vector:
        parts = tuple(dot(vector, each) for each in before)
        return tuple(dot(parts, column) for column in zip(*after, strict=True))

    return _linear(turned)


def _basis(first: Vector, second: Vector) -> tuple[Vector, ...]:
    side = unit(cross(first, second))
    return first, side, cross(first, side)


def _linear(motion: Motion) -> Motion:
    """The same motion as a matrix, which is quicker to apply to many stickers."""
    (a, d, g), (b, e, h), (c, f, i) = map(motion, ((1, 0, 0), (0, 1, 0), (0, 0, 1)))

    def moved(point: Vector) -> Vector:
        x, y, z = point
        return a * x + b * y + c * z, d * x + e * y + f * z, g * x + h * y + i * z

    return moved
