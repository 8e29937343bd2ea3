"""The caps that a container or a Slurm job puts on cores and memory. None means no cap.

Docker, Kubernetes and systemd set theirs as Linux control groups (cgroups), which neither
os.cpu_count nor psutil sees. A cgroup's cap holds for all the cgroups below it.
"""

import math
import mmap
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

PROC = Path("/proc/self")
UNLIMITED = 1 << 60
"""cgroup v1 writes a number above this for no cap."""
UNRECLAIMABLE = {"anon", "shmem", "total_rss", "total_shmem"}
"""The lines of memory.stat, in v2 and v1, that leave out cached files: Linux drops those first."""
CGROUP_MOUNT = re.compile(r"(?m)^\d+ \d+ \S+ (\S+) (\S+) .* - (cgroup2?) \S* (\S+)$")
"""In mountinfo: the root, the mount point, the kind and the options."""


class MemoryCap(NamedTuple):
    size: int
    cgroup: Path


@cache
def cores() -> int | None:
    """A share of the processor's time, as from `docker --cpus 1.5`, is rounded up."""
    slurm = _slurm("CPUS_PER_TASK") or _slurm("CPUS_ON_NODE")
    return min(filter(None, (slurm, *_cgroup_cores())), default=None)


def memory() -> int | None:
    """Bytes in all."""
    sizes = (cap.size for cap in _cgroup_memory())
    return min(filter(None, (_slurm_memory(), *sizes)), default=None)


def memory_left() -> int | None:
    """Bytes that can still be taken before the process is killed."""
    left = [cap.size - _used_in(cap.cgroup) for cap in _cgroup_memory()]
    if slurm := _slurm_memory():
        # Slurm may enforce it with no cgroup, by watching the resident size.
        resident_pages = sum(map(int, _read(PROC / "statm").split()[1:2]))
        left.append(slurm - resident_pages * mmap.PAGESIZE)
    return max(0, min(left)) if left else None


def _slurm(name: str) -> int:
    value = os.environ.get(f"SLURM_{name}", "")
    return int(value) if value.isdecimal() else 0


def _slurm_memory() -> int:
    """Slurm counts in mebibytes, and 0 asks for the whole node."""
    return (_slurm("MEM_PER_NODE") or _slurm("MEM_PER_CPU") * _slurm("CPUS_ON_NODE")) << 20


def _cgroup_cores() -> list[int]:
    found = []
    for cgroup in _cgroups("cpu"):
        v1 = (_read(cgroup / f"cpu.cfs_{name}_us") for name in ("quota", "period"))
        with suppress(ValueError):  # no cap is "max" in v2, and -1 in v1
            quota, period = map(int, _read(cgroup / "cpu.max").split() or v1)
            if quota > 0:
                found.append(math.ceil(quota / period))
    return found


@cache
def _cgroup_memory() -> list[MemoryCap]:
    # Past memory.high a process isn't killed, but slowed to a crawl.
    return [
        MemoryCap(int(size), cgroup)
        for cgroup in _cgroups("memory")
        for name in ("memory.max", "memory.high", "memory.limit_in_bytes")
        if (size := _read(cgroup / name)).isdecimal() and int(size) < UNLIMITED
    ]


def _used_in(cgroup: Path) -> int:
    rows = map(str.split, _read(cgroup / "memory.stat").splitlines())
    return sum(int(size) for name, size in rows if name in UNRECLAIMABLE)


def _cgroups(controller: str) -> Iterator[Path]:
    """The folders of this process's cgroup and those above it, in either version. See proc(5)."""
    own = {}
    for line in _read(PROC / "cgroup").splitlines():
        _hierarchy, controllers, path = line.split(":", 2)
        if not controllers or controller in controllers.split(","):
            own["cgroup" if controllers else "cgroup2"] = Path(path)
    for *paths, kind, options in CGROUP_MOUNT.findall(_read(PROC / "mountinfo")):
        if kind in own and (kind == "cgroup2" or controller in options.split(",")):
            root, mount = map(_unescaped, paths)
            # A container is often shown only its own part of the tree, from `root` down.
            for cgroup in (own[kind], *own[kind].parents):
                if cgroup.is_relative_to(root):
                    yield mount / cgroup.relative_to(root)


def _unescaped(path: str) -> str:
    """mountinfo writes a space or a backslash in octal, and systemd's names have backslashes."""
    return re.sub(r"\\([0-7]{3})", lambda match: chr(int(match[1], 8)), path)


def _read(path: Path) -> str:
    """Empty where there is no such file, as on every system but Linux."""
    try:
        return path.read_text("ascii", errors="ignore").strip()
    except OSError:
        return ""
