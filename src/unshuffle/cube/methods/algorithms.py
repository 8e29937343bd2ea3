"""The algorithm for each case: the user's own, or else that of algorithms.tsv."""

from pathlib import Path
from typing import NamedTuple

from unshuffle.cube.algorithms.cases import rows_of

ALGORITHMS = Path(__file__).with_name("algorithms.tsv")


class OwnAlgorithm(NamedTuple):
    """`table` is the case's set, which for F2L has the slot too, as in "f2l-fr"."""

    table: str
    case: str
    moves: str


Own = tuple[OwnAlgorithm, ...]


def algorithms_for(table: str, own: Own = ()) -> dict[str, str]:
    """By case. An F2L case of the user's has no stock algorithm for any slot, so theirs is used."""
    set_name = table.partition("-")[0]
    replaced = {each.case for each in own if each.table.startswith(set_name)}
    stock = {case: moves for case, moves in rows_of(ALGORITHMS, table) if case not in replaced}
    return stock | {each.case: each.moves for each in reversed(own) if each.table == table}
