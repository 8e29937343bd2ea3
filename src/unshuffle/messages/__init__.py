"""Sentences for people. Each is English text that knows its identity, and so its translations.

Anything that makes a new string of a Message, such as `+`, an f-string or `str`, gives plain
English. Put Messages together with `sentences`, `lines` and `listing`, or as arguments.
"""

import os
import re
from collections.abc import Iterable, Mapping
from typing import TypeVar

from unshuffle import windows

LANGUAGES = ("en", "ja")
"""Each but English has a catalogue in this folder."""


class Message(str):
    """A string whose value is the English. Pickles name its subclasses and their fields."""

    def _translated(self, language: str) -> str:
        raise NotImplementedError


class Phrase(Message):
    """One entry of the catalogue. Without `arguments` it is a template, with its braces intact."""

    msgid: str
    context: str | None = None
    plural: str | None = None
    arguments: Mapping[str, object] | None = None

    def format(self, /, *positional: object, **arguments: object) -> str:
        if positional or self.arguments is not None:
            return super().format(*positional, **arguments)
        return phrase(self.msgid, arguments, self.context)

    def _translated(self, language: str) -> str:
        from unshuffle.messages.catalogue import catalogue

        known = catalogue(language)
        entry = known.entries.get((self.context, self.msgid))
        if not entry:
            return english(self)
        if self.arguments is None:
            return entry.forms[0]
        count = self.arguments["count"] if self.plural else None
        form = entry.forms[known.plural_form(count) if isinstance(count, int) else 0]
        return form.format_map(
            {
                name: value._translated(language) if isinstance(value, Message) else value
                for name, value in self.arguments.items()
            }
        )


class Joined(Message):
    """Several `parts`, each a Message or plain text. A subclass says what comes between them."""

    parts: tuple[str, ...]

    @classmethod
    def of(cls, parts: Iterable[str | None]) -> "Joined":
        kept: list[str] = []
        for part in filter(None, parts):
            kept += part.parts if isinstance(part, cls) else [part]
        joined = cls(cls._join(kept, "en"))
        joined.parts = tuple(kept)
        return joined

    def format(self, /, *positional: object, **arguments: object) -> str:
        return self.of(part.format(*positional, **arguments) for part in self.parts)

    def _translated(self, language: str) -> str:
        return self._join([translate(part, language) for part in self.parts], language)

    @staticmethod
    def _join(parts: list[str], language: str) -> str:
        raise NotImplementedError


class Sentences(Joined):
    @staticmethod
    def _join(parts: list[str], language: str) -> str:
        # Full-width punctuation has its own space.
        stops = () if language == "en" else ("。", "：", "！", "？")
        spaced = (part if part.endswith(stops) else f"{part} " for part in parts[:-1])
        return "".join([*spaced, *parts[-1:]])


class Lines(Joined):
    @staticmethod
    def _join(parts: list[str], language: str) -> str:
        return "\n".join(parts)


class Series(Joined):
    @staticmethod
    def _join(parts: list[str], language: str) -> str:
        return translate(pgettext("between the items of a list", ", "), language).join(parts)


class PlainFields:
    """A base for a frozen dataclass whose text fields may be given Messages.

    The fields hold plain English, as serialisers such as YAML's refuse a subclass of `str`.
    `message_in` gives the Message back.
    """

    __slots__ = ("_messages",)

    def __post_init__(self) -> None:
        messages = {name: text for name, text in vars(self).items() if isinstance(text, Message)}
        vars(self).update({name: english(text) for name, text in messages.items()})
        object.__setattr__(self, "_messages", messages)

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), **getattr(self, "_messages", {})}

    def __setstate__(self, fields: dict[str, object]) -> None:
        vars(self).update(fields)
        self.__post_init__()


PlainT = TypeVar("PlainT", bound=PlainFields)


def message_in(value: PlainFields, field: str = "message") -> str:
    """A field's text, with the identity that a translation needs."""
    text: str = getattr(value, "_messages", {}).get(field) or getattr(value, field)
    return text


def replaced(value: PlainT, /, **changes: object) -> PlainT:
    """As `dataclasses.replace`, but the fields keep their Messages."""
    return type(value)(**value.__getstate__() | changes)


def phrase(
    msgid: str,
    arguments: Mapping[str, object] | None,
    context: str | None = None,
    plural: str | None = None,
) -> Phrase:
    """For a msgid that is no literal, and so is not extracted from here."""
    if arguments is None:
        made = Phrase(msgid)
    else:
        form = plural if plural and arguments["count"] != 1 else msgid
        text = form.format_map(arguments)
        made = Phrase(with_articles(text) if "a {" in form or "A {" in form else text)
    made.msgid, made.context, made.plural, made.arguments = msgid, context, plural, arguments
    return made


def with_articles(text: str) -> str:
    """English with "an" before each size that is said with a vowel first: 8x8, 11x11, 18x18."""
    return re.sub(r"\b([Aa]) (?=(?:8[0-9]?|1[18])x[0-9])", r"\1n ", text)


# These are typed as `str`, since whatever takes a Message takes plain text too.
def _(msgid: str, /, **arguments: object) -> str:
    """With no arguments this is a template, whose `format` gives a Message in turn."""
    return phrase(msgid, arguments or None)


def pgettext(context: str, msgid: str, /, **arguments: object) -> str:
    """For English that is translated differently from one `context` to another."""
    return phrase(msgid, arguments or None, context)


def ngettext(one: str, many: str, count: int, /, **arguments: object) -> str:
    """`{count}` is filled in too."""
    return phrase(one, {"count": count, **arguments}, plural=many)


def sentences(*parts: str | None) -> str:
    """Joins those that aren't empty."""
    return Sentences.of(parts)


def lines(*parts: str | None) -> str:
    """Joins those that aren't empty, one a line."""
    return Lines.of(parts)


def series(*words: str | None) -> str:
    """As in "red, white, blue"."""
    return Series.of(words)


def listing(*words: str) -> str:
    """As in "red, white and blue"."""
    *most, last = words
    return _("{most} and {last}", most=series(*most), last=last) if most else last


def sentences_in(message: str) -> tuple[str, ...]:
    """The parts that `sentences` joined, or else the message alone."""
    return message.parts if isinstance(message, Sentences) else (message,)


def english(message: str) -> str:
    """A plain `str`, for records that go to serialisers which refuse a subclass."""
    return str(message)


def translate(message: str, language: str) -> str:
    """`message` in one of LANGUAGES. Plain text, and what the catalogue lacks, stay as they are."""
    if language == "en" or not isinstance(message, Message):
        return english(message)
    return message._translated(language)


def user_language() -> str:
    """The first of LANGUAGES that the environment asks for, in GNU gettext's order."""
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    # Scripts set the C locale to get English, whatever LANGUAGE says.
    if locale in ("C", "POSIX"):
        return "en"
    options = os.environ.get("LANGUAGE") or locale or windows.display_locale()
    codes = (wish.replace(".", "_").replace("@", "_").split("_")[0] for wish in options.split(":"))
    return next((code for code in codes if code in LANGUAGES), "en")
