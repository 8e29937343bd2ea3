"""The first steps of a solve: each colour's best, and EO and DR beside nissy's lengths.

Run: python benchmarks/steps.py --data FOLDER [MEASURE...]
"""

import csv
import time
from statistics import mean

import measure

from unshuffle import cube

CUBES = 30
BARS = {"cross": 0.2, "x-cross": 2, "eo-cross": 2, "first-block": 2}


def every_colour(arguments):
    cubes = (arguments.data / "cube/random1000.txt").read_text().split()[:CUBES]
    for goal, bar in BARS.items():
        seconds, lengths = [], []
        for each in cubes:
            began = time.perf_counter()
            found = cube.find(each, goal=goal, bottom="any")
            seconds.append(time.perf_counter() - began)
            lengths += [answer.length for answer in found.solutions]
        figure = f"mean {mean(seconds):.3f} s, most {max(seconds):.3f} s; {mean(lengths):.2f} moves"
        measure.show(f"{goal} in six colours", figure, f"{bar} s", max(seconds) <= bar)


def nissy(arguments):
    with (arguments.data / "cube/steps.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    for goal in ("eo-fb", "eo", "dr-ud", "dr"):
        began = time.perf_counter()
        equal = sum(cube.find(row["scramble"], goal=goal).length == int(row[goal]) for row in rows)
        figure = (
            f"{equal} of {len(rows)} equal, in {(time.perf_counter() - began) / len(rows):.2f} s"
        )
        measure.show(goal, figure, "all", equal == len(rows))


if __name__ == "__main__":
    measure.main(measure.parser_for(__doc__), every_colour, nissy)
