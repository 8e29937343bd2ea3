"""The sliding tree puzzle: whole processes on generated inputs, against the contest's standings."""

from statistics import fmean, stdev
from typing import NamedTuple

from measure import UNSHUFFLE, Run, main, parser_for, run_process, show

from unshuffle import tree

FIRST_SEED = 1_000_000
"""Tuning uses only smaller seeds."""
WINNER = {6: 889_591, 7: 896_648, 8: 898_713, 9: 900_760, 10: 900_033}


class Case(NamedTuple):
    size: int
    verdict: tree.Verdict
    run: Run


def solve_all(count, *options, threads=1):
    cases = []
    for index in range(count):
        board = tree.generate(6 + index % 5, FIRST_SEED + index)
        words = ("tree", "solve", board, "--threads", threads, *options)
        run = run_process([*UNSHUFFLE, *map(str, words)])
        cases.append(Case(board.size, tree.judge(board, run.output), run))
    return cases


def mean_and_error(scores):
    return fmean(scores), stdev(scores) / len(scores) ** 0.5


def show_mean(name, cases, least, seconds):
    mean, error = mean_and_error([case.verdict.score for case in cases])
    incomplete = sum(not case.verdict.complete for case in cases)
    slowest = max(case.run.seconds for case in cases)
    show(
        f"{name}, {len(cases)} inputs",
        f"{mean:,.0f} ± {error:,.0f}; {incomplete} incomplete; the slowest took {slowest:.3f} s",
        f"{f'{least:,}, ' if least else ''}none incomplete, none over {seconds} s",
        mean >= least and not incomplete and slowest <= seconds,
    )


def contest(arguments):
    cases = solve_all(200)
    show_mean("Mean score", cases, 910_000, 3)
    show_mean("The same, against the aim", cases, 922_000, 3)
    for size, winner in WINNER.items():
        mean, error = mean_and_error([case.verdict.score for case in cases if case.size == size])
        bar = f"the winner's {winner:,}, within two standard errors"
        show(f"N = {size}", f"{mean:,.0f} ± {error:,.0f}", bar, mean + 2 * error >= winner)
    peak = max(case.run.megabytes for case in cases)
    show("Peak memory", f"{peak:.0f} MB", "512 MB", peak <= 512)


def direct(arguments):
    show_mean("--method direct", solve_all(50, "--method", "direct"), 774_000, 3)


def one_second(arguments):
    show_mean("--time 1", solve_all(200, "--time", 1), 0, 1)


def two_threads(arguments):
    one, two = solve_all(50), solve_all(50, threads=2)
    gains = [b.verdict.score - a.verdict.score for a, b in zip(one, two, strict=True)]
    gain, error = mean_and_error(gains)
    show("Two threads less one, 50 inputs", f"{gain:+,.0f} ± {error:,.0f}", "above 0", gain > 0)


if __name__ == "__main__":
    main(parser_for(__doc__), contest, direct, one_second, two_threads)
