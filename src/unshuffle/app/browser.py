"""What the static site's worker calls, under Pyodide."""

from unshuffle import cube
from unshuffle.app.api import serve
from unshuffle.cube.solvers.two_phase_tables import SMALL
from unshuffle.engine.background import BackgroundBuild
from unshuffle.engine.store import cache

__all__ = ["build_a_step", "plan_builds", "serve", "warm_up"]


def plan_builds() -> None:
    """The two-phase table takes seconds to build here, so no answer is to wait for it."""
    if not cache().has(SMALL.recipe):
        cache().in_background[SMALL.recipe] = BackgroundBuild(SMALL.recipe, SMALL.job)


def warm_up() -> None:
    """Loads all that a solution needs, while the visitor is still looking at their cube."""
    cube.solve("R U", tables="small")


def build_a_step() -> bool:
    """Returns whether there is more to do."""
    return cache().build_a_step()
