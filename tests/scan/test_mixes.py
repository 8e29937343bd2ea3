"""Photos as people take them: of one, two or three faces, in a hand, and in any mix."""

import io
import json

import numpy as np
import pytest
import scan_render
from PIL import Image
from scan import cell_at, is_same

from unshuffle import ParseError, scan
from unshuffle.app.photos import join as join_request
from unshuffle.scan import regression, sighting
from unshuffle.scan.priors import FACE_PARAMETERS
from unshuffle.scan.reader import join
from unshuffle.scan.sources import open_photo


def read(shots):
    return scan.read_photos([shot.jpeg for shot in shots])


def cells_of(reading, shot):
    """Each sticker that faces the camera, with the cell that it lies in."""
    stickers = [each for each in shot.stickers if each.facing > 0.3]
    return [(each, cell_at(reading.views[0], each.x, each.y)) for each in stickers]


@pytest.mark.parametrize(
    ("faces", "names"), [(1, {"face"}), (2, {"left", "right"}), (3, {"top", "left", "right"})]
)
def test_a_photo_of_any_faces_is_read(faces, names):
    cube, shot = scan_render.view(faces + 2, faces)
    reading = read([shot])
    assert (reading.status, reading.colours) == ("read", "")
    assert set(reading.views[0].faces) == names
    assert all(cell.colour == cube.colours[each.facelet] for each, cell in cells_of(reading, shot))
    shown = {face[4] for face in reading.views[0].faces.values()}
    assert set(reading.needed) == set("WYROGB") - shown
    assert reading.seen.count("*") == 54 - 9 * faces


def test_two_faces_are_placed_by_their_six_corners():
    cube, shot = scan_render.view(4, 2)
    reading = scan.read_photos([shot.jpeg], corners=[shot.corners.tolist()])
    assert reading.views[0].faces == {"left": cube.colours[18:27], "right": cube.colours[9:18]}


@pytest.mark.parametrize("seed", [1, 2, 4])
def test_any_mix_makes_the_cube(seed):
    cube, shots = scan_render.mix(seed)
    reading = read(shots)
    assert (reading.status, reading.needed) == ("read", "")
    assert is_same(reading.colours, cube.colours)


def test_the_last_face_is_asked_for_and_a_repeat_is_no_harm():
    cube, shots = scan_render.six_faces(3)
    sightings = [sighting.sight(open_photo(shot.jpeg, "photo"), None) for shot in shots]
    last = cube.colours[max(shots[5].stickers, key=lambda each: each.facing).facelet // 9 * 9 + 4]
    five = join(sightings[:5])
    assert (five.status, five.colours, five.needed) == ("uncertain", "", last)
    with pytest.raises(ParseError, match="centre is still needed"):
        five.cube()
    repeated = join([*sightings[:5], sightings[0]])
    assert (repeated.status, repeated.needed) == ("unsolvable", last)
    assert "Two photos show the same face" in repeated.problems[0].message
    assert is_same(join([*sightings[:5], sightings[0], sightings[5]]).cube().colours, cube.colours)


@pytest.mark.parametrize(("seed", "faces"), [(1014, 1), (1009, 2), (1019, 3), (1, 3)])
def test_a_thumb_is_unseen(seed, faces):
    cube, shot = scan_render.with_thumb(seed, faces)
    reading = read([shot])
    cells = cells_of(reading, shot)
    assert {cell.colour for each, cell in cells if each.covered} == {"*"}
    assert all(cell.colour in (cube.colours[each.facelet], "*") for each, cell in cells)
    covered = {cell.sticker for each, cell in cells if each.covered}
    assert covered <= set(reading.uncertain)
    assert {reading.confidence[each] for each in covered} == {0}
    assert "Something covers" in " ".join(each.message for each in reading.problems)


def test_a_sighting_reads_the_same_after_a_trip_through_json():
    cube, shots = scan_render.pair(93)
    photos = [*(shot.jpeg for shot in shots), scan_render.other_size(0, 4)]
    records = [sighting.to_record(sighting.sight(open_photo(each, ""), None)) for each in photos]
    back = list(map(sighting.from_record, json.loads(json.dumps(records))))
    assert join(back[:2]).cube() == cube
    assert "photo 3 looks like a 4x4x4, not a 3x3x3" in join(back).problems[0].message
    for spoilt in (None, {}, records[0] | {"samples": [[0] * 6]}, records[0] | {"size": "a"}):
        with pytest.raises(ParseError, match="as photos/find gave it"):
            sighting.from_record(spoilt)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("far", [np.inf, np.nan, 1e308])
def test_a_sighting_with_a_corner_at_infinity_is_refused_without_a_warning(far):
    record = {"size": [9, 9], "samples": [[0] * 6] * 9, "score": 1, "apparent_rows": 3}
    corners = [[far, far], [9, 0], [9, 9], [0, 9]]
    with pytest.raises(ParseError, match="as photos/find gave it"):
        join_request([record | {"corners": corners}] * 2, work=None)


def test_stickers_outside_the_photo_are_unseen():
    cube, (shot, _) = scan_render.pair(93)
    left, right = shot.corners[:, 0].min(), shot.corners[:, 0].max()
    edge = int(right - 0.2 * (right - left))
    image = Image.open(io.BytesIO(shot.jpeg))
    found = sighting.sight(open_photo(image.crop((0, 0, edge, image.height)), ""), None)
    reading = join([sighting.from_record(sighting.to_record(found))])
    cells = cells_of(reading, shot)
    assert {cell.colour for each, cell in cells if each.x > edge + 5} == {"*"}
    assert all(cell.colour in (cube.colours[each.facelet], "*") for each, cell in cells)
    assert "Part of the cube is outside photo 1." in [each.message for each in reading.problems]


def test_a_photo_with_no_cube_leaves_the_others_in_view():
    cube, (shot, other) = scan_render.pair(93)
    assert "leave out" in scan.read_photos([shot.jpeg, scan_render.no_cube(3), other.jpeg]).advice
    reading = scan.read_photos([scan_render.no_cube(3), shot.jpeg])
    assert (reading.status, reading.seen[:27]) == ("invalid", cube.colours[:27])
    assert [len(view.cells) for view in reading.views] == [0, 27]


def test_eliminating_each_face_gives_the_dense_solution():
    rng = np.random.default_rng(0)
    faces, shared = 3, 5
    rows = rng.normal(size=(faces, 27, shared + FACE_PARAMETERS))
    wanted, whole = rng.normal(size=(faces, 27)), rng.normal(size=shared + faces * FACE_PARAMETERS)
    own = shared + np.arange(faces * FACE_PARAMETERS).reshape(faces, -1)
    columns = np.c_[np.tile(np.arange(shared), (faces, 1)), own]
    dense = np.concatenate(rows @ np.eye(len(whole))[columns])
    precision = dense.T @ dense + np.eye(len(whole))

    step = regression.ridge_step(rows, wanted, whole[columns])
    move = np.linalg.solve(precision, dense.T @ wanted.ravel() - whole)
    assert step.move == pytest.approx(move[columns])
    covariance = np.linalg.inv(precision)[columns[:, :, None], columns[:, None]]
    assert step.covariance == pytest.approx(covariance)
    assert step.prior_cost == pytest.approx((whole @ whole + np.linalg.slogdet(precision)[1]) / 2)
