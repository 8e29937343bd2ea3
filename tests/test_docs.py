"""The examples in the README and the manual run, and their links lead somewhere."""

import doctest
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]

OURS = re.compile(r"(\./run|unshuffle) ")
NOT_QUICK = re.compile(
    r"\b(app|large)\b|--scheduler|--memory|--time \d\d|tables (verify|clear)"
    r'|"[^"]{30,}" --method optimal'
)
"""Servers, large tables, long searches, and what would touch the tables that other tests use."""
FILES = {"cube.txt": "R U F\n", "cubes.txt": "R U\nF2 D\n", "boards.txt": "1 0 2/3 4 5/6 7 8\n"}


def shell_blocks():
    """Each block's quick commands, with what the page shows below each."""
    for page in PAGES:
        blocks = re.findall(r"^```(sh|console)\n(.*?)^```", page.read_text(), re.M | re.S)
        for number, (kind, text) in enumerate(blocks, 1):
            entries = re.split(r"^\$ ", text, flags=re.M) if kind == "console" else text.split("\n")
            pairs = (entry.partition("\n")[::2] for entry in entries)
            quick = [
                pair for pair in pairs if OURS.match(pair[0]) and not NOT_QUICK.search(pair[0])
            ]
            if quick:
                yield pytest.param(quick, id=f"{page.name}-{number}")


@pytest.mark.parametrize("commands", list(shell_blocks()))
def test_the_shell_examples_run(commands, tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    for name in ("run", "unshuffle"):
        script = f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m unshuffle "$@"\n'
        (tmp_path / name).write_text(script)
        (tmp_path / name).chmod(0o755)
    for command, shown in commands:
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-c", command],
            cwd=tmp_path,
            env=os.environ | {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"},
            input="",
            capture_output=True,
            text=True,
        )
        finds_a_fault = "cube check" in command and "This makes it legal" in done.stdout
        assert done.returncode == finds_a_fault, (command, done.stderr)
        assert done.stdout == shown or not shown, command


@pytest.mark.parametrize(
    "page", [page for page in PAGES if ">>>" in page.read_text()], ids=lambda page: page.name
)
def test_the_python_examples_run(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    text = page.read_text().replace("\n```", "\n\n```")
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), (path, anchor)
