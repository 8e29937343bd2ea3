"""The cube's tables that `unshuffle tables` lists."""

from unshuffle.cube.solvers import optimal_tables, two_phase_tables

CATALOGUE = (
    two_phase_tables.SMALL.recipe,
    two_phase_tables.LARGE.recipe,
    optimal_tables.SMALL.recipe,
    optimal_tables.LARGE.recipe,
)
