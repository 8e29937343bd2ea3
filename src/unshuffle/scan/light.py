"""A model of how six paints look under unknown light, fitted to the samples.

A sample is its paint, plus some glare, times the light on its face, clipped by the sensor. A cost
is minus the log of a probability, so costs add, and 5 more means 150 times less likely.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from unshuffle.scan.arrays import Array
from unshuffle.scan.patches import CELL_CENTRES
from unshuffle.scan.priors import GLARES, PAINTS, USUAL_GLARE, design_matrices

GAMMA = 2.2
SHOULDER = 14
"""How sharply the sensor clips."""
GAUSS_NEWTON_STEPS = 3

DEGREES_OF_FREEDOM = 5
"""Of the Student's t distribution that the residuals follow."""
LEAST_NOISE = np.array([0.07, 0.018, 0.012])
FIRST_NOISE = np.array([0.2, 0.05, 0.035])
MOST_NOISE = np.array([0.45, 0.07, 0.045])
GUESS_NOISE = np.array([0.3, 0.12, 0.09])
"""The scale of the residuals in brightness, saturation and hue."""
OUTLIER_COST = 1.3
"""The cost of a sample that could be any colour at all, since something hides the sticker."""


class Estimate(NamedTuple):
    """The state of a fit. `glare` is each sample's chance of each level, from its neighbours."""

    parameters: Array
    glare: Array
    noise: Array


@dataclass(frozen=True, eq=False)
class LightFit:
    """How well `labels` explain the samples, and what every colour would cost each sample.

    `costs` is leave-one-out: a sample's row rests on the others, so no mistake confirms itself.
    """

    labels: Array
    estimate: Estimate
    cost: float
    costs: Array


class LeastSquares(NamedTuple):
    """A weighted least-squares step: each sample's three rows, and what they leave unexplained."""

    rows: Array
    residuals: Array
    covariance: Array


class LightModel:
    """`samples` are sRGB from 0 to 255, nine a face. `occlusion` runs from 0 to 1 for each."""

    def __init__(self, samples: Array, occlusion: Array, photos: int) -> None:
        self.count = len(samples)
        self.seen = np.maximum(samples, 2) / 255
        self.brightness = np.linalg.norm(self.seen, axis=1)
        self.frames = _frames(self.seen / self.brightness[:, None])
        self.lights, self.paints = design_matrices(self.count, photos)
        self.size = self.lights.shape[-1]
        # Dim samples are grainy, and a clipped one changes its hue with its brightness.
        clipped = np.clip((self.seen.max(1) - 0.9) / 0.08, 0, 1)
        self.sensor_variance = (
            (0.006 / self.brightness) ** 2 + (0.012 * clipped) ** 2 + (0.04 * occlusion) ** 2
        )
        self.outlier_prior = np.tile(0.002 + 0.1 * occlusion[:, None] ** 2, 6)
        self.outlier_prior[4::9, 0] += (
            0.02 + 0.4 * occlusion[4::9]
        )  # a logo, nearly always on white

    def guess(self, cast: Array, paints: Array) -> LightFit:
        """Where to start, if the cube has these `paints` and the light has the colour `cast`."""
        strongest = np.log(self.seen / cast).max(1).reshape(-1, 9).mean(1)
        light = np.log(cast) + np.repeat(strongest, 9)[:, None] - np.log(PAINTS.max(1)).mean()
        rows = np.r_[self.lights.reshape(-1, self.size), self.paints[::9].reshape(-1, self.size)]
        wanted = np.r_[light.ravel(), np.tile(np.log(paints / PAINTS).ravel(), self.count // 9)]
        parameters = np.linalg.solve(rows.T @ rows + 1e-3 * np.eye(self.size), rows.T @ wanted)
        estimate = Estimate(parameters, np.tile(USUAL_GLARE, (self.count, 1)), FIRST_NOISE)
        errors, _ = self._errors(parameters, self.paints, PAINTS)
        wide = self._variances(GUESS_NOISE)[:, None, None]
        chances = _student_density((errors**2 / wide).sum(3), np.log(wide).sum(3))
        costs = _cost((chances * USUAL_GLARE).sum(2), self.outlier_prior)
        return LightFit(costs.argmin(1), estimate, np.inf, costs)

    def fit(self, labels: Array, estimate: Estimate) -> LightFit:
        for _ in range(GAUSS_NEWTON_STEPS):
            estimate, cost, solution = self._step(labels, estimate)
        return LightFit(labels, estimate, cost, self._leave_one_out_costs(estimate, solution))

    def _step(self, labels: Array, estimate: Estimate) -> tuple[Estimate, float, LeastSquares]:
        """Weighs each sample and its levels of glare, then takes a Gauss-Newton step."""
        own = np.arange(self.count), labels
        paints, outlier_prior = self.paints[own][:, None], self.outlier_prior[own]
        errors, derivatives = self._errors(estimate.parameters, paints, PAINTS[labels][:, None])
        variances = self._variances(estimate.noise)
        distances = (errors[:, 0] ** 2 / variances[:, None]).sum(2)
        chances = _student_density(distances, np.log(variances).sum(1)[:, None]) * estimate.glare
        costs = _cost(chances.sum(1), outlier_prior)
        visible = 1 - outlier_prior * np.exp(costs - OUTLIER_COST)
        glare = _normalised(chances)
        weights = glare * (DEGREES_OF_FREEDOM + 3) / (DEGREES_OF_FREEDOM + distances)

        # Likely outliers keep some weight, or a fit that starts far off would stay there.
        scale = np.sqrt((weights.sum(1) * (0.05 + 0.95 * visible))[:, None] / variances)
        rows = self._jacobian(derivatives, _normalised(weights), paints)[:, 0] * scale[..., None]
        wanted = np.einsum("ngk,ng->nk", errors[:, 0], _normalised(weights)) * scale
        flat = rows.reshape(-1, self.size)
        precision = flat.T @ flat + np.eye(self.size)
        covariance = np.linalg.inv(precision)
        move = covariance @ (flat.T @ wanted.ravel() - estimate.parameters)
        solution = LeastSquares(rows, wanted - rows @ move, covariance)

        # Laplace's approximation of the evidence for these labels, whatever the parameters.
        cost = costs.sum() + ((estimate.parameters**2).sum() + np.linalg.slogdet(precision)[1]) / 2
        glare = _glare_from_neighbours(glare * visible[:, None])
        noise = _noise(estimate.noise, solution, visible)
        return Estimate(estimate.parameters + move, glare, noise), float(cost), solution

    def _leave_one_out_costs(self, estimate: Estimate, solution: LeastSquares) -> Array:
        """Each sample's cost for each colour, with its own part in the fit taken out."""
        reach = solution.rows @ solution.covariance
        regained = np.linalg.inv(np.eye(3) - reach @ solution.rows.mT)
        undo = -(reach.mT @ regained @ solution.residuals[..., None])

        errors, derivatives = self._errors(estimate.parameters, self.paints, PAINTS)
        jacobian = self._jacobian(derivatives, estimate.glare, self.paints)
        errors -= (jacobian @ undo[:, None]).mT
        shared = jacobian @ reach.mT[:, None]
        spread = (jacobian.reshape(-1, self.size) @ solution.covariance).reshape(jacobian.shape)
        spread = spread @ jacobian.mT + shared @ regained[:, None] @ shared.mT
        spread += self._variances(estimate.noise)[:, None, None] * np.eye(3)
        distances = ((errors @ np.linalg.inv(spread)) * errors).sum(3)
        chances = _student_density(distances, np.linalg.slogdet(spread)[1][..., None])
        return _cost((chances * estimate.glare[:, None]).sum(2), self.outlier_prior)

    def _errors(self, parameters: Array, paints: Array, usual: Array) -> tuple[Array, Array]:
        """How far each sample is from what is expected, for each paint and each level of glare.

        Also the derivatives of each expected channel, by the light and by the paint.
        """
        paint = np.exp(GAMMA * np.clip(np.log(usual) + paints @ parameters, -5, 2))[:, :, None]
        glared = paint + GLARES[:, None] ** GAMMA
        log_image = np.clip(self.lights @ parameters, -7, 3)[:, None, None] + np.log(glared) / GAMMA
        headroom = 1 / (1 + np.exp(SHOULDER * (log_image - 0.02)))
        expected = np.exp(log_image + np.log(headroom) / SHOULDER)
        brightness = np.sqrt(np.einsum("...c,...c", expected, expected))
        direction = expected / brightness[..., None]
        errors = -(direction.reshape(self.count, -1, 3) @ self.frames.mT).reshape(direction.shape)
        errors[..., 0] = np.log(self.brightness[:, None, None] / brightness)
        by_light = direction * headroom
        return errors, np.stack([by_light, by_light * paint / glared])

    def _jacobian(self, derivatives: Array, glare: Array, paints: Array) -> Array:
        """The derivatives of the expected brightness, saturation and hue by each parameter."""
        by_light, by_paint = np.einsum("bncgk,ng->bnck", derivatives, glare)[..., None]
        channels = by_light * self.lights[:, None] + by_paint * paints
        return np.asarray(self.frames[:, None] @ channels)

    def _variances(self, noise: Array) -> Array:
        return np.asarray(noise**2 + self.sensor_variance[:, None])


def _frames(directions: Array) -> Array:
    """For each sample, the ways in which it would get brighter, paler, and change its hue."""
    hue = np.cross(directions, [1, 1.001, 1.003])  # not quite grey, which a sample can be
    hue /= np.linalg.norm(hue, axis=1, keepdims=True) + 1e-12
    return np.stack([directions, np.cross(hue, directions), hue], 1)


def _student_density(distances: Array, log_volume: Array) -> Array:
    return np.asarray(
        0.072
        * np.exp(-log_volume / 2)
        / (1 + distances / DEGREES_OF_FREEDOM) ** ((DEGREES_OF_FREEDOM + 3) / 2)
    )


def _cost(chance: Array, outlier_prior: Array) -> Array:
    return np.asarray(-np.log((1 - outlier_prior) * chance + outlier_prior * np.exp(-OUTLIER_COST)))


def _normalised(amounts: Array) -> Array:
    return np.asarray(amounts / amounts.sum(1, keepdims=True))


def _glare_from_neighbours(glare: Array) -> Array:
    """The glare to expect on each sticker, given that on the rest of its face."""
    apart = abs(CELL_CENTRES - CELL_CENTRES[:, None])
    nearby = np.where(apart > 0, np.exp(2 - 2 * apart), 0)
    levels = np.arange(len(GLARES))
    similar = _normalised(np.exp(-((levels - levels[:, None]) ** 2) / 2))
    around = (nearby @ glare.reshape(-1, 9, len(GLARES))).reshape(glare.shape)
    return _normalised(around @ similar + 0.45 * USUAL_GLARE)


def _noise(noise: Array, solution: LeastSquares, visible: Array) -> Array:
    """Estimates the noise from the residuals and their effective degrees of freedom."""
    leverage = ((solution.rows @ solution.covariance) * solution.rows).sum(2)
    freedom = 2 + np.maximum(visible[:, None] - leverage, 0).sum(0)
    squares = (solution.residuals**2).sum(0) * noise**2 + FIRST_NOISE**2 / 2
    return np.asarray(np.clip(np.sqrt(squares / freedom), LEAST_NOISE, MOST_NOISE))
