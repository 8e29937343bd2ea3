"""Chooses a search for a board, and replays what it finds."""

from dataclasses import dataclass

from unshuffle.engine.store import TABLE_CHOICES
from unshuffle.errors import OptionError
from unshuffle.limits import Cancel, Limits, OnProgress
from unshuffle.messages import _
from unshuffle.options import check_choice, check_flag, check_whole
from unshuffle.solution import Solution
from unshuffle.tiles import astar as textbook_astar
from unshuffle.tiles.board import Board, BoardLike
from unshuffle.tiles.goals import check_solvable, destinations, read_puzzle, replay
from unshuffle.tiles.heuristics import HEURISTICS, Heuristic, homes_of, linear_conflict
from unshuffle.tiles.kernels import MAX_CELLS
from unshuffle.tiles.moves import NOTATIONS, Notation, multi_tile_length, write_moves
from unshuffle.tiles.optimal import ida_star
from unshuffle.tiles.reading import Size
from unshuffle.tiles.suboptimal import suboptimal_paths
from unshuffle.tracker import Tracker

PROVED_CELLS = 16
"""Boards up to this size get a proof without being asked."""
PROOF_SECONDS = 10.0
SUBOPTIMAL_SECONDS = 1.0
EASY_SECONDS = 0.1
"""An iteration of IDA* that ends within this isn't followed by a beam search."""
MAX_BEAM_SECONDS = 20.0


@dataclass(frozen=True, kw_only=True)
class TilesSolution(Solution):
    """`length` counts each tile that slides; `multi_tile_length` counts a push of several as one.

    `optimal` and `lower_bound` speak of `length`.
    """

    multi_tile_length: int


def solve(
    board: BoardLike,
    *,
    size: str | int | Size | None = None,
    goal: BoardLike = "last",
    optimal: bool = False,
    notation: Notation = "blank",
    astar: Heuristic | None = None,
    memory: int = textbook_astar.MEMORY,
    time: float | None = None,
    threads: int | None = None,
    tables: str = "auto",
    progress: OnProgress | None = None,
    cancel: Cancel | None = None,
) -> TilesSolution:
    """Moves that take a board to its goal: "last", "first", "snail" or another board.

    Up to 16 cells the answer is proved shortest, unless that takes more than `time` (10 s).
    A larger board gets the shortest found in `time` (1 s). With `optimal` there is no time limit
    unless one is given, and an answer without a proof comes in a LimitError. `astar` names a
    heuristic for the textbook search, which stops at `memory` megabytes.
    """
    check_choice("notation", notation, NOTATIONS)
    check_choice("tables", tables, TABLE_CHOICES)
    check_whole("memory", memory, 1, 10**6, OptionError)
    if astar is not None:
        check_choice("astar", astar, HEURISTICS)
    check_flag("optimal", optimal)
    start, end = read_puzzle(board, goal, size)
    if time is None and not optimal and not astar:
        time = usual_seconds(start)
    search = SlidingTilesSearch(
        start, end, notation, Tracker(Limits(time, threads, progress, cancel))
    )
    check_solvable(start, end)
    if astar:
        search.by_astar(astar, memory)
    elif start == end:
        search.keep("")
    elif len(start.tiles) <= PROVED_CELLS:
        search.by_ida_star(tables)
    elif optimal:
        search.prove_large(tables, memory)
    else:
        search.by_beam_search(max(0.0, search.tracker.remaining))
    return search.answer(must_be_proved=optimal)


def usual_seconds(board: Board) -> float:
    return PROOF_SECONDS if len(board.tiles) <= PROVED_CELLS else SUBOPTIMAL_SECONDS


@dataclass
class SlidingTilesSearch:
    """The search for one board's moves. `tracker` keeps the best answer and the lower bound."""

    board: Board
    goal: Board
    notation: Notation
    tracker: Tracker

    @property
    def is_proved(self) -> bool:
        best = self.tracker.best
        return best is not None and best.length <= self.tracker.lower_bound

    def by_astar(self, heuristic: Heuristic, memory: int) -> None:
        path = textbook_astar.astar(self.board, self.goal, heuristic, memory, self.tracker)
        if path is not None:
            self.keep(path)

    def by_ida_star(self, tables: str) -> None:
        """IDA*, with a beam search after each iteration, for a quarter of the time that it took.

        A limit then has an answer to fall back on. And if that answer is shortest, the bound
        proves it so without the last iteration, which is the longest by far.
        """
        tracker = self.tracker
        easy = min(EASY_SECONDS, tracker.remaining / 20)
        began = tracker.elapsed
        for path in ida_star(self.board, self.goal, tables, tracker):
            taken = tracker.elapsed - began
            if path is not None:
                self.keep(path)
            elif not self.is_proved and taken > easy:
                self.by_beam_search(min(taken / 4, MAX_BEAM_SECONDS))
            if self.is_proved:
                return
            began = tracker.elapsed
        if not tracker.best:
            self.by_beam_search(0)

    def prove_large(self, tables: str, memory: int) -> None:
        """An answer comes first, since there may be tables to build and hours to wait."""
        self.by_beam_search(EASY_SECONDS)
        if self.is_proved:
            return
        if len(self.board.tiles) <= MAX_CELLS:
            self.by_ida_star(tables)
        else:
            self.by_astar("linear-conflict", memory)

    def by_beam_search(self, seconds: float) -> None:
        board, tracker = self.board, self.tracker
        bound = linear_conflict(homes_of(board, self.goal), board.width)
        tracker.lower_bound = max(tracker.lower_bound, bound)
        homes = destinations(board, self.goal)
        for path in suboptimal_paths(*board.size, homes, board.blank, tracker, seconds):
            self.keep(path)
            if self.is_proved:
                return

    def keep(self, path: str) -> None:
        """Replays a path, and keeps it if it is the shortest so far."""
        board, best = self.board, self.tracker.best
        if best and best.length <= len(path):
            return
        replay(board, path, self.goal)
        moves = write_moves(path, self.notation, board.tiles, board.width)
        self.tracker.improve(
            TilesSolution(moves=moves, length=len(path), multi_tile_length=multi_tile_length(path))
        )

    def answer(self, must_be_proved: bool) -> TilesSolution:
        if must_be_proved and not self.is_proved:
            raise self.tracker.reached(_("The time ran out before an answer was proved shortest."))
        assert isinstance(self.tracker.best, TilesSolution)
        return self.tracker.stamp(self.tracker.best)
