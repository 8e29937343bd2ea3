"""Draws a cube fast enough for video: each face is lit as a texture, then warped into place.

Pictures are four channels of bytes, as `encode` makes them: floats take twice as long to compose.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from scan_hand import lay_over, region_around
from scan_render import ACROSS, DOWN, NORMALS, Make, surface, tint, turn, unit

from unshuffle.cube import Cube

TEXELS = 120
"""Along a face's side. A multiple of 2, 3 and 4, so that layers part between texels."""
SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
BRIGHTEST = 2.5
"""The linear light that a byte of 255 stands for, where a white in front of the camera is 1."""


def encode(picture: np.ndarray) -> np.ndarray:
    """Linear light as bytes that hold its square root. Alpha stays premultiplied."""
    alpha = cv2.extractChannel(picture, 3)
    weights = cv2.merge([alpha / BRIGHTEST] * 3 + [alpha])
    return cv2.convertScaleAbs(np.sqrt(np.maximum(picture * weights, 0)), alpha=255)


@dataclass(frozen=True)
class Lens:
    """A pinhole at the origin, which looks down axis 2 with axis 1 up."""

    size: tuple[int, int]
    focal: float

    def project(self, points: np.ndarray) -> np.ndarray:
        return points[:, :2] / points[:, 2:] * (-self.focal, self.focal) + np.divide(self.size, 2)


class Lighting:
    """One lamp and the light of the room, both fixed. The cube is held near `place`.

    `white` is the light on a face that is turned toward the camera, and averages 1.
    """

    def __init__(self, rng: np.random.Generator, place: np.ndarray) -> None:
        direction = unit(np.array([0, 0.3, 1]) + rng.normal(0, [0.7, 0.6, 0.35]))
        self.lamp = place + direction * rng.uniform(15, 60)
        self.power = float(np.sum((self.lamp - place) ** 2))
        self.colour, self.room = tint(rng, 0.1), rng.uniform(0.15, 0.7) * tint(rng, 0.15)
        self.window = 0.25 * unit(rng.normal(size=3))
        self.glare, self.sharpness = rng.uniform(0.2, 1.2), rng.uniform(30, 300)
        white = self.room + max(0.6, direction[2]) * self.colour
        self.white, self.colour, self.room = (
            (each / white.mean()).astype(np.float32) for each in (white, self.colour, self.room)
        )


def on_face(face: int, flat: np.ndarray) -> np.ndarray:
    """Points of a face, from how far across and down it they are, 0 to 1."""
    return 1.5 * NORMALS[face] + (3 * flat - 1.5) @ np.array([ACROSS[face], DOWN[face]])


@dataclass(frozen=True)
class Patch:
    """A rectangle of the cube's surface. Its arrays have the shape (3, rows, columns)."""

    corners: np.ndarray
    normal: np.ndarray
    paint: np.ndarray
    normals: np.ndarray


class Model:
    """A cube in two blocks: the layer under `face`, and the rest. Only the layer turns."""

    def __init__(self, cube: Cube, make: Make, face: int) -> None:
        self.gloss, self.axis, self.cut = make.gloss, NORMALS[face], 1.5 - 3 / cube.size
        flat = (np.dstack(np.mgrid[:TEXELS, :TEXELS][::-1]).astype(np.float32) + 0.5) / TEXELS
        self.whole, self.layer, self.rest = [], [], []
        for side in range(6):
            points = on_face(side, flat)
            sides = np.full(TEXELS**2, side)
            maps = surface(cube, make, sides, points.reshape(-1, 3), 3 / TEXELS)
            maps = [each.T.reshape(3, TEXELS, TEXELS).astype(np.float32) for each in maps]
            in_layer = points @ self.axis > self.cut
            parts = (self.whole, in_layer | True), (self.layer, in_layer), (self.rest, ~in_layer)
            for block, texels in parts:
                left, top, width, height = cv2.boundingRect(texels.astype(np.uint8))
                if width:
                    corners = on_face(side, (SQUARE * (width, height) + (left, top)) / TEXELS)
                    cut = (each[:, top : top + height, left : left + width].copy() for each in maps)
                    block.append(Patch(corners, NORMALS[side], *cut))
        inside = np.full(3, 0.04) if make.plastic is None else 0.4 * make.plastic
        cut, ones = (
            on_face(face, SQUARE) - 3 / cube.size * self.axis,
            np.ones((3, 4, 4), np.float32),
        )
        for block, normal in ((self.layer, -self.axis), (self.rest, self.axis)):
            maps = (ones * each.astype(np.float32)[:, None, None] for each in (inside, normal))
            block.append(Patch(cut, normal, *maps))

    def blocks(self, pose: np.ndarray, place: np.ndarray, angle: float) -> list[tuple]:
        """Each block's patches and pose, the farther first, with the layer turned clockwise."""
        if not angle:
            return [(self.whole, pose)]
        blocks = [(self.rest, pose), (self.layer, pose @ turn(self.axis, -angle))]
        return blocks if -place @ pose @ self.axis > self.cut else blocks[::-1]

    def lit(self, patch: Patch, pose: np.ndarray, place: np.ndarray, light: Lighting) -> np.ndarray:
        """The patch's texture in this pose, with an alpha of 1. Works in the cube's own axes."""
        to_lamp = (light.lamp - place) @ pose - patch.corners
        to_eye = unit(-place @ pose - patch.corners)
        rows, columns = patch.paint.shape[1:]
        down, across = (np.linspace(0, 1, each, dtype=np.float32) for each in (rows, columns))
        down, across = np.array([1 - down, down]).T, np.array([1 - across, across])

        def spread(vectors: np.ndarray) -> np.ndarray:
            return down @ vectors[[0, 1, 3, 2]].T.reshape(3, 2, 2).astype(np.float32) @ across

        falloff = light.power / (to_lamp**2).sum(1, keepdims=True)
        facing = np.maximum((patch.normals * spread(unit(to_lamp) * falloff)).sum(0), 0)
        halfway = spread(unit(unit(to_lamp) + to_eye))
        mirrored = (patch.normals * halfway).sum(0) / np.sqrt((halfway**2).sum(0))
        glare = np.exp(np.maximum((mirrored - 1) * np.float32(light.sharpness), -20))
        glare *= np.float32(self.gloss * light.glare)
        room = light.room * np.float32(1 + pose @ patch.normal @ light.window)
        grazing = float(self.gloss * (0.02 + 0.5 * (1 - (to_eye @ patch.normal).mean()) ** 5))
        channels = [
            paint * (ambient + facing * lamp) + glare * lamp + grazing * ambient
            for paint, ambient, lamp in zip(patch.paint, room, light.colour, strict=True)
        ]
        return cv2.merge([*channels, np.ones_like(glare)])

    def draw(self, picture: np.ndarray, lens: Lens, light: Lighting, place, instants) -> None:
        """Draws the mean of `instants`, which are pairs of a pose and the layer's angle."""
        blocks = [self.blocks(pose, place, angle) for pose, angle in instants]
        quads = [
            [
                [
                    (patch, pose, lens.project(patch.corners @ pose.T + place))
                    for patch in patches
                    if (-place @ pose - patch.corners[0]) @ patch.normal > 0.02
                ]
                for patches, pose in instant
            ]
            for instant in blocks
        ]
        points = [quad for instant in quads for block in instant for *_, quad in block]
        region, origin = region_around(picture, np.concatenate(points))
        if not region.size:
            return
        textures, total = {}, np.zeros(region.shape, np.float32)
        for instant in quads:
            drawn = None
            for block in instant:
                # A block's sides never overlap, so adding them leaves no seam between them.
                layer = total if len(instant) == 1 else np.zeros_like(total)
                for patch, pose, quad in block:
                    if id(patch) not in textures:
                        textures[id(patch)] = shrunk(self.lit(patch, pose, place, light), quad)
                    add_warped(layer, textures[id(patch)], quad - origin)
                if drawn is None:
                    drawn = layer
                else:
                    lay_over(drawn, layer)
            if drawn is not total:
                total += drawn
        total /= len(instants)
        lay_over(region, encode(total))


def shrunk(texture: np.ndarray, quad: np.ndarray) -> np.ndarray:
    """No finer than the pixels it will cover, as a warp alone would alias."""
    across, down = np.hypot(*(quad[[1, 3]] - quad[0]).T)
    area = cv2.contourArea(quad.astype(np.float32))
    size = np.ceil([area / (down + 1e-3), area / (across + 1e-3)]).clip(2, texture.shape[1::-1])
    return cv2.resize(texture, size.astype(int).tolist(), interpolation=cv2.INTER_AREA)


def add_warped(picture: np.ndarray, texture: np.ndarray, quad: np.ndarray) -> None:
    region, origin = region_around(picture, quad)
    if region.size:
        source = SQUARE * np.float32(texture.shape[1::-1]) - 0.5
        homography = cv2.getPerspectiveTransform(source, (quad - origin).astype(np.float32))
        cv2.add(region, cv2.warpPerspective(texture, homography, region.shape[1::-1]), region)
