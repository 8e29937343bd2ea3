"""Draws what was read onto the photo, so that a person can check it."""

import io

import numpy as np

from unshuffle.errors import ParseError
from unshuffle.messages import _
from unshuffle.options import check_whole
from unshuffle.scan.reading import Reading
from unshuffle.scan.sources import Source, open_photo
from unshuffle.twisty.colours import ANY
from unshuffle.twisty.drawing import MARK, PAINT, PLASTIC

SIDE = 1200


def draw_overlay(photo: Source, reading: Reading, index: int) -> bytes:
    """A JPEG of the photo at `index` in a reading, with its grid, its colours and any doubts."""
    from PIL import Image, ImageDraw, ImageFont  # the static site has no Pillow

    if not (isinstance(reading, Reading) and reading.views):
        raise ParseError(_("An overlay needs the Reading that read_photos gave."))
    check_whole("index", index, 0, len(reading.views) - 1)
    view = reading.views[index]
    scale = SIDE / max(view.size)
    width, height = (max(1, round(side * scale)) for side in view.size)
    image = Image.fromarray(open_photo(photo, view.name).pixels).resize((width, height))
    pen = ImageDraw.Draw(image)
    for cell in view.cells:
        pen.polygon((scale * np.array(cell.outline)).ravel().tolist(), outline="white", width=2)
    for cell in view.cells:
        outline = scale * np.array(cell.outline)
        radius = max(6, 0.2 * np.linalg.norm(outline - np.roll(outline, 1, 0), axis=1).mean())
        middle = tuple(outline.mean(0))
        doubtful = cell.sticker in reading.uncertain
        if doubtful:
            pen.polygon(outline.ravel().tolist(), outline=MARK, width=max(3, int(radius / 3)))
        pen.circle(middle, radius, PAINT[cell.colour], PLASTIC, 2)
        ink = "white" if cell.colour in "RGB" else "black"
        font = ImageFont.load_default((1.1 if doubtful else 1.4) * radius)
        pen.text(middle, cell.colour.strip(ANY) + "?" * doubtful, ink, font, "mm")
    file = io.BytesIO()
    image.save(file, "JPEG", quality=88)
    return file.getvalue()
