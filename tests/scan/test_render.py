"""What the renderers say of their photos and videos is what the pixels show."""

import io

import cv2
import numpy as np
import pytest
import scan_render
import scan_video
from PIL import Image
from scan_tour import STYLES

from unshuffle.cube import Cube
from unshuffle.twisty.colours import COLOURS

PAINTS = np.concatenate([scan_render.linear(each) for each in scan_render.MAKERS]) + 0.03


def pixels_of(shot):
    return np.asarray(Image.open(io.BytesIO(shot.jpeg)))


def in_plain_sight(stickers, size):
    return [
        each
        for each in stickers
        if not each.covered
        and each.facing > 0.35
        and 0 <= each.x < size[0] - 1
        and 0 <= each.y < size[1] - 1
    ]


def agreement(cube, pictures):
    """The share of stickers whose pixel is nearest to the paint that the truth names."""
    right = []
    for pixels, stickers in pictures:
        if seen := in_plain_sight(stickers, pixels.shape[1::-1]):
            truth = np.array([COLOURS.index(cube.colours[each.facelet]) for each in seen])
            light = (np.array([pixels[round(e.y), round(e.x)] for e in seen]) / 255) ** 2.2 + 0.01
            cast = np.exp(np.median(np.log(light / PAINTS.reshape(5, 6, 3).mean(0)[truth]), 0))
            likeness = scan_render.unit(np.sqrt(light / cast)) @ scan_render.unit(PAINTS**0.5).T
            right += list(likeness.argmax(1) % 6 == truth)
    return np.mean(right)


def agreement_of_shots(cube, shots):
    return agreement(cube, [(pixels_of(shot), shot.stickers) for shot in shots])


def agreement_of_frames(cube, video, indices):
    return agreement(cube, [(video.frame(each), video.stickers(each)) for each in indices])


@pytest.mark.parametrize("render", [scan_render.pair, scan_render.six_faces, scan_render.mix])
def test_photos_show_the_whole_cube_where_they_say(render):
    cube, shots = render(0)
    seen = {each.facelet for shot in shots for each in shot.stickers if each.facing > 0.1}
    assert seen == set(range(54))
    assert agreement_of_shots(cube, shots) > 0.85
    assert agreement_of_shots(cube.apply("x y"), shots) < 0.6


@pytest.mark.parametrize(("faces", "centres"), [(1, {22}), (2, {13, 22}), (3, {4, 13, 22})])
def test_a_view_shows_its_faces_inside_its_corners(faces, centres):
    cube, shot = scan_render.view(1, faces)
    seen = [each for each in shot.stickers if each.facing > 0.15]
    assert {each.facelet for each in seen if each.facelet % 9 == 4} == centres
    assert agreement_of_shots(cube, [shot]) > 0.85
    outline = shot.corners[-6:].astype(np.float32)
    # With y running down, a clockwise outline has a positive area.
    assert cv2.contourArea(outline, oriented=True) > 0
    assert all(cv2.pointPolygonTest(outline, (each.x, each.y), False) > 0 for each in seen)


def test_corners_0_and_3_part_two_faces():
    shot = scan_render.view(2, 2)[1]
    right = shot.corners[:4].astype(np.float32)
    inside = [each for each in shot.stickers if cv2.pointPolygonTest(right, each[1:3], False) > 0]
    assert [each.facelet for each in inside] == list(range(9, 18))


@pytest.mark.parametrize("faces", [1, 2, 3])
def test_a_thumb_hides_the_stickers_that_are_called_covered(faces, monkeypatch):
    """Repaints the cube, and sees which middles stay as they were."""
    shots = []
    for scheme in ("BBBBBB", "YYYYYY"):
        plain = Cube("".join(each * 9 for each in scheme))
        monkeypatch.setattr(scan_render, "random_cube", lambda rng, plain=plain: plain)
        shots.append(scan_render.with_thumb(4, faces)[1])
    change = abs(pixels_of(shots[0]).astype(int) - pixels_of(shots[1])).max(2)
    seen = [each for each in shots[0].stickers if each.facing > 0.15]
    hidden = [each for each in seen if change[round(each.y), round(each.x)] < 20]
    assert hidden == [each for each in seen if each.covered]
    assert len(hidden) in (1, 2)


@pytest.mark.parametrize("seed", range(len(STYLES)))
def test_a_video_shows_every_sticker(seed):
    video = scan_video.video(seed)
    assert (video.turned_at, video.cube) == (None, video.start)
    assert 15 <= len(video) / video.fps <= 30
    for tour in (range(video.shown_by), range(video.shown_by, len(video))):
        seen = [each for at in tour for each in in_plain_sight(video.stickers(at), video.size)]
        assert {each.facelet // 9 for each in seen} == set(range(6))
    assert agreement_of_frames(video.cube, video, range(0, len(video), 12)) > 0.85


@pytest.mark.parametrize("move", ["R", "D'", "B2"])
def test_a_layer_turns_the_way_that_its_move_does(move):
    """The colours change to the new cube's at one instant, when the two must look the same."""
    video = scan_video.video(1, turn=move, fps=1000)
    assert video.cube == video.start.apply(move)
    last, first = (video.frame(video.turning.stop + each).astype(int) for each in (-1, 0))
    assert (abs(last - first).max(2) > 60).mean() < 0.003


def test_a_video_shows_one_cube_before_the_turn_and_another_after():
    video = scan_video.video(3, turn="F")
    before, after = range(0, video.turned_at, 4), range(video.turning.stop, len(video), 8)
    for frames, cube, other in (before, video.start, video.cube), (after, video.cube, video.start):
        share = agreement_of_frames(cube, video, frames)
        assert share > max(0.85, agreement_of_frames(other, video, frames) + 0.1)


def test_the_camera_file_holds_the_same_frames_each_time(tmp_path):
    video, path = scan_video.video(0, fps=1, side=160), tmp_path / "cube.y4m"
    scan_video.write_camera_file(scan_video.video(0, fps=1, side=160), path)
    header, *frames = path.read_bytes().split(b"FRAME\n")
    assert header.startswith(b"YUV4MPEG2 W160 H120 F1:1 ")
    for planes, frame in zip(frames, video.frames(), strict=True):
        assert planes == cv2.cvtColor(frame, cv2.COLOR_RGB2YUV_I420).tobytes()
    with pytest.raises(ValueError, match=r"must end in \.y4m"):
        scan_video.write_camera_file(video, tmp_path / "cube.mp4")
