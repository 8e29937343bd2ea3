"""Finds a solve's method and colours, and where each stage ends, from the cube's states alone."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from unshuffle.cube.coach.review.progress import (
    METHODS,
    NO_MOVES,
    STAGES_BEFORE_LAST_LAYER,
    MethodName,
    Pairs,
    Standing,
    Viewpoint,
    viewpoints,
)
from unshuffle.cube.model.geometry import FACES, piece
from unshuffle.cube.model.notation import NOTATION
from unshuffle.twisty.moves import Algorithm, Move
from unshuffle.twisty.permutations import compose

NEVER = 10**6
"""More turns than any solve has."""
ALIGNED_WITHIN = 2
"""A stage takes in the turn that aligns it, if that is among this many that follow."""
SHORTEST_ALGORITHM = 5
"""If a stage is one turn from done and goes on for this long, the next one has begun."""
_DOWN = piece("D")[0]
_FACE_TURNS = [
    NOTATION.algorithm([move]) for move in NOTATION.moves.values() if move.letter in FACES
]


class End(NamedTuple):
    """A stage ends after `at` moves. `standing` is what `cancelled` would then give."""

    at: int
    standing: Standing
    cancelled: Algorithm = NO_MOVES
    """The stage's last turn, if it was merged into the next stage's first."""


class SplitStage(NamedTuple):
    """The stage that comes after `done` others. It has no `end` if it is never finished."""

    done: int
    moves: Algorithm
    homes: bytes
    start: End
    end: End | None
    reaches: int
    """The stages that are done once this one is, with the skips that follow it."""
    passes: list[Standing]
    """The cube before each of its moves."""


class Split(NamedTuple):
    viewpoint: Viewpoint
    stages: list[SplitStage]
    solves: bool


class _Timeline:
    """A solve from one viewpoint. `ends` are those of the stages that get finished."""

    def __init__(self, viewpoint: Viewpoint, moves: Algorithm, states: list[bytes]) -> None:
        self.viewpoint, self._moves, self._states = viewpoint, moves.moves, states
        self._standings = list(map(viewpoint.standing, states))
        self._turns_before = list(accumulate((move.length() for move in moves), initial=0))
        self.ends = self._first_arrivals()

    def turns_until(self, level: int) -> int:
        if level > len(self.ends):
            return NEVER
        return self._turns_before[self.ends[level - 1].at]

    def lateness(self) -> tuple[int, bool]:
        """On a tie, the colour that is down when the turning starts is the likeliest."""
        first_turn = self._turns_before.count(0) - 1
        down = self._standings[first_turn].hold[_DOWN] == _DOWN
        return sum(map(self.turns_until, range(1, len(self.viewpoint.stages) + 1))), not down

    def _first_arrivals(self) -> list[End]:
        """From the last stage back, so that a pair counts only if the next stage keeps it."""
        count, standings = len(self.viewpoint.stages), self._standings
        highest = max(each.level for each in standings)
        if standings[-1].level < count:
            highest = min(highest, count - 1)
        ends: list[End] = []
        kept = None
        for level in range(highest, 0, -1):
            at = next(at for at, each in enumerate(standings) if _meets(each, level, kept))
            kept = _among(standings[at].pairs, kept)
            ends.insert(0, End(at, standings[at]))
        return ends

    def split(self) -> Split:
        count, total = len(self.viewpoint.stages), len(self._moves)
        ends = [End(0, self._standings[0])]
        for level, arrival in enumerate(self.ends, 1):
            before = ends[-1]
            if before.at >= arrival.at or (before.cancelled and before.standing.level >= level):
                ends.append(before)
            else:
                ends.append(self._cancelled(level, before.at) or self._aligned(arrival))
        if len(self.ends) == count and self._turns_before[ends[-1].at] < self._turns_before[-1]:
            ends[-1] = End(total, self._standings[-1])
        # Closing rotations stay with the last stage that turns, so that a skip has no moves.
        cuts = [end.at for end in ends] + [total] * (count + 1 - len(ends))
        if self._turns_before[ends[-1].at] == self._turns_before[-1]:
            cuts[1:] = [total if cut >= ends[-1].at else cut for cut in cuts[1:]]
        stages = []
        for done in range(count):
            first, last = cuts[done : done + 2]
            end = ends[done + 1] if done + 1 < len(ends) else None
            start = ends[min(done, len(ends) - 1)]
            if start.at != first:
                start = End(first, self._standings[first])
            reaches = max(at for at, each in enumerate(ends) if each == end) if end else done + 1
            moves = NOTATION.algorithm(self._moves[first:last])
            passes = self._standings[first:last]
            stages.append(SplitStage(done, moves, self._states[first], start, end, reaches, passes))
        return Split(self.viewpoint, stages, len(self.ends) == count)

    def _aligned(self, end: End) -> End:
        level = 0
        for at in range(end.at, len(self._states)):
            standing = self._standings[at]
            if standing.level < level or self._turns(end.at, at) > ALIGNED_WITHIN:
                break
            level = standing.level
            if self.viewpoint.is_in_place(standing):
                is_rotated = at > end.at and self._moves[at - 1].is_rotation
                return end if is_rotated else End(at, standing)
        return end

    def _cancelled(self, level: int, start: int) -> End | None:
        """Where a stage ends if its last turn merges with the next one's first, as R' R' or R' R.

        The cube then never shows the stage done, until the next one is well on or over.
        """
        arrival = self.ends[level - 1].at
        hides_next = self.turns_until(level + 1) == self.turns_until(level)
        is_before_algorithm = level >= STAGES_BEFORE_LAST_LAYER[self.viewpoint.method]
        if level in (1, len(self.viewpoint.stages)) or not (hides_next or is_before_algorithm):
            return None
        turned = [at for at in range(start + 1, arrival) if not self._moves[at - 1].is_rotation]
        for at, after in pairwise(turned):
            if near := self._one_turn_from(level, at):
                shared = self._one_turn_from(level, after)
                # In CFOP, a whole turn that is left out makes an algorithm of its own, such as VLS.
                if not shared and self.viewpoint.method == "cfop":
                    return None
                least = 2 if shared and hides_next else SHORTEST_ALGORITHM
                end = shared or near
                return end if self._turns(end.at, arrival) >= least else None
        return None

    def _one_turn_from(self, level: int, at: int) -> End | None:
        for turn in _FACE_TURNS:
            standing = self.viewpoint.standing(compose([self._states[at], turn.permutation]))
            if standing.level >= level:
                return End(at, standing, turn)
        return None

    def _turns(self, first: int, last: int) -> int:
        return self._turns_before[last] - self._turns_before[first]


def _among(pairs: Pairs, kept: Pairs | None) -> Pairs:
    """The pairs whose two pieces are in those of `kept`."""
    if kept is None:
        return pairs
    corners, edges = ({pair[side] for pair in kept} for side in (0, 1))
    return frozenset(pair for pair in pairs if pair[0] in corners and pair[1] in edges)


def _meets(standing: Standing, level: int, kept: Pairs | None) -> bool:
    needed = min(level - 1, len(standing.pairs))
    return standing.level >= level and len(_among(standing.pairs, kept)) >= needed


def states_of(homes: bytes, moves: Sequence[Move]) -> list[bytes]:
    """The cube before each move, and after the last."""
    turns = (move.permutation for move in moves)
    return list(accumulate(turns, lambda state, turn: compose([state, turn]), initial=homes))


def split(homes: bytes, moves: Algorithm, method: MethodName | None = None) -> Split:
    """Every colour's stages are done by the end, so the solver's is the one that is soonest."""
    states = states_of(homes, moves.moves)
    best = {
        name: min(
            (_Timeline(each, moves, states) for each in viewpoints(name)), key=_Timeline.lateness
        )
        for name in ((method,) if method else METHODS)
    }
    return best[method or ("cfop" if _is_cfop(best["cfop"], best["roux"]) else "roux")].split()


def _is_cfop(cfop: _Timeline, roux: _Timeline) -> bool:
    """A cross alone proves little: a first block lacks just one edge of the cross on its side."""
    block, blocks = roux.turns_until(1), roux.turns_until(2)
    one_pair, two_pairs, layers = map(cfop.turns_until, (2, 3, 5))
    # A cross with two pairs holds a block, and two layers hold both. A block may also come by
    # chance, or from solving the corners first, but then the second is no sooner than the layers.
    return two_pairs <= block + ALIGNED_WITHIN or (
        one_pair + ALIGNED_WITHIN < blocks and layers <= blocks + ALIGNED_WITHIN
    )
