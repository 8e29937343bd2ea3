"""What a review returns. Lengths are in the slice-turn metric, and times in seconds."""

from dataclasses import asdict, dataclass
from json import dumps, loads

from unshuffle.messages import PlainFields
from unshuffle.solution import Record


@dataclass(frozen=True)
class Alternative(PlainFields):
    """Other moves for a stage, from the cube as it is held when that stage starts."""

    moves: str
    length: int
    ergonomics: float
    note: str = ""


@dataclass(frozen=True)
class Pause:
    """A wait before one of a stage's moves. `before` counts them from 0, with any rotations."""

    before: int
    seconds: float


@dataclass(frozen=True)
class ReviewedStage(PlainFields):
    """A stage as it was done. One that is `finished` with no moves was skipped.

    `seconds` runs from the last turn before the stage, and `recognition` is the part of it that
    passed before the stage's first turn.
    """

    name: str
    moves: str
    length: int
    case: str | None
    better: tuple[Alternative, ...]
    finished: bool
    ergonomics: float
    note: str
    seconds: float | None = None
    recognition: float | None = None
    pauses: tuple[Pause, ...] = ()


@dataclass(frozen=True)
class Change(PlainFields):
    """Other `moves` for a stage, which save `saves` moves; or, with none, less waiting."""

    stage: str
    message: str
    moves: str | None = None
    saves: int = 0
    seconds: float | None = None


@dataclass(frozen=True)
class Review(PlainFields):
    """A solve in stages, and in `advice` the changes that would save most.

    `bottom` is the colour of the cross, or under the blocks. It is None if neither was made.
    """

    solves: bool
    method: str
    length: int
    stages: tuple[ReviewedStage, ...]
    advice: tuple[Change, ...]
    bottom: str | None
    scramble: str
    note: str
    seconds: float | None = None

    @property
    def moves(self) -> str:
        """The whole solution."""
        return " ".join(stage.moves for stage in self.stages if stage.moves)

    def __str__(self) -> str:
        """The solution as a reconstruction, with a stage to a line."""
        return "\n".join(f"{stage.moves} // {stage.name}".strip() for stage in self.stages)

    def to_dict(self) -> Record:
        """The review as `--json` prints it."""
        return {"status": "valid", **loads(dumps(asdict(self)))}
