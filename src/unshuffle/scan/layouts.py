"""How the faces that were seen might sit on the cube, and the search for the likeliest way.

Samples are numbered as they were seen, nine a face. A layout gives each face of the cube its
samples, in every way that the face might be turned. An order gives each facelet its sample.
"""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice, permutations

import numpy as np

from unshuffle.cube.algorithm import Algorithm, rotations
from unshuffle.cube.model.colours import COMPETITION_SCHEME
from unshuffle.scan.arrays import Array
from unshuffle.scan.assembly import CENTRES, CORNERS, EDGES, Assembly, colours_shown
from unshuffle.twisty.colours import COLOURS

JAPANESE_SCHEME = "WRGBOY"
JAPANESE_COST, UNUSUAL_COST = 6.5, 8.0
"""What a scheme costs if it isn't the Western one."""
MOST_SCHEMES = 90
MOST_ASSEMBLIES = 24

SCHEMES = np.array(list(permutations(range(6))))
FACES = np.arange(54).reshape(6, 9)


def _permutation(moves: Algorithm) -> Array:
    return np.frombuffer(moves.permutation, np.uint8).astype(int)


@cache
def _rotations() -> Array:
    return np.array([_permutation(rotation) for rotation in rotations()])


@cache
def _scheme_costs() -> Array:
    costs = np.full(len(SCHEMES), UNUSUAL_COST)
    for scheme, cost in ((COMPETITION_SCHEME, 0), (JAPANESE_SCHEME, JAPANESE_COST)):
        held = np.array([COLOURS.index(each) for each in scheme])[_rotations()[:, CENTRES] // 9]
        costs[(SCHEMES[:, None] == held).all(2).any(1)] = cost
    return costs


def as_given() -> Array:
    """The one layout of samples that come in facelet order."""
    return FACES[None, :, None]


def from_opposite_corners() -> Array:
    """The first photo shows U, R and F. The second has any of the other three on top."""
    turned_over = [turn for turn in _rotations() if (turn[:27] >= 27).all()]
    orders = [np.r_[:27, 27 + np.argsort(turn)[27:]] for turn in turned_over]
    return np.reshape(orders, (3, 6, 1, 9))


def face_by_face() -> Array:
    """The first photo shows U, and the others any face. Each is turned any way."""
    turns = np.array([np.rot90(FACES[0].reshape(3, 3), turn).ravel() for turn in range(4)])
    # Of four layouts that differ by a turn of the whole cube, one will do.
    faces = [
        (0, r, f, d, *rest) for r, f, d, *rest in permutations(range(1, 6)) if r < min(f, *rest)
    ]
    return np.asarray(9 * np.array(faces)[..., None, None] + turns)


@dataclass(frozen=True)
class Candidate:
    order: Array
    assembly: Assembly

    @property
    def labels(self) -> Array:
        """The colour of each sample."""
        return np.asarray(self.assembly.colours[np.argsort(self.order)])


def likeliest(costs: Array, layouts: Array, within: float = 0.0) -> list[Candidate]:
    """The cheapest cube, then the best of each other order and scheme `within` that much of it."""
    costs = np.r_[costs, np.zeros((54 - len(costs), 6))]
    found: list[Candidate] = []
    best = np.inf
    for bound, order, scheme in islice(_by_bound(costs, layouts), MOST_SCHEMES + MOST_ASSEMBLIES):
        if bound > best + within - 1e-6 or len(found) == (MOST_ASSEMBLIES if within else 8):
            break
        if order is not None:
            assembly = Assembly(costs[order], scheme, _scheme_cost(scheme))
            found.append(Candidate(order, assembly))
            best = min(best, assembly.cost)
    found.sort(key=lambda candidate: candidate.assembly.cost)
    return [each for each in found if each.assembly.cost <= best + within]


def _scheme_cost(scheme: Array) -> float:
    return float(_scheme_costs()[(scheme == SCHEMES).all(1)][0])


def _by_bound(costs: Array, layouts: Array) -> Iterator[tuple[float, Array | None, Array]]:
    """Orders and schemes, with rising lower bounds on their cost. With no order, just the bound."""
    centres = costs[layouts[:, None, :, 0, 4], SCHEMES].sum(2) + _scheme_costs()
    elsewhere = np.delete(costs.min(1), CENTRES).sum()
    waiting: list[tuple[float, int, Array, Array]] = []
    for rank, index in enumerate(np.argsort(centres, None, kind="stable")[:MOST_SCHEMES]):
        layout, scheme = layouts[index // len(SCHEMES)], SCHEMES[index % len(SCHEMES)]
        base = centres.flat[index]
        while waiting and waiting[0][0] <= base + elsewhere + 1e-6:
            bound, _, order, its_scheme = heapq.heappop(waiting)
            yield bound, order, its_scheme
        yield base + elsewhere, None, scheme
        for place, (bound, order) in enumerate(_best_turns(costs, layout, scheme)):
            # Hold the cube so that U is as the first photo shows it.
            turn = _rotations()[order[_rotations()[:, 0]].argmin()]
            held = order[turn], scheme[turn[CENTRES] // 9]
            heapq.heappush(waiting, (base + bound, rank * MOST_ASSEMBLIES + place, *held))
    for bound, _, order, its_scheme in sorted(waiting):
        yield bound, order, its_scheme


def _best_turns(costs: Array, layout: Array, scheme: Array) -> Iterator[tuple[float, Array]]:
    """Ways to turn the faces, by their cost if each place took its cheapest piece, used or not."""
    turns = layout.shape[1]
    seen = costs[layout]
    along = [[turns if axis == face else 1 for axis in range(6)] for face in range(6)]
    bounds = np.zeros((turns,) * 6)
    for places in (CORNERS, EDGES):
        shown = colours_shown(places, scheme)
        for place in places.tolist():
            piece_costs = sum(
                seen[sticker // 9, :, sticker % 9][:, colours].reshape(*along[sticker // 9], -1)
                for sticker, colours in zip(place, shown.T, strict=True)
            )
            bounds += np.min(piece_costs, -1)
    # A face that looks the same when turned needs to be tried just once.
    for face, looks in enumerate(seen.argmin(3)):
        repeats = np.tril((looks[:, None] == looks).all(2), -1).any(1)
        bounds += np.where(repeats, np.inf, 0).reshape(along[face])
    for index in np.argsort(bounds, None, kind="stable")[:MOST_ASSEMBLIES]:
        if np.isfinite(bounds.flat[index]):
            order = layout[range(6), np.unravel_index(index, bounds.shape)].ravel()
            yield bounds.flat[index], order
