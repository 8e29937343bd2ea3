"""What the finder returns."""

from dataclasses import dataclass
from typing import Any

from unshuffle.errors import LimitError
from unshuffle.solution import Record, Solution


@dataclass(frozen=True)
class Answer:
    """One algorithm. A lower `ergonomics` is easier on the hands.

    Where AUF is free, `moves` leaves out the U turns that go before and after it. Where a
    colour was asked for, `bottom` is its name, and `moves` starts with the rotations for it.
    """

    moves: str
    length: int
    ergonomics: float
    auf_before: str = ""
    auf_after: str = ""
    bottom: str | None = None

    def __str__(self) -> str:
        """All that has to be turned, with any free AUF in brackets."""
        before, after = (auf and f"({auf})" for auf in (self.auf_before, self.auf_after))
        return " ".join(filter(None, (before, self.moves, after)))

    def to_dict(self) -> Record:
        return {name: value for name, value in vars(self).items() if value is not None}


@dataclass(frozen=True, kw_only=True)
class Findings(Solution):
    """The answers of a search in `solutions`. `moves` and `length` are those of the first."""

    solutions: tuple[Answer, ...]

    def __str__(self) -> str:
        return "\n".join(map(str, self.solutions))

    def to_dict(self) -> Record:
        return super().to_dict() | {"solutions": [each.to_dict() for each in self.solutions]}


class NotFoundError(LimitError):
    """A limit came before any answer. No answer is shorter than `lower_bound`."""

    def __init__(self, message: str, lower_bound: int) -> None:
        super().__init__(message)
        self.lower_bound = lower_bound

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.message, self.lower_bound)

    def to_dict(self) -> Record:
        return super().to_dict() | {"lower_bound": self.lower_bound, "solutions": []}
