"""One job for the finder: a start, the goals that would do, and the moves to get there."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from unshuffle.errors import Problem, UnsolvableError, VerificationError
from unshuffle.messages import _, pgettext
from unshuffle.twisty.colours import ANY, fits
from unshuffle.twisty.moves import Algorithm, Move
from unshuffle.twisty.notation import Notation
from unshuffle.twisty.permutations import compose, invert, permute
from unshuffle.twisty.search.answers import Answer
from unshuffle.twisty.search.movesets import MoveSet, last_run
from unshuffle.twisty.search.obstacles import Reachability
from unshuffle.twisty.search.patterns import Abstraction
from unshuffle.twisty.words import SEARCH_MISSED

_START, _GOAL = pgettext("of a search", "start"), pgettext("of a search", "goal")


def aufs(notation: Notation) -> list[Algorithm]:
    """The adjustments of the up face: none, and then the shorter turns first."""
    order = notation.puzzle.order
    amounts = sorted(range(1, order), key=lambda amount: min(amount, order - amount))
    return [
        notation.algorithm(),
        *(notation.algorithm([notation.moves["U", each]]) for each in amounts),
    ]


def by_length(moves: Algorithm) -> float:
    """The effort of an algorithm, for a puzzle that has no model of the hands."""
    return float(moves.length())


class Candidate(NamedTuple):
    """One way to do the job: a free AUF, the search's turns, rotations, a free AUF, and a goal."""

    before: Algorithm
    hold: bytes
    after: Algorithm
    goal: str

    @property
    def undo_last_moves(self) -> bytes:
        return invert(compose([self.hold, self.after.permutation]))


class EncodedTask(NamedTuple):
    """A task as the kernel takes it."""

    turned: bytes
    starts: list[bytes]
    goals: list[bytes]


class Task:
    """`goals` are patterns, in tiers: a tier is used only if the moves rule out all before it.

    As a rule the goal is the pattern, and its pieces are looked for in the start. But if the start
    hides pieces that the goal asks for, the start is the pattern: what it shows must go home.
    `blanks` are what may hide a sticker of the start. `effort` gives an answer's ergonomics.
    """

    def __init__(
        self,
        start: str,
        goals: list[list[str]],
        moves: MoveSet,
        *,
        free_auf: bool = False,
        blanks: str = ANY,
        effort: Callable[[Algorithm], float] = by_length,
    ) -> None:
        self.moves = moves
        self.free_auf = free_auf
        self._notation, self._puzzle = moves.notation, moves.notation.puzzle
        self._start, self._effort = start, effort
        self._start_is_pattern = False
        self._check_pieces(goals[0][0], blanks)
        self._candidates = self._open_candidates(goals)

    @cached_property
    def encoded(self) -> EncodedTask:
        if self._start_is_pattern:
            abstraction = Abstraction(self._puzzle, self._start)
            starts = [
                abstraction.after(candidate.before.permutation) for candidate in self._candidates
            ]
            cubes = dict.fromkeys(
                permute(candidate.goal, candidate.undo_last_moves) for candidate in self._candidates
            )
            ends = [assignment for cube in cubes for assignment in abstraction.assignments(cube)]
        else:
            # The goals differ only in their colours, so their abstractions agree.
            abstractions = {
                goal: Abstraction(self._puzzle, goal)
                for goal in {candidate.goal for candidate in self._candidates}
            }
            abstraction = abstractions[self._candidates[0].goal]
            pairs = dict.fromkeys(
                (self._turned(candidate), candidate.goal) for candidate in self._candidates
            )
            starts = [
                assignment
                for cube, goal in pairs
                for assignment in abstractions[goal].assignments(cube)
            ]
            ends = [abstraction.after(candidate.undo_last_moves) for candidate in self._candidates]
        if not starts or not ends:
            raise UnsolvableError(_("The start and the goal are not made of the same pieces."))
        return EncodedTask(
            abstraction.turned, list(dict.fromkeys(starts)), list(dict.fromkeys(ends))
        )

    def check_possible(self) -> None:
        """Raises UnsolvableError if the group of the moves proves it. This takes a moment."""
        if self._obstacle:
            raise UnsolvableError([self._obstacle])

    @cached_property
    def _obstacle(self) -> Problem | None:
        problems = (
            self._reachability(candidate).outside_the_group() for candidate in self._candidates
        )
        first = next(problems)
        return first if first and all(problems) else None

    def witness(self) -> bytes | None:
        """Some permutation that does the job, for a task with no rotations and no free AUF."""
        member = self._reachability(self._candidates[0]).witness()
        return invert(member) if member and self._start_is_pattern else member

    def answer(self, turns: Sequence[Move], metric: str) -> Answer | None:
        """Replays what the search found. None if it ends with a U turn that would be free."""
        whole = self._notation.algorithm(turns).permutation
        for candidate in self._candidates:
            if not self._arrives(candidate, compose([whole, candidate.hold])):
                continue
            if self.free_auf and any(
                self._notation.seen_from(m, candidate.hold).letter == "U" for m in last_run(turns)
            ):
                return None
            written = self.moves.spell(turns, candidate.hold)
            if self._arrives(candidate, written.permutation):
                score = self._effort(written)
                length = written.length(metric)
                return Answer(
                    str(written), length, score, str(candidate.before), str(candidate.after)
                )
        given = str(self._notation.algorithm(turns))
        raise VerificationError(SEARCH_MISSED.format(moves=given))

    def is_done_by(self, moves: Algorithm) -> bool:
        """Whether these moves reach the goal, with any AUF written out."""
        return any(self._meets(candidate.goal, moves.permutation) for candidate in self._candidates)

    def _arrives(self, candidate: Candidate, permutation: bytes) -> bool:
        whole = compose([candidate.before.permutation, permutation, candidate.after.permutation])
        return self._meets(candidate.goal, whole)

    def _meets(self, goal: str, permutation: bytes) -> bool:
        end = permute(self._start, permutation)
        return fits(goal, end) if self._start_is_pattern else fits(end, goal)

    def _check_pieces(self, goal: str, blanks: str) -> None:
        """Settles which end is the pattern."""
        problem = Reachability(self._start, goal, self.moves).missing_piece(_GOAL, _START)
        if not problem:
            return
        if set(blanks) & set(self._start):
            self._start = self._start.translate(str.maketrans(blanks, ANY * len(blanks)))
            self._start_is_pattern = True
            reverse = Reachability(goal, self._start, self.moves).missing_piece(_START, _GOAL)
            if not reverse:
                return
            problem = problem if ANY in goal else reverse
        raise UnsolvableError([problem])

    def _open_candidates(self, tiers: list[list[str]]) -> list[Candidate]:
        """The candidates that no stuck piece rules out, to the first tier of goals that has any."""
        free = aufs(self._notation)[: None if self.free_auf else 1]
        stuck: list[tuple[Reachability, int]] = []
        for tier in tiers:
            candidates = [
                Candidate(before, hold, after, goal)
                for goal in tier
                for hold in self.moves.holds
                for before in free
                for after in free
            ]
            still_open = []
            for candidate in candidates:
                reachability = self._reachability(candidate)
                if (place := next(reachability.stuck_places(), None)) is None:
                    still_open.append(candidate)
                else:
                    stuck.append((reachability, place))
            if still_open:
                return still_open
        reachability, place = stuck[0]
        raise UnsolvableError([reachability.why_stuck(place)])

    def _reachability(self, candidate: Candidate) -> Reachability:
        start, goal = self._turned(candidate), permute(candidate.goal, candidate.undo_last_moves)
        ends = (goal, start) if self._start_is_pattern else (start, goal)
        return Reachability(*ends, self.moves)

    def _turned(self, candidate: Candidate) -> str:
        return permute(self._start, candidate.before.permutation)
