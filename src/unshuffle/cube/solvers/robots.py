"""What `cube.solve` does for a robot: it counts in the robot's metric, or goes by its own times."""

from dataclasses import dataclass, replace
from math import hypot
from operator import mul

from unshuffle.cube.algorithm import Algorithm
from unshuffle.cube.formats.costs import Costs
from unshuffle.cube.metrics import METRICS, length_in
from unshuffle.cube.model.geometry import FACES
from unshuffle.cube.solvers import metric_search, two_phase
from unshuffle.cube.solvers.instance import Instance, best_within
from unshuffle.cube.state import Cube
from unshuffle.solution import Solution
from unshuffle.tracker import Tracker

USUAL_NODES = 400_000
"""The work of a search with no time limit: a few milliseconds."""
IF_NEAR = two_phase.Effort(target_length=1, node_budget=0, to_beat=two_phase.OPTIMAL_WITHIN + 1)
"""Finds the shortest answer in half turns if that is very short, and else gives up at once."""


@dataclass(frozen=True, kw_only=True)
class TimedSolution(Solution):
    """Of the many solutions that were found, the one that takes a robot the least time."""

    milliseconds: float


@dataclass(frozen=True)
class Robot:
    """It turns `faces`. With `costs` and no `metric`, the search is in the one that fits them."""

    faces: str
    metric: str | None
    costs: Costs | None
    max_length: int | None
    tables: str

    def solve(self, start: Cube, goal: Cube | None, tracker: Tracker) -> Solution:
        known: Algorithm | None
        if start.is_partial or (goal and goal.is_partial):
            instance, known = self._one_way(start, goal, tracker)
        else:
            instance = Instance(start, goal)
            with tracker.for_part(None) as part:
                near = two_phase.answers(instance.pieces, self.faces, IF_NEAR, "small", part)
                known = min(near, key=len, default=None)

        searched = self.metric or _nearest_metric(self.costs)
        effort = self._effort(searched, tracker)
        if known is not None:
            self._consider(known, instance, tracker)
            effort = effort._replace(to_beat=length_in(searched, known))
        # The kernel's bound is for one cube, and in the metric that it searches.
        proves = searched == (self.metric or "htm") and type(instance) is Instance
        found = metric_search.answers(
            instance.pieces, self.faces, searched, effort, self.tables, tracker, proves=proves
        )
        for turns in found:
            self._consider(turns, instance, tracker)
        return best_within(self.max_length, tracker)

    def _one_way(
        self, start: Cube, goal: Cube | None, tracker: Tracker
    ) -> tuple[Instance, Algorithm]:
        """A partly painted cube has many ends. The masked search picks one, which is then kept."""
        from unshuffle.cube.solvers.partial import solve_masked

        with tracker.for_part(None) as part:
            moves = solve_masked(start, goal, part, faces=self.faces, max_length=None).moves
        instance = _Shortening(start, Algorithm.parse(moves))
        return instance, instance.turns

    def _effort(self, metric: str, tracker: Tracker) -> metric_search.Effort:
        # Every solution of a cube has an odd number of quarter turns, or every one an even number.
        gap = 2 if metric == "qtm" else 1
        slack = gap if self.costs else -gap
        if self.max_length is not None and metric == (self.metric or "htm"):
            return metric_search.Effort(slack, target_cost=max(1, self.max_length))
        return metric_search.Effort(
            slack, node_budget=two_phase.UNLIMITED if tracker.time else USUAL_NODES
        )

    def _consider(self, turns: Algorithm, instance: Instance, tracker: Tracker) -> None:
        solution = Solution(moves="", length=length_in(self.metric or "htm", turns))
        if self.costs:
            time, turns = self.costs.fastest(turns)
            solution = TimedSolution(moves="", length=solution.length, milliseconds=round(time, 3))
        if not tracker.best or self._rank(solution) < self._rank(tracker.best):
            tracker.improve(replace(solution, moves=instance.replayed(turns).moves))

    def _rank(self, solution: Solution) -> tuple[bool, float, int]:
        is_too_long = self.max_length is not None and solution.length > self.max_length
        return is_too_long, getattr(solution, "milliseconds", 0), solution.length


class _Shortening(Instance):
    """Asks for other turns that move every piece as `moves` do."""

    def __init__(self, start: Cube, moves: Algorithm) -> None:
        self.turns = Algorithm(tuple(move for move in moves if not move.is_rotation)).simplify()
        super().__init__(Cube().apply(self.turns.inverse()), None)
        self._rotation = Algorithm(tuple(move for move in moves if move.is_rotation))
        self._start, self._goal = start, start.apply(moves)


def _nearest_metric(costs: Costs | None) -> str:
    """The metric whose costs are most nearly in proportion to the robot's times."""
    if not costs:
        return "htm"
    runs = [Algorithm((move,)) for move in costs.turns]
    runs += [
        Algorithm((one, other))
        for one in costs.turns
        for other in costs.turns
        if FACES.index(other.letter) == FACES.index(one.letter) + 3
    ]
    times = [costs.fastest(run)[0] for run in runs]

    def cosine(metric: str) -> float:
        lengths = [length_in(metric, run) for run in runs]
        return sum(map(mul, times, lengths), 0.0) / hypot(*lengths)

    return max(METRICS, key=cosine)
