"""Solves a big cube: runs its plan, finishes it as a 3x3x3, and replays the answer."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, count
from random import Random

from unshuffle.cube.checking import require_legal
from unshuffle.cube.model.geometry import FACES
from unshuffle.cube.model.pieces import Pieces
from unshuffle.cube.solvers import two_phase
from unshuffle.cube.solvers.instance import best_within
from unshuffle.cube.solvers.reduction import kernel, projection, shallow
from unshuffle.cube.solvers.reduction.orbits import BlockTurn, algorithm_of, applied
from unshuffle.cube.solvers.reduction.plans import THE_REST, Milestone, Step, plan_for
from unshuffle.cube.state import Cube
from unshuffle.engine import store
from unshuffle.errors import VerificationError
from unshuffle.messages import _
from unshuffle.solution import Solution, Stage
from unshuffle.tracker import Tracker
from unshuffle.twisty.colours import COLOUR_NAMES
from unshuffle.twisty.words import MISSES_THE_GOAL

FIRST_EFFORT = 0.25
"""With a time limit, a quick first answer also shows what more effort will cost."""
SHARE_OF_TIME = 0.6
"""Each later round aims at this much of the time that is left."""
RETRIES, RETRY_FACTOR = 16, 1.35
"""A beam that stalls runs again, wider, and after a random walk that grows by a move each time."""

Stages = dict[Milestone, list[BlockTurn]]


class RoundAbandonedError(Exception):
    """The time is up, or a later round has stalled. The best answer so far stands."""


def usual_effort(size: int) -> float:
    """The largest cubes have so many steps that each must be quicker."""
    return math.pow(min(1, 8 / size), 1.5)


def finishing_nodes(size: int) -> int:
    """The node budget of the 3x3x3's search at the usual effort."""
    return 300_000 if size == 4 else 1_500_000


def solve_big(start: Cube, max_length: int | None, tables: str, tracker: Tracker) -> Solution:
    require_legal(start)
    tracker.lower_bound = shallow.lower_bound(start)
    solver = Reduction(start, tables, tracker)
    with suppress(RoundAbandonedError):
        if pieces := projection.as_3x3x3(start.colours, start.size):
            solver.solve_as_3x3x3(pieces, max_length)
        elif (turns := shallow.few_turns(start, tracker)) is not None:
            solver.offer(str(algorithm_of(turns, start.size).simplify()))
        else:
            solver.run(max_length)
    return best_within(max_length, tracker)


class Reduction:
    def __init__(self, start: Cube, tables: str, tracker: Tracker) -> None:
        self._start, self._size, self._tables, self._tracker = start, start.size, tables, tracker
        self._scheme = projection.nearest_hold(start)

    def solve_as_3x3x3(self, pieces: Pieces, max_length: int | None) -> None:
        """For a cube that is reduced already, whose limits all go to the 3x3x3's search."""
        if max_length is not None:
            effort = two_phase.Effort(max(1, max_length))  # to the kernel, 0 is no target
        elif self._tracker.time:
            effort = two_phase.UNTIL_TIME_IS_UP
        else:
            effort = two_phase.Effort(0, node_budget=finishing_nodes(self._size))
        for turns in self._outer_turns(pieces, effort):
            self._offer_stages({THE_REST: turns})

    def run(self, max_length: int | None) -> None:
        """One round, or with a time limit as many as fit."""
        tracker, plan = self._tracker, plan_for(self._size)
        with tracker.off_the_clock() as untimed:
            phases = [phase for step in plan for phase in step.phases]
            store.cache().build_missing(kernel.recipes_of(phases), untimed)
        effort = usual_effort(self._size) * (FIRST_EFFORT if tracker.time else 1)
        for seed in count():
            began = tracker.elapsed
            self._finish(self._reductions(plan, effort, seed), effort)
            is_enough = (
                tracker.best and max_length is not None and tracker.best.length <= max_length
            )
            if not tracker.time or is_enough:
                return
            effort *= SHARE_OF_TIME * tracker.remaining / (tracker.elapsed - began)
            if effort < FIRST_EFFORT * usual_effort(self._size):
                return

    def _reductions(
        self, plan: list[Step], effort: float, seed: int
    ) -> list[tuple[Stages, Pieces]]:
        """The best path through each step but the last, and then every path through that."""
        stages: Stages = {}
        colours, scheme = self._start.colours, self._scheme
        for step in plan:
            # Pairing an even cube's middle wings may leave its centres on other faces.
            scheme = projection.solved_centres(colours, self._size, scheme) or scheme
            paths = self._paths(step, colours.translate(str.maketrans(scheme, FACES)), effort, seed)
            ends = [
                (_extended(stages, step, path), applied(colours, self._size, chain(*path)))
                for path in (paths if step is plan[-1] else paths[:1])
            ]
            stages, colours = ends[0]
        return [(stages, self._reduced(colours)) for stages, colours in ends]

    def _paths(self, step: Step, facelets: str, effort: float, seed: int) -> list[kernel.Path]:
        for retry in range(RETRIES):
            # With its centres solved, the start may be a local minimum that no width escapes.
            walk = Random(seed + retry).choices(step.phases[0].generators, k=retry)
            opening = _on_real_cube([*chain(*walk)], step)
            turned = applied(facelets, self._size, opening)
            seen = projection.seen_as(turned, self._size, step.phases[0].orbits.size, step.depths)
            wider = effort * RETRY_FACTOR**retry
            paths = kernel.search(step.phases, seen, wider, seed + retry, self._tracker)
            if self._tracker.remaining <= 0:
                raise RoundAbandonedError
            if paths:
                real = ([_on_real_cube(turns, step) for turns in path] for path in paths)
                return [[opening + first, *rest] for first, *rest in real]
        if self._tracker.best:
            raise RoundAbandonedError
        raise self._tracker.reached(
            _("The search for a reduction stalled. Please report this cube.")
        )

    def _reduced(self, colours: str) -> Pieces:
        if pieces := projection.as_3x3x3(colours, self._size):
            return pieces
        raise VerificationError(
            _("The reduction of {state} left no 3x3x3.", state=str(self._start))
        )

    def _finish(self, reductions: Sequence[tuple[Stages, Pieces]], effort: float) -> None:
        """Shares the 3x3x3's search among reductions, each to beat the best whole answer so far."""
        tracker = self._tracker
        nodes = finishing_nodes(self._size) * effort / len(reductions)
        for stages, pieces in reductions:
            spent = sum(len(algorithm_of(each, self._size).simplify()) for each in stages.values())
            to_beat = tracker.best.length - spent if tracker.best else 0
            if tracker.best and (to_beat <= 0 or tracker.remaining <= 0):
                continue
            budget = two_phase.Effort(0, node_budget=round(nodes), to_beat=to_beat)
            # A whole answer is slow to replay, so only the last is offered.
            if found := list(self._outer_turns(pieces, budget)):
                self._offer_stages(stages | {THE_REST: found[-1]})

    def _outer_turns(self, pieces: Pieces, effort: two_phase.Effort) -> Iterator[list[BlockTurn]]:
        """Ever shorter solutions of the 3x3x3."""
        tracker = self._tracker
        with tracker.for_part(tracker.time and max(0.0, tracker.remaining)) as part:
            part.best = None  # the 3x3x3's lower bounds say nothing of the whole
            for moves in two_phase.answers(pieces, FACES, effort, self._tables, part):
                yield [BlockTurn(move.letter, 1, move.quarters % 4) for move in moves]

    def _offer_stages(self, stages: Stages) -> None:
        names = dict(zip(FACES, map(COLOUR_NAMES.get, self._scheme), strict=True))
        written = [
            Stage(name, str(moves), note.format(**names) if "{" in note else note)
            for (name, note), turns in stages.items()
            if (moves := algorithm_of(turns, self._size).simplify())
        ]
        self.offer(" ".join(stage.moves for stage in written), tuple(written))

    def offer(self, moves: str, stages: tuple[Stage, ...] = ()) -> None:
        if not self._start.apply(moves).is_solved:
            raise VerificationError(MISSES_THE_GOAL.format(moves=moves, state=str(self._start)))
        self._tracker.improve(Solution(moves=moves, length=len(moves.split()), stages=stages))


def _on_real_cube(turns: list[BlockTurn], step: Step) -> list[BlockTurn]:
    return [turn._replace(depth=step.depths[turn.depth - 1]) for turn in turns]


def _extended(stages: Stages, step: Step, path: kernel.Path) -> Stages:
    stages = dict(stages)
    for milestone, turns in zip(step.milestones, path, strict=True):
        stages[milestone] = stages.get(milestone, []) + turns
    return stages
