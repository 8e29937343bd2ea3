"""What the commands of all twisty puzzles print: nets, verdicts, solutions and findings."""

import sys
from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Any

import typer

from unshuffle.cli import output
from unshuffle.errors import LimitError
from unshuffle.messages import _, lines, message_in, sentences
from unshuffle.solution import Solution
from unshuffle.twisty import drawing
from unshuffle.twisty.colours import COLOUR_NAMES
from unshuffle.twisty.state import State
from unshuffle.twisty.verdict import IllegalStateError, Verdict, help_in

if TYPE_CHECKING:
    from unshuffle.twisty.search.answers import Answer, Findings


def print_net(state: State, marked: Collection[int] = ()) -> None:
    """Prints letters on colours, so that it reads without colour and can be pasted back.

    Marked stickers are in brackets.
    """
    from rich.text import Text

    rows: dict[int, Text] = {}
    for sticker, row, column in drawing.net_cells(state.puzzle, width=3):
        colour, line = state.colours[sticker], rows.setdefault(row, Text())
        ink = "#ffffff" if colour in "RGB" else "#000000"
        line.pad_right(column - len(line))
        cell = f"[{colour}]" if sticker in marked else f" {colour} "
        line.append(cell, f"{'bold ' * (sticker in marked)}{ink} on {drawing.PAINT[colour]}")
    output.console().print(Text("\n").join(rows.values()))


def print_picture(state: State, *, svg: bool) -> None:
    if svg:
        print(state.svg())
    elif output.is_terminal():
        print_net(state)
    else:
        print(state.net())


def print_start(state: State) -> None:
    """The puzzle that an answer is for, and how to hold it."""
    print_net(state)
    print()
    up, front = (COLOUR_NAMES.get(state.scheme[face]) for face in (0, 2))
    if up and front and state.puzzle.name == "3x3x3":
        output.print_note(_("Hold the cube with {up} up and {front} in front.", up=up, front=front))
    else:
        output.print_note(_("Hold it as in the net."))
    print()


def print_faults(verdict: Verdict[Any]) -> None:
    if output.is_terminal():
        print_net(verdict.cube, {at for problem in verdict.problems for at in problem.stickers})
        print()


def solved_or_shown(solve: Callable[[], Solution], *, as_json: bool) -> Solution:
    """The solution; or for a puzzle that can't exist, its net with the faults marked."""
    try:
        return solve()
    except IllegalStateError as error:
        if not as_json:
            print_faults(error.verdict)
        raise


def exit_with_verdict(verdict: Verdict[Any], *, as_json: bool) -> None:
    if as_json:
        output.print_json(verdict.to_dict())
    elif verdict:
        print_faults(verdict)
        output.say(_("The {puzzle} is valid.", puzzle=verdict.cube.puzzle.noun))
    else:
        print_faults(verdict)
        problems = (message_in(problem) for problem in verdict.problems)
        output.say(lines(*problems, help_in(verdict)))
    raise typer.Exit(0 if verdict.valid else 1)


def exit_with_findings(
    find: Callable[..., "Findings"],
    *,
    streams: bool,
    as_json: bool,
    link_to: Callable[["Answer"], str] | None = None,
) -> None:
    """Runs `find`, which takes `progress`, `cancel` and `on_answer`, and prints what it finds."""

    def show(answer: "Answer") -> None:
        links = [link_to(answer)] if link_to else []
        print(output.answer_line(answer), *links, sep="\n", flush=True)

    streams = streams and not as_json
    result: Findings | LimitError
    with output.reporting(as_json) as progress, output.ctrl_c_as_cancel() as cancel:
        try:
            result = find(progress=progress, cancel=cancel, on_answer=show if streams else None)
        except LimitError as error:
            result = error
    found = result.best if isinstance(result, LimitError) else result
    answers: tuple[Answer, ...] = getattr(found, "solutions", ())
    record = result.to_dict()
    if as_json:
        if link_to:
            for listed, answer in zip(record["solutions"], answers, strict=True):
                listed["link"] = link_to(answer)
        output.print_json(record)
    else:
        for answer in () if streams else answers:
            show(answer)
        if isinstance(result, LimitError):
            output.say(result.message, file=sys.stderr)
        else:
            count = _("{count:,} answers. The first:", count=len(answers))
            output.print_note(sentences(count if len(answers) > 1 else "", output.summary(result)))
    raise typer.Exit(output.exit_status(record["status"], cancel))
