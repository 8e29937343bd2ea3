"""What only the static site does."""

import json
import re
from pathlib import Path

import browsing
import pytest
from app import fixed_work
from app.driver import App

import unshuffle
from unshuffle.app.puzzles import PUZZLES
from unshuffle.cube import Cube

IN_PYODIDE = """async script => {
    const { loadPyodide } = await import(`${location.href}pyodide.mjs`);
    const pyodide = await loadPyodide({ env: { UNSHUFFLE_CACHE: "/tables" } });
    for (const name of ["solvers.archive", "scanner.archive"]) {
        const archive = (await fetch(name)).body.pipeThrough(new DecompressionStream("gzip"));
        pyodide.pyimport("archives.install")(await new Response(archive).arrayBuffer());
    }
    return pyodide.runPython(script);
}"""
OVERHEAR_WORKER = """window.Worker = class extends Worker {
    constructor(...source) {
        super(...source);
        this.addEventListener("message", ({ data }) => console.log(data.message));
    }
}"""

ONLY_INSTALLED = re.compile(
    r"unshuffle\.(__main__|batch|cli|compat|app\.(guard|hosting|server)|scan\.decoding|.*terminal)"
)


@pytest.fixture(scope="module")
def site(built_site):
    with browsing.serving(built_site) as address:
        yield address


def test_the_cube_turns_while_the_solver_loads_and_a_request_waits(new_context, site):
    context, held = new_context(service_workers="block"), []
    context.route("**/solvers.archive", lambda route: held.append(route))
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
    context.route("**/solvers.archive", lambda route: None)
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


@pytest.fixture
def in_pyodide(context, site, built_site):
    """Runs a script in the site's Python, and gives its last value."""
    with context.new_page() as page:
        page.goto(f"{site}{next(built_site.glob('python-*')).name}/")
        yield lambda script: page.evaluate(IN_PYODIDE, script)


def test_every_module_imports_with_the_trimmed_libraries(in_pyodide):
    package = Path(unshuffle.__file__).parent
    paths = (path.relative_to(package.parent) for path in package.rglob("*.py"))
    names = {".".join(path.with_suffix("").parts).removesuffix(".__init__") for path in paths}
    wanted = sorted(name for name in names if not ONLY_INSTALLED.match(name))
    assert {"unshuffle.scan.scanner", "unshuffle.tree"} < set(wanted)
    script = f"import importlib; len([*map(importlib.import_module, {wanted})])"
    assert in_pyodide(script) == len(wanted)


def test_the_browser_and_the_native_kernels_give_the_same_answers(in_pyodide):
    script = f"{Path(fixed_work.__file__).read_text()}\nanswers()"
    native = json.loads(fixed_work.answers())
    assert all(native)
    assert json.loads(in_pyodide(script)) == native
