"""Checks a puzzle whose pieces all differ, by the group of its turns."""

from unshuffle.errors import Problem
from unshuffle.messages import _
from unshuffle.twisty.assembly import wrong_assembly
from unshuffle.twisty.corrections import StateT, corrections_of, repaintings, twists
from unshuffle.twisty.puzzle import Puzzle
from unshuffle.twisty.rules import wrong_counts, wrong_pieces
from unshuffle.twisty.schemes import legal_homes, likeliest_scheme
from unshuffle.twisty.verdict import Verdict


def verdict_on(state: StateT, demanded: str | None = None) -> Verdict[StateT]:
    """Any colour scheme passes, unless one is `demanded`. The puzzle may be held any way."""
    puzzle = state.puzzle

    def is_legal(colours: str) -> bool:
        return bool(legal_homes(puzzle, colours)) and not other_scheme(puzzle, colours, demanded)

    if is_legal(state.colours):
        return Verdict(state)
    tiers = (repaintings(state, 1), repaintings(state, 2), twists(state))
    problems = problems_of(puzzle, state.colours, demanded)
    return Verdict(state, problems, corrections_of(state, is_legal, tiers))


def problems_of(puzzle: Puzzle, colours: str, demanded: str | None) -> tuple[Problem, ...]:
    """What is wrong. Of a partly painted puzzle, what no more painting can mend."""
    scheme = likeliest_scheme(puzzle, colours)
    pieces = list(wrong_pieces(puzzle, colours, scheme))
    suspects = {sticker for problem in pieces for sticker in problem.stickers}
    return (
        *wrong_counts(puzzle, colours, suspects),
        *other_scheme(puzzle, colours, demanded),
        *pieces,
        *wrong_assembly(puzzle, colours, scheme),
    )


def other_scheme(puzzle: Puzzle, colours: str, demanded: str | None) -> list[Problem]:
    if not demanded or (scheme := likeliest_scheme(puzzle, colours)) in puzzle.holds(demanded):
        return []
    message = _("The pieces are of the scheme {scheme}, not {demanded}.")
    return [Problem(message.format(scheme=scheme, demanded=demanded))]
