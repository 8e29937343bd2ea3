"""How a person turns a cube before a camera to show all of it: poses, and the times they are held.

Axis 0 points to the picture's right, 1 up and 2 at the camera. A pose is the matrix that takes the
cube's own axes to these.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from scan_render import NORMALS, turn, unit

STYLES = ("face after face", "corner to corner", "tumbling")
DECENT = 0.55
"""A round goes on until each face has been held with this cosine to the camera."""
LONGEST = 30
SHORTEST = 15
"""In seconds."""

_X, _Y, _Z = (turn(axis, np.pi / 2) for axis in np.eye(3))
_CORNER_FIRST = turn([1, 0, 0], np.arctan(0.5**0.5)) @ turn([0, 1, 0], -np.pi / 4)


@dataclass(frozen=True)
class Moment:
    """`aside` is 1 where the cube has just left the picture, and `turned` 1 after a layer turn."""

    pose: np.ndarray
    aside: np.ndarray
    turned: float


def ease(part: float) -> float:
    """The minimum-jerk curve, which is how a hand moves from rest to rest."""
    part = min(max(part, 0), 1)
    return part**3 * (10 - 15 * part + 6 * part**2)


def rotation(vector: np.ndarray) -> np.ndarray:
    return cv2.Rodrigues(np.asarray(vector, float))[0]


def face_after_face(rng: np.random.Generator, hold: np.ndarray) -> Iterator[np.ndarray]:
    x, y = (each if rng.random() < 0.5 else each.T for each in (_X, _Y))
    steps = [[y, y, y, x, x @ x], [y, x, y, x, y], [x, x, x, y, y @ y]][rng.integers(3)]
    habit = rng.normal(0, 0.1, 3)
    for step in [np.eye(3), *steps]:
        hold = step @ hold
        yield rotation(habit + rng.normal(0, 0.1, 3)) @ hold


def corner_to_corner(rng: np.random.Generator, hold: np.ndarray) -> Iterator[np.ndarray]:
    steps = [[_Y @ _Y, _X @ _X, _Y @ _Y], [_Y, _Y, _X @ _X, _Y], [_X @ _Z @ _Z, _Y, _X, _X]]
    roll = rng.normal(0, 0.3)
    for step in [np.eye(3), *steps[rng.integers(3)]]:
        hold = step @ hold
        yield rotation(rng.normal([0, 0, roll], 0.1)) @ _CORNER_FIRST @ hold


def tumbling(rng: np.random.Generator, pose: np.ndarray, held: list) -> Iterator[np.ndarray]:
    """Free rotations from `pose`, until they have shown the faces that the poses `held` did not."""
    missing = np.ones(6, bool)
    for each in held:
        missing &= NORMALS @ each[2] < DECENT
    while missing.any():
        steps = unit(rng.normal(0, [1, 1, 0.4], (6, 3))) * rng.uniform(0.9, 1.7, (6, 1))
        options = [rotation(step) @ pose for step in steps]
        pose = max(options, key=lambda each: (NORMALS @ each[2])[missing].max())
        missing &= NORMALS @ pose[2] < DECENT
        yield pose


def squared_up(pose: np.ndarray) -> np.ndarray:
    """A pose near this one in which the cube's axes lie along the camera's."""
    square, left = np.zeros((3, 3)), abs(pose)
    for _ in range(2):
        row, column = np.unravel_index(left.argmax(), (3, 3))
        square[row, column] = np.sign(pose[row, column])
        left[row], left[:, column] = -1, -1
    last = abs(square).sum(1).argmin()
    square[last] = np.cross(square[last - 2], square[last - 1])
    return square


class Tour:
    """Two rounds of all six faces or more, after part of one and a turn if `turned_face` is given.

    `turning` is when that turn begins and ends, and `shown_by` when the first full round ends.
    """

    def __init__(self, rng: np.random.Generator, style: str, turned_face: int | None) -> None:
        self._rng, self.style = rng, style
        self._pace = rng.uniform(0.85, 1.25)
        aside = self._way_out(1) if rng.random() < 0.4 else np.zeros(2)
        self._times = [0.0]
        self._moments = [Moment(rotation(rng.normal(0, 2, 3)), aside, 0)]
        turning = None
        if turned_face is not None:
            first = self._round()
            for pose in first[: rng.integers(len(first) // 2, len(first))]:
                self._show(pose)
            turning = self._turn_layer(turned_face)
        ends = []
        while len(ends) < 2 or self._times[-1] < SHORTEST:
            for pose in self._round():
                self._show(pose)
            ends.append(self._times[-1])
        hurry = min(1, LONGEST / self._times[-1])
        self.times = hurry * np.array(self._times)
        self.seconds, self.shown_by = float(self.times[-1]), hurry * ends[0]
        self.turning = None if turning is None else (hurry * turning[0], hurry * turning[1])

    def at(self, time: float) -> Moment:
        after = int(np.searchsorted(self.times, time).clip(1, len(self.times) - 1))
        start, end = self._moments[after - 1 : after + 1]
        part = ease((time - self.times[after - 1]) / (self.times[after] - self.times[after - 1]))
        swing = cv2.Rodrigues(end.pose @ start.pose.T)[0][:, 0]
        return Moment(
            rotation(part * swing) @ start.pose,
            start.aside + part * (end.aside - start.aside),
            start.turned + part * (end.turned - start.turned),
        )

    def _round(self) -> list[np.ndarray]:
        pose, held = self._moments[-1].pose, []
        if self.style == "face after face":
            held = list(face_after_face(self._rng, squared_up(pose)))
        elif self.style == "corner to corner":
            held = list(corner_to_corner(self._rng, squared_up(_CORNER_FIRST.T @ pose)))
        return [*held, *tumbling(self._rng, held[-1] if held else pose, held)]

    def _go(self, seconds: float, pose: np.ndarray, aside: np.ndarray | None = None) -> None:
        self._times.append(self._times[-1] + seconds * self._pace)
        aside = np.zeros(2) if aside is None else aside
        self._moments.append(Moment(pose, aside, self._moments[-1].turned))

    def _way_out(self, how_far: float) -> np.ndarray:
        way = self._rng.normal([0, -0.7], 1)
        return how_far * way / abs(way).max()

    def _show(self, pose: np.ndarray) -> None:
        rng, last = self._rng, self._moments[-1].pose
        if rng.random() < 0.12:
            aside = self._way_out(rng.choice([0.5, 0.65, 1.1]))
            self._go(0.5, last, aside)
            self._go(rng.uniform(0.1, 0.5), last, aside)
        angle = np.linalg.norm(cv2.Rodrigues(pose @ last.T)[0])
        self._go((0.35 + 0.27 * angle) * rng.uniform(0.85, 1.25), pose)
        pauses = dict(zip(STYLES, [(0.5, 1.0), (0.7, 1.4), (0.2, 0.6)], strict=True))
        self._go(rng.uniform(*pauses[self.style]), rotation(rng.normal(0, 0.03, 3)) @ pose)

    def _turn_layer(self, face: int) -> tuple[float, float]:
        pose = self._moments[-1].pose
        normal = pose @ NORMALS[face]
        if normal[2] < -0.3:
            # Nobody turns a layer at the back of the cube unseen: bring it round to the side.
            pose = rotation(unit(np.cross(normal, [0, 0.01, 1])) * np.arcsin(-normal[2])) @ pose
            self._go(0.6, pose)
        start = self._times[-1]
        self._times.append(start + self._rng.uniform(0.9, 1.3))
        self._moments.append(Moment(pose, np.zeros(2), 1))
        return start, self._times[-1]
