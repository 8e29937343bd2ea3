"""The large tables' groups of seven and eight tiles, on a board that is quick to build for."""

import pytest

from unshuffle import tiles
from unshuffle.engine import store
from unshuffle.tiles import optimal, patterns


@pytest.fixture
def large_tables_for_3x4(monkeypatch):
    monkeypatch.setitem(
        patterns.PARTITION_MAPS, (3, 4, True), ("aaa aaa aab bbb", "bbb baa aaa aaa")
    )
    optimal._canonical_form.cache_clear()
    yield patterns.PatternDatabase(3, 4, blank=0, large=True)
    store.cache().remove("tiles-3x4-large")
    optimal._canonical_form.cache_clear()


def test_large_groups_give_the_same_lengths_with_less_search(large_tables_for_3x4):
    groups = [[len(group) for group in each] for each in large_tables_for_3x4.partitions]
    assert groups == [[7, 4], [8, 3]]
    # The last is one of the 18 boards that need 53 moves, the most that any does.
    boards = [
        *(tiles.scramble("4x3", seed=seed) for seed in range(200)),
        "0 3 2 1/8 7 6 5/4 11 10 9",
    ]
    small, large = (
        [tiles.solve(board, optimal=True, tables=tables, threads=1) for board in boards]
        for tables in ("small", "large")
    )
    assert [each.length for each in large] == [each.length for each in small]
    assert large[-1].length == 53
    assert sum(each.nodes for each in large) < sum(each.nodes for each in small)
