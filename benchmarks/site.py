"""The static site in Chromium, from localhost. Build it first, with scripts/build-site.

A visit is timed from asking for the page, through pasting a scramble and pressing Solve, until the
solution is on the page. A later answer is timed in the page, from the press to the solution.
"""

import argparse
import gzip
import random
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import browsing
import measure
from playwright.sync_api import Page, sync_playwright

from unshuffle.cube.scrambling import random_cube

SCRAMBLE = "D2 F' U2 B R2 B' L2 F' R2 D' L B' U F2 R' D B2 L' U' F"
VISITS, ANSWERS = 3, 20

PRESS_SOLVE = """async () => {
    const shown = query => new Promise((done, fail) => {
        setTimeout(() => fail(document.body.innerText), 60_000);
        const look = () => document.querySelector(query) && done(document.querySelector(query));
        new MutationObserver(look).observe(document.body, { childList: true, subtree: true });
        look();
    });
    const solve = await shown(".methods .primary");
    const began = performance.now();
    solve.click();
    await shown(".instruction");
    return performance.now() - began;
}"""


@contextmanager
def browser(profile: str) -> Iterator[Page]:
    """A newly started browser, which remembers only what is in `profile`."""
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch_persistent_context(
            profile, executable_path=browsing.chromium(), args=browsing.FLAGS, locale="en"
        ) as context,
    ):
        yield context.pages[0]


def visit(page: Page, address: str) -> float:
    began = time.perf_counter()
    page.goto(address)
    page.get_by_role("button", name="Paste a scramble").click()
    page.get_by_role("textbox").fill(SCRAMBLE)
    page.get_by_role("button", name="Use this").click()
    page.evaluate(PRESS_SOLVE)
    return time.perf_counter() - began


def visits(arguments: argparse.Namespace) -> None:
    first, second = [], []
    with browsing.serving(arguments.site) as address:
        for _ in range(VISITS):
            with tempfile.TemporaryDirectory() as profile:
                for times in (first, second):
                    with browser(profile) as page:
                        times.append(visit(page, address))
                        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
                        page.wait_for_timeout(1500)
    for name, times, bar in (("Cold load", first, 12), ("A second visit", second, 6)):
        middle = statistics.median(times)
        figure = f"median {middle:.1f} s of {VISITS}, at most {max(times):.1f} s"
        measure.show(f"{name} to first solution", figure, f"{bar} s", middle <= bar)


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
            first, *later = (answer(page, method) for _ in range(1 + ANSWERS))
            mean = statistics.mean(later)
            figure = (
                f"mean {mean:.0f} ms of {ANSWERS} random cubes, median"
                f" {statistics.median(later):.0f}, at most {max(later):.0f}; the first {first:.0f}"
            )
            measure.show(f"Later {method} answers", figure, f"{bar} ms", mean <= bar)


def download(arguments: argparse.Namespace) -> None:
    files = [path.read_bytes() for path in arguments.site.rglob("*") if path.is_file()]
    plain, packed = sum(map(len, files)) / 1e6, sum(len(gzip.compress(f, 6)) for f in files) / 1e6
    figure = f"{packed:.2f} MB with gzip, {plain:.1f} MB without"
    measure.show("Download, every file", figure, "8 MB compressed", packed <= 8)


if __name__ == "__main__":
    parser = measure.parser_for(__doc__)
    parser.add_argument("--site", type=Path, default=Path(__file__).parent.parent / "build/site")
    measure.main(parser, visits, answers, download)
