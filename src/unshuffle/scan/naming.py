"""Names the colours under the rules of the cube, and says how sure each name is.

Labels and light are refitted in turn until they agree. The rules give a cube for any input, so the
answer is held against a free reading, in which any sticker may have any colour.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from unshuffle.scan.arrays import Array
from unshuffle.scan.layouts import Candidate, likeliest
from unshuffle.scan.light import Fit, Light
from unshuffle.scan.priors import BRIGHT_RED, DEEP_ORANGE, PAINTS

ROUNDS = 4
REACH = 12.0
"""Cubes that cost this much more than the best are no rivals to it."""


Choose = Callable[[Fit], Array]
"""A way to label the samples from their costs."""


@dataclass(frozen=True)
class Naming:
    """The likeliest cube. Arrays are in facelet order, and colours are indices of WYROGB.

    order      each facelet's sample
    margins    how much more the cheapest cube with another colour there costs
    refitting  the least that it costs more to fit the same faces together in another way
    free       the colour that each sticker looks, rules aside
    overruled  how much less that colour costs
    strain     how much less the whole free reading costs
    oddity     what the cube costs for an unusual scheme, or for being put together wrongly
    """

    colours: Array
    order: Array
    margins: Array
    refitting: float
    free: Array
    overruled: Array
    strain: float
    oddity: float


class Ruled(NamedTuple):
    cost: float
    cube: Candidate
    fit: Fit


def name_colours(samples: Array, marred: Array, photos: int, seatings: Array) -> Naming:
    light = Light(samples, marred, photos)
    guesses = _guesses(light, photos)
    rough = _rough_fits(light, guesses)
    ruled, *others = _ruled_fits(light, rough, seatings)
    cost, best, fit = ruled

    margins, refitting = _margins(best, likeliest(fit.costs, seatings, REACH))
    for other_cost, other, _ in others:
        if not _both_solved(best, other):
            differ = other.assembly.colours != best.assembly.colours
            margins[differ] = np.minimum(margins[differ], other_cost - cost)

    free = _free_fit(light, ruled, rough[0], guesses)
    seen = slice(light.count)
    order, colours = best.order[seen], best.assembly.colours[seen]
    looks = free.labels[order]
    overruled = free.costs[order, colours] - free.costs[order, looks]
    strain = fit.cost - free.cost
    return Naming(
        colours, order, margins[seen], refitting, looks, overruled, strain, cost - fit.cost
    )


def _ruled_fits(light: Light, rough: list[Fit], seatings: Array) -> list[Ruled]:
    """Where the rough fits settle under the rules. Cheapest first."""

    @cache
    def cheapest_cube(fit: Fit) -> Candidate:
        return likeliest(fit.costs, seatings)[0]

    ruled: list[Ruled] = []
    for start in rough:
        # The rules only add to a cost, so a fit that is far dearer already is no rival.
        if start.cost < min([rough[0].cost + REACH, *map(_cost, ruled)]) + 2 * REACH:
            fit = _settle(light, start, lambda fit: cheapest_cube(fit).labels[: light.count])
            cube = cheapest_cube(fit)
            ruled.append(Ruled(fit.cost + cube.assembly.oddity, cube, fit))
    return sorted(ruled, key=_cost)


def _free_fit(light: Light, ruled: Ruled, rough: Fit, guesses: list[Fit]) -> Fit:
    """The best reading in which any sticker may have any colour."""
    free = [_settle(light, fit, _cheapest) for fit in (ruled.fit, rough)]
    if light.count < 54:
        return min(free, key=_cost)
    free += _plain_fits(light, guesses)
    if _is_solved(ruled.cube):
        free += _renamed(light, ruled.fit)
    # Six different centres still have an unusual scheme to pay for.
    oddity = ruled.cube.assembly.oddity if _is_solved(ruled.cube) else 0
    return min(free, key=lambda fit: fit.cost + oddity * (len(set(fit.labels[4::9])) == 6))


def _margins(best: Candidate, rivals: list[Candidate]) -> tuple[Array, float]:
    margins, refitting = np.full(54, REACH), REACH
    for rival in rivals:
        if (rival.assembly.colours != best.assembly.colours).any():
            if _both_solved(best, rival):
                continue
            if (rival.labels == best.labels).all():
                refitting = min(refitting, rival.assembly.cost - best.assembly.cost)
        least = rival.assembly.least_costs() - best.assembly.cost
        least[range(54), best.assembly.colours] = np.inf
        margins = np.minimum(margins, least.min(1))
    return margins, refitting


def _is_solved(cube: Candidate) -> bool:
    return bool((cube.assembly.colours == cube.assembly.scheme.repeat(9)).all())


def _both_solved(one: Candidate, other: Candidate) -> bool:
    """Photos of a solved cube fit several schemes, and it makes no difference which."""
    return _is_solved(one) and _is_solved(other) and bool((one.labels == other.labels).all())


def _guesses(light: Light, photos: int) -> list[Fit]:
    """The light may be white, or have the colour of all that it falls on."""
    faces = light.seen.reshape(-1, 9, 3)
    evened = (faces / faces.mean((1, 2), keepdims=True)).reshape(2 if photos == 2 else 1, -1, 3)
    average = np.repeat(evened.mean(1) / PAINTS.mean(0), evened.shape[1], 0)
    white = np.ones(3)
    guesses = [(white, PAINTS), (average, PAINTS), (white, DEEP_ORANGE), (white, BRIGHT_RED)]
    return [light.guess(cast, paints) for cast, paints in guesses]


def _rough_fits(light: Light, guesses: list[Fit]) -> list[Fit]:
    """Where the guesses settle under no rule but nine of each colour. Cheapest first."""
    if light.count == 54:
        fits = _settle_each(light, guesses, _balanced)
    else:
        fits = _settle_each(light, guesses, _cheapest) + _plain_fits(light, guesses)
        fits += _renamed(light, min(fits, key=_cost))
    distinct = {fit.labels.tobytes(): fit for fit in sorted(fits, key=_cost, reverse=True)}
    return sorted(distinct.values(), key=_cost)


def _plain_fits(light: Light, guesses: list[Fit]) -> list[Fit]:
    """Fits with one colour to a face. In uneven light such a face can settle as two."""
    likely = [guess for guess in guesses if (_plain(guess) == guess.labels).mean() > 0.6]
    return _settle_each(light, likely, _plain)


def _renamed(light: Light, fit: Fit) -> Iterator[Fit]:
    """Fits in which all of one colour is another. No one sticker would lead there."""
    for colour in set(fit.labels.tolist()):
        stickers = fit.labels == colour
        costs = np.where(np.arange(6) == colour, np.inf, fit.costs[stickers].sum(0))
        labels = np.where(stickers, costs.argmin(), fit.labels)
        yield _settle(light, light.fit(labels, fit.belief), _cheapest)


def _cost(fit: Fit | Ruled) -> float:
    return fit.cost


def _settle_each(light: Light, guesses: list[Fit], choose: Choose) -> list[Fit]:
    distinct = {choose(guess).tobytes(): guess for guess in guesses}.values()
    return [_settle(light, light.fit(choose(guess), guess.belief), choose) for guess in distinct]


def _settle(light: Light, fit: Fit, choose: Choose) -> Fit:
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


def _plain(fit: Fit) -> Array:
    return np.repeat(fit.costs.reshape(-1, 9, 6).sum(1).argmin(1), 9)


def _balanced(fit: Fit) -> Array:
    """The cheapest colours, once each is priced so that it gets about nine stickers."""
    chances = np.exp(fit.costs.min(1, keepdims=True) - fit.costs)
    for _ in range(40):
        chances /= chances.sum(0)
        chances /= chances.sum(1, keepdims=True)
    return np.asarray(chances.argmax(1))
