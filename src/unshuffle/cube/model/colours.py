"""The 3x3x3's colour schemes, which its centres tell."""

from unshuffle.cube.model.geometry import COMPETITION_SCHEME as COMPETITION_SCHEME
from unshuffle.cube.model.geometry import THREE
from unshuffle.twisty import colours as twisty

solved_colours = THREE.solved


def is_scheme(colours: str) -> bool:
    return len(colours) == 6 and set(colours) == set(COMPETITION_SCHEME)


def read_scheme(text: str) -> str:
    return twisty.read_scheme(THREE, text)


def centres(colours: str) -> str:
    return colours[4::9]
