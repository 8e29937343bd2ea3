"""Checks of the options that callers pass, so that every puzzle refuses them in the same words."""

from collections.abc import Collection

from unshuffle.errors import OptionError, ParseError


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise OptionError(f"{name} must be one of {', '.join(choices)}, not {value!r}.")


def check_whole(
    name: str, value: object, least: int, most: int, error: type[ParseError] = ParseError
) -> None:
    """Pass OptionError where the number is no part of the puzzle."""
    if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= most:
        raise error(f"{name} must be a whole number from {least} to {most:,}, not {value!r}.")
