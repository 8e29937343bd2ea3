"""The two ways to count moves. A push slides one or more tiles of a row or a column."""

from collections.abc import Iterable
from itertools import groupby, pairwise
from typing import Literal, get_args

from unshuffle.messages import ngettext
from unshuffle.tiles.moves import multi_tile_length

Metric = Literal["single-tile", "multi-tile"]
METRICS = get_args(Metric)


def length_in(metric: Metric, path: str) -> int:
    return multi_tile_length(path) if metric == "multi-tile" else len(path)


def length_in_words(metric: Metric, length: int) -> str:
    if metric == "multi-tile":
        return ngettext("{count:,} multi-tile move", "{count:,} multi-tile moves", length)
    return ngettext("{count:,} move", "{count:,} moves", length)


def moves_in(metric: Metric, path: str) -> list[str]:
    """The path, cut into what the metric counts."""
    return ["".join(run) for letter, run in groupby(path)] if metric == "multi-tile" else list(path)


def path_through(cells: Iterable[int], width: int) -> str:
    """The pushes that take the blank from each of these cells to the next."""
    pushes = []
    for before, after in pairwise(cells):
        down, right = after // width - before // width, after % width - before % width
        pushes.append("D" * down + "U" * -down + "R" * right + "L" * -right)
    return "".join(pushes)
