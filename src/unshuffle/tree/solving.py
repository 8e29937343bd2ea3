"""The solver: direct placement for a first answer, then shorter ones in the time left."""

import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field, replace
from itertools import count
from threading import Event
from typing import Literal, get_args

from unshuffle.engine.driver import STEP_SECONDS
from unshuffle.errors import Problem, UnsolvableError, VerificationError
from unshuffle.limits import Cancel, Limits, OnProgress
from unshuffle.messages import _, message_in, ngettext, sentences
from unshuffle.options import check_choice
from unshuffle.solution import Record, Solution
from unshuffle.tiles.suboptimal.beam import BeamSearch, beam_memory
from unshuffle.tiles.suboptimal.weights import tuned
from unshuffle.tracker import Tracker
from unshuffle.tree.board import Board, as_board
from unshuffle.tree.direct import slide_directly
from unshuffle.tree.judging import judge
from unshuffle.tree.labels import best_labels
from unshuffle.tree.obstacles import loose_ends, obstacles
from unshuffle.tree.targets import TUNED, Target, largest_target, near_targets

Method = Literal["beam", "direct"]
CONTEST_SECONDS = 3.0
FIRST_STEPS = 5000
"""Of annealing, for a first target."""
LEAST_SECONDS = 0.04
LABELS_SHARE = 0.15
"""The most that choosing labels may take, of the time left once the targets are found."""
MOST_PARALLEL_SEARCHES = 4
"""Searches that share out the threads. The best of a few gains more than one wider beam."""


@dataclass(frozen=True, kw_only=True)
class TreeSolution(Solution):
    """Moves with the judge's `score`. `size` is N; `tree_size` counts the largest tree's tiles."""

    score: int
    size: int
    tree_size: int
    complete: bool

    @property
    def _reaches_goal(self) -> bool:
        return self.complete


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
    tracker = Tracker(Limits(CONTEST_SECONDS if time is None else time, threads, progress, cancel))
    search = SlidingTreeSearch(as_board(board), tracker)
    search.keep("")
    if not search.best.complete:
        search.run(method)
    return search.answer()


@dataclass
class SlidingTreeSearch:
    """The search for a tree and for the moves to it. The best answer is kept in `tracker`."""

    board: Board
    tracker: Tracker
    seeds: Iterator[int] = field(default_factory=count)
    memory: int = field(default_factory=beam_memory)
    placing_seconds: float = 0.0

    @property
    def has_time(self) -> bool:
        """Whether to begin anything new: direct placement has nothing to show until it ends."""
        return self.tracker.remaining > LEAST_SECONDS + 2 * self.placing_seconds

    @property
    def best(self) -> TreeSolution:
        assert isinstance(self.tracker.best, TreeSolution)
        return self.tracker.best

    def run(self, method: Method) -> None:
        target = self.first_target()
        if target.misfits:
            self.grow_largest_tree(target)
            return
        self.place(target.arrange(self.board.tiles))
        how_many = min(self.tracker.threads, MOST_PARALLEL_SEARCHES)
        if how_many == 1 or sys.platform == "emscripten":
            self.improve(method)
        else:
            self.improve_in_parallel(how_many, method)

    def improve_in_parallel(self, how_many: int, method: Method) -> None:
        """Runs searches side by side, each with its own targets, while this one keeps the best."""
        tracker, stop, nodes = self.tracker, Event(), self.tracker.nodes
        searches = []
        for number in range(how_many):
            own = Tracker(Limits(None, tracker.threads // how_many, cancel=stop))
            own.time, own.best = tracker.remaining, tracker.best
            seeds = count(number << 32) if number else self.seeds
            searches.append(replace(self, tracker=own, seeds=seeds, memory=self.memory // how_many))

        def gather() -> None:
            tracker.improve(max((search.best for search in (self, *searches)), key=_rank))
            tracker.nodes = nodes + sum(search.tracker.nodes for search in searches)
            tracker.report(_("Searching"))

        pool = ThreadPoolExecutor(how_many)
        try:
            runs = [pool.submit(search.improve, method) for search in searches]
            while wait(runs, STEP_SECONDS).not_done:
                gather()
        finally:
            stop.set()
            pool.shutdown()
            gather()  # after Ctrl-C or a cancel too, so that no search's last answer is lost
        for run in runs:
            run.result()

    def improve(self, method: Method) -> None:
        while self.has_time:
            seconds = TUNED.share * self.tracker.remaining
            targets = near_targets(self.board, self.tracker, next(self.seeds), seconds=seconds)
            if not targets[0].misfits:
                (self.run_beam_search if method == "beam" else self.place_each)(targets)

    def first_target(self) -> Target:
        """Any tree that the tiles can form, or else the one with the fewest misfits."""
        exact = loose_ends(self.board) == 0 and not obstacles(self.board)
        while True:
            target = near_targets(self.board, self.tracker, next(self.seeds), steps=FIRST_STEPS)[0]
            if not target.misfits or self.tracker.remaining < self.tracker.elapsed or not exact:
                return target

    def place_each(self, targets: list[Target]) -> None:
        for target in targets:
            if self.has_time:
                self.place(target.arrange(self.board.tiles))

    def place(self, wanted: list[int]) -> None:
        began = self.tracker.elapsed
        self.keep(slide_directly(self.board, wanted, self.tracker))
        self.placing_seconds = self.tracker.elapsed - began

    def run_beam_search(self, targets: list[Target]) -> None:
        board = self.board
        weights, seconds = tuned("tree"), max(LABELS_SHARE * self.tracker.remaining, 0.001)
        starts = best_labels(board, targets, weights, self.tracker, seconds)
        beam = BeamSearch(board.size, board.size, board.blank, starts, weights, self.memory)
        max_length = self.best.length - 1 if self.best.complete else board.max_moves
        for moves in beam.shorter(self.tracker, self.tracker.remaining, max_length):
            self.keep(moves)

    def grow_largest_tree(self, miss: Target) -> None:
        board, tracker = self.board, self.tracker
        tiles = miss.arrange(board.tiles)
        while True:
            seconds = max(tracker.remaining / 3, 0.001)
            self.place(largest_target(board.size, tiles, tracker, next(self.seeds), seconds))
            if not self.has_time:
                return

    def keep(self, moves: str) -> None:
        """Has the judge replay the moves, up to T of them, and keeps them if they are the best."""
        moves = moves[: self.board.max_moves]
        verdict = judge(self.board, moves)
        if verdict.problems:
            raise VerificationError(
                sentences(_("A search gave an illegal answer."), message_in(verdict.problems[0]))
            )
        solution = TreeSolution(
            moves=moves,
            length=len(moves),
            score=verdict.score,
            # The start is no whole tree, so one move is optimal. No better bound is known.
            lower_bound=int(verdict.complete and len(moves) == 1),
            size=self.board.size,
            tree_size=verdict.tree_size,
            complete=verdict.complete,
        )
        if not self.tracker.best or _rank(solution) > _rank(self.best):
            self.tracker.improve(solution)

    def answer(self) -> TreeSolution:
        best = self.tracker.stamp(self.best)
        if best.complete:
            return best
        found = _(
            "The largest found has {size} of the {tiles} tiles.",
            size=best.tree_size,
            tiles=len(self.board.tiles) - 1,
        )
        if reasons := obstacles(self.board):
            error = NoTreeError(
                map(Problem, [_("These tiles can't form one tree."), *reasons, found])
            )
            error.best = best
            raise error
        cause = ngettext(
            "No whole tree within {count:,} move was found in time.",
            "No whole tree within {count:,} moves was found in time.",
            self.board.max_moves,
        )
        raise self.tracker.reached(sentences(cause, found))


def _rank(solution: TreeSolution) -> tuple[int, int]:
    """The score; and of two trees that aren't whole and score alike, the one with fewer moves."""
    return solution.score, -solution.length
