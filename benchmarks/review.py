"""Reviews of people's solves, and of those that our own methods make.

Run: python benchmarks/review.py --data FOLDER [MEASURE...]
"""

import json
import random
import tempfile
import time
from itertools import product
from statistics import mean

import measure

from unshuffle import cube
from unshuffle.cube.algorithm import rotations


def people(arguments):
    solves = _published(arguments)
    cube.review(solves[0]["scramble"], solves[0]["moves"])  # imports the coach
    _review_all("People", solves)


def own(arguments):
    """Both styles and both hands, from a cube that is held any way."""
    chance, solves = random.Random(0), []
    cubes = iter((arguments.data / "cube/random1000.txt").read_text().split())
    kinds = product(("cfop", "roux"), ("short", "human"), (False, True), range(arguments.count))
    for method, style, mirrored, _number in kinds:
        start = cube.Cube.parse(next(cubes)).apply(chance.choice(rotations()))
        found = cube.solve(start, method=method, style=style, left_handed=mirrored, threads=1)
        solve = {"method": method, "scramble": start, "moves": found.moves}
        solves.append(solve | {"last_layer_starts_after": _before_last_layer(found.stages)})
    _review_all("Our own methods", solves)


def first_use(arguments):
    for method in ("cfop", "roux"):
        solve = next(each for each in _published(arguments) if each["method"] == method)
        with tempfile.TemporaryDirectory() as cache:
            command = [*measure.UNSHUFFLE, "cube", "review", solve["scramble"], solve["moves"]]
            run = measure.run_process(command, env={"UNSHUFFLE_CACHE": cache})
        name, met = f"First review of {method}, whole command", run.status == 0 and run.seconds < 2
        measure.show(name, f"{run.seconds:.2f} s ({run.cpu_seconds:.2f} s of CPU)", "2 s", met)


def _published(arguments):
    return list(map(json.loads, (arguments.data / "cube/solves.jsonl").read_text().splitlines()))


def _before_last_layer(stages):
    at = next(at for at, stage in enumerate(stages) if stage.name in ("OLL", "CMLL"))
    return sum(cube.Algorithm.parse(stage.moves).length() for stage in stages[:at])


def _review_all(name, solves):
    named, near, seconds, saved = [], [], [], []
    for solve in solves:
        started = time.perf_counter()
        found = cube.review(solve["scramble"], solve["moves"])
        seconds.append(time.perf_counter() - started)
        named.append(found.method == solve["method"])
        saved.append(sum(change.saves for change in found.advice))
        if (expected := solve["last_layer_starts_after"]) is not None:
            near.append(abs(_before_last_layer(found.stages) - expected) <= 2)
    for what, results, bar in (("method right", named, 95), ("last layer within two", near, 90)):
        figure = f"{sum(results)} of {len(results)}"
        measure.show(f"{name}: {what}", figure, f"{bar}%", 100 * mean(results) >= bar)
    speed = f"mean {mean(seconds):.2f} s, most {max(seconds):.2f} s"
    measure.show(f"{name}: time", speed, "2 s each", max(seconds) < 2)
    measure.show(f"{name}: moves that the advice saves", f"mean {mean(saved):.1f}")


if __name__ == "__main__":
    parser = measure.parser_for(__doc__)
    parser.add_argument("--count", type=int, default=50, help="own solves of each kind, up to 125")
    measure.main(parser, people, own, first_use)
