"""The weights of the beam's evaluation function, which `benchmarks/tune_beam.py` fits.

It adds up a cost for each tile's displacement from its goal cell, for each linear conflict, for the
order of every two tiles, and for the headings of each pair of adjacent cells. A heading is a
displacement, clipped to `REACH`.
"""

import json
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path

FILE = Path(__file__).with_name("weights.json")

BEAM_SIDE = 16
"""The longest side of a board in the beam."""
NEIGHBOUR_OFFSETS = ((1, 0), (0, 1), (1, 1), (-1, 1))
"""From a cell to the neighbours that it is paired with."""
REACH = 2
DISPLACEMENTS = tuple((dx, dy) for dy, dx in product(range(-REACH, REACH + 1), repeat=2))
BLANK, WALL = len(DISPLACEMENTS), len(DISPLACEMENTS) + 1
HEADINGS = len(DISPLACEMENTS) + 2
ORDER_REACH = 4
"""The offset from one tile's goal cell to another's is clipped to this."""


@dataclass(frozen=True, eq=False)
class Weights:
    """The costs as kernels/api.h lays them out.

    Boards with the blank in one cell may take `quota_factor` times their even share of the beam.
    """

    quota_factor: float
    conflict: int
    orders: list[int]
    distances: list[int]
    pairs: list[list[int]]


@cache
def tuned(name: str) -> Weights:
    """The weights for "numbered" boards, or for the "tree" puzzle, whose tiles start near home."""
    return Weights(**json.loads(FILE.read_text())[name])
