"""A solution's stages as a link holds them: JSON, deflated, in URL-safe base64.

The JSON is a list of [name, number of moves, note], in English. Links outlive releases, so this
must always unpack what it has ever packed.
"""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterator, Sequence

from unshuffle.app.replies import text
from unshuffle.cube import Algorithm
from unshuffle.errors import ParseError
from unshuffle.solution import Record, Stage

MAX_BYTES = 50_000
DAMAGED = "The stages in this link are damaged. The link may be cut short."


def pack(stages: Sequence[Stage]) -> str:
    if not stages:
        return ""
    rows = [[stage.name, len(stage.moves.split()), stage.note] for stage in stages]
    deflated = zlib.compress(json.dumps(rows, separators=(",", ":")).encode(), 9)
    return urlsafe_b64encode(deflated).decode().rstrip("=")


def unpack(packed: str, moves: int, hold: Algorithm) -> list[Record]:
    """The stages of so many `moves`, without the rotations `hold` that open them."""
    stages, end, skipped = [], 0, len(hold)
    for name, count, note in _rows(packed):
        # The cube is held that way by now, and must not be turned again.
        opening, _, rest = note.partition(". ")
        note = rest if end == 0 and f"({hold})" in opening else note
        first, end = max(0, end - skipped), end + count
        left = max(0, end - skipped) - first
        stages.append({"name": text(name), "note": text(note), "first": first, "count": left})
    if packed and end != moves:
        raise ParseError(DAMAGED)
    return stages


def _rows(packed: str) -> Iterator[tuple[str, int, str]]:
    if not packed:
        return
    try:
        rows = list(json.loads(zlib.decompressobj().decompress(_bytes(packed), MAX_BYTES)))
    except (ValueError, TypeError, RecursionError, zlib.error) as error:
        raise ParseError(DAMAGED) from error
    for row in rows:
        match row:
            case [str(name), int(count), str(note)] if count >= 0:
                yield name, count, note
            case _:
                raise ParseError(DAMAGED)


def _bytes(packed: str) -> bytes:
    return urlsafe_b64decode(packed + "=" * (-len(packed) % 4))
