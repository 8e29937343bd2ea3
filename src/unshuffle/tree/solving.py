"""The solver's strategy: one sure answer first, then shorter ones until the time is up."""

import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import count
from threading import Event
from typing import Literal, get_args

from unshuffle.errors import Problem, UnsolvableError
from unshuffle.limits import Cancel, Limits, OnProgress
from unshuffle.options import check_choice
from unshuffle.solution import Record, Solution
from unshuffle.tiles.short.beam import MEMORY, Beam
from unshuffle.tiles.short.weights import tuned
from unshuffle.tree.board import Board, as_board
from unshuffle.tree.direct import slide_directly
from unshuffle.tree.judging import judge
from unshuffle.tree.obstacles import loose_ends, obstacles
from unshuffle.tree.targets import TUNED, Target, largest_target, near_targets

Method = Literal["beam", "direct"]
CONTEST_SECONDS = 3.0
FIRST_STEPS = 5000
"""Of annealing, for a first target."""
LEAST_SECONDS = 0.04
MOST_TEAMS = 4
"""Searches that share out the threads. The best of a few gains more than one wider beam."""


@dataclass(frozen=True, kw_only=True)
class TreeSolution(Solution):
    """Moves with the judge's `score`. `size` is N; `tree_size` counts the largest tree's tiles."""

    score: int
    size: int
    tree_size: int
    complete: bool


class NoTreeError(UnsolvableError):
    """The tiles can't all be in one tree. `best` makes the largest tree that was found."""

    best: TreeSolution

    def to_dict(self) -> Record:
        return self.best.to_dict() | super().to_dict()


def solve(
    board: Board | str,
    *,
    method: Method = "beam",
    time: float | None = None,
    threads: int | None = None,
    progress: OnProgress | None = None,
    cancel: Cancel | None = None,
) -> TreeSolution:
    """The fewest moves found in `time` (3 s) that join all the tiles in one tree.

    The "direct" method places a few tiles at a time, as a person would, and takes more moves.
    Without a whole tree, the best answer comes as the `best` of an error: a NoTreeError if there
    can be none, and otherwise a LimitError.
    """
    check_choice("method", method, get_args(Method))
    limits = Limits(CONTEST_SECONDS if time is None else time, threads, progress, cancel)
    search = Search(as_board(board), limits)
    search.keep("")
    if not search.best.complete:
        search.run(method)
    return search.answer()


@dataclass
class Search:
    """One solve under way. The best answer is kept in `limits`."""

    board: Board
    limits: Limits
    seeds: Iterator[int] = field(default_factory=count)
    memory: int = MEMORY
    placing_seconds: float = 0.0

    @property
    def has_time(self) -> bool:
        """Whether to begin anything new: direct placement has nothing to show until it ends."""
        return self.limits.remaining > LEAST_SECONDS + 2 * self.placing_seconds

    @property
    def best(self) -> TreeSolution:
        assert isinstance(self.limits.best, TreeSolution)
        return self.limits.best

    def run(self, method: Method) -> None:
        target = self.first_target()
        if target.misfits:
            self.grow_largest_tree(target)
            return
        self.place(target.arrange(self.board.tiles))
        teams = 1 if sys.platform == "emscripten" else min(self.limits.threads, MOST_TEAMS)
        self.limits.threads //= teams
        self.memory //= teams
        with self.rivals(teams - 1, method):
            self.improve(method)

    @contextmanager
    def rivals(self, how_many: int, method: Method) -> Iterator[None]:
        """Runs more searches meanwhile, each with its own targets, and keeps the best answer."""
        limits, stop = self.limits, Event()
        rivals = []
        for number in range(1, how_many + 1):
            own = Limits(None, limits.threads, cancel=stop)
            own.time, own.best = limits.remaining, limits.best
            rivals.append(replace(self, limits=own, seeds=count(number << 32)))
        with ThreadPoolExecutor(MOST_TEAMS) as pool:
            runs = [pool.submit(rival.improve, method) for rival in rivals]
            try:
                yield
            except BaseException:
                stop.set()
                raise
        for rival, run in zip(rivals, runs, strict=True):
            run.result()
            limits.nodes += rival.limits.nodes
            self.keep(rival.best.moves)

    def improve(self, method: Method) -> None:
        while self.has_time:
            seconds = TUNED.share * self.limits.remaining
            targets = near_targets(self.board, self.limits, next(self.seeds), seconds=seconds)
            if not targets[0].misfits:
                (self.slide if method == "beam" else self.place_each)(targets)

    def first_target(self) -> Target:
        """Any tree that the tiles can form, or else the nearest miss."""
        exact = loose_ends(self.board) == 0 and not obstacles(self.board)
        while True:
            [target, *_] = near_targets(
                self.board, self.limits, next(self.seeds), steps=FIRST_STEPS
            )
            if not target.misfits or self.limits.remaining < self.limits.elapsed or not exact:
                return target

    def place_each(self, targets: list[Target]) -> None:
        for target in targets:
            if self.has_time:
                self.place(target.arrange(self.board.tiles))

    def place(self, wanted: list[int]) -> None:
        began = self.limits.elapsed
        self.keep(slide_directly(self.board, wanted, self.limits))
        self.placing_seconds = self.limits.elapsed - began

    def slide(self, targets: list[Target]) -> None:
        board = self.board
        starts = [target.goals for target in targets]
        beam = Beam(board.size, board.size, board.blank, starts, tuned("tree"), self.memory)
        longest = self.best.length - 1 if self.best.complete else board.max_moves
        for moves in beam.shorter(self.limits, self.limits.remaining, longest):
            self.keep(moves)

    def grow_largest_tree(self, miss: Target) -> None:
        board, limits = self.board, self.limits
        tiles = miss.arrange(board.tiles)
        while True:
            seconds = max(limits.remaining / 3, 0.001)
            self.place(largest_target(board.size, tiles, limits, next(self.seeds), seconds))
            if not self.has_time:
                return

    def keep(self, moves: str) -> None:
        """Has the judge replay the moves, up to T of them, and keeps them if they are the best."""
        moves = moves[: self.board.max_moves]
        verdict = judge(self.board, moves)
        if verdict.problems:
            raise RuntimeError(f"A search gave an illegal answer. {verdict}")
        solution = TreeSolution(
            moves=moves,
            length=len(moves),
            score=verdict.score,
            # One move is made only if none won't do. No better bound is known.
            lower_bound=int(verdict.complete and len(moves) == 1),
            size=self.board.size,
            tree_size=verdict.tree_size,
            complete=verdict.complete,
        )
        if not self.limits.best or _merit(solution) > _merit(self.best):
            self.limits.improve(solution)

    def answer(self) -> TreeSolution:
        best = self.limits.stamp(self.best)
        if best.complete:
            return best
        found = f"The largest found has {best.tree_size} of the {len(self.board.tiles) - 1} tiles."
        if reasons := obstacles(self.board):
            error = NoTreeError(map(Problem, ["These tiles can't form one tree.", *reasons, found]))
            error.best = best
            raise error
        raise self.limits.reached(
            f"No whole tree within {self.board.max_moves:,} moves was found in time. {found}"
        )


def _merit(solution: TreeSolution) -> tuple[int, int]:
    """The score; and of two trees that aren't whole and score alike, the one with fewer moves."""
    return solution.score, -solution.length
