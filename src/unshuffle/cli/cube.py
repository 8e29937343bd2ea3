"""unshuffle cube: solve, check, scramble and show."""

import sys
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Option

from unshuffle import cube
from unshuffle.cli import find, learn, options, output, review, scan, twisty_output
from unshuffle.cli.batches import is_batch, run_batch
from unshuffle.cli.cube_inputs import CubeFormat
from unshuffle.cube.formats.other_puzzles import puzzle_scrambled_by
from unshuffle.cube.metrics import Metric
from unshuffle.cube.solving import MethodName, Style
from unshuffle.errors import ParseError
from unshuffle.files import read_file
from unshuffle.messages import _, message_in, sentences
from unshuffle.solution import Record, Solution

commands = typer.Typer(
    name="cube", help="The Rubik's cube.\n\nExample: unshuffle cube solve \"F R2 U' B L D2\""
)
DRILLS = "Drills"


def note_other_puzzle(text: str) -> bool:
    """Warns of a scramble that seems meant for another puzzle. Returns whether it did."""
    if puzzle := puzzle_scrambled_by(text):
        looks = _("This looks like a scramble for a {puzzle}.", puzzle=puzzle)
        others = _("Other cubes need --size, and the Pyraminx and Skewb have their own commands.")
        output.say(sentences(looks, _("It was read as a 3x3x3's."), others), file=sys.stderr)
    return bool(puzzle)


def note_once() -> Callable[[str, Record], None]:
    """Gives that warning for the first such puzzle of a batch."""
    is_noted = False

    def watch(text: str, record: Record) -> None:
        nonlocal is_noted
        is_noted = is_noted or (record["status"] == "solved" and note_other_puzzle(text))

    return watch


@commands.command()
def solve(
    source: options.Input = None,
    method: Annotated[
        MethodName, Option(help="About 20 moves, the proved fewest, or as people do.")
    ] = "two-phase",
    max_length: Annotated[
        int | None, Option(metavar="N", help="Stop at the first answer of at most N moves.")
    ] = None,
    goal: Annotated[str | None, Option(metavar="CUBE", help="Reach this cube instead.")] = None,
    without: Annotated[str | None, Option(metavar="FACE", help="Leave this face unturned.")] = None,
    metric: Annotated[
        Metric | None, Option(help="How a robot counts turns. By default htm, each turn as one.")
    ] = None,
    costs: Annotated[
        Path | None, Option(metavar="FILE", help="Your robot's milliseconds for each turn.")
    ] = None,
    bottom: Annotated[
        str | None, Option(metavar="COLOUR", help="Human methods: start on this colour, or on any.")
    ] = None,
    left_handed: Annotated[bool, Option("--left-handed", help="Human methods: mirrored.")] = False,
    style: Annotated[
        Style | None,
        Option(help="Roux and CFOP: short, the default, or as a good human would do them."),
    ] = None,
    algs: Annotated[
        Path | None,
        Option(metavar="FILE", help="Roux and CFOP: your own algorithms, as text or CSV."),
    ] = None,
    memory: Annotated[
        int | None, Option(metavar="MB", help="Optimal: build and use a table of this size.")
    ] = None,
    every: Annotated[bool, Option("--all", help="Optimal: list every shortest answer.")] = False,
    link: Annotated[
        bool, Option("--link", help="Add a link that plays on alg.cubing.net.")
    ] = False,
    scheme: options.Scheme = None,
    form: options.Form = None,
    order: options.Order = None,
    size: options.Size = None,
    time: options.Time = None,
    threads: options.Threads = None,
    tables: options.Tables = "auto",
    as_json: options.Json = False,
    batch: options.Batch = None,
    saved_in: options.Output = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Solve a cube, given as a scramble, its stickers or a net.

    Example: unshuffle cube solve "F R2 U' B L D2"
    """
    cube_format = CubeFormat(scheme, form, order, size)
    with output.reporting(as_json) as progress:
        in_batch = is_batch(batch, source, saved_in, scheduler)
        text = None if in_batch else cube_format.start_text(source)
        solver = partial(
            cube.solve,
            method=method,
            goal=cube_format.goal_text(goal, text, by_name=False),
            max_length=max_length,
            without=without,
            metric=metric,
            costs=costs and read_file(costs),
            bottom=bottom,
            left_handed=left_handed,
            style=style,
            algs=algs and read_file(algs),
            memory=memory,
            all=every,
            time=time,
            tables=tables,
            scheme=scheme,
            form=form,
            order=order,
            size=size,
        )
        if text is None:
            if link:
                raise ParseError(_("--link is for one cube, not a batch."))
            raise typer.Exit(
                run_batch(
                    solver,
                    str(batch),
                    threads=threads,
                    saved_in=saved_in,
                    scheduler=scheduler,
                    on_record=None if size else note_once(),
                )
            )
        if size is None:
            note_other_puzzle(text)
        one = partial(solver, text, threads=threads, progress=progress)
        solution = twisty_output.solved_or_shown(one, as_json=as_json)
        links = (
            {"link": cube.alg_cubing_link(solution, text, **cube_format._asdict())} if link else {}
        )
    if as_json:
        output.print_json(solution.to_dict() | links)
        return
    if output.is_terminal():
        twisty_output.print_start(cube.Cube.parse(text, **cube_format._asdict()))
        print_stages(solution)
    print(*getattr(solution, "solutions", [solution.moves]), *links.values(), sep="\n", flush=True)
    output.print_note(output.summary(solution))
    if milliseconds := getattr(solution, "milliseconds", None):
        output.print_note(_("The robot takes {milliseconds:g} ms.", milliseconds=milliseconds))


def print_stages(solution: Solution) -> None:
    for stage in solution.stages:
        steps = getattr(stage, "steps", ())
        learn.print_heading(message_in(stage, "name"), stage.moves or _("already done"))
        for note in (step._told() for step in steps) if steps else [message_in(stage, "note")]:
            learn.print_paragraph(note)


@commands.command()
def check(
    source: options.Input = None,
    scheme: Annotated[
        str | None,
        Option(metavar="COLOURS", help="Demand this scheme: six colours in URFDLB order."),
    ] = None,
    form: options.Form = None,
    order: options.Order = None,
    size: options.Size = None,
    as_json: options.Json = False,
) -> None:
    """Say whether a cube can exist, and if not, why not and how to mend it.

    Example: unshuffle cube check UUUUUUUFURRRRRRRRRFUFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB
    """
    with output.reporting(as_json):
        text = CubeFormat(scheme, form, order, size).start_text(source)
        verdict = cube.check(text, scheme=scheme, form=form, order=order, size=size)
    twisty_output.exit_with_verdict(verdict, as_json=as_json)


@commands.command()
def scramble(
    count: options.Count = 1,
    seed: options.Seed = None,
    size: options.Size = None,
    set_name: Annotated[
        Literal["f2l", "last-slot", "ll", "oll", "pll", "coll", "zbll", "cmll", "lse"] | None,
        Option("--set", case_sensitive=False, help="Leave a case on U.", rich_help_panel=DRILLS),
    ] = None,
    cases: Annotated[
        list[str] | None,
        Option(
            "--case",
            metavar="NAME",
            help="Only this case or family, or these.",
            rich_help_panel=DRILLS,
        ),
    ] = None,
    goal: Annotated[
        str | None,
        Option(
            "--goal",
            metavar="GOAL",
            help="cross, x-cross, first-block, eo-fb, eo-line or eo-cross.",
            rich_help_panel=DRILLS,
        ),
    ] = None,
    length: Annotated[
        int | None,
        Option(metavar="N", help="The goal takes exactly N face turns.", rich_help_panel=DRILLS),
    ] = None,
) -> None:
    """Print scrambles, each to a uniformly random cube, or to a case to practise.

    Example: unshuffle cube scramble --count 5 --seed 1

    Example: unshuffle cube scramble --set pll --case T --case Y

    Example: unshuffle cube scramble --goal cross --length 5
    """
    with output.reporting() as progress:
        scrambles = cube.scrambles(
            seed,
            size=3 if size is None else size,
            set=set_name,
            cases=cases or None,
            goal=goal,
            length=length,
            progress=progress,
        )
        for moves in islice(scrambles, count):
            print(moves, flush=True)
    output.print_note(_("Start with white up and green in front."))


@commands.command()
def show(
    source: options.Input = None,
    svg: options.Svg = False,
    scheme: options.Scheme = None,
    form: options.Form = None,
    order: options.Order = None,
    size: options.Size = None,
) -> None:
    """Draw a cube's net: U, then L F R B, then D.

    Example: unshuffle cube show "R U R' U'" --svg
    """
    with output.reporting():
        text = CubeFormat(scheme, form, order, size).start_text(source)
        shown = cube.Cube.parse(text, scheme=scheme, form=form, order=order, size=size)
    twisty_output.print_picture(shown, svg=svg)


commands.add_typer(find.commands)
commands.add_typer(learn.commands)
commands.add_typer(review.commands)
commands.add_typer(scan.commands)
