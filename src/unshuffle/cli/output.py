"""Answers go to standard output; progress, explanations and errors to standard error."""

import json
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import TYPE_CHECKING

import typer

from unshuffle.cli import INTERRUPTED as INTERRUPTED
from unshuffle.cli.language import localised as localised
from unshuffle.cli.language import say as say
from unshuffle.cli.progress import ProgressBar
from unshuffle.errors import LimitError, MachineError, UnshuffleError, VerificationError
from unshuffle.limits import OnProgress
from unshuffle.messages import _, lines, message_in, series
from unshuffle.solution import Record, Solution
from unshuffle.twisty.colours import COLOUR_NAMES, read_colour

if TYPE_CHECKING:
    from rich.console import Console

    from unshuffle.cube.algorithms import Answer

EXIT_STATUS = {
    "solved": 0,
    "valid": 0,
    "read": 0,
    "unsolvable": 1,
    "limit": 1,
    "uncertain": 1,
    "invalid": 2,
}


def is_terminal() -> bool:
    """Whether standard output is a terminal. A pipe gets only the answer, with no notes."""
    return sys.stdout.isatty()


def console(*, stderr: bool = False) -> "Console":
    """Rich, for pictures and colour. It obeys NO_COLOR, and reads no markup in users' text."""
    from rich.console import Console  # slow to import, and a pipe doesn't need it

    return Console(stderr=stderr, markup=False, highlight=False, emoji=False, soft_wrap=True)


def print_json(record: Record) -> None:
    print(json.dumps(record), flush=True)


def print_note(text: str) -> None:
    """An explanation, for a terminal only."""
    if is_terminal():
        console().print(localised(text), style="dim")


def summary(solution: Solution) -> str:
    length = solution._cost_in_words
    if solution.seconds >= 1:
        time = _("{seconds:.1f} s", seconds=solution.seconds)
    else:
        time = _("{milliseconds:.1f} ms", milliseconds=solution.seconds * 1e3)
    if solution.optimal:
        return _("{length}, proved shortest, in {time}.", length=length, time=time)
    return _("{length}, in {time}.", length=length, time=time)


def answer_line(answer: "Answer") -> str:
    """The moves, and in a terminal their scores as a // comment, which readers of moves skip."""
    if not is_terminal():
        return str(answer)
    scores = _(
        "length {length}, ergonomics {ergonomics}",
        length=answer.length,
        ergonomics=answer.ergonomics,
    )
    if answer.bottom:
        scores = series(COLOUR_NAMES[read_colour(answer.bottom)], scores)
    return f"{answer!s:48}  // {localised(scores)}".strip()


def print_solution(solution: Solution, *, as_json: bool) -> None:
    if as_json:
        print_json(solution.to_dict())
    else:
        print(solution.moves, flush=True)
        print_note(summary(solution))


def print_failure(error: UnshuffleError, *, as_json: bool) -> int:
    """Prints what went wrong, after the best answer if there is one. Returns the exit status."""
    if as_json:
        print_json(error.to_dict())
        return EXIT_STATUS[error.status]
    told = [message_in(problem) for problem in error.problems]
    if isinstance(error, LimitError) and error.best:
        print(*getattr(error.best, "solutions", [error.best.moves]), sep="\n", flush=True)
        bound = error.best.lower_bound
        told.append(_("Best so far: {summary}", summary=summary(error.best)))
        if 0 < bound < error.best._cost:
            told.append(_("None is shorter than {bound}.", bound=bound))
    say(lines(*told, error.hint), sys.stderr)
    return EXIT_STATUS[error.status]


@contextmanager
def reporting(as_json: bool = False) -> Iterator[OnProgress]:
    """Wraps a command's work: gives it a `progress` callback, and turns failures into exits.

    Print the answer after the block, once the progress bar has gone.
    """
    bar = ProgressBar()
    try:
        with bar:
            yield bar.show
    except UnshuffleError as error:
        raise typer.Exit(print_failure(error, as_json=as_json)) from error
    except VerificationError as error:
        raise typer.Exit(print_failure(LimitError(error.message), as_json=as_json)) from error
    except MemoryError as error:
        shortage = MachineError(_("The machine ran out of memory."), bar.best)
        raise typer.Exit(print_failure(shortage, as_json=as_json)) from error
    except KeyboardInterrupt as interrupt:
        print_failure(LimitError(_("Stopped by Ctrl-C."), bar.best), as_json=as_json)
        raise typer.Exit(INTERRUPTED) from interrupt


@contextmanager
def ctrl_c_as_cancel() -> Iterator[threading.Event]:
    """Makes Ctrl-C set a search's `cancel`, so that what it has found is still printed."""
    cancel = threading.Event()
    previous = signal.getsignal(signal.SIGINT)

    def handle(number: int, frame: FrameType | None) -> None:
        # The previous handler must see this Ctrl-C too, as it ignores any that follow soon after.
        try:
            if callable(previous):
                previous(number, frame)
        except KeyboardInterrupt:
            cancel.set()

    signal.signal(signal.SIGINT, handle)
    try:
        yield cancel
    finally:
        signal.signal(signal.SIGINT, previous)


def exit_status(status: str, cancel: threading.Event) -> int:
    return INTERRUPTED if cancel.is_set() else EXIT_STATUS[status]
