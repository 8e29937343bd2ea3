"""Proved shortest cube solutions, beside vcube.

--vcube is its `vc-optimal` program, with the tables 108 and 304. Its times are the ones that it
prints, which leave out loading its table, as ours do.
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


def vcube_seconds(command, table, moves, depth):
    command = [*command, "-c", table, "-w", "1"]
    done = subprocess.run(
        command, input="\n".join(moves) + "\n", capture_output=True, text=True, check=True
    )
    rows = [line.split() for line in done.stdout.splitlines()]
    assert [int(row[2]) for row in rows] == [depth] * len(moves)
    return [float(row[1]) for row in rows]


def race(arguments, depth, count, tables, their_table, bar):
    warm_up(arguments, tables)
    moves = cubes_at(arguments, depth, count)
    ours, theirs = [], []
    for half in (moves[: count // 2], moves[count // 2 :]):
        for length, seconds in (timed(each, tables) for each in half):
            assert length == depth
            ours.append(seconds)
        if arguments.vcube:
            theirs += vcube_seconds(arguments.vcube, their_table, half, depth)
    measure, own = f"Depth {depth}, {count} cubes, {tables} table", statistics.mean(ours)
    if not theirs:
        show(measure, f"{own:.2f} s each; no vcube")
        return
    other = statistics.mean(theirs)
    figure = f"{own:.2f} s each; vcube {their_table} {other:.2f} s; {other / own:.1f} times as fast"
    show(measure, figure, f"{bar} times", other / own >= bar)


def depth_16(arguments):
    race(arguments, 16, 20, "small", "108", 1)


def depth_17(arguments):
    race(arguments, 17, 20, "large", "304", 6)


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
    main(parser_for(__doc__, "vcube"), builds, depth_16, depth_17, depth_18, lengths, two_threads)
