"""Decodes a photo as phones save it, upright and at a size that is quick to work on."""

import io
import os
import warnings
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pillow_heif
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from unshuffle.errors import ParseError
from unshuffle.files import file_errors
from unshuffle.messages import _
from unshuffle.scan.photo import BACKDROP, MAX_MEGAPIXELS, WORKING_SIDE, Photo, too_large

FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "BMP", "GIF")
"""Tried in order. HEIF's reader would claim an AVIF of their shared brand, mif1, and then fail."""

pillow_heif.register_heif_opener()
# Pillow warns from 89 megapixels on. The limit here is checked before anything is decoded.
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning, module="PIL")


def decode(source: bytes | os.PathLike[str], name: str) -> Photo:
    with file_errors(name), _as_file(source) as file:
        try:
            return _decode(file, name)
        except ParseError:
            raise
        except Image.DecompressionBombError as error:
            raise too_large(name) from error
        except UnidentifiedImageError as error:
            cause = _("{photo} is not a JPEG, HEIC, PNG or WebP picture.", photo=name)
            raise ParseError(cause) from error
        except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
            cause = _("{photo} is damaged or cut short. Copy or take it again.", photo=name)
            raise ParseError(cause) from error


def _as_file(source: bytes | os.PathLike[str]) -> BinaryIO:
    return io.BytesIO(source) if isinstance(source, bytes) else Path(source).open("rb")


def _decode(file: BinaryIO, name: str) -> Photo:
    image: Image.Image = Image.open(file, formats=FORMATS)
    width, height = image.size
    if width * height > MAX_MEGAPIXELS * 1_000_000:
        raise too_large(name)
    # A JPEG decodes straight to a half, a quarter or an eighth of its size.
    shrink = max(1, max(width, height) * 2 // WORKING_SIDE)
    image.draft("RGB", (max(1, width // shrink), max(1, height // shrink)))
    orientation = image.getexif().get(ExifTags.Base.Orientation)
    if orientation in (5, 6, 7, 8):
        width, height = height, width
    image = image.convert("RGBA") if image.has_transparency_data else image
    image = image if image.mode in ("RGB", "RGBA") else image.convert("RGB")
    image = image.reduce(-(-max(image.size) // WORKING_SIDE))
    # Turning it would write the other EXIF tags again, and fail on any that is malformed.
    image.info = {}
    image.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode == "RGBA":
        image = Image.alpha_composite(Image.new("RGBA", image.size, (BACKDROP,) * 3), image)
    return Photo(name, (width, height), np.asarray(image.convert("RGB")))
