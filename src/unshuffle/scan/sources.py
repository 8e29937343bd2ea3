"""Opens a photo or a frame, whether it comes as a file or as pixels."""

import os
from typing import Any, Protocol, runtime_checkable

import numpy as np

from unshuffle.errors import ParseError
from unshuffle.messages import _
from unshuffle.scan.arrays import Pixels
from unshuffle.scan.photo import BACKDROP, MAX_MEGAPIXELS, Photo, too_large


@runtime_checkable
class ArrayLike(Protocol):
    """A NumPy array, or what can stand for one, such as a Pillow image."""

    @property
    def __array_interface__(self) -> dict[str, Any]: ...


Source = bytes | os.PathLike[str] | ArrayLike
"""The content of a photo's file, the path to it, or its pixels."""


def open_photo(source: Source, name: str) -> Photo:
    if isinstance(source, bytes | os.PathLike):
        from unshuffle.scan.decoding import decode  # the static site has no Pillow

        return decode(source, name)
    if not isinstance(source, ArrayLike):
        raise ParseError(
            _(
                "A photo is bytes, a pathlib.Path or an array of pixels, not {kind}.",
                kind=type(source).__name__,
            )
        )
    # A Pillow image in a mode such as YCbCr gives an array that would pass for RGB.
    if hasattr(source, "convert"):
        source = source.convert("RGBA")
    return _of_pixels(np.asarray(source), name)


def _of_pixels(pixels: Pixels, name: str) -> Photo:
    if pixels.dtype != np.uint8 or pixels.shape[2:] not in ((3,), (4,)) or not pixels.size:
        raise ParseError(
            _(
                "The pixels of {photo} must be rows of RGB or RGBA as uint8,"
                " not {kind} in the shape {shape}.",
                photo=name,
                kind=pixels.dtype.name,
                shape=str(pixels.shape),
            )
        )
    height, width, channels = pixels.shape
    if width * height > MAX_MEGAPIXELS * 1_000_000:
        raise too_large(name)
    if channels == 4 and pixels[..., 3].min() < 255:
        opacity = pixels[..., 3:] / np.float32(255)
        pixels = (pixels * opacity + BACKDROP * (1 - opacity)).astype(np.uint8)
    return Photo(name, (width, height), np.ascontiguousarray(pixels[..., :3]))
