"""What holds for the project as a whole: its imports and its help."""

import ast
import re
from pathlib import Path

import typer

from unshuffle.cli.main import command_line

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "src/unshuffle"

BASE = {"errors", "files", "limits", "options", "solution", "text"}
PUZZLES = {"cube", "tiles", "tree"}
MAY_IMPORT = {
    **dict.fromkeys([*BASE, "engine", "batch", "__init__"], frozenset()),
    "cube": {"engine"},
    "tiles": {"engine"},
    "tree": {"engine", "tiles"},
    "scan": {"cube"},
    "compat": {"cube"},
    "app": {"engine", "scan", *PUZZLES},
    "cli": {"engine", "scan", "batch", "app", *PUZZLES},
    "__main__": {"cli"},
}


def parts_imported_by(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            names = ((prefix + alias.name).split(".") for alias in node.names)
            yield from (name[1] for name in names if name[0] == "unshuffle" and name[1:])


def test_imports_run_one_way():
    for path in PACKAGE.rglob("*.py"):
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        assert set(parts_imported_by(path)) <= {part, *BASE, *MAY_IMPORT[part]}, path


def test_every_help_has_an_example():
    waiting = [typer.main.get_command(command_line([]))]
    for command in waiting:
        assert re.search(r"Examples?:\s+unshuffle", command.help), command.name
        waiting += getattr(command, "commands", {}).values()
    assert len(waiting) > 20
