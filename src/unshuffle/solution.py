"""What every solver returns."""

from dataclasses import asdict, dataclass
from typing import Any

Record = dict[str, Any]
"""A result as `--json` prints it."""


@dataclass(frozen=True)
class Stage:
    """One named part of a solution, with a note that a learner can follow."""

    name: str
    moves: str
    note: str = ""


@dataclass(frozen=True, kw_only=True)
class Solution:
    """Moves that were replayed and seen to reach the goal.

    `lower_bound` is proved: nothing shorter exists. `optimal` is true only when it equals `length`.
    """

    moves: str
    length: int
    optimal: bool = False
    lower_bound: int = 0
    stages: tuple[Stage, ...] = ()
    nodes: int = 0
    seconds: float = 0.0

    def __str__(self) -> str:
        return self.moves

    def to_dict(self) -> Record:
        """The solution as `--json` prints it."""
        stages = [asdict(stage) for stage in self.stages]
        seconds = round(self.seconds, 6)
        return {"status": "solved", **vars(self), "stages": stages, "seconds": seconds}
