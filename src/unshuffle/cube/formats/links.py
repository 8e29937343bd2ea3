"""Reads a pasted link to alg.cubing.net, Twizzle or the app. Reading one opens no connection."""

import re
from collections.abc import Container
from typing import NamedTuple
from urllib.parse import parse_qsl

from unshuffle.cube.formats.facelets import USE_BATCH
from unshuffle.cube.model.colours import solved_colours
from unshuffle.cube.model.geometry import SIZES
from unshuffle.errors import ParseError
from unshuffle.messages import _, sentences
from unshuffle.text import plain
from unshuffle.twisty.notation import Notation
from unshuffle.twisty.reading import read_stickers

THE_LINK = _("the link")

_LINK = r"""(?i)[\s"'<(]*+(?P<link>(?:https?://|(?:[a-z]+\.)+net/|(?=#v=\d))[^\s"<>]*+)[\s">,;]*+"""
_TITLE = r"\s*(?://|#(?!v=\d)|\Z)"
_SITE = r"(?i)(?:https?://)?(?:[\w-]+\.)*(alg\.cubing|twizzle)\.net/[^?]*\??([^#]*)"
_ENTITY = r"(?i)&(?:amp;)*(?:#x?[\da-f]{1,6}|amp|apos);"
"""What a link has for & and ' when it is copied out of HTML."""
_ENDS_AT_SETUP = {
    ("type", "alg"),
    ("type", "reconstruction-end-with-setup"),
    ("setup-anchor", "end"),
    ("experimental-setup-anchor", "end"),
}
_ESCAPES = {"-": "'", "_": " ", "+": " ", "&#45;": "-", "&#95;": "_", "&#2b;": "+"}
"""Those of alg.cubing.net."""
_LEFT_OUT = {
    "cube": solved_colours("YOGWRB"),
    "finder": "OYGYYYYYRBBYOOOOOOBGYGGGGGGWWWWWWWWWGOORRRRRRRRYBBBBBB",
}
"""The cube that each page of the app shows when its link names none, as in links.ts."""
SIZE_NAMED = {f"{size}x{size}x{size}": size for size in SIZES}


_OTHER_PUZZLE = _("This link is for another puzzle than can be read here.")


class Link(NamedTuple):
    """The cube after `moves`, with `solution` then undone. The app's links also give `colours`."""

    moves: str
    colours: str = ""
    solution: str = ""
    """The link's moves, if they end at its set-up and don't start from it."""
    puzzle: str = "3x3x3"
    """As the app names it. Unless it is a cube, its `colours` may be empty for a solved one."""
    played: str = ""
    """The moves that it plays from that cube, if it sets one up."""

    def start(self, notation: Notation, scheme: str) -> str:
        """The colours that it starts from. `notation` is its puzzle's."""
        if self.colours:
            return read_stickers(notation.puzzle, self.colours, self.colours, None)
        moves = notation.parse(self.moves) + notation.parse(self.solution).inverse()
        return moves.applied_to(notation.puzzle.solved(scheme))


def link_in(text: str, puzzles: Container[str] = ("3x3x3",)) -> Link | None:
    """What `text` holds, if it is a link, with or without comment lines around it.

    A link is refused unless it is for one of `puzzles`.
    """
    if "/" not in (text := plain(text)) and "#" not in text:
        return None
    found = [re.fullmatch(_LINK, line) for line in text.splitlines() if not re.match(_TITLE, line)]
    links = [each["link"] for each in found if each]
    if not links or len(links) < len(found):
        return None
    if len(links) > 1:
        listed = _("These are {count:,} links, one a line.", count=len(links))
        raise ParseError(sentences(listed, USE_BATCH))
    import html  # slow to import, and only a link needs it

    link = re.sub(_ENTITY, lambda found: html.unescape(found[0].replace("amp;", "")), links[0])
    if site := re.match(_SITE, link):
        return _of_player(
            dict(parse_qsl(site[2])), puzzles, is_escaped=site[1].lower() != "twizzle"
        )
    return _of_app(dict(parse_qsl(link.partition("#")[2])), puzzles)


def _of_player(fields: dict[str, str], puzzles: Container[str], *, is_escaped: bool) -> Link:
    puzzle = fields.get("puzzle", "3x3x3")
    if puzzle not in puzzles or "puzzle-description" in fields:
        raise ParseError(_OTHER_PUZZLE)
    setups = (fields.get(name, "") for name in ("setup", "setup-alg", "experimental-setup-alg"))
    texts = [next(filter(str.strip, setups), ""), fields.get("alg", "")]
    if is_escaped:
        escape = re.compile("|".join(map(re.escape, _ESCAPES)))
        texts = [escape.sub(lambda found: _ESCAPES[found[0]], text) for text in texts]
    if not (moves := next(filter(str.strip, texts), "")):
        raise ParseError(_("This link has no moves in it. The link may be cut short."))
    if _ENDS_AT_SETUP & fields.items():
        return Link(texts[0], solution=texts[1], puzzle=puzzle, played=texts[1])
    return Link(moves, puzzle=puzzle, played=texts[1] if texts[0].strip() else "")


def _of_app(fields: dict[str, str], puzzles: Container[str]) -> Link:
    if not fields.keys() >= {"v", "page"}:
        raise ParseError(
            _("The links that can be read are alg.cubing.net's, Twizzle's and the app's.")
        )
    if fields["v"] != "1":
        raise ParseError(_("This link was made by a later version of unshuffle."))
    if fields["page"] == "review" and "3x3x3" in puzzles:
        scramble, played = fields.get("scramble", ""), fields.get("solution", "")
        if re.fullmatch("[WYROGB]{54}", scramble):
            return Link("", scramble, played=played)
        return Link(scramble, played=played)
    puzzle = fields.get("puzzle", "3x3x3") if fields["page"] == "cube" else "3x3x3"
    if fields["page"] not in _LEFT_OUT or puzzle not in puzzles:
        raise ParseError(_OTHER_PUZZLE)
    moves = fields.get("scramble") or fields.get("moves", "")
    solved = "".join(SIZE_NAMED.get(puzzle, 0) ** 2 * colour for colour in "YOGWRB")
    colours = fields.get("cube", _LEFT_OUT[fields["page"]] if puzzle == "3x3x3" else solved)
    return Link(moves if colours else "", colours, puzzle=puzzle, played=fields.get("moves", ""))
