"""The beginner's method: layer by layer, one piece at a time, with eight algorithms.

A 2x2x2 is a 3x3x3's corners, so it takes the stages that have corners in them.
"""

from collections.abc import Iterator

from unshuffle.cube.methods.parts import ANY_HOLD, ANY_SIDE_IN_FRONT
from unshuffle.cube.model.goals import TOP_CORNERS, TOP_EDGES, pieces, tops
from unshuffle.cube.model.notation import NOTATION
from unshuffle.messages import _, pgettext
from unshuffle.twisty.goals import Goal
from unshuffle.twisty.notation import Notation
from unshuffle.twisty.stages.specs import AS_HELD, Method, StageSpec, repeating, turning

# Each of these fills the front-right slot. After y, that slot is at the front left.
TRIGGERS = {_("{right} trigger"): "R U R' U'", _("{left} trigger"): "y L' U' L U y'"}
INSERTS = {
    _("{right} insert"): "U R U' R' U' F' U F",
    _("{left} insert"): "y U' L' U L U F U' F' y'",
}
WIDTH = 4


def method_for(notation: Notation) -> Method:
    return Method(notation, tuple(_stages(notation)), bottom="W")


def _stages(notation: Notation) -> Iterator[StageSpec]:
    puzzle = notation.puzzle
    has_edges = bool(puzzle.piece("DF"))

    def placing(names: str) -> Goal:
        return Goal.solving(puzzle, pieces(names, puzzle))

    def orienting(names: str) -> Goal:
        return Goal.solving(puzzle, tops(names, puzzle))

    for number in (1, 2, 3, 4) if has_edges else ():
        yield StageSpec(
            _("Cross edge {number}", number=number),
            placing("U R F D L B DF"),
            turning(notation, "U R F D L B"),
            _("Bring the {D} and {F} edge to the bottom, between the {D} and {F} centres."),
            holds=ANY_HOLD if number == 1 else ANY_SIDE_IN_FRONT,
            width=WIDTH,
        )
    triggers = repeating(notation, TRIGGERS, ANY_SIDE_IN_FRONT)
    for number in (1, 2, 3, 4):
        # With no centres, the first corner says where every colour belongs.
        is_first_piece = number == 1 and not has_edges
        if has_edges:
            note = _(
                "Put the {D}, {F} and {R} corner in the bottom layer, between its three centres."
            )
        elif is_first_piece:
            note = _("Start from the {D}, {F} and {R} corner, with its {D} side down.")
        else:
            note = _("Put the {D}, {F} and {R} corner in the bottom layer, matching its neighbour.")
        yield StageSpec(
            _("Bottom corner {number}", number=number),
            placing("DFR"),
            triggers,
            note,
            holds=ANY_HOLD if is_first_piece else ANY_SIDE_IN_FRONT,
            offsets=ANY_HOLD if is_first_piece else AS_HELD,
            width=WIDTH,
        )
    inserts = repeating(notation, INSERTS, ANY_SIDE_IN_FRONT)
    for number in (1, 2, 3, 4) if has_edges else ():
        yield StageSpec(
            _("Middle edge {number}", number=number),
            placing("FR"),
            inserts,
            _("Put the {F} and {R} edge in the middle layer, between its two centres."),
            holds=ANY_SIDE_IN_FRONT,
            width=WIDTH,
        )
    if has_edges:
        yield StageSpec(
            _("Top cross"),
            orienting(TOP_EDGES),
            repeating(notation, {_("edge flip"): "F R U R' U' F'"}),
            _("Make {a_U} cross on top. Its sides don't have to match yet."),
            width=WIDTH,
        )
    yield StageSpec(
        _("Top face"),
        orienting(TOP_CORNERS),
        repeating(notation, {pgettext("case", "Sune"): "R U R' U R U2 R'"}),
        _("Twist the top corners until the whole top face is {U}."),
        width=WIDTH,
    )
    yield StageSpec(
        _("Top corners"),
        placing(TOP_CORNERS),
        repeating(notation, {_("corner cycle"): "R' F R' B2 R F' R' B2 R2"}),
        _("Move the {U} corners until each matches the sides below it."),
        width=WIDTH,
    )
    if has_edges:
        yield StageSpec(
            _("Top edges"),
            placing(TOP_EDGES),
            repeating(notation, {_("edge cycle"): "R U' R U R U R U' R' U' R2"}),
            _("Move the {U} edges to their places."),
        )


METHOD = method_for(NOTATION)
