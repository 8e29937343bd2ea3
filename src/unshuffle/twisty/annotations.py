"""What people write around a puzzle: comments, quotes, numbering and lengths."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from unshuffle.errors import ParseError
from unshuffle.messages import _, sentences
from unshuffle.text import SPREADSHEET_ERROR, plain

_LINE_COMMENT = rf"(?://|(?!{SPREADSHEET_ERROR})#)[^\r\n]*"
_COMMENT = rf"{_LINE_COMMENT}|/\*(?s:.*?)(?:\*/|(?P<unclosed>\Z))"
_SLASHED_STICKERS = r"""(?i)[\s"']*+[URFDLBWYOG*./\s]{40,}+[\s"',;]*+"""
_QUOTED = re.compile(
    r"""\s*+(?:"(.*)"|'(.*)'|`(.*)`|“(.*)”|[‘’](.*)’|「(.*)」"""
    # These two are as repr writes them.
    r"""|[A-Z][a-z]+\((?:colours=)?["']([^"']*)["']\)|Algorithm\.parse\("([^"]*)"\)"""
    r""")[\s,;]*+(?:\.\s*+)?""",
    re.DOTALL,
)
_LISTED = re.compile(r"(?<=[\[(,\s])'([^'\d\r\n]*+)'(?=[\s,\])]|\Z)")
_FENCE = r"(?m)^[ \t]*```(?:text|txt|csv|tsv|json)?(?=[ \t\r]*$)"
"""Markdown's, which comes along when text is copied from a chat."""
_NO_LINE_END = r"[^\r\n]"
_WORD_LETTER = r"(?i)[^\W\d_URFDLBWYOG]"
"""Neither a face nor a colour."""
_COUNT = r"\d+ ?(?:[fhqs]|[hqsf]tm|moves?)\*?"
_NUMBERING_OR_LENGTH = re.compile(
    rf"\A\s*+\d+[.)]\s|\({_COUNT}(?:, ?{_COUNT})*\)\.?(?=[ \t]*+(?:[\r\n]|\Z))", re.IGNORECASE
)


def bare(text: str) -> str:
    """`text` with its annotations blanked, and every other character in its place."""
    found = _without_comments(text)
    if "```" in found:
        found = blank(_FENCE, found)
    if "#" in found and (failed := re.search(SPREADSHEET_ERROR, found)):
        cause = _("{cell} is a spreadsheet's error.", cell=failed[0])
        raise ParseError.at(text, failed.start(), cause)
    quoted = _QUOTED.fullmatch(found)
    # Several quoted rows start and end with a quote, too.
    if quoted and (inside := quoted.lastindex) and len(_LISTED.findall(f" {found}")) < 2:
        found = f"{' ' * quoted.start(inside)}{quoted[inside]}".ljust(len(found))
    return blank(_NUMBERING_OR_LENGTH, found)


@contextmanager
def advice_on_titles(bare: str) -> Iterator[None]:
    """Adds to an error in the first of several lines, if that has words in it."""
    try:
        yield
    except ParseError as error:
        if error.line and _may_be_title(bare.split("\n"), error.line - 1):
            error.args = (sentences(error.message, _("If this line is a title, start it with #.")),)
        raise


def _may_be_title(lines: list[str], at: int) -> bool:
    above, below = "".join(lines[:at]).strip(), "".join(lines[at + 1 :]).strip()
    return bool(below) and not above and len(re.findall(_WORD_LETTER, lines[at])) > 1


def unquoted(text: str) -> str:
    """`text` with the quotes of a list such as ['U', 'R'] made double, since they are no primes."""
    return _LISTED.sub(r'"\1"', f" {text}")[1:]


def blank(pattern: re.Pattern[str] | str, text: str) -> str:
    return re.sub(pattern, lambda found: re.sub(_NO_LINE_END, " ", found[0]), text)


def _without_comments(text: str) -> str:
    found = plain(text)
    if "#" not in found and "/" not in found:
        return found  # before the long patterns are compiled, which would slow every start
    by_line = blank(_LINE_COMMENT, found)
    # In UUUUUUUUU/*********/FFFFFFFFF the stars are stickers.
    if "/*" not in found or re.fullmatch(_SLASHED_STICKERS, by_line):
        return by_line
    for comment in re.finditer(_COMMENT, found):
        if comment["unclosed"] is not None:
            raise ParseError.at(
                text, comment.start(), _("This {opener} is never closed.", opener="/*")
            )
    return blank(_COMMENT, found)
