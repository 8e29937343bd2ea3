"""A photo or a frame as pixels, and the limits on its size."""

from dataclasses import dataclass

from unshuffle.errors import ParseError
from unshuffle.messages import _
from unshuffle.scan.arrays import Pixels

MAX_MEGAPIXELS = 100
WORKING_SIDE = 2048
BACKDROP = 128
"""The grey that shows through a transparent picture: neither black plastic nor a white sticker."""


@dataclass(frozen=True)
class Photo:
    """`size` is that of the upright original, of which `pixels` may be a smaller copy."""

    name: str
    size: tuple[int, int]
    pixels: Pixels

    @property
    def scale(self) -> float:
        """Pixels of the original to one of the copy."""
        return float(max(self.size) / max(self.pixels.shape[:2]))


def too_large(name: str) -> ParseError:
    return ParseError(
        _(
            "{photo} is over the limit of {most} megapixels. Save it smaller.",
            photo=name,
            most=MAX_MEGAPIXELS,
        )
    )
