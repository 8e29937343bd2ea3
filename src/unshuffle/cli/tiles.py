"""unshuffle tiles: solve, check, scramble and show."""

import sys
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from unshuffle import tiles
from unshuffle.cli import options, output
from unshuffle.cli.batches import is_batch, run_batch
from unshuffle.cli.inputs import read_input
from unshuffle.errors import ParseError
from unshuffle.files import decode
from unshuffle.messages import _, message_in, ngettext, sentences
from unshuffle.text import MAX_TEXT
from unshuffle.tiles import astar as textbook_astar
from unshuffle.tiles import poj as judges
from unshuffle.tiles import wildcards
from unshuffle.tiles.board import Board
from unshuffle.tiles.goals import GOALS, goal_name, read_puzzle
from unshuffle.tiles.heuristics import HEURISTICS, Heuristic
from unshuffle.tiles.metrics import Metric
from unshuffle.tiles.moves import MAX_MOVES, Notation, read_moves
from unshuffle.tiles.scrambling import scrambles

commands = typer.Typer(
    name="tiles",
    help='Sliding tiles, up to 100x100.\n\nExample: unshuffle tiles solve "8 2 0/4 6 1/3 7 5"',
)

Size = Annotated[str | None, Option("--size", metavar="WxH", help="For a rectangle with no rows.")]
Goal = Annotated[
    str, Option("--goal", metavar="GOAL", help="last or first (the blank), snail, or a board.")
]
PartialGoal = Annotated[
    str,
    Option("--goal", metavar="GOAL", help="last, first, snail, or a board, with * for any tile."),
]
MetricOption = Annotated[
    Metric, Option("--metric", help="multi-tile counts a push of several tiles as one move.")
]
NotationOption = Annotated[
    Notation,
    Option("--notation", help="The way the blank travels, the way tiles slide, or their numbers."),
]
Moves = Annotated[
    str | None, Option("--moves", metavar="MOVES", help="Moves, a file of them, or - for a pipe.")
]


@commands.command()
def solve(
    board: options.Input = None,
    size: Size = None,
    goal: PartialGoal = "last",
    metric: MetricOption = "single-tile",
    optimal: Annotated[bool, Option("--optimal", help="Accept only a proved answer.")] = False,
    notation: NotationOption = "blank",
    astar: Annotated[
        Heuristic | None,
        Option("--astar", metavar="HEURISTIC", help=f"Textbook A*: {', '.join(HEURISTICS)}."),
    ] = None,
    memory: Annotated[
        int, Option("--memory", metavar="MB", help="The memory at which A* stops.")
    ] = textbook_astar.MEMORY,
    poj: Annotated[bool, Option("--poj", help="Answer POJ 1077 or HDU 1043.")] = False,
    time: options.Time = None,
    threads: options.Threads = None,
    tables: options.Tables = "auto",
    as_json: options.Json = False,
    batch: options.Batch = None,
    saved_in: options.Output = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Solve a board: proved shortest up to 16 cells, and short beyond that.

    Example: unshuffle tiles solve "1 2 3 4/5 6 7 8/9 10 0 12/13 14 11 15"
    """
    with output.reporting(as_json) as progress:
        if poj:
            others = (size, astar, metric != "single-tile", as_json, batch, saved_in, scheduler)
            if any(others) or goal.lower() != "last" or notation != "blank":
                raise ParseError(
                    _("--poj has the judges' own board, goal and output: give it alone.")
                )
            _answer_judge(board)
            return
        solver = partial(
            tiles.solve,
            size=size,
            goal=_goal(goal, batch or board),
            metric=metric,
            optimal=optimal,
            notation=notation,
            astar=astar,
            memory=memory,
            time=time,
            tables=tables,
        )
        if is_batch(batch, board, saved_in, scheduler):
            raise typer.Exit(
                run_batch(solver, batch, threads=threads, saved_in=saved_in, scheduler=scheduler)
            )
        start, end = _puzzle(board, solver.keywords["goal"], size)
        solution = solver(start, goal=end, threads=threads, progress=progress)
    output.print_solution(solution, as_json=as_json)
    if not as_json:
        output.print_note(_details(solution, metric, notation, with_nodes=bool(astar)))


def _goal(goal: str, *others: str | None) -> str:
    """GOAL as a name or a board's text. `others` are the arguments that may read standard input."""
    if goal == "-" and {None, "-"} & set(others):
        raise ParseError(
            _("The goal can't come from standard input, as the board or the moves do.")
        )
    if goal not in GOALS:
        return read_input(goal, lambda text: goal_name(text) or text)
    if Path(goal).is_file():
        note = _("The goal is the one named {goal}. For the file, write ./{goal}.", goal=goal)
        output.say(note, sys.stderr)
    return goal


def _puzzle(board: str | None, goal: str, size: str | None) -> tuple[Board, wildcards.Goal]:
    return read_input(board, lambda text: read_puzzle(text, goal, size))


def _moves(moves: str, board: str | None, start: Board, notation: Notation) -> str:
    """MOVES as text. It is parsed here first, to catch a mistyped file name."""
    if moves == "-" and board in (None, "-"):
        raise ParseError(_("The board and the moves can't both come from standard input."))
    return read_input(
        moves, lambda text: read_moves(text, notation, start.tiles, start.width) and text, MAX_MOVES
    )


def _details(
    solution: tiles.TilesSolution, metric: Metric, notation: Notation, with_nodes: bool
) -> str:
    meaning = {
        "blank": _("Letters are the way the blank travels."),
        "tile": _("Letters are the way the tiles slide."),
        "numbers": _("Numbers are the tiles to slide."),
    }
    if metric == "multi-tile":
        other_count = _("The single-tile count is {length:,}.", length=solution.length)
    else:
        other_count = _("The multi-tile count is {pushes:,}.", pushes=solution.multi_tile_length)
    details = [meaning[notation], other_count]
    if not solution.optimal:
        details.append(_("No answer is shorter than {bound:,}.", bound=solution.lower_bound))
    if with_nodes:
        details.append(
            ngettext("A* expanded {count:,} node.", "A* expanded {count:,} nodes.", solution.nodes)
        )
    return sentences(*details)


def _answer_judge(source: str | None) -> None:
    """Standard input is read a line at a time, since a judge's has no bound."""
    if source is None or source == "-":
        lines = iter(partial(sys.stdin.buffer.readline, MAX_TEXT + 1), b"")
        answers = judges.answers(decode(line, _("A line of standard input")) for line in lines)
    else:
        answers = iter(read_input(source, lambda text: list(judges.answers(text.splitlines()))))
    for answer in answers:
        print(answer)


@commands.command()
def check(
    board: options.Input = None,
    moves: Moves = None,
    size: Size = None,
    goal: PartialGoal = "last",
    metric: MetricOption = "single-tile",
    notation: NotationOption = "blank",
    time: options.Time = None,
    threads: options.Threads = None,
    tables: options.Tables = "auto",
    as_json: options.Json = False,
) -> None:
    """Say whether a board can be solved, or judge your own moves.

    Example: unshuffle tiles check "1 2 3/4 5 6/0 7 8" --moves URDR
    """
    with output.reporting(as_json) as progress:
        start, end = _puzzle(board, _goal(goal, board, moves or ""), size)
        verdict = tiles.check(
            start,
            None if moves is None else _moves(moves, board, start, notation),
            goal=end,
            metric=metric,
            notation=notation,
            time=time,
            threads=threads,
            tables=tables,
            progress=progress,
        )
    if as_json:
        output.print_json(verdict.to_dict())
    else:
        output.say(message_in(verdict))


@commands.command()
def scramble(
    size: Annotated[str, Option("--size", metavar="WxH", help="Width and height.")] = "4x4",
    goal: Goal = "last",
    depth: Annotated[
        int | None, Option("--depth", metavar="N", help="The length of the shortest answer.")
    ] = None,
    count: options.Count = 1,
    seed: options.Seed = None,
    time: Annotated[
        float | None, Option("--time", metavar="SECONDS", help="To prove each depth. Default: 10.")
    ] = None,
) -> None:
    """Print solvable boards, one a line: uniformly random, or of an exact depth.

    Example: unshuffle tiles scramble --size 3x3 --depth 20 --count 5 --seed 1
    """
    with output.reporting() as progress:
        for board in islice(scrambles(size, _goal(goal), depth, seed, time, progress), count):
            print(board, flush=True)


@commands.command()
def show(
    board: options.Input = None,
    moves: Moves = None,
    solved: Annotated[bool, Option("--solve", help="Find the moves to show.")] = False,
    size: Size = None,
    goal: PartialGoal = "last",
    metric: MetricOption = "single-tile",
    notation: NotationOption = "blank",
    svg: options.Svg = False,
) -> None:
    """Draw a board, or each step of some moves. As SVG, the tiles slide.

    Example: unshuffle tiles show "8 2 0/4 6 1/3 7 5" --solve --svg > answer.svg
    """
    with output.reporting() as progress:
        if solved and moves is not None:
            raise ParseError(_("Give --moves or --solve, not both."))
        start, end = _puzzle(board, _goal(goal, board, moves or ""), size)
        own = _moves(moves or "", board, start, notation)
        path = read_moves(own, notation, start.tiles, start.width)
        if solved:
            path = tiles.solve(start, goal=end, metric=metric, progress=progress).moves
        if svg:
            print(start.svg(path))
            return
        from unshuffle.tiles.terminal import steps  # Rich is slow to import

        console = output.console()
        caption = output.localised(_("Start"))
        for picture in steps(start, end, path, notation, console.width, caption, metric):
            console.print(picture)
