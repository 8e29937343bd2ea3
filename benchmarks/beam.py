"""Short answers for large numbered boards, on one thread, against DeepCubeA's published lengths."""

import csv
from statistics import fmean

from measure import UNSHUFFLE, main, parser_for, run_process, show

from unshuffle import tiles


def solve(board, *options):
    """The run, and the length of its answer, which is None unless it solves the board."""
    run = run_process([*UNSHUFFLE, "tiles", "solve", str(board), "--threads", "1", *options])
    moves = run.output.strip()
    solved = run.status == 0 and board.apply(moves).tiles == (*range(1, len(board.tiles)), 0)
    return run, len(moves) if solved else None


def beside_deepcubea(arguments, count, seconds, percent):
    """With a `percent` of 0, ours must be shorter."""
    with (arguments.data / f"tiles/deepcubea-{count}.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))[:40]
    lengths = [solve(tiles.Board.parse(row["tiles"]), "--time", str(seconds))[1] for row in rows]
    ours = fmean(filter(None, lengths))
    theirs = fmean(int(row["deepcubea_length"]) for row in rows)
    excess, failed = 100 * (ours / theirs - 1), lengths.count(None)
    show(
        f"DeepCubeA's first 40 {count}-puzzles at --time {seconds}",
        f"{ours:.2f} moves against {theirs:.2f}, {excess:+.2f}%; {failed} failed",
        f"{f'within {percent}%' if percent else 'shorter'}, none failed",
        excess < percent and not failed,
    )


def deepcubea(arguments):
    for count, percent in ((24, 1), (35, 3), (48, 3)):
        beside_deepcubea(arguments, count, 5, percent)


def deepcubea_race(arguments):
    for count in (35, 48):
        beside_deepcubea(arguments, count, 10, 0)


def ten_by_ten(arguments):
    boards = (tiles.scramble("10x10", seed=seed) for seed in range(20))
    lengths = [solve(board, "--time", "2")[1] for board in boards]
    mean, failed = fmean(filter(None, lengths)), lengths.count(None)
    figure = f"{mean:.1f} moves; {failed} failed"
    show("20 uniform 10x10 boards at --time 2", figure, "under 950", mean < 950 and not failed)


def hundred_by_hundred(arguments):
    run, length = solve(tiles.scramble("100x100", seed=0))
    show(
        "A uniform 100x100 board",
        f"{length} moves in {run.seconds:.1f} s and {run.megabytes:.0f} MB",
        "30 s and 1 GB",
        length is not None and run.seconds <= 30 and run.megabytes <= 1000,
    )


if __name__ == "__main__":
    main(parser_for(__doc__), deepcubea, deepcubea_race, ten_by_ten, hundred_by_hundred)
