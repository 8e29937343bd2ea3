"""The cube's tables that `unshuffle tables` lists."""

from unshuffle.cube import distances, twophase_tables

CATALOGUE = (
    twophase_tables.SMALL.recipe,
    twophase_tables.LARGE.recipe,
    distances.SMALL.recipe,
    distances.LARGE.recipe,
)
