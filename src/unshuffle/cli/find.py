"""unshuffle cube find."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer
from typer import Option

from unshuffle.cli import options, output
from unshuffle.cli.inputs import read_input
from unshuffle.errors import LimitError, ParseError

if TYPE_CHECKING:
    from unshuffle.cube.finder import Answer, Findings

commands = typer.Typer()

SETS = "Whole sets"


@commands.command()
def find(
    source: options.Input = None,
    moves: Annotated[
        str, Option(metavar="LAYERS", help='What may turn, as in "R U F", "r U M y" or "U R2 F2".')
    ] = "U R F D L B",
    goal: Annotated[
        str | None,
        Option(
            "--goal",
            metavar="GOAL",
            help="solved, cross, x-cross, pair, f2l, oll, pll, first-block, second-block, cmll,"
            " lse, or a cube with * for the stickers that don't matter.",
        ),
    ] = None,
    every: Annotated[
        bool, Option("--all", help="Every shortest answer, or all up to --max-length or --extra.")
    ] = False,
    max_length: Annotated[int | None, Option(metavar="N", help="No longer than N.")] = None,
    extra: Annotated[
        int | None, Option(metavar="N", help="Look up to N moves past the shortest.")
    ] = None,
    metric: Annotated[Literal["htm", "qtm", "stm"], Option(help="How moves are counted.")] = "stm",
    free_auf: Annotated[
        bool, Option("--free-auf", help="Don't count a U turn before and after.")
    ] = False,
    sort: Annotated[
        Literal["length", "ergonomics"], Option(help="ergonomics puts the easiest to turn first.")
    ] = "length",
    link: Annotated[bool, Option("--link", help="Add links that play on alg.cubing.net.")] = False,
    scheme: options.Scheme = None,
    form: options.Form = None,
    time: Annotated[float, Option(metavar="SECONDS", help="Give up on a case after this.")] = 60,
    memory: Annotated[int, Option(metavar="MB", help="The most memory for tables.")] = 1000,
    threads: options.Threads = None,
    as_json: options.Json = False,
    set_name: Annotated[
        Literal["oll", "pll", "cmll", "f2l"] | None,
        Option("--set", case_sensitive=False, help="Solve every case.", rich_help_panel=SETS),
    ] = None,
    cases: Annotated[
        list[str] | None,
        Option("--case", metavar="NAME", help="Only this case, or these.", rich_help_panel=SETS),
    ] = None,
    csv: Annotated[bool, Option("--csv", help="Print CSV.", rich_help_panel=SETS)] = False,
    html: Annotated[
        bool, Option("--html", help="Print a page with pictures.", rich_help_panel=SETS)
    ] = False,
    saved_in: Annotated[
        Path | None,
        Option("--output", metavar="FILE", help="Write a .csv or .html.", rich_help_panel=SETS),
    ] = None,
) -> None:
    """Find algorithms that use only the moves you choose.

    Example: unshuffle cube find "R2 U R U R' U' R' U' R' U R'" --moves "R U"

    Example: unshuffle cube find --set pll --moves "R U F" --output pll.html
    """
    search = {"moves": moves, "all": every, "max_length": max_length, "extra": extra}
    search |= {"metric": metric, "sort": sort, "scheme": scheme}
    search |= {"time": time, "memory": memory, "threads": threads}
    with output.reporting(as_json):
        if set_name:
            _refuse("doesn't go with --set", {"INPUT": source, "--goal": goal, "--from": form})
            from unshuffle.cli import sheets  # which imports the finder

            style = sheets.style_of({"json": as_json, "csv": csv, "html": html}, saved_in)
            _refuse(f"can't be written as {style}", {"--link": link and style in ("csv", "json")})
        else:
            _refuse("needs --set", {"--case": cases, "--csv": csv, "--html": html})
            _refuse("needs --set", {"--output": saved_in})
    if set_name:
        sheets.print_set(set_name, search | {"cases": cases or None}, style, saved_in, link)
    else:
        _find_one(source, goal, search | {"free_auf": free_auf, "form": form}, link, as_json)


def _refuse(because: str, given: dict[str, object]) -> None:
    for name, value in given.items():
        if value:
            raise ParseError(f"{name} {because}.")


def _find_one(
    source: str | None, goal: str | None, search: dict[str, Any], link: bool, as_json: bool
) -> None:
    from unshuffle.cube import finder, links

    def link_to(answer: "Answer") -> str:
        return links.alg_cubing_link(str(answer), text, scheme=scheme, form=form)

    def show(answer: "Answer") -> None:
        print(
            output.answer_line(answer), *([link_to(answer)] if link else []), sep="\n", flush=True
        )

    scheme, form = search["scheme"], search["form"]
    streams = search["sort"] == "length" and not as_json
    result: Findings | LimitError
    with output.reporting(as_json) as progress:
        text, goal = _read(source, goal, scheme, form)
        with output.ctrl_c_as_cancel() as cancel:
            search |= {"progress": progress, "cancel": cancel}
            try:
                result = finder.find(text, goal=goal, on_answer=show if streams else None, **search)
            except LimitError as error:
                result = error
    found = result.best if isinstance(result, LimitError) else result
    answers = found.solutions if isinstance(found, finder.Findings) else ()
    record = result.to_dict()
    if as_json:
        for listed, answer in zip(record["solutions"], answers if link else (), strict=False):
            listed["link"] = link_to(answer)
        output.print_json(record)
    else:
        for answer in () if streams else answers:
            show(answer)
        if isinstance(result, LimitError):
            print(result, file=sys.stderr)
        else:
            count = f"{len(answers):,} answers. The first: " if len(answers) > 1 else ""
            output.print_note(count + output.summary(result))
    raise typer.Exit(output.exit_status(record["status"], cancel))


def _read(
    source: str | None, goal: str | None, scheme: str | None, form: str | None
) -> tuple[str, str | None]:
    """The texts that INPUT and GOAL stand for. A goal's name is never a file."""
    from unshuffle.cube.finder.finding import read_ends
    from unshuffle.cube.finder.goals import goal_named

    def as_start(text: str) -> str:
        read_ends(text, None, scheme, form)
        return text

    def as_goal(text: str) -> str:
        read_ends(start, text, scheme, form)
        return text

    start = read_input(source, as_start)
    return start, goal if goal is None or goal_named(goal) else read_input(goal, as_goal)
