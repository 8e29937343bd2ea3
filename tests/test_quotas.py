"""The caps of containers and Slurm jobs, read from files laid out as Linux lays them out."""

import os

import pytest

from unshuffle import LimitError, quotas, tiles
from unshuffle.batch.processes import Processes, default_workers
from unshuffle.engine import resources
from unshuffle.engine.store import Store
from unshuffle.engine.table import Recipe
from unshuffle.limits import every_core
from unshuffle.tiles.suboptimal.beam import beam_memory
from unshuffle.tracker import Tracker

MB = 10**6
V2 = "30 25 0:26 / {top} rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate"
V1 = """31 25 0:27 {root} {top}/cpu,cpuacct ro master:9 - cgroup cgroup rw,cpu,cpuacct
32 25 0:28 {root} {top}/cpuset ro - cgroup cgroup rw,cpuset
33 25 0:29 {root} {top}/memory ro - cgroup cgroup rw,memory
34 25 0:30 / /tmp rw - tmpfs  rw"""


@pytest.fixture
def linux(tmp_path, monkeypatch):
    """A machine of 64 cores: linux(own cgroups, mounts, the cgroups' files)."""

    def forget():
        quotas.cores.cache_clear()
        quotas._cgroup_memory.cache_clear()

    def lay_out(cgroup="", mounts="", files=(), root="/"):
        mountinfo = mounts.format(top=tmp_path / "fs", root=root)
        own = {"cgroup": cgroup, "mountinfo": mountinfo, "statm": "900 0 0"}
        for name, text in (
            own | {f"fs/{name}": text for name, text in dict(files).items()}
        ).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")
        forget()

    for name in [name for name in os.environ if name.startswith("SLURM_")]:
        monkeypatch.delenv(name)
    monkeypatch.setattr(quotas, "PROC", tmp_path)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    forget()
    yield lay_out
    forget()


def caps():
    return every_core(), quotas.memory(), quotas.memory_left()


def test_a_system_with_no_cgroups_has_no_caps(linux):
    assert caps() == (64, None, None)
    assert resources.for_search(10**12) == 10**12


@pytest.mark.posix
def test_the_words_for_no_cap(linux):
    files = {
        "cpu.max": "max 100000",
        "memory.max": "max",
        "cpu,cpuacct/cpu.cfs_quota_us": -1,
        "cpu,cpuacct/cpu.cfs_period_us": 100000,
        "memory/memory.limit_in_bytes": 9223372036854771712,
    }
    linux("3:memory:/\n2:cpu,cpuacct:/\n0::/", f"{V1}\n{V2}", files)
    assert caps() == (64, None, None)


@pytest.mark.posix
def test_docker_on_cgroup_v2(linux):
    stat = f"anon {100 * MB}\nfile {350 * MB}\nshmem {20 * MB}\ninactive_anon 5"
    linux("0::/", V2, {"cpu.max": "150000 100000", "memory.max": 500 * MB, "memory.stat": stat})
    assert caps() == (2, 500 * MB, 380 * MB)
    assert resources.free_memory() <= 380 * MB


@pytest.mark.posix
def test_docker_on_cgroup_v1_shows_only_its_own_part_of_the_tree(linux):
    files = {
        "cpu,cpuacct/cpu.cfs_quota_us": 50000,
        "cpu,cpuacct/cpu.cfs_period_us": 100000,
        "memory/memory.limit_in_bytes": 500 * MB,
        "memory/memory.stat": f"rss 1\ncache {300 * MB}\ntotal_rss {100 * MB}\ntotal_shmem 0",
    }
    own = "5:memory:/docker/ab\n4:cpu,cpuacct:/docker/ab\n3:cpuset:/elsewhere\n0::/docker/ab"
    linux(own, V1, files, root="/docker/ab")
    assert caps() == (1, 500 * MB, 400 * MB)


@pytest.mark.posix
def test_odd_characters_in_the_mounts_paths(linux):
    mounts = f"35 25 8:1 / /media/a\fb rw - vfat /dev/sdb1 rw\n{V1}"
    files = {"memory/memory.limit_in_bytes": 500 * MB}
    linux(r"5:memory:/my\x2djob.scope", mounts, files, root=r"/my\134x2djob.scope")
    assert quotas.memory() == 500 * MB


@pytest.mark.posix
def test_the_tightest_cap_above_holds_and_what_others_there_use_counts(linux):
    files = {
        "job/cpu.max": "300000 100000",
        "job/memory.max": 900 * MB,
        "job/memory.stat": f"anon {700 * MB}",
        "job/step/cpu.max": "800000 100000",
        "job/step/memory.high": 600 * MB,
        "job/step/memory.stat": f"anon {50 * MB}",
        "other/memory.max": MB,
    }
    linux("0::/job/step", V2, files)
    assert caps() == (3, 600 * MB, 200 * MB)


@pytest.mark.parametrize(
    ("variables", "cores", "mebibytes"),
    [
        ({"CPUS_ON_NODE": "8", "MEM_PER_CPU": "100"}, 8, 800),
        ({"CPUS_ON_NODE": "8", "CPUS_PER_TASK": "2", "MEM_PER_NODE": "300"}, 2, 300),
        ({"CPUS_ON_NODE": "128", "MEM_PER_NODE": "0"}, 64, None),
        ({"CPUS_PER_TASK": "", "MEM_PER_NODE": "4G"}, 64, None),
    ],
)
def test_a_slurm_job(linux, monkeypatch, variables, cores, mebibytes):
    for name, value in variables.items():
        monkeypatch.setenv(f"SLURM_{name}", value)
    size = mebibytes and mebibytes << 20
    assert caps() == (cores, size, size)


def test_searches_shrink_to_fit(linux, monkeypatch):
    assert (default_workers(), beam_memory()) == (64, 300 * MB)
    monkeypatch.setenv("SLURM_MEM_PER_NODE", "400")
    assert (default_workers(), beam_memory()) == (3, 200 << 20)
    monkeypatch.setenv("SLURM_MEM_PER_NODE", "2")
    assert default_workers() == 1
    with pytest.raises(LimitError, match="memory limit of 1 MB"):
        tiles.solve("8 6 7/2 5 4/3 0 1", astar="misplaced")


def test_a_batch_s_workers_share_the_memory_for_searches(linux, monkeypatch):
    monkeypatch.setenv("SLURM_MEM_PER_NODE", "800")
    with Processes(8) as pool:
        assert 0 < pool.submit(beam_memory).result() <= 50 << 20


def test_no_table_is_built_past_the_cap_and_none_too_large_is_chosen(linux, monkeypatch, tmp_path):
    store, recipe = Store(tmp_path / "tables"), Recipe("cube-test", 1, 2 * MB, lambda *_: None)
    monkeypatch.setenv("SLURM_MEM_PER_NODE", "1")
    with pytest.raises(LimitError, match=r"needs 2\.0 MB of memory, and only 1\.0 MB is free"):
        store.open(recipe, Tracker())
    monkeypatch.setenv("SLURM_MEM_PER_NODE", "90")
    store.open(recipe, Tracker())
    assert (store.wants_large("auto", recipe), store.wants_large("large", recipe)) == (False, True)
    monkeypatch.setenv("SLURM_MEM_PER_NODE", "200")
    assert store.wants_large("auto", recipe)
