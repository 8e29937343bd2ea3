"""What holds for the project as a whole: its imports and its help."""

import ast
import graphlib
import re
from pathlib import Path

import typer

from unshuffle.cli.main import command_line

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "src/unshuffle"

BASE = {"errors", "files", "limits", "messages", "options", "parity", "quotas", "solution", "text"}
BASE |= {"tracker", "windows"}
PUZZLES = {"cube", "pyraminx", "skewb", "tiles", "tree"}
MAY_IMPORT = {
    **dict.fromkeys([*BASE, "engine", "__init__"], frozenset()),
    "batch": {"engine"},
    "twisty": {"engine"},
    **dict.fromkeys(PUZZLES, frozenset({"engine", "twisty"})),
    "tiles": {"engine"},
    "tree": {"engine", "tiles"},
    "scan": {"cube", "engine", "twisty"},
    "compat": {"cube"},
    "app": {"engine", "scan", "twisty", *PUZZLES},
    "cli": {"engine", "scan", "batch", "app", "twisty", *PUZZLES},
    "__main__": {"cli"},
}
CUBE_LAYERS = [
    {"model"},
    {"formats"},
    {"moves", "algorithm", "metrics", "state", "misreadings", "checking", "pickles"},
    {"solvers"},
    {"algorithms"},
    {"methods"},
    {"solving"},
    {"coach", "big_scrambles"},
    {"scrambling"},
    {"learning"},
]
"""Each imports only from its own line and those above."""


def module_of(path):
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(
        ".__init__"
    )


MODULES = {module_of(path): path for path in PACKAGE.rglob("*.py")}


def imported_by(module):
    """Also what it imports inside a function, or only for its annotations."""
    for node in ast.walk(ast.parse(MODULES[module].read_text())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for name in (prefix + alias.name for alias in node.names):
                if name.startswith("unshuffle"):
                    yield name if name in MODULES else name.rpartition(".")[0]


IMPORTS = {module: set(imported_by(module)) - {module} for module in MODULES}


def part_of(module, package="unshuffle"):
    return module.removeprefix(package).removeprefix(".").partition(".")[0] or "__init__"


def test_imports_run_one_way():
    for module, imported in IMPORTS.items():
        part = part_of(module)
        assert set(map(part_of, imported)) <= {part, *BASE, *MAY_IMPORT[part]}, module


def test_no_imports_run_in_a_circle():
    graphlib.TopologicalSorter(IMPORTS).prepare()


def test_imports_run_one_way_inside_the_cube():
    layer_of = {part: number for number, layer in enumerate(CUBE_LAYERS) for part in layer}

    def layer(module):
        return layer_of[part_of(module, "unshuffle.cube")]

    for module, imported in IMPORTS.items():
        if module.startswith("unshuffle.cube."):
            inside = (each for each in imported if each.startswith("unshuffle.cube"))
            assert all(layer(each) <= layer(module) for each in inside), module


def test_every_help_has_an_example():
    waiting = [typer.main.get_command(command_line([]))]
    for command in waiting:
        assert re.search(r"Examples?:\s+unshuffle", command.help), command.name
        waiting += getattr(command, "commands", {}).values()
    assert len(waiting) > 20


def test_no_two_imports_of_the_page_differ_only_in_case():
    """On Windows and macOS, "./hint.svelte" would find Hint.svelte before hint.svelte.ts."""
    names = [str(path).lower().removesuffix(".ts") for path in (ROOT / "web/src").rglob("*.*")]
    assert len(set(names)) == len(names) > 100


def test_only_the_headers_for_them_name_a_compiler_s_extensions():
    """MSVC has none of these, and no check here runs it."""
    portable = "m256i|cpp_exceptions|EMSCRIPTEN__|wasm_simd128__"
    extension = re.compile(rf"\b__(?!{portable})|gnu::|#pragma (?!once)|\basm\b|<unistd|<sys/")
    using = {
        path.name for path in ROOT.glob("kernels/**/*.*") if extension.search(path.read_text())
    }
    assert using == {"api.h", "compiler.h", "vectors.h", "vectors.cpp"}
