import json
import time
from itertools import islice

import pytest
from batches import dask_cluster

from unshuffle import cube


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
