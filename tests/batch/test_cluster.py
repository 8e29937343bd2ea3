import json
import subprocess
import sys
import time
from contextlib import ExitStack
from itertools import islice

import pytest

from unshuffle import cube

# Left to itself, Dask would probe an outside address to learn its own.
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def cluster(tmp_path):
    """A scheduler's address, and its two worker processes."""
    with ExitStack() as stack:

        def start(*arguments):
            command = [sys.executable, "-m", "dask", *map(str, arguments), *LOOPBACK]
            process = subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        card = tmp_path / "scheduler.json"
        start("scheduler", "--port", 0, "--scheduler-file", card)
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
        wait_for(lambda: card.exists() and card.read_text().endswith("}"))
        address = json.loads(card.read_text())["address"]
        from distributed import Client

        with Client(address) as client:
            client.wait_for_workers(2, timeout=60)
        yield address, workers


def wait_for(condition):
    ends = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < ends
        time.sleep(0.01)


def test_a_batch_outlives_a_worker_and_its_client(cluster, spawn, tmp_path):
    address, workers = cluster
    scrambles = [str(each) for each in islice(cube.scrambles(2), 30)] * 2
    source, saved = tmp_path / "cubes.txt", tmp_path / "results.jsonl"
    source.write_text("\n".join(scrambles))
    command = ("cube", "solve", "--batch", source, "--time", 0.04, "--output", saved)

    def done():
        return saved.read_text().count("\n") if saved.exists() else 0

    client = spawn(*command, "--scheduler", address)
    wait_for(lambda: done() >= 6)
    workers[0].kill()
    at_the_kill = done()
    wait_for(lambda: done() >= at_the_kill + 12)
    client.kill()
    client.wait()
    kept = saved.read_text().rpartition("\n")[0]
    assert done() < len(scrambles)

    resumed = spawn(*command, "--scheduler", address)
    assert resumed.communicate() == ("", "")
    assert resumed.returncode == 0
    assert saved.read_text().startswith(kept)
    records = [json.loads(line) for line in saved.read_text().splitlines()]
    assert [each["input"] for each in records] == scrambles
    assert all(cube.Cube.parse(each["input"]).apply(each["moves"]).is_solved for each in records)
