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

from unshuffle.cube.model.colours import COMPETITION_SCHEME
from unshuffle.scan.arrays import Array
from unshuffle.scan.assembly import Assembly, colours_shown
from unshuffle.scan.orbits import holds, orbits_of
from unshuffle.twisty.colours import COLOURS

JAPANESE_SCHEME = "WRGBOY"
JAPANESE_COST, UNUSUAL_COST = 6.5, 8.0
"""What a scheme costs if it isn't the Western one."""
INCOMPLETE_COST = 3.0
"""What a layout costs if it leaves a face unseen, since people mean to show them all."""
NARROW_BEAM, MIDDLE_BEAM, WIDE_BEAM = 32, 120, 1000
CHILDREN = 5
"""How many more layouts are looked at than kept. A face with a sure centre has four placements."""
WIDER_FOR_CORNERS = 4
"""Two faces of a 2x2x2 rule out few layouts, so its beam is so many times as wide."""
BATCH = 1000
"""So many layouts have their costs in memory at once."""
FEW_ASSEMBLIES, MOST_ASSEMBLIES = 8, 24
TIED_ASSEMBLIES, TIE = 96, 4.5
"""A nearly solved big cube has many layouts that the bounds can't tell apart, and few are legal."""
ROUNDING = 0.01
"""Costs that differ by less are equal, since the beam adds them up in single precision."""


@cache
def _schemes(has_centres: bool) -> tuple[Array, Array]:
    """The schemes and their costs. Only fixed centres tell one hold of a scheme from another."""
    schemes, turned = np.array(list(permutations(range(6)))), holds(2)[:, ::4] // 4
    # Each scheme is named by the least of its holds, read as a number.
    digits = 6 ** np.arange(6)
    names = (schemes[:, turned] @ digits).min(1)
    costs = np.full(len(schemes), UNUSUAL_COST)
    for scheme, cost in ((COMPETITION_SCHEME, 0), (JAPANESE_SCHEME, JAPANESE_COST)):
        costs[names == (np.array(list(map(COLOURS.index, scheme)))[turned] @ digits).min()] = cost
    kept = slice(None) if has_centres else names == schemes @ digits
    return schemes[kept], costs[kept]


class Views(NamedTuple):
    """`facelets` are where each view's samples would lie if the cube were held for that view.

    `links[later, earlier, its placement, the earlier's]` is a further cost of placing two so.
    """

    size: int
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
        return len(set(self.places.tolist())) == len(self.assembly.colours)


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
    most = MOST_ASSEMBLIES if within and len(costs) >= 6 * views.size**2 else FEW_ASSEMBLIES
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
    size, fixed = views.size, orbits_of(views.size).fixed
    width *= WIDER_FOR_CORNERS if size == 2 else 1
    looked_at = width * (CHILDREN if len(fixed) else 24)
    schemes, priors = _schemes(bool(len(fixed)))
    nothing = np.broadcast_to(np.float32(0), (6 * size**2, 6, len(schemes)))
    beam = Beam(schemes, np.zeros((len(schemes), 0), int), priors, nothing, priors)
    least_dropped = np.inf
    ends = np.cumsum(list(map(len, views.facelets)))
    for view, own_costs in enumerate(np.split(costs, ends[:-1])):
        places = holds(size)[:, views.facelets[view]]
        # The first view says how the cube is held.
        options = _unlike_placements(places, own_costs.argmin(1)) if view else np.zeros(1, int)
        links = np.zeros((len(beam.bounds), len(options)))
        if views.links is not None:
            links += views.links[view][np.arange(view), :, beam.placements].sum(1)[:, options]

        # Fixed centres alone give a quick bound, which leaves few layouts to look at closely.
        own_centres = np.flatnonzero(np.isin(views.facelets[view], fixed))
        centre_colours = beam.schemes[:, places[options][:, own_centres] // size**2]
        centres = own_costs[own_centres, centre_colours].sum(2)
        quick = (beam.bounds[:, None] + centres + links).ravel()
        ranked = np.argsort(quick, kind="stable")[: np.count_nonzero(quick < limit)]
        parent, option = np.divmod(ranked[:looked_at], len(options))
        priors, placed = beam.priors[parent] + links[parent, option], places[options[option]]
        placements = np.c_[beam.placements[parent], options[option]]
        if view == len(ends) - 1:
            priors += INCOMPLETE_COST * ~_show_every_face(views, placements)
        bounds = priors.copy()
        for start in range(0, len(parent), BATCH):
            some = slice(start, start + BATCH)
            bounds[some] += _piece_bounds(
                _summed(beam, parent[some], placed[some], own_costs), size
            )

        best = np.argsort(bounds, kind="stable")[: np.count_nonzero(bounds < limit)]
        dropped = np.r_[quick[ranked[looked_at:][:1]], bounds[best[width:][:1]]]
        least_dropped = dropped.min(initial=least_dropped)
        best = best[:width]
        summed = _summed(beam, parent[best], placed[best], own_costs)
        beam = Beam(
            beam.schemes[parent[best]], placements[best], priors[best], summed, bounds[best]
        )
    return beam, float(least_dropped)


def _summed(beam: Beam, parents: Array, places: Array, costs: Array) -> Array:
    """The costs of each parent layout, with those of one more view added at its `places`."""
    summed = beam.costs.take(parents, 2)
    cells = places.T[:, None], np.arange(6)[:, None], np.arange(len(parents))
    summed[cells] += costs[:, beam.schemes[parents].T]
    return summed


def _unlike_placements(places: Array, looks: Array) -> Array:
    """A face that looks the same when turned needs to be tried just once."""
    painted = np.full((24, places.max() + 1), -1)
    painted[np.arange(24)[:, None], places] = looks
    return np.flatnonzero(~np.tril((painted[:, None] == painted).all(2), -1).any(1))


def _piece_bounds(costs: Array, size: int) -> Array:
    """The cost of each cube if every place took its cheapest piece, used elsewhere or not."""
    orbits, faces = orbits_of(size), np.arange(6).repeat(size**2)
    bounds = costs[orbits.fixed, faces[orbits.fixed]].sum(0)
    shown = colours_shown(orbits.corners, faces)
    for place in orbits.corners:
        bounds += costs[place[:, None], shown.T].sum(0).min(0)
    # An edge or a wing has the colours of any two faces that are on different axes.
    by_axis = np.minimum(costs[:, :3], costs[:, 3:])
    for places in (orbits.edges, *orbits.wings):
        one, other = by_axis[places.T]
        bounds += (one + np.minimum(other[:, [1, 2, 0]], other[:, [2, 0, 1]])).min(1).sum(0)
    for places in orbits.centres:
        bounds += by_axis[places[:, 0]].min(1).sum(0)
    return np.asarray(bounds)


def _faces(views: Views, placements: Array) -> Array:
    """For each layout, the face of the cube that each face of the views is."""
    per_face = views.size**2
    firsts = [each[::per_face] for each in views.facelets]
    return _places(Views(views.size, firsts), placements) // per_face


def _places(views: Views, placements: Array) -> Array:
    """For each layout, each sample's facelet."""
    pairs = zip(views.facelets, placements.T, strict=True)
    return np.hstack([holds(views.size)[:, own][held] for own, held in pairs])


def _show_every_face(views: Views, placements: Array) -> Array:
    return np.asarray(np.bitwise_or.reduce(1 << _faces(views, placements), 1) == 0b111111)


def _assemble(costs: Array, views: Views, beam: Beam, within: float, most: int) -> list[Candidate]:
    """The cheapest cubes of the beam's best layouts. Cheapest first."""
    places = _places(views, beam.placements)
    # Layouts that differ only where nothing was seen must not crowd out other centre colours.
    centres = np.take_along_axis(beam.schemes, _faces(views, beam.placements), 1)
    leaders = sorted({row.tobytes(): at for at, row in reversed([*enumerate(centres)])}.values())
    leaders = leaders[: most // 2] if views.size % 2 else []
    found: list[Candidate] = []
    tried: set[bytes] = set()
    best, floor = np.inf, costs.min(1).sum()
    if most > 1 and views.size > 3 and sum(map(len, views.facelets)) >= 6 * views.size**2:
        tied = np.count_nonzero(beam.bounds < beam.bounds.min(initial=np.inf) + TIE)
        most = max(most, min(int(tied), TIED_ASSEMBLIES))
    for index in dict.fromkeys([*leaders, *range(min(4 * most, len(places)))]):
        if len(found) < most and beam.bounds[index] + floor < best + within - ROUNDING:
            summed = np.zeros((6 * views.size**2, 6))
            np.add.at(summed, places[index], costs)
            if (key := _in_any_hold(summed, beam.schemes[index], views.size)) not in tried:
                tried.add(key)
                assembly = Assembly(summed, beam.schemes[index], float(beam.priors[index]))
                found.append(Candidate(places[index], assembly))
                best = min(best, assembly.cost)
    found.sort(key=lambda candidate: candidate.assembly.cost)
    return [each for each in found if each.assembly.cost <= best + within]


def _in_any_hold(costs: Array, scheme: Array, size: int) -> bytes:
    """How a layout looks, however it is held. A plain first face gives each one four times."""
    looks = np.where(costs.any(1), costs.argmin(1), 6).astype(np.uint8)
    # Only fixed centres tie the scheme to the faces.
    fixed = orbits_of(size).fixed
    looks[fixed] += 7 * scheme[: len(fixed)].astype(np.uint8)
    name = b"" if len(fixed) else scheme.tobytes()
    return name + min(map(bytes, looks[holds(size)]))
