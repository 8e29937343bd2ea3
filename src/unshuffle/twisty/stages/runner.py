"""Runs a method as a beam search: the shortest few partial solutions go on to the next stage."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from unshuffle.engine import store
from unshuffle.engine.driver import Job
from unshuffle.engine.table import Recipe, Table
from unshuffle.tracker import Tracker
from unshuffle.twisty.goals import Goal
from unshuffle.twisty.moves import Algorithm
from unshuffle.twisty.notation import Notation
from unshuffle.twisty.permutations import compose, invert, permute
from unshuffle.twisty.puzzle import Puzzle
from unshuffle.twisty.search import kernel
from unshuffle.twisty.search.kernel import MAX_RADIUS, Generator, SearchSpace, TableSize
from unshuffle.twisty.search.patterns import Abstraction
from unshuffle.twisty.search.task import aufs
from unshuffle.twisty.stages.specs import Method, StageSpec

LONGEST = 255
CACHED_POSITIONS = 50_000
"""A smaller table is built about as fast as it is read."""


class SolvedStage(NamedTuple):
    """The puzzle is turned by `hold`, and `generators` then solve the stage, towards `scheme`."""

    hold: Algorithm
    scheme: str
    generators: tuple[Generator, ...] = ()


class PartialSolution(NamedTuple):
    """Sticker i of the puzzle, as it is now held, belongs at `homes[i]`. It has met `solved`."""

    homes: bytes
    scheme: str
    solved: Goal
    length: int = 0
    stages: tuple[SolvedStage, ...] = ()


class StageSearch:
    """The search for one stage, whose `goal` takes in all that is solved before it."""

    def __init__(self, notation: Notation, spec: StageSpec, goal: Goal) -> None:
        self.spec, self.goal = spec, goal
        self.abstraction = Abstraction(goal.puzzle, goal.classes)
        turns = aufs(notation)[: None if spec.top_is_free else 1]
        goals = (self.abstraction.after(turn.permutation) for turn in turns)
        self.space = SearchSpace(spec.grammar, self.abstraction.turned, goals)
        # Every process builds the smaller tables anew, so they show as part of the stage.
        task = Recipe.task if spec.table >= CACHED_POSITIONS else spec.name
        self.recipe = self.space.recipe(
            "stage", TableSize(MAX_RADIUS, spec.table, spec.table), task
        )
        self._small_table: Table | None = None

    def is_done_by(self, partial: PartialSolution) -> bool:
        return self.abstraction.after(partial.homes) in self.space.goals

    def table(self, tracker: Tracker) -> Table:
        if self.spec.table >= CACHED_POSITIONS:
            return store.cache().open(self.recipe, tracker)
        self._small_table = self._small_table or kernel.build_in_memory(self.recipe, tracker)
        return self._small_table

    def extended(
        self, partials: list[PartialSolution], longest: int, wanted: int, tracker: Tracker
    ) -> Iterator[PartialSolution]:
        """Up to `wanted` ways to take any of `partials` through the stage, the shortest first."""
        spec = self.spec
        request = self.space.search(
            self.table(tracker),
            [self.abstraction.after(partial.homes) for partial in partials],
            range(min(partial.length for partial in partials), longest + 1),
            wanted,
            spent=bytes(partial.length for partial in partials),
            slack=spec.slack,
            stops_at_goal=True,
        )
        for start, *numbers in Job(request, tracker, spec.name):
            before = partials[start]
            used = tuple([spec.grammar.generators[number] for number in numbers])
            homes = compose([before.homes, *[each.permutation for each in used]])
            length = before.length + sum([each.cost for each in used])
            stages = (*before.stages[:-1], before.stages[-1]._replace(generators=used))
            yield PartialSolution(homes, before.scheme, before.solved, length, stages)


_search_for = cache(StageSearch)


@cache
def cached_tables(method: Method) -> list[Recipe]:
    """The tables that a method keeps in files, for every order in which its stages can go."""
    notation, recipes = method.notation, []
    goals = {_nothing_solved(notation.puzzle)}
    for spec in method.stages:
        goals = {
            search.goal for solved in goals for *_, search in _holds_for(notation, spec, solved)
        }
        if spec.table >= CACHED_POSITIONS:
            recipes += [_search_for(notation, spec, goal).recipe for goal in goals]
    return recipes


def run(
    method: Method, homes: bytes, scheme: str, bottom: str | None, breadth: float, tracker: Tracker
) -> PartialSolution | None:
    """The shortest solution that the beam finds, or None if time ran out.

    `homes` says where each sticker belongs in `scheme`. `breadth` scales the beam's width.
    """
    notation = method.notation
    beam = [PartialSolution(homes, scheme, _nothing_solved(notation.puzzle))]
    for spec in method.stages:
        width = 1 if spec is method.stages[-1] else max(1, round(spec.width * breadth))
        beam = _through(notation, spec, _starts(notation, spec, beam, bottom), width, tracker)
        if tracker.remaining <= 0:
            return None
    return beam[0]


@cache
def _nothing_solved(puzzle: Puzzle) -> Goal:
    return Goal.solving(puzzle, ())


def _starts(
    notation: Notation, spec: StageSpec, beam: list[PartialSolution], bottom: str | None
) -> list[PartialSolution]:
    """The beam in each hold that the stage allows. A stage that is already done must be taken."""
    starts, down = [], notation.puzzle.letters.index("D")
    for partial in beam:
        held, done = [], []
        for hold, turned, undone, search in _holds_for(notation, spec, partial.solved):
            scheme = _scheme_after(notation, partial.scheme, undone)
            if bottom in (None, scheme[down]):
                homes = compose([undone, partial.homes, turned])
                stages = (*partial.stages, SolvedStage(hold, scheme))
                held.append(PartialSolution(homes, scheme, search.goal, partial.length, stages))
                if search.is_done_by(held[-1]):
                    done.append(held[-1])
        starts.append((bool(done) and partial.length == 0, done or held))
    untouched = any(is_free for is_free, _ in starts)
    return [each for is_free, held in starts if is_free or not untouched for each in held]


@cache
def _holds_for(
    notation: Notation, spec: StageSpec, solved: Goal
) -> list[tuple[Algorithm, bytes, bytes, StageSearch]]:
    """The holds in which the stage's goal adds to `solved`.

    Each comes with its permutation, the inverse of the goal's rotation, and the search for both.
    """
    found = []
    for hold, rotation in _rotations_of(notation, spec.holds, spec.offsets):
        kept, both = _goals_after(solved, rotation, spec.goal)
        if both != kept:
            found.append(
                (hold, hold.permutation, invert(rotation), _search_for(notation, spec, both))
            )
    return found


@cache
def _rotations_of(
    notation: Notation, holds: tuple[str, ...], offsets: tuple[str, ...]
) -> list[tuple[Algorithm, bytes]]:
    pairs = product(map(notation.parse, holds), map(notation.parse, offsets))
    return [(hold, (hold + offset).permutation) for hold, offset in pairs]


@cache
def _goals_after(solved: Goal, rotation: bytes, goal: Goal) -> tuple[Goal, Goal]:
    kept = solved.after(rotation)
    return kept, kept.together_with(goal)


@cache
def _scheme_after(notation: Notation, scheme: str, undone: bytes) -> str:
    puzzle = notation.puzzle
    return permute(puzzle.solved(scheme), invert(undone))[:: puzzle.per_face]


def _through(
    notation: Notation, spec: StageSpec, starts: list[PartialSolution], width: int, tracker: Tracker
) -> list[PartialSolution]:
    """The shortest ways through a stage, no two of them to the same state."""
    groups = defaultdict(list)
    for partial in starts:
        groups[partial.solved.classes].append(partial)
    best: list[PartialSolution] = []
    for partials in groups.values():
        goal = partials[0].solved
        longest = best[-1].length - 1 if len(best) == width else LONGEST
        found = _search_for(notation, spec, goal).extended(partials, longest, width, tracker)
        distinct: dict[tuple[bytes, str], PartialSolution] = {}
        for partial in sorted([*best, *found], key=lambda partial: partial.length):
            distinct.setdefault((partial.homes, partial.solved.classes), partial)
        best = list(distinct.values())[:width]
    return best
