"""What every reader does first with text as people type and paste it."""

import unicodedata

from unshuffle.errors import ParseError

MAX_TEXT = 1_000_000
"""The most characters that one puzzle may take, and the most bytes in its file."""


def plain(text: str) -> str:
    """`text` with full-width forms as ASCII, and odd spaces and invisible marks as spaces.

    Every character keeps its index, so that an error can point into what the user wrote.
    """
    if not isinstance(text, str):
        raise ParseError(f"Expected text, not {type(text).__name__}.")
    if len(text) > MAX_TEXT:
        raise ParseError(f"The input is longer than the limit of {MAX_TEXT:,} characters.")
    if text.isascii():
        return text
    return text.translate({ord(each): _plain_character(each) for each in set(text)})


def _plain_character(character: str) -> str:
    if unicodedata.category(character) == "Cf":
        return " "
    usual = unicodedata.normalize("NFKC", character)
    return usual if len(usual) == 1 else character
