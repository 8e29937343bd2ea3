"""Roux: two blocks, the top corners, and the last six edges."""

from functools import partial

from unshuffle.cube.methods.parts import (
    ABOUT_M,
    ANY_HOLD,
    one_algorithm_of,
    solving,
    turning,
)
from unshuffle.cube.methods.wording import naming_case
from unshuffle.cube.model.goals import CMLL, FIRST_BLOCK, SECOND_BLOCK, SOLVED
from unshuffle.cube.model.notation import NOTATION
from unshuffle.messages import _
from unshuffle.twisty.stages.specs import Method, StageSpec

STAGES = (
    StageSpec(
        _("First block"),
        solving(FIRST_BLOCK),
        turning("U R F D L B r M"),
        _("Build a 1x2x3 block on the {left}, around the {L} centre, with {D} on its underside."),
        holds=ANY_HOLD,
        offsets=ABOUT_M,
        width=100,
        slack=2,
        table=200_000,
    ),
    StageSpec(
        _("Second block"),
        solving(SECOND_BLOCK),
        turning("U R r M"),
        _(
            "Build the matching block on the {right},"
            " around the {R} centre, with {D} on its underside."
        ),
        width=200,
        slack=2,
        table=150_000,
    ),
    StageSpec(
        "CMLL",
        solving(CMLL),
        one_algorithm_of("cmll"),
        _("Solve the four {U} corners among themselves, and keep both blocks."),
        top_is_free=True,
        case_solved_by=partial(naming_case, "cmll"),
        width=200,
    ),
    StageSpec(
        _("Last six edges"),
        solving(SOLVED),
        turning("U M"),
        _("With M and U alone, finish the four {U} edges, the last two {D} edges and the centres."),
        table=200_000,
    ),
)

METHOD = Method(NOTATION, STAGES)
