"""What the benchmarks share: their command line, timing whole processes, and the verdicts."""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from unshuffle.engine.table import Recipe

UNSHUFFLE = [sys.executable, "-m", "unshuffle"]

Measure = Callable[[argparse.Namespace], None]


class Run(NamedTuple):
    output: str
    status: int
    seconds: float
    cpu_seconds: float
    megabytes: float


def run_process(
    command: Sequence[str], stdin: Path | None = None, env: Mapping[str, str] | None = None
) -> Run:
    """Runs a command to its end, and measures its time and its peak memory.

    Linux starts a child's peak at its parent's size, so measure memory from a small process.
    """
    started = time.perf_counter()
    with (
        Path(stdin or os.devnull).open() as source,
        subprocess.Popen(
            command,
            stdin=source,
            stdout=subprocess.PIPE,
            text=True,
            env={**os.environ, **(env or {})},
        ) as process,
    ):
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    cpu_seconds = usage.ru_utime + usage.ru_stime
    megabytes = usage.ru_maxrss * 1024 / 1e6
    return Run(output, os.waitstatus_to_exitcode(status), seconds, cpu_seconds, megabytes)


def show(measure: str, figure: str, bar: str = "", met: bool | None = None) -> None:
    """Prints one figure, beside its bar if it has one."""
    verdict = "" if met is None else f"  [bar: {bar}; {'met' if met else 'MISSED'}]"
    print(f"{measure}: {figure}{verdict}", flush=True)


def show_build(recipe: Recipe, most_megabytes: float, most_seconds: float) -> None:
    """Builds a table from nothing, on every core."""
    with tempfile.TemporaryDirectory() as folder:
        run = run_process(
            [*UNSHUFFLE, "tables", "build", recipe.name], env={"UNSHUFFLE_CACHE": folder}
        )
    assert run.status == 0
    size = recipe.size / 1e6
    show(f"{recipe.name}, size", f"{size:.1f} MB", f"{most_megabytes} MB", size <= most_megabytes)
    figure = f"{run.seconds:.1f} s, in {run.megabytes:.0f} MB"
    show(f"{recipe.name}, build", figure, f"{most_seconds} s", run.seconds <= most_seconds)


def parser_for(description: str | None, *peers: str) -> argparse.ArgumentParser:
    """A command line with `--data`, and an option for each peer's command."""
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--data", type=Path, default=os.environ.get("UNSHUFFLE_DATA"))
    for peer in peers:
        parser.add_argument(f"--{peer}", type=shlex.split, metavar="COMMAND")
    return parser


def main(parser: argparse.ArgumentParser, *measures: Measure) -> None:
    """Runs the measures named on the command line, or all of them."""
    named = {measure.__name__.replace("_", "-"): measure for measure in measures}
    parser.add_argument("measures", nargs="*", metavar="MEASURE", help=", ".join(named))
    arguments = parser.parse_args()
    if unknown := set(arguments.measures) - set(named):
        parser.error(f"no such measure: {', '.join(sorted(unknown))}")
    for name in arguments.measures or named:
        named[name](arguments)
