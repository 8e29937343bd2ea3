"""The tables that `unshuffle tables` lists. Other shapes and goals get theirs when first solved."""

from unshuffle.tiles.patterns import PatternDatabase
from unshuffle.tiles.push_patterns import PushDatabase

CATALOGUE = tuple(
    database.recipe
    for database in (
        PatternDatabase(3, 3, blank=0),
        PatternDatabase(4, 4, blank=0),
        PatternDatabase(4, 4, blank=0, large=True),
        PatternDatabase(5, 5, blank=0),
        PushDatabase(4, 4, tuple(range(1, 16)), 0, "multi-tile"),
    )
)
