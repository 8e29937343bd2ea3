import json
import time
from itertools import islice

import pytest
from batches import dask_cluster
from distributed import Client

from unshuffle import cube
from unshuffle.batch import cluster as clusters


@pytest.fixture
def cluster(tmp_path):
    with dask_cluster(tmp_path) as started:
        yield started


def wait_for(condition):
    ends = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < ends
        time.sleep(0.01)


def test_a_batch_outlives_a_worker_and_its_client(cluster, spawn, tmp_path):
    address, _, workers = cluster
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


def test_searches_end_with_their_client_and_a_batch_with_its_cluster(
    cluster, spawn, cli, monkeypatch
):
    address, scheduler, workers = cluster
    scramble = next(cube.scrambles(3))
    options = ("--time", 600, "--tables", "small", "--scheduler", address)
    command = ("cube", "solve", "--batch", "-", *options)

    def searches():
        return sum(client.run(lambda dask_worker: len(dask_worker.active_threads)).values())

    def searching_batch():
        batch = spawn(*command)
        print(scramble, scramble, scramble, sep="\n", file=batch.stdin, flush=True)
        wait_for(lambda: searches() == 2)
        return batch

    with Client(address, set_as_default=False) as client:
        for stop, said in (("press_ctrl_c", "Stopped by Ctrl-C.\n"), ("kill", "")):
            batch = searching_batch()
            getattr(batch, stop)()
            assert batch.communicate(timeout=60) == ("", said)
            wait_for(lambda: searches() == 0)
        batch = searching_batch()

    for worker in workers:
        worker.kill()
    assert batch.stderr.readline() == f"{address} has no workers. Waiting up to 30 s for one.\n"
    monkeypatch.setattr(clusters, "WORKER_TIMEOUT", 0)
    refused = cli(*command)
    assert (refused.returncode, "No worker joined" in refused.stderr) == (1, True)

    scheduler.kill()
    assert batch.communicate(timeout=60) == ("", f"The batch lost its scheduler at {address}.\n")
    assert batch.returncode == 1
