"""Stickers, pieces and colours in plain words."""

from collections.abc import Iterable, Sequence

from unshuffle.cube.colours import COLOUR_NAMES
from unshuffle.cube.geometry import FACE_NAMES, face_of

_PLACES_ON_A_FACE = (
    *("top-left", "top-middle", "top-right"),
    *("middle-left", "centre", "middle-right"),
    *("bottom-left", "bottom-middle", "bottom-right"),
)


def listing(words: Iterable[str]) -> str:
    """As in "red, white and blue"."""
    *most, last = words
    return f"{', '.join(most)} and {last}" if most else last


def colour_list(colours: Iterable[str]) -> str:
    return listing(COLOUR_NAMES[colour] for colour in colours)


def place_name(stickers: Sequence[int]) -> str:
    """As in "up-right-front"."""
    return "-".join(FACE_NAMES[face_of(sticker)] for sticker in stickers)


def piece_kind(stickers: Sequence[int]) -> str:
    return ("centre", "edge", "corner")[len(stickers) - 1]


def sticker_name(sticker: int) -> str:
    """As in "the top-left sticker of the front face", placed as in the net."""
    return f"the {_PLACES_ON_A_FACE[sticker % 9]} sticker of the {place_name([sticker])} face"
