"""Roux: two blocks, the top corners, and the last six edges."""

from dataclasses import replace
from functools import partial

from unshuffle.cube.methods.algorithms import Own
from unshuffle.cube.methods.parts import (
    ABOUT_M,
    ANY_HOLD,
    effort_of,
    one_algorithm_of,
    solving,
    turning,
)
from unshuffle.cube.methods.wording import naming_case
from unshuffle.cube.model import goals
from unshuffle.cube.model.geometry import THREE
from unshuffle.cube.model.notation import NOTATION
from unshuffle.messages import _, sentences
from unshuffle.twisty.goals import Goal
from unshuffle.twisty.stages.specs import Method, StageSpec

RIGHT_HAND, M_AND_U = turning("U R r M"), turning("U M")
FACING_UP_OR_DOWN = goals.tops(f"{goals.TOP_EDGES} DF DB U D")
PAIR_NOTES = {
    "fr": _("Pair the {F} and {R} edge with its {D} corner, and add them to the block's front."),
    "br": _("Pair the {B} and {R} edge with its {D} corner, and add them to the block's back."),
}

FIRST_BLOCK = StageSpec(
    _("First block"),
    solving(goals.FIRST_BLOCK),
    turning("U R F D L B r M"),
    sentences(
        _("Build a 1x2x3 block on the {left}, around the {L} centre, with {D} on its underside."),
        _("The centres between {left} and {right} don't matter until the last edges."),
    ),
    holds=ANY_HOLD,
    offsets=ABOUT_M,
    width=100,
    slack=2,
    table=200_000,
)


def short(own: Own = ()) -> Method:
    second_block = StageSpec(
        _("Second block"),
        solving(goals.SECOND_BLOCK),
        RIGHT_HAND,
        _(
            "Build the matching block on the {right},"
            " around the {R} centre, with {D} on its underside."
        ),
        width=200,
        slack=2,
        table=150_000,
    )
    last_six_edges = StageSpec(
        _("Last six edges"),
        solving(goals.SOLVED),
        M_AND_U,
        _("With M and U alone, finish the four {U} edges, the last two {D} edges and the centres."),
        table=200_000,
    )
    return Method(NOTATION, (FIRST_BLOCK, second_block, _cmll(own), last_six_edges))


def human(own: Own = ()) -> Method:
    first_block = replace(FIRST_BLOCK, width=30, slack=1)
    stages = (first_block, *_second_block(), _cmll(own), *_last_six_edges())
    return Method(NOTATION, stages, effort=effort_of)


def _second_block() -> tuple[StageSpec, ...]:
    edge = StageSpec(
        _("Second block edge"),
        solving(goals.pieces("R DR")),
        RIGHT_HAND,
        _("Bring the {D} and {R} edge under the {R} centre, with {D} on its underside."),
        width=8,
    )
    front, back = (
        StageSpec("", solving(goals.PAIRS[slot]), RIGHT_HAND, note, width=8, slack=1, table=10_000)
        for slot, note in PAIR_NOTES.items()
    )
    names = (_("Second block pair {number}", number=number) for number in (1, 2))
    return edge, *(replace(front, name=name, alternatives=(back,)) for name in names)


def _cmll(own: Own) -> StageSpec:
    return StageSpec(
        "CMLL",
        solving(goals.CMLL),
        one_algorithm_of("cmll", own),
        _("Solve the four {U} corners among themselves, and keep both blocks."),
        top_is_free=True,
        case_solved_by=partial(naming_case, "cmll"),
        width=200,
    )


def _last_six_edges() -> tuple[StageSpec, ...]:
    orientation = StageSpec(
        _("Edge orientation (4a)"),
        Goal.of(THREE, [at in FACING_UP_OR_DOWN for at in THREE.stickers]),
        M_AND_U,
        _("With M and U alone, flip edges until the top and bottom show only {U} and {D}."),
        top_is_free=True,
        width=4,
    )
    sides = StageSpec(
        _("Left and right edges (4b)"),
        solving(goals.pieces("UL UR")),
        M_AND_U,
        _("Put the {U} and {L} edge, and the {U} and {R} one, between their corners."),
        top_is_free=True,
        width=4,
    )
    middle = StageSpec(
        _("Middle slice (4c)"),
        solving(goals.SOLVED),
        M_AND_U,
        _("Line up the top, and finish the four edges and the centres of the middle slice."),
        width=4,
    )
    return orientation, sides, middle


STYLES = {"short": short, "human": human}
