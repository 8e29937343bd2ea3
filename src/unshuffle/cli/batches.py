"""--batch: many puzzles in, one JSON line each out."""

import sys
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from pathlib import Path

from unshuffle.cli import output
from unshuffle.errors import UnshuffleError
from unshuffle.files import read_file
from unshuffle.limits import SolutionT
from unshuffle.solution import Record


def run_batch(
    solve: "partial[SolutionT]",
    source: str,
    *,
    threads: int | None,
    saved_in: str | None,
    scheduler: str | None,
    each: Callable[[Record], None] | None = None,
) -> int:
    """Solves each line of a file, or each file of a folder. Returns the exit status.

    `solve` is a public solve function with its options bound, and is called as
    `solve(text, threads=..., progress=..., cancel=...)`. `each` sees every record, in order.
    """
    worst = 0
    folder = Path(source).is_dir()
    with nullcontext(sys.stdin) if source == "-" or folder else Path(source).open() as lines:
        names = sorted(map(str, Path(source).iterdir())) if folder else map(str.strip, lines)
        for name in filter(None, names):
            try:
                record = solve(read_file(name) if folder else name, threads=threads).to_dict()
            except UnshuffleError as error:
                record = error.to_dict()
            record = {"input": name, **record}
            output.print_json(record)
            if each:
                each(record)
            worst = max(worst, output.EXIT_STATUS[record["status"]])
    return worst
