"""Every reason why a 3x3x3 can't exist."""

from collections.abc import Iterator, Sequence
from itertools import chain

from unshuffle.cube.model.colours import centres, is_scheme
from unshuffle.cube.model.geometry import CENTRES, CORNERS, EDGES, FACES, THREE
from unshuffle.cube.model.pieces import PIECE_SHOWING, Placed, pieces_of
from unshuffle.errors import Problem
from unshuffle.messages import _, listing
from unshuffle.parity import is_odd
from unshuffle.twisty.colours import COLOUR_NAMES
from unshuffle.twisty.permutations import permute
from unshuffle.twisty.puzzle import Piece
from unshuffle.twisty.rules import wrong_counts, wrong_pieces
from unshuffle.twisty.words import place_name


def problems_of(colours: str, demanded: str | None = None) -> tuple[Problem, ...]:
    """What is wrong with a cube. Of a partly painted one, what no more painting can mend."""
    scheme = centres(colours) if is_scheme(centres(colours)) else None
    faults = [*wrong_centres(colours, demanded), *wrong_pieces(THREE, colours, scheme)]
    suspects = {sticker for problem in faults for sticker in problem.stickers}
    return (*wrong_counts(THREE, colours, suspects), *faults, *wrong_assembly(colours))


def wrong_assembly(colours: str) -> list[Problem]:
    return [fault for fault, repair in _assembly(colours)]


def wrong_centres(colours: str, scheme: str | None) -> Iterator[Problem]:
    for colour, name in COLOUR_NAMES.items():
        alike = tuple(centre for centre in CENTRES if colours[centre] == colour)
        if len(alike) > 1:
            faces = listing(*(place_name(THREE, [centre]) for centre in alike))
            message = _("The {faces} centres are each {colour}. All six must differ.")
            yield Problem(message.format(faces=faces, colour=name), alike)
    if scheme and is_scheme(centres(colours)) and centres(colours) not in THREE.holds(scheme):
        yield _other_scheme(colours, scheme)


def _other_scheme(colours: str, scheme: str) -> Problem:
    for face in range(3):
        one, other = centres(colours)[face], centres(colours)[face + 3]
        if (wanted := scheme[scheme.index(one) - 3]) != other:
            one, other, wanted = (COLOUR_NAMES[colour] for colour in (one, other, wanted))
            message = _(
                "The {one} centre is opposite {other}. In {scheme} it is opposite {wanted}.",
                one=one,
                other=other,
                scheme=scheme,
                wanted=wanted,
            )
            return Problem(message, (CENTRES[face], CENTRES[face + 3]))
    return Problem(
        _("The centres are the mirror image of the scheme {scheme}.", scheme=scheme), CENTRES
    )


def repairs_of(colours: str) -> list[str]:
    """What to do by hand to a real cube that has these stickers, if its pieces are all there."""
    if not pieces_of(colours) or not (repairs := [repair for fault, repair in _assembly(colours)]):
        return []
    return [
        _("If the real cube looks like this, no turns can solve it: put it right by hand."),
        *repairs,
    ]


def _assembly(colours: str) -> Iterator[tuple[Problem, str]]:
    """The faults of real pieces put together wrongly, each with its repair.

    Turns pass such a fault from piece to piece, so it has stickers only where all else is home,
    and the repair works on any piece.
    """
    corners, edges = _full_set(colours, CORNERS), _full_set(colours, EDGES)
    if corners and (twist := sum(turn for piece, turn in corners) % 3):
        way, back = (_("clockwise"), _("anticlockwise"))[:: 1 if twist == 1 else -1]
        yield (
            Problem(_("One corner is twisted {way}.", way=way), _only_strays(corners, CORNERS, 1)),
            _("Pinch any one corner, and twist it in its place a third of a turn {way}.", way=back),
        )
    if edges and sum(turn for piece, turn in edges) % 2:
        yield (
            Problem(_("One edge is flipped."), _only_strays(edges, EDGES, 1)),
            _(
                "Turn the top halfway to its next stop, prise out any one of its edges,"
                " and press it back in the other way round."
            ),
        )
    if corners and edges and _is_odd(corners) != _is_odd(edges):
        strays = _only_strays(corners, CORNERS, 2) + _only_strays(edges, EDGES, 2)
        yield (
            Problem(_("Two pieces are swapped, so the parity is wrong."), strays),
            _(
                "Turn the top halfway to its next stop, prise out any two of its edges,"
                " and exchange them, each with the same colour up as before."
            ),
        )


def _at(colours: str, place: Piece) -> Placed | None:
    faces = str.maketrans(centres(colours), FACES)
    return PIECE_SHOWING.get(permute(colours, bytes(place)).translate(faces))


def _full_set(colours: str, places: Sequence[Piece]) -> list[Placed]:
    """The corners or the edges if each is there once, else nothing."""
    if not is_scheme(centres(colours)):
        return []
    found = [placed for place in places if (placed := _at(colours, place))]
    return found if len({piece for piece, turn in found}) == len(places) else []


def _is_odd(found: list[Placed]) -> bool:
    return is_odd([piece for piece, turn in found])


def _only_strays(found: list[Placed], places: Sequence[Piece], count: int) -> Piece:
    """The stickers of the pieces that aren't solved, if there are just `count` such pieces."""
    strays = [places[at] for at, placed in enumerate(found) if placed != (at, 0)]
    return tuple(chain(*strays)) if len(strays) == count else ()
