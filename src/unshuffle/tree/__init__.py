"""The sliding tree puzzle of AtCoder Heuristic Contest 011: slide lines into one tree.

>>> from unshuffle import tree
>>> board = tree.generate(6, seed=1)
>>> answer = tree.solve(board, time=0.2)
>>> len(board.apply(answer.moves).largest_tree)
35
"""

from unshuffle.tree.board import Board
from unshuffle.tree.generating import generate
from unshuffle.tree.judging import Verdict, judge, score
from unshuffle.tree.solving import NoTreeError, TreeSolution, solve

__all__ = ["Board", "NoTreeError", "TreeSolution", "Verdict", "generate", "judge", "score", "solve"]
