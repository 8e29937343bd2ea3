"""Proved shortest cube solutions, beside vcube and nissy-core.

--vcube is its `vc-optimal` program, with the tables 108 and 304. --nissy reads scrambles, one a
line, and for each prints its seconds and then its moves. No side's times count loading a table.
"""

import statistics
import subprocess
from collections import Counter
from time import perf_counter

from measure import main, parser_for, show, show_build

from unshuffle import cube
from unshuffle.cube.solvers import optimal_tables


def cubes_at(arguments, depth, count):
    rows = (line.split("\t") for line in (arguments.data / "cube/optimal.tsv").open())
    return [moves for moves, optimal in rows if optimal.strip() == str(depth)][:count]


def timed(moves, tables, threads=1):
    """The proved length, and the seconds."""
    started = perf_counter()
    solution = cube.solve(moves, method="optimal", tables=tables, threads=threads)
    assert solution.optimal
    return solution.length, perf_counter() - started


def warm_up(arguments, tables):
    """Builds, maps and checks the tables, and brings them into memory."""
    timed(cubes_at(arguments, 16, 100)[-1], tables)


def rows_from(command, scrambles):
    text = "".join(f"{each}\n" for each in scrambles)
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=True)
    return [line.split() for line in done.stdout.splitlines()]


def vcube(command, table):
    command = [*command, "-c", table, "-w", "1"]
    return lambda moves: [(int(row[2]), float(row[1])) for row in rows_from(command, moves)]


def nissy(command):
    return lambda moves: [(len(row) - 1, float(row[0])) for row in rows_from(command, moves)]


def ratio_and_error(theirs, ours):
    """The ratio of the mean times, and its standard error over paired cubes."""
    ratio = sum(theirs) / sum(ours)
    residuals = [their - ratio * our for their, our in zip(theirs, ours, strict=True)]
    return ratio, statistics.stdev(residuals) / len(ours) ** 0.5 / statistics.mean(ours)


def race(arguments, depth, count, tables, vcube_table, bar):
    warm_up(arguments, tables)
    solvers = {"ours": lambda moves: [timed(each, tables) for each in moves]}
    if arguments.vcube:
        solvers["vcube"] = vcube(arguments.vcube, vcube_table)
    if arguments.nissy:
        solvers["nissy-core"] = nissy(arguments.nissy)
    moves, seconds = cubes_at(arguments, depth, count), {name: [] for name in solvers}
    for half in (moves[: count // 2], moves[count // 2 :]):
        for name, solve in solvers.items():
            found, times = zip(*solve(half), strict=True)
            assert found == (depth,) * len(half)
            seconds[name] += times
    ours = seconds.pop("ours")
    show(f"Depth {depth}, {count} cubes, {tables} table", f"{statistics.mean(ours):.2f} s each")
    for name, theirs in seconds.items():
        ratio, error = ratio_and_error(theirs, ours)
        figure = (
            f"{statistics.mean(theirs):.2f} s each; we are {ratio:.1f} ± {error:.1f} times as fast"
        )
        least = bar if name == "vcube" else 1
        show(name, figure, f"{least} times", ratio >= least)


def depth_16(arguments):
    race(arguments, 16, 20, "small", "108", 1)


def depth_17(arguments):
    race(arguments, 17, 30, "large", "304", 12)


def depth_18(arguments):
    race(arguments, 18, 4, "large", "304", 6)


def lengths(arguments):
    warm_up(arguments, "large")
    for depth, count in ((15, 100), (16, 100), (17, 30), (18, 10), (19, 1)):
        found, seconds = zip(
            *(timed(each, "large") for each in cubes_at(arguments, depth, count)), strict=True
        )
        figure = f"{dict(Counter(found))}, {statistics.mean(seconds):.2f} s each"
        show(f"Lengths of {count} at depth {depth}", figure, "all equal", set(found) == {depth})


def two_threads(arguments):
    warm_up(arguments, "large")
    totals = [0.0, 0.0]
    for moves in cubes_at(arguments, 18, 4):
        for threads in (1, 2):
            totals[threads - 1] += timed(moves, "large", threads)[1]
    gain = totals[0] / totals[1]
    show("Two threads, 4 cubes at depth 18", f"{gain:.2f} times one thread", "1.7", gain >= 1.7)


def builds(_):
    show_build(optimal_tables.SMALL.recipe, 100, 30)
    show_build(optimal_tables.LARGE.recipe, 2000, 600)


if __name__ == "__main__":
    parser = parser_for(__doc__, "vcube", "nissy")
    main(parser, builds, depth_16, depth_17, depth_18, lengths, two_threads)
