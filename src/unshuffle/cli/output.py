"""Answers go to standard output; progress, explanations and errors to standard error."""

import json
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import typer

from unshuffle.cli.progress import ProgressBar
from unshuffle.errors import LimitError, MachineError, UnshuffleError
from unshuffle.limits import OnProgress
from unshuffle.solution import Record, Solution

if TYPE_CHECKING:
    from rich.console import Console

    from unshuffle.cube.finder import Answer

EXIT_STATUS = {
    "solved": 0,
    "valid": 0,
    "read": 0,
    "unsolvable": 1,
    "limit": 1,
    "uncertain": 1,
    "invalid": 2,
}
INTERRUPTED = 130


def is_terminal() -> bool:
    """Whether a person reads standard output. In a pipe, the answer stands alone."""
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
        console().print(text, style="dim")


def summary(solution: Solution) -> str:
    length = "1 move" if solution.length == 1 else f"{solution.length:,} moves"
    proof = ", proved shortest" if solution.optimal else ""
    seconds = solution.seconds
    return f"{length}{proof}, in " + (
        f"{seconds:.1f} s." if seconds >= 1 else f"{seconds * 1e3:.1f} ms."
    )


def answer_line(answer: "Answer") -> str:
    """The moves alone in a pipe. For a person, with a comment that pastes back harmlessly."""
    if not is_terminal():
        return str(answer)
    return f"{answer!s:48}  // length {answer.length}, ergonomics {answer.ergonomics}".strip()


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
    lines = [problem.message for problem in error.problems]
    if isinstance(error, LimitError) and error.best:
        print(*getattr(error.best, "solutions", [error.best.moves]), sep="\n", flush=True)
        bound = error.best.lower_bound
        lines.append(f"Best so far: {summary(error.best)}")
        if 0 < bound < error.best.length:
            lines.append(f"None is shorter than {bound}.")
    if error.hint:
        lines.append(error.hint)
    print("\n".join(lines), file=sys.stderr)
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
    except MemoryError as error:
        shortage = MachineError("The machine ran out of memory.", bar.best)
        raise typer.Exit(print_failure(shortage, as_json=as_json)) from error
    except KeyboardInterrupt as interrupt:
        print_failure(LimitError("Stopped by Ctrl-C.", bar.best), as_json=as_json)
        raise typer.Exit(INTERRUPTED) from interrupt


@contextmanager
def ctrl_c_as_cancel() -> Iterator[threading.Event]:
    """Ends a search as a limit does, so that what it has found is still printed."""
    cancel = threading.Event()
    usual = signal.signal(signal.SIGINT, lambda *_: cancel.set())
    try:
        yield cancel
    finally:
        signal.signal(signal.SIGINT, usual)


def exit_status(status: str, cancel: threading.Event) -> int:
    return INTERRUPTED if cancel.is_set() else EXIT_STATUS[status]
