"""Puts the solvers' English into Japanese, by the patterns in japanese.tsv.

The solvers speak only English, and a link holds its stages in English. A sentence that fits no
pattern is left as it is, and tests/app/test_japanese.py looks for such sentences.
"""

import re
from functools import cache, lru_cache
from pathlib import Path

LONGEST = 400
"""No sentence of ours is longer, and matching a long one would be slow."""

_SENTENCE_BREAK = re.compile(r"(?<=\.) (?=[A-Z`])")
_SLOT = re.compile(r"\{(\w+)\}")
_MOVES = re.compile(r"(?:[URFDLBurfdlbMESxyz][2']?(?: |$))*")


def translate(english: str) -> str:
    return "".join(phrase(each) or f"{each} " for each in _SENTENCE_BREAK.split(english)).strip()


@lru_cache(maxsize=4096)
def phrase(english: str) -> str | None:
    """By the most particular pattern whose slots can all be translated in turn."""
    if len(english) > LONGEST:
        return None
    for pattern, fixed, japanese in _catalogue():
        if fixed in english and (found := _compiled(pattern).fullmatch(english)):
            slots = {
                name: part if name.isupper() else phrase(part)
                for name, part in found.groupdict().items()
            }
            if None not in slots.values():
                return japanese.format(**slots)
    return english if _MOVES.fullmatch(english) else None


@cache
def _catalogue() -> list[tuple[str, str, str]]:
    """Each pattern with its longest fixed part, which saves compiling most of them."""
    lines = Path(__file__).with_suffix(".tsv").read_text("utf-8").splitlines()
    rows = [line.split("\t") for line in lines if line and not line.startswith("#")]
    rows.sort(key=lambda row: -len(_SLOT.sub("", row[0])))
    return [(english, max(_SLOT.split(english)[::2], key=len), ja) for english, ja in rows]


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    parts = enumerate(_SLOT.split(pattern))
    return re.compile(
        "".join(f"(?P<{part}>.+?)" if at % 2 else re.escape(part) for at, part in parts)
    )
