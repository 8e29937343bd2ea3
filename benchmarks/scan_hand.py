"""Draws a hand that holds a cube, for rendered photos and videos.

The hand is flat: shaded sprites for the arm and for two segments of each finger, laid around the
cube's outline. Sprites are in linear light, with premultiplied alpha.
"""

import copy
from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

SKINS = "fbe3d6 f6d5c0 f1c8a8 e8b89c e0ac88 d2a074 c68863 a86f4c 8d5a3c 5c3a28"
WIDTH = 56
"""A sprite's finger is this many texels wide."""
MARGIN = 0.35
"""Room for the shadow around a sprite's finger, in widths."""


@dataclass(frozen=True)
class Sprite:
    """A limb that points left, with its soft shadow. `solid` leaves the shadow out."""

    rgba: np.ndarray
    solid: np.ndarray
    length: float


@dataclass(frozen=True)
class Limb:
    """A sprite laid on the picture. Lengths are in pixels."""

    sprite: Sprite
    tip: np.ndarray
    base: np.ndarray
    width: float

    def affine(self) -> np.ndarray:
        along = (self.base - self.tip) / self.sprite.length
        across = np.array([-along[1], along[0]]) * self.width / np.hypot(*along)
        origin = self.tip - MARGIN * along - (0.5 + MARGIN) * across
        return np.array([along / WIDTH, across / WIDTH, origin]).T.copy()

    def covers(self, pixels: np.ndarray) -> np.ndarray:
        back, solid = cv2.invertAffineTransform(self.affine()), self.sprite.solid
        x, y = np.moveaxis(np.rint(pixels @ back[:, :2].T + back[:, 2]).astype(int), -1, 0)
        return solid[y.clip(0, len(solid) - 1), x.clip(0, solid.shape[1] - 1)]

    def draw(self, picture: np.ndarray) -> None:
        """Draws over a picture of four channels."""
        affine, (height, width) = self.affine(), self.sprite.solid.shape
        box = np.array([(0, 0, 1), (width, 0, 1), (0, height, 1), (width, height, 1)]) @ affine.T
        region, origin = region_around(picture, box)
        if region.size:
            affine[:, 2] -= origin
            lay_over(region, cv2.warpAffine(self.sprite.rgba, affine, region.shape[1::-1]))


def region_around(picture: np.ndarray, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A view of the part of a picture that holds some points, and its top left corner."""
    ends = np.array([points.min(0) - 2, points.max(0) + 3]).clip(0, picture.shape[1::-1])
    (left, top), (right, bottom) = ends = ends.astype(int)
    return picture[top:bottom, left:right], ends[0]


def lay_over(picture: np.ndarray, layer: np.ndarray) -> None:
    """Both have premultiplied alpha, and are floats up to 1 or bytes."""
    opaque = 255 if layer.dtype == np.uint8 else 1
    clear = cv2.merge([opaque - cv2.extractChannel(layer, 3)] * 4)
    cv2.add(cv2.multiply(picture, clear, clear, 1 / opaque), layer, picture)


def step(values: np.ndarray, softness: float) -> np.ndarray:
    return np.clip(values / softness + 0.5, 0, 1)


def sprite(
    rng: np.random.Generator, skin: np.ndarray, length: float, *, nail: bool = False
) -> Sprite:
    """A rounded limb, `length` widths long, whose base fades into whatever it is joined to."""
    y, x = np.mgrid[: int((1 + 2 * MARGIN) * WIDTH), : int((length + 2 * MARGIN) * WIDTH)] / WIDTH
    x, y = x - MARGIN, y - 0.5 - MARGIN
    joint = rng.uniform(1.25, 1.5)
    half = 0.47 + 0.03 * np.cos((x - joint) * 2.6) * (x > 0.6) - 0.02 * (x <= 0.6)
    half = cv2.blur(half, (WIDTH // 2, 1))
    side = y / half
    end = np.maximum(1 - x / 0.6, 0) + np.maximum(1 - (length - x) / 0.5, 0)
    radius = np.hypot(side, end)
    height = np.sqrt(np.maximum(1 - radius**2, 0))
    shade = 0.42 + 0.55 * height + rng.uniform(-0.25, 0.25) * side.clip(-1, 1)

    for cells, depth in ((4, 0.05), (30, 0.025)):
        mottle = rng.normal(0, depth, (cells, int(cells * length / 1.5)))
        shade *= 1 + cv2.resize(mottle, x.shape[::-1], interpolation=cv2.INTER_CUBIC)
    for crease in joint + rng.normal(0, 0.09, 3 if length < 4 else 0):
        line = x - crease - rng.normal(0, 0.25) * y**2
        shade *= 1 - rng.uniform(0.08, 0.22) * height * np.exp(-((line / 0.018) ** 2))
    # Blood shows at the tip, and light that has passed under the skin reddens the edges.
    flush = rng.uniform(0, 0.25) * np.exp(-(x**2)) + 0.25 * (1 - height)
    colour = skin * np.exp(-flush[..., None] * np.array([0, 1, 1]))
    shine = rng.uniform(0, 0.06) * np.exp(-(((side - rng.uniform(-0.4, 0.4)) / 0.3) ** 2)) * height

    if nail:
        outside = (abs((x - 0.45) / 0.38) ** 3 + abs(y / 0.3) ** 3) ** (1 / 3) - 1
        plate = (0.6 * skin + 0.4 * np.array([0.62, 0.4, 0.38])) * np.ones_like(colour)
        pale = np.maximum(step(0.16 + 0.6 * y**2 - x, 0.04), 0.4 * step(x - 0.7 - 2 * y**2, 0.06))
        plate += (np.array([0.68, 0.6, 0.5]) - plate) * pale[..., None]
        colour += (plate - colour) * step(-outside, 0.08)[..., None]
        shade *= 1 - 0.25 * np.exp(-((outside / 0.07) ** 2))
        streak = np.exp(-(((y - rng.uniform(-0.15, 0.15)) / 0.06) ** 2))
        shine += rng.uniform(0.03, 0.25) * streak * step(-outside - 0.2, 0.3)

    alpha = step(1 - radius, 3 / WIDTH) * step(length - 0.3 - x, 0.5)
    shadow = cv2.GaussianBlur(alpha, (0, 0), 0.13 * WIDTH) * step(length - 0.9 - x, 0.6)
    colour = (colour * shade[..., None] + shine[..., None]) * alpha[..., None]
    rgba = np.dstack([colour, alpha + 0.6 * shadow * (1 - alpha)]).astype(np.float32)
    return Sprite(rgba, alpha > 0.5, length)


def heading(angle: float) -> np.ndarray:
    return np.array([np.cos(angle), np.sin(angle)])


def outline_of(corners: np.ndarray) -> np.ndarray:
    """The sides of a convex hull. On a side, `side @ (point - corners.mean(0))` is 1."""
    hull = cv2.convexHull(corners.astype(np.float32))[:, 0].astype(float)
    edges = np.roll(hull, 1, 0) - hull
    normals = np.c_[edges[:, 1], -edges[:, 0]]
    return normals / ((hull - corners.mean(0)) * normals).sum(1, keepdims=True)


def random_grip(rng: np.random.Generator, wrist: float, side: int) -> np.ndarray:
    """How a hand holds the cube, as rows for the thumb and then three fingers.

    A row is the angle round the cube at which the finger crosses the outline, how many cells it
    reaches inside, and its slant. `wrist` is an angle too, and `side` is the thumb's: 1 or -1.
    """
    thumb = [wrist + side * rng.uniform(0.3, 1.1), rng.uniform(0, 0.55), -side * rng.random() / 2]
    angles = wrist - side * (rng.uniform(0.7, 1.2) + 0.42 * np.arange(3))
    return np.r_[[thumb], np.c_[angles, rng.uniform(-0.2, 0.35, 3), side * rng.uniform(0, 0.6, 3)]]


class Hand:
    """One person's hand, in `light` of three channels. `encode` is applied to each sprite."""

    def __init__(
        self, rng: np.random.Generator, light: np.ndarray, encode: Callable = np.asarray
    ) -> None:
        tone = np.frombuffer(bytes.fromhex(str(rng.choice(SKINS.split()))), np.uint8)
        self.skin = (tone / 255) ** 2.2 * rng.uniform(0.6, 0.85)
        self.light = np.append(light, 1).astype(np.float32)
        self._encode = encode
        self.thumb = self._sprite(rng, 2.6, nail=rng.random() < 0.6)
        self.fingertip = self._sprite(rng, 2.0, nail=rng.random() < 0.3)
        self.segment, self.arm = self._sprite(rng, 3.2), self._sprite(rng, 6)
        self.thumb_width = rng.uniform(1.05, 1.3)
        # Mostly from below. The picture's y runs down.
        self.wrist = rng.normal(np.pi / 2, 0.9)
        self.side = int(rng.choice([1, -1]))

    def _sprite(self, rng: np.random.Generator, length: float, *, nail: bool = False) -> Sprite:
        unlit = sprite(rng, self.skin, length, nail=nail)
        return Sprite(self._encode(unlit.rgba * self.light), unlit.solid, length)

    def and_the_other(self, rng: np.random.Generator) -> list["Hand"]:
        """This person's two hands, which come from either side with their thumbs together."""
        hands = [copy.copy(self), copy.copy(self)]
        for hand, side in zip(hands, (1, -1), strict=True):
            hand.wrist, hand.side = np.pi / 2 + side * rng.uniform(0.7, 1.2), -side
        return hands

    def limbs(
        self, corners: np.ndarray, cell: float, grip: np.ndarray
    ) -> tuple[list[Limb], list[Limb]]:
        """The limbs behind the cube and those before it. `corners` and `cell` are in pixels."""
        middle, sides = corners.mean(0), outline_of(corners)
        arm = heading(self.wrist) * cell
        behind, before = [Limb(self.arm, middle + 0.6 * arm, middle + 24 * arm, 4.2 * cell)], []
        for number, (angle, reach, slant) in enumerate(grip):
            rim = middle + heading(angle) / (sides @ heading(angle)).max()
            outward = heading(angle + slant) * cell
            width = 0.9 if number else self.thumb_width
            tip = rim - reach * outward
            knuckle = rim + (1.1 if number else max(1.0, 2.2 - reach)) * outward
            root = middle + (3.0 if number else 4.6) * arm
            along = (knuckle - root) / np.hypot(*(knuckle - root)) * width * cell
            behind.append(Limb(self.segment, knuckle + along / 2, root - along, 1.1 * width * cell))
            end = self.fingertip if number else self.thumb
            before.append(Limb(end, tip, knuckle + 0.5 * width * outward, width * cell))
        return behind, before[::-1]

    def grip_over(
        self,
        rng: np.random.Generator,
        corners: np.ndarray,
        cell: float,
        squares: np.ndarray,
        count: int,
    ) -> np.ndarray:
        """Moves the hand until its thumb wholly covers `count` squares, and no other's middle.

        `squares` has the shape (4 corners, squares, 2), in pixels.
        """
        middle, sides, middles = corners.mean(0), outline_of(corners), squares.mean(0)
        for _ in range(20_000):
            target, corner = rng.integers(len(middles)), rng.integers(4)
            x, y = squares[corner, target] - squares[corner - 1, target]
            away = np.arctan2(y, x) + rng.normal(0, 0.25)
            start = middles[target] - middle + rng.normal(0, 0.05 * cell, 2)
            closing = sides @ heading(away)
            inside = ((1 - sides @ start)[closing > 0] / closing[closing > 0]).min()
            x, y = start + inside * heading(away)
            angle = np.arctan2(y, x)
            thumb = [angle, inside / cell + rng.uniform(0.5, 1), away - angle]
            self.wrist = away - self.side * rng.uniform(0.2, 0.7)
            self.thumb_width = rng.uniform(1.1, 1.7)
            limb = self.limbs(corners, cell, np.array([thumb]))[1][0]
            if limb.covers(squares).all(0).sum() == limb.covers(middles).sum() == count:
                grip = random_grip(rng, self.wrist, self.side)
                grip[0], grip[1:, 1] = thumb, rng.uniform(-0.3, 0, 3)
                return grip
        raise RuntimeError(f"No thumb covers exactly {count} stickers in this view.")
