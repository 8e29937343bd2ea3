"""The commands of a small twisty puzzle: solve, check, scramble, show and find."""

from functools import partial
from itertools import islice
from typing import Annotated, Any, Literal

import typer
from typer import Option

from unshuffle.cli import options, output, twisty_output
from unshuffle.cli.batches import is_batch, run_batch
from unshuffle.cli.inputs import read_input
from unshuffle.messages import _
from unshuffle.twisty.colours import COLOUR_NAMES
from unshuffle.twisty.solver import Solver

Scheme = Annotated[
    str | None, Option(metavar="COLOURS", help="A colour for each face, for input that has none.")
]
Order = Annotated[str | None, Option(metavar="FACES", help="The order of the faces in stickers.")]
Goal = Annotated[
    str | None, Option("--goal", metavar="GOAL", help="Reach this instead. * is for any colour.")
]
MaxLength = Annotated[int | None, Option(metavar="N", help="No longer than N.")]
Form = Literal["moves", "facelets", "net"] | None


def commands_for(solver: type[Solver[Any]], example: str) -> typer.Typer:
    """`example` is a scramble, for the help."""
    puzzle = solver.STATE.NOTATION.puzzle

    def helping(sentence: str, arguments: str) -> str:
        return f"{sentence}\n\nExample: unshuffle {puzzle.family} {arguments}"

    def text_of(argument: str | None, scheme: str | None, form: Form, order: str | None) -> str:
        """It is parsed here first, to catch a mistyped file name."""

        def checked(text: str) -> str:
            solver.STATE.parse(text, scheme=scheme, form=form, order=order)
            return text

        return read_input(argument, checked)

    def goal_of(argument: str | None, scheme: str | None, order: str | None) -> str | None:
        return argument if argument in (None, "solved") else text_of(argument, scheme, None, order)

    commands = typer.Typer(
        name=puzzle.family, help=helping(f"The {puzzle.name}.", f'solve "{example}"')
    )

    @commands.command(help=helping("Solve it in the fewest moves.", f'solve "{example}"'))
    def solve(
        source: options.Input = None,
        goal: Goal = None,
        max_length: MaxLength = None,
        scheme: Scheme = None,
        form: options.Form = None,
        order: Order = None,
        time: options.Time = None,
        threads: options.Threads = None,
        tables: options.Tables = "auto",
        as_json: options.Json = False,
        batch: options.Batch = None,
        saved_in: options.Output = None,
        scheduler: options.Scheduler = None,
    ) -> None:
        with output.reporting(as_json) as progress:
            solving = partial(
                solver.solve,
                goal=goal_of(goal, scheme, order),
                max_length=max_length,
                scheme=scheme,
                form=form,
                order=order,
                time=time,
                tables=tables,
            )
            if is_batch(batch, source, saved_in, scheduler):
                raise typer.Exit(
                    run_batch(
                        solving, batch, threads=threads, saved_in=saved_in, scheduler=scheduler
                    )
                )
            text = text_of(source, scheme, form, order)
            one = partial(solving, text, threads=threads, progress=progress)
            solution = twisty_output.solved_or_shown(one, as_json=as_json)
        if output.is_terminal() and not as_json:
            twisty_output.print_start(
                solver.STATE.parse(text, scheme=scheme, form=form, order=order)
            )
        output.print_solution(solution, as_json=as_json)

    @commands.command(
        help=helping("Say whether it can exist, and if not, why not.", f'check "{example}"')
    )
    def check(
        source: options.Input = None,
        scheme: Annotated[str | None, Option(metavar="COLOURS", help="Demand this scheme.")] = None,
        form: options.Form = None,
        order: Order = None,
        as_json: options.Json = False,
    ) -> None:
        with output.reporting(as_json):
            text = text_of(source, scheme, form, order)
            verdict = solver.check(text, scheme=scheme, form=form, order=order)
        twisty_output.exit_with_verdict(verdict, as_json=as_json)

    @commands.command(
        help=helping("Print scrambles to uniformly random states.", "scramble --count 5")
    )
    def scramble(count: options.Count = 1, seed: options.Seed = None) -> None:
        with output.reporting() as progress:
            for moves in islice(solver.scrambles(seed, progress=progress), count):
                print(moves, flush=True)
        front, down = (COLOUR_NAMES[puzzle.scheme[puzzle.letters.index(face)]] for face in "FD")
        note = _(
            "Start with {down} down and {front} as the net's front face.", down=down, front=front
        )
        output.print_note(note)

    @commands.command(help=helping("Draw its net.", f'show "{example}" --svg'))
    def show(
        source: options.Input = None,
        svg: options.Svg = False,
        scheme: Scheme = None,
        form: options.Form = None,
        order: Order = None,
    ) -> None:
        with output.reporting():
            text = text_of(source, scheme, form, order)
        state = solver.STATE.parse(text, scheme=scheme, form=form, order=order)
        twisty_output.print_picture(state, svg=svg)

    @commands.command(
        help=helping("Find algorithms in the moves you choose.", f'find "{example}" --all')
    )
    def find(
        source: options.Input = None,
        moves: Annotated[
            str | None, Option(metavar="TURNS", help="What may turn. Default: all.")
        ] = None,
        goal: Goal = None,
        every: Annotated[
            bool,
            Option("--all", help="Every shortest answer, or all up to --max-length or --extra."),
        ] = False,
        max_length: MaxLength = None,
        extra: Annotated[
            int | None, Option(metavar="N", help="Look up to N moves past the shortest.")
        ] = None,
        scheme: Scheme = None,
        form: options.Form = None,
        order: Order = None,
        time: Annotated[float, Option(metavar="SECONDS", help="Give up after this.")] = 60,
        memory: Annotated[int, Option(metavar="MB", help="The most memory for tables.")] = 1000,
        threads: options.Threads = None,
        as_json: options.Json = False,
    ) -> None:
        with output.reporting(as_json):
            finding = partial(
                solver.find,
                text_of(source, scheme, form, order),
                moves,
                goal_of(goal, scheme, order),
                all=every,
                max_length=max_length,
                extra=extra,
                scheme=scheme,
                form=form,
                order=order,
                time=time,
                memory=memory,
                threads=threads,
            )
        twisty_output.exit_with_findings(finding, streams=True, as_json=as_json)

    return commands
