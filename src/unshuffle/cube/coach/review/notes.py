"""Names a stage's case, and says what else is worth knowing about how it was done."""

from collections.abc import Iterator
from itertools import groupby

from unshuffle.cube.algorithms.recognition import case_at
from unshuffle.cube.coach.review.progress import SET_OF_STAGE, Standing, Viewpoint
from unshuffle.cube.coach.review.splitting import SplitStage
from unshuffle.cube.model.geometry import FACES
from unshuffle.messages import _, listing, ngettext, sentences
from unshuffle.twisty.colours import COLOUR_NAMES


def cases_in(viewpoint: Viewpoint, stage: SplitStage) -> list[str]:
    """The cases that the cube shows in turn. A pair has none while a piece is in another slot."""
    set_name, slot = SET_OF_STAGE.get(viewpoint.stages[stage.done].name), "fr"
    if not set_name and stage.done and len(slots := _new_slots(stage)) == 1:
        set_name, slot = "f2l", slots[0]
    ready = (each for each in (stage.start.standing, *stage.passes) if each.level >= stage.done)
    cases = (case_at(set_name, each.aligned_view, slot) for each in ready) if set_name else ()
    return [name for name, _same in groupby(case.name for case in cases if case)]


def colour_of(face: str, scheme: str) -> str:
    return COLOUR_NAMES[scheme[FACES.index(face)]]


def pair_in(slot: str, scheme: str) -> str:
    first, second = (colour_of(face, scheme) for face in slot.upper())
    return _("{first}-{second}", first=first, second=second)


def note_on(viewpoint: Viewpoint, stage: SplitStage, cases: list[str], scheme: str) -> str:
    """`scheme` has the colours of the view's faces."""
    if not stage.end:
        is_begun = stage.start.standing.level >= stage.done
        return _("This stage is not finished.") if is_begun else _("This stage is not reached.")
    if not stage.moves.length():
        is_given = not stage.start.at
        return (
            _("This is already done.") if is_given else _("Skipped: it came with a stage before.")
        )
    return sentences(*_remarks(viewpoint, stage, stage.end.standing, cases, scheme))


def _remarks(
    viewpoint: Viewpoint, stage: SplitStage, after: Standing, cases: list[str], scheme: str
) -> Iterator[str]:
    name, slots = viewpoint.stages[stage.done].name, _new_slots(stage)
    pairs = listing(*(pair_in(slot, scheme) for slot in slots)) if slots else ""
    if viewpoint.method == "roux" and not stage.done:
        yield _("The block is round the {colour} centre.", colour=colour_of("L", scheme))
    elif slots and not stage.done:
        yield ngettext(
            "An x-cross, with {count} pair: {pairs}.",
            "An x-cross, with {count} pairs: {pairs}.",
            len(slots),
            pairs=pairs,
        )
    elif len(slots) > 1:
        yield _("Several pairs at once: {pairs}.", pairs=pairs)
    elif slots:
        yield _("The {pair} pair.", pair=pairs)
        if cases and not case_at("f2l", stage.start.standing.aligned_view, slots[0]):
            yield _("A piece starts in another slot, and the case is the first that shows.")
    if name == "PLL" and not cases:
        yield _("Skipped: the last layer only had to be turned.")
    if name in SET_OF_STAGE and len(cases) > 1:
        yield _("It goes by way of {cases}, as with more than one look.", cases=listing(*cases[1:]))
    if after.alignment and not stage.done:
        yield _("A pseudo-cross: it is not yet turned to match the centres.")
    elif after.alignment:
        yield _("The bottom layer is left turned.")
    if stage.end and stage.end.cancelled:
        yield _("Its last turn merges with the next stage's first.")


def _new_slots(stage: SplitStage) -> list[str]:
    return sorted(stage.end.standing.slots - stage.start.standing.slots) if stage.end else []
