"""The cheapest way to put the pieces in their places, given a cost for each sticker's colours.

For corners and middle edges, dynamic programming fills the places in order. A state is the set of
pieces used, the sum of their twists or flips, and the parity of their order. Wings and centres may
be in any order, which is an assignment problem. So the answer is exact.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from math import isqrt

import numpy as np

from unshuffle.scan.arrays import Array
from unshuffle.scan.assignment import cheapest_assignment, surcharges
from unshuffle.scan.orbits import orbits_of

FAULT_COST = 7.0
"""The cost of a twisted corner, a flipped edge or two swapped pieces. They do happen."""

_TWIST, _CORNER_PARITY, _FLIP, _EDGE_PARITY = np.indices((3, 2, 2, 2))
_FAULTS = np.sum([_TWIST > 0, _FLIP > 0, _CORNER_PARITY != _EDGE_PARITY], 0).reshape(6, 4)
_FAULTS_WITHOUT_EDGES = _FAULTS.min(1, keepdims=True).repeat(4, 1)


@dataclass(frozen=True)
class Step:
    """Filling one place. For each state after it: every state before, and the choice between."""

    before: Array
    choice: Array


@cache
def _steps(pieces: int, turns: int) -> list[Step]:
    sets = np.arange(1 << pieces)
    sizes = np.bitwise_count(sets)
    rank = np.zeros_like(sets)
    total, parity, turn = np.indices((turns, 2, turns))[:, None, :, :, None, :]
    steps = []
    for size in range(1, pieces + 1):
        used = sets[sizes == size]
        rank[used] = np.arange(len(used))
        piece = np.nonzero(used[:, None] >> np.arange(pieces) & 1)[1].reshape(-1, 1, 1, size, 1)
        earlier = used.reshape(-1, 1, 1, 1, 1) ^ (1 << piece)
        crossed = np.bitwise_count(earlier >> piece) & 1
        before = (rank[earlier] * turns + (total - turn) % turns) * 2 + (parity ^ crossed)
        choice = np.broadcast_to(piece * turns + turn, before.shape)
        steps.append(Step(*(each.reshape(-1, size * turns).T.copy() for each in (before, choice))))
    return steps


def colours_shown(places: Array, solved: Array) -> Array:
    """The colours that each piece of the `solved` cube shows, in each way that it can be turned."""
    turns = np.arange(places.shape[1])
    return np.asarray(solved[places][:, turns - turns[:, None]].reshape(-1, len(turns)))


class Orbit:
    """The corners or the edges. `final_costs` is the least for each total turn and parity."""

    def __init__(self, places: Array, costs: Array, solved: Array) -> None:
        self.places = places
        self.shown = colours_shown(places, solved)
        self.steps = _steps(*places.shape)
        self.choice_costs = costs[places[:, None], self.shown].sum(2)
        self.state_costs = [np.r_[0, np.full(2 * places.shape[1] - 1, np.inf)]]
        for step, choice_costs in zip(self.steps, self.choice_costs, strict=True):
            ways = self.state_costs[-1].take(step.before) + choice_costs.take(step.choice)
            self.state_costs.append(ways.min(0))
        self.final_costs = self.state_costs[-1]

    def paint(self, colours: Array, state: int) -> None:
        """Colours the stickers as the cheapest way to the last `state` has them."""
        for at in reversed(range(len(self.places))):
            before, choice = self.steps[at].before[:, state], self.steps[at].choice[:, state]
            best = (self.state_costs[at][before] + self.choice_costs[at][choice]).argmin()
            colours[self.places[at]] = self.shown[choice[best]]
            state = before[best]

    def lower_colour_costs(self, least: Array, rest: Array) -> None:
        """Lowers `least` to the cheapest whole cube with each colour on each sticker."""
        for at in reversed(range(len(self.places))):
            step = self.steps[at]
            onward = (self.choice_costs[at][step.choice] + rest).ravel()
            by_choice = np.full(len(self.shown), np.inf)
            np.minimum.at(
                by_choice, step.choice.ravel(), self.state_costs[at][step.before.ravel()] + onward
            )
            np.minimum.at(least, (self.places[at], self.shown), by_choice[:, None])
            rest = np.full(len(self.state_costs[at]), np.inf)
            np.minimum.at(rest, step.before.ravel(), onward)


class FreeOrbit:
    """24 wings or centres, which may be in any order. `cost` is the least."""

    def __init__(self, places: Array, costs: Array, solved: Array) -> None:
        self.places, self.shown = places, solved[places]
        self.choice_costs = costs[places[:, None], self.shown].sum(2)
        self.pieces = cheapest_assignment(self.choice_costs)
        self.cost = float(self.choice_costs[np.arange(len(places)), self.pieces].sum())

    def paint(self, colours: Array) -> None:
        colours[self.places] = self.shown[self.pieces]

    def lower_colour_costs(self, least: Array, cube_cost: float) -> None:
        by_choice = cube_cost + surcharges(self.choice_costs, self.pieces)
        np.minimum.at(least, (self.places[:, None], self.shown), by_choice[..., None])


class Assembly:
    """The cheapest cube of one scheme. `costs` has a row for each sticker in facelet order.

    `prior_cost` is the part of `cost` that is for an unlikely layout or an illegal cube.
    """

    def __init__(self, costs: Array, scheme: Array, layout_cost: float = 0.0) -> None:
        self.size = isqrt(len(costs) // 6)
        orbits, self._solved = orbits_of(self.size), scheme.repeat(self.size**2)
        self._corners = Orbit(orbits.corners, costs, self._solved)
        self._edges = Orbit(orbits.edges, costs, self._solved)
        self._free = [
            FreeOrbit(each, costs, self._solved) for each in orbits.wings + orbits.centres
        ]
        faults = _FAULTS if len(orbits.edges) else _FAULTS_WITHOUT_EDGES
        rest = costs[orbits.fixed, self._solved[orbits.fixed]].sum() + layout_cost
        self._rest = FAULT_COST * faults + rest + sum(each.cost for each in self._free)
        totals = self._corners.final_costs[:, None] + self._edges.final_costs + self._rest
        self._final_states = divmod(int(totals.argmin()), len(self._edges.final_costs))
        self.cost = float(totals[self._final_states])
        self.prior_cost = layout_cost + FAULT_COST * int(faults[self._final_states])

    @cached_property
    def colours(self) -> Array:
        colours = self._solved.copy()
        self._corners.paint(colours, self._final_states[0])
        self._edges.paint(colours, self._final_states[1])
        for orbit in self._free:
            orbit.paint(colours)
        return colours

    @property
    def is_solved(self) -> bool:
        return not np.ptp(self.colours.reshape(6, -1), axis=1).any()

    def least_costs(self) -> Array:
        """For each sticker and colour, the cost of the cheapest cube that has it so."""
        least = np.full((len(self._solved), 6), np.inf)
        fixed = orbits_of(self.size).fixed
        least[fixed, self._solved[fixed]] = self.cost
        self._corners.lower_colour_costs(least, (self._rest + self._edges.final_costs).min(1))
        self._edges.lower_colour_costs(least, (self._rest.T + self._corners.final_costs).min(1))
        for orbit in self._free:
            orbit.lower_colour_costs(least, self.cost)
        return least
