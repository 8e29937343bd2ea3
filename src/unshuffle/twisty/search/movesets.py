"""The moves that a search may use, and the one spelling of each sequence of them."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby

from unshuffle.errors import ParseError, within
from unshuffle.messages import _
from unshuffle.twisty import annotations
from unshuffle.twisty.moves import Algorithm, Move
from unshuffle.twisty.notation import Notation
from unshuffle.twisty.permutations import compose, invert
from unshuffle.twisty.search.kernel import Generator, Grammar

Run = tuple[Move, ...]
"""Neighbouring moves on one axis. They commute."""

_THE_MOVES = _("the moves")
_BRACKETS = re.compile(r"[<>⟨⟩{}]")


class MoveSet:
    """Layers such as "R U F2 y". A half turn allows only half turns, and any other turn allows all.

    Rotations cost nothing, so the search never makes one. It uses `turns`, every turn that some
    way of holding the puzzle allows, and `spell` puts the rotations in afterwards. With
    `ends_in_any_hold` an answer may end with any rotations, which allow no further turns.
    """

    def __init__(self, notation: Notation, text: str, *, ends_in_any_hold: bool = False) -> None:
        self.notation, self._ends_in_any_hold = notation, ends_in_any_hold
        with within(_THE_MOVES):
            listed = notation.read(text, annotations.blank(_BRACKETS, annotations.bare(text)))
        if all(move.is_rotation for move in listed):
            example = notation.puzzle.solving_turns[:5]
            raise ParseError(
                _('The moves must name a layer to turn, as in "{moves}".', moves=example)
            )
        self.name = str(notation.algorithm(dict.fromkeys(listed)))
        powers = range(1, notation.puzzle.order)
        self._allowed = {move.by(move.amount * power) for move in listed for power in powers}
        allowed = self._ordered(self._allowed)
        self.holds = notation.holds_by([move for move in allowed if move.is_rotation])
        self.turns = self._ordered(
            notation.seen_from(move, hold)
            for move in allowed
            if not move.is_rotation
            for hold in self.holds
        )
        self.permutations = tuple(move.permutation for move in self.turns)
        if ends_in_any_hold:
            self.holds = notation.holds

    def spell(self, turns: Sequence[Move], last_hold: bytes) -> Algorithm:
        """`turns` and then `last_hold`, in allowed moves with as few rotations as can be."""
        algorithm = self.notation.algorithm
        if len(self.holds) == 1:
            return algorithm(turns)
        if self._ends_in_any_hold:
            return algorithm(turns) + self.holds[last_hold]
        spellings = {algorithm().permutation: algorithm()}
        for turn in turns:
            spellings = {
                hold: self._rotated_to(spellings, hold) + algorithm([move])
                for hold in self.holds
                if (move := self.notation.seen_from(turn, hold)) in self._allowed
            }
        return self._rotated_to(spellings, last_hold)

    def _rotated_to(self, spellings: dict[bytes, Algorithm], hold: bytes) -> Algorithm:
        """The shortest of `spellings`, which each end in a hold, once it is turned to `hold`."""
        onward = (each + self.holds[compose([invert(at), hold])] for at, each in spellings.items())
        return min(onward, key=len)

    def _ordered(self, moves: Iterable[Move]) -> tuple[Move, ...]:
        wanted = set(moves)
        return tuple(move for move in self.notation.moves.values() if move in wanted)


def last_run(moves: Sequence[Move]) -> Run:
    return next((tuple(run) for axis, run in groupby(moves[::-1], lambda move: move.axis)), ())


@lru_cache(maxsize=32)
def grammar_of(turns: tuple[Move, ...], metric: str = "stm", *, free_auf: bool = False) -> Grammar:
    """Allows only canonical sequences: each run in one spelling, and any tips last and in order.

    With `free_auf`, no sequence starts with a U turn.
    """
    puzzle = turns[0].puzzle
    layers = [move for move in turns if not move.is_tip]
    runs = [(), *(run for axis in range(len(puzzle.axes)) for run in _runs(layers, axis, metric))]
    runs += [(move,) for move in turns if move.is_tip]
    number_of = {run: number for number, run in enumerate(runs)}

    def after(run: Run, move: Move) -> int:
        if not run and free_auf and move.letter == "U":
            return -1
        if run and run[0].is_tip and not (move.is_tip and move.axis > run[0].axis):
            return -1
        goes_on = run and run[0].axis == move.axis and not move.is_tip
        return number_of.get((*run, move) if goes_on else (move,), -1)

    return Grammar(
        tuple(Generator(Algorithm(puzzle, (move,)), move.length(metric)) for move in turns),
        tuple(tuple(after(run, move) for move in turns) for run in runs),
    )


def _runs(turns: Sequence[Move], axis: int, metric: str) -> list[Run]:
    """The cheapest run for each permutation of one axis. Every prefix of one is listed too."""
    on_axis = [move for move in turns if move.axis == axis]
    runs: list[Run] = [()]
    for _letter, layer in groupby(on_axis, lambda move: move.letter):
        runs += [(*run, move) for move in layer for run in runs]
    runs.sort(
        key=lambda run: (
            sum(move.length(metric) for move in run),
            len(run),
            [*map(on_axis.index, run)],
        )
    )
    cheapest: dict[bytes, Run] = {}
    for run in runs if on_axis else ():
        cheapest.setdefault(Algorithm(on_axis[0].puzzle, run).permutation, run)
    return list(cheapest.values())[1:]
