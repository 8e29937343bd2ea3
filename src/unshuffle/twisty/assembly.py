"""Why real pieces, each there once, make a puzzle that no turns can solve."""

from collections.abc import Sequence
from functools import cache
from itertools import chain

from unshuffle.errors import Problem
from unshuffle.messages import _
from unshuffle.twisty.groups import StabiliserChain
from unshuffle.twisty.puzzle import Piece, Puzzle
from unshuffle.twisty.schemes import generators_of, group_of, homes
from unshuffle.twisty.words import piece_kind, piece_name

MISORIENTED, MISPLACED = 1, 2
"""How grave a fault is."""


def wrong_assembly(puzzle: Puzzle, colours: str, scheme: str) -> list[Problem]:
    """Moves pass a twist or swap on to other pieces, so one is named only if the rest are home."""
    found = [each for hold in puzzle.holds(scheme) if (each := homes(puzzle, colours, hold))]
    if not found or any(each in group_of(puzzle) for each in found):
        return []
    # Each hold of the solved puzzle may blame other pieces. The one that blames the least is taken.
    faults = min((_faults(puzzle, each) for each in found), key=lambda each: sum(each.values()))
    nearest_solved = max(found, key=lambda each: sum(map(int.__eq__, each, puzzle.stickers)))
    problems = []
    for pieces, fault in faults.items():
        strays = [piece for piece in pieces if nearest_solved[piece[0]] != piece[0]]
        problems.append((_swapped if fault == MISPLACED else _twisted)(puzzle, pieces, strays))
    return problems or [Problem(_("Each kind of piece could be solved, but not all at once."))]


def _faults(puzzle: Puzzle, homes: bytes) -> dict[tuple[Piece, ...], int]:
    """For each kind of piece that the turns can't arrange as it is: MISPLACED or MISORIENTED."""
    faults = {}
    for pieces, group in _kinds(puzzle).items():
        anywhere_on_piece = {piece[0]: puzzle.around[homes[piece[0]]] for piece in pieces}
        if not group.member_with(anywhere_on_piece):
            faults[pieces] = MISPLACED
        elif not group.member_with({piece[0]: [homes[piece[0]]] for piece in pieces}):
            faults[pieces] = MISORIENTED
    return faults


@cache
def _kinds(puzzle: Puzzle) -> dict[tuple[Piece, ...], StabiliserChain]:
    """The pieces of each orbit, with the group of the turns on a base that starts with them."""
    kinds: dict[int, list[Piece]] = {}
    for piece in puzzle.pieces:
        kinds.setdefault(puzzle.orbits[piece[0]], []).append(piece)
    return {
        tuple(pieces): StabiliserChain(
            generators_of(puzzle), [each[0] for each in pieces + puzzle.pieces]
        )
        for pieces in kinds.values()
    }


def _swapped(puzzle: Puzzle, pieces: Sequence[Piece], strays: Sequence[Piece]) -> Problem:
    if len(strays) == 2:
        one, other = (piece_name(puzzle, piece) for piece in strays)
        message = _("The {one} and the {other} are swapped.", one=one, other=other)
        return Problem(message, tuple(chain(*strays)))
    return Problem(_("Two {kind} pieces are swapped.", kind=piece_kind(puzzle, pieces[0])))


def _twisted(puzzle: Puzzle, pieces: Sequence[Piece], strays: Sequence[Piece]) -> Problem:
    is_edge = len(pieces[0]) == 2
    if len(strays) == 1:
        message = _("The {piece} is flipped.") if is_edge else _("The {piece} is twisted.")
        return Problem(message.format(piece=piece_name(puzzle, strays[0])), strays[0])
    message = _("One {kind} is flipped.") if is_edge else _("One {kind} is twisted.")
    return Problem(message.format(kind=piece_kind(puzzle, pieces[0])))
