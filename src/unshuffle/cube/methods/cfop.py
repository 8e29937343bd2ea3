"""CFOP: the cross, four pairs, and the last layer in two algorithms."""

from unshuffle.cube.finder.goals import CROSS, OLL, PAIRS, SOLVED
from unshuffle.cube.methods.steps import (
    ANY_FACE_DOWN,
    ANY_SIDE_IN_FRONT,
    Step,
    one_algorithm_of,
    turning,
)

STEPS = (
    Step(
        "Cross",
        CROSS,
        turning("U R F D L B"),
        "Make a {D} cross on the bottom, with each edge matching the centre beside it.",
        holds=ANY_FACE_DOWN,
        width=60,
        slack=2,
        table=200_000,
    ),
    *(
        Step(
            f"F2L pair {number}",
            PAIRS["fr"],
            turning("U R F L"),
            "Pair the {F} and {R} edge with its {D} corner, and put them in at the front right.",
            holds=ANY_SIDE_IN_FRONT,
            width=width,
            slack=2,
            table=300_000,
        )
        for number, width in enumerate((60, 60, 60, 150), 1)
    ),
    Step(
        "OLL",
        OLL,
        one_algorithm_of("oll"),
        "Turn the whole top face {U}.",
        cases="oll",
        width=150,
    ),
    Step(
        "PLL",
        SOLVED,
        one_algorithm_of("pll"),
        "Move the {U} pieces to their places.",
        cases="pll",
    ),
)
