"""unshuffle cube: solve, check, scramble and show."""

from functools import partial
from itertools import islice
from typing import Annotated, Literal

import typer
from typer import Option

from unshuffle import cube
from unshuffle.cli import find, options, output, scan
from unshuffle.cli.batches import is_batch, run_batch
from unshuffle.cli.inputs import read_input
from unshuffle.cli.nets import print_net
from unshuffle.cube import reading
from unshuffle.cube.colours import COLOUR_NAMES
from unshuffle.errors import ParseError, within
from unshuffle.solution import Solution

commands = typer.Typer(
    name="cube", help="The Rubik's cube.\n\nExample: unshuffle cube solve \"F R2 U' B L D2\""
)

Method = Literal["two-phase", "optimal", "roux", "cfop", "beginner"]


def cube_text(argument: str | None, scheme: str | None, form: str | None) -> str:
    """The text that an argument stands for, once it is seen to be a cube."""

    def checked(text: str) -> str:
        reading.read(text, scheme, form)
        return text

    return read_input(argument, checked)


def goal_text(argument: str, scheme: str | None) -> str:
    try:
        with within("the goal"):
            return cube_text(argument, scheme, None)
    except ParseError as error:
        from unshuffle.cube.finder.goals import goal_named

        if goal_named(argument):
            raise ParseError(f"For a named goal such as {argument}, use cube find.") from error
        raise


@commands.command()
def solve(
    source: options.Input = None,
    method: Annotated[
        Method, Option(help="About 20 moves, the proved fewest, or as people do.")
    ] = "two-phase",
    max_length: Annotated[
        int | None, Option(metavar="N", help="Stop at the first answer of at most N moves.")
    ] = None,
    goal: Annotated[str | None, Option(metavar="CUBE", help="Reach this cube instead.")] = None,
    without: Annotated[str | None, Option(metavar="FACE", help="Leave this face unturned.")] = None,
    bottom: Annotated[
        str | None, Option(metavar="COLOUR", help="Human methods: start on this colour.")
    ] = None,
    left_handed: Annotated[bool, Option("--left-handed", help="Human methods: mirrored.")] = False,
    memory: Annotated[
        int | None, Option(metavar="MB", help="Optimal: build and use a table of this size.")
    ] = None,
    every: Annotated[bool, Option("--all", help="Optimal: list every shortest answer.")] = False,
    link: Annotated[
        bool, Option("--link", help="Add a link that plays on alg.cubing.net.")
    ] = False,
    scheme: options.Scheme = None,
    form: options.Form = None,
    time: options.Time = None,
    threads: options.Threads = None,
    tables: options.Tables = "auto",
    as_json: options.Json = False,
    batch: options.Batch = None,
    saved_in: options.Output = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Solve a cube, given as a scramble, 54 stickers or a net.

    Example: unshuffle cube solve "F R2 U' B L D2"
    """
    with output.reporting(as_json) as progress:
        solver = partial(
            cube.solve,
            method=method,
            goal=None if goal is None else goal_text(goal, scheme),
            max_length=max_length,
            without=without,
            bottom=bottom,
            left_handed=left_handed,
            memory=memory,
            all=every,
            scheme=scheme,
            form=form,
            time=time,
            tables=tables,
        )
        if is_batch(batch, source, saved_in, scheduler):
            if link:
                raise ParseError("--link is for one cube, not a batch.")
            raise typer.Exit(
                run_batch(solver, batch, threads=threads, saved_in=saved_in, scheduler=scheduler)
            )
        text = cube_text(source, scheme, form)
        try:
            solution = solver(text, threads=threads, progress=progress)
        except cube.IllegalCubeError as error:
            if not as_json:
                print_faults(error.verdict)
            raise
        links = (
            {"link": cube.alg_cubing_link(solution, text, scheme=scheme, form=form)} if link else {}
        )
    if as_json:
        output.print_json(solution.to_dict() | links)
        return
    if output.is_terminal():
        print_start(cube.Cube.parse(text, scheme=scheme, form=form))
        print_stages(solution)
    print(*getattr(solution, "solutions", [solution.moves]), *links.values(), sep="\n", flush=True)
    output.print_note(output.summary(solution))


def print_start(start: cube.Cube) -> None:
    print_net(start)
    up, _, front, *_ = (COLOUR_NAMES.get(colour) for colour in start.scheme)
    output.print_note(
        f"\nHold the cube with {up} up and {front} in front.\n" if up and front else ""
    )


def print_faults(verdict: cube.Verdict) -> None:
    if output.is_terminal():
        print_net(verdict.cube, {at for problem in verdict.problems for at in problem.stickers})
        print()


def print_stages(solution: Solution) -> None:
    from textwrap import fill

    console = output.console()
    for stage in solution.stages:
        console.print(stage.name, style="bold", end=": ")
        console.print(stage.moves or "already done")
        print(
            fill(stage.note, console.width, initial_indent="  ", subsequent_indent="  "), end="\n\n"
        )


@commands.command()
def check(
    source: options.Input = None,
    scheme: Annotated[
        str | None,
        Option(metavar="COLOURS", help="Demand this scheme: six colours in URFDLB order."),
    ] = None,
    form: options.Form = None,
    as_json: options.Json = False,
) -> None:
    """Say whether a cube can exist, and if not, why not and how to mend it.

    Example: unshuffle cube check UUUUUUUFURRRRRRRRRFUFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB
    """
    with output.reporting(as_json):
        verdict = read_input(source, partial(cube.check, scheme=scheme, form=form))
    if as_json:
        output.print_json(verdict.to_dict())
    else:
        print_faults(verdict)
        lines = [*(problem.message for problem in verdict.problems), verdict.suggestion]
        print("\n".join(filter(None, lines)) or "The cube is valid.")
    raise typer.Exit(0 if verdict.valid else 1)


@commands.command()
def scramble(count: options.Count = 1, seed: options.Seed = None) -> None:
    """Print scrambles, each to a uniformly random cube.

    Example: unshuffle cube scramble --count 5 --seed 1
    """
    with output.reporting() as progress:
        for moves in islice(cube.scrambles(seed, progress=progress), count):
            print(moves, flush=True)
    output.print_note("Start with white up and green in front.")


@commands.command()
def show(
    source: options.Input = None,
    svg: options.Svg = False,
    scheme: options.Scheme = None,
    form: options.Form = None,
) -> None:
    """Draw a cube's net: U, then L F R B, then D.

    Example: unshuffle cube show "R U R' U'" --svg
    """
    with output.reporting():
        shown = read_input(source, partial(cube.Cube.parse, scheme=scheme, form=form))
    if svg:
        print(shown.svg())
    elif output.is_terminal():
        print_net(shown)
    else:
        print(shown.net())


commands.add_typer(find.commands)
commands.add_typer(scan.commands)
