"""Shortest answers, tasks for the finder and random-state scrambles, for a small puzzle."""

import random
from collections.abc import Iterator

from unshuffle.errors import UnsolvableError, VerificationError
from unshuffle.limits import Limits
from unshuffle.messages import _, ngettext
from unshuffle.options import check_seed
from unshuffle.solution import Solution
from unshuffle.tracker import Tracker
from unshuffle.twisty.checking import verdict_on
from unshuffle.twisty.colours import ANY, GREY
from unshuffle.twisty.moves import Algorithm
from unshuffle.twisty.schemes import every_scheme, group_of, legal_homes
from unshuffle.twisty.search.finder import (
    Finder,
    FindOptions,
)
from unshuffle.twisty.search.movesets import MoveSet
from unshuffle.twisty.search.patterns import Abstraction
from unshuffle.twisty.search.shortest import shortest_search
from unshuffle.twisty.search.task import Task
from unshuffle.twisty.state import State
from unshuffle.twisty.verdict import IllegalStateError
from unshuffle.twisty.words import MISSES_THE_GOAL


def solve_shortest(
    start: State,
    goal: State | None,
    max_length: int | None,
    tracker: Tracker,
    scheme: str | None = None,
) -> Solution:
    """A proved shortest answer in the puzzle's solving turns, replayed."""
    if goal or start.is_partial:
        found = Finder(FindOptions()).run(shortest_task(start, goal, scheme), tracker)
        moves = start.notation.parse(found.moves)
    else:
        moves = shortest_search(start.notation).solve(_homes_of(start), tracker)
        if not start.apply(moves).is_solved:
            raise VerificationError(MISSES_THE_GOAL.format(moves=str(moves), state=str(start)))
    tracker.lower_bound = length = moves.length()
    tracker.improve(solution := Solution(moves=str(moves), length=length))
    if max_length is not None and length > max_length:
        message = ngettext(
            "No answer within {count} move exists.",
            "No answer within {count} moves exists.",
            max_length,
        )
        raise tracker.reached(message)
    return tracker.stamp(solution)


def shortest_task(start: State, goal: State | None, scheme: str | None) -> Task:
    """The solving turns do all that any turns can, but only if the puzzle may end in any hold."""
    puzzle, notation = start.puzzle, start.notation
    if not goal:
        return finder_task(start, None, None, scheme)
    if len(notation.holds) == 1 and not goal.is_partial:
        _check_same_hold(start, goal)
    return Task(
        start.colours,
        [[goal.colours]],
        MoveSet(notation, puzzle.solving_turns, ends_in_any_hold=True),
    )


def finder_task(start: State, goal: State | None, moves: str | None, scheme: str | None) -> Task:
    """Without a `goal`, the task is to be solved in any hold."""
    turns = MoveSet(start.notation, start.puzzle.solving_turns if moves is None else moves)
    if goal:
        return Task(start.colours, [[goal.colours]], turns)
    return Task(start.colours, [solved_goals(start, scheme)], turns, blanks=ANY + GREY)


def _check_same_hold(start: State, goal: State) -> None:
    if not start.is_partial and goal.scheme in start.puzzle.holds(start.scheme)[1:]:
        raise UnsolvableError(
            _(
                "The goal is held another way than the start, and no move turns the whole puzzle."
                " Write it with its faces {faces} in the colours {scheme}.",
                faces=start.puzzle.letters,
                scheme=start.scheme,
            )
        )


def solved_goals(start: State, scheme: str | None = None) -> list[str]:
    """The solved puzzle in each hold. It raises if `start` is fully painted and can't exist.

    A partly painted start may fit several schemes. `scheme` is tried first, then the usual.
    """
    puzzle = start.puzzle
    if not start.is_partial:
        _homes_of(start)
        return list(map(puzzle.solved, puzzle.holds(start.scheme)))
    shown = Abstraction(puzzle, start.colours.replace(GREY, ANY))
    schemes = filter(None, [scheme, *every_scheme(puzzle)])
    fitting = (each for each in schemes if shown.assignments(puzzle.solved(each)))
    return list(map(puzzle.solved, puzzle.holds(next(fitting, start.scheme))))


def scrambles_of(
    solved: State, shortest: int, seed: int | None, limits: Limits
) -> Iterator[Algorithm]:
    """Scrambles to uniformly random states, of those that need `shortest` moves or more."""
    check_seed(seed)
    chance = random.SystemRandom() if seed is None else random.Random(str(seed))

    def draw() -> Algorithm:
        state = group_of(solved.puzzle).random_member(chance)
        scramble = shortest_search(solved.notation).solve(state, Tracker(limits)).inverse()
        if scramble.permutation != state:
            raise VerificationError(
                _("{moves} does not make the state that was drawn.", moves=str(scramble))
            )
        return scramble

    return (scramble for scramble in iter(draw, None) if len(scramble) >= shortest)


def _homes_of(state: State) -> bytes:
    if homes := legal_homes(state.puzzle, state.colours):
        return homes
    raise IllegalStateError(verdict_on(state))
