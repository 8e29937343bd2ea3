"""Other ways through a stage, from the stages' searches and the tables of algorithms.

They are found in the stage's view, then written for the cube as the solver holds it, and replayed.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import dropwhile, product
from typing import NamedTuple

from unshuffle.cube.algorithms.ergonomics import effort
from unshuffle.cube.algorithms.recognition import TO_FRONT_RIGHT, case_at
from unshuffle.cube.coach.review.progress import (
    AUFS,
    NO_MOVES,
    SET_OF_STAGE,
    Y2,
    Y_TURNS,
    Viewpoint,
)
from unshuffle.cube.coach.review.splitting import SplitStage
from unshuffle.cube.methods import roux
from unshuffle.cube.methods.algorithms import Own, algorithms_for
from unshuffle.cube.methods.parts import EFFORT_PER_MOVE, effort_of, solving
from unshuffle.cube.model import goals
from unshuffle.cube.model.geometry import COMPETITION_SCHEME, IDENTITY, piece
from unshuffle.cube.model.notation import NOTATION
from unshuffle.engine.driver import Job
from unshuffle.errors import VerificationError
from unshuffle.messages import _
from unshuffle.tracker import Tracker
from unshuffle.twisty.moves import Algorithm
from unshuffle.twisty.permutations import compose, conjugate, invert
from unshuffle.twisty.search.kernel import header_of
from unshuffle.twisty.stages import runner
from unshuffle.twisty.stages.specs import AS_HELD, Method, StageSpec
from unshuffle.twisty.words import SEARCH_MISSED

MOST_NODES = 2_000_000
"""A search stops before a length that would take more, so a review is quick and repeatable."""
LONGEST = 24
MOST_FOUND, MOST_RATED = 120, 10
"""How many answers a search gives, and how many of those get the slow model of the hands."""

_LEFT, _RIGHT = piece("L")[0], piece("R")[0]
_SLOT_AFTER = {
    (slot, y): other
    for y, slot, other in product(Y_TURNS, goals.PAIRS, goals.PAIRS)
    if {y[at] for at in goals.PAIRS[other]} == goals.PAIRS[slot]
}
_IN_STEPS = {
    1: (slice(1, 4), _("The bottom edge first, then a pair at a time.")),
    3: (slice(5, 8), _("In three steps: orientation, the left and right edges, the middle slice.")),
}
"""For Roux's stages after so many others: the human style's stages that do them, and a note."""


class Candidate(NamedTuple):
    """`is_learnable` tells a known algorithm or order of steps from what only a search sees."""

    moves: Algorithm
    effort: float
    note: str = ""
    is_learnable: bool = False

    @property
    def length(self) -> int:
        return self.moves.length()

    @property
    def cost(self) -> float:
        return self.effort + EFFORT_PER_MOVE * self.length


class Alternatives:
    """The ways through one stage. In `inspection`, opening rotations take no effort."""

    def __init__(
        self, viewpoint: Viewpoint, stage: SplitStage, inspection: bool, algs: Own, tracker: Tracker
    ) -> None:
        self._viewpoint, self._stage, self._tracker = viewpoint, stage, tracker
        self._inspection, self._spec = inspection, viewpoint.stages[stage.done]
        self._algs, start = algs, stage.start.standing
        self._hold, self._view = start.hold, start.aligned_view
        # A turn that the last stage left undone comes first.
        self._lead = NOTATION.all_seen_from(stage.start.cancelled, start.hold) + start.alignment
        self._solved_slots = frozenset(edge for corner, edge in start.pairs if corner == edge)

    def rated(self, moves: Algorithm, note: str = "", is_learnable: bool = False) -> Candidate:
        turns = dropwhile(lambda move: self._inspection and move.is_rotation, moves)
        return Candidate(moves, effort(NOTATION.algorithm(turns)), note, is_learnable)

    def to_the_same_goal(self, longest: int = LONGEST) -> list[Candidate]:
        """Those that do all that the stage did, with the same pairs and any skips that followed."""
        stage = self._stage
        slots = self._solved_slots | (stage.end.standing.slots if stage.end else frozenset())
        found = [*self._by_algorithm(slots), *self._in_steps(), *self._by_search(slots, longest)]
        if (shortened := stage.moves.simplify()) != stage.moves:
            found.append(self.rated(shortened, _("Your moves, less those that cancel."), True))
        return [each for each in found if self._arrives(each.moves, stage.reaches, slots)]

    def to_other_pairs(self, longest: int = LONGEST) -> Iterator[tuple[str, Candidate]]:
        """The easiest way to each pair that the stage left unsolved."""
        done = self._solved_slots | (self._stage.end or self._stage.start).standing.slots
        for slot in (each for each in goals.PAIRS if each not in done):
            if found := self._by_search(self._solved_slots | {slot}, longest):
                yield slot, min(found, key=lambda each: each.cost)

    def _arrives(self, moves: Algorithm, level: int, slots: frozenset[str]) -> bool:
        after = self._viewpoint.standing(compose([self._stage.homes, moves.permutation]))
        return after.level >= level and not after.alignment and after.slots >= slots

    def _sides(self) -> Sequence[bytes]:
        """The y turns of the view that a way may be written in. A Roux solver keeps their hand."""
        if self._viewpoint.method == "cfop" and self._spec.name in SET_OF_STAGE:
            # A rotation in place of an AUF counts as no move, but it is no saving.
            return [min(Y_TURNS, key=lambda y: len(NOTATION.holds[compose([self._hold, y])]))]
        if self._viewpoint.method == "cfop":
            return Y_TURNS
        hold = (self._stage.end or self._stage.start).standing.hold
        return [Y2 if hold[_LEFT] == _RIGHT else IDENTITY]

    def _written(self, moves: Algorithm, side: bytes, hold: bytes | None = None) -> Algorithm:
        """For the solver's hold, from `moves` that are for the view once it is turned by `side`."""
        rotation = NOTATION.holds[compose([hold or self._hold, side])]
        return (rotation + NOTATION.all_seen_from(self._lead, side) + moves).simplify()

    def _by_algorithm(self, slots: frozenset[str]) -> Iterator[Candidate]:
        new = slots - self._solved_slots
        set_name = SET_OF_STAGE.get(
            self._spec.name, "f2l" if self._stage.done and len(new) == 1 else ""
        )
        for side in self._sides() if set_name else ():
            slot = _SLOT_AFTER[min(new), side] if set_name == "f2l" else "fr"
            case = case_at(set_name, conjugate(self._view, side), slot)
            table = f"f2l-{slot}" if set_name == "f2l" else set_name
            if not case or not (algorithm := _algorithms(table, self._algs).get(case.name)):
                continue
            note = _("An algorithm for {case}.", case=case.name)
            for before, after in product(AUFS, AUFS if set_name == "pll" else AUFS[:1]):
                moves = self._written(before + algorithm + after, side)
                if self._arrives(moves, self._stage.done + 1, slots):
                    yield self.rated(moves, note, True)
        if set_name == "pll":
            yield from (self.rated(self._written(auf, self._sides()[0])) for auf in AUFS)

    def _in_steps(self) -> Iterator[Candidate]:
        done = self._stage.done
        if self._viewpoint.method != "roux" or done not in _IN_STEPS:
            return
        found = runner.run(
            _steps_after(done), self._view, COMPETITION_SCHEME, None, 1, self._tracker
        )
        assert found, "Only a time limit leaves the runner with no answer."
        steps = (each.algorithm for stage in found.stages for each in stage.generators)
        side = self._sides()[0]
        moves = NOTATION.all_seen_from(sum(steps, NO_MOVES), side)
        yield self.rated(self._written(moves, side), _IN_STEPS[done][1], True)

    def _by_search(self, slots: frozenset[str], longest: int) -> list[Candidate]:
        if self._spec.name in SET_OF_STAGE or not (task := self._task(slots)):
            return []
        goal, turn, holds = task
        homes = compose([self._stage.homes, self._stage.start.cancelled.permutation])
        views = [conjugate(self._view, turn)]
        if len(holds) > 1:
            views = [self._viewpoint.view(homes, hold) for hold in holds]
        sides = {side: compose([invert(turn), side]) for side in self._sides()}
        spellings = [
            self._written(NOTATION.all_seen_from(moves, seen), side, holds[start])
            for start, moves in _search(self._spec, goal, views, longest, self._tracker)
            for side, seen in sides.items()
        ]
        if not spellings:
            return []
        shortest = min(each.length() for each in spellings)
        spellings.sort(key=self._rough_effort)
        kept = spellings[:MOST_RATED]
        kept += [each for each in spellings if each.length() == shortest][:MOST_RATED]
        for moves in kept:
            if not self._arrives(moves, self._stage.done + 1, slots):
                raise VerificationError(SEARCH_MISSED.format(moves=str(moves)))
        return list(map(self.rated, dict.fromkeys(kept)))

    def _rough_effort(self, moves: Algorithm) -> float:
        counted = (move for move in moves if not (self._inspection and move.is_rotation))
        return effort_of(NOTATION.algorithm(counted))

    def _task(self, slots: frozenset[str]) -> tuple[goals.Mask, bytes, list[bytes]] | None:
        """The goal, the y turn of the view that it is for, and the holds to start from."""
        if self._viewpoint.method == "roux":
            goal = (goals.FIRST_BLOCK, goals.SECOND_BLOCK, goals.CMLL, goals.SOLVED)
            holds = [self._hold]
            if not self._stage.done:
                centre = self._viewpoint.view(self._stage.homes).index(_LEFT)
                holds = [hold for hold in NOTATION.holds if hold[_LEFT] == centre]
            return goal[self._stage.done], IDENTITY, holds
        if len(slots) < self._stage.done:
            return None
        # The method's tables are for a pair that goes in at the front right.
        new = min(slots - self._solved_slots, default="fr")
        turn = NOTATION.parse(TO_FRONT_RIGHT[new]).permutation
        pairs = (goals.PAIRS[_SLOT_AFTER[slot, turn]] for slot in slots)
        return goals.CROSS.union(*pairs), turn, [self._hold]


@lru_cache(maxsize=64)
def _algorithms(table: str, own: Own) -> dict[str, Algorithm]:
    return {case: NOTATION.parse(moves) for case, moves in algorithms_for(table, own).items()}


@cache
def _steps_after(done: int) -> Method:
    """Part of human Roux, after a stage that only says what is solved already."""
    human, steps = roux.human(), _IN_STEPS[done][0]
    given = replace(human.searched[steps.start - 1], holds=AS_HELD, offsets=AS_HELD, table=10)
    return replace(human, stages=(given, *human.stages[steps]))


@cache
def _stage_search(spec: StageSpec, goal: goals.Mask) -> runner.StageSearch:
    return runner.StageSearch(NOTATION, spec, solving(goal))


def _search(
    spec: StageSpec, goal: goals.Mask, views: list[bytes], longest: int, tracker: Tracker
) -> Iterator[tuple[int, Algorithm]]:
    """The shortest few ways from any of the views, each with the number of its view."""
    search = _stage_search(spec, goal)
    table = search.table(tracker)
    unguided = 0
    while unguided < LONGEST and (
        len(views) * spec.grammar.sequences_within(unguided + 1) <= MOST_NODES
    ):
        unguided += 1
    lengths = range(min(longest, LONGEST, header_of(table).radius + unguided) + 1)
    starts = [search.abstraction.after(view) for view in views]
    request = search.space.search(table, starts, lengths, MOST_FOUND, slack=2, stops_at_goal=True)
    for start, *numbers in Job(request, tracker, spec.name):
        yield start, sum((spec.grammar.generators[each].algorithm for each in numbers), NO_MOVES)
