"""Reads the `Init {}`, `Scramble {}` and `Goal {}` blocks of cympfh/cube."""

import re

from unshuffle.cube.formats.facelets import net_rows
from unshuffle.cube.model.colours import solved_colours
from unshuffle.cube.model.geometry import THREE
from unshuffle.cube.model.notation import NOTATION
from unshuffle.errors import ParseError
from unshuffle.messages import _
from unshuffle.text import plain
from unshuffle.twisty import annotations
from unshuffle.twisty.reading import read_stickers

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
        message = _("A block file needs one {init} block or one {scramble} block.")
        raise ParseError(message.format(init="Init {}", scramble="Scramble {}"))
    goal = (
        read_stickers(THREE, text, parts["goal"], None, net_rows(BAND)) if "goal" in parts else None
    )
    if "init" in parts:
        return read_stickers(THREE, text, parts["init"], None, net_rows(BAND)), goal
    scramble = NOTATION.algorithm(NOTATION.read(text, parts["scramble"]))
    return scramble.applied_to(goal or solved_colours(scheme or SCHEME)), goal


def _parts(text: str) -> dict[str, str]:
    """For each block, `text` with all but that block's inside blanked or cut off."""
    bare = annotations.blank(_COMMENT, plain(text))
    parts: dict[str, str] = {}
    at = 0
    while word := _WORD.search(bare, at):
        opening = OPENING.match(bare, word.start())
        if not opening:
            cause = _("Expected Init {brace}, Scramble {brace} or Goal {brace}.", brace="{")
            raise ParseError.at(text, word.start(), cause)
        if (name := opening[1].lower()) in parts:
            raise ParseError.at(
                text, word.start(), _("This is a second {name} block.", name=opening[1])
            )
        at = bare.find("}", opening.end()) + 1
        if not at or "{" in bare[opening.end() : at]:
            raise ParseError.at(
                text, opening.end() - 1, _("This {opener} is never closed.", opener="{")
            )
        parts[name] = " " * opening.end() + bare[opening.end() : at - 1]
    return parts
