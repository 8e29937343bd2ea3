"""The steps that reduce a cube of each size, and the stages that a person sees them as.

From 6 layers up, the centres are done ring by ring from the middle outwards, three times over, and
then the wings are paired from the middle outwards. Each step sees the cube as a smaller one.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from unshuffle.cube.solvers.reduction import four
from unshuffle.cube.solvers.reduction.specs import Phase, Variant
from unshuffle.messages import _


class Milestone(NamedTuple):
    """A stage's name, and what the cube looks like after it. {R} and {L} are colours."""

    name: str
    note: str


FIRST_AXIS = Milestone(
    _("Centres: first two colours"),
    _("Gather the {R} and {L} centre pieces on two opposite faces. They may still be mixed."),
)
EVERY_AXIS = Milestone(
    _("Centres: opposite colours"),
    _("Sort the centre pieces, until each face's are of two colours: its own and the opposite."),
)
CENTRES = Milestone(_("Centres"), _("Make each face's centre all one colour."))
EDGES = Milestone(
    _("Edges"),
    _(
        "Match the pieces of each edge. The centres are mixed on the way, and are each one colour"
        " at the end."
    ),
)
THE_REST = Milestone(
    _("The rest"), _("Solve it like a 3x3x3, turning only the outer layers from here on.")
)


class Step(NamedTuple):
    """Phases that are searched together, each as part of a stage.

    `depths` are the real cube's for the blocks of 1, 2 and 3 layers of the cube that they see.
    """

    phases: tuple[Phase, ...]
    depths: tuple[int, ...]
    milestones: tuple[Milestone, ...]


def _step(milestone: Milestone, depths: tuple[int, ...], *phases: Phase) -> Step:
    return Step(phases, depths, (milestone,) * len(phases))


@cache
def plan_for(size: int) -> list[Step]:
    if size == 4:
        return [Step(four.REDUCTION, (1, 2), (EVERY_AXIS,) * 2 + (EDGES,) * 2)]
    from unshuffle.cube.solvers.reduction import five  # a 4x4x4 starts without it

    if size == 5:
        return [Step(five.REDUCTION, (1, 2), (EVERY_AXIS,) * 2 + (EDGES,) * 3)]
    return [*_centres(size), *_edges(size)]


@cache
def _as_held(phase: Phase) -> Phase:
    """Every ring must come to the same axes, so none may choose its own. One way is enough."""
    return replace(phase, variants=(Variant(),), wanted=0, slack=0)


def _centres(size: int) -> Iterator[Step]:
    from unshuffle.cube.solvers.reduction import bars, five

    middle, is_even = size // 2, size % 2 == 0
    for milestone, of_four, of_five, across_the_middle, across_two_cuts in zip(
        (FIRST_AXIS, EVERY_AXIS, CENTRES),
        (four.FIRST_AXIS, four.OTHER_AXES, four.CENTRES),
        (five.FIRST_AXIS, five.OTHER_AXES, five.CENTRES),
        bars.ACROSS_THE_MIDDLE,
        bars.ACROSS_TWO_CUTS,
        strict=True,
    ):
        for ring in range(middle, 1, -1):
            for cut in range(middle, ring, -1):
                joining = across_the_middle if is_even and cut == middle else across_two_cuts
                yield _step(milestone, (1, ring, cut), joining)
            placing = of_four if is_even and ring == middle else of_five
            yield _step(milestone, (1, ring), _as_held(placing))


def _edges(size: int) -> Iterator[Step]:
    from unshuffle.cube.solvers.reduction import five

    for ring in range(size // 2, 1, -1):
        matched = size - 2 * (ring - 1)
        milestone = Milestone(
            _("Edges: the middle {count}", count=matched),
            _(
                "Match the middle {count} pieces of each edge. The centres are mixed on the way,"
                " and are each one colour at the end.",
                count=matched,
            ),
        )
        phases = four.EDGES if matched == 2 else five.EDGES
        yield _step(milestone if ring > 2 else EDGES, (1, ring), *phases)
