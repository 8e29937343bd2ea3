"""Random boards: uniform ones, and ones at an exact distance from the goal."""

from collections.abc import Iterator
from random import Random

from unshuffle.errors import LimitError, UnsolvableError
from unshuffle.limits import Cancel, Limits, OnProgress
from unshuffle.messages import _, sentences
from unshuffle.options import check_seed, check_whole
from unshuffle.tiles.board import Board, BoardLike
from unshuffle.tiles.goals import can_reach, read_goal, steps_between
from unshuffle.tiles.moves import exits, random_walk
from unshuffle.tiles.optimal import shortest_path
from unshuffle.tiles.reading import Size, read_size
from unshuffle.tiles.solving import PROOF_SECONDS, PROVED_CELLS
from unshuffle.tracker import Tracker

GREATEST_DEPTHS = {
    (2, 2): 6,
    (2, 3): 21,
    (2, 4): 36,
    (3, 3): 31,
    (2, 5): 55,
    (3, 4): 53,
    (4, 4): 80,
}
"""The published greatest distances from a goal with the blank in a corner."""
MAX_DEPTH = 100_000


def scramble(
    size: str | int | Size = "4x4",
    *,
    goal: BoardLike = "last",
    depth: int | None = None,
    seed: int | None = None,
    time: float | None = None,
    progress: OnProgress | None = None,
    cancel: Cancel | None = None,
) -> Board:
    """A board that can reach the goal. Every such board is equally likely.

    With `depth`, a board whose shortest answer has exactly that many moves. Those are not equally
    likely, and if none is proved within `time` (10 s) this raises LimitError.
    """
    return next(scrambles(size, goal, depth, seed, time, progress, cancel))


def scrambles(
    size: str | int | Size,
    goal: BoardLike,
    depth: int | None,
    seed: int | None,
    time: float | None,
    progress: OnProgress | None = None,
    cancel: Cancel | None = None,
) -> Iterator[Board]:
    """As many as are wanted, from one seed."""
    end = read_goal(goal, read_size(size))
    check_seed(seed)
    if depth is not None:
        _check_depth(depth, end)
    random = Random(seed)
    while True:
        # One thread and the small tables, so that a seed gives the same board everywhere.
        tracker = Tracker(Limits(PROOF_SECONDS if time is None else time, 1, progress, cancel))
        if depth is None:
            yield _uniform(end, random)
        elif len(end.tiles) <= PROVED_CELLS:
            yield _by_hill_climbing(end, depth, random, tracker)
        else:
            yield _by_manhattan_distance(end, depth, random, tracker)


def _check_depth(depth: int, goal: Board) -> None:
    check_whole("depth", depth, 0, MAX_DEPTH)
    width, height = goal.size
    deepest = GREATEST_DEPTHS.get((min(goal.size), max(goal.size)), MAX_DEPTH)
    in_corner = len(exits(goal.blank, width, height)) == 2
    if in_corner and depth > deepest:
        raise UnsolvableError(
            _(
                "No {width}x{height} board needs more than {most} moves.",
                width=width,
                height=height,
                most=deepest,
            )
        )


def _uniform(goal: Board, random: Random) -> Board:
    """Half of all shuffles can be solved, so shuffle until one can."""
    tiles = list(goal.tiles)
    while True:
        random.shuffle(tiles)
        if can_reach(board := Board(tuple(tiles), goal.width), goal):
            return board


def _by_hill_climbing(goal: Board, depth: int, random: Random, tracker: Tracker) -> Board:
    """Takes random walks, and keeps those that end no nearer the goal, by an optimal solve of each.

    Once past `depth`, it steps back along the shortest path, which passes every smaller depth.
    """
    board, path = goal, ""
    while len(path) < depth:
        trial = board.apply(random_walk(board.blank, board.size, random.randint(1, depth), random))
        found = shortest_path(trial, goal, "small", tracker)
        if found is None or tracker.remaining <= 0:
            raise _out_of_time(depth, len(path))
        # Sometimes accepting a board one move nearer escapes a local maximum.
        if len(found) >= len(path) - (random.random() < 0.1):
            board, path = trial, found
    return board.apply(path[: len(path) - depth])


def _by_manhattan_distance(goal: Board, depth: int, random: Random, tracker: Tracker) -> Board:
    """Every move takes a tile farther from home, so the Manhattan distance proves the depth."""
    homes, trail, deepest = list(range(len(goal.tiles))), [goal.blank], 0

    def swap(cell: int, other: int) -> None:
        homes[cell], homes[other] = homes[other], homes[cell]

    while len(trail) <= depth:
        blank = trail[-1]
        outward = [
            cell
            for cell in exits(blank, *goal.size).values()
            if steps_between(blank, homes[cell], goal.width)
            > steps_between(cell, homes[cell], goal.width)
        ]
        if outward:
            trail.append(random.choice(outward))
            swap(blank, trail[-1])
            continue
        deepest = max(deepest, len(trail) - 1)
        tracker.report(_("Scrambling"))
        if tracker.remaining <= 0:
            raise _out_of_time(depth, deepest)
        # A dead end: backtrack, usually a few moves and now and then many.
        for _step in range(min(len(trail) - 1, int(2 * random.paretovariate(1.5)))):
            swap(trail.pop(), trail[-1])
    return Board(tuple(goal.tiles[home] for home in homes), goal.width)


def _out_of_time(depth: int, reached: int) -> LimitError:
    return LimitError(
        sentences(
            _(
                "No board of depth {depth:,} was proved in time; the search got to {reached:,}.",
                depth=depth,
                reached=reached,
            ),
            _("Ask for less depth, or give more time."),
        )
    )
