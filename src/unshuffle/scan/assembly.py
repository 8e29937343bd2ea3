"""The cheapest way to put the pieces in their places, given a cost for each sticker's colours.

Dynamic programming fills the places in order. A state is the set of pieces used, the sum of their
twists or flips, and the parity of their order, so the answer is exact.
"""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from unshuffle.cube.model import geometry
from unshuffle.scan.arrays import Array

FAULT_COST = 7.0
"""The cost of a twisted corner, a flipped edge or two swapped pieces. They do happen."""

CORNERS, EDGES, CENTRES = map(np.array, (geometry.CORNERS, geometry.EDGES, geometry.CENTRES))

_TWIST, _CORNER_PARITY, _FLIP, _EDGE_PARITY = np.indices((3, 2, 2, 2))
_FAULTS = np.sum([_TWIST > 0, _FLIP > 0, _CORNER_PARITY != _EDGE_PARITY], 0).reshape(6, 4)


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


def colours_shown(places: Array, scheme: Array) -> Array:
    """The colours that each piece shows, in each way that it can be turned."""
    turns = np.arange(places.shape[1])
    return np.asarray(scheme[places // 9][:, turns - turns[:, None]].reshape(-1, len(turns)))


class Orbit:
    """The corners or the edges. `final_costs` is the least for each total turn and parity."""

    def __init__(self, places: Array, costs: Array, scheme: Array) -> None:
        self.places = places
        self.shown = colours_shown(places, scheme)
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


class Assembly:
    """The cheapest cube of one scheme. `costs` has a row for each sticker in facelet order.

    `prior_cost` is the part of `cost` that is for an unlikely layout or an illegal cube.
    """

    def __init__(self, costs: Array, scheme: Array, layout_cost: float = 0.0) -> None:
        self.scheme = scheme
        self._corners, self._edges = Orbit(CORNERS, costs, scheme), Orbit(EDGES, costs, scheme)
        self._fixed = FAULT_COST * _FAULTS + costs[CENTRES, scheme].sum() + layout_cost
        totals = self._corners.final_costs[:, None] + self._edges.final_costs + self._fixed
        self._final_states = divmod(int(totals.argmin()), len(self._edges.final_costs))
        self.cost = float(totals[self._final_states])
        self.prior_cost = layout_cost + FAULT_COST * int(_FAULTS[self._final_states])

    @cached_property
    def colours(self) -> Array:
        colours = np.repeat(self.scheme, 9)
        self._corners.paint(colours, self._final_states[0])
        self._edges.paint(colours, self._final_states[1])
        return colours

    def least_costs(self) -> Array:
        """For each sticker and colour, the cost of the cheapest cube that has it so."""
        least = np.full((54, 6), np.inf)
        least[CENTRES, self.scheme] = self.cost
        self._corners.lower_colour_costs(least, (self._fixed + self._edges.final_costs).min(1))
        self._edges.lower_colour_costs(least, (self._fixed.T + self._corners.final_costs).min(1))
        return least
