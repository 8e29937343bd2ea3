"""Reads the 54 colour samples of a robot's sensor."""

import re
from collections.abc import Sequence

import numpy as np

from unshuffle.errors import ParseError
from unshuffle.scan.arrays import Array
from unshuffle.text import plain

BRIGHTEST = 65535
CHANNELS = ("r", "g", "b", "red", "green", "blue")
TOKEN = re.compile(
    r"""
    \#(?P<hex>[0-9a-f]{6})\b
    | \#.*                                  # a comment
    | (?P<number>-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?)
    | (?P<word>[^\W\d]\w*)                  # a heading, or a label such as U1
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)


def as_samples(given: str | Sequence[Sequence[float]]) -> Array:
    """Rows of red, green and blue from 0 to 255, in facelet order."""
    try:
        samples = _parse(given) if isinstance(given, str) else np.array(given, float)
    except ParseError:
        raise
    except (TypeError, ValueError, OverflowError):
        samples = np.empty(0)
    if samples.shape != (54, 3):
        raise ParseError("Give 54 samples, each three numbers: red, green and blue.")
    if len(wrong := np.argwhere(~((samples >= 0) & (samples <= BRIGHTEST)))):
        value = samples[tuple(wrong[0])]
        raise ParseError(f"Sample {wrong[0, 0] + 1} has {value:g}, outside 0 to {BRIGHTEST:,}.")
    if samples.max() <= 1:
        return samples * 255
    return samples * 230 / samples.max() if samples.max() > 255 else samples


def _parse(text: str) -> Array:
    numbers: list[float] = []
    channels = ""
    for token in TOKEN.finditer(plain(text)):
        if token["hex"]:
            numbers += bytes.fromhex(token["hex"])
        elif token["number"]:
            numbers.append(float(token["number"]))
        elif token["word"] and token["word"].lower() in CHANNELS:
            channels += token["word"][0].lower()
    if len(numbers) != 54 * 3:
        raise ParseError(
            f"54 samples of red, green and blue are 162 numbers, and there are {len(numbers):,}."
            " Give one sample a line in facelet order, such as 200 30 40, with no other numbers."
        )
    # Headings, or the keys of JSON objects, may give the channels in another order.
    named = set(channels[:3]) == set("rgb") and channels in (channels[:3], channels[:3] * 54)
    order = channels if named else "rgb"
    return np.reshape(numbers, (54, 3))[:, [order.index(each) for each in "rgb"]]
