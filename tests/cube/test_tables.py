import ctypes
import random
from dataclasses import replace

from unshuffle import cube
from unshuffle.cube.model.pieces import pieces_of
from unshuffle.cube.scrambling import random_cube
from unshuffle.cube.solvers import two_phase
from unshuffle.cube.solvers.two_phase_tables import COORDINATES_BYTES, SMALL, KernelCube
from unshuffle.engine import native, store
from unshuffle.engine.table import Table
from unshuffle.limits import Limits
from unshuffle.tracker import Tracker

TINY = replace(SMALL, name="cube-tiny", parts=(128_000, 64_000, 64_000), depths=(5, 6), large=True)


def coset_of(kernel_cube):
    coset = (ctypes.c_int32 * 3)()
    native.library().unshuffle_coset_of(ctypes.byref(kernel_cube), coset)
    return tuple(coset)


def test_published_depth_counts():
    table = Table.blank(SMALL.recipe.size)
    assert SMALL.fill(table, Tracker(Limits(threads=2))) == [
        [1, 4, 50, 592, 7156, 87236, 1043817, 12070278],
        [1, 10, 67, 456, 3079, 19948, 123074, 736850, 4185118, 22630733],
    ]
    assert table.bytes == store.cache().open(SMALL.recipe, Tracker(Limits(threads=1))).bytes


def test_every_coordinate_survives_a_round_trip():
    example = KernelCube()
    for number in range(2187):
        coset = (number, number % 2048, number % 495)
        native.library().unshuffle_cube_in(native.int32s(coset), ctypes.byref(example))
        assert coset_of(example) == coset
        assert sum(corner >> 4 for corner in example.corners) % 3 == 0
        assert sum(edge >> 4 for edge in example.edges) % 2 == 0


def test_the_subgroup_is_coset_zero():
    def coset_after(moves):
        return coset_of(KernelCube.of(pieces_of(cube.Cube.parse(moves).colours)))

    assert coset_after("U R2 D' F2 L2 U2 B2") == (0, 0, 0)
    assert coset_after("U R2 D' F R") == coset_after("F R") != coset_after("R F")


def test_a_damaged_large_table_gives_no_wrong_answer_and_no_false_proof(monkeypatch):
    monkeypatch.setattr(two_phase, "LARGE", TINY)
    table = store.cache().open(TINY.recipe, Tracker())
    chance = random.Random(0)
    scrambled = random_cube(chance)
    try:
        for damage in (chance.randbytes, bytes, lambda size: b"\xff" * size):
            table.bytes[COORDINATES_BYTES:] = damage(sum(TINY.parts))
            solution = cube.solve(scrambled, tables="large", max_length=23, time=60)
            assert scrambled.apply(solution.moves).is_solved
            near = cube.solve("R U F' D2 L B' U2 R'", tables="large")
            assert (near.length, near.optimal) == (8, True)
    finally:
        store.cache().remove(TINY.name)
