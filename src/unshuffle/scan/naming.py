"""Names the colours under the rules of the cube, and says how sure each name is.

Labels and light are refitted in turn until they agree. The rules give a cube for any input, so the
answer is held against a free reading, in which any sticker may have any colour.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from unshuffle.scan.arrays import Array
from unshuffle.scan.layouts import Candidate, likeliest
from unshuffle.scan.light import PAINTS, Fit, Light

ROUNDS = 4
REACH = 12.0
"""Cubes that cost this much more than the best are no rivals to it."""
HOPELESS = 20.0

DEEP_ORANGE = np.array([*PAINTS[:2], (0.6, 0.08, 0.13), (1.0, 0.24, 0.12), *PAINTS[4:]])
BRIGHT_RED = np.array([*PAINTS[:2], (0.9, 0.22, 0.16), (1.0, 0.55, 0.14), *PAINTS[4:]])


@dataclass(frozen=True)
class Naming:
    """The likeliest cube. Arrays are in facelet order, and colours are indices of WYROGB.

    order      each facelet's sample
    margins    how much more the cheapest cube with another colour there costs
    refitting  the least that it costs more to fit the same faces together in another way
    free       the colour that each sticker looks, rules aside
    overruled  how much less that colour costs
    strain     how much less the whole free reading costs
    """

    colours: Array
    order: Array
    margins: Array
    refitting: float
    free: Array
    overruled: Array
    strain: float


def name_colours(samples: Array, marred: Array, photos: int, seatings: Array) -> Naming:
    light = Light(samples, marred, photos)
    count = len(samples)
    rough = _rough_fits(light, photos)

    @cache
    def cheapest_cube(fit: Fit) -> Candidate:
        return likeliest(fit.costs, seatings)[0]

    def whole_cost(fit: Fit) -> float:
        return fit.cost + cheapest_cube(fit).assembly.oddity

    # The rules only add to a cost, so a rough fit that is already dearer can be left.
    fits: list[Fit] = []
    for start in rough:
        if start.cost < min([rough[0].cost + HOPELESS, *map(whole_cost, fits)]) + 2 * REACH:
            fits.append(_settle(light, start, lambda fit: cheapest_cube(fit).labels[:count]))
    fit = min(fits, key=whole_cost)
    best = cheapest_cube(fit)

    margins, refitting = _margins(best, likeliest(fit.costs, seatings, REACH))
    for other in fits:
        differ = cheapest_cube(other).assembly.colours != best.assembly.colours
        if not (_is_solved(best) and _is_solved(cheapest_cube(other))):
            margins[differ] = np.minimum(margins[differ], whole_cost(other) - whole_cost(fit))

    free = min((_settle(light, each, _cheapest) for each in (fit, rough[0])), key=_cost)
    order, colours = best.order[:count], best.assembly.colours[:count]
    looks = free.labels[order]
    overruled = free.costs[order, colours] - free.costs[order, looks]
    strain = fit.cost - free.cost
    return Naming(colours, order, margins[:count], refitting, looks, overruled, strain)


def _margins(best: Candidate, rivals: list[Candidate]) -> tuple[Array, float]:
    margins, refitting = np.full(54, REACH), REACH
    for rival in rivals:
        if (rival.assembly.colours != best.assembly.colours).any():
            # A solved cube fits several schemes, and it makes no difference.
            if _is_solved(best) and _is_solved(rival):
                continue
            if (rival.labels == best.labels).all():
                refitting = min(refitting, rival.assembly.cost - best.assembly.cost)
        least = rival.assembly.least_costs() - best.assembly.cost
        least[range(54), best.assembly.colours] = np.inf
        margins = np.minimum(margins, least.min(1))
    return margins, refitting


def _is_solved(candidate: Candidate) -> bool:
    return bool((candidate.assembly.colours == np.repeat(candidate.assembly.scheme, 9)).all())


def _rough_fits(light: Light, photos: int) -> list[Fit]:
    """Fits from several first guesses, under no rule but nine of each colour. Cheapest first."""
    # The light may be white, or have the colour of all that it falls on.
    faces = light.seen.reshape(-1, 9, 3)
    evened = (faces / faces.mean((1, 2), keepdims=True)).reshape(2 if photos == 2 else 1, -1, 3)
    average = np.repeat(evened.mean(1) / PAINTS.mean(0), evened.shape[1], 0)
    white = np.ones(3)
    guesses = [(white, PAINTS), (average, PAINTS), (white, DEEP_ORANGE), (white, BRIGHT_RED)]

    choose = _balanced if light.count == 54 else _cheapest
    starts = {}
    for cast, paints in guesses:
        guess = light.guess(cast, paints)
        starts[choose(guess).tobytes()] = guess
    fits = [
        _settle(light, light.fit(choose(each), each.belief), choose) for each in starts.values()
    ]
    distinct = {fit.labels.tobytes(): fit for fit in sorted(fits, key=_cost, reverse=True)}
    return sorted(distinct.values(), key=_cost)


def _cost(fit: Fit) -> float:
    return fit.cost


def _settle(light: Light, fit: Fit, choose: Callable[[Fit], Array]) -> Fit:
    """Relabels and refits until the labels stay."""
    for _ in range(ROUNDS):
        labels = choose(fit)
        settled = (labels == fit.labels).all()
        fit = light.fit(labels, fit.belief)
        if settled:
            break
    return fit


def _cheapest(fit: Fit) -> Array:
    return np.asarray(fit.costs.argmin(1))


def _balanced(fit: Fit) -> Array:
    """The cheapest colours, once each is priced so that it gets about nine stickers."""
    chances = np.exp(fit.costs.min(1, keepdims=True) - fit.costs)
    for _ in range(40):
        chances /= chances.sum(0)
        chances /= chances.sum(1, keepdims=True)
    return np.asarray(chances.argmax(1))
