"""The cube's tables that `unshuffle tables` lists."""

from unshuffle.cube.solvers import metric_search, optimal_tables, two_phase_tables

CATALOGUE = (
    two_phase_tables.SMALL.recipe,
    two_phase_tables.LARGE.recipe,
    *(each.recipe for each in metric_search.SMALL.values()),
    *(each.recipe for each in metric_search.LARGE.values()),
    optimal_tables.SMALL.recipe,
    optimal_tables.LARGE.recipe,
)
