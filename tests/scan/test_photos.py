"""Whole readings of rendered photos, and of real ones where the data is at hand."""

import io
import json
import pickle
import re

import numpy as np
import pytest
import scan_render
from PIL import Image, ImageDraw

from unshuffle import ParseError, UnsolvableError, scan
from unshuffle.cube import Cube
from unshuffle.cube.model import geometry
from unshuffle.cube.state import rotation_between


def read(shots, **options):
    return scan.read_photos([shot.jpeg for shot in shots], **options)


def placed(shots):
    """Reads with the true corners, so that the cube is held as it was rendered."""
    return read(shots, corners=[shot.corners.tolist() for shot in shots])


def held_as(reading, cube):
    seen = Cube(reading.colours)
    return seen.apply(rotation_between(seen.scheme, cube.scheme))


def cycled(cube, stickers):
    colours = list(cube.colours)
    for one, other in zip(stickers, stickers[1:] + stickers[:1], strict=True):
        colours[one] = cube.colours[other]
    return Cube("".join(colours))


@pytest.fixture(scope="module")
def example():
    return scan_render.pair(93)


@pytest.mark.parametrize("seed", [1, 2, 5, 6, 12])
def test_a_pair_is_found_and_read_in_either_order(seed):
    cube, shots = scan_render.pair(seed)
    shots = shots[:: 1 if seed % 2 else -1]
    reading = read(shots)
    assert held_as(reading, cube) == cube
    assert reading.status == "read"
    assert min(reading.confidence) > 0.98
    for view, shot in zip(reading.views, shots, strict=True):
        apart = np.linalg.norm(np.array(view.corners)[:, None] - shot.corners, axis=2).min(1)
        assert apart.max() < 0.08 * np.ptp(shot.corners, axis=0).max()


def test_the_cells_show_each_facelet_once(example):
    cube, shots = example
    reading = pickle.loads(pickle.dumps(read(shots)))
    cells = [cell for view in reading.views for cell in view.cells]
    assert sorted(cell.sticker for cell in cells) == list(range(54))
    assert all(cube.colours[cell.sticker] == cell.colour for cell in cells)
    assert reading.cube() == cube
    up, right, front = (cube.colours[at : at + 9] for at in (0, 9, 18))
    assert reading.views[0].faces == {"top": up, "left": front, "right": right}


def test_one_photo_gives_just_its_view(example):
    cube, shots = example
    reading = read(shots[:1])
    assert (reading.status, reading.colours) == ("read", "")
    assert "".join(cell.colour for cell in reading.views[0].cells) == cube.colours[:27]
    with pytest.raises(ParseError, match="half the cube"):
        reading.cube()


def test_a_pickle_without_seen_and_needed_gains_them(example):
    reading = read(example[1][:1])
    stored = {name: each for name, each in vars(reading).items() if name not in ("seen", "needed")}
    opened = object.__new__(scan.Reading)
    opened.__setstate__(stored)
    assert opened == reading
    assert len(opened.needed) == 3


def test_given_corners_decide_which_face_is_up(example):
    cube, shots = example
    near, *outline = shots[0].corners.tolist()
    reading = read(shots, corners=[[near, *outline[2:], *outline[:2]], None])
    assert reading.colours[4] == cube.scheme[1]
    assert held_as(reading, cube) == cube


@pytest.mark.parametrize("scheme", ["WRGBOY", "WRYGOB", "WOGYRB"])
def test_the_centres_give_the_scheme(scheme):
    cube = Cube.solved(scheme).apply("F R2 U' B L D2 R F' U2 L' B2 D")
    reading = placed(scan_render.pair(93, cube)[1])
    assert reading.cube() == cube
    assert ("mirrored" in reading.advice) == (scheme == "WOGYRB") == bool(reading.problems)


def test_a_solved_cube_is_taken_to_be_western():
    assert placed(scan_render.pair(93, Cube())[1]).cube() == Cube()


@pytest.mark.parametrize(
    ("piece", "fault"), [("URF", "corner is twisted"), ("DL", "edge is flipped")]
)
def test_a_wrongly_built_cube_is_reported_and_not_repaired(example, piece, fault):
    cube = cycled(example[0], geometry.piece(piece))
    reading = placed(scan_render.pair(93, cube)[1])
    assert (reading.status, reading.colours) == ("unsolvable", cube.colours)
    with pytest.raises(UnsolvableError, match=fault):
        reading.cube()


def test_swapped_stickers_are_flagged(example):
    reading = placed(scan_render.pair(93, cycled(example[0], (0, 8)))[1])
    assert (reading.status, reading.uncertain) == ("uncertain", (0, 8))
    assert "looks blue, but red fits better" in reading.problems[0].message
    assert max(reading.confidence[0], reading.confidence[8]) <= 0.5
    with pytest.raises(ParseError):
        reading.cube()


def test_hidden_stickers_that_leave_two_cubes_are_flagged(example):
    cube, shots = example
    hidden = [*geometry.piece("UF"), *geometry.piece("UR")]
    image = Image.open(io.BytesIO(shots[0].jpeg))
    cells = placed(shots[:1]).views[0].cells
    for sticker in hidden:
        ImageDraw.Draw(image).polygon(cells[sticker].outline, "#d020d0")
    file = io.BytesIO()
    image.save(file, "PNG")
    reading = placed([scan_render.Shot(file.getvalue(), shots[0].corners), shots[1]])
    wrong = {at for at in range(54) if reading.colours[at] != cube.colours[at]}
    assert reading.status == "uncertain"
    assert wrong <= set(reading.uncertain) <= set(hidden)


@pytest.mark.parametrize("moves", ["D", "R U F' L2 D B' R2 U'"])
def test_photos_of_different_scrambles_are_refused(example, moves):
    reading = placed(scan_render.pair(93, example[0], example[0].apply(moves))[1])
    assert (reading.status, reading.colours) == ("unsolvable", "")
    assert "different scrambles" in reading.problems[0].message
    assert "opposite corner" in reading.advice
    assert {cell.sticker for cell in reading.views[1].cells} == {None}


@pytest.mark.parametrize("solved", [False, True])
def test_a_face_taken_twice_is_named(example, solved):
    cube = Cube.solved(example[0].scheme) if solved else example[0]
    reading = placed(scan_render.pair(93, cube, cube.apply("x2"))[1])
    assert (reading.status, reading.colours) == ("unsolvable", "")
    assert "still needed" in reading.advice
    assert re.match("Both photos show the same faces?, with the white", reading.problems[0].message)


def test_a_picture_with_no_cube_is_named(example):
    photos = [example[1][0].jpeg, scan_render.no_cube(3)]
    reading = scan.read_photos(photos, names=["a.jpg", "table.jpg"])
    assert reading.status == "invalid"
    assert [each.message for each in reading.problems] == ["No cube was found in table.jpg."]
    assert [len(view.corners) for view in reading.views] == [7, 0]


@pytest.mark.parametrize(
    ("layers", "faces", "seed"),
    [
        *[(2, 1, 0), (2, 3, 5), (4, 3, 0), (5, 2, 23), (6, 1, 3), (7, 3, 14)],
        pytest.param(2, 1, 120, id="on floor tiles"),
        pytest.param(2, 2, 175, id="among things as large as its stickers"),
        pytest.param(7, 2, 109, id="whose parts pass for a 4x4x4"),
        pytest.param(7, 2, 1084, id="whose lattice runs on over an edge"),
        pytest.param(6, 3, 113, id="dim"),
    ],
)
def test_a_cube_of_another_size_is_named(layers, faces, seed):
    reading = scan.read_photos([scan_render.other_size(seed, layers, faces=faces)])
    assert (reading.size, reading.colours) == (layers, "")
    assert len(reading.views[0].cells) == faces * layers**2
    assert reading.advice.startswith(f"This is a {layers}x{layers}x{layers}.")


@pytest.mark.parametrize(
    ("seed", "size"),
    [
        pytest.param(23, None, id="a floor"),
        pytest.param(36, None, id="a floor with things on it"),
        pytest.param(58, None, id="four tiles in the picture's corner"),
        pytest.param(1000, 3, id="a floor, for a given size"),
        pytest.param(2028, None, id="nine tiles between things"),
        pytest.param(2050, None, id="nine things and gaps"),
        pytest.param(1068, None, id="four things in a square"),
        pytest.param(1013, 2, id="four things, for a given size"),
    ],
)
def test_floors_and_clutter_are_no_cube_of_any_size(seed, size):
    reading = scan.read_photos([scan_render.no_cube(seed)], size=size)
    assert reading.status == "invalid"
    assert reading.problems[0].message == "No cube was found in photo 1."


def test_six_faces_in_any_order_and_rotation():
    cube, shots = scan_render.six_faces(3)
    reading = read(shots)
    assert reading.status == "read"
    assert held_as(reading, cube) == cube
    assert reading.views[0].faces == {"face": reading.colours[:9]}


def test_six_faces_that_fit_two_cubes_say_so():
    # This swaps two pairs of edges. Taken alone, each face looks the same as when other pairs swap.
    reading = read(scan_render.six_faces(3, Cube().apply("R2 U2 R2 U2 R2 U2"))[1])
    assert reading.status == "uncertain"
    assert "More than one legal cube" in reading.problems[0].message


@pytest.mark.parametrize(
    ("corners", "cause"),
    [
        ([[1, 2]] * 5, "Give 7 corners"),
        ("far", "Give 7 corners"),
        ([[9, 9]] * 7, "make no cube"),
        ([[1e9, 0]] * 7, "outside the photo"),
        ([[float("nan"), 0]] * 7, "outside the photo"),
    ],
)
def test_bad_corners_are_refused(example, corners, cause):
    with pytest.raises(ParseError, match=cause):
        read(example[1][:1], corners=[corners])


@pytest.mark.parametrize("photos", [[], [b""] * 13, b"photo", "a.jpg", ["a.jpg"], [None], None])
def test_bad_arguments_are_refused(photos):
    with pytest.raises(ParseError):
        scan.read_photos(photos)


def test_pixels_are_read_as_their_file_is(example):
    image = Image.open(io.BytesIO(example[1][0].jpeg))
    from_file = read(example[1][:1])
    assert scan.read_photos([image.convert("YCbCr")]).seen == from_file.seen
    for pixels in (image, np.asarray(image), np.asarray(image.convert("RGBA"))):
        assert scan.read_photos([pixels]) == from_file


@pytest.mark.parametrize("shape", [(9, 9), (9, 9, 2), (0, 9, 3), (3, 9, 9, 3)])
def test_arrays_that_are_no_picture_are_refused(shape):
    with pytest.raises(ParseError, match=re.escape(f"in the shape {shape}")):
        scan.read_photos([np.zeros(shape, np.uint8)])


def test_real_scrambled_pairs(data):
    items = json.loads((data / "photos/manifest.json").read_text())["items"]
    pairs = [item for item in items if item["view"] == "corner-pair" and item["scrambled"]]
    assert pairs
    for item in pairs:
        reading = scan.read_photos([data / "photos" / file for file in item["files"]])
        assert reading.colours == item["truth"]["colours"], item["id"]
