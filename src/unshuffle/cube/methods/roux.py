"""Roux: two blocks, the top corners, and the last six edges."""

from unshuffle.cube.finder.goals import CMLL, FIRST_BLOCK, SECOND_BLOCK, SOLVED
from unshuffle.cube.methods.steps import ANY_HOLD, Step, one_algorithm_of, turning

STEPS = (
    Step(
        "First block",
        FIRST_BLOCK,
        turning("U R F D L B r M"),
        "Build a 1x2x3 block on the left, around the {L} centre, with {D} on its underside.",
        holds=ANY_HOLD,
        middle_is_free=True,
        width=100,
        slack=2,
        table=200_000,
    ),
    Step(
        "Second block",
        SECOND_BLOCK,
        turning("U R r M"),
        "Build the matching block on the right, around the {R} centre, with {D} on its underside.",
        width=200,
        slack=2,
        table=150_000,
    ),
    Step(
        "CMLL",
        CMLL,
        one_algorithm_of("cmll"),
        "Solve the four {U} corners among themselves, and keep both blocks.",
        top_is_free=True,
        cases="cmll",
        width=200,
    ),
    Step(
        "Last six edges",
        SOLVED,
        turning("U M"),
        "With M and U alone, finish the four {U} edges, the last two {D} edges and the centres.",
        table=200_000,
    ),
)
