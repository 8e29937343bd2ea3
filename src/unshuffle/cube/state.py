"""The cube itself: 54 coloured stickers."""

import re
from dataclasses import dataclass
from typing import Self

from unshuffle.cube import drawing, geometry, reading
from unshuffle.cube.algorithm import Algorithm, as_algorithm, rotations
from unshuffle.cube.colours import (
    ANY,
    COMPETITION_SCHEME,
    GREY,
    SYMBOLS,
    centres,
    fits,
    is_scheme,
    read_scheme,
    solved_colours,
)
from unshuffle.errors import ParseError, UnsolvableError, within

_STICKERS = re.compile(f"[{SYMBOLS}]{{54}}")


@dataclass(frozen=True)
class Cube:
    """A cube as it is held. It need not be one that can exist: `check` tells.

    `colours` is 54 of WYROGB in URFDLB order, with `*` for a sticker that doesn't matter and `.`
    for a grey one. `Cube()` is solved, white up and green front.
    """

    colours: str = solved_colours(COMPETITION_SCHEME)

    def __post_init__(self) -> None:
        if not (isinstance(self.colours, str) and _STICKERS.fullmatch(self.colours)):
            raise ParseError(f"Cube() takes 54 of {SYMBOLS}. Cube.parse reads any other form.")

    @classmethod
    def parse(cls, text: str, *, scheme: str | None = None, form: str | None = None) -> Self:
        """Reads a scramble, facelets, colours, a net or a block file.

        `scheme` paints text that has no colours. `form` is "moves", "facelets" or "net".
        """
        return cls(reading.read(text, scheme, form).start)

    @classmethod
    def solved(cls, scheme: str = COMPETITION_SCHEME) -> Self:
        return cls(solved_colours(read_scheme(scheme)))

    def __str__(self) -> str:
        return self.colours

    @property
    def scheme(self) -> str:
        """The colours of the centres, in URFDLB order."""
        return centres(self.colours)

    @property
    def facelets(self) -> str:
        """Each sticker as the letter of the face whose centre has its colour."""
        if not is_scheme(self.scheme):
            raise UnsolvableError("The centres don't have six colours, so they name no faces.")
        return self.colours.translate(str.maketrans(self.scheme, geometry.FACES))

    @property
    def is_solved(self) -> bool:
        """Whether each face has one colour of its own, however the cube is held."""
        return is_scheme(self.scheme) and self.colours == solved_colours(self.scheme)

    @property
    def is_partial(self) -> bool:
        """Whether any sticker is `*` or `.`."""
        return ANY in self.colours or GREY in self.colours

    def apply(self, moves: str | Algorithm) -> "Cube":
        """The cube after these moves."""
        return Cube(geometry.permute(self.colours, as_algorithm(moves).permutation))

    def matches(self, goal: "str | Cube") -> bool:
        """Whether every sticker is as in `goal`, where `*` matches anything."""
        return fits(self.colours, as_cube(goal).colours)

    def net(self) -> str:
        """The net in letters, which `parse` reads back."""
        return drawing.net_text(self.colours)

    def svg(self) -> str:
        return drawing.net_svg(self.colours)

    def _repr_svg_(self) -> str:
        return self.svg()


def as_cube(cube: "str | Cube", scheme: str | None = None, form: str | None = None) -> Cube:
    return cube if isinstance(cube, Cube) else Cube.parse(cube, scheme=scheme, form=form)


def start_and_goal(
    cube: "str | Cube", goal: "str | Cube | None", scheme: str | None, form: str | None
) -> tuple[Cube, Cube | None]:
    """Reads the two ends of a search. A goal with no colours takes those of the start as held."""
    if isinstance(cube, Cube):
        found = reading.Reading(cube.colours, None, has_colours=True)
    else:
        found = reading.read(cube, scheme, form)
    start = Cube(found.start)
    if goal is None:
        return start, Cube(found.goal) if found.goal else None
    if found.goal:
        raise ParseError("There are two goals: the Goal {} block and the goal option. Drop one.")
    if scheme is None and found.has_colours and is_scheme(start.scheme):
        scheme = start.scheme
    with within("the goal"):
        return start, as_cube(goal, scheme)


def rotation_between(scheme: str, other: str) -> Algorithm | None:
    """The rotations that bring centres from one order to another, if any do."""
    colours = solved_colours(scheme)
    for rotation in rotations():
        if centres(geometry.permute(colours, rotation.permutation)) == other:
            return rotation
    return None
