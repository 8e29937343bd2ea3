"""What the two-phase and optimal methods share: the problem instance, its replay and the result."""

from dataclasses import dataclass

from unshuffle.cube.algorithm import Algorithm
from unshuffle.cube.checking import check, in_the_goal, legal_pieces
from unshuffle.cube.model.geometry import FACES
from unshuffle.cube.model.pieces import Pieces, pieces_of
from unshuffle.cube.state import Cube, rotation_between
from unshuffle.errors import ParseError, UnsolvableError, VerificationError
from unshuffle.messages import _, ngettext
from unshuffle.options import check_choice
from unshuffle.solution import Record, Solution
from unshuffle.text import plain
from unshuffle.tracker import Tracker
from unshuffle.twisty.words import MISSES_THE_GOAL

MAX_LENGTH = 1000


@dataclass(frozen=True, kw_only=True)
class ShortestSolutions(Solution):
    """A shortest solution, and in `solutions` the moves of every one."""

    solutions: tuple[str, ...]

    def to_dict(self) -> Record:
        listed = [{"moves": moves, "length": self.length} for moves in self.solutions]
        return super().to_dict() | {"solutions": listed}


class Instance:
    """A start and a goal, reduced to one cube: turns that solve `pieces` take one to the other."""

    def __init__(self, start: Cube, goal: Cube | None) -> None:
        self._start, self._goal = start, goal
        self.pieces, self._rotation = (
            _relative(start, goal) if goal else (legal_pieces(start), Algorithm())
        )

    def replayed(self, turns: Algorithm) -> Solution:
        moves = turns + self._rotation
        reached = self._start.apply(moves)
        if not (reached == self._goal if self._goal else reached.is_solved):
            raise VerificationError(
                MISSES_THE_GOAL.format(moves=str(moves), state=str(self._start))
            )
        return Solution(moves=str(moves), length=len(turns))


def _relative(start: Cube, goal: Cube) -> tuple[Pieces, Algorithm]:
    """The cube to solve instead, and the rotations that end with it held as the goal is."""
    rotation = rotation_between(start.scheme, goal.scheme)
    own = pieces_of(start.colours)
    wanted = pieces_of(goal.apply((rotation or Algorithm()).inverse()).colours)
    # Two cubes with the same twisted corner can reach each other, though neither can be solved.
    if rotation is not None and own and wanted and (pieces := own.relative_to(wanted)).is_legal:
        return pieces, rotation
    legal_pieces(start)
    if problems := check(goal).problems:
        raise UnsolvableError(map(in_the_goal, problems))
    message = _("The goal's centres, {goal}, are another scheme than {start}.")
    raise UnsolvableError(message.format(goal=goal.scheme, start=start.scheme))


def faces_without(face: str | None, cube: Cube) -> str:
    if face is None:
        return FACES
    face = plain(face).strip().upper()
    check_choice("without", face, tuple(FACES))
    if cube.size == 2 and face in cube.puzzle.solving_turns:
        raise ParseError(_("A 2x2x2 is solved with R, U and F. For other moves, use cube find."))
    return FACES.replace(face, "")


def best_within(max_length: int | None, tracker: Tracker) -> Solution:
    best = tracker.best
    if best and (max_length is None or best.length <= max_length):
        return tracker.stamp(best)
    if max_length is None:
        raise tracker.reached(_("No answer was found in the time given."))
    if tracker.lower_bound > max_length:
        message = ngettext(
            "No answer within {count} move exists.",
            "No answer within {count} moves exists.",
            max_length,
        )
    elif tracker.time and tracker.elapsed > tracker.time / 2:  # a big cube's search may end early
        message = ngettext(
            "No answer within {count} move was found in {seconds:g} s.",
            "No answer within {count} moves was found in {seconds:g} s.",
            max_length,
            seconds=tracker.time,
        )
    else:
        message = ngettext(
            "No answer within {count} move was found.",
            "No answer within {count} moves was found.",
            max_length,
        )
    raise tracker.reached(message)
