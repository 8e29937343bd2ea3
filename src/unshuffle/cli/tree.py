"""unshuffle tree: solve, score, generate and show."""

import sys
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from statistics import fmean
from time import process_time
from typing import Annotated

import typer
from typer import Argument, Option

from unshuffle import tree
from unshuffle.cli import options, output
from unshuffle.cli.batches import is_batch, run_batch
from unshuffle.cli.inputs import read_input
from unshuffle.errors import ParseError
from unshuffle.limits import Limits
from unshuffle.messages import _, sentences
from unshuffle.solution import Record
from unshuffle.tree.drawing import box_lines
from unshuffle.tree.judging import describe
from unshuffle.tree.solving import CONTEST_SECONDS, Method

EXIT_SECONDS = 0.15
"""Kept back from --time for the last search to stop and for Python to exit."""
LONGEST_START_UP = 0.5
"""More processor time than this was used by whatever ran in this process before `exec`."""

commands = typer.Typer(
    name="tree",
    help="The sliding tree puzzle of AtCoder Heuristic Contest 011.\n\n"
    "Example: unshuffle tree generate --size 6 --seed 1 | unshuffle tree solve",
)

ANSWER_HELP = "A file of moves, the moves themselves, or - for standard input."


@commands.command()
def solve(
    board: options.Input = None,
    method: Annotated[
        Method, Option("--method", help="direct places a few tiles at a time, in more moves.")
    ] = "beam",
    time: Annotated[
        float,
        Option("--time", metavar="SECONDS", help="For the whole command; in a batch, per puzzle."),
    ] = CONTEST_SECONDS,
    threads: options.Threads = None,
    as_json: options.Json = False,
    batch: options.Batch = None,
    saved_in: options.Output = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Slide the tiles into one tree in few moves. Input and output are the contest's.

    Example: unshuffle tree solve in/0000.txt > answer.txt
    """
    with output.reporting(as_json) as progress:
        Limits(time, threads)  # refuses a bad --time as it was typed
        if is_batch(batch, board, saved_in, scheduler):
            solver = partial(tree.solve, method=method, time=time)
            scores = ScoresBySize()
            status = run_batch(
                solver,
                batch,
                threads=threads,
                saved_in=saved_in,
                scheduler=scheduler,
                on_record=lambda index, record: scores.add(record),
            )
            for line in scores.lines():
                output.say(line, sys.stderr)
            raise typer.Exit(status)
        start = read_input(board, tree.Board.parse)
        # Processor time, since the age of a process includes waits for a shell or a slow pipe.
        start_up = min(process_time(), LONGEST_START_UP)
        left = max(time - start_up - EXIT_SECONDS, time / 10)
        try:
            solution = tree.solve(
                start, method=method, time=left, threads=threads, progress=progress
            )
        except tree.NoTreeError as error:
            if not as_json:
                print(error.best.moves, flush=True)
            raise
    output.print_solution(solution, as_json=as_json)
    if not as_json:
        output.print_note(_("The score is {score:,}.", score=solution.score))


class ScoresBySize:
    """The table that ends a batch."""

    def __init__(self) -> None:
        self._scores: defaultdict[int, list[int]] = defaultdict(list)
        self._unscored = 0

    def add(self, record: Record) -> None:
        if "score" in record:
            self._scores[record["size"]].append(record["score"])
        else:
            self._unscored += 1

    def lines(self) -> Iterator[str]:
        yield _("  N  Inputs  Mean score")
        for size, scores in sorted(self._scores.items()):
            yield f"{size:3}  {_count_and_mean(scores)}"
        if every := [score for scores in self._scores.values() for score in scores]:
            yield _("All  {figures}", figures=_count_and_mean(every))
        if self._unscored:
            yield _(
                "Inputs with no answer, left out of the means: {inputs:,}.", inputs=self._unscored
            )


def _count_and_mean(scores: list[int]) -> str:
    return f"{len(scores):6,}  {fmean(scores):10,.0f}"


@commands.command()
def score(
    board: Annotated[str, Argument(metavar="INPUT", help="A file, or the puzzle's own text.")],
    answer: Annotated[str, Argument(metavar="[ANSWER]", help=ANSWER_HELP)] = "-",
    as_json: options.Json = False,
) -> None:
    """Print the contest's score for an answer, and name its first illegal move if it has one.

    Example: unshuffle tree score in/0000.txt answer.txt
    """
    with output.reporting(as_json):
        verdict = tree.judge(*_board_and_moves(board, answer))
    record = verdict.to_dict()
    if as_json:
        output.print_json(record)
    else:
        print(verdict.score, flush=True)
        if verdict.problems:
            output.say(describe(verdict), sys.stderr)
        else:
            output.print_note(describe(verdict))
    raise typer.Exit(output.EXIT_STATUS[record["status"]])


def _board_and_moves(board: str | None, answer: str | None) -> tuple[tree.Board, str]:
    if answer == "-" and board in (None, "-"):
        raise ParseError(_("The board and the answer can't both come from standard input."))
    start = read_input(board, tree.Board.parse)

    def as_moves(text: str) -> str:
        # Wrong letters are for the judge to name, but a mistyped file name is no answer at all.
        if text == answer and text and (text[0] not in "UDLR" or "." in text or "/" in text):
            raise ParseError(_("Moves are the letters U, D, L and R."))
        return text

    return start, "" if answer is None else read_input(answer, as_moves)


@commands.command()
def generate(
    size: Annotated[
        int, Option("--size", metavar="N", help="3 to 16. The contest has 6 to 10.")
    ] = 6,
    seed: options.Seed = None,
) -> None:
    """Print an input made by the contest's procedure. The seeds are not AtCoder's.

    Example: unshuffle tree generate --size 8 --seed 1 > input.txt
    """
    with output.reporting():
        board = tree.generate(size, seed)
    print(board)


@commands.command()
def show(
    board: options.Input = None,
    answer: Annotated[str | None, Argument(metavar="[ANSWER]", help=ANSWER_HELP)] = None,
    svg: options.Svg = False,
) -> None:
    """Draw a board and where an answer takes it, with the largest tree picked out.

    Example: unshuffle tree show in/0000.txt answer.txt --svg > answer.svg
    """
    with output.reporting():
        start, moves = _board_and_moves(board, answer)
        lines = [start.svg(moves)] if svg else _before_and_after(start, moves)
    for line in lines:
        output.say(line)


def _before_and_after(start: tree.Board, moves: str) -> list[str]:
    lines = []
    for made in dict.fromkeys(("", moves.strip())):
        board, verdict = start.apply(made), tree.judge(start, made)
        caption = sentences(describe(verdict), _("Score: {score:,}.", score=verdict.score))
        lines += [*box_lines(board.tiles, board.size), caption]
    return lines
