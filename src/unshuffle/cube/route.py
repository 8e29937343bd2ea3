"""From one fully painted cube to another by face turns: what to search for, and the replay."""

from unshuffle.cube.algorithm import Algorithm
from unshuffle.cube.checking import check, legal_pieces
from unshuffle.cube.pieces import Pieces, pieces_of
from unshuffle.cube.state import Cube, rotation_between
from unshuffle.errors import Problem, UnsolvableError
from unshuffle.solution import Solution


class Route:
    """Turns that solve `pieces` take the start to the goal, which is solved unless given."""

    def __init__(self, start: Cube, goal: Cube | None) -> None:
        self._start, self._goal = start, goal
        self.pieces, self._rotation = (
            _relative(start, goal) if goal else (legal_pieces(start), Algorithm())
        )

    def replayed(self, turns: Algorithm) -> Solution:
        moves = turns + self._rotation
        reached = self._start.apply(moves)
        if not (reached == self._goal if self._goal else reached.is_solved):
            raise AssertionError(f"{moves} does not solve {self._start}. Please report this.")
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
    problems = [
        Problem(f"In the goal: {each.message}", each.stickers) for each in check(goal).problems
    ]
    raise UnsolvableError(
        problems or f"The goal's centres, {goal.scheme}, are another scheme than {start.scheme}."
    )
