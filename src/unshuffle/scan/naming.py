"""Names the colours under the rules of the cube, and says how sure each name is.

Labels and light are refitted in turn until they agree. The rules give a cube for any input, so the
answer is held against a free reading, in which any sticker may have any colour.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from unshuffle.scan.arrays import Array
from unshuffle.scan.layouts import Candidate, likeliest
from unshuffle.scan.light import PAINTS, Belief, Fit, Light

ROUNDS = 6
REACH = 12.0
"""Cubes that cost this much more than the best are no rivals to it."""

DEEP_ORANGE = np.array([*PAINTS[:2], (0.6, 0.08, 0.13), (1.0, 0.24, 0.12), *PAINTS[4:]])
BRIGHT_RED = np.array([*PAINTS[:2], (0.9, 0.22, 0.16), (1.0, 0.55, 0.14), *PAINTS[4:]])


@dataclass(frozen=True)
class Naming:
    """The likeliest cube. Arrays are in facelet order, and colours are indices of WYROGB.

    `order` is each facelet's sample. `margins` is how much more the cheapest cube with another
    colour there costs. `free` is the colour that each sticker looks, and `overruled` how much less
    that costs. `strain` is what the rules cost in all, and `strays` counts samples like no paint.
    """

    colours: Array
    order: Array
    margins: Array
    free: Array
    overruled: Array
    strain: float
    strays: int
    rearranged: bool
    fit: Fit


def name_colours(samples: Array, marred: Array, photos: int, seatings: Array) -> Naming:
    light = Light(samples, marred, photos)
    count = light.count

    def by_rules(costs: Array) -> Array:
        return likeliest(costs, seatings)[0].labels[:count]

    first = _balanced if count == 54 else _cheapest
    starts = _distinct((first(costs), belief) for belief, costs in _starts(light, photos))
    rough = [_settle(light, light.fit(*start), first) for start in starts]
    rough = list(
        {fit.labels.tobytes(): fit for fit in sorted(rough, key=lambda fit: -fit.cost)}.values()
    )
    fits = [_settle(light, fit, by_rules) for fit in rough]
    ranked = sorted(((*_judge(fit, seatings), fit) for fit in fits), key=lambda each: each[0])
    cost, best, fit = ranked[0]

    margins = np.full(54, REACH)
    rearranged = False
    rivals = likeliest(fit.costs, seatings, REACH)
    for rival in rivals:
        if rival is not rivals[0] and _is_solved(best) and _is_solved(rival):
            continue
        least = rival.assembly.least_costs() - best.assembly.cost
        least[range(54), best.assembly.colours] = np.inf
        margins = np.minimum(margins, least.min(1))
        rearranged |= bool(
            least.min() < 5
            and (rival.order != best.order).any()
            and (rival.labels == best.labels).all()
        )
    for other_cost, other, _ in ranked[1:]:
        differ = other.assembly.colours != best.assembly.colours
        margins[differ] = np.minimum(margins[differ], other_cost - cost)

    free = min(
        (_settle(light, each, _cheapest) for each in [fit, *rough]), key=lambda each: each.cost
    )
    labels = best.labels[:count]
    overruled = free.costs[range(count), labels] - free.costs[range(count), free.labels]
    seen = best.order[:count]
    return Naming(
        best.assembly.colours[:count],
        seen,
        margins[:count],
        free.labels[seen],
        overruled[seen],
        fit.cost - free.cost,
        int((free.costs.min(1) > 3).sum()),
        rearranged,
        fit,
    )


def _judge(fit: Fit, seatings: Array) -> tuple[float, Candidate]:
    best = likeliest(fit.costs, seatings)[0]
    return fit.cost + best.assembly.oddity, best


def _is_solved(candidate: Candidate) -> bool:
    return bool((candidate.assembly.colours == np.repeat(candidate.assembly.scheme, 9)).all())


def _starts(light: Light, photos: int) -> Iterator[tuple[Belief, Array]]:
    """First guesses at the light: white, or the colour of all samples together."""
    white = np.ones(3)
    faces = light.seen.reshape(-1, 9, 3)
    even = (faces / faces.mean((1, 2), keepdims=True)).reshape(-1, 3)
    groups = 2 if photos == 2 else 1
    average = np.repeat(
        even.reshape(groups, -1, 3).mean(1) / PAINTS.mean(0), light.count // groups, 0
    )
    yield light.start(white)
    yield light.start(average)
    yield light.start(white, DEEP_ORANGE)
    yield light.start(white, BRIGHT_RED)


def _distinct(starts: Iterator[tuple[Array, Belief]]) -> list[tuple[Array, Belief]]:
    return list({labels.tobytes(): (labels, belief) for labels, belief in starts}.values())


def _settle(light: Light, fit: Fit, choose: Callable[[Array], Array]) -> Fit:
    """Relabels and refits until the labels stay."""
    for _ in range(ROUNDS):
        labels = choose(fit.costs)
        settled = (labels == fit.labels).all()
        fit = light.fit(labels, fit.belief)
        if settled:
            break
    return fit


def _cheapest(costs: Array) -> Array:
    return np.asarray(costs.argmin(1))


def _balanced(costs: Array) -> Array:
    """The cheapest colours, once each is priced so that it gets about nine stickers."""
    chances = np.exp(costs.min(1, keepdims=True) - costs)
    for _ in range(40):
        chances /= chances.sum(0)
        chances /= chances.sum(1, keepdims=True)
    return np.asarray(chances.argmax(1))
