"""Labels: which of several like tiles goes to which of the cells that want one."""

import math
from collections.abc import Sequence
from ctypes import POINTER, c_int32
from itertools import chain

from unshuffle.engine import native
from unshuffle.engine.driver import Job
from unshuffle.messages import _
from unshuffle.tiles.suboptimal.beam import Costs, kernel_costs
from unshuffle.tiles.suboptimal.weights import Weights
from unshuffle.tracker import Tracker
from unshuffle.tree.board import Board
from unshuffle.tree.targets import NO_STEP_LIMIT, Annealing, Target

SWEEPS = 4
"""How often each exchange of two like tiles' goals is tried, for each target."""
TEMPERATURE = 100
"""In the units of the beam's evaluation, where a move is worth about 160."""
KEEP = 1000
"""How many starts the beam gets."""
MOST_TILE_PAIRS = 10_000_000
"""Over all the starts, since a pass of the beam evaluates each pair before it can be stopped."""


class Request(native.Request):
    start = "unshuffle_tree_labels"
    _fields_ = (
        ("annealing", Annealing),
        ("start_count", c_int32),
        ("starts", POINTER(c_int32)),
        ("costs", Costs),
        ("sweeps", c_int32),
        ("keep", c_int32),
    )


def best_labels(
    board: Board,
    targets: Sequence[Target],
    weights: Weights,
    tracker: Tracker,
    seconds: float = math.inf,
) -> list[list[int]]:
    """Starts for the beam, best first, from one target and as many more as there is time for."""
    tiles = native.int32s(board.tiles)
    request = Request(
        annealing=Annealing(board.size, tiles, NO_STEP_LIMIT, seconds, TEMPERATURE, TEMPERATURE),
        start_count=len(targets),
        starts=native.int32s(chain(*(target.goals for target in targets))),
        costs=kernel_costs(weights),
        sweeps=SWEEPS,
        keep=min(KEEP, MOST_TILE_PAIRS // len(board.tiles) ** 2),
    )
    with tracker.for_part(None) as untimed:
        return Job(request, untimed, _("Choosing a tree")).run()
