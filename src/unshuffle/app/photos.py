"""The requests that read photos. A photo comes and goes as base64, and is never written down.

NumPy and OpenCV are imported only here, and late: the static site has neither.
"""

import io
from base64 import b64decode, b64encode
from typing import Any

from unshuffle.app.replies import Work, problems, text
from unshuffle.errors import ParseError
from unshuffle.messages import _, message_in
from unshuffle.solution import Record

MAX_NAME = 100


def shrink(name: str, photo: str, work: Work) -> Record:
    """An upright JPEG that any browser can show, and that is quick to send again with corners."""
    from PIL import Image

    from unshuffle.scan.photo import open_photo

    image = Image.fromarray(open_photo(_bytes(photo), name[:MAX_NAME]).pixels)
    file = io.BytesIO()
    image.save(file, "JPEG", quality=95, subsampling="4:4:4")
    picture = b64encode(file.getvalue()).decode()
    return {"picture": picture, "width": image.width, "height": image.height}


def read(photos: list[Any], corners: list[Any], work: Work) -> Record:
    from unshuffle import scan

    reading = scan.read_photos(list(map(_bytes, photos)), corners=corners)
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
        "cube": reading.colours,
        "doubtful": reading.uncertain,
        "problems": problems(reading.problems),
        "advice": text(message_in(reading, "advice")),
        "grids": grids,
    }


def _bytes(photo: Any) -> bytes:
    try:
        return b64decode(photo, validate=True)
    except (ValueError, TypeError) as error:
        raise ParseError(_("A photo must be sent as base64.")) from error
