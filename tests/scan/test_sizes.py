"""Photos of cubes from the 2x2x2 to the 7x7x7."""

import json
from itertools import permutations

import numpy as np
import pytest
import scan_render
from scan import is_same

from unshuffle import ParseError, UnsolvableError, scan
from unshuffle.cli import main
from unshuffle.cube import Cube
from unshuffle.scan.assignment import cheapest_assignment, surcharges


def read(shots, **options):
    return scan.read_photos([shot.jpeg for shot in shots], **options)


def placed(shots, **options):
    return read(shots, corners=[shot.corners.tolist() for shot in shots], **options)


@pytest.mark.parametrize("size", [2, 4, 5, 6, 7])
def test_six_faces_give_the_cube_and_its_size(size):
    cube, shots = scan_render.six_faces(1, size=size)
    reading = read(shots)
    assert (reading.size, reading.alternatives) == (size, ())
    assert is_same(reading.cube().colours, cube.colours)
    assert [len(view.faces["face"]) for view in reading.views] == [size**2] * 6


@pytest.mark.parametrize("size", [2, 4])
def test_two_corners_give_an_even_cube_and_a_corner_to_hold_it_by(size):
    cube, shots = scan_render.pair(2, size=size)
    assert is_same(read(shots).cube().colours, cube.colours)
    reading = placed(shots)
    assert reading.cube() == cube
    names = {"W": "white", "Y": "yellow", "R": "red", "O": "orange", "G": "green", "B": "blue"}
    up, front = (names[cube.colours[at]] for at in (size**2 - 1, 2 * size**2 + size - 1))
    assert f"its {up} up and its {front} facing you" in reading.advice


def test_faces_that_fit_several_cubes_give_them_all_and_a_corner_settles_it():
    # Two centres are swapped, so a face alone can't tell which way up it is.
    colours = list(Cube.solved(size=4).colours)
    colours[5], colours[37] = colours[37], colours[5]
    cube = Cube("".join(colours))
    shots = scan_render.six_faces(2, cube)[1]
    reading = placed(shots)
    assert reading.status == "uncertain"
    assert "More than one legal cube" in reading.problems[0].message
    assert (
        sum(is_same(each, cube.colours) for each in (reading.colours, *reading.alternatives)) == 1
    )
    assert is_same(placed([*shots, scan_render.pair(1, cube)[1][0]]).cube().colours, cube.colours)


def test_a_nearly_solved_big_cube_is_among_the_many_that_fit():
    cube = Cube.solved(size=4).apply("2R2")
    reading = placed(scan_render.six_faces(1, cube)[1])
    assert reading.status == "uncertain"
    assert any(is_same(each, cube.colours) for each in (reading.colours, *reading.alternatives))


def test_a_5x5x5_is_asked_for_face_by_face():
    first = scan_render.pair(2, size=5)[1][0]
    assert "corner" not in placed([first]).advice
    assert "photo of each face" in placed([first, scan_render.pair(3, size=5)[1][1]]).advice


@pytest.mark.parametrize("size", [2, 3, 4])
def test_a_plain_first_face_is_no_cause_for_doubt(size):
    cube = Cube.solved(size=size).apply("R U R' U R U2 R' U F R U R' U' F'")
    shots = scan_render.six_faces(1, cube)[1]
    shots.sort(key=lambda shot: max(shot.stickers, key=lambda it: it.facing).facelet // 9 != 3)
    assert is_same(placed(shots).cube().colours, cube.colours)


def test_a_twisted_corner_of_an_even_cube_is_reported():
    colours = list(scan_render.pair(2, size=4)[0].colours)
    colours[15], colours[16], colours[35] = colours[16], colours[35], colours[15]
    with pytest.raises(UnsolvableError, match="twisted"):
        placed(scan_render.pair(2, Cube("".join(colours)))[1]).cube()


def test_missing_faces_of_an_even_cube_are_counted():
    reading = placed(scan_render.six_faces(1, size=4)[1][:4])
    assert (reading.status, reading.needed, reading.size) == ("uncertain", "**", 4)
    assert reading.advice == "2 more faces are needed."


@pytest.mark.parametrize("size", [2, 4])
def test_photos_of_different_scrambles_are_not_read(size):
    cube = scan_render.pair(2, size=size)[0]
    reading = placed(scan_render.pair(2, cube, cube.apply("R U F2 D' L B"))[1])
    assert (reading.status, reading.colours, reading.size) == ("unsolvable", "", size)


def test_a_size_that_is_given_is_held_to():
    photo = scan_render.other_size(0, 4, faces=1)
    reading = scan.read_photos([photo], size=3)
    assert reading.status == "invalid"
    assert "looks like a 4x4x4, not a 3x3x3" in reading.problems[0].message
    assert reading.advice.startswith("If it is a 4x4x4, give that as its size.")
    with pytest.raises(ParseError, match="from 2 to 7"):
        scan.read_photos([photo], size=8)


def test_part_of_a_big_cube_is_not_read_as_a_smaller_one():
    assert scan.read_photos([scan_render.other_size(163, 7)], size=3).status == "invalid"
    reading = scan.read_photos([scan_render.other_size(103, 6, faces=2)])
    assert reading.status == "invalid" or reading.size == 6


def test_a_cube_that_is_too_large_is_named():
    reading = scan.read_photos([scan_render.other_size(0, 8, faces=1)])
    assert reading.status == "invalid"
    assert "seems to have 8 layers" in reading.problems[0].message


def test_a_robots_order_wins_a_tie_but_is_still_flagged(data, capsys):
    folder = data / "photos/other-sizes"
    labels = dict(line.split("\t") for line in (folder / "labels.tsv").read_text().splitlines())
    files = [str(folder / f"2x2-2_{face}.jpg") for face in "URFDLB"]
    assert main.run(["cube", "scan", *files, "--size", "2", "--json"]) == 1
    record = json.loads(capsys.readouterr().out)
    assert (record["colours"], len(record["alternatives"])) == (labels["2x2-2"], 1)


@pytest.mark.parametrize("seed", range(6))
def test_assignments_and_their_surcharges_are_the_least(seed):
    costs = np.random.default_rng(seed).integers(4 + 9 * seed, size=(6, 6)).astype(float)
    orders = np.array(list(permutations(range(6))))
    totals = costs[np.arange(6), orders].sum(1)
    pieces = cheapest_assignment(costs)
    assert sorted(pieces) == list(range(6))
    assert costs[np.arange(6), pieces].sum() == totals.min()
    least = [[totals[orders[:, place] == piece].min() for piece in range(6)] for place in range(6)]
    assert surcharges(costs, pieces) + totals.min() == pytest.approx(np.array(least))
