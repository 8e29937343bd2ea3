"""Chooses the ways that beat the solver's own, and the changes that would save most."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from unshuffle.cube.coach.review.alternatives import Candidate
from unshuffle.cube.coach.review.progress import SET_OF_STAGE
from unshuffle.cube.coach.review.results import Change, ReviewedStage
from unshuffle.cube.coach.review.timing import Clock
from unshuffle.messages import _, message_in, ngettext, sentences

CLEARLY_EASIER = 1.0
"""Flicks of a finger. The model of the hands is no judge of less."""
MOST_CHANGES = 3


class Comparison(NamedTuple):
    """A stage, its own moves as they count, the better ways, and how many looks it took."""

    stage: ReviewedStage
    own: Candidate
    better: list[Candidate]
    looks: int


def better_than(own: Candidate, ways: Sequence[Candidate], *, knows_hands: bool) -> list[Candidate]:
    """The shortest, the easiest and the easiest to learn, of those that are shorter or easier."""
    better = [
        each
        for each in ways
        if each.length < own.length
        or (
            knows_hands and each.length == own.length and each.effort <= own.effort - CLEARLY_EASIER
        )
    ]
    better.sort(key=lambda each: (each.cost, not each.is_learnable))
    shortest = sorted(better, key=lambda each: each.length)
    learnable = [each for each in better if each.is_learnable and each.cost < own.cost]
    picks = {each.moves: each for each in (*shortest[:1], *better[:1], *learnable[:1])}
    return sorted(picks.values(), key=lambda each: (each.length, each.effort))


def changes(compared: Sequence[Comparison], clock: Clock | None) -> tuple[Change, ...]:
    """A pause weighs as much as the turns that the solver would have made in that time."""
    found = [change for each in compared for change in _other_moves(each, clock)]
    if clock:
        found += [change for each in compared for change in _less_waiting(each.stage, clock)]
    found.sort(key=lambda pair: pair[0], reverse=True)
    return tuple(change for _weight, change in found[:MOST_CHANGES])


def _other_moves(
    compared: Comparison, clock: Clock | None
) -> Iterator[tuple[tuple[float, float], Change]]:
    stage, own, better, looks = compared
    gains = [each for each in better if each.cost < own.cost]
    if not gains or not stage.finished:
        return
    # A second block or last six edges that only a search would see is no advice, if there is other.
    learnable = [each for each in gains if each.is_learnable and not stage.case]
    way = min(learnable or gains, key=lambda each: each.cost)
    name, saves = message_in(stage, "name"), own.length - way.length
    fields = {"stage": name, "moves": str(way.moves), "case": stage.case}
    if not way.moves:
        message = _("{stage}: these moves change nothing, so leave them out.").format(**fields)
    elif not saves:
        message = _("{stage}: {moves} is no longer, and is easier to turn.").format(**fields)
    else:
        message = ngettext(
            "{stage}: {moves} saves {count} move.",
            "{stage}: {moves} saves {count} moves.",
            saves,
            **fields,
        )
    if name in SET_OF_STAGE and stage.case and saves:
        lesson = _("Learn {case} in one look.") if looks > 1 else _("Learn it for {case}.")
        message = sentences(message, lesson.format(**fields) if way.is_learnable else None)
    elif way.is_learnable and way.moves and not stage.case:
        message = sentences(message, way.note)
    seconds = round(saves * clock.usual, 2) if clock else None
    yield (saves, own.effort - way.effort), Change(name, message, str(way.moves), saves, seconds)


def _less_waiting(
    stage: ReviewedStage, clock: Clock
) -> Iterator[tuple[tuple[float, float], Change]]:
    if not stage.pauses:
        return
    name = message_in(stage, "name")
    waited = sum(each.seconds for each in stage.pauses)
    longest = max(each.seconds for each in stage.pauses)
    if longest != stage.recognition:
        lesson = _("Turn a little slower, and keep looking ahead.")
        if name in SET_OF_STAGE:
            lesson = _("Practise the algorithm until it flows.")
    elif name in SET_OF_STAGE and stage.case:
        lesson = _("Practise recognising {case}.", case=stage.case)
    else:
        lesson = _("Look for its pieces while you finish the stage before.")
    message = _("{stage}: you paused for {seconds:.1f} s.", stage=name, seconds=waited)
    seconds = waited - clock.usual * len(stage.pauses)
    change = Change(name, sentences(message, lesson), seconds=round(seconds, 2))
    yield (seconds / max(clock.usual, 0.05), 0), change
