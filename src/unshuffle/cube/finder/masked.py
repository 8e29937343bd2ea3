"""What `cube.solve` does when the start or the goal is partly painted."""

import math
from contextlib import suppress

from unshuffle.cube import twophase
from unshuffle.cube.algorithm import Algorithm, rotations
from unshuffle.cube.checking import legal_pieces
from unshuffle.cube.colours import ANY
from unshuffle.cube.finder.answers import Answer, NotFoundError
from unshuffle.cube.finder.groups import UndecidedError
from unshuffle.cube.finder.movesets import MoveSet
from unshuffle.cube.finder.search import MAX_LENGTH, Finder, Wishes
from unshuffle.cube.finder.task import Task
from unshuffle.cube.geometry import invert, permute
from unshuffle.cube.state import Cube
from unshuffle.limits import Limits
from unshuffle.solution import Solution

PROVED = 12
"""A goal with one reading gets a shortest answer if it is this near, in a second or so."""
INSTANT = 8
"""What is tried first when the clock is running."""
BRANCHING = 13
"""How many times longer each further move makes the search, as that many readings also do."""
LAST_RESORT_SECONDS = 10.0


def solve_masked(
    start: Cube, goal: Cube | None, limits: Limits, *, faces: str, max_length: int | None
) -> Solution:
    """A shortest answer if the goal is near. Otherwise the two-phase solver makes one cube that
    fits the goal, and any time that was given goes to looking for a shorter way."""
    rotation = _rotation_to(start, goal) if goal else Algorithm()
    task = Task(start, goal.apply(rotation.inverse()) if goal else "solved", MoveSet(faces))
    longest = MAX_LENGTH if max_length is None else min(max_length, MAX_LENGTH)

    def keep(answer: Answer) -> Solution:
        solution = Solution(moves=f"{answer} {rotation}".strip(), length=answer.length)
        limits.improve(solution)
        return limits.stamp(solution)

    def shortest(within: int) -> Solution:
        return keep(Finder(Wishes(max_length=within)).run(task, limits).solutions[0])

    readings = len(task.ends.starts) * len(task.ends.goals)
    near = (INSTANT if limits.time else PROVED) - int(math.log(readings, BRANCHING))
    with suppress(NotFoundError):
        return shortest(min(longest, max(0, near)))
    limits.report("Searching")
    if limits.remaining > 0 and (answer := _by_two_phase(task, faces, limits)):
        keep(answer)
    best = limits.best
    if best and best.length <= longest and (max_length is not None or not limits.time):
        return limits.stamp(best)
    limits.time = limits.time or LAST_RESORT_SECONDS
    try:
        return shortest(min(longest, best.length - 1) if best else longest)
    except NotFoundError as error:
        limits.report("Searching")
        if best and best.length <= longest:
            return limits.stamp(best)
        raise limits.reached(str(error)) from None


def _rotation_to(start: Cube, goal: Cube) -> Algorithm:
    """The rotations that end with the cube held as the goal is."""
    for rotation in rotations():
        pairs = zip(start.apply(rotation).scheme, goal.scheme, strict=True)
        if all(ANY in pair or pair[0] == pair[1] for pair in pairs):
            return rotation
    return Algorithm()


def _by_two_phase(task: Task, faces: str, limits: Limits) -> Answer | None:
    try:
        witness = task.witness()
    except UndecidedError:
        return None
    if not witness or len(faces) < 5:
        return None
    pieces = legal_pieces(Cube(permute(Cube().colours, invert(witness))))
    effort = twophase.USUAL if len(faces) == 6 else twophase.FIVE_FACES
    # Its lower bound is for that one cube, and not for the goal.
    bound = limits.lower_bound
    try:
        answers = list(twophase.answers(pieces, faces, effort, "small", limits))
    finally:
        limits.lower_bound = bound
    return task.answer(answers[-1].moves, "stm") if answers else None
