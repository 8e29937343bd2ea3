"""Why some stickers can't be a real puzzle's."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from functools import lru_cache
from itertools import chain, combinations

from unshuffle.errors import Problem
from unshuffle.messages import _, listing, ngettext
from unshuffle.twisty.colours import COLOUR_NAMES, COLOURS, colours_of
from unshuffle.twisty.geometry import dot
from unshuffle.twisty.puzzle import Piece, Puzzle
from unshuffle.twisty.words import (
    colour_list,
    has_namesakes,
    piece_kind,
    piece_name,
    place_name,
    sticker_name,
)


def wrong_counts(puzzle: Puzzle, colours: str, suspects: set[int]) -> Iterator[Problem]:
    """Of a colour that has too many stickers, any among `suspects` are blamed."""
    if blank := tuple(at for at, colour in enumerate(colours) if colour not in COLOURS):
        message = ngettext(
            "One sticker has no colour.", "{count} stickers have no colour.", len(blank)
        )
        yield Problem(message, blank)
    for colour in colours_of(puzzle):
        stickers = [at for at, each in enumerate(colours) if each == colour]
        if len(stickers) == puzzle.per_face:
            continue
        message = ngettext(
            "There is {count} {colour} sticker, and a {puzzle} has {needed}.",
            "There are {count} {colour} stickers, and a {puzzle} has {needed}.",
            len(stickers),
            colour=COLOUR_NAMES[colour],
            puzzle=puzzle.noun,
            needed=puzzle.per_face,
        )
        if len(stickers) > puzzle.per_face:
            yield Problem(message, tuple([at for at in stickers if at in suspects] or stickers))
        elif not blank:
            yield Problem(message)


def wrong_pieces(puzzle: Puzzle, colours: str, scheme: str | None) -> Iterator[Problem]:
    """The pieces that no puzzle of `scheme` has, and those that it doesn't have so many of."""
    for piece in puzzle.pieces:
        if len(piece) > 1:
            yield from _impossible(puzzle, piece, colours, scheme)
    yield from _repeated(puzzle, colours)


def _impossible(puzzle: Puzzle, piece: Piece, colours: str, scheme: str | None) -> list[Problem]:
    shown = "".join(colours[sticker] for sticker in piece)
    if scheme and shown in _real_colourings(puzzle, scheme):
        return []
    name, faults = piece_name(puzzle, piece), {}
    painted = [sticker for sticker in piece if colours[sticker] in COLOURS]
    for pair in combinations(painted, 2):
        one, other = (colours[sticker] for sticker in pair)
        if one == other:
            alike = tuple(sticker for sticker in piece if colours[sticker] == one)
            twice = _("The {piece} has {colour} twice.", piece=name, colour=COLOUR_NAMES[one])
            thrice = _(
                "The {piece} has {colour} three times.", piece=name, colour=COLOUR_NAMES[one]
            )
            faults[twice if len(alike) == 2 else thrice] = alike
        elif scheme and dot(*(puzzle.normals[scheme.index(each)] for each in (one, other))) < -0.99:
            message = _("The {piece} has {colours}, which are opposite colours.")
            faults[message.format(piece=name, colours=colour_list((one, other)))] = pair
    if not faults and scheme and len(painted) == len(piece):
        message = _("The {piece} is mirrored: its {colours} run the wrong way round.")
        faults[message.format(piece=name, colours=colour_list(shown))] = piece
    return [Problem(message, stickers) for message, stickers in faults.items()]


@lru_cache(maxsize=64)
def _real_colourings(puzzle: Puzzle, scheme: str) -> set[str]:
    solved = puzzle.solved(scheme)
    return {"".join(solved[sticker] for sticker in piece) for piece in puzzle.around}


def _repeated(puzzle: Puzzle, colours: str) -> Iterator[Problem]:
    allowed = _piece_counts(puzzle)
    places_of = defaultdict(list)
    for piece in puzzle.pieces:
        if len({colours[sticker] for sticker in piece} & set(COLOURS)) == len(piece):
            places_of[_identity(puzzle, piece, colours)].append(piece)
    for (orbit, shown), places in places_of.items():
        # A repeated fixed centre is left to the puzzle's own rule for centres.
        if len(places) > (most := allowed[orbit]) and (most > 1 or len(shown) > 1):
            yield _too_many(puzzle, places, colour_list(sorted(shown, key=COLOURS.index)), most)


def _identity(puzzle: Puzzle, piece: Piece, colours: str) -> tuple[int, str]:
    """What tells a piece from others. A wing can't be flipped, so it differs from its twin."""
    shown = sorted((puzzle.orbits[sticker], colours[sticker]) for sticker in piece)
    return shown[0][0], "".join(colour for orbit, colour in shown)


@lru_cache(maxsize=8)
def _piece_counts(puzzle: Puzzle) -> dict[Hashable, int]:
    """For each orbit, how many of its pieces look the same."""
    solved = puzzle.solved(puzzle.scheme)
    counts = Counter(_identity(puzzle, piece, solved) for piece in puzzle.pieces)
    return {orbit: count for (orbit, shown), count in counts.items()}


def _too_many(puzzle: Puzzle, places: list[Piece], colours: str, most: int) -> Problem:
    kind = piece_kind(puzzle, places[0])
    if has_namesakes(puzzle, places[0]):
        where = listing(*(sticker_name(puzzle, piece[0]) for piece in places))
    else:
        where = listing(*(place_name(puzzle, piece) for piece in places))
    if most > 1:
        message = _("Only {most} of these {kind} pieces can be {colours}: {where}.")
    elif len(places) == 2:
        message = _("The {colours} {kind} appears twice: at {where}.")
    else:
        message = _("The {colours} {kind} appears {count} times: at {where}.")
    filled = message.format(most=most, colours=colours, kind=kind, count=len(places), where=where)
    return Problem(filled, tuple(chain(*places)))
