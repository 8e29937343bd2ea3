"""A state: a puzzle, and the colour of each of its stickers."""

from dataclasses import dataclass
from typing import Any, ClassVar, Self

from unshuffle.errors import ParseError
from unshuffle.messages import _
from unshuffle.options import shown
from unshuffle.text import plain
from unshuffle.twisty import annotations, drawing, reading
from unshuffle.twisty.colours import ANY, GREY, colours_of, fits, is_partial, is_scheme, read_scheme
from unshuffle.twisty.moves import Algorithm
from unshuffle.twisty.notation import Notation
from unshuffle.twisty.puzzle import Puzzle


@dataclass(frozen=True)
class State:
    """A puzzle as it is held. It need not be one that can exist: `check` tells.

    `colours` has a letter for each sticker, with `*` for one that doesn't matter and `.` for a grey
    one. A subclass is one puzzle: it gives its notation, and the solved colours as the default.
    """

    colours: str
    NOTATION: ClassVar[Notation]

    def __post_init__(self) -> None:
        puzzle = self._notation.puzzle if isinstance(self.colours, str) else self.NOTATION.puzzle
        if not (
            isinstance(self.colours, str)
            and len(self.colours) == len(puzzle.stickers)
            and not self.colours.strip(puzzle.scheme + ANY + GREY)
        ):
            raise ParseError(
                _(
                    "{given} is not a {puzzle}'s {count:,} colours, each a letter from {colours}."
                    " {kind}.parse reads moves and the other forms.",
                    given=shown(self.colours),
                    puzzle=puzzle.noun,
                    count=len(puzzle.stickers),
                    colours=colours_of(puzzle),
                    kind=type(self).__name__,
                )
            )

    def __setstate__(self, fields: dict[str, Any]) -> None:
        """A pickle is checked as it is loaded, so that a state can be trusted from then on."""
        vars(self).update(fields)
        self.__post_init__()

    def __str__(self) -> str:
        return self.colours

    @classmethod
    def parse(
        cls,
        text: str,
        *,
        scheme: str | None = None,
        form: str | None = None,
        order: str | None = None,
    ) -> Self:
        """Reads a scramble, facelets, colours or a net.

        `scheme` paints text that has no colours. `form` is "moves", "facelets" or "net". `order` is
        that of the faces in facelets, if it isn't the usual one.
        """
        puzzle = cls.NOTATION.puzzle
        scheme = puzzle.scheme if scheme is None else read_scheme(puzzle, scheme)
        with annotations.advice_on_titles(annotations.bare(text)):
            return cls(reading.read(cls.NOTATION, text, scheme, form, order))

    @classmethod
    def solved(cls, scheme: str | None = None) -> Self:
        puzzle = cls.NOTATION.puzzle
        return cls(puzzle.solved(puzzle.scheme if scheme is None else read_scheme(puzzle, scheme)))

    @property
    def notation(self) -> Notation:
        return self._notation

    @property
    def _notation(self) -> Notation:
        """The methods here use this, as a caller's subclass may have a `notation` of its own."""
        return self.NOTATION

    def _with_colours(self, colours: str) -> Self:
        return type(self)(colours)

    @property
    def puzzle(self) -> Puzzle:
        return self._notation.puzzle

    @property
    def scheme(self) -> str:
        """The colour that each face will have when it is solved."""
        from unshuffle.twisty.schemes import likeliest_scheme  # a plain 3x3x3 starts without it

        return likeliest_scheme(self._notation.puzzle, self.colours)

    @property
    def facelets(self) -> str:
        """Each sticker as the letter of the face that it belongs on."""
        return self.colours.translate(str.maketrans(self.scheme, self._notation.puzzle.letters))

    @property
    def is_solved(self) -> bool:
        """Whether each face has one colour of its own, however the puzzle is held."""
        puzzle = self._notation.puzzle
        scheme = self.colours[:: puzzle.per_face]
        return self.colours == puzzle.solved(scheme) and is_scheme(puzzle, scheme)

    @property
    def is_partial(self) -> bool:
        """Whether any sticker is `*` or `.`."""
        return is_partial(self.colours)

    def apply(self, moves: str | Algorithm) -> Self:
        """The state after these moves."""
        notation = self._notation
        algorithm = (
            notation.algorithm() + moves if isinstance(moves, Algorithm) else notation.parse(moves)
        )
        return self._with_colours(algorithm.applied_to(self.colours))

    def matches(self, goal: "str | Self") -> bool:
        """Whether every sticker is as in `goal`, where `*` matches anything."""
        if says_solved(goal):
            return self.is_solved
        pattern = goal if isinstance(goal, State) else self.parse(goal, scheme=self.scheme)
        if pattern.puzzle != self._notation.puzzle:
            return False
        return fits(self.colours, pattern.colours)

    def net(self) -> str:
        """The net in letters, which `parse` reads back."""
        return drawing.net_text(self._notation.puzzle, self.colours)

    def svg(self) -> str:
        return drawing.net_svg(self._notation.puzzle, self.colours)

    def _repr_svg_(self) -> str:
        return self.svg()


def says_solved(goal: object) -> bool:
    return isinstance(goal, str) and plain(goal).strip().lower() == "solved"
