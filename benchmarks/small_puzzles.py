"""The 2x2x2, the Pyraminx and the Skewb: the first answer from an empty cache, and batches.

Run: python benchmarks/small_puzzles.py [MEASURE...]
"""

import json
import tempfile
from pathlib import Path
from statistics import mean

import measure

PUZZLES = {"2x2x2": ["cube", "--size", "2"], "Pyraminx": ["pyraminx"], "Skewb": ["skewb"]}
COUNT = 10_000


def first_answer(_):
    for name in PUZZLES:
        scramble = _run(name, "scramble", "--seed", "1").output.strip()
        with tempfile.TemporaryDirectory() as cache:
            seconds = _run(name, "solve", scramble, UNSHUFFLE_CACHE=cache).seconds
        measure.show(f"{name}: first answer, whole command", f"{seconds:.2f} s", "2 s", seconds < 2)


def batch(_):
    for name in PUZZLES:
        with tempfile.TemporaryDirectory() as folder:
            scrambles = Path(folder, "scrambles.txt")
            scrambles.write_text(_run(name, "scramble", "--seed", "1", "--count", COUNT).output)
            run = _run(name, "solve", "--batch", scrambles, "--threads", "1")
        records = list(map(json.loads, run.output.splitlines()))
        assert len(records) == COUNT
        assert all(record["optimal"] for record in records)
        each, length = 1e3 * run.seconds / COUNT, mean(record["length"] for record in records)
        figure = f"{each:.2f} ms each, mean {length:.2f} moves"
        measure.show(f"{name}: a batch on one worker, whole command", figure, "1 ms", each < 1)


def _run(name, command, *arguments, **env):
    group, *size = PUZZLES[name]
    run = measure.run_process(
        [*measure.UNSHUFFLE, group, command, *size, *map(str, arguments)], env=env
    )
    assert run.status == 0
    return run


if __name__ == "__main__":
    measure.main(measure.parser_for(__doc__), first_answer, batch)
