"""Whether this machine has the memory and the disk for a large table."""

import re
import shutil
import sys
from contextlib import suppress
from pathlib import Path

from unshuffle.engine.table import Recipe
from unshuffle.errors import MachineError
from unshuffle.messages import _


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.0f} MB" if size >= 1e7 else f"{size / 1e6:.1f} MB"


def free_memory() -> int | None:
    """Bytes that can be had without swapping, where the system says."""
    if sys.platform == "emscripten":
        return None
    import psutil  # slow to import, and only a large build needs it

    bounds: list[int] = [psutil.virtual_memory().available]
    # psutil doesn't see a container's cap. With no cap, the file says "max".
    with suppress(OSError, ValueError):
        group = Path("/sys/fs/cgroup")
        used = re.findall(r"^anon (\d+)", (group / "memory.stat").read_text(), re.MULTILINE)
        bounds.append(int((group / "memory.max").read_text()) - sum(map(int, used)))
    return min(bounds)


def check_available(recipe: Recipe, folder: Path) -> None:
    for what, needed, free in (
        (_("memory"), recipe.size + recipe.scratch, free_memory()),
        (_("disk in {folder}", folder=str(folder)), recipe.size, shutil.disk_usage(folder).free),
    ):
        if free is not None and free < needed:
            raise MachineError(
                _(
                    "The table {name} needs {needed} of {what}, and only {free} is free.",
                    name=recipe.name,
                    needed=megabytes(needed),
                    what=what,
                    free=megabytes(free),
                )
            )
