"""The live scanner, on rendered videos and on photos held still."""

import io

import numpy as np
import pytest
import scan_render
from PIL import Image
from scan import is_same
from scan_video import video

from unshuffle import ParseError
from unshuffle.cube import Cube
from unshuffle.scan import Scanner


def readings(scanner, frames):
    """Those of each frame, until the scanner is done."""
    taken = []
    for frame in frames:
        taken.append(scanner.add(frame))
        if scanner.done:
            break
    return taken


def held_still(shots, frames=3):
    for shot in shots:
        yield from [np.asarray(Image.open(io.BytesIO(shot.jpeg)))] * frames


def messages(taken):
    return [problem.message for reading in taken for problem in reading.problems]


@pytest.fixture(scope="module")
def faces():
    """A cube, and a photo of each face by its name."""
    cube, shots = scan_render.six_faces(3)
    names = ("URFDLB"[max(shot.stickers, key=lambda it: it.facing).facelet // 9] for shot in shots)
    return cube, dict(zip(names, shots, strict=True))


@pytest.mark.parametrize("seed", [10, 11])
def test_a_video_fills_in_the_cube_and_ends_by_itself(seed):
    rendered, scanner = video(seed), Scanner()
    *earlier, last = readings(scanner, rendered.frames())
    assert scanner.done
    assert is_same(last.cube().colours, rendered.cube.colours)
    assert last.colours[4] == "W"
    assert earlier[0].needed == "WYROGB"
    assert all(each.status == "uncertain" and not each.colours for each in earlier)
    assert 0 < earlier[-1].seen.count("*") < earlier[0].seen.count("*")
    assert earlier[-1].advice.startswith("Now show the face")
    assert scanner.add(np.zeros((9, 9, 3), np.uint8)) == last


def test_a_turn_is_noticed_and_the_turned_cube_is_read():
    rendered = video(28, turn="R'")
    taken = readings(Scanner(), rendered.frames())
    assert is_same(taken[-1].cube().colours, rendered.cube.colours)
    assert any("turned" in each for each in messages(taken))


def test_a_turn_of_the_last_face_is_not_missed(faces):
    # A face that is turned looks as it did, so the six faces still make the cube as it was.
    cube, before = faces
    after = scan_render.six_faces(3, cube.apply("B"))[1]
    after = dict(zip(before, after, strict=True))
    scanner = Scanner()
    taken = readings(scanner, held_still([*(before[each] for each in "URFDL"), after["B"]]))
    assert not scanner.done
    assert taken[-1].advice.endswith("centre again.")
    taken = readings(scanner, held_still([after[each] for each in "LUFRDBL" * 2], frames=5))
    assert is_same(taken[-1].cube().colours, cube.apply("B").colours)


def test_glimpses_of_a_turn_keep_the_scan_from_ending_with_the_old_cube(faces):
    cube, before = faces
    after = dict(zip(before, scan_render.six_faces(3, cube.apply("L"))[1], strict=True))
    scanner = Scanner()
    shots = [*map(before.get, "URFDLB"), *map(after.get, "UL")]
    readings(scanner, held_still(shots))
    assert not scanner.done


def test_a_camera_that_mirrors_is_doubted():
    last = readings(Scanner(), (frame[:, ::-1] for frame in video(10).frames()))[-1]
    assert (last.status, last.uncertain) == ("uncertain", (13, 40))
    assert "mirrors its picture" in last.problems[0].message


def test_one_frame_of_another_cube_costs_nothing(faces):
    cube, shots = faces
    stray = scan_render.six_faces(4)[1][:1]
    frames = [*held_still(map(shots.get, "URF")), *held_still(stray, 1)]
    taken = readings(Scanner(), [*frames, *held_still(map(shots.get, "DLBL"))])
    assert is_same(taken[-1].cube().colours, cube.colours)
    assert not messages(taken)


def test_faces_seen_together_settle_what_single_faces_cannot():
    cube = Cube().apply("R2 U2 R2 U2 R2 U2")
    last = readings(Scanner(), video(10, cube).frames())[-1]
    assert is_same(last.cube().colours, cube.colours)


def test_a_twisted_corner_is_reported_after_a_second_look():
    colours = list(Cube().apply("R U F' L2 D B'").colours)
    colours[8], colours[9], colours[20] = colours[9], colours[20], colours[8]
    cube = Cube("".join(colours))
    last = readings(Scanner(), video(10, cube).frames())[-1]
    assert last.status == "unsolvable"
    assert is_same(last.colours, cube.colours)


def test_a_size_that_is_too_large_is_named_only_once_it_is_sure():
    frame = scan_render.other_size(3, 5, faces=1)
    taken = readings(Scanner(), [frame] * 3)
    assert not messages(taken[:2])
    assert "seems to have 5 layers" in messages(taken)[0]
    assert "photo of each face" in taken[-1].advice


@pytest.mark.parametrize(("size", "given"), [(2, None), (4, None), (4, 4)])
def test_an_even_cube_is_read(size, given):
    cube = scan_render.random_cube(np.random.default_rng(1), size)
    *earlier, last = readings(Scanner(given), video(1, cube).frames())
    assert is_same(last.cube().colours, cube.colours)
    assert set(earlier[-1].needed) == {"*"}
    assert not any("centre" in each.advice for each in earlier if each.size == size)


@pytest.mark.parametrize("size", [1, 5, True, "4"])
def test_a_size_that_the_camera_cannot_read_is_refused(size):
    with pytest.raises(ParseError, match="size"):
        Scanner(size)


def test_a_bad_frame_loses_nothing(faces):
    scanner = Scanner()
    before = readings(scanner, held_still([faces[1]["U"]]))[-1]
    with pytest.raises(ParseError, match="uint8"):
        scanner.add(np.zeros((9, 9, 3)))
    for shape in [(1, 1, 3), (2, 900, 3), (240, 320, 4)]:
        empty = scanner.add(np.zeros(shape, np.uint8))
        assert (empty.seen, empty.views[0].corners) == (before.seen, ())
    assert before.seen.count("*") == 45
