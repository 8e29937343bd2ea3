"""The tables that `unshuffle tables` lists. Other shapes and goals get theirs when first solved."""

from unshuffle.tiles.patterns import Database

CATALOGUE = tuple(
    database.recipe
    for database in (
        Database(3, 3, blank=0),
        Database(4, 4, blank=0),
        Database(4, 4, blank=0, large=True),
        Database(5, 5, blank=0),
    )
)
