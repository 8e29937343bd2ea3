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
from unshuffle.tiles.goals import GoalLike, check_solvable, destinations, read_puzzle, replay
from unshuffle.tiles.heuristics import HEURISTICS, Heuristic, plain_bound
from unshuffle.tiles.kernels import MAX_CELLS, PUSH_CELLS, PUSH_TILES
from unshuffle.tiles.metrics import METRICS, Metric, length_in, length_in_words
from unshuffle.tiles.moves import NOTATIONS, Notation, multi_tile_length, write_moves
from unshuffle.tiles.optimal import ida_star
from unshuffle.tiles.push_optimal import fits_push_search, push_ida_star
from unshuffle.tiles.push_patterns import group_size
from unshuffle.tiles.reading import Size
from unshuffle.tiles.suboptimal import suboptimal_paths, suboptimal_pushes
from unshuffle.tiles.wildcards import Goal, PartialGoal, tile_homes, unmet_cells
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

    `optimal` and `lower_bound` speak of the metric that was asked for.
    """

    multi_tile_length: int


@dataclass(frozen=True, kw_only=True)
class MultiTileSolution(TilesSolution):
    """An answer in the multi-tile metric, whose record says so."""

    metric: Metric = "multi-tile"

    @property
    def _cost(self) -> int:
        return self.multi_tile_length

    @property
    def _cost_in_words(self) -> str:
        return length_in_words(self.metric, self._cost)


def solve(
    board: BoardLike,
    *,
    size: str | int | Size | None = None,
    goal: GoalLike = "last",
    metric: Metric = "single-tile",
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

    A goal may have `*` for tiles that don't matter. With `metric="multi-tile"`, a push of several
    tiles in a line is one move.

    Up to 16 cells the answer is proved shortest, unless that takes more than `time` (10 s).
    A larger board gets the shortest found in `time` (1 s). With `optimal` there is no time limit
    unless one is given, and an answer without a proof comes in a LimitError. `astar` names a
    heuristic for the textbook search, which stops at `memory` megabytes.
    """
    check_choice("notation", notation, NOTATIONS)
    check_choice("metric", metric, METRICS)
    check_choice("tables", tables, TABLE_CHOICES)
    check_whole("memory", memory, 1, 10**6, OptionError)
    if astar is not None:
        check_choice("astar", astar, HEURISTICS)
    check_flag("optimal", optimal)
    start, end = read_puzzle(board, goal, size)
    if astar and (metric != "single-tile" or isinstance(end, PartialGoal)):
        raise OptionError(_("--astar needs the single-tile metric, and a goal with no *."))
    if time is None and not optimal and not astar:
        time = usual_seconds(end)
    search = SlidingTilesSearch(
        start, end, metric, notation, Tracker(Limits(time, threads, progress, cancel))
    )
    check_solvable(start, end)
    if astar:
        search.by_astar(astar, memory)
    elif not unmet_cells(start, end):
        search.keep("")
    elif is_proved_unasked(end):
        search.by_ida_star(tables)
    elif optimal:
        search.prove_large(tables, memory)
    else:
        search.by_beam_search(max(0.0, search.tracker.remaining))
    return search.answer(must_be_proved=optimal)


def is_proved_unasked(goal: Goal) -> bool:
    """On a small board, or where one table holds all the tiles that matter, or all but one."""
    cells = len(goal.tiles)
    return cells <= PROVED_CELLS or (
        fits_push_search(goal) and len(tile_homes(goal)) <= group_size(cells) + 1
    )


def usual_seconds(goal: Goal) -> float:
    return PROOF_SECONDS if is_proved_unasked(goal) else SUBOPTIMAL_SECONDS


@dataclass
class SlidingTilesSearch:
    """The search for one board's moves. `tracker` keeps the best answer and the lower bound."""

    board: Board
    goal: Goal
    metric: Metric
    notation: Notation
    tracker: Tracker

    @property
    def is_proved(self) -> bool:
        best = self.tracker.best
        return best is not None and best._cost <= self.tracker.lower_bound

    @property
    def single_tile_goal(self) -> Board | None:
        """The goal, if it suits the searches that move one tile at a time and place them all."""
        return self.goal if isinstance(self.goal, Board) and self.metric == "single-tile" else None

    def by_astar(self, heuristic: Heuristic, memory: int) -> None:
        assert self.single_tile_goal
        path = textbook_astar.astar(
            self.board, self.single_tile_goal, heuristic, memory, self.tracker
        )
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
        if goal := self.single_tile_goal:
            paths = ida_star(self.board, goal, tables, tracker)
        else:
            paths = push_ida_star(self.board, self.goal, self.metric, tracker)
        for path in paths:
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
        if self.single_tile_goal and len(self.board.tiles) > MAX_CELLS:
            self.by_astar("linear-conflict", memory)
        elif fits_push_search(self.goal):
            self.by_ida_star(tables)
        else:
            raise self.tracker.reached(
                _(
                    "A proof in the multi-tile metric, or for a goal with *, takes at most"
                    " {cells} cells and {tiles} tiles that matter.",
                    cells=PUSH_CELLS,
                    tiles=PUSH_TILES,
                )
            )

    def by_beam_search(self, seconds: float) -> None:
        board, tracker = self.board, self.tracker
        tracker.lower_bound = max(tracker.lower_bound, plain_bound(board, self.goal, self.metric))
        if goal := self.single_tile_goal:
            homes = destinations(board, goal)
            paths = suboptimal_paths(*board.size, homes, board.blank, tracker, seconds)
        else:
            paths = suboptimal_pushes(board, self.goal, self.metric, tracker, seconds)
        for path in paths:
            self.keep(path)
            if self.is_proved:
                return

    def keep(self, path: str) -> None:
        """Replays a path, and keeps it if it is the shortest so far."""
        board, best = self.board, self.tracker.best
        if isinstance(self.goal, PartialGoal):
            path = self.goal.until_met(board, path)
        if best and best._cost <= length_in(self.metric, path):
            return
        replay(board, path, self.goal)
        moves = write_moves(path, self.notation, board.tiles, board.width)
        kind = MultiTileSolution if self.metric == "multi-tile" else TilesSolution
        self.tracker.improve(
            kind(moves=moves, length=len(path), multi_tile_length=multi_tile_length(path))
        )

    def answer(self, must_be_proved: bool) -> TilesSolution:
        if must_be_proved and not self.is_proved:
            raise self.tracker.reached(_("The time ran out before an answer was proved shortest."))
        assert isinstance(self.tracker.best, TilesSolution)
        return self.tracker.stamp(self.tracker.best)
