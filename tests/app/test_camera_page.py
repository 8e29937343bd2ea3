"""The live camera, with Chromium's fake devices and with rendered videos as its camera."""

import json
import re
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import browsing
import numpy as np
import pytest
import scan_render
import scan_video
from app.conftest import FLAGS, TIMEOUT
from app.driver import App
from app.network import ONLY_SERVER
from app.photographs import FIRST, PATHS, SECOND, PhotoScreen, holds
from PIL import Image
from playwright.sync_api import expect

from unshuffle import scan
from unshuffle.app import api
from unshuffle.cube.algorithm import rotations

SEED, TURN_SEED = 1, 5
ALLOW = "--use-fake-ui-for-media-stream"

SPY = """
window.spy = { wishes: [], tracks: [], errors: [], answered: null, settings: {} };
if (navigator.mediaDevices) {
    const start = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = async wish => {
        spy.wishes.push(wish);
        await spy.answered;
        if (spy.errors.length) throw new DOMException("", spy.errors.shift());
        const stream = await start(wish);
        const [track] = stream.getTracks();
        const settings = track.getSettings();
        track.getSettings = () => ({ ...settings, ...spy.settings });
        spy.tracks.push(track);
        return stream;
    };
}"""
"""Keeps each track, and stands in for what no flag does: a slow answer, a busy or a rear camera."""

HIDE = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


class CameraApp(App):
    def __init__(self, context, address):
        super().__init__(context, address)
        self.page.add_init_script(SPY)
        self.seen = self.page.locator("[data-seen]")

    def start(self, **spy):
        self.open()
        self.page.evaluate("fields => { Object.assign(spy, fields) }", spy)
        self.press("Scan with the camera")

    def has_tracks(self, *states):
        self.page.wait_for_function(
            "states => `${spy.tracks.map(track => track.readyState)}` === `${states}`", arg=states
        )

    def next_frame(self):
        with self.page.expect_request("**/camera/frame") as sent:
            pass
        return sent.value.post_data_json

    def gives_way_to_photos(self, reason):
        self.is_titled("Photograph your cube")
        self.says(reason)


@pytest.fixture(scope="module")
def browser_with(browser):
    """The cameras are set by a browser's flags. Tests that want the same share one."""

    @cache
    def launch(*flags):
        options = {"executable_path": browsing.chromium(), "args": [*FLAGS, *flags]}
        return stack.enter_context(browser.browser_type.launch(**options))

    with ExitStack() as stack:
        yield launch


@pytest.fixture
def with_camera(browser_with, address):
    def launch(video=None, cameras=1, permission=ALLOW, at=address, **options):
        flags = [permission, f"--use-fake-device-for-media-stream=device-count={cameras}"]
        flags += [f"--use-file-for-fake-video-capture={video}"] * bool(video)
        own = browser_with(*flags)
        usual = {"locale": "en", "reduced_motion": "reduce", "device_scale_factor": 0.5}
        context = own.new_context(viewport={"width": 900, "height": 640}, **usual | options)
        stack.enter_context(context).set_default_timeout(TIMEOUT)
        return stack.enter_context(CameraApp(context, at))

    with ExitStack() as stack:
        yield launch


@pytest.fixture(scope="module")
def still(tmp_path_factory):
    """A video that only ever shows three faces, left of the middle. It has that photo's corners."""
    photo = Image.open(PATHS[0])
    corners = np.array(scan.read_photos(PATHS[:1]).views[0].corners)
    left, top = (corners.min(0) - (30, 60)).astype(int)
    frame = np.asarray(photo.crop((left, top, left + 640, top + 480)))
    path = tmp_path_factory.mktemp("camera") / "still.y4m"
    video = SimpleNamespace(size=(640, 480), fps=10, frames=lambda: [frame] * 2)
    scan_video.write_camera_file(video, path)
    return SimpleNamespace(path=path, corners=(corners - (left, top)) * 480 / 640)


@pytest.mark.on_site
def test_a_cube_turned_before_the_camera_is_read_and_the_camera_stops(with_camera, tmp_path):
    video = scan_video.video(SEED)
    scan_video.write_camera_file(video, tmp_path / "tour.y4m")
    app = with_camera(tmp_path / "tour.y4m")
    app.start()
    app.says("The video never leaves this device")
    app.is_titled("Is this your cube?")
    assert app.cube in holds(video.cube)
    app.has_tracks("ended")
    app.button("Solve").wait_for()
    app.page.go_back()
    app.is_titled("Let's solve your cube")


@ONLY_SERVER
@pytest.mark.exhaustive
@pytest.mark.parametrize(("chosen", "size"), [("3x3x3", None), ("4x4x4", 4)])
def test_the_camera_reads_a_4x4x4_whether_or_not_it_is_chosen(with_camera, tmp_path, chosen, size):
    video = scan_video.video(SEED, scan_render.pair(2, size=4)[0])
    scan_video.write_camera_file(video, tmp_path / "tour.y4m")
    app = with_camera(tmp_path / "tour.y4m")
    app.open(puzzle=chosen)
    app.press("Scan with the camera")
    assert app.next_frame()["size"] == size
    app.is_titled("Is this your 4x4x4?")
    assert app.cube.colours in {video.cube.apply(str(each)).colours for each in rotations()}


@ONLY_SERVER
def test_a_turned_layer_is_announced_and_the_new_cube_is_read(with_camera, still, monkeypatch):
    """The video's readings are replayed, as a camera file would loop and so undo the turn."""
    video = scan_video.video(TURN_SEED, turn="R")
    readings = map(scan.Scanner().add, video.frames())
    warning = next(each for each in readings if each.problems)
    whole = next(each for each in readings if each.colours)
    monkeypatch.setattr(scan.Scanner, "add", lambda *_: warning)
    app = with_camera(still.path)
    app.start()
    expect(app.page.get_by_role("alert")).to_contain_text("turned")
    monkeypatch.setattr(scan.Scanner, "add", lambda *_: whole)
    app.is_titled("Is this your cube?")
    assert app.cube in holds(video.cube)


@ONLY_SERVER
@pytest.mark.parametrize("facing", ["environment", "user", None])
def test_only_the_preview_and_its_outline_are_mirrored(with_camera, still, facing):
    app = with_camera(still.path)
    app.start(settings={"facingMode": facing})
    # A camera's first frame may be black.
    app.page.locator(".stage .edges").wait_for()
    with app.page.expect_response("**/camera/frame") as answered:
        pass
    frame = answered.value.request.post_data_json["frame"]
    assert (frame["width"], frame["height"]) == (480, 360)
    [grid] = json.loads(answered.value.text().splitlines()[-1])["reply"]["grids"]
    assert np.allclose(grid["corners"], still.corners, atol=8)
    assert app.page.evaluate("spy.wishes[0].video.facingMode") == "environment"

    is_mirrored = facing != "environment"
    video = app.page.locator("video")
    expect(video).to_have_css("scale", "-1 1" if is_mirrored else "none")
    box = video.bounding_box()
    scale = max(box["width"] / 480, box["height"] / 360)
    across = (still.corners[:, 0] - 240) * scale * (-1 if is_mirrored else 1)
    across += box["x"] + box["width"] / 2
    drawn = app.page.evaluate(
        """() => {
            const { left, right } = document.querySelector(".edges").getBoundingClientRect();
            return [left, right];
        }"""
    )
    assert np.allclose(drawn, (across.min(), across.max()), atol=15)


@ONLY_SERVER
def test_the_cube_fills_in_and_outlasts_a_hidden_tab_but_not_start_again(with_camera, still):
    app = with_camera(still.path)
    network = app.unreliable()
    app.start()
    expect(app.seen).to_have_attribute("data-seen", re.compile(r"^(\**[A-Z]){27}\**$"))
    expect(app.page.locator("[data-needed]").get_by_role("listitem")).to_have_count(3)
    seen, scanner = app.seen.get_attribute("data-seen"), app.next_frame()["scanner"]

    app.page.evaluate(HIDE, True)
    app.has_tracks("ended")
    expect(app.seen).to_have_attribute("data-seen", seen)
    app.page.evaluate(HIDE, False)
    app.has_tracks("ended", "live")
    assert app.next_frame()["scanner"] == scanner

    outline = app.page.locator("video + svg")
    outline.wait_for()
    network.hold("camera/frame")
    expect(outline).to_have_css("opacity", "0")
    with app.page.expect_request(
        lambda sent: "camera/frame" in sent.url and sent.post_data_json["scanner"] != scanner
    ):
        app.press("Start again")
    expect(app.seen).to_have_attribute("data-seen", "*" * 54)
    app.has_tracks("ended", "live")


@ONLY_SERVER
def test_frames_go_one_at_a_time_and_go_on_after_a_failure(with_camera):
    app = with_camera()
    network = app.unreliable()
    app.open()
    network.hold("camera/frame")
    with app.page.expect_request("**/camera/frame"):
        app.press("Scan with the camera")
    app.page.wait_for_function("() => document.querySelector('video').currentTime > 1")
    assert app.page.evaluate("awaited") == 1
    network.fail("camera/frame")
    app.says("isn't answering")
    network.mend()
    app.press("Try again")
    for _ in range(3):
        app.next_frame()
    expect(app.button("Try again")).to_have_count(0)


@ONLY_SERVER
def test_every_way_out_releases_the_camera(with_camera):
    app = with_camera()
    app.start()
    ways = [
        (lambda: app.press("Cancel"), lambda: app.press("Scan with the camera")),
        (lambda: app.press("Back"), app.page.go_forward),
        (app.page.go_back, app.page.go_forward),
        (lambda: app.go_to("Tiles"), lambda: app.go_to("Solve")),
    ]
    for done, (leave, come_back) in enumerate(ways):
        app.has_tracks(*["ended"] * done, "live")
        leave()
        app.has_tracks(*["ended"] * (done + 1))
        come_back()
    app.next_frame()
    app.press("Use photos instead")
    app.is_titled("Photograph your cube")
    app.has_tracks(*["ended"] * 5)


@ONLY_SERVER
@pytest.mark.parametrize("errors", [[], ["NotAllowedError"]])
def test_an_answer_that_comes_after_the_user_has_left_does_nothing(with_camera, errors):
    app = with_camera()
    app.open()
    app.page.evaluate("() => { spy.answered = new Promise(done => (spy.answer = done)) }")
    app.start(errors=errors)
    app.says("Allow it if your browser asks.")
    app.press("Cancel")
    app.is_titled("Let's solve your cube")
    app.page.evaluate("spy.answer()")
    app.page.wait_for_function("() => !spy.errors.length")
    app.has_tracks(*["ended"] * (not errors))
    app.is_titled("Let's solve your cube")


@ONLY_SERVER
def test_webcams_take_turns_and_one_that_will_not_start_is_passed(with_camera):
    def switched():
        app.page.locator("video").wait_for()
        with app.page.expect_request("**/camera/frame"):
            app.press("Switch camera")
        app.page.wait_for_function("() => spy.tracks.at(-1).readyState === 'live'")
        return app.page.evaluate("spy.tracks.at(-1).label")[-1]

    app = with_camera(cameras=3)
    app.start()
    assert [switched() for _ in range(3)] == ["1", "2", "0"]
    app.page.evaluate("spy.errors = ['NotReadableError']")
    assert switched() == "0"
    app.says("The other camera couldn't be started.")
    assert switched() == "2"
    app.has_tracks(*["ended"] * 5, "live")


@ONLY_SERVER
def test_a_phone_switches_between_rear_and_front(with_camera):
    app = with_camera(cameras=3, has_touch=True, is_mobile=True)
    app.start(settings={"facingMode": "environment"})
    app.press("Switch camera")
    app.has_tracks("ended", "live")
    assert app.page.evaluate("spy.wishes[1].video.facingMode") == "user"


@pytest.mark.parametrize(
    ("browser_has", "reason"),
    [
        ({"permission": f"{ALLOW}=deny"}, "isn't allowed to use the camera"),
        ({"cameras": 0}, "No camera was found"),
    ],
)
def test_without_a_camera_there_are_photos_and_back_is_no_trap(with_camera, browser_has, reason):
    app = with_camera(**browser_has)
    app.start()
    app.gives_way_to_photos(reason)
    app.press("Try the camera again")
    app.page.wait_for_function("() => spy.wishes.length === 2")
    app.gives_way_to_photos(reason)
    app.page.go_back()
    app.is_titled("Let's solve your cube")
    app.press("Take photos")
    expect(app.page.locator("main")).not_to_contain_text(reason)


@ONLY_SERVER
def test_a_busy_or_unplugged_camera_gives_way_to_photos_and_can_be_tried_again(with_camera):
    app = with_camera()
    app.start(errors=["NotReadableError"])
    app.gives_way_to_photos("another app may be using it")
    app.press("Try the camera again")
    scanner = app.next_frame()["scanner"]
    expect(app.button("Switch camera")).to_have_count(0)
    app.page.evaluate("spy.tracks[0].dispatchEvent(new Event('ended'))")
    app.gives_way_to_photos("The camera was unplugged")
    app.has_tracks("ended")
    app.press("Try the camera again")
    assert app.next_frame()["scanner"] == scanner


@ONLY_SERVER
def test_plain_http_gives_way_to_photos_and_says_where_they_go(with_camera, built_page):
    """As a phone sees `--lan`. The test answers every request, so none reaches a network."""

    def answer(route):
        path = urlsplit(route.request.url).path[1:]
        if path.startswith("api/"):
            lines = []
            api.serve(path[4:], route.request.post_data, lines.append, lambda: True)
            route.fulfill(body="".join(f"{line}\n" for line in lines))
        else:
            route.fulfill(path=Path(built_page, path or "index.html"))

    app = with_camera(at="http://computer.test/")
    app.page.route("**", answer)
    app.start()
    app.gives_way_to_photos("this address is plain HTTP")
    app.says("Photos go only to the computer that runs unshuffle")
    screen = PhotoScreen(app)
    screen.pick(FIRST, SECOND)
    screen.is_whole()
    app.page.go_back()
    app.is_titled("Let's solve your cube")
