"""What is different on Windows. .ci/windows runs these under Wine."""

import ctypes
import json
import locale
import mimetypes
import os
import shutil
import stat
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from processes import Process

from unshuffle import LimitError, tiles, windows
from unshuffle.batch.entries import entries_in
from unshuffle.engine.store import Store
from unshuffle.engine.table import Recipe
from unshuffle.messages import user_language
from unshuffle.tracker import Tracker

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="for Windows")
ROOT = Path(__file__).parent.parent
BOARD = "8 2 0/4 6 1/3 7 5"

ON_A_CONSOLE = """
import ctypes, msvcrt, sys
from unshuffle.cli.main import main
saved = sys.argv.pop()
try:
    main()
except SystemExit:
    screen, read = ctypes.create_unicode_buffer(4000), ctypes.c_uint32()
    console = ctypes.c_void_p(msvcrt.get_osfhandle(1))
    ctypes.windll.kernel32.ReadConsoleOutputCharacterW(console, screen, 3999, 0, ctypes.byref(read))
    open(saved, "w", encoding="utf-8").write(screen.value)
"""


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [(["tiles", "show", BOARD], "│ 8 2 _ │"), (["cube", "show", "回"], "回")],
)
def test_a_console_shows_what_its_code_page_lacks(tmp_path, arguments, shown):
    command = [sys.executable, "-c", ON_A_CONSOLE, *arguments, tmp_path / "screen"]
    Process(command, env=os.environ | {"NO_COLOR": "1", "TERM": "dumb"}).wait()
    assert shown in (tmp_path / "screen").read_text("utf-8")


def test_a_redirected_picture_reads_back(spawn, cli, tmp_path):
    with (tmp_path / "盤 面.txt").open("wb") as file:
        assert spawn("tiles", "show", BOARD, stdout=file).wait() == 0
    assert "│" in (tmp_path / "盤 面.txt").read_text("utf-8")
    solved = json.loads(cli("tiles", "solve", tmp_path / "盤 面.txt", "--json").stdout)
    assert solved["moves"] == tiles.solve(BOARD).moves


def test_a_redirected_sheet_has_single_line_ends(spawn, tmp_path):
    command = ["cube", "find", "--set", "f2l", "--case", 1, "--moves", "RU", "--csv"]
    with (tmp_path / "sheet.csv").open("wb") as file:
        assert spawn(*command, stdout=file).wait() == 0
    lines = (tmp_path / "sheet.csv").read_bytes().splitlines()
    assert len(lines) == 2


def test_wildcards_name_photos(cli, tmp_path):
    folder = tmp_path / "写真 [1]"
    shutil.copytree(ROOT / "examples", folder)
    assert json.loads(cli("cube", "scan", folder / "*.jpg", "--json").stdout)["status"] == "read"
    missing = cli("cube", "scan", folder / "*.png")
    assert (missing.returncode, "*.png" in missing.stderr) == (2, True)


def test_a_folder_s_puzzles_are_those_of_other_systems_in_the_same_order(tmp_path):
    for name in ("a.txt", "B.txt", "desktop.ini"):
        (tmp_path / name).write_text(BOARD)
    hidden = str(tmp_path / "desktop.ini")
    assert ctypes.windll.kernel32.SetFileAttributesW(hidden, stat.FILE_ATTRIBUTE_HIDDEN)
    assert [entry.name for entry in entries_in(str(tmp_path), None)] == ["B.txt", "a.txt"]


def test_messages_follow_the_language_of_the_menus(monkeypatch):
    assert windows.display_locale() in locale.windows_locale.values()
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(windows, "display_locale", lambda: "ja_JP")
    assert user_language() == "ja"
    monkeypatch.setenv("LANG", "en_GB")
    assert user_language() == "en"


def test_a_table_in_use_is_named_before_any_work_and_stays(tmp_path):
    builds = []
    old = Recipe("cube-test", 1, 1000, lambda *_: builds.append(1))
    Store(tmp_path).open(old, Tracker())
    in_use = Store(tmp_path).open(old, Tracker())
    with pytest.raises(LimitError, match="a program is using it"):
        Store(tmp_path).open(replace(old, version=2, large=True), Tracker())
    with pytest.raises(OSError, match="a program is using it"):
        Store(tmp_path).remove(old.name)
    assert len(builds) == 1
    # A small one is built in memory.
    assert Store(tmp_path).open(replace(old, version=2), Tracker()).bytes == in_use.bytes
    assert Store(tmp_path).is_saved(old)
    del in_use
    Store(tmp_path).remove(old.name)
    assert Store(tmp_path).names() == []


def test_a_wrong_type_in_the_registry_does_not_reach_the_page():
    from unshuffle.app.hosting import Host

    mimetypes.add_type("text/plain", ".js")
    host = Host(0, lan=False)
    host.stop()
    host.run()
    assert mimetypes.guess_type("index.js")[0] == "text/javascript"


def test_the_launcher_passes_on_its_arguments_and_the_exit_status(tmp_path):
    """In a checkout whose .venv is current, and uses the package that these tests use."""
    checkout = tmp_path / "私の clone (2)"
    for name in ("src", "kernels", "web"):
        (checkout / name).mkdir(parents=True)
    shutil.copytree(ROOT / "scripts", checkout / "scripts")
    for name in ("run.cmd", "pyproject.toml", "CMakeLists.txt"):
        shutil.copy(ROOT / name, checkout)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", checkout / ".venv"], check=True)
    packages = Path(pytest.__file__).parent.parent
    link = f"import site; site.addsitedir({str(packages)!a})"
    (checkout / ".venv/Lib/site-packages/tested.pth").write_text(link)
    stamp = "import stamps; open('.venv/built-base', 'w').write(stamps.fingerprint())"
    scripts = os.environ | {"PYTHONPATH": "scripts"}
    subprocess.run([sys.executable, "-c", stamp], cwd=checkout, env=scripts, check=True)

    def run(line, **env):
        (tmp_path / "typed.cmd").write_text(f'@"%CLONE%\\run.cmd" {line}\n')
        env = os.environ | env | {"CLONE": str(checkout)}
        done = subprocess.run("cmd /c typed.cmd", cwd=tmp_path, env=env, capture_output=True)
        return done.returncode, done.stdout.decode().strip()

    (tmp_path / "cube 1.txt").write_text("R U")
    assert run('cube solve "F R2 U\' B L D2"') == (0, "D2 L' B' U R2 F'")
    assert run('cube solve "cube 1.txt"') == (0, "U' R'")
    assert run("cube solve Q") == (2, "")
    (checkout / "kernels/new.cpp").touch()
    status, answer = run("cube solve R", PYTHON="no-such-python")
    assert (status != 0, "R'" in answer) == (True, False)
    # pyenv-win's python is a batch file, and a path with spaces is often set with its quotes.
    (tmp_path / "my python.bat").write_text("@exit /b 0\n")
    assert run("cube solve R", PYTHON=f'"{tmp_path / "my python.bat"}"') == (0, "R'")
