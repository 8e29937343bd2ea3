"""The colours of stickers, as letters, and schemes: which colour is on which face."""

from unshuffle.errors import OptionError
from unshuffle.messages import _
from unshuffle.options import shown
from unshuffle.text import plain
from unshuffle.twisty.puzzle import Puzzle

COLOUR_NAMES = {
    "W": _("white"),
    "Y": _("yellow"),
    "R": _("red"),
    "O": _("orange"),
    "G": _("green"),
    "B": _("blue"),
}
COLOURS = "".join(COLOUR_NAMES)
ANY = "*"
"""A sticker that doesn't matter, or isn't painted yet."""
GREY = "."
"""One more colour, which matches only itself."""


def colours_of(puzzle: Puzzle) -> str:
    return "".join(colour for colour in COLOURS if colour in puzzle.scheme)


def is_scheme(puzzle: Puzzle, colours: str) -> bool:
    """Whether these are the puzzle's colours, each once."""
    return sorted(colours) == sorted(puzzle.scheme)


def read_scheme(puzzle: Puzzle, text: str) -> str:
    scheme = "".join(plain(text).upper().split())
    if not is_scheme(puzzle, scheme):
        raise OptionError(
            _(
                "A scheme is the colours {colours}, each once, in {faces} order, as in {usual},"
                " not {given}.",
                colours=colours_of(puzzle),
                faces=puzzle.letters,
                usual=puzzle.scheme,
                given=shown(text),
            )
        )
    return scheme


def read_colour(text: str) -> str:
    """The letter of a colour given by name or letter."""
    for letter, name in COLOUR_NAMES.items():
        if plain(text).strip().lower() in (letter.lower(), name):
            return letter
    raise OptionError(
        _(
            "{given} is not a colour. Choose from {choices}.",
            given=shown(text),
            choices=", ".join(COLOUR_NAMES.values()),
        )
    )


def is_partial(colours: str) -> bool:
    return ANY in colours or GREY in colours


def fits(colours: str, pattern: str) -> bool:
    pairs = zip(colours, pattern, strict=True)
    return colours == pattern or all(wanted in (colour, ANY) for colour, wanted in pairs)
