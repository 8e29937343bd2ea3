"""unshuffle cube learn and hint: the beginner's method, taught."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from unshuffle.cli import options, output
from unshuffle.cli.cube_inputs import CubeFormat
from unshuffle.errors import ParseError
from unshuffle.files import write_file
from unshuffle.messages import _, message_in, sentences, user_language
from unshuffle.options import check_choice
from unshuffle.twisty.colours import COLOUR_NAMES, read_colour

if TYPE_CHECKING:
    from unshuffle.cube.learning import Lesson

commands = typer.Typer()

Bottom = Annotated[str, Option(metavar="COLOUR", help="The colour to start on.")]
LeftHanded = Annotated[bool, Option("--left-handed", help="The mirror image of the method.")]


@commands.command()
def learn(
    lesson: Annotated[
        str | None,
        Argument(
            metavar="[LESSON]",
            help="cross, bottom-corners, middle-edges, top-cross, top-face, top-corners or"
            " top-edges; or its number. Default: all.",
        ),
    ] = None,
    practice: Annotated[
        bool, Option("--practice", help="Print a scramble to practise the lesson on.")
    ] = False,
    sheet: Annotated[
        bool, Option("--sheet", help="Print the whole method as HTML, for two pages of paper.")
    ] = False,
    saved_in: Annotated[
        Path | None, Option("--output", metavar="FILE", help="Write the sheet here.")
    ] = None,
    bottom: Bottom = "white",
    left_handed: LeftHanded = False,
    scheme: options.Scheme = None,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Learn the beginner's method: its rules, scrambles to practise on, and a sheet to print.

    Example: unshuffle cube learn cross
    """
    from unshuffle.cube import learning
    from unshuffle.cube.learning.course import BASICS, HOW_TO_USE

    with output.reporting(as_json) as progress:
        if saved_in and not sheet and saved_in.suffix.lower() not in (".html", ".htm"):
            message = _("Name the output .html, not {name!r}. A browser can print it as a PDF.")
            raise ParseError(message.format(name=saved_in.name))
        sheet = sheet or saved_in is not None
        every = learning.lessons(bottom=bottom, scheme=scheme, left_handed=left_handed)
        if lesson is not None:
            lesson = _key_of(lesson, [each.key for each in every])
        if sheet and (lesson or practice or as_json):
            raise ParseError(
                _("--sheet is the whole method, and takes no lesson, --practice or --json.")
            )
        if practice and lesson is None:
            raise ParseError(_("--practice needs a lesson, such as cross."))
        if seed is not None and not practice:
            raise ParseError(_("--seed goes with --practice."))
        if sheet:
            page = learning.sheet(
                language=user_language(), bottom=bottom, scheme=scheme, left_handed=left_handed
            )
            _write(page.encode(), saved_in)
            return
        scramble = learning.practice(lesson, seed, progress=progress) if lesson and practice else ""
    chosen = [each for each in every if lesson in (None, each.key)]
    if as_json:
        found = {"scramble": str(scramble)} if practice else {}
        output.print_json(
            {"status": "valid", "lessons": [each.to_dict() for each in chosen]} | found
        )
    elif practice:
        print(scramble, flush=True)
        start = _("Start with this stage finished, and {colour} underneath.")
        output.print_note(start.format(colour=COLOUR_NAMES[read_colour(bottom)]))
    else:
        print_paragraph(sentences(None if lesson else BASICS, HOW_TO_USE), indent="")
        for each in chosen:
            _print_lesson(each, every.index(each) + 1)


def _key_of(lesson: str, keys: list[str]) -> str:
    """A lesson may be named as its heading has it: by its number, or as "Top cross"."""
    by_number = {str(number): key for number, key in enumerate(keys, 1)}
    key = by_number.get(lesson, "-".join(lesson.lower().split()))
    check_choice("LESSON", key if key in keys else lesson, keys)
    return key


def _write(page: bytes, saved_in: Path | None) -> None:
    """The page says that it is UTF-8, whatever the terminal's encoding."""
    if saved_in is None:
        sys.stdout.buffer.write(page)
    else:
        write_file(saved_in, page)
        output.print_note(_("Wrote {path}.", path=saved_in))


def _print_lesson(lesson: "Lesson", number: int) -> None:
    name = output.localised(message_in(lesson, "name"))
    output.console().print(f"{number}. {name}", style="bold")
    print_paragraph(sentences(message_in(lesson, "aim"), message_in(lesson, "idea")), indent="")
    for rule in lesson.rules:
        print_paragraph(rule._told("look hold do see"))


def print_heading(stage: str, moves: str) -> None:
    console = output.console()
    console.print(output.localised(stage), style="bold", end=": ")
    console.print(output.localised(moves))


def print_paragraph(text: str, indent: str = "  ") -> None:
    from rich.text import Text

    console = output.console()
    for line in Text(output.localised(text)).wrap(console, console.width - len(indent)):
        print(indent + line.plain.rstrip())
    print()


@commands.command()
def hint(
    source: options.Input = None,
    bottom: Bottom = "white",
    left_handed: LeftHanded = False,
    scheme: options.Scheme = None,
    form: options.Form = None,
    order: options.Order = None,
    size: options.Size = None,
    as_json: options.Json = False,
) -> None:
    """Say which stage of the beginner's method a cube is at, and give only its next step.

    Example: unshuffle cube hint "F R2 U' B L D2"
    """
    from unshuffle.cube import learning

    cube_format = CubeFormat(scheme, form, order, size)
    with output.reporting(as_json):
        text = cube_format.start_text(source)
        found = learning.hint(text, bottom=bottom, left_handed=left_handed, **cube_format._asdict())
    if as_json:
        nothing = dict.fromkeys(("lesson", "stage", "step"))
        output.print_json({"status": "valid"} | (found.to_dict() if found else nothing))
    elif found:
        print_heading(message_in(found, "stage"), found.step.moves)
        print_paragraph(found.step._told())
    else:
        output.say(_("The cube is solved."))
