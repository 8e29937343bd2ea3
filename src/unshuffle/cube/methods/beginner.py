"""The beginner's method: layer by layer, one piece at a time, with eight algorithms."""

from unshuffle.cube.finder.goals import (
    CENTRES,
    SOLVED,
    TOP_CORNERS,
    TOP_EDGES,
    pieces,
    tops,
)
from unshuffle.cube.methods.steps import ANY_HOLD, ANY_SIDE_IN_FRONT, Step, repeating, turning

# Each of these fills the front-right slot. After y, that slot is at the front left.
TRIGGERS = {"right trigger": "R U R' U'", "left trigger": "y L' U' L U y'"}
INSERTS = {"right insert": "U R U' R' U' F' U F", "left insert": "y U' L' U L U F U' F' y'"}

_TRIGGERS_FROM_ANY_SIDE = repeating(TRIGGERS, ANY_SIDE_IN_FRONT)
_INSERTS_FROM_ANY_SIDE = repeating(INSERTS, ANY_SIDE_IN_FRONT)
WIDTH = 4

STEPS = (
    *(
        Step(
            f"Cross edge {number}",
            CENTRES | pieces("DF"),
            turning("U R F D L B"),
            "Bring the {D} and {F} edge to the bottom, between the {D} and {F} centres.",
            holds=ANY_HOLD if number == 1 else ANY_SIDE_IN_FRONT,
            width=WIDTH,
        )
        for number in (1, 2, 3, 4)
    ),
    *(
        Step(
            f"Bottom corner {number}",
            pieces("DFR"),
            _TRIGGERS_FROM_ANY_SIDE,
            "Put the {D}, {F} and {R} corner in the bottom layer, between its three centres.",
            holds=ANY_SIDE_IN_FRONT,
            width=WIDTH,
        )
        for number in (1, 2, 3, 4)
    ),
    *(
        Step(
            f"Middle edge {number}",
            pieces("FR"),
            _INSERTS_FROM_ANY_SIDE,
            "Put the {F} and {R} edge in the middle layer, between its two centres.",
            holds=ANY_SIDE_IN_FRONT,
            width=WIDTH,
        )
        for number in (1, 2, 3, 4)
    ),
    Step(
        "Top cross",
        tops(TOP_EDGES),
        repeating({"edge flip": "F R U R' U' F'"}),
        "Make a {U} cross on top. Its sides don't have to match yet.",
        width=WIDTH,
    ),
    Step(
        "Top face",
        tops(TOP_CORNERS),
        repeating({"Sune": "R U R' U R U2 R'"}),
        "Twist the top corners until the whole top face is {U}.",
        width=WIDTH,
    ),
    Step(
        "Top corners",
        pieces(TOP_CORNERS),
        repeating({"corner cycle": "R' F R' B2 R F' R' B2 R2"}),
        "Move the {U} corners until each matches the sides below it.",
        width=WIDTH,
    ),
    Step(
        "Top edges",
        SOLVED,
        repeating({"edge cycle": "R U' R U R U R U' R' U' R2"}),
        "Move the {U} edges to their places.",
    ),
)
