"""Legal cubes that were copied down wrongly: in another layout, or with a face turned round."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import combinations, permutations, product
from typing import NamedTuple

from unshuffle.cube.formats.facelets import USUAL_ORDERS, net_rows
from unshuffle.cube.model.colours import COMPETITION_SCHEME, centres
from unshuffle.cube.model.geometry import FACE_NAMES, FACES, THREE
from unshuffle.cube.model.pieces import is_legal
from unshuffle.cube.state import Cube
from unshuffle.errors import Problem
from unshuffle.messages import _, sentences
from unshuffle.twisty.colours import COLOURS
from unshuffle.twisty.corrections import Correction
from unshuffle.twisty.reading import from_net, from_order
from unshuffle.twisty.words import step_list

_TURNS = {
    1: _("the {face} face a quarter turn clockwise"),
    2: _("the {face} face a half turn"),
    3: _("the {face} face a quarter turn anticlockwise"),
}


class Misreading(NamedTuple):
    problem: Problem
    correction: Correction[Cube]


class Layout(NamedTuple):
    """Another way to read facelets, which makes them the legal cube of `correction`."""

    order: str | None
    """That of the faces, or None for a net."""
    correction: Correction[Cube]

    @property
    def is_usual(self) -> bool:
        return self.order is None or self.order in USUAL_ORDERS

    @property
    def statement(self) -> str:
        return _(
            "These stickers are a legal cube if they are read {layout}.",
            layout=_in_words(self.order),
        )

    @property
    def problem(self) -> Problem:
        if self.order:
            advice = _("If they are written so, say --order {order}.", order=self.order)
        else:
            advice = _("If they are written so, say --from net.")
        return Problem(sentences(self.statement, advice))


def other_layout(colours: str, order: str) -> Layout | None:
    """The layout in which illegal facelets, taken to be in `order`, are a legal cube."""
    if Counter(colours) != Counter(COLOURS * 9) or is_legal(colours):
        return None
    written = "".join(colours[9 * FACES.index(face) :][:9] for face in order)
    legal = [each for each in _layouts(written) if is_legal(each[0])]
    if not legal:
        return None
    # Centres in another order are another scheme, and most cubes have the usual one.
    mended, other = min(legal, key=lambda each: not _has_usual_scheme(each[0]))
    return Layout(
        other, _correction(_("Read it {layout}.", layout=_in_words(other)), colours, mended)
    )


def _layouts(written: str) -> Iterator[tuple[str, str | None]]:
    """The usual ones come first."""
    yield from_net(written, net_rows()), None
    for order in dict.fromkeys([*USUAL_ORDERS, *map("".join, permutations(FACES))]):
        yield from_order(THREE, written, order), order


def _in_words(order: str | None) -> str:
    if order:
        return _("with the faces in the order {order}", order=order)
    return _("as a net, row by row")


def is_legal_in(colours: str, scheme: str | None) -> bool:
    """Whether the cube is legal, and has `scheme` in some hold if that is given."""
    return is_legal(colours) and (not scheme or centres(colours) in THREE.holds(scheme))


def _has_usual_scheme(colours: str) -> bool:
    return is_legal_in(colours, COMPETITION_SCHEME)


def turned_faces(cube: Cube, is_mended: Callable[[str], bool], most: int) -> list[Misreading]:
    """The ways to mend a cube by turning the pictures of the fewest faces, and `most` at most."""
    if Counter(cube.colours) != Counter(COLOURS * cube.size**2):
        return []
    for count in range(1, most + 1):
        found: dict[str, Misreading] = {}
        for faces, amounts in product(combinations(FACES, count), product(_TURNS, repeat=count)):
            turns = dict(zip(faces, amounts, strict=True))
            if is_mended(mended := _with_turned(cube, turns)):
                found.setdefault(mended, _turned(cube.colours, mended, turns))
        if found:
            return list(found.values())
    return []


def _with_turned(cube: Cube, turns: dict[str, int]) -> str:
    size = cube.size
    faces = {face: cube.colours[at * size**2 :][: size**2] for at, face in enumerate(FACES)}
    for face, quarters in turns.items():
        for _quarter in range(quarters):
            # Each column, read upward, becomes a row.
            faces[face] = "".join(faces[face][column::size][::-1] for column in range(size))
    return "".join(faces.values())


def _turned(colours: str, mended: str, turns: dict[str, int]) -> Misreading:
    fault = _("The {face} face seems to be copied turned round.")
    faults = (fault.format(face=FACE_NAMES[face]) for face in turns)
    per_face = len(colours) // 6
    stickers = tuple(per_face * FACES.index(face) + at for face in turns for at in range(per_face))
    steps = step_list(*(_TURNS[turn].format(face=FACE_NAMES[face]) for face, turn in turns.items()))
    correction = _correction(_("Turn the picture of {steps}.", steps=steps), colours, mended)
    return Misreading(Problem(sentences(*faults), stickers), correction)


def _correction(message: str, colours: str, mended: str) -> Correction[Cube]:
    changes = tuple((at, colour) for at, colour in enumerate(mended) if colour != colours[at])
    return Correction(message, changes, Cube(mended))
