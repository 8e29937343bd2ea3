"""A model of how six paints look under unknown light, fitted to the samples.

A sample is its paint, plus some glare, times the light on its face, clipped by the sensor. A cost
is minus the log of a probability, so costs add, and 5 more means 150 times less likely.
"""

from dataclasses import dataclass
from functools import cache
from math import isqrt
from typing import NamedTuple

import numpy as np

from unshuffle.scan.arrays import Array
from unshuffle.scan.patches import cell_centres, middle_cells
from unshuffle.scan.priors import GLARES, PAINTS, SKIN, SKIN_SPREADS, USUAL_GLARE, design_matrices
from unshuffle.scan.regression import ridge_step
from unshuffle.scan.sampling import Samples

GAMMA = 2.2
SHOULDER = 14
"""How sharply the sensor clips."""
GAUSS_NEWTON_STEPS = 3
GLINT = 0.004
"""The weight of every level of glare on one sticker alone, as where a lamp is mirrored."""

DEGREES_OF_FREEDOM = 5
"""Of the Student's t distribution that the residuals follow."""
PREDICTIVE_DEGREES_OF_FREEDOM = 15
"""A prediction has lighter tails: most of its spread is that of the parameters, which is normal."""
LEAST_NOISE = np.array([0.06, 0.015, 0.01])
FIRST_NOISE = np.array([0.2, 0.05, 0.035])
MOST_NOISE = np.array([0.45, 0.05, 0.045])
GUESS_NOISE = np.array([0.3, 0.12, 0.09])
"""The scale of the residuals in brightness, saturation and hue."""
OUTLIER_COST = 1.3
"""The cost of a sample that could be any colour at all, since something hides the sticker."""
SKIN_SHARE, HIDDEN_SHARE = 0.06, 0.9
"""From what probability of skin, and of anything but a sticker, a sample is given no colour."""


class Estimate(NamedTuple):
    """The state of a fit. `parameters` has a row for each face.

    `glare` is each sample's chance of each level, from its neighbours.
    """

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
    """A weighted least-squares step: each sample's three rows, and what they leave unexplained.

    `reach` is the rows times the covariance of their face's parameters.
    """

    rows: Array
    reach: Array
    residuals: Array
    covariance: Array


class LightModel:
    """`photo_of` gives the photo of each face of the `samples`."""

    def __init__(self, samples: Samples, photo_of: Array) -> None:
        self.count, self.faces, self.photo_of = len(samples.colours), len(photo_of), photo_of
        self.per_face = self.count // self.faces
        self.size = isqrt(self.per_face)
        self.seen = _veiled(np.maximum(samples.colours, 2) / 255)
        self.brightness = np.linalg.norm(self.seen, axis=1)
        self.frames = _frames(self.seen / self.brightness[:, None])
        self.lights, self.paints = design_matrices(photo_of, self.size)
        self.unknowns = self.lights.shape[-1]
        occlusion = samples.occlusion
        # Dim samples are grainy, and a clipped one changes its hue with its brightness.
        clipped = np.clip((self.seen.max(1) - 0.9) / 0.08, 0, 1)
        self.sensor_variance = (
            (0.006 / self.brightness) ** 2 + (0.012 * clipped) ** 2 + (0.04 * occlusion) ** 2
        )
        self.outlier_prior = np.maximum(0.0005 + 0.1 * occlusion**2, samples.outside - 1e-9)
        self.skin_prior = 0.0005 + (0.45 + 0.5 * occlusion) * samples.overlap**2
        self.logo_prior = np.zeros((self.count, 6))
        centres = middle_cells(self.size, self.faces)
        # A logo is nearly always on white.
        self.logo_prior[centres, 0] = (0.02 + 0.4 * occlusion[centres]) * self.faces / len(centres)
        self.logo_prior *= 1 - samples.outside[:, None]

    def guess(self, cast: Array, paints: Array) -> LightFit:
        """Where to start, if the cube has these `paints` and the light has the colour `cast`."""
        strongest = np.log(self.seen / cast).max(1).reshape(self.faces, -1).mean(1)
        light = np.log(cast) + strongest.repeat(self.per_face)[:, None]
        light -= np.log(PAINTS.max(1)).mean()
        designs = self.lights, self.paints[:: self.per_face]
        rows = [each.reshape(self.faces, -1, self.unknowns) for each in designs]
        shifts = np.tile(np.log(paints / PAINTS).ravel(), (self.faces, 1))
        wanted = np.c_[light.reshape(self.faces, -1), shifts]
        start = np.zeros((self.faces, self.unknowns))
        parameters = ridge_step(30 * np.concatenate(rows, 1), 30 * wanted, start).move
        estimate = Estimate(parameters, np.tile(USUAL_GLARE, (self.count, 1)), FIRST_NOISE)
        errors, _ = self._errors(parameters, self.paints, PAINTS)
        wide = self._variances(GUESS_NOISE)[:, None, None]
        chances = _student_density((errors**2 / wide).sum(3), np.log(wide).sum(3))
        costs = self._costs((chances * USUAL_GLARE).sum(2), self.logo_prior, parameters)
        return LightFit(costs.argmin(1), estimate, np.inf, costs)

    def fit(self, labels: Array, estimate: Estimate) -> LightFit:
        for _ in range(GAUSS_NEWTON_STEPS):
            estimate, cost, solution = self._step(labels, estimate)
        return LightFit(labels, estimate, cost, self._leave_one_out_costs(estimate, solution))

    def hidden(self, fit: LightFit) -> Array:
        """Whether each sample is likely to be of skin, or sure to be of some other thing."""
        skin, other = self._no_sticker(fit.estimate.parameters) * np.exp(fit.costs.min(1))
        return np.asarray((skin > SKIN_SHARE) | (skin + other > HIDDEN_SHARE))

    def _no_sticker(self, parameters: Array) -> Array:
        """The chances that skin, and that another thing, covers each cell and looks as it does."""
        unlit = np.log(self.seen / SKIN) - self._by_face(self.lights, parameters)
        distances = ((unlit @ np.linalg.inv(SKIN_SPREADS)) ** 2).sum(1)
        # Near grey, an angle between colours is a difference of their logs, over the root of 3.
        volume = (2 * np.pi / 3) ** 1.5 * abs(np.linalg.det(SKIN_SPREADS))
        skin = self.skin_prior * np.exp(-distances / 2) / volume
        return np.array([skin, self.outlier_prior * np.exp(-OUTLIER_COST)])

    def _costs(self, chances: Array, logo_prior: Array, parameters: Array) -> Array:
        """From each sample's chances if its sticker is in plain view."""
        in_view = ((1 - self.outlier_prior) * (1 - self.skin_prior))[:, None] * (1 - logo_prior)
        otherwise = self._no_sticker(parameters).sum(0)[:, None] + logo_prior * np.exp(
            -OUTLIER_COST
        )
        return np.asarray(-np.log(in_view * chances + otherwise))

    def _step(self, labels: Array, estimate: Estimate) -> tuple[Estimate, float, LeastSquares]:
        """Weighs each sample and its levels of glare, then takes a Gauss-Newton step."""
        own = np.arange(self.count), labels
        paints, logo_prior = self.paints[own][:, None], self.logo_prior[own][:, None]
        errors, derivatives = self._errors(estimate.parameters, paints, PAINTS[labels][:, None])
        variances = self._variances(estimate.noise)
        distances = (errors[:, 0] ** 2 / variances[:, None]).sum(2)
        chances = _student_density(distances, np.log(variances).sum(1)[:, None]) * estimate.glare
        with_and_without = chances.sum(1, keepdims=True) * [1, 0]
        costs, hidden_costs = self._costs(with_and_without, logo_prior, estimate.parameters).T
        visible = 1 - np.exp(costs - hidden_costs)
        glare = _normalised(chances)
        weights = glare * (DEGREES_OF_FREEDOM + 3) / (DEGREES_OF_FREEDOM + distances)

        # Likely outliers keep some weight, or a fit that starts far off would stay there.
        scale = np.sqrt((weights.sum(1) * (0.05 + 0.95 * visible))[:, None] / variances)
        rows = self._jacobian(derivatives, _normalised(weights), paints)[:, 0] * scale[..., None]
        wanted = np.einsum("ngk,ng->nk", errors[:, 0], _normalised(weights)) * scale
        step = ridge_step(
            rows.reshape(self.faces, -1, self.unknowns),
            wanted.reshape(self.faces, -1),
            estimate.parameters,
        )
        residuals = wanted - self._by_face(rows, step.move)
        solution = LeastSquares(
            rows, self._times(rows, step.covariance), residuals, step.covariance
        )

        glare = _glare_from_neighbours(glare * visible[:, None], self.size)
        noise = _noise(estimate.noise, solution, visible)
        cost = float(costs.sum() + step.prior_cost)
        return Estimate(estimate.parameters + step.move, glare, noise), cost, solution

    def _leave_one_out_costs(self, estimate: Estimate, solution: LeastSquares) -> Array:
        """Each sample's cost for each colour, with its own part in the fit taken out."""
        reach = solution.reach
        regained = np.linalg.inv(np.eye(3) - reach @ solution.rows.mT)
        undo = -(reach.mT @ regained @ solution.residuals[..., None])

        errors, derivatives = self._errors(estimate.parameters, self.paints, PAINTS)
        jacobian = self._jacobian(derivatives, estimate.glare, self.paints)
        errors -= (jacobian @ undo[:, None]).mT
        shared = jacobian @ reach.mT[:, None]
        spread = self._times(jacobian, solution.covariance) @ jacobian.mT
        spread += shared @ regained[:, None] @ shared.mT
        spread += self._variances(estimate.noise)[:, None, None] * np.eye(3)
        distances = ((errors @ np.linalg.inv(spread)) * errors).sum(3)
        chances = _student_density(
            distances, np.linalg.slogdet(spread)[1][..., None], PREDICTIVE_DEGREES_OF_FREEDOM
        )
        chances = (chances * estimate.glare[:, None]).sum(2)
        return self._costs(chances, self.logo_prior, estimate.parameters)

    def _times(self, rows: Array, matrices: Array) -> Array:
        """Each sample's rows, times the matrix of its face."""
        product = rows.reshape(self.faces, -1, self.unknowns) @ matrices
        return np.asarray(product.reshape(*rows.shape[:-1], -1))

    def _by_face(self, rows: Array, parameters: Array) -> Array:
        return self._times(rows, parameters[..., None])[..., 0]

    def _errors(self, parameters: Array, paints: Array, usual: Array) -> tuple[Array, Array]:
        """How far each sample is from what is expected, for each paint and each level of glare.

        Also the derivatives of each expected channel, by the light and by the paint.
        """
        log_paint = np.clip(np.log(usual) + self._by_face(paints, parameters), -5, 2)
        log_light = np.clip(self._by_face(self.lights, parameters), -7, 3)
        paint = np.exp(GAMMA * log_paint)[:, :, None]
        glared = paint + GLARES[:, None] ** GAMMA
        log_image = log_light[:, None, None] + np.log(glared) / GAMMA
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


def _veiled(colours: Array) -> Array:
    """With a trace of glare, since phones push a weak channel to 0, which no paint reaches."""
    veil = 0.075 * colours.max(1, keepdims=True)
    return np.asarray((colours**GAMMA + veil**GAMMA) ** (1 / GAMMA))


def _frames(directions: Array) -> Array:
    """For each sample, the ways in which it would get brighter, paler, and change its hue."""
    hue = np.cross(directions, [1, 1.001, 1.003])  # not quite grey, which a sample can be
    hue /= np.linalg.norm(hue, axis=1, keepdims=True) + 1e-12
    return np.stack([directions, np.cross(hue, directions), hue], 1)


def _student_density(
    distances: Array, log_volume: Array, freedom: int = DEGREES_OF_FREEDOM
) -> Array:
    return np.asarray(
        0.072 * np.exp(-log_volume / 2) / (1 + distances / freedom) ** ((freedom + 3) / 2)
    )


def _normalised(amounts: Array) -> Array:
    return np.asarray(amounts / amounts.sum(1, keepdims=True))


@cache
def _nearness(size: int) -> Array:
    apart = abs(cell_centres(size) - cell_centres(size)[:, None])
    return np.where(apart > 0, np.exp(2 - 2 * apart), 0)


def _glare_from_neighbours(glare: Array, size: int) -> Array:
    """The glare to expect on each sticker, given that on the rest of its face."""
    levels = np.arange(len(GLARES))
    similar = _normalised(np.exp(-((levels - levels[:, None]) ** 2) / 2))
    around = (_nearness(size) @ glare.reshape(-1, size**2, len(GLARES))).reshape(glare.shape)
    return _normalised(around @ similar + 0.45 * USUAL_GLARE + GLINT)


def _noise(noise: Array, solution: LeastSquares, visible: Array) -> Array:
    """Estimates the noise from the residuals and their effective degrees of freedom."""
    leverage = (solution.reach * solution.rows).sum(2)
    freedom = 2 + np.maximum(visible[:, None] - leverage, 0).sum(0)
    squares = (solution.residuals**2).sum(0) * noise**2 + FIRST_NOISE**2 / 2
    return np.asarray(np.clip(np.sqrt(squares / freedom), LEAST_NOISE, MOST_NOISE))
