"""All that can be asked of a small twisty puzzle: check, solve, scramble and find."""

from collections.abc import Iterator
from typing import ClassVar, Generic, cast

from unshuffle.engine.store import TABLE_CHOICES
from unshuffle.errors import OptionError, within
from unshuffle.limits import Cancel, Limits, OnProgress
from unshuffle.options import check_callback, check_choice, check_whole
from unshuffle.solution import Solution
from unshuffle.tracker import Tracker
from unshuffle.twisty.checking import verdict_on
from unshuffle.twisty.colours import read_scheme
from unshuffle.twisty.corrections import StateT
from unshuffle.twisty.moves import Algorithm
from unshuffle.twisty.search.answers import Findings
from unshuffle.twisty.search.finder import (
    DEFAULT_MEMORY,
    DEFAULT_TIME,
    MAX_LENGTH,
    Finder,
    FindOptions,
    OnAnswer,
)
from unshuffle.twisty.solving import finder_task, scrambles_of, solve_shortest
from unshuffle.twisty.state import says_solved
from unshuffle.twisty.verdict import Verdict
from unshuffle.twisty.words import THE_GOAL


class Solver(Generic[StateT]):
    """A subclass names a puzzle's state, and its module exports the class methods as functions.

    The pieces must all differ, and fit the masked search: 12 edges, 8 corners and 6 centres.
    """

    STATE: type[StateT]
    SHORTEST_SCRAMBLE: ClassVar[int]
    """The WCA draws a scramble again if its state can be solved in fewer moves."""

    @classmethod
    def check(
        cls,
        puzzle: str | StateT,
        *,
        scheme: str | None = None,
        form: str | None = None,
        order: str | None = None,
    ) -> Verdict[StateT]:
        """Gives every reason why a puzzle can't exist, and the likeliest corrections.

        Any colour scheme passes, unless `scheme` demands one. The puzzle may be held any way.
        """
        state = cls._read(puzzle, scheme, form, order)
        return verdict_on(state, cls._scheme(scheme))

    @classmethod
    def solve(
        cls,
        puzzle: str | StateT,
        *,
        goal: str | StateT | None = None,
        max_length: int | None = None,
        scheme: str | None = None,
        form: str | None = None,
        order: str | None = None,
        time: float | None = None,
        threads: int | None = None,
        tables: str = "auto",
        progress: OnProgress | None = None,
        cancel: Cancel | None = None,
    ) -> Solution:
        """The fewest moves that solve a puzzle as it is held, or that take it to `goal`.

        `scheme`, `form` and `order` are as in `parse`. Its one table is small, whatever `tables`.

        Raises ParseError, UnsolvableError or LimitError.
        """
        check_choice("tables", tables, TABLE_CHOICES)
        if max_length is not None:
            check_whole("max_length", max_length, 0, MAX_LENGTH, OptionError)
        tracker = Tracker(Limits(time, threads, progress, cancel))
        start = cls._read(puzzle, scheme, form, order)
        return solve_shortest(
            start,
            cls._read_goal(goal, start, scheme, order),
            max_length,
            tracker,
            cls._scheme(scheme),
        )

    @classmethod
    def find(
        cls,
        puzzle: str | StateT,
        moves: str | None = None,
        goal: str | StateT | None = None,
        *,
        all: bool = False,
        max_length: int | None = None,
        extra: int | None = None,
        scheme: str | None = None,
        form: str | None = None,
        order: str | None = None,
        memory: int = DEFAULT_MEMORY,
        time: float | None = DEFAULT_TIME,
        threads: int | None = 1,
        progress: OnProgress | None = None,
        cancel: Cancel | None = None,
        on_answer: OnAnswer | None = None,
    ) -> Findings:
        """Finds a shortest way from `puzzle` to `goal` that uses only `moves`, by default all.

        Either may have `*` for stickers that don't matter. The other keywords are `cube.find`'s.
        """
        tracker = Tracker(Limits(time, threads, progress, cancel))
        check_callback("on_answer", on_answer)
        options = FindOptions(all, max_length, extra, memory=memory)
        start = cls._read(puzzle, scheme, form, order)
        task = finder_task(
            start, cls._read_goal(goal, start, scheme, order), moves, cls._scheme(scheme)
        )
        return Finder(options).run(task, tracker, on_answer)

    @classmethod
    def scrambles(
        cls,
        seed: int | None = None,
        *,
        progress: OnProgress | None = None,
        cancel: Cancel | None = None,
    ) -> Iterator[Algorithm]:
        """Scrambles without end. One seed gives the same ones."""
        limits = Limits(None, None, progress, cancel)
        return scrambles_of(cls.STATE.solved(), cls.SHORTEST_SCRAMBLE, seed, limits)

    @classmethod
    def scramble(
        cls,
        seed: int | None = None,
        *,
        progress: OnProgress | None = None,
        cancel: Cancel | None = None,
    ) -> Algorithm:
        """Moves that take a solved puzzle to a uniformly random one that the WCA would allow."""
        return next(cls.scrambles(seed, progress=progress, cancel=cancel))

    @classmethod
    def _scheme(cls, text: str | None) -> str | None:
        return None if text is None else read_scheme(cls.STATE.NOTATION.puzzle, text)

    @classmethod
    def _read(
        cls, puzzle: str | StateT, scheme: str | None, form: str | None, order: str | None
    ) -> StateT:
        if isinstance(puzzle, cls.STATE):
            return puzzle
        return cls.STATE.parse(cast(str, puzzle), scheme=scheme, form=form, order=order)

    @classmethod
    def _read_goal(
        cls, goal: str | StateT | None, start: StateT, scheme: str | None, order: str | None
    ) -> StateT | None:
        with within(THE_GOAL):
            if goal is None or says_solved(goal):
                return None
            return cls._read(goal, scheme or start.scheme, None, order)
