"""The static site in Chromium, from localhost. Build it first, with scripts/build-site.

A visit is timed in the page, from asking for it until a solution is shown, while a script pastes
a scramble and presses each button as soon as it appears. Pyodide's own start is timed likewise, in
a page that does nothing else with the same files. Each visit is in a newly started browser.

Photos are rendered JPEGs of 12 megapixels, timed from choosing both until the cube can be accepted.
The camera plays rendered videos. Memory is the peak of the tab's private memory, in a first visit.

A big cube's first answer is in a new browser, with its table builds. Its memory is the peak through
that answer, the later ones and a "Shorter" one.
"""

import argparse
import gzip
import json
import random
import statistics
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import browsing
import measure
import psutil
import scan_render
import scan_video
from playwright.sync_api import Page, sync_playwright

from unshuffle.cube import Cube
from unshuffle.cube.algorithm import rotations
from unshuffle.cube.big_scrambles import random_big_cube
from unshuffle.cube.scrambling import random_cube, scrambles

VISITS, ANSWERS, PAIRS, VIDEOS = 5, 20, 5, 3
BIG_ANSWERS = 3
FIRST_SEED = 1000
"""The scanner was tuned on lower ones."""
CAMERA_FPS = 12
QUIET_SECONDS = 0.5

SHOWN = """(query, text = "") => new Promise((done, fail) => {
    const timer = setTimeout(() => fail(document.body.innerText), 600_000);
    const look = () => {
        const all = [...document.querySelectorAll(query)];
        const found = all.find(each => each.textContent.includes(text) && !each.disabled);
        if (found) clearTimeout(timer), watcher.disconnect(), done(found);
    };
    const watcher = new MutationObserver(look);
    watcher.observe(document, { childList: true, subtree: true, attributes: true });
    look();
})"""
PASTE_AND_SOLVE = """async scramble => {
    (await shown("button", "Paste a scramble")).click();
    const field = await shown("textarea");
    field.value = scramble;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    (await shown("button", "Use this")).click();
    (await shown(".methods .primary")).click();
    await shown(".instruction");
    return performance.now();
}"""
PRESS_SOLVE = """async () => {
    const solve = await shown(".methods .primary");
    const began = performance.now();
    solve.click();
    await shown(".instruction");
    return performance.now() - began;
}"""
OVERHEAR_WORKER = """window.requests = [];
window.Worker = class extends Worker {
    postMessage({ ticket, name }) {
        const request = { name, sent: performance.now() };
        requests.push(request);
        this.addEventListener("message", ({ data }) => {
            if (data.ticket === ticket && data.message?.startsWith('{"reply"')) {
                request.answered = performance.now();
            }
        });
        super.postMessage(...arguments);
    }
}"""
TIME_PHOTOS = """() => {
    window.finished = new Promise(chosen => addEventListener("change", chosen, true)).then(
        async ({ timeStamp }) => {
            await shown("button", "Check the colours");
            return performance.now() - timeStamp;
        },
    );
}"""
ONLY_PYODIDE = {
    "index.html": """<script>window.finished = new Promise(done => {
        new Worker("worker.js", { type: "module" }).onmessage = () => done(performance.now());
    })</script>""",
    "worker.js": """import { loadPyodide } from "./python/pyodide.mjs";
        loadPyodide().then(() => postMessage("started"));""",
}


def is_quiet() -> bool:
    """Chromium goes on starting for seconds after its first tab is ready."""

    def processor_seconds() -> float:
        seconds = 0.0
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                seconds += sum(process.cpu_times()[:2])
        return seconds

    before = processor_seconds()
    time.sleep(QUIET_SECONDS)
    return processor_seconds() - before < 0.05 * QUIET_SECONDS


@contextmanager
def browser(profile: str, flags: Sequence[str] = ()) -> Iterator[Page]:
    """A newly started browser, which remembers only what is in `profile`."""
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch_persistent_context(
            profile,
            executable_path=browsing.chromium(),
            args=[*browsing.FLAGS, *flags],
            locale="en",
        ) as context,
    ):
        context.set_default_timeout(120_000)
        context.add_init_script(f"window.shown = {SHOWN}")
        browsing.wait_until(context.pages[0], is_quiet, "the browser to finish starting")
        yield context.pages[0]


def visit(page: Page, address: str, scramble: str) -> float:
    page.add_init_script(f"window.finished = ({PASTE_AND_SOLVE})({json.dumps(scramble)})")
    return seconds_to_finish(page, address)


def seconds_to_finish(page: Page, address: str) -> float:
    page.goto(address)
    return page.evaluate("finished") / 1000


@contextmanager
def only_pyodide(site: Path) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "python").symlink_to(next(site.resolve().glob("python-*")))
        for name, text in ONLY_PYODIDE.items():
            Path(folder, name).write_text(text)
        with browsing.serving(Path(folder)) as address:
            yield address


def visits(arguments: argparse.Namespace) -> None:
    drawn = map(str, scrambles(1))
    cold, second, bare_cold, bare_second, builds = [], [], [], [], []
    with browsing.serving(arguments.site) as address, only_pyodide(arguments.site) as bare:
        for _ in range(arguments.visits):
            with tempfile.TemporaryDirectory() as profile:
                for times in (bare_cold, bare_second):
                    with browser(profile) as page:
                        times.append(seconds_to_finish(page, bare))
            with tempfile.TemporaryDirectory() as profile:
                with browser(profile) as page:
                    cold.append(visit(page, address, next(drawn)))
                    browsing.wait_for_table(page, "cube-small")
                    builds.append(page.evaluate("performance.now()") / 1000 - cold[-1])
                with browser(profile) as page:
                    second.append(visit(page, address, next(drawn)))
    for name, times, bare_times, bar in (
        ("A cold load", cold, bare_cold, 1.5),
        ("A second visit", second, bare_second, 0.7),
    ):
        whole, start = statistics.median(times), statistics.median(bare_times)
        figure = (
            f"{whole - start:.2f} s beyond Pyodide's {start:.2f} s, by the medians of {len(times)};"
            f" in all {min(times):.2f} to {max(times):.2f} s"
        )
        measure.show(f"{name} to a first solution", figure, f"{bar} s", whole - start <= bar)
    measure.show("The full table is kept", f"{statistics.median(builds):.1f} s after that solution")


def answers(arguments: argparse.Namespace) -> None:
    chance = random.Random(1)

    def answer(page: Page, method: str) -> float:
        page.goto(
            f"{address}#v=1&page=cube&screen=check&method={method}&cube={random_cube(chance)}"
        )
        page.wait_for_timeout(1000)  # as a user would: the new cube is drawn first
        return page.evaluate(PRESS_SOLVE)

    with (
        browsing.serving(arguments.site) as address,
        tempfile.TemporaryDirectory() as profile,
        browser(profile) as page,
    ):
        for method, bar in (("two-phase", 50), ("roux", 1000)):
            first = answer(page, method)
            browsing.wait_for_table(page, "cube-small")
            later = [answer(page, method) for _ in range(ANSWERS)]
            mean = statistics.mean(later)
            figure = (
                f"mean {mean:.0f} ms of {ANSWERS} random cubes, median"
                f" {statistics.median(later):.0f}, at most {max(later):.0f}; the first {first:.0f}"
            )
            measure.show(f"Later {method} answers", figure, f"{bar} ms", mean <= bar)


def answered(page: Page, name: str) -> list[dict[str, float]]:
    return page.evaluate("name => requests.filter(one => one.name === name && one.answered)", name)


def shows(page: Page, cube: Cube) -> bool:
    page.get_by_role("heading", name="Is this your cube?").wait_for()
    shown = Cube(page.locator("[data-cube]").get_attribute("data-cube"))
    return shown in {cube.apply(each) for each in rotations()}


def render_photos(seed: int, folder: str) -> tuple[Cube, list[Path]]:
    cube, shots = scan_render.pair(seed)
    paths = [Path(folder, f"{seed}-{number}.jpg") for number in (1, 2)]
    for shot, path in zip(shots, paths, strict=True):
        scan_render.as_a_phone_saves(shot.jpeg, path)
    return cube, paths


def render_video(seed: int, folder: str) -> tuple[Cube, list[str]]:
    """Its cube, and the flags that make it Chromium's camera."""
    video, path = scan_video.video(seed, fps=CAMERA_FPS), Path(folder, f"{seed}.y4m")
    scan_video.write_camera_file(video, path)
    return video.cube, browsing.camera_flags(path)


def open_photo_screen(page: Page, address: str) -> None:
    page.add_init_script(OVERHEAR_WORKER)
    page.goto(f"{address}#v=1&page=cube&screen=photos")
    browsing.wait_until(page, lambda: answered(page, "photos/prepare"), "the scanner")


def read_photos(page: Page, paths: list[Path]) -> float:
    page.evaluate(TIME_PHOTOS)
    page.locator("input[multiple]").set_input_files(paths)
    seconds = page.evaluate("finished") / 1000
    page.get_by_role("button", name="Check the colours").click()
    return seconds


def start_camera(page: Page, address: str) -> None:
    page.goto(f"{address}#v=1&page=cube&screen=start")
    page.get_by_role("button", name="Scan with the camera").click()


def photos(arguments: argparse.Namespace) -> None:
    times, right = [], 0
    with browsing.serving(arguments.site) as address:
        for seed in range(FIRST_SEED, FIRST_SEED + arguments.pairs):
            with tempfile.TemporaryDirectory() as folder:
                cube, paths = render_photos(seed, folder)
                with browser(f"{folder}/profile") as page:
                    open_photo_screen(page, address)
                    times.append(read_photos(page, paths))
                    right += shows(page, cube)
    middle = statistics.median(times)
    figure = f"median {middle:.2f} s, at most {max(times):.2f} s; {right} of {len(times)} right"
    measure.show("Two photos, once loaded", figure, "2 s", middle <= 2 and right == len(times))


def camera(arguments: argparse.Namespace) -> None:
    count, seconds, slowest, right = 0, 0.0, 0.0, 0
    with browsing.serving(arguments.site) as address:
        for seed in range(FIRST_SEED, FIRST_SEED + arguments.videos):
            with tempfile.TemporaryDirectory() as folder:
                cube, flags = render_video(seed, folder)
                with browser(f"{folder}/profile", flags) as page:
                    open_photo_screen(page, address)
                    start_camera(page, address)
                    right += shows(page, cube)
                    frames = answered(page, "camera/frame")
            count += len(frames)
            seconds += (frames[-1]["answered"] - frames[0]["sent"]) / 1000
            slowest = max(slowest, *((each["answered"] - each["sent"]) / 1000 for each in frames))
    figure = (
        f"{count / seconds:.1f} a second, over {count} frames; the slowest took {slowest:.2f} s;"
        f" {right} of {arguments.videos} cubes right"
    )
    measure.show("Live frames", figure, "5 a second", count / seconds >= 5)


@contextmanager
def sampling_memory() -> Iterator[list[tuple[int, int]]]:
    """The bytes in each of the browser's tabs, every 20 ms: all that are resident, and private."""
    samples, over = [], threading.Event()

    def sample() -> None:
        while not over.wait(0.02):
            for process in psutil.Process().children(recursive=True):
                with suppress(psutil.Error):
                    if "--type=renderer" in " ".join(process.cmdline()):
                        held = process.memory_info()
                        samples.append((held.rss, held.rss - held.shared))

    thread = threading.Thread(target=sample)
    thread.start()
    try:
        yield samples
    finally:
        over.set()
        thread.join()


def memory(arguments: argparse.Namespace) -> None:
    with browsing.serving(arguments.site) as address, tempfile.TemporaryDirectory() as folder:
        _, paths = render_photos(FIRST_SEED, folder)
        _, flags = render_video(FIRST_SEED, folder)
        with browser(f"{folder}/profile", flags) as page, sampling_memory() as samples:
            open_photo_screen(page, address)
            read_photos(page, paths)
            start_camera(page, address)
            page.get_by_role("heading", name="Is this your cube?").wait_for()
            page.evaluate(PRESS_SOLVE)
            browsing.wait_for_table(page, "cube-small")
    resident, private = (max(each) / 1e6 for each in zip(*samples, strict=True))
    figure = f"{private:.0f} MB, or {resident:.0f} MB with shared pages such as Chromium's code"
    name = "The tab, through photos, the camera, a solution and the full table"
    measure.show(name, figure, "400 MB", private < 400)


def big(arguments: argparse.Namespace) -> None:
    def answer(page: Page, size: int, seed: int, method: str = "reduction") -> tuple[float, int]:
        chance = random.Random(seed)
        cube = random_big_cube(size, random_cube(chance), chance)
        fields = f"puzzle={cube.puzzle.name}&screen=check&method={method}&cube={cube}"
        page.goto(f"{address}#v=1&page=cube&{fields}")
        page.wait_for_timeout(1000)
        seconds = page.evaluate(PRESS_SOLVE) / 1000
        moves = page.get_by_label("All the moves").get_by_role("button").all_inner_texts()
        assert cube.apply(" ".join(moves)).is_solved
        return seconds, len(moves)

    with browsing.serving(arguments.site) as address:
        for size in arguments.sizes:
            with tempfile.TemporaryDirectory() as profile:
                with browser(profile) as page, sampling_memory() as samples:
                    first, _ = answer(page, size, 0)
                    later = [answer(page, size, 1 + seed) for seed in range(BIG_ANSWERS)]
                    quick_peak = max(private for _, private in samples) / 1e6
                    _, shorter = answer(page, size, 1, "shorter")
                with browser(profile) as page:
                    second, _ = answer(page, size, 0)
            seconds, length = map(statistics.mean, zip(*later, strict=True))
            name, peak = f"{size}x{size}x{size}", max(private for _, private in samples) / 1e6
            figure = (
                f"the first {first:.1f} s; later {seconds:.1f} s and {length:.0f} moves, by the"
                f" means of {BIG_ANSWERS}; {second:.1f} s at a second visit;"
                f" Shorter takes {later[0][1]} moves to {shorter}"
            )
            measure.show(f"{name} answers", figure)
            figure = f"{quick_peak:.0f} MB, or {peak:.0f} MB with Shorter"
            measure.show(f"The tab, through {name} answers", figure, "400 MB", peak < 400)


def download(arguments: argparse.Namespace) -> None:
    """What the server really sent, so that a file fetched twice counts twice."""
    sent: list[Path] = []
    with (
        browsing.serving(arguments.site, sent) as address,
        tempfile.TemporaryDirectory() as profile,
        browser(profile) as page,
    ):
        visit(page, address, str(next(scrambles(1))))
        browsing.wait_until_kept(page, "index.html")
        first = sent.copy()
        page.evaluate("dispatchEvent(new Event('appinstalled'))")
        browsing.wait_until_kept(page, "scanner.archive")
    for name, paths, bar in (
        ("before the first solution", first, 7),
        ("with the scanner", sent, 11),
    ):
        files = [path.read_bytes() for path in paths]
        packed = sum(len(gzip.compress(file, 6)) for file in files) / 1e6
        figure = f"{packed:.2f} MB with gzip, {sum(map(len, files)) / 1e6:.1f} MB without"
        measure.show(f"Download {name}", figure, f"{bar} MB", packed <= bar)


if __name__ == "__main__":
    parser = measure.parser_for(__doc__)
    parser.add_argument("--site", type=Path, default=Path(__file__).parent.parent / "build/site")
    parser.add_argument("--visits", type=int, default=VISITS)
    parser.add_argument("--pairs", type=int, default=PAIRS)
    parser.add_argument("--videos", type=int, default=VIDEOS)
    parser.add_argument("--sizes", type=int, nargs="+", default=[4, 5], help="of big cubes")
    measure.main(parser, visits, answers, download, photos, camera, memory, big)
