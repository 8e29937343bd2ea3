"""Proved shortest answers for puzzles with a few million states, each within a millisecond."""

from functools import cache

from unshuffle.engine import store
from unshuffle.engine.driver import Job
from unshuffle.messages import _
from unshuffle.tracker import Tracker
from unshuffle.twisty.goals import Goal
from unshuffle.twisty.moves import Algorithm
from unshuffle.twisty.notation import Notation
from unshuffle.twisty.permutations import compose
from unshuffle.twisty.search.kernel import MAX_RADIUS, SearchSpace, TableSize
from unshuffle.twisty.search.movesets import MoveSet, grammar_of
from unshuffle.twisty.search.patterns import Abstraction

TABLE_POSITIONS = 400_000
"""This reaches within four moves of every state, and takes a tenth of a second to build."""


class ShortestSearch:
    """Searches forwards from a state until it meets a table of the states near solved.

    Tips are left out of the search. Each needs one move or none, whatever else is turned.
    """

    def __init__(self, notation: Notation) -> None:
        self._notation, puzzle = notation, notation.puzzle
        turns = MoveSet(notation, puzzle.solving_turns).turns
        self._tips = [move for move in turns if move.is_tip]
        self._turns = tuple(move for move in turns if not move.is_tip)
        on_tips = {at for tip in self._tips for at in puzzle.stickers if tip.permutation[at] != at}
        self.abstraction = Abstraction(
            puzzle, Goal.solving(puzzle, set(puzzle.stickers) - on_tips).classes
        )
        solved = self.abstraction.after(notation.algorithm().permutation)
        self.space = SearchSpace(grammar_of(self._turns), self.abstraction.turned, [solved])
        self.recipe = self.space.recipe(
            "solved", TableSize(MAX_RADIUS, TABLE_POSITIONS, TABLE_POSITIONS)
        )

    def solve(self, homes: bytes, tracker: Tracker) -> Algorithm:
        """`homes` says where each sticker of a legal state belongs. The caller replays it."""
        table = store.cache().open(self.recipe, tracker)
        request = self.space.search(table, [self.abstraction.after(homes)], range(MAX_RADIUS), 1)
        for _start, *numbers in Job(request, tracker, proves=True):
            moves = self._notation.algorithm([self._turns[number] for number in numbers])
            return moves + self._tip_moves(compose([homes, moves.permutation]))
        raise tracker.reached(_("No answer was found in the time given."))

    def _tip_moves(self, homes: bytes) -> Algorithm:
        def solves_tip(turn: bytes) -> bool:
            return all(homes[source] == at for at, source in enumerate(turn) if source != at)

        return self._notation.algorithm(tip for tip in self._tips if solves_tip(tip.permutation))


shortest_search = cache(ShortestSearch)
