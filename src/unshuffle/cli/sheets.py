"""unshuffle cube find --set: every case of a set, as text, CSV, a page or JSON."""

import json
import sys
from pathlib import Path
from typing import Any

import typer

from unshuffle.cli import output
from unshuffle.cube import finder, links
from unshuffle.cube.finder.sheets import Entry, Sheet
from unshuffle.errors import ParseError
from unshuffle.files import naming


def style_of(flags: dict[str, bool], saved_in: Path | None) -> str:
    """Which of json, csv, html and text to write."""
    chosen = [style for style, asked in flags.items() if asked]
    if len(chosen) > 1:
        raise ParseError(f"Choose one of --{chosen[0]} and --{chosen[1]}.")
    if saved_in is None:
        return chosen[0] if chosen else "text"
    style = chosen[0] if chosen else saved_in.suffix.lower()[1:]
    if style not in flags:
        raise ParseError(f"Name the output .csv, .html or .json, not {saved_in.name!r}.")
    if not saved_in.parent.is_dir():
        raise ParseError(f"There is no folder {str(saved_in.parent)!r}.")
    return style


def print_set(
    name: str, search: dict[str, Any], style: str, saved_in: Path | None, link: bool
) -> None:
    def show(entry: Entry) -> None:
        width = len("Antisune Forward Slash" if name == "cmll" else "OLL 57")
        lines = [
            output.answer_line(answer) + (f"  {links.alg_cubing_link(str(answer))}" if link else "")
            for answer in entry.solutions
        ]
        for line in lines + ([entry.problem] if entry.problem else []):
            print(f"{entry.case.name:{width}}  {line}", flush=True)

    with output.reporting(style == "json") as progress, output.ctrl_c_as_cancel() as cancel:
        on_entry = show if style == "text" else None
        sheet = finder.find_set(name, progress=progress, cancel=cancel, on_entry=on_entry, **search)
    if style != "text":
        with output.reporting(style == "json"):
            _write(sheet, style, saved_in)
    if unsolved := sum(entry.status != "solved" for entry in sheet.entries):
        print(f"Not solved: {unsolved} of {len(sheet.entries)} cases.", file=sys.stderr)
    raise typer.Exit(output.exit_status(sheet.status, cancel))


def _write(sheet: Sheet, style: str, saved_in: Path | None) -> None:
    writers = {"csv": sheet.csv, "html": sheet.html}
    text = writers[style]() if style in writers else f"{json.dumps(sheet.to_dict())}\n"
    if saved_in is None:
        print(text, end="")
        return
    with naming(saved_in):
        saved_in.write_text(text, "utf-8")
    output.print_note(f"Wrote {saved_in}.")
