"""Messages in the user's language. Answers and JSON never pass through here."""

import sys
from typing import TextIO

from unshuffle.files import is_printable
from unshuffle.messages import translate, user_language


def localised(message: str, file: TextIO | None = None) -> str:
    """`message` as the locale asks, or in English if the encoding of `file` can't show that."""
    translation = translate(message, user_language())
    return translation if is_printable(translation, file) else translate(message, "en")


def say(message: str, file: TextIO | None = None) -> None:
    """Prints a message in the user's language, by default on standard output."""
    print(localised(message, file), file=file or sys.stdout, flush=True)
