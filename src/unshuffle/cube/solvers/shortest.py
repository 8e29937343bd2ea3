"""The method "optimal": the fewest moves, with a proof."""

from bisect import insort
from dataclasses import dataclass

from unshuffle.cube.solvers import optimal
from unshuffle.cube.solvers.instance import (
    MAX_LENGTH,
    Instance,
    ShortestSolutions,
    best_within,
    faces_without,
)
from unshuffle.cube.state import Cube
from unshuffle.errors import ParseError
from unshuffle.messages import _
from unshuffle.solution import Solution
from unshuffle.tracker import Tracker


@dataclass(frozen=True)
class Optimal:
    max_length: int | None
    tables: str
    goal: Cube | None = None
    without: str | None = None
    scheme: str | None = None
    memory: int | None = None
    all: bool = False

    def solve(self, start: Cube, tracker: Tracker) -> Solution:
        faces = faces_without(self.without, start)
        if start.size == 2:
            return self._of_2x2x2(start, tracker)
        if start.is_partial or (self.goal and self.goal.is_partial):
            raise ParseError(_("For shortest answers to a partly painted cube, use cube find."))
        self._prove(Instance(start, self.goal), faces, tracker)
        return best_within(self.max_length, tracker)

    def _prove(self, instance: Instance, faces: str, tracker: Tracker) -> None:
        longest = MAX_LENGTH if self.max_length is None else self.max_length
        table = optimal.table_for(self.tables, self.memory, tracker)
        for turns in optimal.answers(instance.pieces, faces, table, longest, tracker):
            tracker.improve(instance.replayed(turns))
        best = tracker.best
        if not best or best.length > longest:
            return
        if tracker.lower_bound < best.length:
            raise tracker.reached(
                _("The proof was not finished in {seconds:g} s.", seconds=tracker.time)
            )
        if self.all:
            found: list[str] = []
            for turns in optimal.all_of_length(instance.pieces, faces, table, best.length, tracker):
                insort(found, instance.replayed(turns).moves)
                tracker.improve(
                    ShortestSolutions(moves=found[0], length=best.length, solutions=tuple(found))
                )

    def _of_2x2x2(self, start: Cube, tracker: Tracker) -> Solution:
        from unshuffle.twisty.search.finder import Finder, FindOptions
        from unshuffle.twisty.solving import shortest_task, solve_shortest

        one = solve_shortest(start, self.goal, self.max_length, tracker, self.scheme)
        if not self.all:
            return one
        found = Finder(FindOptions(all=True)).run(
            shortest_task(start, self.goal, self.scheme), tracker
        )
        every = tuple(sorted(answer.moves for answer in found.solutions))
        return tracker.stamp(ShortestSolutions(moves=every[0], length=one.length, solutions=every))
