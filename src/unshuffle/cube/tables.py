"""The tables that `unshuffle tables` lists."""

from unshuffle.engine.table import Recipe

CATALOGUE: tuple[Recipe, ...] = ()
