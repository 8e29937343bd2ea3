"""Tells what kind of text a cube is written in, and reads it."""

import re
from typing import NamedTuple

from unshuffle.cube import blocks, geometry, notation, stickers
from unshuffle.cube.algorithm import Algorithm
from unshuffle.cube.colours import COMPETITION_SCHEME, read_scheme, solved_colours
from unshuffle.errors import ParseError
from unshuffle.options import check_choice

FORMS = ("moves", "facelets", "net")
FEWEST_STICKERS = 40
"""This many letters with no digit or prime among them are stickers, never a scramble."""

_LETTER = re.compile(r"[A-Za-z*.]")
_DIGIT_OR_PRIME = re.compile(rf"[\d{notation.PRIMES}]")
_LISTED = re.compile(r"(?<=[\[(,\s])'([A-Za-z*.]+)'")
_NO_STICKER = re.compile(r"[^\W\dURFDLBWYOG]", re.IGNORECASE)


class Reading(NamedTuple):
    """The colours of a cube, and of the goal that a block file gave with it."""

    start: str
    goal: str | None
    has_colours: bool


def read(text: str, scheme: str | None = None, form: str | None = None) -> Reading:
    """`scheme` paints text that has no colours of its own. `form` overrides the guess."""
    if form is not None:
        check_choice("form", form, FORMS)
    if scheme is not None:
        scheme = read_scheme(scheme)
    bare = notation.bare(text)
    try:
        return _read(text, bare, scheme, form)
    except ParseError as error:
        if error.line and _may_be_title(bare.split("\n"), error.line - 1):
            error.args = (f"{error} If this line is a title, start it with #.",)
        raise


def _may_be_title(lines: list[str], at: int) -> bool:
    """Whether a line is the first of several, and has words in it."""
    above, below = "".join(lines[:at]).strip(), "".join(lines[at + 1 :]).strip()
    return bool(below) and not above and len(_NO_STICKER.findall(lines[at])) > 1


def _read(text: str, bare: str, scheme: str | None, form: str | None) -> Reading:
    if form is None and "{" in bare and blocks.OPENING.search(bare):
        return Reading(*blocks.read_blocks(text, scheme), has_colours=True)
    form = form or _form_of(text, bare)
    scheme = scheme or COMPETITION_SCHEME
    if form == "moves":
        scramble = Algorithm(tuple(notation.read_moves(text, bare)))
        return Reading(geometry.permute(solved_colours(scheme), scramble.permutation), None, False)
    coloured = stickers.has_colours(bare)
    band = "LFRB" if form == "net" else None
    colours = stickers.read_stickers(text, bare, None if coloured else scheme, band)
    return Reading(colours, None, coloured)


def _form_of(text: str, bare: str) -> str:
    if not bare.replace(",", " ").strip():
        raise ParseError("There is no cube here. Give a scramble, 54 stickers or a net.")
    letters = len(_LETTER.findall(bare))
    if letters < FEWEST_STICKERS:
        return "moves"
    if "\n" in bare and stickers.looks_like_net(bare) and len(_DIGIT_OR_PRIME.findall(bare)) <= 2:
        return "net"
    # The quotes of a list such as ['U', 'R'] are no primes.
    unquoted = _LISTED.sub(r" \1 ", bare)
    marks = list(_DIGIT_OR_PRIME.finditer(unquoted))
    if not marks or (stickers.has_colours(bare) and "G" in bare.upper()):
        return "facelets"
    if len(marks) <= 3 and all(7 <= bare.upper().count(face) <= 11 for face in geometry.FACES):
        cause = "This looks like a slip among 54 stickers. If they are moves, say --from moves."
        raise ParseError.at(text, marks[0].start(), cause)
    return "moves"
