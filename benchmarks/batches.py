"""Batches: the speed-up on two cores, locally and through Dask, and memory against input size."""

import json
import random
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

from measure import UNSHUFFLE, main, parser_for, run_process, show

from unshuffle.cube.scrambling import random_cube

# Left to itself, Dask would probe an outside address to learn its own.
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@contextmanager
def dask_cluster(folder):
    """A scheduler's address on loopback, its process, and two workers that have joined it."""
    from distributed import Client

    with ExitStack() as stack:

        def start(*arguments):
            command = [sys.executable, "-m", "dask", *map(str, arguments), *LOOPBACK]
            process = subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        card = folder / "scheduler.json"
        scheduler = start("scheduler", "--port", 0, "--scheduler-file", card)
        options = [
            "--scheduler-file",
            card,
            "--no-nanny",
            "--nthreads",
            1,
            "--local-directory",
            ".",
        ]
        workers = [start("worker", *options) for _ in range(2)]
        while not (card.exists() and card.read_text().endswith("}")):
            assert scheduler.poll() is None
            time.sleep(0.01)
        address = json.loads(card.read_text())["address"]
        with Client(address) as client:
            client.wait_for_workers(2, timeout=60)
        yield address, scheduler, workers


def run_batch(source, count, *options):
    saved = source.with_suffix(".jsonl")
    run = run_process(
        [
            *UNSHUFFLE,
            "cube",
            "solve",
            "--batch",
            source,
            "--output",
            saved,
            "--tables",
            "small",
            *options,
        ]
    )
    with saved.open() as records:
        assert (run.status, sum(1 for _ in records)) == (0, count)
    saved.unlink()
    return run


def speed_up(_):
    count, chance = 8000, random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "cubes.txt")
        source.write_text("".join(f"{random_cube(chance)}\n" for _ in range(count)))
        one = run_batch(source, count, "--threads", "1").seconds
        two = run_batch(source, count, "--threads", "2").seconds
        with dask_cluster(Path(folder)) as (address, *_):
            dask = run_batch(source, count, "--scheduler", address).seconds
    show(f"{count:,} cubes, one worker", f"{one:.1f} s")
    show("Two workers", f"{two:.1f} s, {one / two:.2f} times as fast")
    show("Two Dask workers", f"{dask:.1f} s, {one / dask:.2f} times as fast")


def memory(_):
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "cubes.txt")
        for count in (1000, 1_000_000):
            with source.open("w") as lines:
                lines.writelines("R U\n" for _ in range(count))
            run = run_batch(source, count)
            rate = f"{count / run.seconds:,.0f} a second"
            show(f"{count:,} easy cubes", f"{run.megabytes:.0f} MB in the largest process; {rate}")


if __name__ == "__main__":
    main(parser_for(__doc__), memory, speed_up)
