"""What only the static site does."""

import json
from pathlib import Path

import browsing
import pytest
from app import fixed_work
from app.driver import App

from unshuffle.app.puzzles import PUZZLES
from unshuffle.cube import Cube

IN_PYODIDE = """async script => {
    const { loadPyodide } = await import(`${location.href}pyodide.mjs`);
    const pyodide = await loadPyodide({ env: { UNSHUFFLE_CACHE: "/tables" } });
    pyodide.unpackArchive(await (await fetch("unshuffle.zip")).arrayBuffer(), "zip");
    return pyodide.runPython(script);
}"""
KEPT_TABLES = """async () => {
    const done = request => new Promise(ok => (request.onsuccess = () => ok(request.result)));
    const files = (await done(indexedDB.open("/tables"))).transaction("FILE_DATA");
    const all = await done(files.objectStore("FILE_DATA").getAll());
    return all.filter(file => file.contents).map(file => +file.timestamp);
}"""
OVERHEAR_WORKER = """window.Worker = class extends Worker {
    constructor(...source) {
        super(...source);
        this.addEventListener("message", ({ data }) => console.log(data.message));
    }
}"""


@pytest.fixture(scope="module")
def site(built_site):
    with browsing.serving(built_site) as address:
        yield address


def test_the_cube_turns_while_the_solver_loads_and_a_request_waits(new_context, site):
    context, held = new_context(service_workers="block"), []
    context.route("**/unshuffle.zip", lambda route: held.append(route))
    with App(context, site) as app:
        app.open()
        app.press("Paste a scramble")
        app.type_in("F2 D")
        app.says("Loading the solver")
        app.page.locator("h1").focus()
        app.page.keyboard.press("r")
        app.shows(Cube.solved("YOGWRB").apply("R"))
        while not held:
            app.page.wait_for_timeout(50)
        held[0].continue_()
        app.shows(Cube.parse("F2 D"))


def test_every_puzzle_turns_before_the_solver_has_loaded(new_context, site):
    context = new_context(service_workers="block")
    context.route("**/unshuffle.zip", lambda route: None)
    with App(context, site) as app:
        for name, entry in PUZZLES.items():
            app.open(puzzle=name)
            app.shows(entry.solved)
            app.page.keyboard.press("r")
            app.shows(entry.solved.apply("R"))


def test_a_cancel_stops_the_search_in_the_worker(context, site):
    with App(context, site) as app:
        app.page.add_init_script(OVERHEAR_WORKER)
        deep = Cube.parse("D2 F' U2 B R2 B' L2 F' R2 D' L B' U F2 R' D B2 L' U' F")
        app.open("finder", screen="answers", cube=deep, turns="R U F L D B")
        app.says("None is shorter than")
        with app.page.expect_console_message(lambda said: "failure" in said.text) as ending:
            app.press("Cancel")
        assert "Cancelled." in ending.value.text


def test_after_one_visit_it_works_offline_with_the_same_tables(new_context, built_site):
    context, tries = new_context(), iter(range(1, 900))
    with browsing.serving(built_site) as address, App(context, address) as app:
        app.open()
        app.press("Try a random cube", "Solve", "Next")
        app.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
        while not (tables := app.page.evaluate(KEPT_TABLES)):
            assert next(tries, None), "No table was kept."
            app.page.wait_for_timeout(100)
    # The server has gone, and so has the browser's own cache of it.
    context.new_cdp_session(context.new_page()).send("Network.clearBrowserCache")
    with App(context, address) as app:
        app.open(screen="check", cube=Cube.parse("R U F2 D"))
        app.press("Solve")
        assert app.moves == ["D'", "F2", "U'", "R'"]
        assert app.page.evaluate(KEPT_TABLES) == tables


def test_the_browser_and_the_native_kernels_give_the_same_answers(context, site, built_site):
    page = context.new_page()
    page.goto(f"{site}{next(built_site.glob('python-*')).name}/")
    script = f"{Path(fixed_work.__file__).read_text()}\nanswers()"
    native = json.loads(fixed_work.answers())
    assert all(native)
    assert json.loads(page.evaluate(IN_PYODIDE, script)) == native
