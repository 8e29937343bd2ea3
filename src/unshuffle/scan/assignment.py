"""The cheapest way to give each place a piece of its own: the assignment problem."""

import numpy as np

from unshuffle.scan.arrays import Array


def cheapest_assignment(costs: Array) -> Array:
    """The piece for each place, from `costs[place, piece]`, by shortest augmenting paths."""
    # The Hungarian method: each place in turn runs Dijkstra's search to a piece that is still free.
    # `prices` are the pieces' dual variables, which keep every step's cost from being negative.
    count = len(costs)
    prices, place_of = np.zeros(count), np.full(count, -1)
    for place in range(count):
        distances, before = costs[place] - prices, np.full(count, -1)
        settled = np.zeros(count, bool)
        while True:
            # Of equal pieces a free one comes first, which ends the search.
            piece = np.lexsort((place_of, distances, settled))[0]
            if place_of[piece] < 0:
                break
            settled[piece] = True
            onward = costs[place_of[piece]] - prices
            onward += distances[piece] - onward[piece]
            nearer = (onward < distances) & ~settled
            distances[nearer], before[nearer] = onward[nearer], piece
        prices[settled] += distances[settled] - distances[piece]
        while before[piece] >= 0:
            place_of[piece], piece = place_of[before[piece]], before[piece]
        place_of[piece] = place
    return np.argsort(place_of)


def surcharges(costs: Array, pieces: Array) -> Array:
    """How much more than `pieces` the cheapest assignment costs with each piece in each place."""
    # A place takes another's piece, and that one another's, until the first piece is taken. The
    # cheapest such cycles come from Floyd and Warshall's shortest paths.
    taking = costs[:, pieces] - costs[np.arange(len(costs)), pieces][:, None]
    shortest = taking
    for via in range(len(costs)):
        shortest = np.minimum(shortest, shortest[:, [via]] + shortest[via])
    return np.asarray((taking + shortest.T)[:, np.argsort(pieces)])
