"""Classifies the samples' colours under the constraints of a real cube, with a margin for each.

Labels and light are refitted in turn until they agree (hard EM). The constraints give a cube for
any input, so the answer is compared with an unconstrained fit, where a sticker may have any colour.
Costs are negative log probabilities.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from math import isqrt
from typing import NamedTuple

import numpy as np

from unshuffle.scan.arrays import Array
from unshuffle.scan.layouts import MIDDLE_BEAM, WIDE_BEAM, Candidate, Views, likeliest, likely
from unshuffle.scan.light import LightFit, LightModel
from unshuffle.scan.orbits import nearest_hold, orbits_of
from unshuffle.scan.priors import BRIGHT_RED, DEEP_ORANGE, PAINTS
from unshuffle.twisty.colours import ANY, COLOURS

MAX_ITERATIONS = 4
LIVE_STARTS = 3
MAX_MARGIN = 12.0
"""Cubes that cost this much more than the best are no rivals to it."""


Labelling = Callable[[LightFit], Array]
"""A way to label the samples from their costs."""


class Rearrangement(NamedTuple):
    """A cube that costs `margin` more than the best, held to look as like it as it can."""

    margin: float
    colours: Array


@dataclass(frozen=True)
class Classification:
    """The likeliest cube. Colours are indices of WYROGB.

    For each facelet:
    colours          its colour, which is a guess on a face that no sample shows
    margins          how much more the cheapest cube with another colour there costs

    For each sample:
    places           its facelet
    unconstrained    the colour that it has in the unconstrained fit
    override_costs   how much less that colour costs than the cube's
    hidden           whether it is of something that covers the sticker

    rearrangements   other cubes, from fitting the same faces together in other ways
    constraint_cost  how much less the whole unconstrained fit costs
    """

    colours: Array
    margins: Array
    places: Array
    unconstrained: Array
    override_costs: Array
    hidden: Array
    rearrangements: list[Rearrangement]
    constraint_cost: float

    @property
    def size(self) -> int:
        return isqrt(len(self.colours) // 6)

    @property
    def faces(self) -> Array:
        """The face of the cube that each face of the samples is."""
        return np.asarray(self.places[:: self.size**2] // self.size**2)

    @property
    def missing_faces(self) -> list[int]:
        return sorted(set(range(6)) - set(self.faces.tolist()))

    def centres(self, faces: Iterable[int]) -> str:
        """The colours of these faces in the usual order, or a * for each if they have no centre."""
        fixed, faces = orbits_of(self.size).fixed, list(faces)
        if not len(fixed):
            return ANY * len(faces)
        return "".join(COLOURS[each] for each in sorted(self.colours[fixed[faces]]))

    def held(self, hold: Array) -> "Classification":
        """The same cube, turned so that each place has the facelet that `hold` gives."""
        return replace(
            self,
            colours=self.colours[hold],
            margins=self.margins[hold],
            places=np.argsort(hold)[self.places],
            rearrangements=[
                each._replace(colours=each.colours[hold]) for each in self.rearrangements
            ],
        )


class ConstrainedFit(NamedTuple):
    cost: float
    cube: Candidate
    fit: LightFit


def classify(light: LightModel, views: Views, *, is_live: bool = False) -> Classification:
    """A live scan can't wait, so it tries fewer starts and layouts for the best cube."""
    initial = _initial_fits(light, _guesses(light))
    starts, widest = (initial[:LIVE_STARTS], MIDDLE_BEAM) if is_live else (initial, WIDE_BEAM)
    constrained, *others = _constrained_fits(light, starts, views, widest)
    cost, best, fit = constrained

    margins, rearrangements = _margins(best, likeliest(fit.costs, views, MAX_MARGIN))
    for other_cost, other, _ in others:
        differ = best.places[other.labels != best.labels]
        margins[differ] = np.minimum(margins[differ], other_cost - cost)
        if best.is_complete and not _both_solved(best, other):
            differ = other.assembly.colours[_hold_like(other, best)] != best.assembly.colours
            margins[differ] = np.minimum(margins[differ], other_cost - cost)

    unconstrained = min(
        (_converge(light, each, _cheapest) for each in (fit, initial[0])), key=_cost
    )
    samples, looks = np.arange(light.count), unconstrained.labels
    return Classification(
        best.assembly.colours,
        margins,
        best.places,
        looks,
        unconstrained.costs[samples, best.labels] - unconstrained.costs[samples, looks],
        light.hidden(unconstrained),
        rearrangements,
        constraint_cost=fit.cost - unconstrained.cost,
    )


def classify_quickly(light: LightModel, views: Views) -> Classification:
    """Good enough to show progress: from one guess, and with each margin from its own sample."""
    guess = light.guess(np.ones(3), PAINTS)
    fit = _converge(light, light.fit(guess.labels, guess.estimate), _cheapest, iterations=1)
    best, looks = likely(fit.costs, views), _cheapest(fit)
    own_costs = fit.costs[np.arange(light.count), best.labels]
    margins = np.zeros(len(best.assembly.colours))
    np.add.at(margins, best.places, _least_other(fit.costs, best.labels) - own_costs)
    override_costs = own_costs - fit.costs.min(1)
    return Classification(
        best.assembly.colours,
        margins,
        best.places,
        looks,
        override_costs,
        light.hidden(fit),
        rearrangements=[],
        constraint_cost=float(override_costs.sum()),
    )


def _constrained_fits(
    light: LightModel, initial: list[LightFit], views: Views, widest: int
) -> list[ConstrainedFit]:
    """What the initial fits converge to under the constraints. Cheapest first."""

    @cache
    def cheapest_cube(fit: LightFit) -> Candidate:
        return likeliest(fit.costs, views, widest=widest)[0]

    constrained: list[ConstrainedFit] = []
    for start in initial:
        # Constraints only add to a cost, so skip a fit that costs far more already.
        if (
            start.cost
            < min([initial[0].cost + MAX_MARGIN, *map(_cost, constrained)]) + 2 * MAX_MARGIN
        ):
            fit = _converge(light, start, lambda fit: cheapest_cube(fit).labels)
            cube = cheapest_cube(fit)
            constrained.append(ConstrainedFit(fit.cost + cube.assembly.prior_cost, cube, fit))
    return sorted(constrained, key=_cost)


def _margins(best: Candidate, rivals: list[Candidate]) -> tuple[Array, list[Rearrangement]]:
    """Until every face is seen, only the samples' colours count, and not where they sit."""
    colours = best.assembly.colours
    margins = np.full(len(colours), MAX_MARGIN)
    others: list[Rearrangement] = []
    for rival in rivals:
        hold = _hold_like(rival, best)
        own = rival.assembly.colours[hold]
        moved = best.is_complete and (own != colours).any()
        if moved and _both_solved(best, rival):
            continue
        is_new = moved and not any(
            _is_same(own, each.colours, best.assembly.size) for each in others
        )
        if is_new and (rival.labels == best.labels).all():
            others.append(Rearrangement(rival.assembly.cost - best.assembly.cost, own))
        least = rival.assembly.least_costs() - best.assembly.cost
        np.minimum.at(margins, best.places, _least_other(least[rival.places], best.labels))
        if best.is_complete:
            margins = np.minimum(margins, _least_other(least[hold], colours))
    return margins, others


def _hold_like(cube: Candidate, other: Candidate) -> Array:
    """If the first face looks the same when turned, layouts give one cube in several holds."""
    return nearest_hold(cube.assembly.colours, other.assembly.colours, cube.assembly.size)


def _is_same(colours: Array, other: Array, size: int) -> bool:
    return bool((colours[nearest_hold(colours, other, size)] == other).all())


def _least_other(costs: Array, colours: Array) -> Array:
    return np.asarray(np.where(np.arange(6) == colours[:, None], np.inf, costs).min(1))


def _both_solved(one: Candidate, other: Candidate) -> bool:
    """Photos of a solved cube fit several schemes, and it makes no difference which."""
    are_solved = one.assembly.is_solved and other.assembly.is_solved
    return are_solved and bool((one.labels == other.labels).all())


def _guesses(light: LightModel) -> list[LightFit]:
    """Starting points: white light with three sets of paints, and the grey-world estimate."""
    faces = light.seen.reshape(light.faces, -1, 3)
    evened = (faces / faces.mean((1, 2), keepdims=True)).mean(1)
    # Three faces are enough to average the paints out. Fewer take the other photos' help.
    same_photo = light.photo_of == light.photo_of[:, None]
    together = same_photo | (same_photo.sum(1, keepdims=True) < 3)
    average = together @ evened / together.sum(1, keepdims=True) / PAINTS.mean(0)
    average = average.repeat(light.per_face, 0)
    white = np.ones(3)
    guesses = [(white, PAINTS), (average, PAINTS), (white, DEEP_ORANGE), (white, BRIGHT_RED)]
    return [light.guess(cast, paints) for cast, paints in guesses]


def _initial_fits(light: LightModel, guesses: list[LightFit]) -> list[LightFit]:
    """What the guesses converge to, with no rule but as many of each colour. Cheapest first."""
    if light.faces >= 6:
        fits = _converge_each(light, guesses, _balanced)
        # Where faces repeat, the colours need not balance.
        fits += _converge_each(light, guesses[:1], _cheapest)
    else:
        fits = _converge_each(light, guesses, _cheapest)
    fits += _one_colour_per_face_fits(light, guesses)
    # With few faces, or one colour on each, the light can hide a whole colour's being wrong.
    best = min(fits, key=_cost)
    if light.faces < 6 or (_one_colour_per_face(best) == best.labels).all():
        fits += _relabelled_fits(light, best)
        if min(fits, key=_cost).cost < best.cost - 1:
            fits += _relabelled_fits(light, min(fits, key=_cost))
    distinct = {fit.labels.tobytes(): fit for fit in sorted(fits, key=_cost, reverse=True)}
    return sorted(distinct.values(), key=_cost)


def _one_colour_per_face_fits(light: LightModel, guesses: list[LightFit]) -> list[LightFit]:
    """Fits with one colour to a face. In uneven light such a face can be split in two."""
    mostly = [
        guess for guess in guesses if (_one_colour_per_face(guess) == guess.labels).mean() > 0.6
    ]
    return _converge_each(light, mostly, _one_colour_per_face)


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


def _converge(
    light: LightModel, fit: LightFit, choose: Labelling, iterations: int = MAX_ITERATIONS
) -> LightFit:
    """Relabels and refits until the labels stay."""
    for _ in range(iterations):
        labels = choose(fit)
        converged = (labels == fit.labels).all()
        fit = light.fit(labels, fit.estimate)
        if converged:
            break
    return fit


def _cheapest(fit: LightFit) -> Array:
    return np.asarray(fit.costs.argmin(1))


def _one_colour_per_face(fit: LightFit) -> Array:
    faces = fit.costs.reshape(len(fit.estimate.parameters), -1, 6)
    return np.repeat(faces.sum(1).argmin(1), faces.shape[1])


def _balanced(fit: LightFit) -> Array:
    """The likeliest colours after Sinkhorn scaling, which gives each about as many stickers."""
    chances = np.exp(fit.costs.min(1, keepdims=True) - fit.costs)
    for _ in range(40):
        chances /= chances.sum(0)
        chances /= chances.sum(1, keepdims=True)
    return np.asarray(chances.argmax(1))
