"""Spots a scramble that was made for another puzzle. Its moves are a 3x3x3's as well."""

import re

from unshuffle.cube.formats.lists import is_canonical
from unshuffle.errors import ParseError
from unshuffle.messages import _
from unshuffle.twisty.annotations import bare

_ANY = "[2']? "
_FOUR_WIDE_MOVES = "(?=(?:[^wa-v]*+[wa-v]){4})"
_STYLES = {
    "2x2x2": f"(?=.*R)(?=.*U)(?=.*F)(?=.*2)(?:[RUF]{_ANY}){{9,11}}",
    _("Pyraminx"): "(?:[ULRB]'? ){6,12}(?:[ulrb]'? ){1,4}",
    _("Pyraminx or Skewb"): "(?=.*B)(?:[ULRB]'? ){7,12}",
    _("larger cube"): f"{_FOUR_WIDE_MOVES}(?:\\d?(?:[URFDLB]w?|[urfdlb]){_ANY}){{35,}}",
}
"""What the WCA's and csTimer's scramblers write, with a space after each move."""


def puzzle_scrambled_by(text: str) -> str | None:
    """The puzzle whose scrambles look like `text`, if that isn't the 3x3x3."""
    try:
        moves = "".join(f"{word} " for word in bare(text).replace("’", "'").split())
    except ParseError:
        return None  # no scramble at all, which is for the reader to report
    puzzle = next((name for name, style in _STYLES.items() if re.fullmatch(style, moves)), None)
    if puzzle == "2x2x2" and not is_canonical("".join(re.findall("[RUF]", moves))):
        return None
    return puzzle
