"""Classifies the samples' colours under the constraints of a real cube, with a margin for each.

Labels and light are refitted in turn until they agree (hard EM). The constraints give a cube for
any input, so the answer is compared with an unconstrained fit, where a sticker may have any colour.
Costs are negative log probabilities.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from unshuffle.scan.arrays import Array
from unshuffle.scan.layouts import Candidate, likeliest
from unshuffle.scan.light import LightFit, LightModel
from unshuffle.scan.priors import BRIGHT_RED, DEEP_ORANGE, PAINTS

MAX_ITERATIONS = 4
MAX_MARGIN = 12.0
"""Cubes that cost this much more than the best are no rivals to it."""


Labelling = Callable[[LightFit], Array]
"""A way to label the samples from their costs."""


@dataclass(frozen=True)
class Classification:
    """The likeliest cube. Arrays are in facelet order, and colours are indices of WYROGB.

    order            each facelet's sample
    margins          how much more the cheapest cube with another colour there costs
    layout_margin    the least that it costs more to fit the same faces together in another way
    unconstrained    the colour that each sticker has in the unconstrained fit
    override_costs   how much less that colour costs
    constraint_cost  how much less the whole unconstrained fit costs
    prior_cost       what the cube costs for an unusual scheme, or for being put together wrongly
    """

    colours: Array
    order: Array
    margins: Array
    layout_margin: float
    unconstrained: Array
    override_costs: Array
    constraint_cost: float
    prior_cost: float


class ConstrainedFit(NamedTuple):
    cost: float
    cube: Candidate
    fit: LightFit


def classify(samples: Array, occlusion: Array, photos: int, layouts: Array) -> Classification:
    light = LightModel(samples, occlusion, photos)
    guesses = _guesses(light, photos)
    initial = _initial_fits(light, guesses)
    constrained, *others = _constrained_fits(light, initial, layouts)
    cost, best, fit = constrained

    margins, layout_margin = _margins(best, likeliest(fit.costs, layouts, MAX_MARGIN))
    for other_cost, other, _ in others:
        if not _both_solved(best, other):
            differ = other.assembly.colours != best.assembly.colours
            margins[differ] = np.minimum(margins[differ], other_cost - cost)

    unconstrained = _unconstrained_fit(light, constrained, initial[0], guesses)
    seen = slice(light.count)
    order, colours = best.order[seen], best.assembly.colours[seen]
    looks = unconstrained.labels[order]
    override_costs = unconstrained.costs[order, colours] - unconstrained.costs[order, looks]
    constraint_cost = fit.cost - unconstrained.cost
    return Classification(
        colours,
        order,
        margins[seen],
        layout_margin,
        looks,
        override_costs,
        constraint_cost,
        cost - fit.cost,
    )


def _constrained_fits(
    light: LightModel, initial: list[LightFit], layouts: Array
) -> list[ConstrainedFit]:
    """What the initial fits converge to under the constraints. Cheapest first."""

    @cache
    def cheapest_cube(fit: LightFit) -> Candidate:
        return likeliest(fit.costs, layouts)[0]

    constrained: list[ConstrainedFit] = []
    for start in initial:
        # Constraints only add to a cost, so skip a fit that costs far more already.
        if (
            start.cost
            < min([initial[0].cost + MAX_MARGIN, *map(_cost, constrained)]) + 2 * MAX_MARGIN
        ):
            fit = _converge(light, start, lambda fit: cheapest_cube(fit).labels[: light.count])
            cube = cheapest_cube(fit)
            constrained.append(ConstrainedFit(fit.cost + cube.assembly.prior_cost, cube, fit))
    return sorted(constrained, key=_cost)


def _unconstrained_fit(
    light: LightModel, constrained: ConstrainedFit, initial: LightFit, guesses: list[LightFit]
) -> LightFit:
    """The best reading in which any sticker may have any colour."""
    unconstrained = [_converge(light, fit, _cheapest) for fit in (constrained.fit, initial)]
    if light.count < 54:
        return min(unconstrained, key=_cost)
    unconstrained += _one_colour_per_face_fits(light, guesses)
    if _is_solved(constrained.cube):
        unconstrained += _relabelled_fits(light, constrained.fit)
    # A fit with six different centres is a cube too, so it bears the same cost for its scheme.
    prior_cost = constrained.cube.assembly.prior_cost if _is_solved(constrained.cube) else 0
    return min(
        unconstrained, key=lambda fit: fit.cost + prior_cost * (len(set(fit.labels[4::9])) == 6)
    )


def _margins(best: Candidate, rivals: list[Candidate]) -> tuple[Array, float]:
    margins, layout_margin = np.full(54, MAX_MARGIN), MAX_MARGIN
    for rival in rivals:
        if (rival.assembly.colours != best.assembly.colours).any():
            if _both_solved(best, rival):
                continue
            if (rival.labels == best.labels).all():
                layout_margin = min(layout_margin, rival.assembly.cost - best.assembly.cost)
        least = rival.assembly.least_costs() - best.assembly.cost
        least[range(54), best.assembly.colours] = np.inf
        margins = np.minimum(margins, least.min(1))
    return margins, layout_margin


def _is_solved(cube: Candidate) -> bool:
    return bool((cube.assembly.colours == cube.assembly.scheme.repeat(9)).all())


def _both_solved(one: Candidate, other: Candidate) -> bool:
    """Photos of a solved cube fit several schemes, and it makes no difference which."""
    return _is_solved(one) and _is_solved(other) and bool((one.labels == other.labels).all())


def _guesses(light: LightModel, photos: int) -> list[LightFit]:
    """Starting points: white light with three sets of paints, and the grey-world estimate."""
    faces = light.seen.reshape(-1, 9, 3)
    evened = (faces / faces.mean((1, 2), keepdims=True)).reshape(2 if photos == 2 else 1, -1, 3)
    average = np.repeat(evened.mean(1) / PAINTS.mean(0), evened.shape[1], 0)
    white = np.ones(3)
    guesses = [(white, PAINTS), (average, PAINTS), (white, DEEP_ORANGE), (white, BRIGHT_RED)]
    return [light.guess(cast, paints) for cast, paints in guesses]


def _initial_fits(light: LightModel, guesses: list[LightFit]) -> list[LightFit]:
    """What the guesses converge to with no constraint but nine of each colour. Cheapest first."""
    if light.count == 54:
        fits = _converge_each(light, guesses, _balanced)
    else:
        fits = _converge_each(light, guesses, _cheapest) + _one_colour_per_face_fits(light, guesses)
        fits += _relabelled_fits(light, min(fits, key=_cost))
    distinct = {fit.labels.tobytes(): fit for fit in sorted(fits, key=_cost, reverse=True)}
    return sorted(distinct.values(), key=_cost)


def _one_colour_per_face_fits(light: LightModel, guesses: list[LightFit]) -> list[LightFit]:
    """Fits with one colour to a face. In uneven light such a face can be split in two."""
    likely = [
        guess for guess in guesses if (_one_colour_per_face(guess) == guess.labels).mean() > 0.6
    ]
    return _converge_each(light, likely, _one_colour_per_face)


def _relabelled_fits(light: LightModel, fit: LightFit) -> Iterator[LightFit]:
    """Fits in which all of one colour is another. Relabelling one by one can't reach them."""
    for colour in set(fit.labels.tolist()):
        stickers = fit.labels == colour
        costs = np.where(np.arange(6) == colour, np.inf, fit.costs[stickers].sum(0))
        labels = np.where(stickers, costs.argmin(), fit.labels)
        yield _converge(light, light.fit(labels, fit.estimate), _cheapest)


def _cost(fit: LightFit | ConstrainedFit) -> float:
    return fit.cost


def _converge_each(light: LightModel, guesses: list[LightFit], choose: Labelling) -> list[LightFit]:
    distinct = {choose(guess).tobytes(): guess for guess in guesses}.values()
    return [
        _converge(light, light.fit(choose(guess), guess.estimate), choose) for guess in distinct
    ]


def _converge(light: LightModel, fit: LightFit, choose: Labelling) -> LightFit:
    """Relabels and refits until the labels stay."""
    for _ in range(MAX_ITERATIONS):
        labels = choose(fit)
        converged = (labels == fit.labels).all()
        fit = light.fit(labels, fit.estimate)
        if converged:
            break
    return fit


def _cheapest(fit: LightFit) -> Array:
    return np.asarray(fit.costs.argmin(1))


def _one_colour_per_face(fit: LightFit) -> Array:
    return np.repeat(fit.costs.reshape(-1, 9, 6).sum(1).argmin(1), 9)


def _balanced(fit: LightFit) -> Array:
    """The likeliest colours after Sinkhorn scaling, which gives each about nine stickers."""
    chances = np.exp(fit.costs.min(1, keepdims=True) - fit.costs)
    for _ in range(40):
        chances /= chances.sum(0)
        chances /= chances.sum(1, keepdims=True)
    return np.asarray(chances.argmax(1))
