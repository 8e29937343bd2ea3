"""A model of how six paints look under unknown light, fitted to the samples.

A sample is its paint, plus some glare, times the light on its face, clipped by the sensor. A cost
is minus the log of a probability, so costs add, and 5 more means 150 times less likely.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from unshuffle.scan.arrays import Array
from unshuffle.scan.patches import WINDOW
from unshuffle.scan.priors import GLARES, PAINTS, USUAL_GLARE, design

GAMMA = 2.2
SHOULDER = 14
"""How sharply the sensor clips."""
STEPS = 3

TAILS = 5
"""Degrees of freedom of Student's t, by which samples stray from the model."""
LEAST_NOISE = np.array([0.07, 0.018, 0.012])
FIRST_NOISE = np.array([0.2, 0.05, 0.035])
MOST_NOISE = np.array([0.45, 0.07, 0.045])
GUESS_NOISE = np.array([0.3, 0.12, 0.09])
"""How far they stray in brightness, saturation and hue."""
ANYTHING = 1.3
"""The cost of a sample that could be any colour at all, since something hides the sticker."""


class Belief(NamedTuple):
    """The state of a fit. `glare` is each sample's chance of each level, from its neighbours."""

    parameters: Array
    glare: Array
    noise: Array


@dataclass(frozen=True, eq=False)
class Fit:
    """How well `labels` explain the samples, and what every colour would cost each sample.

    A sample's row of `costs` rests on the other samples alone, so no mistake confirms itself.
    """

    labels: Array
    belief: Belief
    cost: float
    costs: Array


class Solved(NamedTuple):
    """A weighted least-squares step: each sample's three rows, and what they leave unexplained."""

    rows: Array
    residuals: Array
    covariance: Array


class Light:
    """`samples` are sRGB from 0 to 255, nine a face. `marred` is how unclean each is, up to 1."""

    def __init__(self, samples: Array, marred: Array, photos: int) -> None:
        self.count = len(samples)
        self.seen = np.maximum(samples, 2) / 255
        self.brightness = np.linalg.norm(self.seen, axis=1)
        self.frames = _frames(self.seen / self.brightness[:, None])
        self.lights, self.paints = design(self.count, photos)
        self.size = self.lights.shape[-1]
        # Dim samples are grainy, and a clipped one changes its hue with its brightness.
        clipped = np.clip((self.seen.max(1) - 0.9) / 0.08, 0, 1)
        self.grain = (0.006 / self.brightness) ** 2 + (0.012 * clipped) ** 2 + (0.04 * marred) ** 2
        self.hidden = np.tile(0.002 + 0.1 * marred[:, None] ** 2, 6)
        self.hidden[4::9, 0] += 0.02 + 0.4 * marred[4::9]  # a logo, nearly always on white

    def guess(self, cast: Array, paints: Array) -> Fit:
        """Where to start, if the cube has these `paints` and the light has the colour `cast`."""
        strongest = np.log(self.seen / cast).max(1).reshape(-1, 9).mean(1)
        light = np.log(cast) + np.repeat(strongest, 9)[:, None] - np.log(PAINTS.max(1)).mean()
        rows = np.r_[self.lights.reshape(-1, self.size), self.paints[::9].reshape(-1, self.size)]
        wanted = np.r_[light.ravel(), np.tile(np.log(paints / PAINTS).ravel(), self.count // 9)]
        parameters = np.linalg.solve(rows.T @ rows + 1e-3 * np.eye(self.size), rows.T @ wanted)
        belief = Belief(parameters, np.tile(USUAL_GLARE, (self.count, 1)), FIRST_NOISE)
        errors, _ = self._errors(parameters, self.paints, PAINTS)
        wide = self._variances(GUESS_NOISE)[:, None, None]
        chances = _student((errors**2 / wide).sum(3), np.log(wide).sum(3))
        costs = _cost((chances * USUAL_GLARE).sum(2), self.hidden)
        return Fit(costs.argmin(1), belief, np.inf, costs)

    def fit(self, labels: Array, belief: Belief) -> Fit:
        for _ in range(STEPS):
            belief, cost, solved = self._step(labels, belief)
        return Fit(labels, belief, cost, self._costs_without_each(belief, solved))

    def _step(self, labels: Array, belief: Belief) -> tuple[Belief, float, Solved]:
        """Weighs each sample and its levels of glare, then takes a Gauss-Newton step."""
        own = np.arange(self.count), labels
        paints, hidden = self.paints[own][:, None], self.hidden[own]
        errors, follows = self._errors(belief.parameters, paints, PAINTS[labels][:, None])
        variances = self._variances(belief.noise)
        distances = (errors[:, 0] ** 2 / variances[:, None]).sum(2)
        chances = _student(distances, np.log(variances).sum(1)[:, None]) * belief.glare
        costs = _cost(chances.sum(1), hidden)
        visible = 1 - hidden * np.exp(costs - ANYTHING)
        glare = _shares(chances)
        weights = glare * (TAILS + 3) / (TAILS + distances)

        # Samples that seem hidden keep some pull, or a fit that starts far off would stay there.
        scale = np.sqrt((weights.sum(1) * (0.05 + 0.95 * visible))[:, None] / variances)
        rows = self._slopes(follows, _shares(weights), paints)[:, 0] * scale[..., None]
        wanted = np.einsum("ngk,ng->nk", errors[:, 0], _shares(weights)) * scale
        flat = rows.reshape(-1, self.size)
        precision = flat.T @ flat + np.eye(self.size)
        covariance = np.linalg.inv(precision)
        move = covariance @ (flat.T @ wanted.ravel() - belief.parameters)
        solved = Solved(rows, wanted - rows @ move, covariance)

        # Laplace's approximation of the evidence for these labels, whatever the parameters.
        cost = costs.sum() + ((belief.parameters**2).sum() + np.linalg.slogdet(precision)[1]) / 2
        glare = _from_neighbours(glare * visible[:, None])
        noise = _noise(belief.noise, solved, visible)
        return Belief(belief.parameters + move, glare, noise), float(cost), solved

    def _costs_without_each(self, belief: Belief, solved: Solved) -> Array:
        """Each sample's cost for each colour, with its own part in the fit taken out."""
        reach = solved.rows @ solved.covariance
        regained = np.linalg.inv(np.eye(3) - reach @ solved.rows.mT)
        undo = -(reach.mT @ regained @ solved.residuals[..., None])

        errors, follows = self._errors(belief.parameters, self.paints, PAINTS)
        slopes = self._slopes(follows, belief.glare, self.paints)
        errors -= (slopes @ undo[:, None]).mT
        shared = slopes @ reach.mT[:, None]
        spread = (slopes.reshape(-1, self.size) @ solved.covariance).reshape(slopes.shape)
        spread = spread @ slopes.mT + shared @ regained[:, None] @ shared.mT
        spread += self._variances(belief.noise)[:, None, None] * np.eye(3)
        distances = ((errors @ np.linalg.inv(spread)) * errors).sum(3)
        chances = _student(distances, np.linalg.slogdet(spread)[1][..., None])
        return _cost((chances * belief.glare[:, None]).sum(2), self.hidden)

    def _errors(self, parameters: Array, paints: Array, usual: Array) -> tuple[Array, Array]:
        """How far each sample is from what is expected, for each paint and each level of glare.

        Also how far each expected channel follows the light, and how far the paint.
        """
        paint = np.exp(GAMMA * np.clip(np.log(usual) + paints @ parameters, -5, 2))[:, :, None]
        glared = paint + GLARES[:, None] ** GAMMA
        logs = np.clip(self.lights @ parameters, -7, 3)[:, None, None] + np.log(glared) / GAMMA
        headroom = 1 / (1 + np.exp(SHOULDER * (logs - 0.02)))
        expected = np.exp(logs + np.log(headroom) / SHOULDER)
        brightness = np.sqrt(np.einsum("...c,...c", expected, expected))
        direction = expected / brightness[..., None]
        errors = -(direction.reshape(self.count, -1, 3) @ self.frames.mT).reshape(direction.shape)
        errors[..., 0] = np.log(self.brightness[:, None, None] / brightness)
        by_light = direction * headroom
        return errors, np.stack([by_light, by_light * paint / glared])

    def _slopes(self, follows: Array, glare: Array, paints: Array) -> Array:
        """How the expected brightness, saturation and hue follow each parameter."""
        by_light, by_paint = np.einsum("bncgk,ng->bnck", follows, glare)[..., None]
        channels = by_light * self.lights[:, None] + by_paint * paints
        return np.asarray(self.frames[:, None] @ channels)

    def _variances(self, noise: Array) -> Array:
        return np.asarray(noise**2 + self.grain[:, None])


def _frames(directions: Array) -> Array:
    """For each sample, the ways in which it would get brighter, paler, and change its hue."""
    hue = np.cross(directions, [1, 1.001, 1.003])  # not quite grey, which a sample can be
    hue /= np.linalg.norm(hue, axis=1, keepdims=True) + 1e-12
    return np.stack([directions, np.cross(hue, directions), hue], 1)


def _student(distances: Array, log_volume: Array) -> Array:
    return np.asarray(
        0.072 * np.exp(-log_volume / 2) / (1 + distances / TAILS) ** ((TAILS + 3) / 2)
    )


def _cost(chance: Array, hidden: Array) -> Array:
    return np.asarray(-np.log((1 - hidden) * chance + hidden * np.exp(-ANYTHING)))


def _shares(amounts: Array) -> Array:
    return np.asarray(amounts / amounts.sum(1, keepdims=True))


def _from_neighbours(glare: Array) -> Array:
    """The glare to expect on each sticker, given that on the rest of its face."""
    apart = abs(WINDOW - WINDOW[:, None])
    nearby = np.where(apart > 0, np.exp(2 - 2 * apart), 0)
    levels = np.arange(len(GLARES))
    similar = _shares(np.exp(-((levels - levels[:, None]) ** 2) / 2))
    around = (nearby @ glare.reshape(-1, 9, len(GLARES))).reshape(glare.shape)
    return _shares(around @ similar + 0.45 * USUAL_GLARE)


def _noise(noise: Array, solved: Solved, visible: Array) -> Array:
    """The noise that the residuals show, counting only the freedom that the fit has left them."""
    leverage = ((solved.rows @ solved.covariance) * solved.rows).sum(2)
    freedom = 2 + np.maximum(visible[:, None] - leverage, 0).sum(0)
    squares = (solved.residuals**2).sum(0) * noise**2 + FIRST_NOISE**2 / 2
    return np.asarray(np.clip(np.sqrt(squares / freedom), LEAST_NOISE, MOST_NOISE))
