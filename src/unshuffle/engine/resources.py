"""Whether this machine has the memory and the disk for a table or a search."""

import shutil
import sys
from pathlib import Path

from unshuffle import quotas
from unshuffle.engine.table import Recipe
from unshuffle.errors import MachineError
from unshuffle.messages import _

PROCESS_BYTES = 100_000_000
"""About what a process takes to solve with small tables."""
_workers = 1
"""How many processes search at once, this one among them."""


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.0f} MB" if size >= 1e7 else f"{size / 1e6:.1f} MB"


def free_memory() -> int | None:
    """Bytes that can be had without swapping, where the system says."""
    if sys.platform == "emscripten":
        return None
    import psutil  # slow to import, and only a large build needs it

    available: int = psutil.virtual_memory().available
    left = quotas.memory_left()
    return available if left is None else min(available, left)


def share_among(workers: int) -> None:
    """Says that this process is one of a batch's workers."""
    global _workers
    _workers = workers


def for_search(wanted: int) -> int:
    """The bytes that a search may take, if it can do with fewer than it wants."""
    cap, left = quotas.memory(), quotas.memory_left()
    if cap is None or left is None:
        return wanted
    # Workers start together, so each would count the same memory as left.
    return min(wanted, left // 2, cap // (2 * _workers))


def fits_quota(size: int) -> bool:
    """Whether a saved table can stay in memory, beside the search that reads it."""
    cap = quotas.memory()
    return cap is None or size + PROCESS_BYTES <= cap


def has_memory_for(size: int, *, large: bool) -> bool:
    free = _free_for(large)
    return free is None or size <= free


def check_memory(recipe: Recipe) -> None:
    _check(recipe, _("memory"), recipe.size + recipe.scratch, _free_for(recipe.large))


def check_disk(recipe: Recipe, folder: Path) -> None:
    what = _("disk in {folder}", folder=str(folder))
    _check(recipe, what, recipe.size, shutil.disk_usage(folder).free)


def _free_for(large: bool) -> int | None:
    """A machine that is short can swap for a small table, but a container would be killed."""
    return free_memory() if large else quotas.memory_left()


def _check(recipe: Recipe, what: str, needed: int, free: int | None) -> None:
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
