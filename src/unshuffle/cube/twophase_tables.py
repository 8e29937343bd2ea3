"""The tables of the two-phase solver. kernels/cube/pruning.h says what their parts hold."""

import ctypes
from ctypes import c_int32, c_uint8, c_void_p
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from unshuffle.cube import geometry
from unshuffle.cube.algorithm import Algorithm, symmetries
from unshuffle.cube.moves import FACE_MOVES
from unshuffle.cube.pieces import Pieces, pieces_moved_by
from unshuffle.engine import native
from unshuffle.engine.driver import Job
from unshuffle.engine.table import Recipe, Table
from unshuffle.limits import Limits

VERSION = 3
COORDINATES_BYTES = 1 << 19


class KernelCube(ctypes.Structure):
    _fields_ = (("corners", c_uint8 * 8), ("edges", c_uint8 * 12))

    @classmethod
    def of(cls, pieces: Pieces) -> Self:
        placed = zip(pieces.corners + pieces.edges, pieces.twists + pieces.flips, strict=True)
        return cls.from_buffer_copy(bytes([piece + 16 * turn for piece, turn in placed]))


class KernelTable(ctypes.Structure):
    _fields_ = (
        ("memory", c_void_p),
        ("ball_bytes", c_int32),
        ("fringe_bytes", c_int32),
        ("phase2_bytes", c_int32),
        ("phase1_radius", c_int32),
        ("phase2_radius", c_int32),
    )


class Build(native.Request):
    start = "unshuffle_build_two_phase"
    _fields_ = (
        ("table", KernelTable),
        ("moves", KernelCube * 18),
        ("symmetries", KernelCube * 16),
        ("next_axis", KernelCube),
        ("phase2_slots", c_int32),
        ("threads", c_int32),
    )


@dataclass(frozen=True)
class Shape:
    """How far a table reaches from the goal of each phase, and the bytes that each part gets."""

    name: str
    summary: str
    parts: tuple[int, int, int]
    radii: tuple[int, int]
    phase2_slots: int
    large: bool = False

    @cached_property
    def recipe(self) -> Recipe:
        size = COORDINATES_BYTES + sum(self.parts)
        scratch = 20 * self.phase2_slots
        return Recipe(self.name, VERSION, size, self.fill, self.summary, self.large, scratch)

    def over(self, table: Table) -> KernelTable:
        return KernelTable(table.address, *self.parts, *self.radii)

    def fill(self, table: Table, limits: Limits) -> list[list[int]]:
        """Builds the table. Returns, for each phase, how many positions lie at each distance."""
        request = Build(
            self.over(table),
            tuple(_kernel_cube(move.permutation) for move in FACE_MOVES),
            tuple(map(_kernel_cube, _symmetries())),
            _kernel_cube(Algorithm.parse("x y").permutation),
            self.phase2_slots,
            limits.threads,
        )
        return Job(request, limits, f"Building {self.name}").run()


def _kernel_cube(permutation: bytes) -> KernelCube:
    return KernelCube.of(pieces_moved_by(permutation))


def _symmetries() -> list[bytes]:
    """Those that keep the U-D axis: eight rotations, and then each in a mirror."""
    up, down = (geometry.piece(face)[0] for face in "UD")
    return [symmetry for symmetry in symmetries() if symmetry[up] in (up, down)]


SMALL = Shape(
    "cube-small",
    "Two-phase solver; built on first use",
    parts=(12_000_000, 8_000_000, 11_200_000),
    radii=(7, 10),
    phase2_slots=3_000_000,
)
LARGE = Shape(
    "cube-large",
    "Two-phase solver, faster",
    parts=(160_000_000, 96_000_000, 192_000_000),
    radii=(8, 11),
    phase2_slots=16_000_000,
    large=True,
)
