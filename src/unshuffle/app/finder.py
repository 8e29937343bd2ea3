"""The requests of the finder's page."""

from contextlib import suppress

from unshuffle import cube as rubik
from unshuffle.app.cubes import refuse_other_puzzles
from unshuffle.app.plans import plan, playable
from unshuffle.app.puzzles import DEFAULT_PUZZLE, PUZZLES
from unshuffle.app.replies import Work, text
from unshuffle.cube import Algorithm, Cube
from unshuffle.cube.formats.goal_names import goal_named
from unshuffle.cube.model.orientation import ORIENTATION_GOALS
from unshuffle.cube.solvers.tasks import named_goals, orientation_task, task_for
from unshuffle.errors import LimitError, ParseError, UnsolvableError
from unshuffle.solution import Record
from unshuffle.twisty import moves as twisty
from unshuffle.twisty.search.finder import MAX_LENGTH
from unshuffle.twisty.search.movesets import MoveSet
from unshuffle.twisty.search.patterns import painted
from unshuffle.twisty.search.task import Task

YELLOW_UP = "YOGWRB"
"""How cubers hold a last layer, and so how a case is set up."""
SECONDS = 30.0
MEGABYTES = 300
MOST_SHOWN = 100
EVERY_LAYER = "U R F D L B M E S"


def case(text: str, undo: bool) -> Record:
    """The cube that some text gives; or with `undo`, the cube that its moves solve."""
    refuse_other_puzzles(text)
    cube, solved = Cube.parse(text, scheme=YELLOW_UP, size=3), Cube.solved(YELLOW_UP)
    with suppress(ParseError):
        if undo and solved.apply(text) == cube:
            cube = solved.apply(Algorithm.parse(text).inverse())
    return {"cube": cube.colours}


def pattern(cube: str, goal: str) -> Record:
    """The stickers of a goal, which may be a name. If it `orients`, they show only part of it."""
    end = _goal(goal)
    if end in ORIENTATION_GOALS:
        solved = named_goals("solved", _cube(cube), YELLOW_UP)[0][0]
        return {"goal": painted(solved, ORIENTATION_GOALS[str(end)].placed), "orients": True}
    usual = end.colours if isinstance(end, Cube) else named_goals(end, _cube(cube), YELLOW_UP)[0][0]
    return {"goal": usual, "orients": False}


def _cube(colours: str) -> Cube:
    """A Cube takes the stickers of any size, and this page is for the 3x3x3."""
    return Cube(PUZZLES[DEFAULT_PUZZLE].state(colours).colours)


def _goal(goal: str) -> Cube | str:
    return goal_named(goal) or _cube(goal)


def _tasks(start: Cube, end: Cube | str, moves: MoveSet, free_auf: bool) -> list[Task]:
    if end not in ORIENTATION_GOALS:
        return [task_for(start, end, moves, free_auf=free_auf, scheme=YELLOW_UP)]
    paintings = ORIENTATION_GOALS[str(end)].paintings
    return [orientation_task(start, each, moves, free_auf) for each in paintings]


def reaches(
    start: Cube, end: Cube | str, turns: str, whole: twisty.Algorithm, free_auf: bool = False
) -> bool:
    """Whether the moves meet the goal, as a search with these `turns` would take it."""
    try:
        tasks = _tasks(start, end, MoveSet(start.notation, turns), free_auf)
    except (ParseError, UnsolvableError):
        return False
    return any(task.is_done_by(whole) for task in tasks)


def replay(cube: str, goal: str, turns: str, metric: str, free_auf: bool, moves: str) -> Record:
    """An algorithm as it is played, and whether it reaches the goal, in whichever moves."""
    start, end = _cube(cube), _goal(goal)
    whole = playable(moves, start.notation)
    # If `turns` can't reach the goal in its usual hold, the finder accepts it in another.
    is_done = any(reaches(start, end, each, whole, free_auf) for each in (EVERY_LAYER, turns))
    return plan(start, whole, metric=metric, free_auf=free_auf) | {"reaches": is_done}


def find(
    cube: str,
    goal: str,
    turns: str,
    metric: str,
    free_auf: bool,
    max_length: int | None,
    work: Work,
) -> Record:
    cut_short = None
    try:
        found = rubik.find(
            _cube(cube),
            turns,
            _goal(goal),
            all=True,
            max_length=max_length and min(max_length, MAX_LENGTH),
            metric=metric,
            free_auf=free_auf,
            sort="ergonomics",
            scheme=YELLOW_UP,
            memory=MEGABYTES,
            time=SECONDS,
            **work,
        )
    except LimitError as error:
        if not isinstance(error.best, rubik.Findings):
            raise
        found, cut_short = error.best, text(error.message)
    answers = [
        {
            "name": str(each),
            "moves": " ".join(filter(None, (each.auf_before, each.moves, each.auf_after))),
            "length": each.length,
            "ergonomics": each.ergonomics,
        }
        for each in found.solutions[:MOST_SHOWN]
    ]
    return {"answers": answers, "count": len(found.solutions), "cut_short": cut_short}
