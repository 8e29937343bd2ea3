"""The six colours, and schemes: which colour is on which face."""

from unshuffle.errors import OptionError
from unshuffle.options import shown
from unshuffle.text import plain

COLOUR_NAMES = {"W": "white", "Y": "yellow", "R": "red", "O": "orange", "G": "green", "B": "blue"}
COLOURS = "".join(COLOUR_NAMES)
ANY = "*"
"""A sticker that doesn't matter, or isn't painted yet."""
GREY = "."
"""A seventh colour, which matches only itself."""
SYMBOLS = COLOURS + ANY + GREY

COMPETITION_SCHEME = "WRGYOB"
"""White up and green front, in URFDLB order."""


def is_scheme(colours: str) -> bool:
    return len(colours) == 6 and set(colours) == set(COLOURS)


def read_scheme(text: str) -> str:
    scheme = "".join(plain(text).upper().split())
    if not is_scheme(scheme):
        raise OptionError(
            f"A scheme is the six colours {COLOURS}, each once, in URFDLB order"
            f" (YOGWRB is yellow up), not {shown(text)}."
        )
    return scheme


def read_colour(text: str) -> str:
    """The letter of a colour given by name or letter."""
    for letter, name in COLOUR_NAMES.items():
        if plain(text).strip().lower() in (letter.lower(), name):
            return letter
    choices = ", ".join(COLOUR_NAMES.values())
    raise OptionError(f"{shown(text)} is not a colour. Choose from {choices}.")


def solved_colours(scheme: str) -> str:
    return "".join(colour * 9 for colour in scheme)


def centres(colours: str) -> str:
    return colours[4::9]


def fits(colours: str, pattern: str) -> bool:
    pairs = zip(colours, pattern, strict=True)
    return colours == pattern or all(wanted in (colour, ANY) for colour, wanted in pairs)
