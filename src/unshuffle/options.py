"""Checks of the options that callers pass, so that every puzzle refuses them in the same words."""

from collections.abc import Collection

from unshuffle.errors import OptionError, ParseError

MAX_SECONDS = 10**9
SHOWN = 60
"""The most characters of a bad value that a message repeats."""


def shown(value: object) -> str:
    """A bad value as a message quotes it, however large it is."""
    if isinstance(value, int) and value.bit_length() > 3 * SHOWN:
        return "one that large"  # repr refuses thousands of digits
    text = repr(value)
    return text if len(text) <= SHOWN else f"{text[:SHOWN]}..."


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise OptionError(f"{name} must be one of {', '.join(choices)}, not {shown(value)}.")


def check_whole(
    name: str, value: object, least: int, most: int, error: type[ParseError] = ParseError
) -> None:
    """Pass OptionError where the number is no part of the puzzle."""
    if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= most:
        raise error(f"{name} must be a whole number from {least} to {most:,}, not {shown(value)}.")


def check_seed(seed: object) -> None:
    if seed is not None:
        check_whole("seed", seed, 0, 2**64 - 1, OptionError)


def check_time(time: object) -> None:
    if time is None:
        return
    if isinstance(time, bool) or not isinstance(time, int | float) or not 0 < time <= MAX_SECONDS:
        raise OptionError(
            f"time must be a number of seconds above 0 and up to {MAX_SECONDS:,},"
            f" not {shown(time)}."
        )


def check_callback(name: str, value: object) -> None:
    if value is not None and not callable(value):
        raise OptionError(f"{name} must be a function, not {shown(value)}.")


def check_flag(name: str, value: object) -> None:
    if not isinstance(value, bool):
        raise OptionError(f"{name} must be True or False, not {shown(value)}.")
