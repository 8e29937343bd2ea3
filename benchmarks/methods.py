"""Roux, CFOP and the beginner's method on random cubes, on one thread.

Run: python benchmarks/methods.py --data FOLDER [MEASURE...]
"""

import random
import tempfile
import time
from dataclasses import replace
from itertools import pairwise
from statistics import mean

import measure

from unshuffle import cube
from unshuffle.cube.model.pieces import Pieces


def roux(arguments):
    _solve_all("roux", _listed(arguments), most_moves=36, most_seconds=0.1)


def cfop(arguments):
    _solve_all("cfop", _listed(arguments), most_moves=46, most_seconds=0.3)


def human(arguments):
    for method, fewest, most in (("cfop", 50, 60), ("roux", 42, 52)):
        found = _solve_all(method, _listed(arguments), most, 0.1, fewest, style="human")
        stages = [stage for each in found for stage in each.stages]
        for name, chance in {"OLL": 216, "PLL": 72, "CMLL": 162}.items():
            if cases := [stage.case for stage in stages if stage.name == name]:
                skips = f"{cases.count(None)}, where chance gives {len(cases) / chance:.1f}"
                measure.show(f"{name} skips in {len(cases):,}", skips)
        rotations = sum(stage.moves.count("y") for each in found for stage in each.stages[1:])
        measure.show(f"{method}: y rotations after inspection", f"{rotations / len(found):.1f}")


def beginner(arguments):
    cubes = _listed(arguments)
    cubes += _random_cubes(10_000 - len(cubes))
    found = _solve_all("beginner", cubes, most_moves=140, most_seconds=0.02)
    pairs = (pair for each in found for pair in pairwise(each.moves.split()))
    twice = sum(one[0] == other[0] for one, other in pairs)
    measure.show("beginner: a layer turned twice running", f"{twice} times", "0", twice == 0)


def first_use(arguments):
    for method in ("roux", "cfop", "beginner"):
        with tempfile.TemporaryDirectory() as cache:
            command = ["cube", "solve", str(_listed(arguments)[0]), "--method", method]
            run = measure.run_process(measure.UNSHUFFLE + command, env={"UNSHUFFLE_CACHE": cache})
        met = run.status == 0 and run.seconds <= 5
        measure.show(f"First use of {method}, whole command", f"{run.seconds:.2f} s", "5 s", met)


def _listed(arguments):
    return list(map(cube.Cube.parse, (arguments.data / "cube/random1000.txt").read_text().split()))


def _random_cubes(count):
    chance, cubes = random.Random(0), []
    while len(cubes) < count:
        corners, edges = (tuple(chance.sample(range(n), n)) for n in (8, 12))
        twists, flips = (tuple(chance.choices(range(k), k=n)) for k, n in ((3, 8), (2, 12)))
        if (pieces := Pieces(corners, twists, edges, flips)).is_legal:
            cubes.append(cube.Cube(pieces.colours(cube.Cube().scheme)))
    return cubes


def _solve_all(method, cubes, most_moves, most_seconds, fewest_moves=0, **options):
    cube.solve(cubes[0], method=method, **options)  # opens the tables
    solutions, lengths, seconds = [], [], []
    for each in cubes:
        started = time.perf_counter()
        solution = cube.solve(each, method=method, threads=1, **options)
        seconds.append(time.perf_counter() - started)
        if each.apply(solution.moves).is_solved:
            # Python's collector would walk a beginner's many steps during the later solves.
            solutions.append(replace(solution, stages=()) if method == "beginner" else solution)
            lengths.append(cube.Algorithm.parse(solution.moves).length())
    solved = f"{len(lengths):,} of {len(cubes):,}"
    measure.show(f"{method}: solved", solved, "all", len(lengths) == len(cubes))
    moves = f"mean {mean(lengths):.1f}, most {max(lengths)}"
    met = fewest_moves <= mean(lengths) <= most_moves
    measure.show(f"{method}: moves", moves, f"mean {fewest_moves} to {most_moves}", met)
    speed = f"mean {mean(seconds) * 1e3:.1f} ms, most {max(seconds) * 1e3:.0f} ms"
    measure.show(f"{method}: time", speed, f"{most_seconds} s each", max(seconds) <= most_seconds)
    return solutions


if __name__ == "__main__":
    measure.main(measure.parser_for(__doc__), roux, cfop, human, beginner, first_use)
