"""Whether a cube can exist; and if not, why not and how to mend it."""

from dataclasses import dataclass
from typing import Any

from unshuffle.cube.colours import read_scheme
from unshuffle.cube.corrections import Correction, corrections_of
from unshuffle.cube.pieces import Pieces, pieces_of
from unshuffle.cube.rules import problems_of
from unshuffle.cube.state import Cube, as_cube
from unshuffle.errors import Problem, UnsolvableError
from unshuffle.solution import Record


@dataclass(frozen=True)
class Verdict:
    """What `check` found. It is true when the cube is valid."""

    cube: Cube
    problems: tuple[Problem, ...] = ()
    corrections: tuple[Correction, ...] = ()

    def __bool__(self) -> bool:
        return self.valid

    @property
    def valid(self) -> bool:
        return not self.problems

    @property
    def suggestion(self) -> str:
        """The likeliest correction in words, or "" if one or two stickers won't do."""
        if not self.corrections:
            return ""
        if len(self.corrections) == 1:
            return f"This makes it legal: {self.corrections[0].message}"
        return (
            f"{len(self.corrections)} different changes make it legal, so compare it with the real"
            f" cube. The likeliest: {self.corrections[0].message}"
        )

    def to_dict(self) -> Record:
        """The verdict as `--json` prints it."""
        return {
            "status": "valid" if self.valid else "unsolvable",
            "problems": [problem.to_dict() for problem in self.problems],
            "corrections": [correction.to_dict() for correction in self.corrections],
            "colours": self.cube.colours,
        }


class IllegalCubeError(UnsolvableError):
    """The cube to solve can't exist. `verdict` has the corrections."""

    def __init__(self, verdict: Verdict) -> None:
        super().__init__(verdict.problems)
        self.verdict = verdict
        self.hint = verdict.suggestion

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.verdict,)

    def to_dict(self) -> Record:
        return self.verdict.to_dict()


def check(cube: str | Cube, *, scheme: str | None = None, form: str | None = None) -> Verdict:
    """Gives every reason why a cube can't exist, and any change of one or two stickers that helps.

    Any colour scheme passes, unless `scheme` demands one. The cube may be held any way.
    """
    scheme = None if scheme is None else read_scheme(scheme)
    cube = as_cube(cube, scheme, form)
    problems = problems_of(cube, scheme)
    return Verdict(cube, problems, corrections_of(cube, scheme) if problems else ())


def legal_pieces(cube: Cube) -> Pieces:
    """The pieces of a cube, or IllegalCubeError."""
    pieces = pieces_of(cube.colours)
    if pieces is None or not pieces.is_legal:
        raise IllegalCubeError(check(cube))
    return pieces
