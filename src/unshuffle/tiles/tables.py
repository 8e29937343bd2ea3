"""The tables that `unshuffle tables` lists. Other shapes and goals get theirs when first solved."""

from unshuffle.tiles.patterns import PatternDatabase

CATALOGUE = tuple(
    database.recipe
    for database in (
        PatternDatabase(3, 3, blank=0),
        PatternDatabase(4, 4, blank=0),
        PatternDatabase(4, 4, blank=0, large=True),
        PatternDatabase(5, 5, blank=0),
    )
)
