"""Reads the 54 colour samples of a robot's sensor."""

import re
from collections import Counter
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
    | (\#|//).*                             # a comment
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
    lines = list(map(_read_line, plain(text).splitlines()))
    numbers = [number for row, _ in lines for number in row]
    if len(numbers) != 54 * 3:
        raise ParseError(
            f"54 samples of red, green and blue are 162 numbers, and there are {len(numbers):,}."
            f"{_odd_line([len(row) for row, _ in lines])} Give one sample a line in facelet order,"
            " such as 200 30 40, with no other numbers, decimal commas or thousands separators."
        )
    # The keys of JSON objects, or a line of headings, may give the channels in another order.
    named = "".join(channels for _, channels in lines)
    orders = [channels for row, channels in lines if not row]
    orders += [named[:3]] if named in (named[:3], named[:3] * 54) else []
    order = next((each for each in orders if sorted(each) == sorted("rgb")), "rgb")
    return np.reshape(numbers, (54, 3))[:, [order.index(each) for each in "rgb"]]


def _read_line(line: str) -> tuple[list[float], str]:
    """Its numbers, and the initials of the channels that it names."""
    numbers: list[float] = []
    channels = ""
    for token in TOKEN.finditer(line):
        if token["hex"]:
            numbers += bytes.fromhex(token["hex"])
        elif token["number"]:
            numbers.append(float(token["number"]))
        elif token["word"] and token["word"].lower() in CHANNELS:
            channels += token["word"][0].lower()
    return numbers, channels


def _odd_line(counts: list[int]) -> str:
    """Names the first line that has another count of numbers than most, or than a sample has."""
    for usual, times in Counter(filter(None, counts)).most_common(1):
        for line, count in enumerate(counts, 1):
            if times > 1 and count and (count != usual or (times == 54 and count != 3)):
                return f" Line {line} has {count:,}."
    return ""
