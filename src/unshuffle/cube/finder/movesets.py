"""The moves that a search may use, and the one spelling of each sequence of them."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby

from unshuffle.cube import notation
from unshuffle.cube.algorithm import Algorithm
from unshuffle.cube.finder.kernel import Generator, Grammar
from unshuffle.cube.geometry import IDENTITY, compose, invert
from unshuffle.cube.moves import MOVES, Move
from unshuffle.errors import ParseError, within

Run = tuple[Move, ...]
"""Neighbouring moves on one axis. They commute."""

EVERY_FACE = "U R F D L B"

_ORDER = {move: number for number, move in enumerate(MOVES.values())}
_MOVE_THAT_DOES = {move.permutation: move for move in MOVES.values()}
_BRACKETS = re.compile(r"[<>⟨⟩{}]")


class MoveSet:
    """Layers such as "R U F2 y". `R2` allows only half turns of R, and any other R allows all.

    Rotations cost nothing, so the search never makes one. It uses `turns`, every turn that some
    way of holding the cube allows, and `spell` puts the rotations in afterwards.
    """

    def __init__(self, text: str) -> None:
        with within("the moves"):
            listed = notation.read_moves(text, notation.blank(_BRACKETS, notation.bare(text)))
        if all(move.is_rotation for move in listed):
            raise ParseError('The moves must name a layer to turn, as in "R U F".')
        self.name = str(Algorithm(tuple(dict.fromkeys(listed))))
        self._allowed = {
            MOVES[move.letter, move.quarters * times % 4 or 2]
            for move in listed
            for times in (1, 2, 3)
        }
        self.holds = _holds([move for move in _ordered(self._allowed) if move.is_rotation])
        """Each way to hold the cube, as a permutation, with the fewest rotations that give it."""
        self.turns = _ordered(
            seen_from(move, hold)
            for move in self._allowed
            if not move.is_rotation
            for hold in self.holds
        )
        self.permutations = tuple(move.permutation for move in self.turns)

    def spell(self, turns: Sequence[Move], last_hold: bytes) -> Algorithm:
        """`turns` and then `last_hold`, in allowed moves with as few rotations as can be."""
        if len(self.holds) == 1:
            return Algorithm(tuple(turns))
        ways = {IDENTITY: Algorithm()}
        for turn in turns:
            ways = {
                hold: self._regrip(ways, hold) + Algorithm((move,))
                for hold in self.holds
                if (move := seen_from(turn, hold)) in self._allowed
            }
        return self._regrip(ways, last_hold)

    def _regrip(self, ways: dict[bytes, Algorithm], hold: bytes) -> Algorithm:
        onward = (way + self.holds[compose([invert(held), hold])] for held, way in ways.items())
        return min(onward, key=len)


def seen_from(move: Move, hold: bytes) -> Move:
    """What the same turn is called once the cube is held another way."""
    return _MOVE_THAT_DOES[compose([invert(hold), move.permutation, hold])]


def last_run(moves: Sequence[Move]) -> Run:
    return next((tuple(run) for _, run in groupby(moves[::-1], lambda move: move.axis)), ())


@lru_cache(maxsize=32)
def grammar_of(turns: tuple[Move, ...], metric: str = "stm", *, free_auf: bool = False) -> Grammar:
    """Allows each run in one spelling only. With `free_auf`, no sequence starts with a U turn."""
    runs = [(), *(run for axis in range(3) for run in _runs(turns, axis, metric))]
    number_of = {run: number for number, run in enumerate(runs)}

    def after(run: Run, move: Move) -> int:
        if not run and free_auf and move.letter == "U":
            return -1
        return number_of.get((*run, move) if run and run[0].axis == move.axis else (move,), -1)

    return Grammar(
        tuple(Generator(Algorithm((move,)), move.length(metric)) for move in turns),
        tuple(tuple(after(run, move) for move in turns) for run in runs),
    )


def _runs(turns: Sequence[Move], axis: int, metric: str) -> list[Run]:
    """The cheapest spelling of all that turns on one axis can do. Its beginnings are such, too."""
    runs: list[Run] = [()]
    for _, layer in groupby((move for move in turns if move.axis == axis), lambda m: m.letter):
        runs += [(*run, move) for move in layer for run in runs]
    runs.sort(key=lambda run: (Algorithm(run).length(metric), len(run), [*map(_ORDER.get, run)]))
    cheapest: dict[bytes, Run] = {}
    for run in runs:
        cheapest.setdefault(Algorithm(run).permutation, run)
    return list(cheapest.values())[1:]


def _holds(rotations: Sequence[Move]) -> dict[bytes, Algorithm]:
    holds = {IDENTITY: Algorithm()}
    waiting = [Algorithm()]
    for known in waiting:
        for rotation in rotations:
            longer = known + Algorithm((rotation,))
            if holds.setdefault(longer.permutation, longer) is longer:
                waiting.append(longer)
    return holds


def _ordered(moves: Iterable[Move]) -> tuple[Move, ...]:
    return tuple(sorted(set(moves), key=_ORDER.__getitem__))
