"""What `cube.solve` does when the start or the goal is partly painted."""

import math
from contextlib import suppress

from unshuffle.cube.algorithm import Algorithm, rotations
from unshuffle.cube.checking import legal_pieces
from unshuffle.cube.moves import in_model
from unshuffle.cube.solvers import two_phase
from unshuffle.cube.solvers.tasks import task_for
from unshuffle.cube.state import Cube
from unshuffle.engine.driver import SEARCHING
from unshuffle.solution import Solution
from unshuffle.tracker import Tracker
from unshuffle.twisty.colours import ANY
from unshuffle.twisty.groups import UndecidedError
from unshuffle.twisty.permutations import invert, permute
from unshuffle.twisty.search.answers import Answer, NotFoundError
from unshuffle.twisty.search.finder import MAX_LENGTH, Finder, FindOptions
from unshuffle.twisty.search.task import Task

PROVED = 12
"""With one assignment, a goal this near gets a shortest answer in a second or so."""
INSTANT = 8
"""The depth that is searched first when there is a time limit."""
BRANCHING = 13
"""The branching factor. This many assignments cost the search as much as one more move."""
LAST_RESORT_SECONDS = 10.0


def solve_masked(
    start: Cube, goal: Cube | None, tracker: Tracker, *, faces: str, max_length: int | None
) -> Solution:
    """A shortest answer if the goal is near. Otherwise the two-phase solver makes one cube that
    fits the goal, and any time that was given goes to looking for a shorter way."""
    rotation = _rotation_to(start, goal) if goal else Algorithm()
    task = task_for(start, goal.apply(rotation.inverse()) if goal else "solved", faces)
    longest = MAX_LENGTH if max_length is None else min(max_length, MAX_LENGTH)

    def keep(answer: Answer) -> Solution:
        solution = Solution(moves=f"{answer} {rotation}".strip(), length=answer.length)
        tracker.improve(solution)
        return tracker.stamp(solution)

    def shortest(within: int) -> Solution:
        return keep(Finder(FindOptions(max_length=within)).run(task, tracker).solutions[0])

    assignments = len(task.encoded.starts) * len(task.encoded.goals)
    near = (INSTANT if tracker.time else PROVED) - int(math.log(assignments, BRANCHING))
    with suppress(NotFoundError):
        return shortest(min(longest, max(0, near)))
    tracker.report(SEARCHING)
    if tracker.remaining > 0 and (answer := _by_two_phase(task, faces, tracker)):
        keep(answer)
    best = tracker.best
    if best and best.length <= longest and (max_length is not None or not tracker.time):
        return tracker.stamp(best)
    tracker.time = tracker.time or LAST_RESORT_SECONDS
    try:
        return shortest(min(longest, best.length - 1) if best else longest)
    except NotFoundError as error:
        tracker.report(SEARCHING)
        if best and best.length <= longest:
            return tracker.stamp(best)
        raise tracker.reached(error.message) from None


def _rotation_to(start: Cube, goal: Cube) -> Algorithm:
    """The rotations that end with the cube held as the goal is."""
    for rotation in rotations():
        pairs = zip(start.apply(rotation).scheme, goal.scheme, strict=True)
        if all(ANY in pair or pair[0] == pair[1] for pair in pairs):
            return rotation
    return Algorithm()


def _by_two_phase(task: Task, faces: str, tracker: Tracker) -> Answer | None:
    try:
        witness = task.witness()
    except UndecidedError:
        return None
    if not witness or len(faces) < 5:
        return None
    pieces = legal_pieces(Cube(permute(Cube().colours, invert(witness))))
    effort = two_phase.USUAL if len(faces) == 6 else two_phase.FIVE_FACES
    # Its lower bound is for that one cube, and not for the goal.
    with tracker.for_part(tracker.remaining) as part:
        answers = list(two_phase.answers(pieces, faces, effort, "small", part))
    return task.answer(list(map(in_model, answers[-1])), "stm") if answers else None
