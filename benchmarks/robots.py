"""Robots' metrics at 10 ms a cube on one thread, beside rob-twophase.

Each peer's command is its `twophase` program, built for that metric (-DQT, -DAX, or both).
"""

import re
from contextlib import ExitStack, contextmanager
from statistics import mean, stdev
from time import perf_counter

from cube import cubes_of, talking_to
from measure import main, parser_for, show, show_build

from unshuffle import cube as rubik
from unshuffle.cube.metrics import length_in
from unshuffle.cube.solvers.costs import Costs
from unshuffle.cube.solvers.metric_search import LARGE, SMALL

AIMS = {"qtm": 25.3, "axial": 15.0, "axial-qtm": 21.0}
SECONDS = 0.01
COSTS_SECONDS = 0.1
"""In 10 ms there are too few answers for costs to choose among."""
ROBOT = "quarter 100\nhalf 170\ntogether 10\nB 130\nB2 220"


@contextmanager
def rob_peer(command):
    with talking_to([*command, "-t", "1", "-m", str(round(1000 * SECONDS))]) as (send, replies):

        def solve(facelets):
            send(f"solve {facelets}")
            reply = next(each for each in replies if re.search(r"\(\d+\)\s*$", each))
            return reply.rpartition("(")[0].replace("(", "").replace(")", "")

        yield solve


def ours(seconds=SECONDS, **options):
    return lambda facelets: rubik.solve(facelets, time=seconds, threads=1, **options).moves


def measured(solvers, cubes, cost):
    """For each solver, its mean cost and that in words. They take turns, to share the noise."""
    costs, seconds = {name: [] for name in solvers}, dict.fromkeys(solvers, 0.0)
    for solve in solvers.values():
        solve(cubes[-1])  # waits for its tables
    for facelets in cubes:
        for name, solve in solvers.items():
            began = perf_counter()
            moves = solve(facelets)
            seconds[name] += perf_counter() - began
            assert rubik.Cube.parse(facelets).apply(moves).is_solved
            costs[name].append(cost(rubik.Algorithm.parse(moves).simplify()))
    for name, each in costs.items():
        error, took = stdev(each) / len(each) ** 0.5, 1e3 * seconds[name] / len(each)
        yield name, mean(each), f"{mean(each):.2f} ± {error:.2f} in {took:.1f} ms"


def metrics(arguments):
    for metric, aim in AIMS.items():
        solvers = {
            f"{each} tables": ours(metric=metric, tables=each) for each in ("small", "large")
        }
        solvers["htm, recounted"] = ours(tables="small")
        with ExitStack() as stack:
            if command := getattr(arguments, f"rob_{metric}".replace("-", "_")):
                solvers["rob-twophase"] = stack.enter_context(rob_peer(command))
            rows = measured(
                solvers, cubes_of(arguments), lambda turns, m=metric: length_in(m, turns)
            )
            for name, length, words in rows:
                bar = (aim, length <= aim) if "tables" in name else ()
                show(f"{metric}, {name}", words, *bar)


def costs(arguments):
    robot = Costs.parse(ROBOT, "URFDLB")
    choices = {"htm": {}, "axial-qtm": {"metric": "axial-qtm"}, "--costs": {"costs": ROBOT}}
    solvers = {
        name: ours(COSTS_SECONDS, tables="small", **options) for name, options in choices.items()
    }
    for name, _, words in measured(
        solvers, cubes_of(arguments), lambda turns: robot.fastest(turns)[0]
    ):
        show(f"A robot's milliseconds, by {name}", words)


def builds(_):
    for table in (*SMALL.values(), *LARGE.values()):
        show_build(table.recipe, 1200, 120)


if __name__ == "__main__":
    parser = parser_for(__doc__, "rob-qtm", "rob-axial", "rob-axial-qtm")
    parser.add_argument("--count", type=int, default=500, help="cubes to use")
    main(parser, metrics, costs, builds)
