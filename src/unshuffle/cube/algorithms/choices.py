"""Searches that have a choice of axis, or of the colour on the bottom and the side in front."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from unshuffle.cube.algorithms.ergonomics import effort
from unshuffle.cube.model.geometry import FACES, THREE
from unshuffle.cube.model.goals import GOALS
from unshuffle.cube.model.notation import NOTATION
from unshuffle.cube.model.orientation import ORIENTATION_GOALS
from unshuffle.cube.solvers.tasks import orientation_task, task_for
from unshuffle.cube.state import Cube
from unshuffle.errors import LimitError, OptionError, UnsolvableError
from unshuffle.messages import _, english
from unshuffle.text import plain
from unshuffle.tracker import Tracker
from unshuffle.twisty.colours import COLOUR_NAMES, COLOURS, read_colour
from unshuffle.twisty.goals import Goal
from unshuffle.twisty.moves import Algorithm
from unshuffle.twisty.permutations import invert
from unshuffle.twisty.search.answers import Answer, Findings, NotFoundError
from unshuffle.twisty.search.finder import Finder, FindOptions
from unshuffle.twisty.search.movesets import MoveSet
from unshuffle.twisty.search.task import Task


class Choice(NamedTuple):
    """One way to meet the goal: turn the cube by `rotation`, and then do the task."""

    rotation: Algorithm
    task: Callable[[], Task]


def read_bottoms(given: str | Iterable[str]) -> list[str]:
    """The letters of "any", of "white, yellow", or of a list of colours."""
    is_list = isinstance(given, Iterable) and not isinstance(given, str)
    names = list(given) if is_list else plain(str(given)).replace(",", " ").split()
    if [str(name).lower() for name in names] == ["any"]:
        return list(COLOURS)
    return list(dict.fromkeys(map(read_colour, names or [""])))


def choices_for(
    start: Cube, name: str, moves: MoveSet, bottom: str | None, *, free_auf: bool, scheme: str
) -> list[Choice]:
    """Those that differ. With no `bottom` the cube stays as it is held."""
    choices: dict[object, Choice] = {}
    for rotation in _rotations_for(start, bottom):
        held, undone = start.apply(rotation), invert(rotation.permutation)
        turns = frozenset(NOTATION.seen_from(move, undone) for move in moves.turns)
        if name in ORIENTATION_GOALS:
            for painting in ORIENTATION_GOALS[name].paintings:
                task = partial(orientation_task, held, painting, moves, free_auf, effort)
                goal = Goal.of(THREE, painting).after(undone)
                choices.setdefault((goal, turns), Choice(rotation, task))
        else:
            task = partial(
                task_for, held, name, moves, free_auf=free_auf, scheme=scheme, effort=effort
            )
            goal = Goal.solving(THREE, GOALS[name]).after(undone)
            choices.setdefault((goal, turns), Choice(rotation, task))
    return list(choices.values())


def _rotations_for(start: Cube, bottom: str | None) -> list[Algorithm]:
    if bottom is None:
        return [NOTATION.algorithm()]
    down = THREE.piece("D")[0]
    holds = NOTATION.holds.values()
    rotations = [each for each in holds if start.colours[each.permutation[down]] == bottom]
    if len(rotations) != len(holds) // len(FACES):
        message = _("To go on the bottom, {colour} must be the colour of just one centre.")
        raise OptionError(message.format(colour=COLOUR_NAMES[bottom]))
    return rotations


def best_of_each(
    groups: dict[str | None, list[Choice]], options: FindOptions, tracker: Tracker
) -> Findings:
    """For each bottom colour, the answers of its best choices. One that has none is left out."""
    finder = Finder(options)
    answers: list[Answer] = []
    misses: list[UnsolvableError | NotFoundError] = []
    for bottom, choices in groups.items():
        found: list[Answer] = []
        for choice in choices:
            try:
                found += _answers(finder, choice, bottom, tracker)
            except UnsolvableError as error:
                misses.append(error)
            except LimitError as error:
                if not (isinstance(error, NotFoundError) and _rules_out_all(error, options)):
                    raise _cut_short(answers, options, tracker) from None
                misses.append(error)
        answers += _wanted(found, options)
    if not answers:
        raise max(misses, key=lambda miss: isinstance(miss, NotFoundError))
    tracker.lower_bound = min(each.length for each in answers)
    return tracker.stamp(_findings(answers, options))


def _answers(finder: Finder, choice: Choice, bottom: str | None, tracker: Tracker) -> list[Answer]:
    with tracker.for_part(tracker.time and max(0.0, tracker.remaining)) as part:
        found = finder.run(choice.task(), part).solutions
    if bottom is None:
        return list(found)
    colour, rotation = english(COLOUR_NAMES[bottom]), str(choice.rotation)
    return [
        replace(each, moves=f"{rotation} {each.moves}".strip(), bottom=colour) for each in found
    ]


def _rules_out_all(error: NotFoundError, options: FindOptions) -> bool:
    return error.lower_bound > options.longest(None)


def _cut_short(answers: list[Answer], options: FindOptions, tracker: Tracker) -> LimitError:
    """The colour in hand is left out, since another of its choices might have been shorter."""
    if tracker.limits.cancel and tracker.limits.cancel.is_set():
        message = _("Cancelled.")
    else:
        message = _("A limit came before every axis and colour was searched.")
    if answers:
        return LimitError(message, tracker.stamp(_findings(answers, options)))
    return NotFoundError(message, 0)


def _wanted(found: list[Answer], options: FindOptions) -> list[Answer]:
    longest = options.longest(min((each.length for each in found), default=None))
    kept = _in_order([each for each in dict.fromkeys(found) if each.length <= longest], options)
    return kept if options.all else kept[:1]


def _in_order(answers: list[Answer], options: FindOptions) -> list[Answer]:
    return sorted(answers, key=attrgetter(options.sort, "length", "ergonomics"))


def _findings(answers: list[Answer], options: FindOptions) -> Findings:
    first, *_others = ordered = tuple(_in_order(answers, options))
    return Findings(moves=first.moves, length=first.length, solutions=ordered)
