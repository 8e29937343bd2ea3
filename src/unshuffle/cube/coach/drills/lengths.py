"""Cubes whose first step takes an exact number of face turns. Each is as likely as every other.

It is rejection sampling, with the masked search to measure each candidate. Random cubes are the
candidates for the long lengths. The short ones are too rare for that, so theirs are the ends of
random canonical sequences. A position with k shortest solutions is the end of k of those, and
so is kept once in k times.
"""

import random
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from unshuffle.cube.algorithms.cases import goal_of
from unshuffle.cube.coach.drills.completion import random_homes
from unshuffle.cube.formats.goal_names import goal_named
from unshuffle.cube.model.geometry import IDENTITY, THREE
from unshuffle.cube.model.goals import PAIRS
from unshuffle.cube.model.notation import NOTATION
from unshuffle.cube.model.orientation import ORIENTATION_GOALS
from unshuffle.cube.solvers.tasks import EVERY_FACE
from unshuffle.errors import OptionError, ParseError, VerificationError
from unshuffle.messages import _
from unshuffle.options import check_choice, check_whole
from unshuffle.tracker import Tracker
from unshuffle.twisty.permutations import compose, permute
from unshuffle.twisty.schemes import group_of
from unshuffle.twisty.search.kernel import SearchSpace
from unshuffle.twisty.search.movesets import MoveSet, grammar_of
from unshuffle.twisty.search.patterns import Abstraction
from unshuffle.twisty.search.perimeter import PerimeterSearch
from unshuffle.twisty.words import SEARCH_MISSED

LONGEST = {
    "cross": 8,
    "x-cross": 10,
    **{f"x-cross-{slot}": 10 for slot in PAIRS},
    "first-block": 9,
    **dict.fromkeys(("eo-fb", "eo-rl", "eo-ud"), 7),
    "eo-line": 9,
    "eo-cross": 10,
}
"""The most face turns that each goal can need."""
COMMON_LENGTHS = 4
"""For so many of the longest lengths, there are more canonical sequences than positions."""
CANDIDATES_AT_ONCE = 64
TABLE_BYTES = 50_000_000
EVERY_ANSWER = 2**30


def cubes_at(goal: str, length: int, chance: random.Random, tracker: Tracker) -> Iterator[bytes]:
    with suppress(ParseError):  # which would list goals that no drill has
        goal = goal_named(goal) or goal
    check_choice("goal", goal, LONGEST)
    check_whole(_("The length of {goal}", goal=goal), length, 1, LONGEST[goal], OptionError)
    return _draw(goal, length, chance, tracker)


def _draw(goal: str, length: int, chance: random.Random, tracker: Tracker) -> Iterator[bytes]:
    distances = Distances(goal, tracker)
    is_short = length <= LONGEST[goal] - COMMON_LENGTHS
    while True:
        cubes = [
            distances.walk(length, chance) if is_short else group_of(THREE).random_member(chance)
            for _each in range(CANDIDATES_AT_ONCE)
        ]
        for homes, solutions in distances.those_at(length, cubes):
            if not is_short or chance.randrange(solutions) == 0:
                pattern = distances.pattern
                yield random_homes(permute(pattern, homes), pattern, chance)


class Distances:
    """Measures many cubes against one goal, with one table."""

    def __init__(self, goal: str, tracker: Tracker) -> None:
        oriented = ORIENTATION_GOALS.get(goal)
        self.pattern = oriented.paintings[0] if oriented else goal_of(goal).colours
        self._tracker = tracker
        self._abstraction = Abstraction(THREE, self.pattern)
        self._turns = MoveSet(NOTATION, EVERY_FACE).turns
        self._grammar = grammar_of(self._turns)
        solved = self._abstraction.after(IDENTITY)
        space = SearchSpace(self._grammar, self._abstraction.turned, [solved])
        self._search = PerimeterSearch(space, TABLE_BYTES, tracker)

    def walk(self, length: int, chance: random.Random) -> bytes:
        """Every canonical sequence of this length is equally likely."""
        while True:
            steps, context = chance.choices(range(len(self._turns)), k=length), 0
            for step in steps:
                if (context := self._grammar.contexts[context][step]) < 0:
                    break
            else:
                return compose(self._turns[step].permutation for step in steps)

    def those_at(self, length: int, cubes: list[bytes]) -> Iterator[tuple[bytes, int]]:
        """The cubes whose shortest solutions have this length, each with how many it has."""
        for shorter in range(length):
            nearer = self._solutions(cubes, shorter)
            cubes = [homes for at, homes in enumerate(cubes) if at not in nearer]
        for at, solutions in sorted(self._solutions(cubes, length).items()):
            moves = NOTATION.algorithm(self._turns[step] for step in solutions[0])
            if moves.applied_to(permute(self.pattern, cubes[at])) != self.pattern:
                raise VerificationError(SEARCH_MISSED.format(moves=str(moves)))
            yield cubes[at], len(solutions)

    def _solutions(self, cubes: list[bytes], length: int) -> dict[int, list[list[int]]]:
        """By the cube's index."""
        found = defaultdict(list)
        if starts := list(map(self._abstraction.after, cubes)):
            for at, *steps in self._search.job(starts, length, EVERY_ANSWER, self._tracker):
                found[at].append(steps)
        return found
