"""What is known of cubes and of light before any photo is seen.

Colours are sRGB from 0 to 1, in the order WYROGB. A spread is a standard deviation of their log.
"""

import numpy as np

from unshuffle.scan.arrays import Array
from unshuffle.scan.patches import cell_centres

PAINTS = np.array(
    [
        (0.90, 0.90, 0.90),
        (0.88, 0.86, 0.22),
        (0.70, 0.12, 0.13),
        (0.98, 0.42, 0.14),
        (0.14, 0.55, 0.25),
        (0.11, 0.27, 0.58),
    ]
)
PAINT_SPREADS = np.array(
    [
        [(0.03, 0.03, 0.03), (0.025, 0, -0.025), (0, 0.02, 0)],
        [(0.05, 0.05, 0.05), (0, 0, 0.45), (0.05, -0.05, 0)],
        [(0.09, 0.09, 0.09), (0, 0.4, 0.4), (0, 0.2, -0.15)],
        [(0.06, 0.06, 0.06), (0, 0.1, 0.4), (0, 0.12, 0)],
        [(0.12, 0.12, 0.12), (0.6, 0, 0.35), (0.2, 0, -0.65)],
        [(0.12, 0.12, 0.12), (0.5, 0.15, 0), (0, 0.15, 0)],
    ]
)
"""The usual paints, and how makers stray from each: in brightness, in saturation and in hue."""

DEEP_ORANGE = np.array([*PAINTS[:2], (0.6, 0.08, 0.13), (1.0, 0.24, 0.12), *PAINTS[4:]])
BRIGHT_RED = np.array([*PAINTS[:2], (0.9, 0.22, 0.16), (1.0, 0.55, 0.14), *PAINTS[4:]])
"""Two more sets to start from. The orange of the first is nearly the red of the second."""

GLARES = np.array([0, 0.1, 0.16, 0.22, 0.29, 0.37, 0.46, 0.57, 0.7, 0.87, 1.1, 1.4])
"""The levels of glare, each as it would look on black."""
USUAL_GLARE = np.r_[1, 0.3 * 0.6 ** np.arange(len(GLARES) - 1)]
USUAL_GLARE /= USUAL_GLARE.sum()

SKIN = np.array([0.66, 0.47, 0.37])
SKIN_SPREADS = np.array([(0.5, 0.5, 0.5), (0.2, 0, -0.15), (0.025, -0.05, 0.025)])
"""Skin under white light, and how it varies: in brightness, in saturation and in hue."""

FACE_PARAMETERS = 7
"""So many of a face's parameters are its own. They come last, after those that all share."""

BRIGHT, WARM, GREEN = np.array([[1, 1, 1], [1, 0, -1], [-0.5, 1, -0.5]])


def design_matrices(photo_of: Array, size: int) -> tuple[Array, Array]:
    """How the log of each sample's light, and of each paint there, follow its face's parameters.

    `photo_of` gives each face's photo. Every parameter is standard normal. The shapes are (sample,
    channel, parameter) and (sample, colour, channel, parameter).
    """
    photos = photo_of.max() + 1
    everywhere = np.ones((size**2 * len(photo_of), 1))
    by_photo = np.eye(photos)[photo_of.repeat(size**2)]
    place = np.tile(cell_centres(size) * 3 / size, len(photo_of))
    makes = (np.eye(6)[:, None, :, None] * PAINT_SPREADS[:, :, None]).reshape(18, 6, 3)
    contrast = np.log(PAINTS)
    saturation = contrast - contrast.max(1, keepdims=True)

    # Each effect: where it acts, what it does to the light, and what to the paints.
    shared = [
        *((everywhere, light, 0) for light in (0.6 * BRIGHT, 0.14 * WARM, 0.05 * GREEN)),
        *((by_photo, light, 0) for light in (0.06 * WARM, 0.03 * GREEN)),
        *((everywhere, 0, paints) for paints in (*makes, 0.25 * contrast, 0.2 * saturation)),
    ]
    if photos == 2:
        # Under another lamp the paints shift against each other.
        shared += [(by_photo, 0, 0.2 * paints) for paints in makes]
    own = [
        *((everywhere, light, 0) for light in (0.45 * BRIGHT, 0.055 * WARM, 0.018 * GREEN)),
        (np.c_[place.real, place.imag], 0.06 * BRIGHT, 0),
        # Glare has a colour of its own, such as the sky's: tint the light, and untint the paint.
        (everywhere, 0.08 * WARM, -0.08 * WARM),
        (everywhere, 0, 0.07 * contrast),
    ]
    effects = shared + own
    lights = [where[:, None] * (light * np.ones(3))[:, None] for where, light, _ in effects]
    paints = [
        where[:, None, None] * (paint * np.ones((6, 3)))[..., None] for where, _, paint in effects
    ]
    return np.concatenate(lights, -1), np.concatenate(paints, -1)
