"""What the handlers share: how a search is watched, and how sentences and failures are sent."""

from collections.abc import Iterable
from typing import TypedDict

from unshuffle.errors import ParseError, Problem, UnshuffleError
from unshuffle.limits import Cancel, OnProgress
from unshuffle.messages import english, message_in, translate
from unshuffle.solution import Record
from unshuffle.text import without_options


class Work(TypedDict):
    """The keywords that every solver takes."""

    progress: OnProgress
    cancel: Cancel


def text(message: str) -> Record:
    """Sentences in each of the page's languages."""
    message = without_options(message)
    return {"en": english(message), "ja": translate(message, "ja")}


def problems(found: Iterable[Problem]) -> list[Record]:
    return [{"message": text(message_in(each)), "stickers": list(each.stickers)} for each in found]


def failure(error: UnshuffleError) -> Record:
    excerpt = error.hint if isinstance(error, ParseError) and error.line else ""
    found = problems(error.problems)
    return {"failure": {"status": error.status, "problems": found, "excerpt": excerpt}}
