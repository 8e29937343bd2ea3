"""Runs a method's steps as a beam: the shortest few ways through each stage go on to the next."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from unshuffle.cube.algorithm import Algorithm
from unshuffle.cube.colours import centres
from unshuffle.cube.finder import kernel
from unshuffle.cube.finder.goals import Mask
from unshuffle.cube.finder.kernel import MAX_RADIUS, Generator, Plan, Space
from unshuffle.cube.finder.patterns import Coding, painted
from unshuffle.cube.finder.task import AUFS
from unshuffle.cube.geometry import FACES, compose, invert, permute
from unshuffle.cube.methods.steps import ABOUT_M, AS_HELD, Step
from unshuffle.cube.state import Cube
from unshuffle.engine import store
from unshuffle.engine.driver import Job
from unshuffle.engine.table import Table
from unshuffle.limits import Limits

LONGEST = 255
CACHED_POSITIONS = 50_000
"""A smaller table is built about as fast as it is read."""


class Leg(NamedTuple):
    """One stage of a way: the cube is turned by `hold`, and `scheme` is then its goal."""

    hold: Algorithm
    scheme: str
    generators: tuple[Generator, ...] = ()


class Way(NamedTuple):
    """A solution so far. Sticker i of the cube, as it is now held, belongs at `cube[i]`."""

    cube: bytes
    scheme: str
    solved: Mask = frozenset()
    length: int = 0
    legs: tuple[Leg, ...] = ()


class Target:
    """What one step has to reach, given what is solved before it."""

    def __init__(self, step: Step, solved: Mask) -> None:
        self.step = step
        self.coding = Coding(painted(Cube().colours, solved))
        turns = AUFS if step.top_is_free else AUFS[:1]
        goals = (self.coding.after(turn.permutation) for turn in turns)
        self.space = Space(step.grammar, self.coding.turned, goals)
        self._recipe = self.space.recipe("stage", Plan(MAX_RADIUS, step.table, step.table))
        self._small_table: Table | None = None

    def is_reached_by(self, way: Way) -> bool:
        return self.coding.after(way.cube) in self.space.goals

    def table(self, limits: Limits) -> Table:
        if self.step.table >= CACHED_POSITIONS:
            return store.cache().open(self._recipe, limits)
        self._small_table = self._small_table or kernel.build_in_memory(self._recipe, limits)
        return self._small_table


_target = cache(Target)


def run(
    steps: Sequence[Step], start: Way, bottom: str | None, breadth: float, limits: Limits
) -> Way | None:
    """The shortest way that the beam finds, or None if time ran out. `breadth` scales its width."""
    ways = [start]
    for step in steps:
        width = 1 if step is steps[-1] else max(1, round(step.width * breadth))
        ways = _through(step, _entrances(step, ways, bottom), width, limits)
        if limits.remaining <= 0:
            return None
    return ways[0]


def _entrances(step: Step, ways: list[Way], bottom: str | None) -> list[Way]:
    """The ways in each hold that the step allows. A stage that is already done must be taken."""
    entrances = []
    for way in ways:
        held = [each for each in _in_each_hold(step, way) if bottom in (None, _bottom_of(each))]
        done = [each for each in held if _target(step, each.solved).is_reached_by(each)]
        entrances.append((bool(done) and way.length == 0, done or held))
    untouched = any(is_free for is_free, _ in entrances)
    return [way for is_free, held in entrances if is_free or not untouched for way in held]


def _in_each_hold(step: Step, way: Way) -> Iterator[Way]:
    for hold, turned, undone, solved in _holds_for(step, way.solved):
        scheme = _scheme_after(way.scheme, undone)
        cube = compose([undone, way.cube, turned])
        yield Way(cube, scheme, solved, way.length, (*way.legs, Leg(hold, scheme)))


@cache
def _holds_for(step: Step, solved: Mask) -> list[tuple[Algorithm, bytes, bytes, Mask]]:
    """Each hold that shows the step something new: how the cube is turned, the inverse of how the
    solved cube is, and all that the step must then have solved."""
    found = []
    for hold, offset in product(step.holds, ABOUT_M if step.middle_is_free else AS_HELD):
        undone = invert((hold + offset).permutation)
        kept = frozenset(undone[sticker] for sticker in solved)
        if not step.goal <= kept:
            found.append((hold, hold.permutation, undone, kept | step.goal))
    return found


@cache
def _scheme_after(scheme: str, undone: bytes) -> str:
    return centres(permute(Cube.solved(scheme).colours, invert(undone)))


def _bottom_of(way: Way) -> str:
    return way.scheme[FACES.index("D")]


def _through(step: Step, entrances: list[Way], width: int, limits: Limits) -> list[Way]:
    """The shortest ways through a stage, no two of them to the same cube."""
    groups = defaultdict(list)
    for way in entrances:
        groups[way.solved].append(way)
    best: list[Way] = []
    for solved, ways in groups.items():
        longest = best[-1].length - 1 if len(best) == width else LONGEST
        found = _onward(_target(step, solved), ways, longest, width, limits)
        distinct: dict[tuple[bytes, Mask], Way] = {}
        for way in sorted([*best, *found], key=lambda way: way.length):
            distinct.setdefault((way.cube, way.solved), way)
        best = list(distinct.values())[:width]
    return best


def _onward(
    target: Target, ways: list[Way], longest: int, wanted: int, limits: Limits
) -> Iterator[Way]:
    step, table = target.step, target.table(limits)
    request = target.space.search(
        table,
        [target.coding.after(way.cube) for way in ways],
        range(min(way.length for way in ways), longest + 1),
        wanted,
        spent=bytes(way.length for way in ways),
        slack=step.slack,
        stops_at_goal=True,
    )
    for start, *numbers in Job(request, limits, step.name):
        way = ways[start]
        used = tuple([step.grammar.generators[number] for number in numbers])
        cube = compose([way.cube, *[each.permutation for each in used]])
        length = way.length + sum([each.cost for each in used])
        legs = (*way.legs[:-1], way.legs[-1]._replace(generators=used))
        yield Way(cube, way.scheme, way.solved, length, legs)
