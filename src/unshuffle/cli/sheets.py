"""unshuffle cube find --set: every case of a set, as text, CSV, a page or JSON."""

import json
import os
import sys
from pathlib import Path
from typing import Any

import typer

from unshuffle.cli import output
from unshuffle.cli.inputs import read_input
from unshuffle.cube import algorithms
from unshuffle.cube.algorithms import links
from unshuffle.cube.algorithms.cases import SETS, cases_of
from unshuffle.cube.algorithms.sheets import Entry, Sheet
from unshuffle.errors import ParseError
from unshuffle.files import check_writable, is_stream, unused_path, write_file
from unshuffle.messages import _, message_in, sentences
from unshuffle.options import shown

NAME_WIDTH = len("OLL 57")


def set_in(argument: str, saved_in: Path | None) -> str | Path:
    """What `find_set` takes. A set's name is never a file, and `-` is standard input."""
    if argument.lower() in SETS:
        return argument.lower()
    if argument == "-":
        return read_input(argument, lambda text: f"{text}\n")
    if not os.path.exists(argument):  # noqa: PTH110
        message = _("There is no set or file {name}. The sets are {sets}.")
        raise ParseError(message.format(name=shown(argument), sets=", ".join(SETS)))
    if saved_in and os.path.isfile(saved_in) and saved_in.samefile(argument):  # noqa: PTH113
        raise ParseError(_("The sheet would replace your cases. Give it another name."))
    return Path(argument)


def style_of(flags: dict[str, bool], saved_in: Path | None) -> str:
    """Which of json, csv, html and text to write."""
    chosen = [style for style, asked in flags.items() if asked]
    if len(chosen) > 1:
        raise ParseError(_("Choose one of --{one} and --{other}.", one=chosen[0], other=chosen[1]))
    if saved_in is None:
        return chosen[0] if chosen else "text"
    style = chosen[0] if chosen else saved_in.suffix.lower()[1:]
    if style not in flags:
        raise ParseError(
            _("Name the output .csv, .html or .json, not {name!r}.", name=saved_in.name)
        )
    check_writable(saved_in)
    return style


def print_set(
    name: str | Path, search: dict[str, Any], style: str, saved_in: Path | None, link: bool
) -> None:
    known = cases_of(str(name)) if name in SETS else ()
    width = max([NAME_WIDTH, *(len(case.name) for case in known)])

    def show(entry: Entry) -> None:
        lines = [
            output.answer_line(answer) + (f"  {links.alg_cubing_link(str(answer))}" if link else "")
            for answer in entry.solutions
        ]
        for line in lines + (
            [output.localised(message_in(entry, "problem"))] if entry.problem else []
        ):
            print(f"{entry.case.name:{width}}  {line}", flush=True)

    with output.reporting(style == "json") as progress, output.ctrl_c_as_cancel() as cancel:
        on_entry = show if style == "text" else None
        sheet = algorithms.find_set(
            name, progress=progress, cancel=cancel, on_entry=on_entry, **search
        )
    if saved_in is not None and saved_in != Path("/dev/stdout"):
        _save(sheet, style, saved_in)
    elif style != "text":
        print(_text(sheet, style), end="", flush=True)
    if unsolved := sum(entry.status != "solved" for entry in sheet.entries):
        output.say(
            _(
                "Not solved: {unsolved} of {cases} cases.",
                unsolved=unsolved,
                cases=len(sheet.entries),
            ),
            sys.stderr,
        )
    raise typer.Exit(output.exit_status(sheet.status, cancel))


def _text(sheet: Sheet, style: str) -> str:
    writers = {"csv": sheet.csv, "html": sheet.html}
    return writers[style]() if style in writers else f"{json.dumps(sheet.to_dict())}\n"


def _save(sheet: Sheet, style: str, asked: Path) -> None:
    """A sheet with an unsolved case replaces no file. One that can't be saved is printed."""
    is_partial = sheet.status != "solved"
    path = asked
    if is_partial and asked.is_file() and asked.stat().st_size and not is_stream(asked):
        path = unused_path(asked.with_name(f"{asked.stem}-partial"), asked.suffix)
    try:
        write_file(path, _text(sheet, style).encode())
    except ParseError as error:
        if style == "json":
            output.print_json(sheet.to_dict() | error.to_dict())
        else:
            print(_text(sheet, style), end="", flush=True)
        instead = _("The sheet went to standard output instead.")
        output.say(sentences(error.message, instead), sys.stderr)
        raise typer.Exit(output.EXIT_STATUS[error.status]) from error
    if path == asked:
        output.print_note(_("Wrote {path}.", path=path))
    else:
        output.say(
            _(
                "The sheet has unsolved cases, so it is in {path}. {asked} is unchanged.",
                path=path,
                asked=asked,
            ),
            sys.stderr,
        )
