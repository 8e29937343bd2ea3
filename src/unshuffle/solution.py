"""What every solver returns."""

from dataclasses import asdict, dataclass
from typing import Any

from unshuffle.messages import PlainFields, ngettext

Record = dict[str, Any]
"""A result as `--json` prints it."""


@dataclass(frozen=True)
class Stage(PlainFields):
    """One named part of a solution, with a note that a learner can follow.

    `case` is the usual name of what it solves, such as "OLL 27" or "Aa", where that has one.
    """

    name: str
    moves: str
    note: str = ""
    case: str | None = None

    def _to_record(self) -> Record:
        return asdict(self)


@dataclass(frozen=True, kw_only=True)
class Solution:
    """Moves that were replayed and seen to reach the goal.

    `lower_bound` is proved: nothing shorter exists. `optimal` is true only when it equals `length`.
    Only the best so far of a tree search can fall short of the goal, and that is never `optimal`.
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

    @property
    def _reaches_goal(self) -> bool:
        """For `Tracker.stamp`. A subclass whose moves may fall short of the goal overrides it."""
        return True

    @property
    def _cost(self) -> int:
        """What `optimal` and `lower_bound` speak of. A subclass may count in another metric."""
        return self.length

    @property
    def _cost_in_words(self) -> str:
        return ngettext("{count:,} move", "{count:,} moves", self._cost)

    def to_dict(self) -> Record:
        """The solution as `--json` prints it."""
        stages = [stage._to_record() for stage in self.stages]
        seconds = round(self.seconds, 6)
        return {"status": "solved", **vars(self), "stages": stages, "seconds": seconds}
