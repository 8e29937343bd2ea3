"""Renders videos from a seed, in which a person shows a cube to a fixed camera.

A seed chooses the cube, the room and its lamp, the hands, the camera and the style of the tour.

    python benchmarks/scan_video.py SEED FILE.y4m
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from scan_hand import Hand, Limb, lay_over, random_grip
from scan_raster import BRIGHTEST, Lens, Lighting, Model, encode
from scan_render import (
    ALL_CORNERS,
    MIDDLES,
    Sticker,
    background,
    random_cube,
    random_make,
    stickers_seen,
    tint,
    turn,
)
from scan_tour import STYLES, Tour, ease, rotation

from unshuffle.cube import Cube
from unshuffle.cube.model.geometry import FACES
from unshuffle.cube.moves import FACE_MOVES

TURNS = {str(move): move for move in FACE_MOVES}


class Wobble:
    """Smooth noise in time, with a standard deviation of `spread`."""

    def __init__(self, rng: np.random.Generator, spread, hertz: tuple[float, float]) -> None:
        self.height = np.array(spread) * 0.5**0.5
        self.speeds = 2 * np.pi * rng.uniform(*hertz, (4, len(spread)))
        self.phases = rng.uniform(0, 2 * np.pi, self.speeds.shape)

    def __call__(self, time: float) -> np.ndarray:
        return self.height * np.sin(self.speeds * time + self.phases).sum(0)


class Grips:
    """A hand's grips in time. It lets go between them, and some lay the thumb over stickers."""

    def __init__(self, rng: np.random.Generator, hand: Hand, seconds: float, clumsy: float) -> None:
        self.hand, self.times, self.grips = hand, [-rng.random()], []
        while self.times[-1] < seconds + 1:
            grip, lasts = random_grip(rng, hand.wrist, hand.side), rng.uniform(1, 2.5)
            if rng.random() < clumsy:
                grip[0, 1], lasts = rng.uniform(1.1, 2.2), rng.uniform(0.7, 1.4)
            self.grips.append(grip)
            self.times.append(self.times[-1] + lasts)

    def at(self, time: float) -> np.ndarray:
        now = int(np.searchsorted(self.times, time, "right")) - 1
        old, new = self.grips[max(now - 1, 0)], self.grips[now]
        part = ease((time - self.times[now]) / 0.45)
        return old + part * (new - old) - (0, 0.6 * np.sin(np.pi * part), 0)


class Sensor:
    """What a camera makes of the light. Its exposure and white balance drift."""

    def __init__(self, rng: np.random.Generator, size: tuple[int, int]) -> None:
        self.shutter = 1 / np.exp(rng.uniform(np.log(25), np.log(100)))
        self.gain = tint(rng, 0.15) * rng.uniform(0.55, 1.25)
        self.drift = Wobble(rng, rng.uniform(0.4, 1) * np.array([0.22, 0.08, 0.025]), (0.03, 0.3))
        vivid = rng.uniform(0.85, 1.12)
        self.mix = vivid * np.eye(3) + (1 - vivid) * np.array([0.25, 0.65, 0.1])
        self.softness = rng.uniform(0.5, 1.2) * max(size) / 480
        self.contrast = rng.uniform(0, 0.4)
        grain = rng.standard_normal((size[1] + 64, size[0] + 64, 3), np.float32)
        grain = cv2.GaussianBlur(grain + grain[..., :1][::-1], (3, 3), 0.6)
        self.grain = np.rint(grain * rng.uniform(1, 6) / grain.std()).astype(np.int8)
        self.quality = int(rng.integers(55, 90))

    def develop(self, rng: np.random.Generator, picture: np.ndarray, time: float) -> np.ndarray:
        bright, warm, green = self.drift(time)
        gain = self.gain * np.exp(bright + np.array([warm, green, -warm]))
        tone = np.minimum(BRIGHTEST * np.linspace(0, 1, 256)[:, None] ** 2 * gain, 1) ** (1 / 2.2)
        tone += self.contrast * tone * (1 - tone) * (2 * tone - 1)
        picture = cv2.cvtColor(picture, cv2.COLOR_RGBA2RGB)
        picture = cv2.LUT(picture, np.rint(255 * tone[None]).astype(np.uint8))
        picture = cv2.GaussianBlur(cv2.transform(picture, self.mix), (0, 0), self.softness)
        (top, left), (height, width) = rng.integers(64, size=2), picture.shape[:2]
        grain = self.grain[top : top + height, left : left + width]
        picture = cv2.cvtColor(cv2.add(picture, grain, dtype=cv2.CV_8U), cv2.COLOR_RGB2BGR)
        jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, self.quality])[1]
        return cv2.cvtColor(cv2.imdecode(jpeg, cv2.IMREAD_COLOR), cv2.COLOR_BGR2RGB)


def room(rng: np.random.Generator, size: tuple[int, int], skin: np.ndarray) -> np.ndarray:
    """What lies behind the cube, out of focus. A webcam sees the person there too."""
    picture = background(rng, size)
    if rng.random() < 0.5:
        head = min(size) * rng.uniform(0.25, 0.4)
        neck = np.array(size) * rng.uniform([0.25, 0.35], [0.75, 0.6])
        shirt = 0.5 * rng.random(3) ** 2
        hair = rng.uniform(0.1, 1) ** 3 * np.array([0.2, 0.12, 0.06])
        parts = [
            (0, 1.9, 2.7, 3.8, shirt),
            (0, 0, 0.5, 0.6, 0.4 * skin),
            (0, -0.85, 1.1, 1.2, hair),
            (0, -0.65, 0.92, 1.15, 0.6 * skin),
            (0, -0.35, 0.3, 0.07, skin * (0.4, 0.2, 0.2)),
            *((x, -0.78, 0.17, 0.08, 0.1 * skin) for x in (-0.19, 0.19)),
        ]
        for x, y, width, height, paint in parts:
            box = (neck + head * np.array([x, y]), (head * width, head * height), 0)
            cv2.ellipse(picture, box, paint.tolist(), -1)
    return cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.3, 3) * max(size) / 480)


def smear(picture: np.ndarray, path: np.ndarray) -> np.ndarray:
    """Blurs along a straight path, given in pixels."""
    reach = int(min(abs(path).max() / 2 + 1, 20))
    if np.hypot(*path) < 1.5:
        return picture
    kernel = np.zeros((2 * reach + 1, 2 * reach + 1), np.float32)
    x, y = np.rint(np.linspace(-path / 2, path / 2, 41)).clip(-reach, reach).astype(int).T + reach
    np.add.at(kernel, (y, x), 1 / 41)
    return cv2.filter2D(picture, -1, kernel)


class Instant(NamedTuple):
    """`angle` is how far the layer has turned clockwise from where `cube` has it."""

    cube: Cube
    pose: np.ndarray
    place: np.ndarray
    angle: float


class Video:
    """`start` is the cube in the first frame, and `cube` in the last, with the same centres.

    Where a layer is turned, `turning` is the range of frames that show it on its way, and
    `turned_at` the first of them. By frame `shown_by`, every face of `cube` has been held up.
    """

    def __init__(self, seed: int, cube: Cube | None, turn: str | None, fps: int, side: int) -> None:
        if turn is not None and turn not in TURNS:
            raise ValueError(f"{turn!r} is not a face move, such as R, U' or F2.")
        rng = np.random.default_rng([seed, 30])
        scrambled, make = random_cube(rng), random_make(rng)
        self.seed, self.fps, self.style = seed, fps, STYLES[seed % 3]
        self.start = cube or scrambled
        self.cube = self.start.apply(turn) if turn else self.start
        # Even, as video formats halve the colour planes.
        self.size = (side // 2 * 2, side * 3 // 8 * 2)[:: rng.choice([1, -1])]
        self._lens = Lens(self.size, side * rng.uniform(0.7, 1.3))
        radius = min(self.size) * rng.uniform(0.2, 0.38)
        self._distance = 2.5 * np.hypot(1, self._lens.focal / radius)
        self._room_to_move = np.divide(self.size, 2) - 1.05 * radius
        self._way_out = np.divide(self.size, 2) + 1.25 * radius
        self._offset = rng.uniform(-0.4, 0.4, 2)
        self._wander = Wobble(rng, [0.25, 0.25, 0.05], (0.04, 0.35))
        self._shake = Wobble(rng, rng.uniform(0.3, 1) * np.repeat([0.04, 0.015], 3), (1, 6))
        self._light = Lighting(rng, np.array([0, 0, -self._distance]))
        self._sensor = Sensor(rng, self.size)

        hands = [Hand(rng, self._light.white, encode)]
        hands[0].wrist = np.pi / 2 + rng.uniform(-1.2, 1.2)
        if rng.random() < 0.5:
            hands = hands[0].and_the_other(rng)
        lit = room(rng, self.size, hands[0].skin) * self._light.white
        self._room = encode(cv2.cvtColor(lit, cv2.COLOR_RGB2RGBA))
        face = int(rng.integers(6))
        self._ajar = rng.choice([0, rng.normal(0, 0.03)])
        if turn:
            face = FACES.index(turn[0])
        self._angle = (0, 1, 2, -1)[TURNS[turn].quarters] * np.pi / 2 if turn else 0
        self._models = {each: Model(each, make, face) for each in {self.start, self.cube}}

        self._tour = tour = Tour(rng, self.style, face if turn else None)
        self._grips = [Grips(rng, hand, tour.seconds, 0.25 / len(hands)) for hand in hands]
        self._count, self.shown_by = int(tour.seconds * fps), int(tour.shown_by * fps)
        self.turning = tour.turning and range(*(int(time * fps) + 1 for time in tour.turning))
        self.turned_at = None if self.turning is None else self.turning.start

    def __len__(self) -> int:
        return self._count

    def frames(self) -> Iterator[np.ndarray]:
        return map(self.frame, range(len(self)))

    def frame(self, index: int) -> np.ndarray:
        """As RGB bytes, with the shape (height, width, 3)."""
        time, shutter = index / self.fps, self._sensor.shutter
        cube, pose, place, _ = self._instant(time)
        opens, closes = (self._instant(time + half * shutter, cube) for half in (-0.5, 0.5))
        cell = self._lens.focal / (np.linalg.norm(place) - 1)
        swing = np.linalg.norm(cv2.Rodrigues(closes.pose @ opens.pose.T)[0])
        swing += abs(closes.angle - opens.angle)
        count = int(min(1 + swing * 2.2 * cell / (2 * self._sensor.softness), 6))
        times = time + shutter * ((np.arange(count) + 0.5) / count - 0.5)
        instants = [(now.pose, now.angle) for now in (self._instant(each, cube) for each in times)]

        held = np.zeros_like(self._room)
        behind, before = self._limbs(time, pose, place)
        for limb in behind:
            limb.draw(held)
        self._models[cube].draw(held, self._lens, self._light, place, instants)
        for limb in before:
            limb.draw(held)
        start, end = self._lens.project(np.array([opens.place, closes.place]))
        picture = self._room.copy()
        lay_over(picture, smear(held, end - start))
        return self._sensor.develop(np.random.default_rng([self.seed, index]), picture, time)

    def stickers(self, index: int) -> tuple[Sticker, ...]:
        """A frame's stickers, in or out of the picture.

        They are `start`'s before the turn and `cube`'s after it. During it there are none.
        """
        if index in (self.turning or ()):
            return ()
        cube, pose, place, angle = self._instant(index / self.fps)
        axis = self._models[cube].axis
        points = np.where(MIDDLES @ axis[:, None] > 0.5, MIDDLES @ turn(axis, angle), MIDDLES)
        pixels = self._lens.project(points @ pose.T + place)
        before = self._limbs(index / self.fps, pose, place)[1]
        covered = np.any([limb.covers(pixels) for limb in before], 0)
        return stickers_seen(-place @ pose, pixels, covered)

    def _instant(self, time: float, cube: Cube | None = None) -> Instant:
        moment, shake, wander = self._tour.at(time), self._shake(time), self._wander(time)
        cube = cube or (self.cube if moment.turned == 1 else self.start)
        angle = self._ajar + self._angle * (moment.turned - (cube != self.start))
        pixels = (self._offset + wander[:2]).clip(-1, 1) * self._room_to_move
        pixels = pixels * max(0, 1 - abs(moment.aside).max()) + moment.aside * self._way_out
        place = self._distance * np.exp(wander[2]) * np.r_[pixels / self._lens.focal, -1]
        # People turn a face toward the lens, wherever in the picture they hold the cube.
        aim = np.array([pixels[1], -pixels[0], 0]) / self._lens.focal
        return Instant(cube, rotation(aim + shake[3:]) @ moment.pose, place + shake[:3], angle)

    def _limbs(self, time: float, pose: np.ndarray, place: np.ndarray) -> tuple[list[Limb], ...]:
        corners = self._lens.project(ALL_CORNERS @ pose.T + place)
        cell = self._lens.focal / (-place[2] - 1)
        behind, before = [], []
        for grips in self._grips:
            far, near = grips.hand.limbs(corners, cell, grips.at(time))
            behind += far
            before += near
        return behind, before


def video(
    seed: int, cube: Cube | None = None, *, turn: str | None = None, fps: int = 5, side: int = 480
) -> Video:
    """`cube` is the cube at the start, and `turn` a face move made during the first tour."""
    return Video(seed, cube, turn, fps, side)


def write_camera_file(video: Video, path: str | Path) -> None:
    """Writes a file for Chromium's --use-file-for-fake-video-capture, which plays it in a loop.

    Chromium takes a Y4M file's frame rate from its header, but plays any MJPEG at 30 a second.
    """
    if Path(path).suffix != ".y4m":
        raise ValueError(f"Chromium tells the format by the name, so {path} must end in .y4m.")
    width, height = video.size
    with Path(path).open("wb") as file:
        file.write(f"YUV4MPEG2 W{width} H{height} F{video.fps}:1 Ip A1:1 C420jpeg\n".encode())
        for frame in video.frames():
            file.write(b"FRAME\n" + cv2.cvtColor(frame, cv2.COLOR_RGB2YUV_I420).tobytes())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Writes a video, and prints its last colours.")
    parser.add_argument("seed", type=int)
    parser.add_argument("file", type=Path, help="ends in .y4m")
    parser.add_argument("--turn", choices=TURNS, metavar="MOVE", help="turn a layer meanwhile")
    parser.add_argument("--fps", type=int, default=5)
    parser.add_argument("--side", type=int, default=480, help="the longer side, in pixels")
    arguments = parser.parse_args()
    rendered = video(arguments.seed, turn=arguments.turn, fps=arguments.fps, side=arguments.side)
    try:
        write_camera_file(rendered, arguments.file)
    except (OSError, ValueError) as error:
        parser.error(str(error))
    print(rendered.cube)
