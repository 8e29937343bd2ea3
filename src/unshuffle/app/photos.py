"""The requests that read photos. A photo comes and goes as base64, and is never written down.

The scanner is imported late: it brings NumPy, which the static site fetches when first wanted.
"""

import io
from base64 import b64decode, b64encode
from typing import TYPE_CHECKING, Any

from unshuffle.app.replies import Work, problems, text
from unshuffle.errors import ParseError
from unshuffle.messages import _, message_in
from unshuffle.solution import Record

if TYPE_CHECKING:
    from unshuffle.scan import Reading
    from unshuffle.scan.sources import Source

MAX_NAME = 100


def prepare(work: Work) -> Record:
    """Loads the scanner and fills its caches, so that the first photo or frame doesn't wait."""
    from unshuffle.scan.reader import warm_up

    warm_up()
    return {}


def shrink(name: str, photo: str, work: Work) -> Record:
    """An upright JPEG that any browser can show, and that is quick to send again with corners."""
    from PIL import Image

    from unshuffle.scan.sources import open_photo

    image = Image.fromarray(open_photo(_bytes(photo), name[:MAX_NAME]).pixels)
    file = io.BytesIO()
    image.save(file, "JPEG", quality=95, subsampling="4:4:4")
    picture = b64encode(file.getvalue()).decode()
    return {"picture": picture, "width": image.width, "height": image.height}


def find(
    photo: str | Record, corners: list[Any] | None, work: Work, size: int | None = None
) -> Record:
    from unshuffle.scan.reader import check_size
    from unshuffle.scan.sighting import Sighting, sight, to_record
    from unshuffle.scan.sources import open_photo

    check_size(size)
    found = sight(open_photo(source_of(photo), _("the photo")), corners, size)
    sighting, rows = to_record(found), found.rows if isinstance(found, Sighting) else 0
    return {"sighting": sighting, "corners": sighting.get("corners", []), "size": rows}


def join(sightings: list[Any], work: Work) -> Record:
    import numpy as np

    from unshuffle.scan import reader
    from unshuffle.scan.sighting import from_record

    reader.count_photos(sightings)
    with np.errstate(invalid="ignore", over="ignore"):  # an infinite corner is refused
        checked = list(map(from_record, sightings))
    return scanned(reader.join(checked))


def read(photos: list[Any], corners: list[Any], work: Work, size: int | None = None) -> Record:
    from unshuffle import scan

    return scanned(scan.read_photos(list(map(source_of, photos)), corners=corners, size=size))


def scanned(reading: "Reading") -> Record:
    grids = [
        {
            "corners": view.corners,
            "cells": [
                {
                    "outline": cell.outline,
                    "colour": cell.colour,
                    "doubtful": cell.sticker in reading.uncertain,
                }
                for cell in view.cells
            ],
        }
        for view in reading.views
    ]
    return {
        "status": reading.status,
        "cube": reading.colours,
        "size": reading.size,
        "alternatives": reading.alternatives,
        "seen": reading.seen,
        "needed": reading.needed,
        "doubtful": reading.uncertain,
        "problems": problems(reading.problems),
        "advice": text(message_in(reading, "advice")),
        "grids": grids,
    }


def source_of(picture: Any) -> "Source":
    """A picture is a file, or the `width`, `height` and `rgba` that the browser decoded."""
    import numpy as np

    if not isinstance(picture, dict):
        return _bytes(picture)
    rgba = np.frombuffer(_bytes(picture.get("rgba")), np.uint8)
    try:
        return rgba.reshape(picture["height"], picture["width"], 4)
    except (KeyError, TypeError, ValueError) as error:
        raise ParseError(_("The pixels must be width times height times 4 bytes.")) from error


def _bytes(photo: Any) -> bytes:
    if isinstance(photo, bytes):
        return photo
    try:
        return b64decode(photo, validate=True)
    except (ValueError, TypeError) as error:
        raise ParseError(_("A photo must be sent as base64.")) from error
