"""What the static site's worker calls, under Pyodide."""

from unshuffle.app.api import serve
from unshuffle.engine.store import cache

__all__ = ["serve", "table_stamp"]


def table_stamp() -> str:
    """Changes when a table is written, which the worker must then keep."""
    paths = sorted(cache().folder.glob("*.table"))
    return " ".join(f"{path.name}:{path.stat().st_mtime_ns}" for path in paths)
