"""Big cubes, on one thread, in outer-block turns.

Run: python benchmarks/big.py --data FOLDER [--tpr COMMAND] [--cube555 COMMAND] [MEASURE...]

A peer's command reads facelets, a cube a line. For each it prints a line: its seconds, then its
moves. It is warmed up on a few cubes first.
"""

import random
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import mean, stdev

import measure

from unshuffle import cube
from unshuffle.cube.big_scrambles import random_big_cube
from unshuffle.cube.scrambling import random_cube

WARM_UP = 3


def listed(arguments, name, count=None):
    _, *rows = (arguments.data / f"big/{name}.tsv").read_text().splitlines()
    return [row.split()[0] for row in rows[:count]]


def drawn(size, count):
    chance = random.Random(size)
    return [random_big_cube(size, random_cube(chance), chance) for _ in range(count)]


def ours(name, cubes, most_moves, **options):
    """Returns the mean seconds."""
    cube.solve(cubes[0], threads=1)  # opens the tables
    began = time.perf_counter()
    lengths = [cube.solve(each, threads=1, **options).length for each in cubes]
    seconds = (time.perf_counter() - began) / len(cubes)
    error = stdev(lengths) / len(lengths) ** 0.5
    figure = f"{mean(lengths):.2f} ± {error:.2f} moves on {len(cubes)} cubes, in {seconds:.3f} s"
    measure.show(name, figure, f"{most_moves} moves", mean(lengths) <= most_moves)
    return seconds


def beside(name, command, cubes, seconds, share):
    if not command:
        return
    text = "".join(f"{each}\n" for each in cubes[-WARM_UP:] + cubes)
    printed = subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout
    rows = [line.split() for line in printed.splitlines()[WARM_UP:]]
    theirs, moves = mean(float(row[0]) for row in rows), mean(len(row) - 1 for row in rows)
    figure = f"{moves:.2f} moves in {theirs:.3f} s; ours takes {seconds / theirs:.2f} of that"
    measure.show(name, figure, f"{share} of its time", seconds <= share * theirs)


def four(arguments):
    cubes = listed(arguments, "444-random100")
    beside("TPR", arguments.tpr, cubes, ours("4x4x4", cubes, 44.4), 0.2)


def four_timed(arguments):
    ours("4x4x4 at --time 1", listed(arguments, "444-random100", 40), 42.5, time=1)


def five(arguments):
    cubes = listed(arguments, "555-random20")
    beside("cube555", arguments.cube555, cubes, ours("5x5x5", cubes, 70.5), 0.5)


def five_timed(arguments):
    ours("5x5x5 at --time 10", listed(arguments, "555-random20", 10), 67.3, time=10)


def six_to_eight(arguments):
    for size, most in ((6, 200), (7, 290), (8, 440)):
        ours(f"{size}x{size}x{size} at --time 20", drawn(size, 3), most, time=20)


def largest(arguments):
    cube.solve(drawn(8, 1)[0])  # builds every table
    for size, most in ((17, 20), (33, 120)):
        command = ["cube", "solve", str(drawn(size, 1)[0]), "--threads", "1"]
        run = measure.run_process(measure.UNSHUFFLE + command)
        figure = f"{len(run.output.split()):,} moves in {run.seconds:.1f} s, {run.megabytes:.0f} MB"
        met = run.status == 0 and run.seconds <= most and run.megabytes <= 1000
        measure.show(f"{size}x{size}x{size}, whole command", figure, f"{most} s, 1 GB", met)


def first_use(arguments):
    with tempfile.TemporaryDirectory() as cache:
        seconds = 0.0
        for size, most_seconds, most_megabytes in ((4, 10, 100), (8, 60, 400)):
            command = ["cube", "solve", str(drawn(size, 1)[0])]
            run = measure.run_process(measure.UNSHUFFLE + command, env={"UNSHUFFLE_CACHE": cache})
            seconds += run.seconds
            megabytes = sum(path.stat().st_size for path in Path(cache).iterdir()) / 1e6
            met = run.status == 0 and seconds <= most_seconds and megabytes <= most_megabytes
            measure.show(
                f"First use up to size {size}, with the 3x3x3's table",
                f"{seconds:.1f} s and {megabytes:.0f} MB",
                f"{most_seconds} s, {most_megabytes} MB",
                met,
            )


if __name__ == "__main__":
    parser = measure.parser_for(__doc__, "tpr", "cube555")
    measure.main(parser, four, four_timed, five, five_timed, six_to_eight, largest, first_use)
