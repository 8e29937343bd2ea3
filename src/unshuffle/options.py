"""Checks of the options that callers pass, so that every puzzle refuses them in the same words."""

from collections.abc import Collection

from unshuffle.errors import ParseError


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise ParseError(f"{name} must be one of {', '.join(choices)}, not {value!r}.")


def check_whole(name: str, value: object, least: int, most: int) -> None:
    if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= most:
        raise ParseError(f"{name} must be a whole number from {least} to {most:,}, not {value!r}.")
