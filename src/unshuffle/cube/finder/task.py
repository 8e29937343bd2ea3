"""One job for the finder: a start, the goals that would do, and the moves to get there."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from unshuffle.cube.algorithm import Algorithm, rotations
from unshuffle.cube.checking import legal_pieces
from unshuffle.cube.colours import (
    ANY,
    COMPETITION_SCHEME,
    GREY,
    centres,
    fits,
    is_scheme,
    solved_colours,
)
from unshuffle.cube.finder import goals
from unshuffle.cube.finder.answers import Answer
from unshuffle.cube.finder.hands import ergonomics
from unshuffle.cube.finder.movesets import MoveSet, last_run, seen_from
from unshuffle.cube.finder.obstacles import Attempt
from unshuffle.cube.finder.patterns import Coding, painted
from unshuffle.cube.geometry import compose, invert, permute
from unshuffle.cube.moves import MOVES, Move
from unshuffle.cube.state import Cube
from unshuffle.errors import Problem, UnsolvableError

AUFS = (Algorithm(), *(Algorithm((MOVES["U", quarters],)) for quarters in (1, 3, 2)))


class Route(NamedTuple):
    """One way to do the job: a free AUF, the search's turns, rotations, a free AUF, and a goal."""

    before: Algorithm
    hold: bytes
    after: Algorithm
    goal: str

    @property
    def undo_ending(self) -> bytes:
        return invert(compose([self.hold, self.after.permutation]))


class Ends(NamedTuple):
    """A task as the kernel takes it."""

    turned: bytes
    starts: list[bytes]
    goals: list[bytes]


class Task:
    """`goal` is a cube, or a name in GOALS. `scheme` is how the cube was held when it was solved.

    As a rule the goal is the pattern, and the start is read for its pieces. But if the start
    leaves out pieces that the goal asks for, then it is the pattern: what it shows must go home.
    """

    def __init__(
        self,
        start: Cube,
        goal: Cube | str,
        moves: MoveSet,
        *,
        free_auf: bool = False,
        scheme: str = COMPETITION_SCHEME,
    ) -> None:
        self.moves = moves
        self.free_auf = free_auf
        self._start = start.colours
        if isinstance(goal, Cube):
            choices = [[goal.colours]]
        else:
            if not start.is_partial:
                legal_pieces(start)
            choices = _named_goals(goal, start, scheme)
        self._start_is_pattern = False
        self._check_pieces(choices[0][0], ANY if isinstance(goal, Cube) else ANY + GREY)
        self._routes = self._open_routes(choices)

    @cached_property
    def ends(self) -> Ends:
        if self._start_is_pattern:
            coding = Coding(self._start)
            starts = [coding.after(route.before.permutation) for route in self._routes]
            cubes = dict.fromkeys(permute(route.goal, route.undo_ending) for route in self._routes)
            ends = [reading for cube in cubes for reading in coding.readings(cube)]
        else:
            # The goals differ only in their colours, so their codings agree.
            codings = {goal: Coding(goal) for goal in {route.goal for route in self._routes}}
            coding = codings[self._routes[0].goal]
            pairs = dict.fromkeys((self._turned(route), route.goal) for route in self._routes)
            starts = [reading for cube, goal in pairs for reading in codings[goal].readings(cube)]
            ends = [coding.after(route.undo_ending) for route in self._routes]
        if not starts or not ends:
            raise UnsolvableError("The start and the goal are not made of the same pieces.")
        return Ends(coding.turned, list(dict.fromkeys(starts)), list(dict.fromkeys(ends)))

    def check_possible(self) -> None:
        """Raises UnsolvableError if the group of the moves proves it. This takes a moment."""
        if self._obstacle:
            raise UnsolvableError([self._obstacle])

    @cached_property
    def _obstacle(self) -> Problem | None:
        problems = (self._attempt(route).outside_the_group() for route in self._routes)
        first = next(problems)
        return first if first and all(problems) else None

    def witness(self) -> bytes | None:
        """Some permutation that does the job, for a task with no rotations and no free AUF."""
        member = self._attempt(self._routes[0]).witness()
        return invert(member) if member and self._start_is_pattern else member

    def answer(self, turns: Sequence[Move], metric: str) -> Answer | None:
        """Replays what the search found. None if it ends with a U turn that would be free."""
        whole = Algorithm(tuple(turns)).permutation
        for route in self._routes:
            if not self._arrives(route, compose([whole, route.hold])):
                continue
            if self.free_auf and any(
                seen_from(m, route.hold).letter == "U" for m in last_run(turns)
            ):
                return None
            written = self.moves.spell(turns, route.hold)
            if self._arrives(route, written.permutation):
                score = ergonomics(written)
                length = written.length(metric)
                return Answer(str(written), length, score, str(route.before), str(route.after))
        raise RuntimeError(f"The search gave {Algorithm(tuple(turns))}, which misses the goal.")

    def _arrives(self, route: Route, permutation: bytes) -> bool:
        whole = compose([route.before.permutation, permutation, route.after.permutation])
        end = permute(self._start, whole)
        return fits(route.goal, end) if self._start_is_pattern else fits(end, route.goal)

    def _check_pieces(self, goal: str, blanks: str) -> None:
        """Settles which end is the pattern. `blanks` are what may hide a sticker of the start."""
        problem = Attempt(self._start, goal, self.moves).missing_piece("goal", "start")
        if not problem:
            return
        if set(blanks) & set(self._start):
            self._start = self._start.translate(str.maketrans(blanks, ANY * len(blanks)))
            self._start_is_pattern = True
            reverse = Attempt(goal, self._start, self.moves).missing_piece("start", "goal")
            if not reverse:
                return
            problem = problem if ANY in goal else reverse
        raise UnsolvableError([problem])

    def _open_routes(self, choices: list[list[str]]) -> list[Route]:
        """The routes that no stuck piece rules out, to the first choice of goals that has any."""
        aufs = AUFS if self.free_auf else AUFS[:1]
        problems: list[Problem] = []
        for choice in choices:
            routes = [
                Route(before, hold, after, goal)
                for goal in choice
                for hold in self.moves.holds
                for before in aufs
                for after in aufs
            ]
            stuck = [self._attempt(route).stuck_piece() for route in routes]
            if not all(stuck):
                return [route for route, problem in zip(routes, stuck, strict=True) if not problem]
            problems += filter(None, stuck)
        raise UnsolvableError(problems[:1])

    def _attempt(self, route: Route) -> Attempt:
        start, goal = self._turned(route), permute(route.goal, route.undo_ending)
        ends = (goal, start) if self._start_is_pattern else (start, goal)
        return Attempt(*ends, self.moves)

    def _turned(self, route: Route) -> str:
        return permute(self._start, route.before.permutation)


def _named_goals(name: str, start: Cube, scheme: str) -> list[list[str]]:
    """The goal held in the usual ways; and, should the moves rule those out, held in any way."""
    own = start.scheme if is_scheme(start.scheme) else scheme
    solved = [permute(solved_colours(own), each.permutation) for each in rotations()]
    shown = start.scheme.replace(GREY, ANY)
    usual = [each for each in solved if fits(centres(each), shown)][:1] or solved[:1]
    mask = goals.mask_for(name, start.colours, usual[0])
    if mask == goals.SOLVED:
        # A set-up with slices or wide moves is also solved by undoing it.
        usual += [each for each in solved if each == solved_colours(scheme) != usual[0]]
    elif name in ("second-block", "cmll"):
        # In Roux the M slice is free, so a first block that stands says which colour is down.
        stands = (each for each in solved if fits(start.colours, painted(each, goals.FIRST_BLOCK)))
        usual = [next(stands, usual[0])]
    if not is_scheme(start.scheme):
        mask -= {centre for centre in goals.CENTRES if start.colours[centre] in ANY + GREY}
    return [[painted(each, mask) for each in choice] for choice in (usual, solved)]
