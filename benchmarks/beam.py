"""Short answers for large numbered boards, on one thread, against DeepCubeA's published lengths."""

import csv
from statistics import fmean

from measure import main, parser_for, show
from resuming import add_saved_option, run_unshuffle

from unshuffle import tiles


def solve(arguments, board, *options):
    """The run, and the length of its answer, which is None unless it solves the board."""
    run = run_unshuffle(arguments, "tiles", "solve", board, "--threads", 1, *options)
    moves = run.output.strip()
    solved = run.status == 0 and board.apply(moves).tiles == (*range(1, len(board.tiles)), 0)
    return run, len(moves) if solved else None


def deepcubea(arguments):
    for count, percent in ((24, 1), (35, 3), (48, 3)):
        with (arguments.data / f"tiles/deepcubea-{count}.tsv").open() as file:
            rows = list(csv.DictReader(file, delimiter="\t"))[:40]
        boards = (tiles.Board.parse(row["tiles"]) for row in rows)
        lengths = [solve(arguments, board, "--time", 5)[1] for board in boards]
        ours, theirs = (
            fmean(filter(None, lengths)),
            fmean(int(row["deepcubea_length"]) for row in rows),
        )
        excess, failed = 100 * (ours / theirs - 1), lengths.count(None)
        show(
            f"DeepCubeA's first 40 {count}-puzzles at --time 5",
            f"{ours:.2f} moves against {theirs:.2f}, {excess:+.2f}%; {failed} failed",
            f"within {percent}%, none failed",
            excess <= percent and not failed,
        )


def ten_by_ten(arguments):
    boards = (tiles.scramble("10x10", seed=seed) for seed in range(20))
    lengths = [solve(arguments, board, "--time", 2)[1] for board in boards]
    mean, failed = fmean(filter(None, lengths)), lengths.count(None)
    figure = f"{mean:.1f} moves; {failed} failed"
    show("20 uniform 10x10 boards at --time 2", figure, "under 950", mean < 950 and not failed)


def hundred_by_hundred(arguments):
    run, length = solve(arguments, tiles.scramble("100x100", seed=0))
    show(
        "A uniform 100x100 board",
        f"{length} moves in {run.seconds:.1f} s and {run.megabytes:.0f} MB",
        "30 s and 1 GB",
        length is not None and run.seconds <= 30 and run.megabytes <= 1000,
    )


if __name__ == "__main__":
    parser = parser_for(__doc__)
    add_saved_option(parser)
    main(parser, deepcubea, ten_by_ten, hundred_by_hundred)
