"""The examples in the README and the manual run, links lead somewhere, and no page is unlisted."""

import doctest
import os
import re
import shlex
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
README = ROOT / "README.md"
MANUAL = sorted(ROOT.glob("docs/*.md"))
PAGES = [README, *MANUAL]
SOURCES = [
    *(f"{folder}/**/*" for folder in (".github", "kernels", "web/src")),
    *(f"{folder}/*" for folder in (".", ".ci", "scripts", "web/site")),
    *(f"{folder}/**/*.py" for folder in ("benchmarks", "src", "tests")),
    "src/**/*.po",
]
"""Where a comment or a message may name a page."""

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
        source = page.read_text(encoding="utf-8")
        blocks = re.findall(r"^```(sh|console)\n(.*?)^```", source, re.M | re.S)
        for number, (kind, text) in enumerate(blocks, 1):
            entries = re.split(r"^\$ ", text, flags=re.M) if kind == "console" else text.split("\n")
            pairs = (entry.partition("\n")[::2] for entry in entries)
            quick = [
                pair for pair in pairs if OURS.match(pair[0]) and not NOT_QUICK.search(pair[0])
            ]
            if quick:
                yield pytest.param(quick, id=f"{page.name}-{number}")


@pytest.mark.parametrize("commands", list(shell_blocks()))
@pytest.mark.posix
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
    "page", [page for page in PAGES if b">>>" in page.read_bytes()], ids=lambda page: page.name
)
def test_the_python_examples_run(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    text = page.read_text(encoding="utf-8").replace("\n```", "\n\n```")
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


def prose(page):
    """Its text outside blocks of code, where `#` starts a comment and no heading."""
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)


def anchors(page):
    """One for each heading, as GitHub spells them."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def links(text):
    """The path and the anchor of each link or picture that stays in the project."""
    return re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text)


def leads_somewhere(target, anchor):
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    for path, anchor in links(prose(page)):
        assert leads_somewhere(page.parent / path if path else page, anchor), (path, anchor)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_two_headings_share_an_anchor(page):
    assert [anchor for anchor, count in Counter(anchors(page)).items() if count > 1] == []


def test_the_readme_lists_every_page_once():
    manual = prose(README).partition("\n## Manual\n")[2]
    rows = "\n".join(line for line in manual.splitlines() if line.startswith("|"))
    assert sorted(ROOT / path for path, _ in links(rows)) == MANUAL


def test_the_pages_that_the_source_names_exist():
    sources = [path for pattern in SOURCES for path in ROOT.glob(pattern) if path.is_file()]
    named = [
        (source, path, anchor)
        for source in sources
        for path, anchor in re.findall(
            r"(?<![\w/])(docs/[\w-]+\.md)#?([\w-]*)", source.read_text("utf-8", "replace")
        )
    ]
    assert named
    for source, path, anchor in named:
        assert leads_somewhere(ROOT / path, anchor), (source, path, anchor)
