import json
import math
import random
import threading
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from unshuffle import LimitError, ParseError, cube
from unshuffle.cube import Algorithm, Cube
from unshuffle.cube.model import geometry
from unshuffle.cube.model.pieces import pieces_moved_by, pieces_of
from unshuffle.cube.moves import FACE_MOVES
from unshuffle.cube.scrambling import random_cube
from unshuffle.cube.solvers import optimal, optimal_tables, prefixes
from unshuffle.engine import resources, store
from unshuffle.engine.table import Table
from unshuffle.limits import Limits
from unshuffle.tracker import Tracker
from unshuffle.twisty.permutations import compose, invert

SUPERFLIP = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2"
# Laid out as the large tables are: one bit an entry, with the pairing of the slice's edges.
ONE_BIT = replace(optimal_tables.LARGE, name="cube-optimal-one-bit", separations=1, radius=8)


def scrambles(count, length, seed=0):
    chance = random.Random(seed)
    for _ in range(count):
        yield Algorithm(
            Algorithm(tuple(chance.choices(FACE_MOVES, k=40))).simplify().moves[:length]
        )


def shortest(moves, **options):
    return cube.solve(Cube().apply(moves), method="optimal", **options)


def test_published_depth_counts():
    table = Table.blank(optimal_tables.SMALL.recipe.size)
    assert optimal_tables.SMALL.fill(table, Tracker(Limits(threads=2))) == [
        *(1, 4, 50, 592, 7156, 87236, 1043817, 12070278, 124946368, 821605960, 1199128738),
        *(58202444, 476),
    ]
    assert (
        table.bytes
        == store.cache().open(optimal_tables.SMALL.recipe, Tracker(Limits(threads=1))).bytes
    )


@pytest.mark.parametrize(
    ("moves", "length"),
    [
        ("R U R' U' R' F R2 U' R' U' R U R' F'", 11),  # the T permutation, with its U turn
        ("F L F U' R U F2 L2 U' L' B D' B' L2 U", 15),  # the cube in a cube
        ("U2 D2 F2 B2 L2 R2", 6),  # the pons asinorum
        ("U D' R L' F B' U D'", 8),  # six spots
        ("", 0),
    ],
)
def test_published_lengths(moves, length):
    solution = shortest(moves)
    assert (solution.length, solution.optimal, solution.lower_bound) == (length, True, length)


def test_reference_lengths(data):
    for row in (data / "cube/optimal.tsv").read_text().splitlines()[1:6]:
        moves, length = row.split("\t")
        assert shortest(moves).length == int(length)


def test_all_answers_agree_with_a_search_from_both_ends():
    halves = {}
    for length in range(4):
        for prefix in prefixes.canonical_prefixes(length, geometry.FACES):
            half = Algorithm(tuple(FACE_MOVES[move] for move in prefix))
            halves.setdefault(half.permutation, []).append(prefix)
    for moves in [
        "U2 D2 F2 B2 L2 R2",
        "R2 U2 R2 U2 R2 U2",
        "U D R2 L2",
        "U D",
        "R",
        *map(str, scrambles(3, 6)),
    ]:
        undone = Algorithm.parse(moves).inverse().permutation
        whole = [
            first + last
            for permutation, firsts in halves.items()
            for last in halves.get(compose([invert(permutation), undone]), [])
            for first in firsts
        ]
        least = min(map(len, whole))
        expected = {
            " ".join(str(FACE_MOVES[move]) for move in prefixes.in_canonical_order(each))
            for each in whole
            if len(each) == least
        }
        assert sorted(shortest(moves, all=True).solutions) == sorted(expected)


@pytest.mark.parametrize("table", [optimal_tables.SMALL, ONE_BIT], ids=lambda table: table.name)
def test_no_table_hides_an_answer(table, monkeypatch):
    """An entry that is too high would lose the scramble's own inverse."""
    monkeypatch.setattr(optimal, "SMALL_TABLE_MAX_LENGTH", 0)
    proved = 0
    for scramble in scrambles(150, 12):
        pieces = pieces_of(Cube().apply(scramble).colours)
        found = list(
            optimal.all_of_length(pieces, geometry.FACES, table, 12, Tracker(Limits(threads=2)))
        )
        assert all((scramble + each).permutation == geometry.IDENTITY for each in found)
        undoing = prefixes.in_canonical_order(map(FACE_MOVES.index, scramble.inverse()))
        proved += undoing in [tuple(map(FACE_MOVES.index, each)) for each in found]
    assert proved == 150


def test_a_bit_is_set_where_the_distance_is_within_the_radius():
    def entries(table, bits):
        """Of every 50th row, by row and flip."""
        memory = store.cache().open(table.recipe, Tracker()).bytes
        packed = np.frombuffer(memory, np.uint8, offset=optimal_tables.SYM_COORDINATES_BYTES)
        rows = packed.reshape(-1, optimal_tables.FLIPS * bits // 8, 1)[::50]
        return ((rows >> np.arange(0, 8, bits)) % 2**bits).ravel()

    within = entries(replace(ONE_BIT, name="cube-optimal-unpaired", pairings=1, radius=7), 1)
    assert within.any()
    assert np.array_equal(within, entries(optimal_tables.SMALL, 4) <= 7)


def depth_counts(separations, pairings, deepest):
    """By a plain search of what a large table sees, with no symmetry and no kernel."""

    def seen(permutation):
        pieces = pieces_moved_by(permutation)
        layers = [corner < 4 for corner in pieces.corners]
        if separations == 35:
            layers = [layer == layers[0] for layer in layers]
        slice_edges = [edge for edge in pieces.edges if edge >= 8]
        pairing = [pairings > 1 and (edge - slice_edges[0]) % 2 for edge in slice_edges]
        return *layers, *(edge < 8 for edge in pieces.edges), *pairing, pieces.twists, pieces.flips

    layer = {seen(geometry.IDENTITY): geometry.IDENTITY}
    known, counts = set(layer), [1]
    for _ in range(deepest):
        onward = (
            compose([permutation, move.permutation])
            for permutation in layer.values()
            for move in FACE_MOVES
        )
        layer = {key: each for each in onward if (key := seen(each)) not in known}
        known |= set(layer)
        counts.append(len(layer))
    return counts


@pytest.mark.parametrize(("separations", "pairings"), [(35, 3), (70, 1)])
def test_the_large_layouts_to_a_small_radius(separations, pairings, monkeypatch):
    """Only the pages of the few corner classes within reach are ever written."""
    layout = replace(optimal_tables.LARGE, separations=separations, pairings=pairings, radius=4)
    table = Table.blank(layout.recipe.size)
    assert layout.fill(table, Tracker(Limits(threads=2))) == depth_counts(separations, pairings, 4)

    def answers(moves, length, using):
        tracker, pieces = Tracker(Limits(threads=1)), pieces_of(Cube().apply(moves).colours)
        found = optimal.all_of_length(pieces, geometry.FACES, using, length, tracker)
        return set(found), tracker.nodes

    monkeypatch.setattr(optimal, "SMALL_TABLE_MAX_LENGTH", 0)
    monkeypatch.setitem(store.cache()._open, layout.recipe, table)
    published = [("U2 D2 F2 B2 L2 R2", 6), ("U D' R L' F B' U D'", 8), ("R U R' U R U2 R'", 7)]
    for moves, length in [*published, *((each, 8) for each in scrambles(100, 8))]:
        found, nodes = answers(moves, length, layout)
        assert found == answers(moves, length, optimal_tables.SMALL)[0] != set()
        assert nodes < 1_000_000  # a table that bounds nothing takes over 100 times as many
    for moves, length in published:
        assert answers(moves, length - 1, layout)[0] == set()


def test_two_phase_is_not_needed_for_the_answer(monkeypatch):
    """With symmetric cubes among them, whose prefixes are thinned."""
    moves = [
        "(R U R' U')3",
        "F2 U2 R2 F2 U2 R2 F2 U2 R2 U D'",
        "(U R2 L2 U' F2 B2)2",
        "(R L U D F B)2",
    ]
    moves += [
        "U D R L F B U' D' R' L'",
        "U D F2 B2 R L' U2 D2 F B",
        *map(str, scrambles(10, 12, seed=1)),
    ]
    with monkeypatch.context() as patch:
        patch.setattr(
            prefixes, "distinct_prefixes", lambda _, *rest: prefixes.canonical_prefixes(*rest)
        )
        lengths = [shortest(each).length for each in moves]

    def only_a_bound(pieces, faces, effort, tables, tracker):
        tracker.lower_bound = max(tracker.lower_bound, 3)
        return []

    monkeypatch.setattr(optimal.two_phase, "answers", only_a_bound)
    assert [shortest(each).length for each in moves] == lengths


def test_symmetric_cubes_have_fewer_prefixes():
    def count(moves):
        return len(prefixes.distinct_prefixes(pieces_of(Cube.parse(moves).colours), 3, "URFDLB"))

    # 75 is the published number of positions at distance 3, up to symmetry.
    assert (count(SUPERFLIP), count("R U F")) == (75, 3240)


def test_the_portable_kernel_repeats_the_vector_one(monkeypatch):
    def outcomes():
        return [
            (each.solutions, each.nodes)
            for each in (shortest(moves, all=True) for moves in scrambles(4, 13))
        ]

    first = outcomes()
    monkeypatch.setenv("UNSHUFFLE_PORTABLE", "1")
    assert outcomes() == first


@pytest.mark.parametrize(("threads", "expected"), [(None, [1, 3]), (1, [1])])
def test_a_long_proof_goes_on_with_every_core_unless_told(threads, expected, monkeypatch):
    used, iteration = [], optimal._iteration
    monkeypatch.setattr(optimal, "every_core", lambda: 3)
    monkeypatch.setattr(optimal, "NODES_BEFORE_EVERY_CORE", 20_000)
    monkeypatch.setattr(
        optimal, "_iteration", lambda *given: used.append(given[-1].threads) or iteration(*given)
    )
    assert shortest("F L F U' R U F2 L2 U' L' B D' B' L2 U", threads=threads).length == 15
    assert list(dict.fromkeys(used)) == expected


def test_the_bound_rises_until_a_cancel():
    cancel, bounds = threading.Event(), []

    def watch(progress):
        bounds.append(progress.lower_bound)
        if progress.lower_bound >= 15:
            cancel.set()

    with pytest.raises(LimitError) as caught:
        shortest(SUPERFLIP, progress=watch, cancel=cancel)
    best = caught.value.best
    assert all(one <= other for one, other in pairwise(filter(None, bounds)))
    assert (best.lower_bound, best.optimal) == (15, False)
    assert Cube.parse(SUPERFLIP).apply(best.moves).is_solved


def test_a_time_limit_gives_the_best_answer_and_the_bound(cli):
    done = cli("cube", "solve", SUPERFLIP, "--method", "optimal", "--time", 0.2, "--json")
    record = json.loads(done.stdout)
    assert (done.returncode, record["status"], record["optimal"]) == (1, "limit", False)
    assert record["lower_bound"] < 20 <= record["length"]


def test_a_length_that_is_ruled_out():
    with pytest.raises(LimitError, match="No answer within 13 moves exists"):
        cube.solve(random_cube(random.Random(0)), method="optimal", max_length=13)


def test_a_goal_and_a_face_left_out():
    solution = cube.solve("R U", goal="R F2 U", method="optimal", without="D", all=True)
    assert solution.solutions == ("U' F2 U",)


def test_sizes():
    assert optimal_tables.SMALL.recipe.size < 100e6
    assert optimal_tables.within(2000) == optimal_tables.LARGE
    assert optimal_tables.within(100) == optimal_tables.SMALL
    for table in optimal_tables.OTHER_SIZES:
        megabytes = math.ceil(table.recipe.size / 1e6)
        assert table.name == f"cube-optimal-{megabytes}mb"
        assert optimal_tables.within(megabytes) == table != optimal_tables.within(megabytes - 1)
    with pytest.raises(ParseError, match="at least 87 MB"):
        shortest("R", memory=50)


def test_a_size_that_will_not_fit_is_refused_before_any_work(monkeypatch):
    monkeypatch.setattr(resources, "free_memory", lambda: 10**9)
    with pytest.raises(LimitError, match="only 1,000 MB is free") as caught:
        shortest("R", memory=1500)
    assert caught.value.best is None
