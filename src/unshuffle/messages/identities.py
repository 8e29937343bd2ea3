"""A Message's identity and arguments as JSON, for text that is stored and translated later.

Plain text and numbers stand for themselves. A phrase is [msgid, arguments] or [msgid, arguments,
context], and joined parts are {kind: parts}. Share links hold this, so the form only ever grows.
"""

from string import Formatter

from unshuffle.messages import (
    LANGUAGES,
    Joined,
    Lines,
    Phrase,
    Sentences,
    Series,
    phrase,
    translate,
)
from unshuffle.messages.catalogue import catalogue

MAX_DEPTH = 40
MAX_LENGTH = 5000
"""Of any part, in any language. Nested phrases that repeat an argument would grow without end."""

_KINDS: dict[str, type[Joined]] = {"sentences": Sentences, "lines": Lines, "series": Series}


def identity_of(value: object) -> object:
    if isinstance(value, Joined):
        [kind] = (kind for kind, joined in _KINDS.items() if isinstance(value, joined))
        return {kind: [identity_of(part) for part in value.parts]}
    if not isinstance(value, Phrase):
        return value if isinstance(value, int | float) else str(value)
    arguments = None
    if value.arguments is not None:
        templates = value.msgid + (f"{value.plural}{{count}}" if value.plural else "")
        used = {field[1] for field in Formatter().parse(templates)}
        arguments = {
            name: identity_of(each) for name, each in value.arguments.items() if name in used
        }
    return [value.msgid, arguments, *filter(None, [value.context])]


def identified(english: str, identity: object) -> str:
    """`english` as a Message, if `identity` spells just that. Else it stays plain text.

    `identity` may come from anyone. Only msgids of the catalogue are ever used as format strings.
    """
    try:
        message = _message(identity, MAX_DEPTH)
    except (ValueError, TypeError, LookupError, OverflowError):
        return english
    return message if message == english else english


def _message(identity: object, depth: int) -> str:
    message: str
    match identity:
        case str():
            return identity
        case [str(msgid), None | dict() as given, *context] if depth:
            key = (str(context[0]) if context else None, msgid)
            plural = catalogue(LANGUAGES[1]).entries[key].plural
            arguments = given and {
                name: each if isinstance(each, int | float) else _message(each, depth - 1)
                for name, each in given.items()
            }
            message = phrase(msgid, arguments, key[0], plural)
        case dict() if depth:
            [(kind, parts)] = identity.items()
            message = _KINDS[kind].of(_message(part, depth - 1) for part in parts)
        case _:
            raise ValueError("This is no message's identity.")
    if any(len(translate(message, language)) > MAX_LENGTH for language in LANGUAGES):
        raise ValueError("The message is too long.")
    return message
