"""unshuffle cube review."""

import sys
from collections.abc import Iterator
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from typer import Argument, Option

from unshuffle.cli import options, output
from unshuffle.cli.inputs import read_input
from unshuffle.errors import ParseError, within
from unshuffle.files import read_file
from unshuffle.limits import Limits
from unshuffle.messages import _, message_in, ngettext, series

if TYPE_CHECKING:
    from unshuffle.cube.coach.review.cstimer import Session
    from unshuffle.cube.coach.review.results import Review, ReviewedStage

commands = typer.Typer()

EXPORTS = "csTimer exports"


@commands.command()
def review(
    source: Annotated[
        str | None,
        Argument(
            metavar="[SCRAMBLE|FILE|LINK]",
            help="The scramble; or alone, a text, link or csTimer export that has the moves too."
            " Default: standard input.",
        ),
    ] = None,
    solution: Annotated[
        str | None, Argument(metavar="[SOLUTION]", help="The moves made, or a file of them.")
    ] = None,
    method: Annotated[
        Literal["cfop", "roux"] | None,
        Option(case_sensitive=False, help="Default: whichever the solve follows."),
    ] = None,
    tidy: Annotated[
        bool,
        Option("--tidy", help="Write a smart cube's turns with half turns, slices and rotations."),
    ] = False,
    algs: Annotated[
        Path | None, Option(metavar="FILE", help="Suggest your own algorithms, from text or CSV.")
    ] = None,
    as_json: options.Json = False,
    session: Annotated[
        str | None,
        Option(metavar="NAME", help="Default: the latest solve's.", rich_help_panel=EXPORTS),
    ] = None,
    number: Annotated[
        int | None,
        Option(
            "--solve",
            metavar="N",
            help="Its number in the session. Default: the latest with moves.",
            rich_help_panel=EXPORTS,
        ),
    ] = None,
    lists: Annotated[
        bool, Option("--list", help="List the solves that have moves.", rich_help_panel=EXPORTS)
    ] = False,
) -> None:
    """Split a CFOP or Roux solve into stages, and show better ways.

    Example: unshuffle cube review "R U R' F' U F" "F' U' F U2 U' U' R U' R'"

    Example: unshuffle cube review cstimer.txt --session 3x3 --solve 12 --tidy
    """
    from unshuffle.cube.coach.review import cstimer, reading, smart_cubes
    from unshuffle.cube.coach.review.reviewing import Reviewer

    def checked(text: str) -> str:
        """Read here, so that a mistyped file name is told as that."""
        if cstimer.is_export(text):
            return text
        if solution is None:
            reading.read(text)
        else:
            with within(reading.THE_SCRAMBLE):
                reading.start_of(text)
        return text

    with output.reporting(as_json) as progress:
        if solution == "-" == source:
            raise ParseError(_("Only one of the two can come from standard input."))
        text = read_input(source, checked, cstimer.MAX_EXPORT)
        if lists:
            if solution is not None or not cstimer.is_export(text):
                raise ParseError(_("Only a csTimer export has sessions and solves to choose from."))
            sessions = cstimer.sessions_in(text)
            cstimer.chosen(sessions, session, None)  # which says why, if there is none to list
            only = None if session is None else cstimer.session_named(sessions, session)
            _print_solves(sessions, only, as_json)
            return
        read = partial(reading.read, text, session=session, number=number)
        attempt = read(None) if solution is None else read_input(solution, read)
        own = None if algs is None else read_file(algs)
        found = Reviewer(attempt, method, tidy, Limits(None, 1, progress), own).review()
    if as_json:
        output.print_json(found.to_dict())
        return
    for line, style in _report(found):
        if style and output.is_terminal():
            output.console().print(output.localised(line), style=style)
        else:
            output.say(line, sys.stdout)
    if cstimer.is_export(text) and number is None:
        output.print_note(_("--list shows the other solves, and --session and --solve choose one."))
    if smart_cubes.is_from_smart_cube(attempt.moves, attempt.times) and not tidy:
        output.print_note(_("--tidy writes these turns with half turns, slices and rotations."))


def _print_solves(sessions: list["Session"], only: "Session | None", as_json: bool) -> None:
    from unshuffle.cube.coach.review.cstimer import labels_of

    labels = labels_of(sessions)
    rows = [
        {
            "session": labels[session.key],
            "solve": solve.number,
            "result": solve.result,
            "date": f"{datetime.fromtimestamp(solve.date):%Y-%m-%d %H:%M}" if solve.date else None,
        }
        for session in ([only] if only else sessions)
        for solve in session.solves
        if solve.can_be_reviewed
    ]
    if as_json:
        output.print_json({"status": "valid", "solves": rows})
        return
    output.print_note(_("Session, solve, result and date:"))
    for row in rows:
        output.say("\t".join(str(each or "") for each in row.values()), sys.stdout)


def _report(found: "Review") -> Iterator[tuple[str, str]]:
    """Each line, with its style in a terminal."""
    say = output.localised
    yield message_in(found, "note"), ""
    for stage in found.stages:
        yield "", ""
        yield _heading(stage), "bold"
        if stage.moves:
            yield f"  {_with_pauses(stage)}", ""
        if stage.note:
            yield f"  {say(message_in(stage, 'note'))}", "dim"
        for way in stage.better:
            kind = _("Shorter") if way.length < stage.length else _("Easier")
            scores = _("length {length}, ergonomics {ergonomics}").format(**vars(way))
            yield f"  {say(kind)}: {way.moves}  // {say(scores)}", "green"
            if way.note:
                yield f"    {say(message_in(way, 'note'))}", "dim"
    yield "", ""
    if found.advice:
        yield _("What would save most"), "bold"
    elif found.solves:
        yield _("No change was found that would save anything."), ""
    for number, change in enumerate(found.advice, 1):
        yield f"{number}. {say(message_in(change))}", ""


def _heading(stage: "ReviewedStage") -> str:
    facts = [stage.case]
    if stage.length:
        facts += [ngettext("{count:,} move", "{count:,} moves", stage.length)]
        facts += [_("ergonomics {ergonomics}", ergonomics=stage.ergonomics)]
        facts += [_("{seconds:.2f} s", seconds=stage.seconds) if stage.seconds else None]
    name = message_in(stage, "name")
    return _("{name}: {facts}", name=name, facts=series(*facts)) if any(facts) else name


def _with_pauses(stage: "ReviewedStage") -> str:
    words = stage.moves.split()
    for pause in stage.pauses:
        wait = output.localised(_("{seconds:.1f} s", seconds=pause.seconds))
        words[pause.before] = f"[{wait}] {words[pause.before]}"
    return " ".join(words)
