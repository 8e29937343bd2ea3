import errno
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

import psutil
import pytest

from unshuffle import LimitError, cube, tiles
from unshuffle.cli import tables
from unshuffle.engine import resources
from unshuffle.engine.store import Store
from unshuffle.engine.table import Recipe
from unshuffle.limits import Limits
from unshuffle.tracker import Tracker

CONTENT = bytes(range(256)) * 40


@pytest.fixture
def builds():
    return []


@pytest.fixture
def recipe(builds):
    def build(table, tracker):
        builds.append(threading.get_ident())
        time.sleep(0.02)
        table.bytes[:] = CONTENT

    return Recipe("cube-test", 1, len(CONTENT), build)


def opened(folder, recipe, **options):
    """What a new process would get."""
    return bytes(Store(folder).open(recipe, Tracker(), **options).bytes)


def flip(path, at):
    content = bytearray(path.read_bytes())
    content[at] ^= 1
    path.unlink()
    path.write_bytes(content)


def test_a_table_is_built_once(tmp_path, recipe, builds):
    assert opened(tmp_path, recipe) == opened(tmp_path, recipe) == CONTENT
    assert len(builds) == 1


def test_building_is_off_the_clock(tmp_path, recipe, monkeypatch):
    now = [0]
    monkeypatch.setattr("unshuffle.tracker.perf_counter", lambda: now[0])
    tracker = Tracker(Limits(time=1))
    Store(tmp_path).open(replace(recipe, build=lambda *_: now.insert(0, 60)), tracker)
    assert (now[0], tracker.remaining) == (60, 1)


@pytest.mark.parametrize("shared", [True, False])
def test_racing_first_uses_build_once(tmp_path, recipe, builds, shared):
    stores = [Store(tmp_path)] * 4 if shared else [Store(tmp_path) for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        tables = list(pool.map(lambda store: store.open(recipe, Tracker()), stores))
    assert all(table.bytes == CONTENT for table in tables)
    assert len(builds) == 1


@pytest.mark.parametrize("at", [0, 5000, -1, -5, -13, -17, -32])
def test_a_flipped_byte_is_noticed_anywhere(tmp_path, recipe, builds, at):
    opened(tmp_path, recipe)
    flip(tmp_path / "cube-test.table", at)
    assert opened(tmp_path, recipe) == opened(tmp_path, recipe) == CONTENT
    assert len(builds) == 2


@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize("size", [0, 10, 5000, len(CONTENT), len(CONTENT) + 31, len(CONTENT) + 33])
def test_a_table_of_the_wrong_size_is_rebuilt(tmp_path, recipe, builds, size, large):
    opened(tmp_path, recipe)
    os.truncate(tmp_path / "cube-test.table", size)
    assert opened(tmp_path, replace(recipe, large=large)) == CONTENT
    assert len(builds) == 2


def test_a_stale_table_is_rebuilt(tmp_path, recipe, builds):
    opened(tmp_path, recipe)
    assert not Store(tmp_path).has(replace(recipe, version=2))
    opened(tmp_path, replace(recipe, version=2))
    assert len(builds) == 2


def test_a_large_table_is_checksummed_when_a_proof_needs_it(tmp_path, recipe):
    large, store = replace(recipe, large=True), Store(tmp_path)
    opened(tmp_path, large)
    flip(tmp_path / "cube-test.table", 7)
    assert store.open(large, Tracker()).bytes != CONTENT
    assert store.open(large, Tracker(), verified=True).bytes == CONTENT


def test_neither_a_build_nor_a_removal_leaves_a_stray_file(tmp_path, recipe, cli, monkeypatch):
    opened(tmp_path, recipe)
    assert [path.name for path in tmp_path.iterdir()] == ["cube-test.table"]
    for left_by_a_kill in ("cube-test.lock", "cube-test.partial", "tiles-3x3.lock"):
        (tmp_path / left_by_a_kill).touch()
    monkeypatch.setenv("UNSHUFFLE_CACHE", str(tmp_path))
    assert cli("tables", "clear").returncode == 0
    assert list(tmp_path.iterdir()) == []


def test_any_puzzle_s_files_are_known_and_a_stranger_s_are_not(tmp_path, recipe):
    for name in ("skewb", "pyraminx-distances"):
        opened(tmp_path, replace(recipe, name=name))
    strangers = ("prices.table", "price-list.table", "uv.lock", "my-film.partial")
    for name in (*strangers, "pyraminx-cut.table", "pyraminx-killed.partial", "clock-1.lock"):
        (tmp_path / name).write_text("no footer, though there is room for one here")
    assert Store(tmp_path).names() == ["pyraminx-cut", "pyraminx-distances", "skewb"]
    assert Store(tmp_path).names(["clock-2"], unfinished=True) == [
        "clock-1",
        "pyraminx-cut",
        "pyraminx-distances",
        "pyraminx-killed",
        "skewb",
    ]


def test_waiting_for_a_build_is_a_phase_of_its_own(tmp_path, recipe):
    cancel, phases = threading.Event(), []

    def watch(progress):
        phases.append(progress.phase)
        cancel.set()

    def build(*_):
        with pytest.raises(LimitError, match="Cancelled"):
            Store(tmp_path).open(recipe, waiter)

    waiter = Tracker(Limits(progress=watch, cancel=cancel))
    opened(tmp_path, replace(recipe, build=build))
    cancel.clear()
    with pytest.raises(LimitError, match="Cancelled"):
        waiter.report("Building a block")
    assert phases == ["waiting", "searching"]


def test_free_memory_is_some_of_the_machine_s():
    assert 0 < resources.free_memory() <= psutil.virtual_memory().total


def test_a_removal_spares_a_build_under_way(tmp_path, recipe):
    def remove_while_saving(progress):
        Store(tmp_path).remove(recipe.name)
        seen.append(sorted(path.suffix for path in tmp_path.iterdir()))

    seen = []
    Store(tmp_path).open(recipe, Tracker(Limits(progress=remove_while_saving)))
    assert seen == [[".lock", ".partial"]]
    assert Store(tmp_path).is_saved(recipe)


def test_auto_means_large_once_it_is_there(tmp_path, recipe):
    def choices():
        return [Store(tmp_path).wants_large(each, recipe) for each in ("auto", "small", "large")]

    assert choices() == [False, False, True]
    opened(tmp_path, recipe)
    assert choices() == [True, False, True]


@pytest.fixture(params=["read-only", "not a folder", "full"])
def unwritable(request, tmp_path, monkeypatch):
    """A cache that can't be written. The first is simulated, since root may write anywhere."""
    if request.param == "read-only":

        def refuse(*_, **__):
            raise OSError(errno.EROFS, os.strerror(errno.EROFS))

        monkeypatch.setattr(Path, "mkdir", refuse)
    elif request.param == "not a folder":
        (tmp_path / "cache").touch()
    elif sys.platform != "linux":
        pytest.skip("only Linux has /dev/full")
    else:
        (tmp_path / "cache").mkdir()
        (tmp_path / "cache/cube-test.partial").symlink_to("/dev/full")
    return tmp_path / "cache"


def test_a_small_table_that_cannot_be_saved_lives_in_memory(unwritable, recipe, builds):
    store = Store(unwritable)
    assert store.open(recipe, Tracker()).bytes == store.open(recipe, Tracker()).bytes == CONTENT
    assert len(builds) == 1
    assert store.names() == []


def test_a_large_table_that_cannot_be_saved_says_why(unwritable, recipe):
    with pytest.raises(LimitError, match=r"can't be saved in .*(Read-only|exists|No space)"):
        opened(unwritable, replace(recipe, large=True))


@pytest.mark.parametrize(("lack", "memory"), [("memory", 1000), ("disk", None)])
def test_a_large_table_that_will_not_fit_is_refused_before_any_work(
    tmp_path, recipe, builds, monkeypatch, lack, memory
):
    monkeypatch.setattr(resources, "free_memory", lambda: memory)
    with pytest.raises(LimitError, match=f"MB of {lack}"):
        opened(tmp_path, replace(recipe, large=True, size=1 << 60 if lack == "disk" else 10**7))
    assert builds == []


def wait_until_building(process, folder):
    while not any(folder.glob("*.lock")):
        assert process.poll() is None
        time.sleep(0.005)


def test_a_kill_during_a_build_holds_up_no_one_and_two_first_runs_agree(
    spawn, cli, tmp_path, monkeypatch
):
    monkeypatch.setenv("UNSHUFFLE_CACHE", str(tmp_path))
    killed = spawn("cube", "solve", "R U")
    wait_until_building(killed, tmp_path)
    killed.kill()
    killed.wait()
    assert not any(tmp_path.glob("*.table"))
    (tmp_path / "cube-small.partial").write_bytes(b"what a kill in mid-write leaves")
    racers = [spawn("cube", "solve", "R U") for _ in range(2)]
    assert [racer.communicate() for racer in racers] == [("U' R'\n", "")] * 2

    assert cli("tables", "verify").stdout == "cube-small: intact\n"
    assert "built" in cli("tables", "list").stdout.splitlines()[0].split()
    flip(tmp_path / "cube-small.table", 20_000_000)
    damaged = cli("tables", "verify", "cube-small")
    assert (damaged.returncode, damaged.stdout.split()[1]) == (1, "damaged;")
    assert cli("tables", "clear", "../cube-small").returncode == 2
    (tmp_path / "prices.table").write_text("not ours")
    assert cli("tables", "clear").stdout == "cube-small: cleared\n"
    assert Store(tmp_path).names() == []


FORK_DURING_A_BUILD = """
import os, signal, sys, threading, time
from unshuffle.engine import store
from unshuffle.engine.table import Recipe
from unshuffle.tracker import Tracker

parent, building = os.getpid(), threading.Event()

def build(table, limits):
    if os.getpid() == parent:
        building.set()
        threading.Event().wait()

def use_the_table():
    store.cache().open(Recipe("cube-test", 1, 100, build), Tracker())

threading.Thread(target=use_the_table).start()
while not ("filelock" in sys.modules if sys.argv[1] == "importing" else building.is_set()):
    time.sleep(0.001)
if os.fork() == 0:
    signal.alarm(20)
    use_the_table()
    print("opened", flush=True)
os._exit(0)
"""


@pytest.mark.parametrize("moment", ["importing", "building"])
@pytest.mark.posix
def test_a_child_forked_during_a_build_gets_the_table(tmp_path, monkeypatch, moment):
    """The parent never ends its build, and exits, so the child must hold none of its locks."""
    monkeypatch.setenv("UNSHUFFLE_CACHE", str(tmp_path))
    run = subprocess.run([sys.executable, "-c", FORK_DURING_A_BUILD, moment], capture_output=True)
    assert run.stdout == b"opened\n"


def test_tables_made_when_needed_share_one_line(tmp_path, recipe, cli, monkeypatch):
    monkeypatch.setenv("UNSHUFFLE_CACHE", str(tmp_path))
    empty = cli("tables", "verify", "others")
    assert (empty.stdout, empty.returncode) == ("others: not built\n", 1)
    for name in ("cube-find-stage-d4e6-9", "cube-find-goal-07-9", "tiles-3x4"):
        opened(tmp_path, replace(recipe, name=name))
    opened(tmp_path, Recipe("cube-big", 1, 20_000, lambda *_: None))
    monkeypatch.setattr(tables, "OWN_LINE_BYTES", 20_000)
    *_, big, others = cli("tables", "list").stdout.splitlines()
    assert big.startswith("cube-big")
    assert " ".join(others.split()) == "others 0.0 MB built 3 made when needed"
    assert cli("tables", "verify").stdout == "cube-big: intact\nothers: intact\n"
    flip(tmp_path / "tiles-3x4.table", 7)
    damaged = cli("tables", "verify", "others")
    assert damaged.stdout == "tiles-3x4: damaged; run: unshuffle tables clear tiles-3x4\n"
    assert damaged.returncode == 1
    assert "d4e6" not in cli("tables", "clear", "typo").stderr
    assert cli("tables", "clear", "tiles-3x4").stdout == "tiles-3x4: cleared\n"
    assert cli("tables", "clear", "others").stdout == "others: cleared\n"
    assert Store(tmp_path).names() == ["cube-big"]


@pytest.mark.parametrize(
    "solve",
    [
        partial(cube.solve, "R U F", method="cfop"),
        partial(tiles.solve, "1 2 3/4 5 6/7 8 9/10 0 11"),
    ],
    ids=["many tables", "many parts"],
)
def test_a_first_use_is_one_task_that_fills_once(tmp_path, monkeypatch, solve):
    monkeypatch.setenv("UNSHUFFLE_CACHE", str(tmp_path))
    seen = []
    solve(progress=seen.append)
    building = [progress for progress in seen if progress.phase == "preparing"]
    assert building == seen[: len(building)]
    assert {progress.task for progress in building} == {"Building tables (first use only)"}
    fractions = [round(progress.fraction, 9) for progress in building]
    assert fractions == sorted(fractions)
    assert fractions[0] < 0.5 < fractions[-1] == 1


def test_ctrl_c_stops_a_build(spawn, tmp_path):
    process = spawn("tables", "build", "cube-large", env={"UNSHUFFLE_CACHE": tmp_path})
    wait_until_building(process, tmp_path)
    time.sleep(0.5)  # past its imports: interrupted in one, Python itself exits by the signal
    process.press_ctrl_c()
    assert process.communicate() == ("", "Stopped by Ctrl-C.\n")
    assert process.returncode == 130
    assert Store(tmp_path).names() == []


def test_a_store_with_little_room_lets_go_of_the_first_table_opened(tmp_path, recipe, builds):
    store, others = Store(tmp_path), [replace(recipe, name=f"cube-{at}") for at in range(2)]
    store.most_open = 2 * recipe.size
    first, second, _ = (store.open(each, Tracker()) for each in (recipe, *others))
    assert store.open(others[0], Tracker()) is second
    assert store.open(recipe, Tracker()) is not first
    assert (first.bytes, len(builds)) == (CONTENT, 3)
