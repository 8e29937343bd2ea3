"""What `cube.solve` does for a robot: it counts in the robot's metric, or goes by its own times."""

from dataclasses import dataclass, replace
from functools import lru_cache
from math import hypot
from operator import mul

from unshuffle.cube.algorithm import Algorithm
from unshuffle.cube.metrics import METRICS, length_in
from unshuffle.cube.model.geometry import FACES
from unshuffle.cube.solvers import metric_search, two_phase
from unshuffle.cube.solvers.costs import Costs
from unshuffle.cube.solvers.instance import Instance, best_within
from unshuffle.cube.solvers.metric_search import Effort
from unshuffle.cube.state import Cube
from unshuffle.solution import Solution
from unshuffle.tracker import Tracker

USUAL_NODES = 400_000
"""The node budget of a search with no time limit."""
RANKING_SECONDS = 0.004
"""Kept back from a time limit, to work out the robot's time for the last answers found."""
IF_NEAR = two_phase.Effort(target_length=1, node_budget=0, to_beat=two_phase.OPTIMAL_WITHIN + 1)
"""Finds the shortest answer in the half-turn metric if that is very short, or else gives up."""
ANY_ANSWER = two_phase.Effort(target_length=two_phase.NO_ANSWER)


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

    @property
    def _counted_in(self) -> str:
        """The metric of `length`, `max_length` and the lower bound."""
        return self.metric or "htm"

    def solve(self, start: Cube, goal: Cube | None, tracker: Tracker) -> Solution:
        instance: Instance
        if start.is_partial or (goal and goal.is_partial):
            instance = _Shortening(start, self._masked_answer(start, goal, tracker))
            known: Algorithm | None = instance.turns
        else:
            instance = Instance(start, goal)
            known = self._answer_if_near(instance, tracker)
        if known is not None:
            self._consider(known, instance, tracker)
        elif tracker.limits.time:
            self._consider_any_answer(instance, tracker)

        # A length limit ends a search at its first fit, which would give costs nothing to choose.
        if self.costs or self.max_length is None:
            has_deadline = tracker.time and self.max_length is None
            effort = Effort(node_budget=two_phase.UNLIMITED if has_deadline else USUAL_NODES)
            self._search(
                self.metric or _nearest_metric(self.costs), effort, instance, known, tracker
            )
        if self.max_length is not None and not (self.costs and self._fits(tracker.best)):
            # To the kernel 0 means no target.
            effort = Effort(target_cost=max(1, self.max_length))
            self._search(self._counted_in, effort, instance, known, tracker)
        return best_within(self.max_length, tracker)

    def _answer_if_near(self, instance: Instance, tracker: Tracker) -> Algorithm | None:
        with tracker.for_part(None) as part:
            near = list(two_phase.answers(instance.pieces, self.faces, IF_NEAR, "small", part))
        if self._counted_in == "htm":
            tracker.lower_bound = part.lower_bound
        return min(near, key=len, default=None)

    def _consider_any_answer(self, instance: Instance, tracker: Tracker) -> None:
        """A first answer in a metric may take 100 ms, which is more than some deadlines leave."""
        with tracker.for_part(tracker.remaining) as part:
            found = list(two_phase.answers(instance.pieces, self.faces, ANY_ANSWER, "small", part))
        for turns in found:
            self._consider(turns, instance, tracker)

    def _masked_answer(self, start: Cube, goal: Cube | None, tracker: Tracker) -> Algorithm:
        """Many whole cubes fit a partly painted goal. This answer picks the one to reach."""
        from unshuffle.cube.solvers.partial import solve_masked

        # The masked search uses all the time that it is given.
        seconds = tracker.limits.time
        with tracker.for_part(seconds and seconds / 2) as part:
            found = solve_masked(start, goal, part, faces=self.faces, max_length=None)
        return Algorithm.parse(found.moves)

    def _search(
        self,
        metric: str,
        effort: Effort,
        instance: Instance,
        known: Algorithm | None,
        tracker: Tracker,
    ) -> None:
        # Every solution of a cube has an odd number of quarter turns, or every one an even number.
        gap = 2 if metric == "qtm" else 1
        effort = effort._replace(
            slack=gap if self.costs else -gap,
            to_beat=0 if known is None else length_in(metric, known),
        )
        # The kernel's bound is for one whole cube, and in the metric that it searches.
        proves = metric == self._counted_in and not isinstance(instance, _Shortening)
        left = tracker.remaining
        seconds = max(left / 2, left - RANKING_SECONDS) if self.costs else left
        for turns in metric_search.answers(
            instance.pieces,
            self.faces,
            metric,
            effort,
            self.tables,
            tracker,
            proves=proves,
            seconds=seconds,
        ):
            self._consider(turns, instance, tracker)

    def _consider(self, turns: Algorithm, instance: Instance, tracker: Tracker) -> None:
        solution = Solution(moves="", length=length_in(self._counted_in, turns))
        if self.costs:
            time, turns = self.costs.fastest(turns)
            solution = TimedSolution(moves="", length=solution.length, milliseconds=round(time, 3))
        if not tracker.best or self._rank(solution) < self._rank(tracker.best):
            tracker.improve(replace(solution, moves=instance.replayed(turns).moves))

    def _fits(self, solution: Solution | None) -> bool:
        return solution is not None and (
            self.max_length is None or solution.length <= self.max_length
        )

    def _rank(self, solution: Solution) -> tuple[bool, float, int]:
        if not self._fits(solution):
            return True, 0, solution.length
        return False, getattr(solution, "milliseconds", 0), solution.length


class _Shortening(Instance):
    """Asks for other turns that move every piece as `moves` do."""

    def __init__(self, start: Cube, moves: Algorithm) -> None:
        self.turns = Algorithm(tuple(move for move in moves if not move.is_rotation)).simplify()
        super().__init__(Cube().apply(self.turns.inverse()), None)
        self._rotation = Algorithm(tuple(move for move in moves if move.is_rotation))
        self._start, self._goal = start, start.apply(moves)


@lru_cache(maxsize=4)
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
