"""The optimal sliding-tile solver against its bars, on one thread.

    python benchmarks/tiles.py --data FOLDER [MEASURE...]

A peer is a command that reads boards with the blank first from standard input, one a line, and
prints a line for each: the length of its answer and the seconds that the search took.
"""

import argparse
import csv
import tempfile
import time
from contextlib import suppress
from itertools import product
from pathlib import Path
from statistics import mean, stdev
from typing import Any

from measure import UNSHUFFLE, main, parser_for, run_process, show

from unshuffle import LimitError, UnsolvableError, tiles
from unshuffle.tiles.goals import named_goal
from unshuffle.tiles.metrics import METRICS
from unshuffle.tiles.moves import exits

Cases = list[tuple[str, int]]
"""Boards, each with its published length."""

TRANSPOSED = "1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0"


def cases(arguments: argparse.Namespace, name: str) -> Cases:
    if not arguments.data:
        raise SystemExit("This measure needs --data.")
    with (arguments.data / "tiles" / f"{name}.tsv").open() as file:
        return [(row["tiles"], int(row["optimal"])) for row in csv.DictReader(file, delimiter="\t")]


def timing(seconds: float, cpu_seconds: float) -> str:
    return f"{seconds:.2f} s ({cpu_seconds:.2f} s of CPU)"


def prove(measure: str, boards: Cases, bar: float, **options: str) -> float:
    """Times `tiles.solve`, with its parsing and replay, once the tables are open."""
    options = {"optimal": True, "threads": 1, **options}
    with suppress(LimitError):
        tiles.solve(boards[0][0], time=0.001, **options)
    started, cpu_before = time.perf_counter(), time.process_time()
    solutions = [tiles.solve(board, **options) for board, _ in boards]
    seconds, cpu_seconds = time.perf_counter() - started, time.process_time() - cpu_before
    right = [each.length for each in solutions] == [length for _, length in boards]
    moves, nodes = sum(each.length for each in solutions), sum(each.nodes for each in solutions)
    lengths = f"{moves:,} moves{'' if right else ' (WRONG)'}"
    figure = f"{timing(seconds, cpu_seconds)}, {lengths}, {nodes:,} nodes"
    show(measure, figure, f"{bar} s", right and seconds <= bar)
    return seconds


def beside(peer: list[str] | None, boards: Cases, seconds: float, bar: int = 0) -> None:
    if not peer:
        return
    with tempfile.NamedTemporaryFile("w") as file:
        print(*(board for board, _ in boards), sep="\n", file=file, flush=True)
        answers = [line.split() for line in run_process(peer, Path(file.name)).output.splitlines()]
    theirs = sum(float(taken) for _, taken in answers)
    moves = sum(int(length) for length, _ in answers)
    figure = f"{theirs:.2f} s, {moves:,} moves: {theirs / seconds:.1f} times as long"
    show("  the peer", figure, f"{bar} times", theirs >= bar * seconds if bar else None)


def build(name: str, bar: float, megabytes: int | None = None) -> None:
    """Times the whole command that builds a table in an empty folder."""
    with tempfile.TemporaryDirectory() as folder:
        command = [*UNSHUFFLE, "tables", "build", name, "--threads", "1"]
        run = run_process(command, env={"UNSHUFFLE_CACHE": folder})
        size = Path(folder, f"{name}.table").stat().st_size / 1e6
    taken = timing(run.seconds, run.cpu_seconds)
    figure = f"{taken}, {size:.0f} MB on disk, {run.megabytes:.0f} MB at the peak"
    fits = megabytes is None or run.megabytes <= megabytes
    limits = f"{bar} s" + (f", {megabytes:,} MB" if megabytes else "")
    show(f"Building {name}", figure, limits, run.seconds <= bar and fits)


def build_small(arguments: argparse.Namespace) -> None:
    build("tiles-4x4", 2)


def build_large(arguments: argparse.Namespace) -> None:
    build("tiles-4x4-large", 30, megabytes=1000)


def build_24(arguments: argparse.Namespace) -> None:
    build("tiles-5x5", 120)


def every_eight(arguments: argparse.Namespace) -> None:
    boards = [named_goal("last", (3, 3))]
    depths = {boards[0]: 0}
    for board in boards:
        for child in map(board.apply, exits(board.blank, 3, 3)):
            if child not in depths:
                depths[child] = depths[board] + 1
                boards.append(child)
    equal = sum(tiles.solve(board, threads=1).length == depth for board, depth in depths.items())
    show("8-puzzles equal to breadth-first search", f"{equal:,}", "181,440", equal == 181_440)


def poj(arguments: argparse.Namespace) -> None:
    boards = [tiles.scramble("3x3", seed=seed) for seed in range(10_000)]
    tiles.solve(boards[0])
    with tempfile.NamedTemporaryFile("w") as file:
        lines = (" ".join(str(tile or "x") for tile in board.tiles) for board in boards)
        print(*lines, sep="\n", file=file, flush=True)
        run = run_process([*UNSHUFFLE, "tiles", "solve", "--poj"], Path(file.name))
    ends = {board.apply(moves) for board, moves in zip(boards, run.output.split(), strict=True)}
    met = run.seconds <= 2 and ends == {named_goal("last", (3, 3))}
    taken = timing(run.seconds, run.cpu_seconds)
    show("10,000 solvable boards through --poj, whole process", taken, "2 s", met)


def korf_small(arguments: argparse.Namespace) -> None:
    boards = cases(arguments, "korf100")
    seconds = prove("Korf's 100, small tables", boards, 4, goal="first", tables="small")
    beside(arguments.peer_15, boards, seconds, bar=2)


def korf_large(arguments: argparse.Namespace) -> None:
    boards = cases(arguments, "korf100")
    seconds = prove("Korf's 100, large tables", boards, 0.4, goal="first", tables="large")
    beside(arguments.peer_15_large, boards, seconds, bar=2)


def deepest(arguments: argparse.Namespace) -> None:
    prove("The 17 boards of 80 moves", cases(arguments, "fifteen-80"), 27, tables="large")
    prove("The transposed board", [(TRANSPOSED, 72)], 11, tables="large")


def korf_felner(arguments: argparse.Namespace) -> None:
    boards = [cases(arguments, "korf-felner-50")[37]]
    seconds = prove("Korf and Felner's 24-puzzle 38", boards, 5, goal="first")
    beside(arguments.peer_24, boards, seconds)


def build_multi_tile(arguments: argparse.Namespace) -> None:
    build("tiles-4x4-multi-tile", 10)


def every_eight_multi_tile(arguments: argparse.Namespace) -> None:
    boards = [named_goal("last", (3, 3))]
    depths = {boards[0]: 0}
    for board in boards:
        for letter, count in product("UDLR", (1, 2)):
            with suppress(UnsolvableError):
                if (child := board.apply(letter * count)) not in depths:
                    depths[child] = depths[board] + 1
                    boards.append(child)
    equal = sum(
        tiles.solve(board, metric="multi-tile", threads=1).multi_tile_length == depth
        for board, depth in depths.items()
    )
    show(
        "Multi-tile 8-puzzles equal to breadth-first search",
        f"{equal:,}",
        "181,440",
        equal == 181_440,
    )


def prove_random(measure: str, size: int, count: int, bar: float | None, **options: Any) -> None:
    """The mean CPU time of a proof, with its standard error, once the tables are open."""
    options = {"optimal": True, "threads": 1, **options}
    boards = [tiles.scramble(size, seed=seed) for seed in range(count)]
    with suppress(LimitError):
        tiles.solve(boards[0], time=0.2, **options)
    solutions, times = [], []
    for board in boards:
        before = time.process_time()
        solutions.append(tiles.solve(board, **options))
        times.append(time.process_time() - before)
    figure = (
        f"{mean(times):.3f} ± {stdev(times) / count**0.5:.3f} s of CPU, {max(times):.2f} s at most,"
        f" {mean(each.lower_bound for each in solutions):.2f} moves,"
        f" {mean(each.nodes for each in solutions):,.0f} nodes"
    )
    show(f"{measure}, mean of {count}", figure, *((f"{bar} s", mean(times) <= bar) if bar else ()))


def fifteen_multi_tile(arguments: argparse.Namespace) -> None:
    prove_random("Random 15-puzzles, multi-tile", 4, 100, 10, metric="multi-tile")


def large_multi_tile(arguments: argparse.Namespace) -> None:
    for side in (5, 7, 10, 16, 20, 30):
        boards = [tiles.scramble(side, seed=seed) for seed in range(3)]
        recounted, asked = (
            mean(tiles.solve(board, metric=metric, threads=1).multi_tile_length for board in boards)
            for metric in METRICS
        )
        figure = f"{asked:,.1f}, {1 - asked / recounted:.0%} fewer"
        bar = f"{recounted:,.1f}, the single-tile answer recounted"
        show(f"Multi-tile moves on {side}x{side} in 1 s", figure, bar, asked < recounted)


def first_row(arguments: argparse.Namespace) -> None:
    for side, metric in product((4, 5), METRICS):
        goal = [*range(1, side + 1), *"*" * (side * side - side)]
        measure = f"The first row of {side}x{side}, {metric}"
        prove_random(measure, side, 20, None, goal=goal, metric=metric)


if __name__ == "__main__":
    main(
        parser_for(__doc__, "peer-15", "peer-15-large", "peer-24"),
        *(build_small, build_large, build_24),
        *(every_eight, poj, korf_small, korf_large, deepest, korf_felner),
        *(
            build_multi_tile,
            every_eight_multi_tile,
            fifteen_multi_tile,
            large_multi_tile,
            first_row,
        ),
    )
