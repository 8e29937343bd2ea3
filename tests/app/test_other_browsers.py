"""The main paths of the app and the site, in Firefox and WebKit. `.ci/browsers` runs these."""

import io
import json
import runpy
import shutil
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import browsing
import pytest
from app import webdriver
from app.driver import SCRAMBLE, SCRAMBLED
from app.photographs import PATHS
from app.webdriver import until
from PIL import ExifTags, Image

from unshuffle.app import api
from unshuffle.cube import Algorithm

pytestmark = pytest.mark.platform

ENGINES = [pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in webdriver.PROGRAMS]
"""One worker has all of a browser's tests, so that it is started once."""
ONLY_SITE = pytest.mark.parametrize("served", ["site"], indirect=True)
ONLY_SERVER = pytest.mark.parametrize("served", ["server"], indirect=True)
"""For what the page does alone, which the site does with the same code."""
UPRIGHT_SIZE = Image.open(PATHS[1]).size
BOX = "const it = arguments[0].getBoundingClientRect(); return [it.x, it.y, it.right, it.bottom]"
OVERHEAR_WORKER = """window.heard = [];
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (...order) {
    this.isOverheard ??= !this.addEventListener("message", ({ data }) => heard.push(data.message));
    post.apply(this, order);
};"""
SOLVE_AND_REPORT = f"""const keptTables = {browsing._KEPT_TABLES};
async function until(find) {{
    while (!(await find())) await new Promise(done => setTimeout(done, 100));
    return find();
}}
const all = query => [...document.querySelectorAll(query)];
const moves = () => all('[aria-label="All the moves"] button').map(it => it.textContent).join(" ");
(await until(() => all("button:enabled").find(it => it.textContent.trim() === "Solve"))).click();
await until(moves);
await until(async () => "cube-small" in (await keptTables()));
await navigator.serviceWorker.ready;
console.log("Report:" + JSON.stringify([moves(), await keptTables()]));"""
BUILD_SITE = Path(__file__).parents[2] / "scripts/build-site"
OVERHEAR_COPYING = "navigator.clipboard.writeText = async text => { window.copied = text }"


@pytest.fixture(scope="module", params=ENGINES)
def engine(request, tmp_path_factory):
    with webdriver.launch(request.param, tmp_path_factory.mktemp("home")) as window:
        yield window


@pytest.fixture(scope="module")
def links(running, built_page, built_site):
    with running() as host, browsing.serving(built_site) as site:
        yield {"server": host.links[0], "site": site}


@pytest.fixture(params=["server", "site"])
def served(request):
    return request.param


@pytest.fixture
def window(engine, links, served):
    engine.address = links[served]
    yield engine
    engine.leave()


def on_its_side(folder):
    """The second example as a phone saves it: large, and upright only by its EXIF tag."""
    large = Image.open(PATHS[1]).resize([2 * side for side in UPRIGHT_SIZE])
    tags = Image.Exif()
    tags[ExifTags.Base.Orientation] = 6
    large.transpose(Image.Transpose.ROTATE_90).save(path := folder / "横 向き.jpg", exif=tags)
    return path


def test_a_pasted_cube_is_solved(window):
    window.open()
    window.press("Paste a scramble")
    window.type_in(SCRAMBLE)
    window.shows(SCRAMBLED)
    window.press("Solve")
    window.follow_to_the_end(SCRAMBLED)


def test_photos_are_turned_upright_read_and_solved(window, tmp_path):
    size = window.scan_and_solve(PATHS[0], on_its_side(tmp_path))
    assert size == [side * 1280 // max(UPRIGHT_SIZE) for side in UPRIGHT_SIZE]


@ONLY_SERVER
def test_photos_that_are_cut_short_are_refused(window, tmp_path):
    Image.open(PATHS[0]).save(tmp_path / "whole.png")
    halves = []
    for whole in (PATHS[0], on_its_side(tmp_path), tmp_path / "whole.png"):
        halves.append(tmp_path / f"half of {whole.name}")
        halves[-1].write_bytes(whole.read_bytes()[: whole.stat().st_size // 2])
    window.open(screen="photos")
    window.keys("input[multiple]", "\n".join(map(str, [*halves, PATHS[1]])))
    for half in halves:
        window.says(f"{half.name} is damaged or cut short.")
    window.says("3 faces")
    assert len(window.texts('[aria-label="Your photos"] button')) == 1


def test_a_copied_link_opens_the_same_step_of_the_same_solution(window):
    window.open(screen="check", cube=SCRAMBLED, method="beginner")
    window.press("Solve")
    moves, held = window.moves, window.cube
    window.press("Next", "Next", "Next")
    window.shows(held.apply(" ".join(moves[:2])))
    window.run(OVERHEAR_COPYING)
    window.press("Copy a link to this puzzle")
    link = until(lambda: window.run("return window.copied"), "the link")
    assert SCRAMBLED.apply(dict(parse_qsl(urlsplit(link).fragment))["moves"]).is_solved
    window.visit(link)
    assert window.moves == moves
    window.shows(held.apply(" ".join(moves[:2])))


def test_a_cancel_stops_the_search_and_the_next_is_answered(window, served, monkeypatch):
    heard, serve = [], api.serve

    def overheard(name, request, say, is_wanted):
        serve(name, request, lambda line: (heard.append(line), say(line)), is_wanted)

    def has_stopped():
        return any("Cancelled." in (line or "") for line in heard or window.run("return heard"))

    monkeypatch.setattr(api, "serve", overheard)
    window.open("finder", cube=SCRAMBLED, turns="R U F L D B")
    window.run(OVERHEAR_WORKER)
    window.press("Find")
    window.says("None is shorter than")
    assert not has_stopped()
    window.press("Cancel")
    until(has_stopped, "the search to stop")
    window.run("location.hash = arguments[0]", f"v=1&page=cube&screen=check&cube={SCRAMBLED}")
    window.press("Solve")
    window.follow_to_the_end(SCRAMBLED)


@ONLY_SERVER
def test_the_cube_is_drawn_in_3d(window):
    def green_share():
        picture = Image.open(io.BytesIO(window.screenshot())).convert("RGB")
        pixels = picture.crop(window.run(BOX, window.element("canvas"))).resize((40, 40))
        return sum(n for n, (r, g, b) in pixels.getcolors(1600) if g > max(r, b) + 40) / 1600

    window.open()
    until(lambda: green_share() > 0.03, "the green face")


@ONLY_SERVER
def test_the_player_fits_a_phone_s_panel(window):
    window.open(screen="follow", cube=SCRAMBLED, moves=Algorithm.parse(SCRAMBLE).inverse())
    # Firefox's window can't be as narrow as a phone.
    script = "arguments[0].style.width = '264px'; return arguments[0].scrollWidth"
    assert window.run(script, window.element(".player")) == 264


@ONLY_SITE
def test_after_one_visit_the_site_scans_and_solves_offline(window, built_site):
    def is_kept():
        files = window.run(f"return ({browsing._KEPT_FILES})()")
        return {"index.html", "scanner.archive"} <= {url.rpartition("/")[2] for url in files}

    with browsing.serving(built_site) as window.address:
        window.open(screen="photos")
        until(is_kept, "the service worker's copy")
    window.scan_and_solve(*PATHS)
    assert window.run("return !!navigator.serviceWorker.controller")


def test_webkit_comes_back_offline_and_solves_with_the_tables_that_it_kept(built_site, tmp_path):
    site = shutil.copytree(built_site, tmp_path / "site", ignore=lambda *_: ["offline.js"])
    (site / "report.js").write_text(SOLVE_AND_REPORT)
    with (site / "index.html").open("a") as page:
        page.write('<script type="module" src="report.js"></script>')
    runpy.run_path(str(BUILD_SITE))["write_service_worker"](site)

    def visit(address):
        link = f"{address}#v=1&page=cube&screen=check&cube={SCRAMBLED}"
        with webdriver.undriven_webkit(link, tmp_path) as console:
            for line in console:
                assert "JS ERROR" not in line or "ResizeObserver" in line
                if report := line.partition("Report:")[2]:
                    moves, tables = json.loads(report)
                    assert SCRAMBLED.apply(moves).is_solved
                    return tables
        pytest.fail("The page gave no solution.")

    with browsing.serving(site) as address:
        built = visit(address)
    assert visit(address) == built
