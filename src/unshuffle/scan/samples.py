"""Reads the 54 colour samples of a robot's sensor. docs/robots.md states the rules."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from unshuffle.errors import ParseError
from unshuffle.messages import _, ngettext, sentences
from unshuffle.scan.arrays import Array
from unshuffle.text import SPREADSHEET_ERROR, plain

BRIGHTEST = 65535
CHANNELS = ("r", "g", "b", "red", "green", "blue")
FACES = "urfdlb"
FACE_LABEL = re.compile(r"[urfdlb][1-9]?|up|right|front|down|left|back")
OTHER_SPACE = re.compile(r"\b(h ?s ?[vlb]|l a b)\b")
TOKEN = re.compile(
    rf"""
    \#(?P<hex>[0-9a-f]{{6}})\b
    | (?P<unreadable>(?-x:{SPREADSHEET_ERROR})|0x[0-9a-f]+)
    | (\#|//)(?P<comment>.*)
    | (?P<number>-?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?)
    | (?P<word>[^\W\d]\w*)                  # a heading, or a label such as U1
    | (?P<end>\n)
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)

Phrase = list[str]
"""Words in lower case that stand together on a line."""


@dataclass
class Number:
    """A number in the text, with the words between it and the number before."""

    value: float
    line: int
    phrases: list[Phrase]

    @property
    def channel(self) -> str:
        """r, g or b if the word just before it names one."""
        words = [word for phrase in self.phrases for word in phrase]
        return words[-1][0] if words and words[-1] in CHANNELS else ""


def as_samples(given: str | Sequence[Sequence[float]]) -> Array:
    """Rows of red, green and blue from 0 to 255, in facelet order."""
    try:
        samples = _parse(given) if isinstance(given, str) else np.array(given, float)
    except ParseError:
        raise
    except (TypeError, ValueError, OverflowError):
        samples = np.empty(0)
    if samples.shape != (54, 3):
        raise ParseError(_("Give 54 samples, each three numbers: red, green and blue."))
    if len(wrong := np.argwhere(~((samples >= 0) & (samples <= BRIGHTEST)))):
        value = samples[tuple(wrong[0])]
        raise ParseError(
            _(
                "Sample {number} has {value:g}, outside 0 to {most:,}.",
                number=int(wrong[0, 0]) + 1,
                value=float(value),
                most=BRIGHTEST,
            )
        )
    if samples.max() <= 1:
        return samples * 255
    return samples * 230 / samples.max() if samples.max() > 255 else samples


def _parse(text: str) -> Array:
    numbers, phrases = _read_numbers("\n".join(plain(text).splitlines()))
    lines = Counter(number.line for number in numbers)
    _check_count(lines)
    if space := OTHER_SPACE.search("/".join(map(" ".join, phrases))):
        name = space[0].replace(" ", "").upper()
        raise ParseError(
            _("The samples are headed {heading}. Give them as red, green and blue.", heading=name)
        )
    values = np.array([number.value for number in numbers])
    named = "".join(number.channel for number in numbers)
    if _is_order(named) and all(number.channel for number in numbers[::54]):
        return values.reshape(3, 54).T[:, _columns(named)]
    if list(lines.values()) == [54] * 3:
        raise ParseError(
            sentences(
                _("Three lines of 54 numbers can be 18 samples a line, or one channel a line."),
                _("Give one sample a line, or begin the lines with red, green and blue."),
            )
        )
    orders = [named[at : at + 3] for at in range(0, 162, 3)]
    if not all(map(_is_order, orders)):
        orders = [_order_of_channels(phrases)] * 54
    samples = np.take_along_axis(values.reshape(54, 3), np.array(list(map(_columns, orders))), 1)
    return samples[_order_of_stickers(numbers[::3])]


def _read_numbers(text: str) -> tuple[list[Number], list[Phrase]]:
    """The numbers, and all the phrases."""
    numbers: list[Number] = []
    phrases: list[Phrase] = [[]]
    line, unclaimed = 1, 0
    for token in TOKEN.finditer(text):
        if token["unreadable"]:
            cause = _("{text} is not a decimal number.", text=repr(token[0][:20]))
            raise ParseError.at(text, token.start(), cause)
        if token["word"]:
            phrases[-1].append(token["word"].lower())
        elif token["comment"] is not None:
            phrases += [_names_alone(token["comment"]), []]
        elif token["end"]:
            line += 1
            if not text.endswith('",', 0, token.start()):  # JSON may put each word on a line
                phrases.append([])
        else:
            for value in bytes.fromhex(token["hex"]) if token["hex"] else [float(token[0])]:
                numbers.append(Number(value, line, phrases[unclaimed:]))
                unclaimed = len(phrases)
                phrases.append([])
    return numbers, phrases


def _names_alone(comment: str) -> Phrase:
    """A comment that is nothing but the channels' names is a heading, as numpy.savetxt writes."""
    words = re.findall(r"\w+", comment.lower())
    return words if _is_order("".join(map(_initials, words))) and all(map(_initials, words)) else []


def _initials(word: str) -> str:
    """The channels that a word names: r for red, and bgr for bgr."""
    return word[0] if word in CHANNELS else word if _is_order(word) else ""


def _is_order(channels: str) -> bool:
    return sorted(channels) == sorted("rgb")


def _columns(order: str) -> list[int]:
    return [order.index(channel) for channel in "rgb"]


def _order_of_channels(phrases: list[Phrase]) -> str:
    """The order that the headings give. A phrase that only mentions the colours is in doubt."""
    headed: set[str] = set()
    mentioned: set[str] = set()
    for phrase in phrases:
        places = [at for at, word in enumerate(phrase) if _initials(word)]
        if _is_order(order := "".join(_initials(phrase[at]) for at in places)):
            between = {tuple(phrase[start + 1 : end]) for start, end in pairwise(places)}
            (headed if len(between) <= 1 else mentioned).add(order)
    first, *others = sorted(headed or {"rgb", *mentioned})
    if others:
        raise ParseError(
            sentences(
                _(
                    "The words here can put the channels in the order {first} or {second}.",
                    first=first.upper(),
                    second=others[0].upper(),
                ),
                _("Keep one heading, such as red,green,blue, and put # before any other."),
            )
        )
    return first


def _order_of_stickers(starts: list[Number]) -> list[int]:
    """By the labels, if they give each face nine samples. A label holds until the next."""
    labels, label = [], ""
    for number in starts:
        label = _face_label(number.phrases) or label
        labels.append(label)
    if Counter(label[:1] for label in labels) != dict.fromkeys(FACES, 9):
        return list(range(54))
    return sorted(range(54), key=lambda at: (FACES.index(labels[at][0]), labels[at]))


def _face_label(phrases: list[Phrase]) -> str:
    """The first label in the last phrase that has one, unless that phrase heads the channels."""
    for phrase in reversed(phrases):
        labels = list(filter(FACE_LABEL.fullmatch, phrase))
        if labels and "g" not in phrase[-3:]:
            return labels[0]
    return ""


def _check_count(lines: Counter[int]) -> None:
    """`lines` has how many numbers are on each line."""
    if (count := lines.total()) == 162:
        return
    odd_line = _odd_line(lines)
    if count and count % 162 == 0 and not odd_line and len(lines) > 1:
        odd_line = _(
            "That is enough for {cubes:,} cubes, and one is read at a time.", cubes=count // 162
        )
    cause = ngettext(
        "54 samples of red, green and blue are 162 numbers, and there is {count:,}.",
        "54 samples of red, green and blue are 162 numbers, and there are {count:,}.",
        count,
    )
    advice = _(
        "Give one sample a line in facelet order, such as 200 30 40, with no other numbers,"
        " decimal commas or thousands separators."
    )
    raise ParseError(sentences(cause, odd_line, advice))


def _odd_line(lines: Counter[int]) -> str:
    """Names the first line that has another count of numbers than most, or than a sample has."""
    for usual, times in Counter(lines.values()).most_common(1):
        for line, count in lines.items():
            if times > 1 and (count != usual or (times == 54 and count != 3)):
                return _("Line {line} has {numbers:,}.", line=line, numbers=count)
    return ""
