"""The cube itself: its coloured stickers."""

from dataclasses import dataclass
from typing import Self

from unshuffle.cube.algorithm import Algorithm, rotations
from unshuffle.cube.formats import reading
from unshuffle.cube.formats.goal_names import goal_named
from unshuffle.cube.formats.reading import Reading, check_size
from unshuffle.cube.model import notation
from unshuffle.cube.model.colours import (
    COMPETITION_SCHEME,
    centres,
    is_scheme,
    read_scheme,
    solved_colours,
)
from unshuffle.cube.model.geometry import FACES, SIZE_WITH, cube_of
from unshuffle.errors import ParseError, UnsolvableError, within
from unshuffle.messages import _
from unshuffle.twisty import moves as twisty
from unshuffle.twisty.colours import ANY, GREY, fits
from unshuffle.twisty.notation import Notation
from unshuffle.twisty.permutations import permute
from unshuffle.twisty.reading import Alphabet
from unshuffle.twisty.state import State, says_solved
from unshuffle.twisty.words import THE_GOAL


@dataclass(frozen=True)
class Cube(State):
    """A cube of any size from 2 to 33, as it is held. It need not be one that can exist.

    `colours` is one of WYROGB for each sticker, in URFDLB order, with `*` for a sticker that
    doesn't matter and `.` for a grey one. `Cube()` is a solved 3x3x3, white up and green front.
    """

    colours: str = solved_colours(COMPETITION_SCHEME)
    NOTATION = notation.NOTATION

    @classmethod
    def parse(
        cls,
        text: str,
        *,
        scheme: str | None = None,
        form: str | None = None,
        order: str | None = None,
        size: int | None = None,
    ) -> Self:
        """Reads a scramble, facelets, colours, a net, a link or a block file.

        `scheme` paints text that has no colours. `form` is "moves", "facelets" or "net". `order` is
        that of the faces in facelets, if it isn't URFDLB. Stickers give their own size, and a
        scramble is for the 3x3x3 unless `size` is given.
        """
        return cls(reading.read(text, scheme, form, order, size=size).start)

    @classmethod
    def solved(cls, scheme: str | None = COMPETITION_SCHEME, size: int = 3) -> Self:
        check_size(size)
        return cls(
            cube_of(size).solved(read_scheme(COMPETITION_SCHEME if scheme is None else scheme))
        )

    @property
    def size(self) -> int:
        """The number of layers."""
        return self._size

    @property
    def _size(self) -> int:
        return SIZE_WITH.get(len(self.colours), 3)

    def _with_colours(self, colours: str) -> "Cube":
        """Never a caller's subclass, which may take other arguments."""
        return Cube(colours)

    @property
    def _notation(self) -> Notation:
        return notation.notation_of(self._size)

    @property
    def scheme(self) -> str:
        """The colours of the centres, in URFDLB order. With no fixed centres, the corners tell."""
        if self._size == 3:
            return centres(self.colours)
        from unshuffle.cube.model import big  # a plain 3x3x3 starts without it

        return big.scheme_of(self.colours)

    @property
    def facelets(self) -> str:
        """Each sticker as the letter of the face whose centre has its colour."""
        if not is_scheme(self.scheme):
            raise UnsolvableError(_("The centres don't have six colours, so they name no faces."))
        return super().facelets

    def apply(self, moves: str | Algorithm | twisty.Algorithm) -> "Cube":
        """The cube after these moves."""
        if self._size != 3 or isinstance(moves, twisty.Algorithm):
            return super().apply(self._same_moves(moves) if isinstance(moves, Algorithm) else moves)
        algorithm = moves if isinstance(moves, Algorithm) else Algorithm.parse(moves)
        return Cube(permute(self.colours, algorithm.permutation))

    def _same_moves(self, moves: Algorithm) -> str:
        """An Algorithm is the 3x3x3's, which reads 3Rw as x. So few moves suit other sizes."""
        for move in moves:
            if move.letter not in FACES and not (move.is_rotation and self._size == 2):
                message = _(
                    "This Algorithm has the 3x3x3's {move}. Give a {puzzle}'s moves as text."
                )
                raise ParseError(message.format(move=str(move), puzzle=self._notation.puzzle.name))
        return str(moves)

    def matches(self, goal: "str | Cube") -> bool:
        """Whether every sticker is as in `goal`, where `*` matches anything."""
        if not isinstance(goal, Cube):
            if says_solved(goal):
                return self.is_solved
            found = _read_unnamed(goal, None, None, "colours", self._size)
            if found.alphabet == "faces":
                found = reading.read(goal, _scheme_of(self), size=self._size)
            goal = Cube(found.start)
        return goal._size == self._size and fits(self.colours, goal.colours)


def as_reading(
    cube: "str | Cube",
    scheme: str | None,
    form: str | None,
    order: str | None,
    size: int | None = None,
) -> Reading:
    if not isinstance(cube, Cube):
        return reading.read(cube, scheme, form, order, size=size)
    if size is not None:
        check_size(size)
        _of_size(cube, size)
    return Reading(cube.colours)


def _of_size(cube: Cube, size: int) -> Cube:
    if cube._size != size:
        raise reading.other_size_error(cube._size, size)
    return cube


def read_goal(
    start: Reading, goal: "str | Cube | None", scheme: str | None, order: str | None
) -> Reading | None:
    """The goal that is given, or that came with the start, read in the start's terms.

    None is for a solved cube.
    """
    if goal is None:
        return Reading(start.goal) if start.goal else None
    if start.goal:
        raise ParseError(
            _(
                "There are two goals: the {block} block and the goal option. Drop one.",
                block="Goal {}",
            )
        )
    size = SIZE_WITH[len(start.start)]
    with within(THE_GOAL):
        if isinstance(goal, Cube):
            return Reading(_of_size(goal, size).colours)
        if says_solved(goal):
            return None
        found = _read_unnamed(goal, scheme, order, start.alphabet, size)
        if found.goal:
            raise ParseError(
                _(
                    "This has a start and a {block} block. Give it as the start alone.",
                    block="Goal {}",
                )
            )
        if scheme is None and start.alphabet == "colours" and found.alphabet != "colours":
            return reading.read(goal, _scheme_of(Cube(start.start)), None, order, size=size)
        return found


def _read_unnamed(
    goal: str, scheme: str | None, order: str | None, alphabet: Alphabet | None, size: int
) -> Reading:
    """Reads a goal for a caller that takes no named goals: even "F2L" is the moves F2 L."""
    try:
        return reading.read(goal, scheme, None, order, alphabet, size)
    except ParseError:
        if name := goal_named(goal):
            raise ParseError(
                _("For a named goal such as {name}, use cube find.", name=name)
            ) from None
        raise


def _scheme_of(cube: Cube) -> str:
    """The colours of a cube's faces. Centres that aren't painted are taken to be the usual ones."""
    if is_scheme(cube.scheme):
        return cube.scheme
    if not {ANY, GREY} & set(cube.scheme):
        return COMPETITION_SCHEME  # the cube is impossible, and will be reported as that
    holds = (Cube().apply(rotation).scheme for rotation in rotations())
    fitting = [hold for hold in holds if fits(hold, cube.scheme.replace(GREY, ANY))]
    if len(fitting) != 1 and COMPETITION_SCHEME not in fitting:
        raise ParseError(
            _(
                "It has no colours, and the start has too few centres to give it any."
                " Write it in colours, or paint the start's centres."
            )
        )
    return fitting[0]


def rotation_between(scheme: str, other: str) -> Algorithm | None:
    """The rotations that bring centres from one order to another, if any do."""
    colours = solved_colours(scheme)
    for rotation in rotations():
        if centres(permute(colours, rotation.permutation)) == other:
            return rotation
    return None
