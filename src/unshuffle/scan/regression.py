"""Bayesian least squares where each face has a few parameters of its own, and shares the rest.

Each face's own are eliminated first, by the Schur complement, so the work is linear in the faces.
"""

from typing import NamedTuple

import numpy as np

from unshuffle.scan.arrays import Array
from unshuffle.scan.priors import FACE_PARAMETERS

SHARED, OWN = slice(-FACE_PARAMETERS), slice(-FACE_PARAMETERS, None)


class Step(NamedTuple):
    """For each face, the `move` to its best parameters, and their `covariance`.

    `prior_cost` is what Laplace's approximation of the evidence charges for the parameters.
    """

    move: Array
    covariance: Array
    prior_cost: float


def ridge_step(rows: Array, wanted: Array, parameters: Array) -> Step:
    """Brings `rows @ move` near `wanted`, face by face, for standard normal `parameters`."""
    gram, pull = rows.mT @ rows, rows.mT @ wanted[..., None]
    own_precision = gram[:, OWN, OWN] + np.eye(FACE_PARAMETERS)
    own_covariance = np.linalg.inv(own_precision)
    own_pull = pull[:, OWN] - parameters[:, OWN, None]
    # How a face's own parameters follow a move of the shared ones.
    follow = -own_covariance @ gram[:, OWN, SHARED]

    precision = (gram[:, SHARED, SHARED] + gram[:, SHARED, OWN] @ follow).sum(0)
    precision += np.eye(len(precision))
    shared_covariance = np.linalg.inv(precision)
    shared_pull = (pull[:, SHARED] + follow.mT @ own_pull).sum(0) - parameters[0, SHARED, None]
    shared_move = shared_covariance @ shared_pull

    move, covariance = np.empty_like(pull), np.empty_like(gram)
    move[:, SHARED], move[:, OWN] = shared_move, own_covariance @ own_pull + follow @ shared_move
    across = follow @ shared_covariance
    covariance[:, SHARED, SHARED] = shared_covariance
    covariance[:, OWN, SHARED], covariance[:, SHARED, OWN] = across, across.mT
    covariance[:, OWN, OWN] = own_covariance + across @ follow.mT

    squares = (parameters[0, SHARED] ** 2).sum() + (parameters[:, OWN] ** 2).sum()
    volume = np.linalg.slogdet(precision)[1] + np.linalg.slogdet(own_precision)[1].sum()
    return Step(move[..., 0], covariance, float(squares + volume) / 2)
