"""Renders photos of a cube from a seed, to test the scanner on more than the few real ones.

A seed chooses the cube (plastic, paints, sticker shape, logo) and for each photo the pose, lens,
light, colour cast, glare, background, fingers, blur, noise and compression.

    python benchmarks/scan_render.py SEED FOLDER
"""

import argparse
import io
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image
from scan_hand import Hand, Limb, random_grip

from unshuffle.cube import Algorithm, Cube
from unshuffle.cube.algorithm import rotations
from unshuffle.cube.model import geometry
from unshuffle.cube.moves import FACE_MOVES
from unshuffle.twisty.colours import COLOURS

MAKERS = [
    "f4f4f0 ffd500 b71234 ff5800 009b48 0046ad",
    "ffffff f2f230 e02a24 ff8c1a 35c748 1e78e6",
    "ecebe4 e6e03c b8281e f07820 3f9a3c 1d4690",
    "f5f5f5 e8f020 c41428 ff5a28 10905a 1838b0",
    "fafafa ffe45c e8484a ff9a48 58c878 48a0e8",
]
"""Sets of paints as they are sold, from the classic to the pastel, in the order of COLOURS."""
SKINS = "f1c8a8 e0ac88 c68863 8d5a3c 5c3a28"

NORMALS = np.array([geometry.NORMALS[face] for face in geometry.FACES], np.float32)
PLACES = np.array(geometry.THREE.layers, np.float32).T - 1
ACROSS, DOWN = PLACES[5::9] - PLACES[4::9], PLACES[7::9] - PLACES[4::9]
CORNERS = 1.5 * np.array(
    [(1, 1, 1), (-1, 1, -1), (1, 1, -1), (1, -1, -1), (1, -1, 1), (-1, -1, 1), (-1, 1, 1)]
)
"""The near corner, then clockwise round the outline from the top."""
OUTLINES = {1: CORNERS[[6, 0, 4, 5]], 2: CORNERS[[0, 2, 3, 4, 5, 6]], 3: CORNERS}
"""By the number of faces shown: F; F and R; U, R and F."""
SHOWN = {1: "F", 2: "RF", 3: "URF"}
ALL_CORNERS = np.r_[CORNERS, -CORNERS[:1]]
MIDDLES = PLACES + 0.5 * NORMALS.repeat(9, 0)
"""Of the 54 stickers."""


@dataclass(frozen=True)
class Make:
    """How a cube was made. A stickerless one has no `plastic`. Lengths are in cells."""

    paints: np.ndarray
    plastic: np.ndarray | None
    half_sticker: float
    rounding: float
    centre_rounding: float
    gloss: float
    logo: np.ndarray


class Sticker(NamedTuple):
    """Where a sticker's middle is, and whether a finger covers it.

    `facing` is the cosine of the angle it is seen at: 1 from the front, and near 0 edge-on.
    """

    facelet: int
    x: float
    y: float
    covered: bool
    facing: float


@dataclass(frozen=True)
class Shot:
    """A photo, and the truth about it.

    `corners` run clockwise round the outline. Of six, 0 and 3 are the ends of the shared edge, and
    of seven, 0 is the near corner. `stickers` has every face that is turned toward the camera at
    all, with facelets numbered as in the cube that comes with the photo. They are for a 3x3x3.
    """

    jpeg: bytes
    corners: np.ndarray
    stickers: tuple[Sticker, ...] = ()


def linear(codes: str) -> np.ndarray:
    return (np.frombuffer(bytes.fromhex(codes), np.uint8).reshape(-1, 3) / 255) ** 2.2


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.sqrt(np.einsum("...i,...i", vectors, vectors))[..., None]


def turn(axis, angle: float) -> np.ndarray:
    return cv2.Rodrigues(unit(np.array(axis, float)) * angle)[0].astype(np.float32)


def random_moves(rng: np.random.Generator, size: int = 3) -> str:
    if size <= 3:
        return " ".join(str(FACE_MOVES[each]) for each in rng.integers(18, size=60))
    turns = rng.integers([1, 0, 0], [size // 2 + 1, 6, 3], (40 * size, 3))
    ends = ["", "2", "'"]
    return " ".join(
        f"{depth}{geometry.FACES[face]}w{ends[end]}"
        if depth > 1
        else geometry.FACES[face] + ends[end]
        for depth, face, end in turns
    )


def random_cube(rng: np.random.Generator, size: int = 3) -> Cube:
    """A scrambled cube, held any way. One in five has a scheme that isn't Western."""
    others = ["WRGBOY", "".join(rng.permutation(list(COLOURS)))]
    scheme = rng.choice(["WRGYOB", *others], p=[0.8, 0.1, 0.1])
    scrambled = Cube.solved(str(scheme), size).apply(random_moves(rng, size))
    return scrambled.apply(str(rotations()[rng.integers(24)]))


def random_make(rng: np.random.Generator) -> Make:
    paints = 0.015 + 0.8 * linear(str(rng.choice(MAKERS))) * np.exp(rng.normal(0, 0.07, (6, 3)))
    plastic = [np.full(3, 0.015), np.full(3, 0.015), np.full(3, 0.72), None, None][rng.integers(5)]
    logo = np.ones((64, 64, 3), np.float32)
    if rng.random() < 0.75:
        ink, reach = (rng.random(3) ** 3 * 0.6).tolist(), rng.integers(10, 18)
        for ends in rng.integers(32 - reach, 33 + reach, (rng.integers(4, 14), 2, 2)).tolist():
            cv2.line(logo, *ends, ink, int(rng.integers(2, 6)))
    half = rng.uniform(0.475, 0.49) if plastic is None else rng.uniform(0.39, 0.455)
    rounding = rng.uniform(0.04, 0.15)
    centre_rounding = rng.choice([rounding, rng.uniform(0.2, half)])
    return Make(paints, plastic, half, rounding, centre_rounding, rng.uniform(0.2, 1), logo)


class Camera:
    """Looks at the cube from `toward`, with the cube anywhere in the frame and at any roll."""

    def __init__(self, rng, toward: np.ndarray, size: tuple[int, int], roll: float) -> None:
        self.size = np.array(size)
        self.focal = max(size) * rng.uniform(0.7, 1.4)
        self.barrel = rng.uniform(-0.08, 0.08)
        self.radius = min(size) * rng.uniform(0.17, 0.42)
        self.middle = self.size / 2 + (self.size / 2 - 1.15 * self.radius) * rng.uniform(-1, 1, 2)
        self.place = (toward * 2.5 * np.hypot(1, self.focal / self.radius)).astype(np.float32)
        right = unit(np.cross([0, 1, 0], toward))
        upright = np.array([right, np.cross(right, toward), -toward])
        aim = unit(np.r_[(self.middle - self.size / 2) / self.focal, 1])
        aside = turn(np.cross([0, 0, 1], aim), np.arccos(aim[2]))
        self.rotation = (aside @ turn([0, 0, 1], roll) @ upright).astype(np.float32)

    def rays(self, pixels: np.ndarray) -> np.ndarray:
        flat = ((pixels - self.size / 2) / self.focal).astype(np.float32)
        flat *= 1 + self.barrel * np.einsum("ni,ni->n", flat, flat)[:, None]
        return unit(np.c_[flat, np.ones(len(flat), np.float32)] @ self.rotation)

    def project(self, points: np.ndarray) -> np.ndarray:
        seen = (points - self.place) @ self.rotation.T
        flat = bent = seen[:, :2] / seen[:, 2:]
        for _ in range(5):
            bent = flat / (1 + self.barrel * (bent**2).sum(1, keepdims=True))
        return bent * self.focal + self.size / 2


def background(rng: np.random.Generator, size: tuple[int, int]) -> np.ndarray:
    """A table, plain, grained or tiled, with things on it. In linear light."""
    width, height = size
    cells = [(3, 3), (90, 5), (60, 60)][rng.integers(3)]
    grain = cv2.resize(
        rng.normal(0, 0.2, cells).astype(np.float32), size, None, 0, 0, cv2.INTER_CUBIC
    )
    colour = rng.uniform(0.04, 0.6) * np.exp(rng.normal(0.15, 0.25) * np.array([1, 0, -1]))
    picture = np.exp(grain)[..., None] * colour.astype(np.float32)
    if rng.random() < 0.2:
        pitch = rng.integers(25, 90)
        picture[np.arange(height) % pitch < 3] *= 0.3
        picture[:, np.arange(width) % pitch < 3] *= 0.3
    for _ in range(rng.choice([0, 6, 40])):
        box = (rng.random(2) * size, rng.uniform(0.02, 0.25, 2) * width, rng.uniform(0, 180))
        paint = (0.7 * rng.random(3) ** 2).tolist()
        if rng.random() < 0.5:
            cv2.ellipse(picture, box, paint, -1)
        else:
            cv2.fillConvexPoly(picture, cv2.boxPoints(box).astype(np.int32), paint)
    return picture


def trace(camera: Camera, rays: np.ndarray, ajar: float, layers: int) -> tuple[np.ndarray, ...]:
    """Which rays hit the cube, whose top layer is turned by `ajar`, and on which face and where."""
    depth = np.full(len(rays), np.inf, np.float32)
    faces, points = np.zeros(len(rays), int), np.zeros_like(rays)
    cut = 1.5 - 3 / layers
    for bottom, top, angle in ((-1.5, cut, 0), (cut, 1.5, ajar)):
        rotation = turn([0, 1, 0], angle)
        origin, along = rotation @ camera.place, rotation @ rays.T
        along[along == 0] = 1e-20
        low, high = (
            (np.float32(ends) - origin)[:, None] / along
            for ends in ([-1.5, bottom, -1.5], [1.5, top, 1.5])
        )
        enters = np.minimum(low, high)
        enter = enters.max(0)
        hit = (enter < np.maximum(low, high).min(0)) & (enter < depth)
        depth[hit] = enter[hit]
        points[hit] = origin + (along[:, hit] * enter[hit]).T
        axis = enters[:, hit].argmax(0)
        faces[hit] = np.array([1, 0, 2])[axis] + 3 * (origin[axis] < 0)
    hit = np.isfinite(depth)
    return hit, faces[hit], points[hit]


def surface(cube: Cube, make: Make, faces: np.ndarray, points: np.ndarray, pixel: float) -> tuple:
    """The paint and the normal at points of the cube. `pixel` is one pixel, in cells."""
    flat = np.stack([np.einsum("ni,ni->n", points, side[faces]) for side in (ACROSS, DOWN)])
    layers, last = cube.size, (cube.size - 1) / 2
    flat, pixel = flat * (layers / 3), pixel * (layers / 3)
    cell = np.clip(np.round(flat + last) - last, -last, last)
    within = flat - cell
    sticker = layers**2 * faces + (layers * (cell[1] + last) + cell[0] + last).astype(int)
    colours = np.array([COLOURS.index(each) for each in cube.colours])
    paint = make.paints[colours[sticker]].astype(np.float32)
    centre = (cell == 0).all(0)
    # The logo is on one of the white stickers that are nearest the middle of a face.
    apart = abs(np.arange(layers) - last)
    branded = sticker == np.lexsort((np.tile(np.add.outer(apart, apart).ravel(), 6), colours))[0]
    column, row = np.clip(32 + 64 * within[:, branded], 0, 63).astype(int)
    paint[branded] *= make.logo[row, column]

    rounding = np.where(centre, make.centre_rounding, make.rounding)
    if make.plastic is None:
        # Two faces of one piece meet with no seam.
        within = np.where(within * cell * (abs(cell) == last) > 0, 0, within)
    beyond = np.hypot(*np.maximum(abs(within) - make.half_sticker + rounding, 0)) - rounding
    body = 0.12 * paint if make.plastic is None else make.plastic
    seam = np.clip((abs(within).max(0) - 0.485) / pixel + 0.5, 0, 1)
    seam *= abs(flat).max(0) < last + 0.45
    paint += (body - paint) * np.clip(beyond / pixel + 0.5, 0, 1)[:, None]
    paint *= 1 - 0.75 * seam[:, None]
    bulge = 0.03 * within + 12 * within**7
    normals = NORMALS[faces] + bulge[0, :, None] * ACROSS[faces] + bulge[1, :, None] * DOWN[faces]
    return paint, unit(normals)


def tint(rng: np.random.Generator, spread: float) -> np.ndarray:
    warm, green = rng.normal(0, spread), rng.normal(0, spread / 3)
    return np.exp([warm, green, -warm]).astype(np.float32)


def draw_cube(
    rng, picture: np.ndarray, camera: Camera, cube: Cube, make: Make, ajar: float
) -> float:
    """Draws the cube under one lamp and the light of the room. Returns its brightest white."""
    outline = camera.project(ALL_CORNERS)
    left, top = np.maximum(outline.min(0) - 12, 0).astype(int)
    right, bottom = np.minimum(outline.max(0) + 12, camera.size).astype(int)
    pixels = np.mgrid[left:right, top:bottom].reshape(2, -1).T
    rays = camera.rays(pixels)
    hit, faces, points = trace(camera, rays, ajar, cube.size)
    paint, normals = surface(cube, make, faces, points, 3.5 / camera.radius)

    lamp = unit(unit(camera.place) + rng.normal(0, 0.7, 3)) * rng.uniform(15, 60)
    to_lamp = lamp.astype(np.float32) - points
    falloff = lamp @ lamp / np.einsum("ni,ni->n", to_lamp, to_lamp)
    to_lamp = unit(to_lamp)
    facing = np.maximum(np.einsum("ni,ni->n", normals, to_lamp), 0)
    lamp_colour = tint(rng, 0.1)
    room = (
        rng.uniform(0.12, 0.7)
        * tint(rng, 0.15)
        * (1 + 0.12 * points @ unit(rng.normal(size=3)))[:, None]
    )
    light = room + (facing * falloff)[:, None] * lamp_colour

    mirrored = np.einsum("ni,ni->n", normals, unit(to_lamp - rays[hit]))
    glare = rng.uniform(0.1, 0.9) * np.exp((mirrored - 1) * rng.uniform(30, 300))
    grazing = 0.02 + 0.5 * (1 + np.einsum("ni,ni->n", normals, rays[hit])).clip(0, 1) ** 5
    shine = make.gloss * (glare[:, None] * lamp_colour + grazing[:, None] * room)
    picture[pixels[hit, 1], pixels[hit, 0]] = paint * light + shine
    return float(np.percentile(light[::50], 90))


def draw_fingers(rng, picture: np.ndarray, outline: np.ndarray, white: float) -> np.ndarray:
    """Plain fingers with their tips over the outer stickers. Returns the pixels they cover."""
    covered = np.zeros(picture.shape[:2], np.uint8)
    middle = outline.mean(0)
    cell = np.linalg.norm(outline - middle, axis=1).mean() / 3
    skin = linear(SKINS)[rng.integers(5)] * white * rng.uniform(0.4, 0.8)
    for side in rng.integers(len(outline), size=rng.integers(2, 5)):
        rim = outline[side] + (outline[side - 1] - outline[side]) * rng.random()
        outward = unit(unit(rim - middle) + rng.normal(0, 0.3, 2))
        tip = rim + outward * cell * rng.uniform(-0.25, 0.4)
        ends = np.int32([tip, tip + outward * cell * 5]).tolist()
        for width in np.linspace(1, 0.2, 8):
            shade = (skin * (1.1 - 0.6 * width**3)).tolist()
            cv2.line(picture, *ends, shade, max(1, int(0.95 * cell * width)))
        cv2.line(covered, *ends, 1, max(1, int(0.95 * cell)))
    return covered > 0


def draw_limbs(picture: np.ndarray, limbs: list[Limb], light: float) -> np.ndarray:
    layer = np.zeros((*picture.shape[:2], 4), np.float32)
    for limb in limbs:
        limb.draw(layer)
    return picture * (1 - layer[..., 3:]) + light * layer[..., :3]


def on_stickers(ajar: float, across: float = 0, down: float = 0) -> np.ndarray:
    """A point of each sticker, in cells from its middle, with the top layer turned by `ajar`."""
    points = MIDDLES + (across * ACROSS + down * DOWN).repeat(9, 0)
    return np.where(PLACES[:, 1:2] > 0, points @ turn([0, 1, 0], ajar), points)


def stickers_seen(eye: np.ndarray, pixels: np.ndarray, covered: np.ndarray) -> tuple[Sticker, ...]:
    """Those of the 54 whose faces are turned toward `eye`, a point in the cube's own axes."""
    facing = (unit(eye - MIDDLES) * NORMALS.repeat(9, 0)).sum(1)
    rows = zip(range(54), *pixels.T.tolist(), covered.tolist(), facing.tolist(), strict=True)
    return tuple(Sticker(*row) for row in rows if row[-1] > 0)


def develop(rng: np.random.Generator, picture: np.ndarray, white: float) -> bytes:
    """What a phone makes of the light: cast, exposure, blur, saturation, tone, noise and JPEG."""
    gain = tint(rng, 0.2) * rng.uniform(0.45, 1.35) / white
    vivid = rng.uniform(0.92, 1.12)
    mix = (vivid * np.eye(3) + (1 - vivid) * np.array([0.25, 0.65, 0.1])) * gain
    picture = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.5, 1.6) * max(picture.shape) / 720)
    picture = np.clip(cv2.transform(picture, mix), 1e-5, 1) ** np.float32(1 / 2.2)
    picture += rng.uniform(0, 0.4) * picture * (1 - picture) * (2 * picture - 1)
    picture += rng.uniform(0.003, 0.02) * rng.standard_normal(picture.shape, np.float32)
    file = io.BytesIO()
    image = Image.fromarray(np.clip(picture * 255 + 0.5, 0, 255).astype(np.uint8))
    image.save(file, "JPEG", quality=int(rng.integers(60, 95)))
    return file.getvalue()


def random_camera(rng: np.random.Generator, faces: int, side: int) -> Camera:
    size = (side, side * 3 // 4)[:: rng.choice([1, -1])]
    if faces == 1:
        toward = unit(np.r_[rng.uniform(-0.2, 0.2, 2), 1])
        roll = rng.integers(4) * np.pi / 2 + rng.normal(0, 0.12)
    elif faces == 2:
        balance = np.radians(rng.uniform(20, 70))
        toward = unit(np.array([np.sin(balance), rng.uniform(-0.15, 0.15), np.cos(balance)]))
        roll = rng.uniform(-np.pi, np.pi)
    else:
        toward = unit(rng.uniform(0.6, 1.2, 3))
        roll = rng.normal(0, 0.15) if rng.random() < 0.6 else rng.uniform(-np.pi, np.pi)
    return Camera(rng, toward, size, roll)


def shoot(rng, cube: Cube, make: Make, *, faces: int = 3, side: int = 720) -> Shot:
    """A photo of a cube that mostly stands on a table."""
    camera = random_camera(rng, faces, side)
    picture = background(rng, tuple(camera.size.tolist()))
    ajar = rng.normal(0, 0.03)
    white = draw_cube(rng, picture, camera, cube, make, ajar)
    corners, middles = camera.project(OUTLINES[faces]), camera.project(on_stickers(ajar))
    covered = np.zeros(54, bool)
    if rng.random() < 0.4:
        fingers = draw_fingers(rng, picture, corners[1:] if faces == 3 else corners, white)
        x, y = np.rint(middles).clip(0, camera.size - 1).astype(int).T
        covered = fingers[y, x]
    stickers = stickers_seen(camera.place, middles, covered)
    return Shot(develop(rng, picture, white), corners, stickers)


def shoot_in_hand(rng, cube: Cube, make: Make, faces: int, *, under_thumb: int = 0) -> Shot:
    """A photo of a cube in a hand, whose thumb wholly covers `under_thumb` stickers."""
    camera, ajar = random_camera(rng, faces, 720), rng.normal(0, 0.03)
    outline, middles = camera.project(ALL_CORNERS), camera.project(on_stickers(ajar))
    cell = camera.focal / (np.linalg.norm(camera.place) - 1)
    hand = Hand(rng, tint(rng, 0.05))
    grip = random_grip(rng, hand.wrist, hand.side)
    if under_thumb:
        shown = np.isin(list(geometry.FACES), list(SHOWN[faces])).repeat(9)
        # Where a sticker's rounded corner cuts its diagonal.
        half = make.half_sticker - 0.29 * make.rounding
        square = half * np.array([(1, 1), (1, -1), (-1, -1), (-1, 1)])
        squares = np.array([camera.project(on_stickers(ajar, *each))[shown] for each in square])
        grip = hand.grip_over(rng, outline, cell, squares, under_thumb)
    behind, before = hand.limbs(outline, cell, grip)

    # The hand takes its brightness from the cube's, so the cube is drawn first and set aside.
    table = background(rng, tuple(camera.size.tolist()))
    alone = np.full_like(table, np.nan)
    white = draw_cube(rng, alone, camera, cube, make, ajar)
    picture = np.where(np.isnan(alone), draw_limbs(table, behind, white), alone)
    picture = draw_limbs(picture, before, white)
    covered = np.any([limb.covers(middles) for limb in before], 0)
    stickers = stickers_seen(camera.place, middles, covered)
    return Shot(develop(rng, picture, white), camera.project(OUTLINES[faces]), stickers)


def renumbered(shot: Shot, hold: str) -> Shot:
    """A shot of a cube that was rotated by `hold`, with its facelets numbered as before that."""
    source = Algorithm.parse(hold).permutation
    stickers = (each._replace(facelet=source[each.facelet]) for each in shot.stickers)
    return replace(shot, stickers=tuple(sorted(stickers)))


def pair(
    seed: int, cube: Cube | None = None, second: Cube | None = None, *, size: int = 3
) -> tuple[Cube, list[Shot]]:
    """A cube and its two photos. `second` stands in for it in the second photo."""
    rng = np.random.default_rng(seed)
    scrambled, make = random_cube(rng, size), random_make(rng)
    cube = cube or scrambled
    over = str(rng.choice(["x z2", "x2 y'", "x2 z"]))
    first = shoot(rng, cube, make)
    return cube, [first, renumbered(shoot(rng, (second or cube).apply(over), make), over)]


def six_faces(seed: int, cube: Cube | None = None, *, size: int = 3) -> tuple[Cube, list[Shot]]:
    """A cube and a photo of each face, in any order."""
    rng = np.random.default_rng(seed)
    scrambled, make = random_cube(rng, size), random_make(rng)
    cube = cube or scrambled
    turns = rng.permutation(["y y'", "y", "y2", "y'", "x", "x'"]).tolist()
    side = 160 * max(3, cube.size)
    return cube, [
        renumbered(shoot(rng, cube.apply(each), make, faces=1, side=side), each) for each in turns
    ]


def view(seed: int, faces: int) -> tuple[Cube, Shot]:
    """A cube in a hand, and a photo of 1, 2 or 3 faces: F; F and R; U, R and F."""
    rng = np.random.default_rng([seed, faces])
    cube, make = random_cube(rng), random_make(rng)
    return cube, shoot_in_hand(rng, cube, make, faces)


def with_thumb(seed: int, faces: int = 3) -> tuple[Cube, Shot]:
    """As `view`, with a thumb that wholly covers one or two stickers."""
    rng = np.random.default_rng([seed, faces, 1])
    cube, make = random_cube(rng), random_make(rng)
    return cube, shoot_in_hand(rng, cube, make, faces, under_thumb=int(rng.integers(1, 3)))


def mix(seed: int, cube: Cube | None = None) -> tuple[Cube, list[Shot]]:
    """A cube and 2 to 12 photos of one, two or three faces each, which show all six faces."""
    rng = np.random.default_rng([seed, 6])
    scrambled, make = random_cube(rng), random_make(rng)
    cube = cube or scrambled

    def faces_in(hold: Algorithm, faces: int) -> set[int]:
        return {hold.permutation[9 * geometry.FACES.index(face)] // 9 for face in SHOWN[faces]}

    odds, plan, missing = rng.dirichlet([1.5] * 3), [], set(range(6))
    while missing:
        faces = int(rng.choice([1, 2, 3], p=odds))
        tried = (rotations()[each] for each in rng.permutation(24)[: rng.choice([3, 24])])
        hold = max(tried, key=lambda each: len(faces_in(each, faces) & missing))
        if faces_in(hold, faces) & missing:
            plan.append((hold, faces))
            missing -= faces_in(hold, faces)
    for _ in range(rng.choice([0, 0, 0, 1, 1, 2, 3, 6])):
        plan.append((rotations()[rng.integers(24)], int(rng.integers(1, 4))))
    shots = []
    for hold, faces in (plan[each] for each in rng.permutation(len(plan))):
        take = shoot_in_hand if rng.random() < 0.7 else shoot
        shots.append(renumbered(take(rng, cube.apply(hold), make, faces=faces), str(hold)))
    return cube, shots


def other_size(seed: int, layers: int, *, face_on: bool = False, faces: int = 3) -> bytes:
    """A photo of 1, 2 or 3 faces of a cube that isn't 3x3x3. `face_on` means one face."""
    rng = np.random.default_rng(seed)
    cube, make = random_cube(rng, layers), random_make(rng)
    return shoot(rng, cube, make, faces=1 if face_on else faces).jpeg


def no_cube(seed: int) -> bytes:
    rng = np.random.default_rng(seed)
    return develop(rng, background(rng, (720, 540)), 0.8)


def as_a_phone_saves(jpeg: bytes, path: Path) -> None:
    """Enlarges a photo to 12 megapixels, with the grain that makes such a file slow to decode."""
    import pillow_heif

    pillow_heif.register_heif_opener()
    image = Image.open(io.BytesIO(jpeg))
    pixels = np.asarray(image.resize([side * 4032 // max(image.size) for side in image.size]))
    grain = np.random.default_rng(0).integers(0, 7, (*pixels.shape[:2], 1), np.uint8)
    image = Image.fromarray(np.minimum(pixels, 249) + grain)
    quality = 72 if path.suffix == ".heic" else 92
    image.save(path, quality=quality, tile_size=512, enc_params={"preset": "ultrafast"})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Writes a seed's pair, and prints its colours.")
    parser.add_argument("seed", type=int)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--large", choices=["jpg", "heic"], help="save 12 megapixels like this")
    arguments = parser.parse_args()
    rendered, shots = pair(arguments.seed)
    for number, shot in enumerate(shots, 1):
        path = arguments.folder / f"rendered-{number}.{arguments.large or 'jpg'}"
        if arguments.large:
            as_a_phone_saves(shot.jpeg, path)
        else:
            path.write_bytes(shot.jpeg)
    print(rendered)
