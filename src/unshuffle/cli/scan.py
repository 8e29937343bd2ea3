"""unshuffle cube scan."""

import os
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from unshuffle import cube
from unshuffle.cli import options, output
from unshuffle.cli.inputs import expand_wildcards
from unshuffle.cli.twisty_output import print_net
from unshuffle.errors import ParseError
from unshuffle.files import read_file, read_stream, unused_path, write_file
from unshuffle.messages import _, message_in, sentences
from unshuffle.solution import Solution
from unshuffle.text import plain

if TYPE_CHECKING:
    from unshuffle.scan import Reading

commands = typer.Typer()

Photos = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="PHOTO...", help="Two from opposite corners, or any that show every face."
    ),
]
Rgb = Annotated[
    str | None,
    typer.Option(
        "--rgb", metavar="FILE", help="Read 54 colour samples instead. - is standard input."
    ),
]
Corners = Annotated[
    list[str] | None,
    typer.Option(
        "--corners",
        metavar='"X,Y ..."',
        help="Once per photo: auto, or the 7, 6 or 4 corners of its three, two or one faces.",
    ),
]
Size = Annotated[
    int | None,
    typer.Option("--size", metavar="N", help="Layers, from 2 to 7. By default the photos tell."),
]
Overlay = Annotated[
    bool, typer.Option("--overlay", help="Write what was read on each photo, as NAME-overlay.jpg.")
]
Solve = Annotated[
    bool, typer.Option("--solve", help="Go on to solve the cube, if there is no doubt.")
]


@commands.command()
def scan(
    photos: Photos = None,
    rgb: Rgb = None,
    corners: Corners = None,
    size: Size = None,
    overlay: Overlay = False,
    solve: Solve = False,
    as_json: options.Json = False,
) -> None:
    """Read a real cube from photos.

    Take one photo straight at a corner, and one at the opposite corner.

    Example: unshuffle cube scan examples/rendered-1.jpg examples/rendered-2.jpg --solve
    """
    photos = expand_wildcards(photos or [])
    with output.reporting(as_json) as progress:
        if rgb is not None and (photos or corners or overlay):
            raise ParseError(_("--rgb takes the place of photos, and of --corners and --overlay."))
        if rgb is not None and size not in (None, 3):
            raise ParseError(_("--rgb takes the samples of a 3x3x3 only."))
        if solve and len(photos) == 1:
            raise ParseError(
                sentences(_("--solve needs the whole cube."), _("Add photos of the other faces."))
            )
        reading = read(photos, rgb, corners, size)
        written = write_overlays(photos, reading) if overlay else []
        solution = None
        if solve and reading.status == "read":
            solution = cube.solve(reading.cube(), progress=progress)
    if as_json:
        overlays = {"overlays": written} if overlay else {}
        output.print_json(reading.to_dict() | overlays | (solution.to_dict() if solution else {}))
    else:
        print_reading(reading, solution)
        for path in written:
            output.print_note(_("Wrote {path}.", path=path))
    raise typer.Exit(output.EXIT_STATUS[reading.status])


def read(
    photos: list[Path], rgb: str | None, corners: list[str] | None, size: int | None
) -> "Reading":
    # The matrices are small, and threads that wait for each other make them slower.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from unshuffle.scan import read_photos, read_samples  # slow to import

    if rgb is None:
        placed = list(map(read_corners, corners)) if corners else None
        return read_photos(photos, corners=placed, size=size)
    return read_samples(
        read_stream(sys.stdin.buffer, _("Standard input")) if rgb == "-" else read_file(rgb)
    )


def read_corners(text: str) -> list[list[float]] | None:
    if plain(text).strip().lower() == "auto":
        return None
    try:
        numbers = [float(each) for each in re.findall(r"[^\s,;()\[\]]+", plain(text))]
    except ValueError as error:
        raise ParseError(
            _(
                '--corners takes auto, or points as in "210,400 205,250", not {text}.',
                text=repr(text),
            )
        ) from error
    return [numbers[at : at + 2] for at in range(0, len(numbers), 2)]


def write_overlays(photos: list[Path], reading: "Reading") -> list[str]:
    """Writes them in the current folder, and over no file that is there."""
    from unshuffle.scan import draw_overlay

    written = []
    for index, photo in enumerate(photos):
        path = unused_path(f"{photo.stem}-overlay", ".jpg")
        write_file(path, draw_overlay(photo, reading, index))
        written.append(str(path))
    return written


def _face_line(face: str, colours: str) -> str:
    """A pipe gets the face's name as in JSON, whatever the language."""
    if not output.is_terminal():
        return f"{face}: {colours}"
    names = {"top": _("top"), "left": _("left"), "right": _("right"), "face": _("face")}
    return _("{face}: {colours}", face=names[face], colours=colours)


def print_reading(reading: "Reading", solution: Solution | None) -> None:
    from unshuffle.scan.reading import likeliest_colours

    if output.is_terminal() and reading.confidence:
        print_net(cube.Cube(likeliest_colours(reading)), reading.uncertain)
        print()
    if reading.colours and (output.is_terminal() or not solution):
        print(reading.colours, flush=True)
    elif reading.confidence and not reading.colours and len(reading.views) == 1:
        for face, colours in reading.views[0].faces.items():
            output.say(_face_line(face, colours))
    if reading.problems or reading.status != "read":
        for line in (
            *(message_in(each) for each in reading.problems),
            message_in(reading, "advice"),
        ):
            output.say(line, sys.stderr)
    else:
        output.print_note(message_in(reading, "advice"))
    if reading.status == "uncertain" and reading.colours:
        output.print_note(
            _("If they are right, run: unshuffle cube solve {cube}", cube=reading.colours)
        )
    for colours in reading.alternatives:
        output.print_note(_("This cube fits too: {cube}", cube=colours))
        if output.is_terminal():
            differ = [at for at, each in enumerate(colours) if each != reading.colours[at]]
            print_net(cube.Cube(colours), differ)
    if solution:
        output.print_solution(solution, as_json=False)
