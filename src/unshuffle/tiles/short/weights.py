"""The weights of the beam's value. `benchmarks/tune_beam.py` fits them and writes weights.json.

A board's value adds up a cost for each tile's way home, for each linear conflict, and for the
headings of each pair of nearby cells. A heading is a tile's way home, cut off at `REACH`.
"""

import json
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path

FILE = Path(__file__).with_name("weights.json")

SIDE = 16
"""The longest side of a board in the beam."""
OFFSETS = ((1, 0), (0, 1), (1, 1), (-1, 1))
"""From a cell to the neighbours that it is paired with."""
REACH = 2
WAYS = tuple((dx, dy) for dy, dx in product(range(-REACH, REACH + 1), repeat=2))
BLANK, WALL = len(WAYS), len(WAYS) + 1
HEADINGS = len(WAYS) + 2


@dataclass(frozen=True, eq=False)
class Weights:
    """The costs as kernels/api.h lays them out, and how the beam is shared out."""

    crowding: float
    conflict: int
    away: list[int]
    pairs: list[list[int]]


@cache
def tuned(name: str) -> Weights:
    """The weights for "numbered" boards, or for the "tree" puzzle, whose tiles start near home."""
    return Weights(**json.loads(FILE.read_text())[name])
