"""The ways to fail: unreadable input, an impossible puzzle, a limit, and a wrong answer."""

import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, ClassVar, Self

from unshuffle.messages import PlainFields, _, english, message_in, sentences
from unshuffle.solution import Record, Solution

EXCERPT = 30
"""Characters shown on each side of the place that an error points at."""


@dataclass(frozen=True)
class Problem(PlainFields):
    """One thing that is wrong, in plain words. On a cube, `stickers` are those at fault."""

    message: str
    stickers: tuple[int, ...] = ()

    def to_dict(self) -> Record:
        return {"message": self.message, "stickers": list(self.stickers)}


class UnshuffleError(Exception):
    """The base of every failure that unshuffle reports. `hint` is more help for a person."""

    status: ClassVar[str] = "invalid"
    hint = ""

    @property
    def message(self) -> str:
        """What `str` gives, but with the identity that a translation needs."""
        text = str(self)
        return next((each for each in self.args if isinstance(each, str) and each == text), text)

    @property
    def problems(self) -> tuple[Problem, ...]:
        return (Problem(self.message),)

    def to_dict(self) -> Record:
        """The failure as `--json` prints it."""
        return {"status": self.status, "problems": [each.to_dict() for each in self.problems]}


class ParseError(UnshuffleError, ValueError):
    """Input or options that can't be read, or are past a stated limit.

    Where one character is at fault, `line` and `column` count from 1 and `hint` points at it.
    """

    line: int | None = None
    column: int | None = None

    @classmethod
    def at(cls, text: str, index: int, cause: str) -> Self:
        """The error for `text[index]`. `cause` is a sentence."""
        before = text[:index].rpartition("\n")[2]
        line, column = text.count("\n", 0, index) + 1, len(before) + 1
        if "\n" in text.strip():
            place = _("Line {line}, column {column}:", line=line, column=column)
        else:
            place = _("Column {column}:", column=column)
        error = cls(sentences(place, cause))
        error.line, error.column = line, column
        shown = before[-EXCERPT:] + text[index : index + EXCERPT].partition("\n")[0]
        printable = "".join(each if each.isprintable() else " " for each in shown)
        indent = sum(map(_width, printable[: len(before[-EXCERPT:])]))
        error.hint = f"{printable}\n{' ' * indent}^"
        return error

    def to_dict(self) -> Record:
        place = {"line": self.line, "column": self.column} if self.line else {}
        return super().to_dict() | place


@contextmanager
def within(part: str) -> Iterator[None]:
    """Says which part of the input a ParseError is about, as in "the goal"."""
    try:
        yield
    except ParseError as error:
        error.args = (sentences(_("In {part}:", part=part), error.message),)
        raise


def _width(character: str) -> int:
    """Columns in a terminal."""
    return 2 if unicodedata.east_asian_width(character) in ("F", "W") else 1


class OptionError(ParseError):
    """A bad option. It would fail every puzzle, so it stops a batch."""


class UnsolvableError(UnshuffleError):
    """The puzzle is well formed, but no moves solve it. `problems` gives every reason."""

    status = "unsolvable"

    def __init__(self, problems: str | Iterable[Problem]) -> None:
        self._problems = (Problem(problems),) if isinstance(problems, str) else tuple(problems)
        super().__init__(sentences(*(message_in(problem) for problem in self._problems)))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._problems,), vars(self)

    @property
    def problems(self) -> tuple[Problem, ...]:
        return self._problems


class LimitError(UnshuffleError):
    """A limit came before what was asked. `best` is the best answer so far, if there is one."""

    status = "limit"

    def __init__(self, message: str, best: Solution | None = None) -> None:
        super().__init__(message)
        self.best = best

    def to_dict(self) -> Record:
        return (self.best.to_dict() if self.best else {}) | super().to_dict()


class MachineError(LimitError):
    """The machine lacks memory or disk. That is no result for a puzzle, so it stops a batch."""


class VerificationError(RuntimeError):
    """An answer failed its replay, or is shorter than the bound that was proved.

    Other answers from the same tables are in doubt too, so it stops a batch. It is no
    UnshuffleError, so that code that handles bad input or a limit doesn't hide it.
    """

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause

    @property
    def message(self) -> str:
        return sentences(
            self.cause,
            _("A table or a proof is broken."),
            _("Run `unshuffle tables verify`, and please report this."),
        )

    def __str__(self) -> str:
        return english(self.message)
