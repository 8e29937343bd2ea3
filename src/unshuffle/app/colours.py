"""The requests of the page that compares a first step in every colour."""

from itertools import takewhile

from unshuffle import cube as rubik
from unshuffle.app import finder
from unshuffle.app.plans import plan, playable
from unshuffle.app.puzzles import DEFAULT_PUZZLE, PUZZLES
from unshuffle.app.replies import Work
from unshuffle.cube import Cube
from unshuffle.cube.checking import require_legal
from unshuffle.options import check_choice
from unshuffle.solution import Record
from unshuffle.twisty.colours import read_colour

GOALS = ("cross", "x-cross", "eo-cross", "first-block")


def find(cube: str, goal: str, work: Work) -> Record:
    """For each bottom colour, the easiest of the shortest answers in face turns."""
    found = rubik.find(
        _start(cube, goal),
        goal=goal,
        bottom="any",
        sort="ergonomics",
        memory=finder.MEGABYTES,
        time=finder.SECONDS,
        **work,
    )
    answers = [
        {"bottom": read_colour(str(each.bottom)), "moves": each.moves, "length": each.length}
        for each in found.solutions
    ]
    return {"answers": answers}


def replay(cube: str, goal: str, moves: str) -> Record:
    """An answer as it is played, and whether it reaches the goal in the hold that it opens with."""
    start = _start(cube, goal)
    whole = playable(moves, start.notation)
    hold = start.notation.algorithm(takewhile(lambda move: move.is_rotation, whole))
    turns = start.notation.algorithm(whole.moves[len(hold) :])
    reaches = finder.reaches(start.apply(hold), goal, finder.EVERY_LAYER, turns)
    return plan(start, whole) | {"reaches": reaches}


def _start(cube: str, goal: str) -> Cube:
    check_choice("goal", goal, GOALS)
    start = Cube(PUZZLES[DEFAULT_PUZZLE].state(cube).colours)
    require_legal(start)
    return start
