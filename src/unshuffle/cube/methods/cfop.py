"""CFOP: the cross, four pairs, and the last layer in two algorithms."""

from functools import partial

from unshuffle.cube.methods.parts import (
    ANY_FACE_DOWN,
    ANY_SIDE_IN_FRONT,
    one_algorithm_of,
    solving,
    turning,
)
from unshuffle.cube.methods.wording import naming_case
from unshuffle.cube.model.goals import CROSS, OLL, PAIRS, SOLVED
from unshuffle.cube.model.notation import NOTATION
from unshuffle.messages import _
from unshuffle.twisty.stages.specs import Method, StageSpec

STAGES = (
    StageSpec(
        _("Cross"),
        solving(CROSS),
        turning("U R F D L B"),
        _("Make {a_D} cross on the bottom, with each edge matching the centre beside it."),
        holds=ANY_FACE_DOWN,
        width=60,
        slack=2,
        table=200_000,
    ),
    *(
        StageSpec(
            _("F2L pair {number}", number=number),
            solving(PAIRS["fr"]),
            turning("U R F L"),
            _(
                "Pair the {F} and {R} edge with its {D} corner,"
                " and put them in at the front {right}."
            ),
            holds=ANY_SIDE_IN_FRONT,
            width=width,
            slack=2,
            table=300_000,
        )
        for number, width in enumerate((60, 60, 60, 150), 1)
    ),
    StageSpec(
        "OLL",
        solving(OLL),
        one_algorithm_of("oll"),
        _("Turn the whole top face {U}."),
        case_solved_by=partial(naming_case, "oll"),
        width=150,
    ),
    StageSpec(
        "PLL",
        solving(SOLVED),
        one_algorithm_of("pll"),
        _("Move the {U} pieces to their places."),
        case_solved_by=partial(naming_case, "pll"),
    ),
)

METHOD = Method(NOTATION, STAGES)
