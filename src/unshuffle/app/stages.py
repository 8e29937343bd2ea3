"""A solution's stages as a link holds them: JSON, deflated, in URL-safe base64.

The JSON is a list of [name, number of moves, note], in English. A second deflated stream may
follow, with the first one's JSON as its dictionary: a list of [name, note] as messages' identities.
Where that is missing or of no use the stages stay English. A reader of the first stream ignores it.
Links outlive releases, so this must always unpack what it has ever packed.
"""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterator, Sequence

from unshuffle.app.replies import text
from unshuffle.errors import ParseError
from unshuffle.messages import _, message_in, sentences, sentences_in
from unshuffle.messages.identities import identified, identity_of
from unshuffle.solution import Record, Stage
from unshuffle.twisty.moves import Algorithm

MAX_BYTES = 50_000
DAMAGED = sentences(_("The stages in this link are damaged."), _("The link may be cut short."))
_UNREADABLE = (ValueError, TypeError, RecursionError, zlib.error)


def pack(stages: Sequence[Stage]) -> str:
    if not stages:
        return ""
    # The steps of rules are worked out again from the cube, so a link holds only their aim.
    notes = [
        message_in(stage, "aim" if getattr(stage, "steps", ()) else "note") for stage in stages
    ]
    pairs = list(zip(stages, notes, strict=True))
    rows = [[stage.name, len(stage.moves.split()), note] for stage, note in pairs]
    identities = [
        [identity_of(message_in(stage, "name")), identity_of(note)] for stage, note in pairs
    ]
    english = _json(rows)
    second = zlib.compressobj(9, zdict=english)
    deflated = zlib.compress(english, 9) + second.compress(_json(identities)) + second.flush()
    return urlsafe_b64encode(deflated).decode().rstrip("=")


def unpack(packed: str, moves: int, hold: Algorithm) -> list[Record]:
    """The stages of so many `moves`, without the rotations `hold` that open them."""
    stages, end, skipped = [], 0, len(hold)
    for name, count, note in _rows(packed):
        # The cube is held that way by now, and must not be turned again.
        note = _without_hold(note, hold) if end == 0 else note
        first, end = max(0, end - skipped), end + count
        left = max(0, end - skipped) - first
        stages.append({"name": text(name), "note": text(note), "first": first, "count": left})
    if packed and end != moves:
        raise ParseError(DAMAGED)
    return stages


def _without_hold(note: str, hold: Algorithm) -> str:
    opening, *rest = sentences_in(note) or ("",)
    if not rest:
        opening, *rest = note.split(". ", 1)
    return sentences(*rest) if f"({hold})" in opening else note


def _rows(packed: str) -> Iterator[tuple[str, int, str]]:
    if not packed:
        return
    first = zlib.decompressobj()
    try:
        english = first.decompress(_bytes(packed), MAX_BYTES)
        rows = list(json.loads(english))
    except _UNREADABLE as error:
        raise ParseError(DAMAGED) from error
    identities = _identities(first.unused_data, english)
    for at, row in enumerate(rows):
        match row:
            case [str(name), int(count), str(note)] if count >= 0:
                of_name, of_note = identities[at] if at < len(identities) else (name, note)
                yield identified(name, of_name), count, identified(note, of_note)
            case _:
                raise ParseError(DAMAGED)


def _identities(deflated: bytes, english: bytes) -> list[tuple[object, object]]:
    try:
        pairs = json.loads(zlib.decompressobj(zdict=english).decompress(deflated, MAX_BYTES))
        return [(name, note) for name, note in pairs]
    except _UNREADABLE:
        return []


def _json(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


def _bytes(packed: str) -> bytes:
    return urlsafe_b64decode(packed + "=" * (-len(packed) % 4))
