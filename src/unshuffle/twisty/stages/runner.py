"""Runs a method as a beam search: the shortest few partial solutions go on to the next stage.

A stage is searched for, or follows rules.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from unshuffle.engine import store
from unshuffle.engine.driver import Job
from unshuffle.engine.table import Recipe, Table
from unshuffle.tracker import Tracker
from unshuffle.twisty.colours import ANY
from unshuffle.twisty.goals import Goal
from unshuffle.twisty.moves import Algorithm
from unshuffle.twisty.notation import Notation
from unshuffle.twisty.permutations import compose, invert
from unshuffle.twisty.puzzle import Puzzle
from unshuffle.twisty.search import kernel
from unshuffle.twisty.search.kernel import MAX_RADIUS, Generator, SearchSpace, TableSize
from unshuffle.twisty.search.patterns import Abstraction
from unshuffle.twisty.search.task import aufs
from unshuffle.twisty.stages.rules import AppliedRule, RuleSpec, followed, scheme_after
from unshuffle.twisty.stages.specs import SETUP_COST, Method, StageSpec

LONGEST = 255
CACHED_POSITIONS = 50_000
"""A smaller table is built about as fast as it is read."""


class SolvedStage(NamedTuple):
    """The puzzle is turned by `hold`, then `generators` or `rules` take it towards `scheme`."""

    spec: StageSpec | RuleSpec
    hold: Algorithm
    scheme: str
    generators: tuple[Generator, ...] = ()
    rules: tuple[AppliedRule, ...] = ()
    homes: bytes = b""
    """Before its `rules`."""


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
            length = before.length + sum([each.length for each in used])
            stages = (*before.stages[:-1], before.stages[-1]._replace(generators=used))
            yield PartialSolution(homes, before.scheme, before.solved, length, stages)


# These caches have bounds, because each user's own algorithms make new stages.
_search_for = lru_cache(maxsize=1024)(StageSearch)


@lru_cache(maxsize=32)
def cached_tables(method: Method) -> list[Recipe]:
    """The tables that a method keeps in files, for every order in which its stages can go."""
    notation, recipes = method.notation, []
    goals = {_nothing_solved(notation.puzzle)}
    cached = [at for at, spec in enumerate(method.searched) if spec.table >= CACHED_POSITIONS]
    for spec in method.searched[: max(cached, default=-1) + 1]:
        searches = {search for solved in goals for *_, search in _holds_for(notation, spec, solved)}
        goals = {search.goal for search in searches}
        recipes += [each.recipe for each in searches if each.spec.table >= CACHED_POSITIONS]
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
        if isinstance(spec, RuleSpec):
            tracker.report(spec.name)
            beam = _by_rules(notation, spec, beam, bottom)
        elif method.effort:
            beam = _easiest(notation, _starts(notation, spec, beam, bottom), method.effort, tracker)
        else:
            width = 1 if spec is method.stages[-1] else max(1, round(spec.width * breadth))
            beam = _shortest(notation, _starts(notation, spec, beam, bottom), width, tracker)
        if tracker.remaining <= 0:
            return None
    return min(beam, key=lambda partial: partial.length)


def _by_rules(
    notation: Notation, spec: RuleSpec, beam: list[PartialSolution], bottom: str | None
) -> list[PartialSolution]:
    """Rules leave no choice, so the beam has only one way for each colour on the bottom."""
    puzzle, extended = notation.puzzle, []
    if beam[0].stages:
        starts = [(notation.algorithm(), partial) for partial in beam]
    else:
        starts = _with_bottom_down(notation, spec, beam[0], bottom)
    for hold, (homes, scheme, _solved, length, stages) in starts:
        rules = tuple(followed(notation, spec, homes, scheme))
        stages = (*stages, SolvedStage(spec, hold, scheme, rules=rules, homes=homes))
        if rules:
            homes, scheme = rules[-1].homes_after, rules[-1].scheme
        length += sum(len(each.top_turn) + len(each.rule.moves) for each in rules)
        solved = _solving(puzzle, spec.kept.union(*spec.rule_set.finished(puzzle, homes)))
        extended.append(PartialSolution(homes, scheme, solved, length, stages))
    return extended


def _with_bottom_down(
    notation: Notation, spec: RuleSpec, start: PartialSolution, bottom: str | None
) -> list[tuple[Algorithm, PartialSolution]]:
    """For each colour that may go down, the hold in which the most pieces are finished."""
    puzzle, held = notation.puzzle, defaultdict(list)
    for hold, rotation in _rotations_of(notation, spec.holds, spec.offsets):
        undone = invert(rotation)
        scheme = scheme_after(notation, start.scheme, undone)
        colour = scheme[puzzle.letters.index("D")]
        if bottom in (None, ANY, colour):
            homes = compose([undone, start.homes, hold.permutation])
            held[colour].append((hold, start._replace(homes=homes, scheme=scheme)))
    return [
        max(ways, key=lambda way: len(spec.rule_set.finished(puzzle, way[1].homes)))
        for ways in held.values()
    ]


_solving = cache(Goal.solving)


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
            scheme = scheme_after(notation, partial.scheme, undone)
            if bottom in (None, ANY, scheme[down]):
                homes = compose([undone, partial.homes, turned])
                stages = (*partial.stages, SolvedStage(search.spec, hold, scheme))
                held.append(PartialSolution(homes, scheme, search.goal, partial.length, stages))
                if search.is_done_by(held[-1]):
                    done.append(held[-1])
        starts.append((bool(done) and partial.length == 0, done or held))
    untouched = any(is_free for is_free, _ in starts)
    return [each for is_free, held in starts if is_free or not untouched for each in held]


@lru_cache(maxsize=1024)
def _holds_for(
    notation: Notation, spec: StageSpec, solved: Goal
) -> list[tuple[Algorithm, bytes, bytes, StageSearch]]:
    """The holds in which the stage's goal adds to `solved`.

    Each comes with its permutation, the inverse of the goal's rotation, and the search for both.
    """
    found = []
    rotations = _rotations_of(notation, spec.holds, spec.offsets)
    for (hold, rotation), choice in product(rotations, (spec, *spec.alternatives)):
        kept, both = _goals_after(solved, rotation, choice.goal)
        if both != kept:
            search = _search_for(notation, choice, both)
            found.append((hold, hold.permutation, invert(rotation), search))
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


def _by_search(
    notation: Notation, starts: list[PartialSolution]
) -> dict[StageSearch, list[PartialSolution]]:
    groups = defaultdict(list)
    for partial in starts:
        groups[partial.stages[-1].spec, partial.solved.classes].append(partial)
    return {
        _search_for(notation, spec, partials[0].solved): partials
        for (spec, _classes), partials in groups.items()
    }


def _shortest(
    notation: Notation, starts: list[PartialSolution], width: int, tracker: Tracker
) -> list[PartialSolution]:
    """The shortest ways through a stage, no two of them to the same state."""
    best: list[PartialSolution] = []
    for search, partials in _by_search(notation, starts).items():
        longest = best[-1].length - 1 if len(best) == width else LONGEST
        found = search.extended(partials, longest, width, tracker)
        distinct: dict[tuple[bytes, str], PartialSolution] = {}
        for partial in sorted([*best, *found], key=lambda partial: partial.length):
            distinct.setdefault((partial.homes, partial.solved.classes), partial)
        best = list(distinct.values())[:width]
    return best


def _easiest(
    notation: Notation,
    starts: list[PartialSolution],
    effort: Callable[[Algorithm], float],
    tracker: Tracker,
) -> list[PartialSolution]:
    """The easiest of a stage's short ways. Until a move is made, every way that needs none."""

    def effort_of(partial: PartialSolution) -> float:
        stage = partial.stages[-1]
        # Before the first move, the puzzle is turned round at leisure.
        rotation = effort(stage.hold) if starts[0].length else 0
        return rotation + sum(effort(each.algorithm) for each in stage.generators)

    ways: list[PartialSolution] = []
    # Some starts have no way at all, so all are searched to one bound, and that is then raised.
    for longest in range(starts[0].length + SETUP_COST, LONGEST, SETUP_COST):
        for search, partials in _by_search(notation, starts).items():
            ways += search.extended(partials, longest, search.spec.width, tracker)
        if ways:
            break
    untouched = {(each.homes, each.solved.classes): each for each in ways if not each.length}
    return list(untouched.values()) or sorted(ways, key=effort_of)[:1]
