"""Every reason why a cube can't exist."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, combinations

from unshuffle.cube import geometry
from unshuffle.cube.colours import COLOUR_NAMES, COLOURS, is_scheme
from unshuffle.cube.geometry import CENTRES, CORNERS, EDGES
from unshuffle.cube.pieces import PIECE_SHOWING, Placed, is_odd
from unshuffle.cube.state import Cube, rotation_between
from unshuffle.cube.words import colour_list, listing, piece_kind, place_name
from unshuffle.errors import Problem

Place = tuple[int, ...]


def problems_of(cube: Cube, scheme: str | None = None) -> tuple[Problem, ...]:
    """What is wrong with a cube. Of a partly painted one, what no more painting can mend."""
    pieces = [*_impossible_pieces(cube), *_repeated_pieces(cube)]
    centres = list(_centres(cube, scheme))
    suspects = {sticker for problem in centres + pieces for sticker in problem.stickers}
    return (*_counts(cube, suspects), *centres, *pieces, *_assembly(cube))


def _counts(cube: Cube, suspects: set[int]) -> Iterator[Problem]:
    if blank := tuple(at for at, colour in enumerate(cube.colours) if colour not in COLOURS):
        have = "One sticker has" if len(blank) == 1 else f"{len(blank)} stickers have"
        yield Problem(f"{have} no colour.", blank)
    for colour, name in COLOUR_NAMES.items():
        stickers = [at for at, each in enumerate(cube.colours) if each == colour]
        count = len(stickers)
        there = f"There is 1 {name} sticker" if count == 1 else f"There are {count} {name} stickers"
        if count > 9:
            at_fault = [sticker for sticker in stickers if sticker in suspects] or stickers
            yield Problem(f"{there}, and a cube has 9.", tuple(at_fault))
        elif count < 9 and not blank:
            yield Problem(f"{there}, and a cube has 9.")


def _centres(cube: Cube, scheme: str | None) -> Iterator[Problem]:
    for colour, name in COLOUR_NAMES.items():
        alike = tuple(centre for centre in CENTRES if cube.colours[centre] == colour)
        if len(alike) > 1:
            faces = listing(place_name([centre]) for centre in alike)
            yield Problem(f"The {faces} centres are each {name}. All six must differ.", alike)
    if scheme and is_scheme(cube.scheme) and rotation_between(cube.scheme, scheme) is None:
        yield _other_scheme(cube, scheme)


def _other_scheme(cube: Cube, scheme: str) -> Problem:
    for face in range(3):
        one, other = cube.scheme[face], cube.scheme[face + 3]
        if (wanted := scheme[scheme.index(one) - 3]) != other:
            one, other, wanted = (COLOUR_NAMES[colour] for colour in (one, other, wanted))
            message = f"The {one} centre is opposite {other}. In {scheme} it is opposite {wanted}."
            return Problem(message, (CENTRES[face], CENTRES[face + 3]))
    return Problem(f"The centres are the mirror image of the scheme {scheme}.", CENTRES)


def _impossible_pieces(cube: Cube) -> Iterator[Problem]:
    for place in CORNERS + EDGES:
        piece = f"The {place_name(place)} {piece_kind(place)}"
        painted = [sticker for sticker in place if cube.colours[sticker] in COLOURS]
        faults = []
        for pair in combinations(painted, 2):
            one, other = (cube.colours[sticker] for sticker in pair)
            if one == other:
                alike = tuple(sticker for sticker in place if cube.colours[sticker] == one)
                times = "twice" if len(alike) == 2 else "three times"
                faults.append(Problem(f"{piece} has {COLOUR_NAMES[one]} {times}.", alike))
            elif is_scheme(cube.scheme) and cube.scheme[cube.scheme.index(one) - 3] == other:
                both = colour_list((one, other))
                faults.append(Problem(f"{piece} has {both}, which are opposite colours.", pair))
        yield from {fault.message: fault for fault in faults}.values()
        if (
            not faults
            and painted == list(place)
            and is_scheme(cube.scheme)
            and not _at(cube, place)
        ):
            colours = colour_list(cube.colours[sticker] for sticker in place)
            yield Problem(f"{piece} is mirrored: its {colours} run the wrong way round.", place)


def _repeated_pieces(cube: Cube) -> Iterator[Problem]:
    places_of = defaultdict(list)
    for place in CORNERS + EDGES:
        colours = {cube.colours[sticker] for sticker in place} & set(COLOURS)
        if len(colours) == len(place):
            places_of[colour_list(sorted(colours, key=COLOURS.index))].append(place)
    for name, places in places_of.items():
        if len(places) > 1:
            times = "twice" if len(places) == 2 else f"{len(places)} times"
            where = listing(map(place_name, places))
            message = f"The {name} {piece_kind(places[0])} appears {times}: at {where}."
            yield Problem(message, tuple(chain(*places)))


def _assembly(cube: Cube) -> Iterator[Problem]:
    """The faults of real pieces put together wrongly.

    Turns pass such a fault from piece to piece, so it has stickers only where all else is home.
    """
    corners, edges = _full_set(cube, CORNERS), _full_set(cube, EDGES)
    if corners and (twist := sum(turn for _, turn in corners) % 3):
        way = "clockwise" if twist == 1 else "anticlockwise"
        yield Problem(f"One corner is twisted {way}.", _only_strays(corners, CORNERS, 1))
    if edges and sum(turn for _, turn in edges) % 2:
        yield Problem("One edge is flipped.", _only_strays(edges, EDGES, 1))
    if corners and edges and _is_odd(corners) != _is_odd(edges):
        strays = _only_strays(corners, CORNERS, 2) + _only_strays(edges, EDGES, 2)
        yield Problem("Two pieces are swapped, so the parity is wrong.", strays)


def _at(cube: Cube, place: Place) -> Placed | None:
    return PIECE_SHOWING.get(geometry.permute(cube.facelets, bytes(place)))


def _full_set(cube: Cube, places: Sequence[Place]) -> list[Placed]:
    """The corners or the edges if each is there once, else nothing."""
    if not is_scheme(cube.scheme):
        return []
    found = [placed for place in places if (placed := _at(cube, place))]
    return found if len({piece for piece, _ in found}) == len(places) else []


def _is_odd(found: list[Placed]) -> bool:
    return is_odd([piece for piece, _ in found])


def _only_strays(found: list[Placed], places: Sequence[Place], count: int) -> Place:
    """The stickers of the pieces that aren't solved, if there are just `count` such pieces."""
    strays = [places[at] for at, placed in enumerate(found) if placed != (at, 0)]
    return tuple(chain(*strays)) if len(strays) == count else ()
