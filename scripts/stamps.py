"""Whether .venv holds a build of today's sources. Every run asks, so it imports little.

As a program, it exits with 0 if the build with the extras in its argument is current.
"""

import os
import sys
import zlib

DESCRIBING = ("/definition.py", "/geometry.py", "/notation.py", "/app/", "/twisty/")
"""The page is built with the puzzles' descriptions, which these Python files make."""


def files_in(folder: str) -> list[str]:
    found = []
    for entry in os.scandir(folder):
        if not entry.is_dir():
            found.append(f"{folder}/{entry.name}")
        elif entry.name not in ("node_modules", "__pycache__"):
            found += files_in(f"{folder}/{entry.name}")
    return found


def fingerprint() -> str:
    """Other Python files count only by name, as an editable install lists its modules."""
    modules = [name for name in files_in("src") if name.endswith(".py")]
    inputs = ["pyproject.toml", "CMakeLists.txt", *files_in("kernels"), *files_in("web")]
    inputs += [name for name in modules if any(part in name for part in DESCRIBING)]
    place = os.path.normcase(os.getcwd())  # one Windows terminal says c:, and another C:
    checksum = zlib.crc32(os.fsencode("\n".join([place, *sorted(modules + inputs)])))
    for name in sorted(inputs):
        with open(name, "rb") as file:
            checksum = zlib.crc32(file.read(), checksum)
    return str(checksum)


def holds(stamp: str | os.PathLike[str], text: str) -> bool:
    try:
        with open(stamp, encoding="utf-8") as file:
            return file.read() == text
    except FileNotFoundError:
        return False


if __name__ == "__main__":
    sys.exit(not holds(f".venv/built-{sys.argv[1]}", fingerprint()))
