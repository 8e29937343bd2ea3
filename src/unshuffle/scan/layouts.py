"""How the faces that were seen might sit on the cube, and the search for the likeliest way.

A view is the faces of one photo. It has 24 placements, one for each way to hold the cube. A layout
is a colour scheme and a placement for each view. Beam search finds the likely ones, view by view.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import permutations
from typing import NamedTuple

import numpy as np

from unshuffle.cube.algorithm import rotations
from unshuffle.cube.model.colours import COMPETITION_SCHEME
from unshuffle.scan.arrays import Array
from unshuffle.scan.assembly import CENTRES, CORNERS, EDGES, Assembly, colours_shown
from unshuffle.twisty.colours import COLOURS

JAPANESE_SCHEME = "WRGBOY"
JAPANESE_COST, UNUSUAL_COST = 6.5, 8.0
"""What a scheme costs if it isn't the Western one."""
INCOMPLETE_COST = 3.0
"""What a layout costs if it leaves a face unseen, since people mean to show them all."""
NARROW_BEAM, MIDDLE_BEAM, WIDE_BEAM = 32, 120, 1000
CHILDREN = 5
"""How many more layouts are looked at than kept. A face with a sure centre has four placements."""
FEW_ASSEMBLIES, MOST_ASSEMBLIES = 8, 24
ROUNDING = 0.01
"""Costs that differ by less are equal, since the beam adds them up in single precision."""

SCHEMES = np.array(list(permutations(range(6))))


@cache
def holds() -> Array:
    """For each way to hold the cube, the facelet then in each place. The first is no turn."""
    turns = np.array([np.frombuffer(each.permutation, np.uint8) for each in rotations()], int)
    return np.asarray(turns[np.argsort((turns != np.arange(54)).any(1), kind="stable")])


@cache
def _scheme_costs() -> Array:
    costs = np.full(len(SCHEMES), UNUSUAL_COST)
    for scheme, cost in ((COMPETITION_SCHEME, 0), (JAPANESE_SCHEME, JAPANESE_COST)):
        held = np.array([COLOURS.index(each) for each in scheme])[holds()[:, CENTRES] // 9]
        costs[(SCHEMES[:, None] == held).all(2).any(1)] = cost
    return costs


class Views(NamedTuple):
    """`facelets` are where each view's samples would lie if the cube were held for that view.

    `links[later, earlier, its placement, the earlier's]` is a further cost of placing two so.
    """

    facelets: Sequence[Array]
    links: Array | None = None


@dataclass(frozen=True)
class Candidate:
    """`places` gives each sample's facelet."""

    places: Array
    assembly: Assembly

    @property
    def labels(self) -> Array:
        """The colour of each sample."""
        return np.asarray(self.assembly.colours[self.places])

    @property
    def is_complete(self) -> bool:
        return len(set(self.places.tolist())) == 54


class Beam(NamedTuple):
    """Layouts of the first few views, with a lower bound on the cost of each, in rising order.

    `costs[facelet, face, layout]` is what the samples so far make that face's colour cost there.
    """

    schemes: Array
    placements: Array
    priors: Array
    costs: Array
    bounds: Array


def likeliest(
    costs: Array, views: Views, within: float = 0.0, widest: int = WIDE_BEAM
) -> list[Candidate]:
    """The cheapest cube, then the best of other layouts that are `within` that much of it."""
    # From each sample's least cost, the samples of views not yet placed add nothing to a bound.
    floor = costs.min(1, keepdims=True)
    found: list[Candidate] = []
    limit = np.inf
    most = MOST_ASSEMBLIES if within and len(costs) >= 54 else FEW_ASSEMBLIES
    for width in (NARROW_BEAM, widest):
        beam, least_dropped = _search(costs - floor, views, width, limit)
        found = _assemble(costs, views, beam, within, most) or found
        limit = found[0].assembly.cost - floor.sum() + within + ROUNDING
        if least_dropped > limit - 2 * ROUNDING:
            break
    return found


def likely(costs: Array, views: Views) -> Candidate:
    """A cheap cube, and as a rule the cheapest, in a fraction of the time."""
    beam, _ = _search(costs - costs.min(1, keepdims=True), views, NARROW_BEAM, np.inf)
    return _assemble(costs, views, beam, 0, most=1)[0]


def _search(costs: Array, views: Views, width: int, limit: float) -> tuple[Beam, float]:
    """The layouts whose bounds are under `limit`, and the least bound that the beam had to drop."""
    count, priors = len(SCHEMES), _scheme_costs()
    nothing = np.broadcast_to(np.float32(0), (54, 6, count))
    beam = Beam(SCHEMES, np.zeros((count, 0), int), priors, nothing, priors)
    least_dropped = np.inf
    ends = np.cumsum(list(map(len, views.facelets)))
    for view, own_costs in enumerate(np.split(costs, ends[:-1])):
        places = holds()[:, views.facelets[view]]
        # The first view says how the cube is held.
        options = _unlike_placements(places, own_costs.argmin(1)) if view else np.zeros(1, int)
        links = np.zeros((len(beam.bounds), len(options)))
        if views.links is not None:
            links += views.links[view][np.arange(view), :, beam.placements].sum(1)[:, options]

        # The centres alone give a quick bound, which leaves few layouts to look at closely.
        centre_colours = beam.schemes[:, places[options, 4::9] // 9]
        centres = own_costs[np.arange(4, len(own_costs), 9), centre_colours].sum(2)
        quick = (beam.bounds[:, None] + centres + links).ravel()
        ranked = np.argsort(quick, kind="stable")[: np.count_nonzero(quick < limit)]
        parent, option = np.divmod(ranked[: CHILDREN * width], len(options))
        schemes, priors = beam.schemes[parent], beam.priors[parent] + links[parent, option]
        summed = beam.costs.take(parent, 2)
        cells = places[options[option]].T[:, None], np.arange(6)[:, None], np.arange(len(parent))
        summed[cells] += own_costs[:, schemes.T]
        placements = np.c_[beam.placements[parent], options[option]]
        bounds = priors + _piece_bounds(summed)
        if view == len(ends) - 1:
            surcharge = INCOMPLETE_COST * ~_show_every_face(views, placements)
            priors, bounds = priors + surcharge, bounds + surcharge

        best = np.argsort(bounds, kind="stable")[: np.count_nonzero(bounds < limit)]
        dropped = np.r_[quick[ranked[CHILDREN * width :][:1]], bounds[best[width:][:1]]]
        least_dropped = dropped.min(initial=least_dropped)
        best = best[:width]
        beam = Beam(schemes[best], placements[best], priors[best], summed[..., best], bounds[best])
    return beam, float(least_dropped)


def _unlike_placements(places: Array, looks: Array) -> Array:
    """A face that looks the same when turned needs to be tried just once."""
    painted = np.full((24, 54), -1)
    painted[np.arange(24)[:, None], places] = looks
    return np.flatnonzero(~np.tril((painted[:, None] == painted).all(2), -1).any(1))


def _piece_bounds(costs: Array) -> Array:
    """The cost of each cube if every place took its cheapest piece, used elsewhere or not."""
    bounds = costs[CENTRES, np.arange(6)].sum(0)
    for places in (CORNERS, EDGES):
        shown = colours_shown(places, np.arange(6))
        for place in places:
            bounds += costs[place[:, None], shown.T].sum(0).min(0)
    return np.asarray(bounds)


def _places(views: Views, placements: Array) -> Array:
    """For each layout, each sample's facelet."""
    return np.hstack(
        [holds()[:, own][held] for own, held in zip(views.facelets, placements.T, strict=True)]
    )


def _show_every_face(views: Views, placements: Array) -> Array:
    faces = _places(views, placements)[:, 4::9] // 9
    return np.asarray(np.bitwise_or.reduce(1 << faces, 1) == 0b111111)


def _assemble(costs: Array, views: Views, beam: Beam, within: float, most: int) -> list[Candidate]:
    """The cheapest cubes of the beam's best layouts. Cheapest first."""
    places = _places(views, beam.placements)
    # Layouts that differ only where nothing was seen must not crowd out other centre colours.
    centres = np.take_along_axis(beam.schemes, places[:, 4::9] // 9, 1)
    leaders = sorted({row.tobytes(): at for at, row in reversed([*enumerate(centres)])}.values())
    order = dict.fromkeys([*leaders[: most // 2], *range(min(most, len(places)))])
    found: list[Candidate] = []
    best, floor = np.inf, costs.min(1).sum()
    for index in order:
        if len(found) < most and beam.bounds[index] + floor < best + within - ROUNDING:
            summed = np.zeros((54, 6))
            np.add.at(summed, places[index], costs)
            assembly = Assembly(summed, beam.schemes[index], float(beam.priors[index]))
            found.append(Candidate(places[index], assembly))
            best = min(best, assembly.cost)
    found.sort(key=lambda candidate: candidate.assembly.cost)
    return [each for each in found if each.assembly.cost <= best + within]
