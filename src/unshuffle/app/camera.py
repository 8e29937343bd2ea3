"""The request that reads a live camera. Frames are never kept: only the colours found in them."""

from functools import lru_cache
from threading import Lock
from typing import TYPE_CHECKING, Any

from unshuffle.app.photos import scanned, source_of
from unshuffle.app.replies import Work
from unshuffle.errors import ParseError
from unshuffle.messages import _
from unshuffle.solution import Record

if TYPE_CHECKING:
    from unshuffle.scan import Scanner

MOST_SCANNERS = 16
MAX_NAME = 64


def add_frame(scanner: str, frame: dict[str, Any], work: Work, size: int | None = None) -> Record:
    """`scanner` is any name that the page chose. A new name or size starts a new scan."""
    if len(scanner) > MAX_NAME:
        raise ParseError(_("A scanner's name can be {most} characters at most.", most=MAX_NAME))
    pixels = source_of(frame)
    its_scanner, lock = _scan_named(scanner, size)
    # A frame that the page gave up on may still be read when the next one comes.
    with lock:
        return scanned(its_scanner.add(pixels))


@lru_cache(MOST_SCANNERS)
def _scan_named(name: str, size: int | None) -> tuple["Scanner", Lock]:
    from unshuffle.scan import Scanner

    return Scanner(size), Lock()
