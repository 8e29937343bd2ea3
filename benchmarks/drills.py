"""Drill scrambles: how long one takes, for each set and at each goal's rarest lengths.

Run: python benchmarks/drills.py [MEASURE...]
"""

import time
from itertools import islice

import measure

from unshuffle import cube
from unshuffle.cube.coach.drills.lengths import LONGEST
from unshuffle.cube.coach.drills.sets import SETS


def show(name, count, **options):
    """With the first scramble's preparations, but not the two-phase table's."""
    cube.scramble()
    began = time.process_time()
    lengths = set(map(len, islice(cube.scrambles(1, **options), count)))
    seconds = (time.process_time() - began) / count
    measure.show(name, f"{1000 * seconds:.0f} ms of CPU, over {count}; lengths {lengths}")


def sets(_arguments):
    for name in SETS:
        show(name, 20, set=name)


def lengths(_arguments):
    for goal in ("cross", "x-cross", "first-block"):
        for length in (1, LONGEST[goal]):
            show(f"{goal} of {length}", 10, goal=goal, length=length)


def rarest(_arguments):
    for goal in ("eo-line", "eo-cross"):
        show(f"{goal} of {LONGEST[goal]}", 3, goal=goal, length=LONGEST[goal])


if __name__ == "__main__":
    measure.main(measure.parser_for(__doc__), sets, lengths, rarest)
