"""The method "two-phase": about 20 moves, at once."""

from dataclasses import dataclass

from unshuffle.cube.solvers import two_phase
from unshuffle.cube.solvers.instance import Instance, best_within, faces_without
from unshuffle.cube.state import Cube
from unshuffle.errors import ParseError
from unshuffle.messages import _
from unshuffle.solution import Solution
from unshuffle.tracker import Tracker

SECONDS_FOR_MAX_LENGTH = 10.0


@dataclass(frozen=True)
class TwoPhase:
    max_length: int | None
    tables: str
    goal: Cube | None = None
    without: str | None = None
    scheme: str | None = None
    metric: str | None = None
    costs: str | None = None

    def solve(self, start: Cube, tracker: Tracker) -> Solution:
        faces = faces_without(self.without, start)
        if self.metric is not None or self.costs is not None:
            return self._solve_for_robot(start, faces, tracker)
        if start.size == 2:
            from unshuffle.twisty.solving import solve_shortest

            return solve_shortest(start, self.goal, self.max_length, tracker, self.scheme)
        if start.size > 3:
            return self._solve_big(start, tracker)
        if start.is_partial or (self.goal and self.goal.is_partial):
            from unshuffle.cube.solvers.partial import solve_masked

            return solve_masked(start, self.goal, tracker, faces=faces, max_length=self.max_length)
        instance = Instance(start, self.goal)
        effort = two_phase.UNTIL_TIME_IS_UP if tracker.time else two_phase.usual_effort(faces)
        if self.max_length is not None:
            # To the kernel 0 means no target. 1 does as well, as such short answers are optimal.
            effort = two_phase.Effort(max(1, self.max_length))
            tracker.time = tracker.time or SECONDS_FOR_MAX_LENGTH
        for turns in two_phase.answers(instance.pieces, faces, effort, self.tables, tracker):
            tracker.improve(instance.replayed(turns))
        return best_within(self.max_length, tracker)

    def _solve_for_robot(self, start: Cube, faces: str, tracker: Tracker) -> Solution:
        from unshuffle.cube.solvers.costs import Costs
        from unshuffle.cube.solvers.robots import Robot

        if start.size != 3:
            raise _not_for(start, "metric" if self.costs is None else "costs")
        costs = None if self.costs is None else Costs.parse(self.costs, faces)
        if self.max_length is not None:
            tracker.time = tracker.time or SECONDS_FOR_MAX_LENGTH
        robot = Robot(faces, self.metric, costs, self.max_length, self.tables)
        return robot.solve(start, self.goal, tracker)

    def _solve_big(self, start: Cube, tracker: Tracker) -> Solution:
        from unshuffle.cube.solvers.reduction.solving import solve_big

        for option, value in (("goal", self.goal), ("without", self.without)):
            if value is not None:
                raise _not_for(start, option)
        if self.max_length is not None:
            tracker.time = tracker.time or SECONDS_FOR_MAX_LENGTH * max(1, start.size // 8)
        return solve_big(start, self.max_length, self.tables, tracker)


def _not_for(cube: Cube, option: str) -> ParseError:
    message = _("The option {option} is not for the {puzzle}.")
    return ParseError(message.format(option=option, puzzle=cube.puzzle.name))
