"""Checks of the options that callers pass, so that every puzzle refuses them in the same words."""

from collections.abc import Collection

from unshuffle.errors import OptionError, ParseError
from unshuffle.messages import _

MAX_SECONDS = 10**9
SHOWN = 60
"""The most characters of a bad value that a message repeats."""


def shown(value: object) -> str:
    """A bad value as a message quotes it, however large it is."""
    if isinstance(value, int) and value.bit_length() > 3 * SHOWN:
        return _("one that large")  # repr refuses thousands of digits
    text = repr(value)
    return text if len(text) <= SHOWN else f"{text[:SHOWN]}..."


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise OptionError(
            _(
                "{name} must be one of {choices}, not {value}.",
                name=name,
                choices=", ".join(choices),
                value=shown(value),
            )
        )


def check_whole(
    name: str, value: object, least: int, most: int, error: type[ParseError] = ParseError
) -> None:
    """Pass OptionError where the number is no part of the puzzle."""
    if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= most:
        raise error(
            _(
                "{name} must be a whole number from {least} to {most:,}, not {value}.",
                name=name,
                least=least,
                most=most,
                value=shown(value),
            )
        )


def check_seed(seed: object) -> None:
    if seed is not None:
        check_whole("seed", seed, 0, 2**64 - 1, OptionError)


def check_time(time: object) -> None:
    if time is None:
        return
    if isinstance(time, bool) or not isinstance(time, int | float) or not 0 < time <= MAX_SECONDS:
        raise OptionError(
            _(
                "time must be a number of seconds above 0 and up to {most:,}, not {value}.",
                most=MAX_SECONDS,
                value=shown(time),
            )
        )


def check_callback(name: str, value: object) -> None:
    if value is not None and not callable(value):
        raise OptionError(
            _("{name} must be a function, not {value}.", name=name, value=shown(value))
        )


def check_flag(name: str, value: object) -> None:
    if not isinstance(value, bool):
        raise OptionError(
            _("{name} must be True or False, not {value}.", name=name, value=shown(value))
        )
