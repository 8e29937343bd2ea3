"""The judge."""

from dataclasses import dataclass

from unshuffle.errors import Problem, UnsolvableError
from unshuffle.messages import _, english, message_in, ngettext, sentences
from unshuffle.solution import Record
from unshuffle.text import plain
from unshuffle.tree import rules
from unshuffle.tree.board import Board, as_board


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """What an answer is worth. If a move is illegal, `problems` names the first: all is lost."""

    score: int
    length: int
    tree_size: int = 0
    complete: bool = False
    problems: tuple[Problem, ...] = ()

    def __str__(self) -> str:
        return english(describe(self))

    def to_dict(self) -> Record:
        """The verdict as `--json` prints it."""
        facts = dict(vars(self))
        if problems := [problem.to_dict() for problem in facts.pop("problems")]:
            return {"status": "unsolvable", **facts, "problems": problems}
        return {"status": "valid", **facts}


def describe(verdict: Verdict) -> str:
    if verdict.problems:
        return message_in(verdict.problems[0])
    if verdict.complete:
        tree = _("The largest tree has all the tiles.")
    else:
        tree = ngettext(
            "The largest tree has {count} tile.",
            "The largest tree has {count} tiles.",
            verdict.tree_size,
        )
    return sentences(_("Moves: {length:,}.", length=verdict.length), tree)


def judge(board: Board | str, moves: str) -> Verdict:
    """Plays the moves by the contest's rules."""
    start, moves = as_board(board), plain(moves).strip()
    try:
        tree_size = len(start.apply(moves).largest_tree)
    except UnsolvableError as error:
        return Verdict(score=0, length=len(moves), problems=error.problems)
    return Verdict(
        score=rules.points(tree_size, start.size, len(moves), start.max_moves),
        length=len(moves),
        tree_size=tree_size,
        complete=tree_size == len(start.tiles) - 1,
    )


def score(board: Board | str, moves: str) -> int:
    """The contest's score, which is 0 if a move is illegal. `judge` says more."""
    return judge(board, moves).score
