"""The static site in Chromium, from localhost. Build it first, with scripts/build-site.

A visit is timed in the page, from asking for it until a solution is shown, while a script pastes
a scramble and presses each button as soon as it appears. Pyodide's own start is timed likewise, in
a page that does nothing else with the same files. Each visit is in a newly started browser.
"""

import argparse
import gzip
import json
import random
import statistics
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import browsing
import measure
from playwright.sync_api import Page, sync_playwright

from unshuffle.cube.scrambling import random_cube, scrambles

VISITS, ANSWERS = 5, 20
SETTLING_MILLISECONDS = 1500

SHOWN = """(query, text = "") => new Promise((done, fail) => {
    const timer = setTimeout(() => fail(document.body.innerText), 40_000);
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
ONLY_PYODIDE = {
    "index.html": """<script>window.finished = new Promise(done => {
        new Worker("worker.js", { type: "module" }).onmessage = () => done(performance.now());
    })</script>""",
    "worker.js": """import { loadPyodide } from "./python/pyodide.mjs";
        loadPyodide().then(() => postMessage("started"));""",
}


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
        context.pages[0].wait_for_timeout(SETTLING_MILLISECONDS)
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
    measure.main(parser, visits, answers, download)
