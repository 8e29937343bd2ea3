"""A model of how six paints look under unknown light, fitted to the samples.

A sample is its paint, plus some white glare, times the light on its face, clipped by the sensor.
Paints and lights are linear, on a log scale, in parameters whose priors are standard normal. A cost
is minus the log of a probability, so costs add, and 5 more means 150 times less likely.
"""

from dataclasses import dataclass, replace

import numpy as np

from unshuffle.scan.arrays import Array
from unshuffle.scan.patches import WINDOW

PAINTS = np.array(
    [
        (0.90, 0.90, 0.90),
        (0.88, 0.86, 0.22),
        (0.70, 0.12, 0.13),
        (0.98, 0.42, 0.14),
        (0.16, 0.54, 0.31),
        (0.11, 0.27, 0.58),
    ]
)
"""The usual white, yellow, red, orange, green and blue, in sRGB."""
PAINT_SPREADS = np.array(
    [
        (0.03, 0.03, 0.04),
        (0.06, 0.06, 0.45),
        (0.08, 0.38, 0.42),
        (0.08, 0.20, 0.50),
        (0.45, 0.12, 0.28),
        (0.45, 0.22, 0.12),
    ]
)
"""How far makers differ from those, as a ratio."""

GAMMA = 2.2
SHOULDER = 14
"""How sharply the sensor clips."""
GLARES = np.array([0, 0.1, 0.16, 0.22, 0.29, 0.37, 0.46, 0.57, 0.7, 0.87, 1.1, 1.4])
USUAL_GLARE = np.r_[1, 0.3 * 0.66 ** np.arange(len(GLARES) - 1)]
USUAL_GLARE /= USUAL_GLARE.sum()
_LEVELS = np.arange(len(GLARES))
SIMILAR_GLARE = np.exp(-0.5 * ((_LEVELS - _LEVELS[:, None]) / 1.0) ** 2)
SIMILAR_GLARE /= SIMILAR_GLARE.sum(1, keepdims=True)

TAILS = 5
"""Degrees of freedom of Student's t, by which samples stray from the model."""
LEAST_NOISE = np.array([0.05, 0.018, 0.012])
FIRST_NOISE = np.array([0.2, 0.05, 0.035])
MOST_NOISE = np.array([0.45, 0.07, 0.045])
"""In brightness, saturation and hue."""
ANYTHING = 1.3
"""The cost of a sample that could be any colour at all."""


@dataclass(frozen=True)
class Belief:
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


class Light:
    """`samples` are sRGB from 0 to 255, nine a face. `marred` is the share of each that isn't."""

    def __init__(self, samples: Array, marred: Array, photos: int) -> None:
        self.count = len(samples)
        seen = np.maximum(samples, 2) / 255
        self.seen = seen
        self.brightness = np.linalg.norm(seen, axis=1)
        self.frames = _frames(seen / self.brightness[:, None])
        self.lights, self.paints = _design(self.count, photos)
        # Dim samples are grainy, and a clipped one changes its hue with its brightness.
        clipped = np.clip((seen.max(1) - 0.9) / 0.08, 0, 1)
        self.grain = (0.006 / self.brightness) ** 2 + (0.02 * clipped) ** 2 + (0.04 * marred) ** 2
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
        errors, _, _ = self._errors(parameters, self.paints, np.log(PAINTS))
        wide = self._variances(np.array([0.3, 0.12, 0.09]))[:, None, None]
        costs = _student((errors**2 / wide).sum(3), np.log(wide).sum(3))
        costs = self._mixed(costs, belief.glare, self.hidden)
        return Fit(costs.argmin(1), belief, np.inf, costs)

    @property
    def size(self) -> int:
        return int(self.lights.shape[-1])

    def fit(self, labels: Array, belief: Belief, rounds: int = 3) -> Fit:
        for _ in range(rounds):
            step = _Step(self, labels, belief)
            belief = step.belief
        return Fit(labels, belief, step.cost, self._costs(step))

    def _variances(self, noise: Array) -> Array:
        return np.asarray(noise**2 + self.grain[:, None])

    def _errors(self, parameters: Array, paints: Array, usual: Array) -> tuple[Array, Array, Array]:
        """For each sample, paint and glare: how far the sample is from what the model expects,
        and how much each expected channel follows the light, and the paint."""
        paint = np.exp(GAMMA * np.clip(usual + paints @ parameters, -5, 2))[:, :, None]
        glared = paint + GLARES[:, None] ** GAMMA
        light = np.clip(self.lights @ parameters, -7, 3)[:, None, None]
        logs = light + np.log(glared) / GAMMA
        headroom = 1 / (1 + np.exp(SHOULDER * (logs - 0.02)))
        expected = np.exp(logs + np.log(headroom) / SHOULDER)
        brightness = np.sqrt(np.einsum("...c,...c", expected, expected))
        direction = expected / brightness[..., None]
        errors = -(direction.reshape(self.count, -1, 3) @ self.frames.mT).reshape(direction.shape)
        errors[..., 0] = np.log(self.brightness[:, None, None] / brightness)
        # Colours over 90 degrees apart would seem to come closer again; none are.
        by_light = direction * headroom
        return errors, by_light, by_light * paint / glared

    def _mixed(self, costs: Array, glare: Array, hidden: Array) -> Array:
        """Costs over all levels of glare, and the chance that something hides the sticker."""
        plain = (np.exp(-costs) * glare[:, None]).sum(2)
        return np.asarray(-np.log((1 - hidden) * plain + hidden * np.exp(-ANYTHING)))

    def _costs(self, step: "_Step") -> Array:
        """Each sample's cost for each colour, with its own part in the fit taken out."""
        belief, rows = step.belief, step.rows
        reach = rows @ step.covariance
        unexplained = np.linalg.inv(np.eye(3) - reach @ rows.mT)
        undo = -(reach.mT @ unexplained @ step.left[..., None])

        errors, by_light, by_paint = self._errors(belief.parameters, self.paints, np.log(PAINTS))
        by_light, by_paint = np.einsum("bncgk,ng->bnck", [by_light, by_paint], belief.glare)
        slopes = self._slopes(by_light, by_paint, self.paints)
        flat = slopes.reshape(self.count, -1, self.size)
        errors -= (flat @ undo).reshape(self.count, 6, 1, 3)
        shared = (flat @ reach.mT).reshape(self.count, 6, 3, 3)
        spread = (slopes.reshape(-1, self.size) @ step.covariance).reshape(slopes.shape) @ slopes.mT
        spread += shared @ unexplained[:, None] @ shared.mT
        spread += self._variances(belief.noise)[:, None, None] * np.eye(3)
        distances = ((errors @ np.linalg.inv(spread)) * errors).sum(3)
        costs = _student(distances, np.linalg.slogdet(spread)[1][..., None])
        return self._mixed(costs, belief.glare, self.hidden)

    def _slopes(self, by_light: Array, by_paint: Array, paints: Array) -> Array:
        """How the expected brightness, saturation and hue follow each parameter."""
        channels = by_light[..., None] * self.lights[:, None] + by_paint[..., None] * paints
        return np.asarray(self.frames[:, None] @ channels)


class _Step:
    """One round of fitting: weigh the samples and their glare, then move the parameters."""

    def __init__(self, light: Light, labels: Array, belief: Belief) -> None:
        every = np.arange(light.count)
        paints = light.paints[every, labels][:, None]
        hidden = light.hidden[every, labels]
        errors, by_light, by_paint = light._errors(
            belief.parameters, paints, np.log(PAINTS)[labels][:, None]
        )
        variances = light._variances(belief.noise)
        distances = (errors[:, 0] ** 2 / variances[:, None]).sum(2)
        costs = _student(distances, np.log(variances).sum(1)[:, None])
        chances = np.exp(-costs) * belief.glare
        glare = chances / chances.sum(1, keepdims=True)
        mixed = light._mixed(costs[:, None], belief.glare, hidden[:, None])[:, 0]
        visible = 1 - hidden * np.exp(mixed - ANYTHING)
        weights = glare * (TAILS + 3) / (TAILS + distances)
        weight = weights.sum(1)

        def mean(values: Array) -> Array:
            return np.asarray(np.einsum("ncgk,ng->nck", values, weights / weight[:, None]))

        # Samples that seem hidden keep some pull, or a fit that starts far off would stay there.
        scale = np.sqrt((weight * (0.05 + 0.95 * visible))[:, None] / variances)
        self.rows = light._slopes(mean(by_light), mean(by_paint), paints)[:, 0] * scale[..., None]
        wanted = mean(errors)[:, 0] * scale
        rows = self.rows.reshape(-1, light.size)
        precision = rows.T @ rows + np.eye(light.size)
        self.covariance = np.linalg.inv(precision)
        move = self.covariance @ (rows.T @ wanted.ravel() - belief.parameters)
        self.left = wanted - self.rows @ move
        self.cost = float(
            mixed.sum()
            + (belief.parameters @ belief.parameters + np.linalg.slogdet(precision)[1]) / 2
        )

        leverage = ((self.rows @ self.covariance) * self.rows).sum(2)
        squares = (self.left**2 * belief.noise**2).sum(0) + 2 * FIRST_NOISE**2 / 4
        noise = np.sqrt(squares / (2 + np.maximum(visible[:, None] - leverage, 0).sum(0)))
        self.belief = replace(
            belief,
            parameters=belief.parameters + move,
            glare=_from_neighbours(glare * visible[:, None]),
            noise=np.clip(noise, LEAST_NOISE, MOST_NOISE),
        )


def _student(distances: Array, log_volume: Array) -> Array:
    return np.asarray(2.63 + log_volume / 2 + (TAILS + 3) / 2 * np.log1p(distances / TAILS))


def _from_neighbours(glare: Array) -> Array:
    """The glare to expect on each sticker, given that on the rest of its face."""
    apart = abs(WINDOW - WINDOW[:, None])
    nearby = np.where(apart > 0, np.exp(1 - apart), 0)
    chances = (nearby @ glare.reshape(-1, 9, len(GLARES))).reshape(glare.shape) @ SIMILAR_GLARE
    chances += 0.7 * USUAL_GLARE
    return np.asarray(chances / chances.sum(1, keepdims=True))


def _frames(directions: Array) -> Array:
    """For each sample, the ways in which it would get brighter, paler, and change its hue."""
    hue = np.cross(directions, [1, 1.001, 1.002])
    hue /= np.linalg.norm(hue, axis=1, keepdims=True) + 1e-12
    return np.stack([directions, np.cross(hue, directions), hue], 1)


def _design(count: int, photos: int) -> tuple[Array, Array]:
    """How each sample's light, and each paint on it, follow the parameters."""
    sample = np.arange(count)
    everywhere = np.ones((count, 1))
    by_face = np.eye(count // 9)[sample // 9]
    by_photo = np.eye(photos)[sample * photos // count]
    place = np.tile(WINDOW, count // 9)[:, None]
    across = np.c_[by_face * place.real, by_face * place.imag]

    bright, warm, green = np.array([[1, 1, 1], [1, 0, -1], [-0.5, 1, -0.5]])[:, None]
    lights = [
        (everywhere, np.r_[0.6 * bright, 0.14 * warm, 0.05 * green]),
        (by_photo, np.r_[0.06 * warm, 0.03 * green]),
        (by_face, np.r_[0.45 * bright, 0.05 * warm, 0.018 * green]),
        (across, 0.06 * bright),
    ]
    own = np.eye(18).reshape(18, 6, 3) * PAINT_SPREADS
    darker = (
        np.eye(6)[..., None] * np.ones(3) * np.array([0.06, 0.07, 0.13, 0.08, 0.17, 0.17])[:, None]
    )
    contrast = np.log(PAINTS)[None]
    paints = [
        (everywhere, np.r_[own, darker, 0.25 * contrast]),
        (by_face, 0.1 * contrast),
    ]
    if photos == 2:
        paints.append((by_photo, 0.2 * own))
    light, paint = (
        np.concatenate(
            [
                np.einsum("np,k...->n...pk", *each).reshape(count, *each[1].shape[1:], -1)
                for each in part
            ],
            -1,
        )
        for part in (lights, paints)
    )
    return (
        np.concatenate([light, np.zeros((count, 3, paint.shape[-1]))], -1),
        np.concatenate([np.zeros((count, 6, 3, light.shape[-1])), paint], -1),
    )
