"""unshuffle cube find."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer
from typer import Option

from unshuffle.cli import options, output, twisty_output
from unshuffle.cli.cube_inputs import CubeFormat
from unshuffle.cube import Cube
from unshuffle.errors import ParseError
from unshuffle.messages import _

if TYPE_CHECKING:
    from unshuffle.cube.algorithms import Answer

commands = typer.Typer()

SETS = "Whole sets"
_NOT_WITH_SET = _("{option} doesn't go with --set.")
_NEEDS_SET = _("{option} needs --set.")


@commands.command()
def find(
    source: options.Input = None,
    moves: Annotated[
        str | None,
        Option(
            metavar="LAYERS",
            help='What may turn, as in "R U F", "r U M y" or "U R2 F2". Default: every face.',
        ),
    ] = None,
    goal: Annotated[
        str | None,
        Option(
            "--goal",
            metavar="GOAL",
            help="solved, cross, x-cross, pair, f2l, oll, pll, first-block, second-block, cmll,"
            " lse, eo, eo-line, eo-cross, dr, or a cube with * for the stickers that don't matter.",
        ),
    ] = None,
    bottom: Annotated[
        str | None,
        Option(metavar="any|COLOUR,...", help="The best answer with each colour on the bottom."),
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
    order: options.Order = None,
    size: options.Size = None,
    time: Annotated[float, Option(metavar="SECONDS", help="Give up on a case after this.")] = 60,
    memory: Annotated[int, Option(metavar="MB", help="The most memory for tables.")] = 1000,
    threads: options.Threads = None,
    as_json: options.Json = False,
    set_name: Annotated[
        str | None,
        Option(
            "--set",
            metavar="SET|FILE",
            help="Solve every case of oll, pll, coll, zbll, cmll or f2l. Or give a file with"
            " a line NAME: SET-UP for each case, or CSV with the columns name and one of setup,"
            " algorithm and cube.",
            rich_help_panel=SETS,
        ),
    ] = None,
    cases: Annotated[
        list[str] | None,
        Option(
            "--case",
            metavar="NAME",
            help="Only this case or family, or these.",
            rich_help_panel=SETS,
        ),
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
    search: dict[str, Any] = {
        "moves": moves,
        "all": every,
        "max_length": max_length,
        "extra": extra,
    }
    search |= {"metric": metric, "sort": sort, "scheme": scheme}
    search |= {"time": time, "memory": memory, "threads": threads}
    with output.reporting(as_json):
        if set_name is not None:
            _refuse(_NOT_WITH_SET, {"INPUT": source, "--bottom": bottom})
            _refuse(_NOT_WITH_SET, {"--from": form, "--order": order, "--size": size})
            from unshuffle.cli import sheets  # which imports the finder
            from unshuffle.cube.solvers.tasks import EVERY_FACE

            cases_in = sheets.set_in(set_name, saved_in)
            search["goal"] = CubeFormat(scheme, None, None, 3).goal_text(goal, None, by_name=True)
            style = sheets.style_of({"json": as_json, "csv": csv, "html": html}, saved_in)
            if link and style in ("csv", "json"):
                raise ParseError(_("--link can't be written as {style}.", style=style))
        else:
            _refuse(_NEEDS_SET, {"--case": cases, "--csv": csv, "--html": html})
            _refuse(_NEEDS_SET, {"--output": saved_in})
    if set_name is not None:
        sheets.print_set(
            cases_in,
            search | {"cases": cases or None, "moves": EVERY_FACE if moves is None else moves},
            style,
            saved_in,
            link,
        )
    else:
        search |= {"bottom": bottom, "free_auf": free_auf}
        search |= {"form": form, "order": order, "size": size}
        _find_one(source, goal, search, link, as_json)


def _refuse(message: str, given: dict[str, object]) -> None:
    for name, value in given.items():
        if value:
            raise ParseError(message.format(option=name))


def _find_one(
    source: str | None, goal: str | None, search: dict[str, Any], link: bool, as_json: bool
) -> None:
    from unshuffle.cube import algorithms
    from unshuffle.cube.algorithms.links import alg_cubing_link
    from unshuffle.cube.solvers.tasks import EVERY_FACE

    def link_to(answer: "Answer") -> str:
        return alg_cubing_link(str(answer), text, **cube_format._asdict())

    cube_format = CubeFormat(*(search[name] for name in CubeFormat._fields))
    with output.reporting(as_json):
        text = cube_format.start_text(source)
        goal = cube_format.goal_text(goal, text, by_name=True)
    if search["moves"] is None:
        # R, U and F solve a 2x2x2, but only all six faces reach a goal that is held any way.
        solving_turns = Cube.parse(text, **cube_format._asdict()).puzzle.solving_turns
        search["moves"] = solving_turns if goal in (None, "solved") else EVERY_FACE
    twisty_output.exit_with_findings(
        partial(algorithms.find, text, goal=goal, **search),
        streams=search["sort"] == "length" and search["bottom"] is None,
        as_json=as_json,
        link_to=link_to if link else None,
    )
