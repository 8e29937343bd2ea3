"""What `check` says of a puzzle, and the error for one that can't exist."""

from dataclasses import dataclass
from typing import Any, Generic

from unshuffle.errors import Problem, UnsolvableError
from unshuffle.messages import _, english, lines, message_in
from unshuffle.solution import Record
from unshuffle.twisty.corrections import Correction, StateT


@dataclass(frozen=True)
class Verdict(Generic[StateT]):
    """What `check` found. It is true when `cube`, a state of any twisty puzzle, is valid."""

    cube: StateT
    problems: tuple[Problem, ...] = ()
    corrections: tuple[Correction[StateT], ...] = ()

    def __bool__(self) -> bool:
        return self.valid

    @property
    def valid(self) -> bool:
        return not self.problems

    @property
    def suggestion(self) -> str:
        """The likeliest correction in words, or "" if none was found."""
        return english(self._suggestion)

    @property
    def _suggestion(self) -> str:
        if not self.corrections:
            return ""
        likeliest = message_in(self.corrections[0])
        if len(self.corrections) == 1:
            return _("This makes it legal: {correction}", correction=likeliest)
        return _(
            "{count} different changes make it legal, so compare it with the real one."
            " The likeliest: {correction}",
            count=len(self.corrections),
            correction=likeliest,
        )

    @property
    def advice(self) -> str:
        """What to do with a real puzzle that was put together wrongly, or "" if this isn't one."""
        return english(self._advice)

    @property
    def _advice(self) -> str:
        from unshuffle.twisty.schemes import homes  # a plain 3x3x3 starts without it

        state = self.cube
        has_all_pieces = self.problems and homes(state.puzzle, state.colours, state.scheme)
        advice = _("If the real one looks like this, no turns can solve it: put it right by hand.")
        return advice if has_all_pieces else ""

    def to_dict(self) -> Record:
        """The verdict as `--json` prints it."""
        return {
            "status": "valid" if self.valid else "unsolvable",
            "problems": [problem.to_dict() for problem in self.problems],
            "corrections": [correction.to_dict() for correction in self.corrections],
            "advice": self.advice,
            "colours": self.cube.colours,
        }


def advice_in(verdict: Verdict[Any]) -> str:
    """`advice`, with the identity that a translation needs."""
    return verdict._advice


def help_in(verdict: Verdict[Any]) -> str:
    """`suggestion` and `advice`, likewise."""
    return lines(verdict._suggestion, verdict._advice)


class IllegalStateError(UnsolvableError):
    """The puzzle to solve can't exist. `verdict` has the corrections."""

    def __init__(self, verdict: Verdict[Any]) -> None:
        super().__init__(verdict.problems)
        self.verdict = verdict
        self.hint = help_in(verdict)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.verdict,)

    def to_dict(self) -> Record:
        return self.verdict.to_dict()
