"""CFOP: the cross, four pairs, and the last layer in two algorithms."""

from dataclasses import replace
from functools import partial

from unshuffle.cube.methods.algorithms import Own, algorithms_for
from unshuffle.cube.methods.parts import (
    ANY_FACE_DOWN,
    ANY_HOLD,
    ANY_SIDE_IN_FRONT,
    effort_of,
    one_algorithm_of,
    solving,
    turning,
)
from unshuffle.cube.methods.wording import naming_case, naming_pair
from unshuffle.cube.model import goals
from unshuffle.cube.model.notation import NOTATION
from unshuffle.messages import _
from unshuffle.twisty.stages.specs import Method, StageSpec, one_of

PAIR_NAMES = [_("F2L pair {number}", number=number) for number in (1, 2, 3, 4)]
PAIR_NOTES = {
    "fr": _("Pair the {F} and {R} edge with its {D} corner, and put them in at the front {right}."),
    "fl": _("Pair the {F} and {L} edge with its {D} corner, and put them in at the front {left}."),
    "br": _("Pair the {B} and {R} edge with its {D} corner, and put them in at the back {right}."),
    "bl": _("Pair the {B} and {L} edge with its {D} corner, and put them in at the back {left}."),
}
EXTRACTIONS = {
    "fr": ("R U R'", "R U' R'"),
    "fl": ("L' U' L", "L' U L"),
    "br": ("R' U' R", "R' U R"),
    "bl": ("L U L'", "L U' L'"),
}
"""These take the pieces in a slot to the top layer."""

CROSS = StageSpec(
    _("Cross"),
    solving(goals.CROSS),
    turning("U R F D L B"),
    _("Make {a_D} cross on the bottom, with each edge matching the centre beside it."),
    holds=ANY_FACE_DOWN,
    width=60,
    slack=2,
    table=200_000,
)


def short(own: Own = ()) -> Method:
    pairs = (
        StageSpec(
            name,
            solving(goals.PAIRS["fr"]),
            turning("U R F L"),
            PAIR_NOTES["fr"],
            holds=ANY_SIDE_IN_FRONT,
            width=width,
            slack=2,
            table=300_000,
        )
        for name, width in zip(PAIR_NAMES, (60, 60, 60, 150), strict=True)
    )
    return Method(NOTATION, (CROSS, *pairs, *_last_layer(own)))


def human(own: Own = ()) -> Method:
    cross = replace(CROSS, holds=ANY_HOLD, width=40, slack=1)
    first, *others = (_pair_by_its_case(slot, own) for slot in PAIR_NOTES)
    pairs = (replace(first, name=name, alternatives=tuple(others)) for name in PAIR_NAMES)
    return Method(NOTATION, (cross, *pairs, *_last_layer(own)), effort=effort_of)


def _pair_by_its_case(slot: str, own: Own) -> StageSpec:
    extractions = [moves for other in EXTRACTIONS if other != slot for moves in EXTRACTIONS[other]]
    return StageSpec(
        PAIR_NAMES[0],
        solving(goals.PAIRS[slot]),
        one_of(NOTATION, algorithms_for(f"f2l-{slot}", own), setups=extractions),
        PAIR_NOTES[slot],
        holds=ANY_SIDE_IN_FRONT,
        case_solved_by=naming_pair,
        width=3,
    )


def _last_layer(own: Own) -> tuple[StageSpec, StageSpec]:
    oll = StageSpec(
        "OLL",
        solving(goals.OLL),
        one_algorithm_of("oll", own),
        _("Turn the whole top face {U}."),
        case_solved_by=partial(naming_case, "oll"),
        width=150,
    )
    pll = StageSpec(
        "PLL",
        solving(goals.SOLVED),
        one_algorithm_of("pll", own),
        _("Move the {U} pieces to their places."),
        case_solved_by=partial(naming_case, "pll"),
    )
    return oll, pll


STYLES = {"short": short, "human": human}
