"""What the static site's worker calls, under Pyodide."""

from collections.abc import Callable

from unshuffle.app import api
from unshuffle.engine.store import cache


def serve(
    name: str, request: str, say: Callable[[str], None], is_wanted: Callable[[], bool]
) -> bool:
    """Answers one request. Returns whether it wrote tables, which the worker must then keep."""
    before = _tables()
    api.serve(name, request, say, is_wanted)
    return _tables() != before


def _tables() -> dict[str, int]:
    return {path.name: path.stat().st_mtime_ns for path in cache().folder.glob("*.table")}
