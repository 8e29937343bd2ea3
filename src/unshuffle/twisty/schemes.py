"""Works out a puzzle's colour scheme, and where each sticker belongs, with no centres to go by."""

from functools import cache, lru_cache
from itertools import permutations

from unshuffle.twisty.groups import StabiliserChain
from unshuffle.twisty.puzzle import Puzzle, orbits_under


@cache
def group_of(puzzle: Puzzle) -> StabiliserChain:
    """The group that the solving turns generate."""
    return StabiliserChain(generators_of(puzzle), [piece[0] for piece in puzzle.pieces])


def generators_of(puzzle: Puzzle) -> list[bytes]:
    return [bytes(puzzle.sources(puzzle.turns[each])) for each in puzzle.solving_turns.split()]


@cache
def every_scheme(puzzle: Puzzle) -> list[str]:
    """One hold of each way to paint the faces, the usual scheme first."""
    schemes: list[str] = []
    seen = set()
    for scheme in map("".join, permutations(puzzle.scheme)):
        if scheme not in seen:
            schemes.append(scheme)
            seen.update(puzzle.holds(scheme))
    return schemes


def likeliest_scheme(puzzle: Puzzle, colours: str) -> str:
    """The scheme that has the most of these pieces, held so that the most can go home."""
    colourings = puzzle.colourings(colours)
    shown = set(zip(puzzle.orbits, colourings, strict=True))
    # The usual scheme is tried alone first, as nearly every puzzle has it.
    if shown <= _home_of(puzzle, puzzle.scheme).keys():
        return _likeliest_hold(puzzle, colourings, puzzle.scheme)
    scheme = max(every_scheme(puzzle), key=lambda each: len(shown & _home_of(puzzle, each).keys()))
    return _likeliest_hold(puzzle, colourings, scheme)


def _likeliest_hold(puzzle: Puzzle, colourings: list[str], scheme: str) -> str:
    """A piece can go home only if it is in the same orbit of the solving turns as its home is."""
    shown = set(zip(_turning_orbits(puzzle), colourings, strict=True))
    holds = _pieces_in_each_hold(puzzle, scheme)
    return max(holds, key=lambda hold: len(shown & holds[hold]))


@lru_cache(maxsize=128)
def _pieces_in_each_hold(puzzle: Puzzle, scheme: str) -> dict[str, set[tuple[int, str]]]:
    return {
        hold: set(zip(_turning_orbits(puzzle), puzzle.colourings(puzzle.solved(hold)), strict=True))
        for hold in puzzle.holds(scheme)
    }


def homes(puzzle: Puzzle, colours: str, scheme: str) -> bytes | None:
    """For each sticker, where it belongs. None unless each piece of `scheme` is there once.

    It is for puzzles whose pieces all differ.
    """
    home_of = _home_of(puzzle, scheme)
    try:
        found = bytes(
            [home_of[each] for each in zip(puzzle.orbits, puzzle.colourings(colours), strict=True)]
        )
    except KeyError:
        return None
    return found if len(set(found)) == len(found) else None


def legal_homes(puzzle: Puzzle, colours: str) -> bytes | None:
    """Where the solving turns will put each sticker, or None if no turns can solve these."""
    found = homes(puzzle, colours, likeliest_scheme(puzzle, colours))
    return found if found and found in group_of(puzzle) else None


@lru_cache(maxsize=2048)
def _home_of(puzzle: Puzzle, scheme: str) -> dict[tuple[int, str], int]:
    shown = zip(puzzle.orbits, puzzle.colourings(puzzle.solved(scheme)), strict=True)
    return {each: sticker for sticker, each in enumerate(shown)}


@cache
def _turning_orbits(puzzle: Puzzle) -> list[int]:
    return orbits_under(generators_of(puzzle))
