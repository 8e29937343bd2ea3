"""Brings each src/unshuffle/messages/*.po in line with the source, and lists what to translate.

    .venv/bin/python scripts/update_catalogues.py [MORE.po ...]

New messages get an empty entry, and obsolete ones are dropped. Each MORE.po fills in empty entries
of its own language.
"""

import argparse
import ast
import io
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.pofile import read_po, write_po

PACKAGE = Path(__file__).resolve().parent.parent / "src" / "unshuffle"
LITERALS = {"_": 1, "ngettext": 2, "pgettext": 2}
"""How many of each function's first arguments identify the message."""


def messages_in(path: Path) -> Iterator[Message]:
    """Babel's own extractor misses a call that is nested in another's arguments."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        match node:
            case ast.Call(ast.Name(function), arguments) if function in LITERALS:
                texts = [
                    each.value
                    for each in arguments[: LITERALS[function]]
                    if isinstance(each, ast.Constant) and isinstance(each.value, str)
                ]
                if len(texts) < LITERALS[function]:
                    raise SystemExit(f"{path}:{node.lineno}: {function} needs literal text.")
                context = texts.pop(0) if function == "pgettext" else None
                msgid = tuple(texts) if function == "ngettext" else texts[0]
                yield Message(msgid, context=context, locations=[(str(path), node.lineno)])


def extract() -> list[Message]:
    return [message for path in sorted(PACKAGE.rglob("*.py")) for message in messages_in(path)]


def read(path: Path) -> Catalog:
    return read_po(io.StringIO(path.read_text("utf-8")), abort_invalid=True)


def is_translated(message: Message | None) -> bool:
    forms = message and message.string
    return bool(forms and all([forms] if isinstance(forms, str) else forms))


def update(path: Path, more: list[Catalog]) -> None:
    old = read(path)
    sources = [old, *(each for each in more if each.locale in (None, old.locale))]
    new = Catalog(old.locale, header_comment=old.header_comment, fuzzy=False)
    new.mime_headers = old.mime_headers
    for message in extract():
        found = (source.get(message.id, message.context) for source in sources)
        if known := next(filter(is_translated, found), None):
            message.string, message.user_comments = known.string, known.user_comments
        else:
            print("{}:{}:".format(*message.locations[0]), f"no {old.locale} for {message.id!r}")
        new[message.id] = message
    written = io.BytesIO()
    # Sorted and without places, so that moving code doesn't change the file.
    write_po(written, new, width=100, no_location=True, sort_output=True)
    path.write_bytes(written.getvalue().rstrip() + b"\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("more", nargs="*", type=Path)
    others = [read(path) for path in parser.parse_args().more]
    for catalogue in sorted(PACKAGE.glob("messages/*.po")):
        update(catalogue, others)
