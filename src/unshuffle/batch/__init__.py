"""Many puzzles on any executor, one record each, with resume."""

from unshuffle.batch.solving import solve_all

__all__ = ["solve_all"]
