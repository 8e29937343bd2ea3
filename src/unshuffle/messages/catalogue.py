"""A language's gettext catalogue, read straight from its .po file.

That takes a few milliseconds, and spares the wheel, a checkout and the site a compiling step.
"""

import json
import re
from collections.abc import Iterator
from functools import cache
from gettext import c2py
from pathlib import Path
from typing import NamedTuple

_FIELD = re.compile(r'^(msg\w+)(?:\[\d+\])? ((?:".*"\n)+)', re.MULTILINE)


class Entry(NamedTuple):
    """`plural` is the English plural, if there is one. `forms` are the translations."""

    plural: str | None
    forms: list[str]


class Catalogue:
    """`entries` are keyed by context and msgid."""

    def __init__(self, text: str) -> None:
        self.entries = dict(_entries(text))
        [header] = self.entries.pop((None, "")).forms
        [rule] = re.findall(r"plural=([^;\n]+)", header)
        self.plural_form = c2py(rule)


@cache
def catalogue(language: str) -> Catalogue:
    return Catalogue(Path(__file__).with_name(f"{language}.po").read_text("utf-8"))


def _entries(text: str) -> Iterator[tuple[tuple[str | None, str], Entry]]:
    for block in text.split("\n\n"):
        # The escapes that Babel writes are all JSON's too.
        fields = [
            (keyword, json.loads(quoted.replace('"\n"', "")))
            for keyword, quoted in _FIELD.findall(f"{block}\n")
        ]
        forms = [value for keyword, value in fields if keyword == "msgstr"]
        if forms and all(forms):
            named = dict(fields)
            yield (named.get("msgctxt"), named["msgid"]), Entry(named.get("msgid_plural"), forms)
