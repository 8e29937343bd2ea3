"""Whether this machine has the memory and the disk for a large table."""

import re
import shutil
from contextlib import suppress
from pathlib import Path

from unshuffle.engine.table import Recipe
from unshuffle.errors import MachineError


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.0f} MB" if size >= 1e7 else f"{size / 1e6:.1f} MB"


def free_memory() -> int | None:
    """Bytes that can be had without swapping, where the system says."""
    bounds = []
    with suppress(OSError):
        available = re.findall(r"MemAvailable: *(\d+) kB", Path("/proc/meminfo").read_text())
        bounds += [int(kilobytes) * 1024 for kilobytes in available]
    # A container's cap doesn't show in meminfo. With no cap, the file says "max".
    with suppress(OSError, ValueError):
        group = Path("/sys/fs/cgroup")
        used = re.findall(r"^anon (\d+)", (group / "memory.stat").read_text(), re.MULTILINE)
        bounds.append(int((group / "memory.max").read_text()) - sum(map(int, used)))
    return min(bounds, default=None)


def check_room(recipe: Recipe, folder: Path) -> None:
    for what, needed, free in (
        ("memory", recipe.size + recipe.scratch, free_memory()),
        (f"disk in {folder}", recipe.size, shutil.disk_usage(folder).free),
    ):
        if free is not None and free < needed:
            raise MachineError(
                f"The table {recipe.name} needs {megabytes(needed)} of {what},"
                f" and only {megabytes(free)} is free."
            )
