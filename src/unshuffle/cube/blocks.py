"""Reads the `Init {}`, `Scramble {}` and `Goal {}` blocks of cympfh/cube."""

import re

from unshuffle.cube import geometry, notation
from unshuffle.cube.algorithm import Algorithm
from unshuffle.cube.colours import solved_colours
from unshuffle.cube.stickers import read_stickers
from unshuffle.errors import ParseError
from unshuffle.text import plain

BAND = "FRBL"
SCHEME = "YGRWBO"
"""Yellow up, red front and green right."""

OPENING = re.compile(r"\b(init|scramble|goal)\s*\{", re.IGNORECASE)
_COMMENT = re.compile(r"(?://|#|;)[^\r\n]*")
_WORD = re.compile(r"\S")


def read_blocks(text: str, scheme: str | None) -> tuple[str, str | None]:
    """The colours of the start, and of the goal if there is one."""
    parts = _parts(text)
    if ("init" in parts) == ("scramble" in parts):
        raise ParseError("A block file needs one Init {} block or one Scramble {} block.")
    goal = read_stickers(text, parts["goal"], None, BAND) if "goal" in parts else None
    if "init" in parts:
        return read_stickers(text, parts["init"], None, BAND), goal
    scramble = Algorithm(tuple(notation.read_moves(text, parts["scramble"])))
    return geometry.permute(goal or solved_colours(scheme or SCHEME), scramble.permutation), goal


def _parts(text: str) -> dict[str, str]:
    """For each block, `text` with all but that block's inside blanked or cut off."""
    bare = notation.blank(_COMMENT, plain(text))
    parts: dict[str, str] = {}
    at = 0
    while word := _WORD.search(bare, at):
        opening = OPENING.match(bare, word.start())
        if not opening:
            raise ParseError.at(text, word.start(), "Expected Init {, Scramble { or Goal {.")
        if (name := opening[1].lower()) in parts:
            raise ParseError.at(text, word.start(), f"This is a second {opening[1]} block.")
        at = bare.find("}", opening.end()) + 1
        if not at or "{" in bare[opening.end() : at]:
            raise ParseError.at(text, opening.end() - 1, "This { is never closed.")
        parts[name] = " " * opening.end() + bare[opening.end() : at - 1]
    return parts
