"""Photos as phones save them, and files that are no photos."""

import io
import struct
import zlib

import numpy as np
import pillow_heif
import pytest
from PIL import ExifTags, Image

from unshuffle import ParseError
from unshuffle.scan.photo import WORKING_SIDE
from unshuffle.scan.sources import open_photo

QUARTERS = np.array([[(200, 30, 30), (30, 160, 60)], [(30, 60, 200), (240, 240, 240)]], np.uint8)


def picture(size=(96, 64)):
    return Image.fromarray(QUARTERS).resize(size, Image.Resampling.NEAREST)


def saved(image, form, **options):
    file = io.BytesIO()
    if form == "HEIF":
        pillow_heif.from_pillow(image).save(file, **options)
    else:
        image.save(file, form, **options)
    return file.getvalue()


def assert_shows_the_picture(photo, size=(96, 64)):
    height, width = photo.pixels.shape[:2]
    quarters = photo.pixels[height // 4 :: height // 2, width // 4 :: width // 2]
    assert photo.size == size
    assert abs(quarters.astype(int) - QUARTERS).max() < 12


@pytest.mark.parametrize(
    ("form", "mode"),
    [("JPEG", "RGB"), ("JPEG", "CMYK"), ("PNG", "RGBA"), ("WEBP", "RGBA"), ("HEIF", "RGB")],
)
def test_formats(form, mode):
    assert_shows_the_picture(open_photo(saved(picture().convert(mode), form), "a"))


@pytest.mark.parametrize("form", ["AVIF", "HEIF"])
def test_the_brand_that_avif_and_heic_share(form):
    content = saved(picture(), form)
    assert content[4:8] == b"ftyp"
    assert_shows_the_picture(open_photo(content[:8] + b"mif1" + content[12:], "a"))


@pytest.mark.parametrize("form", ["JPEG", "WEBP", "PNG", "HEIF", "AVIF"])
@pytest.mark.parametrize(("orientation", "degrees"), [(3, 180), (6, 90), (8, 270)])
def test_exif_turns_the_photo_upright(form, orientation, degrees):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    content = saved(picture().rotate(degrees, expand=True), form, exif=exif.tobytes())
    assert_shows_the_picture(open_photo(content, "a"))


def test_a_malformed_exif_tag_does_no_harm():
    exif = Image.Exif()
    exif.update({ExifTags.Base.Orientation: 3, ExifTags.Base.Make: "Phone"})
    # The tag of the maker becomes that of a resolution, which can't be text.
    malformed = exif.tobytes().replace(b"\x01\x0f", b"\x01\x1a")
    assert_shows_the_picture(open_photo(saved(picture().rotate(180), "WEBP", exif=malformed), "a"))


def test_what_is_transparent_is_not_seen():
    image = picture().convert("RGBA")
    image.putalpha(0)
    assert (open_photo(saved(image, "PNG"), "a").pixels == 128).all()


@pytest.mark.parametrize("form", ["JPEG", "PNG"])
def test_a_large_photo_is_shrunk_and_keeps_its_size(form):
    photo = open_photo(saved(picture((4400, 400)), form), "a")
    assert_shows_the_picture(photo, (4400, 400))
    assert photo.pixels.shape[1] <= WORKING_SIDE
    assert photo.pixels.shape[1] * photo.scale == pytest.approx(4400)


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("side", [10_001, 60_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    png = saved(picture(), "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    content = png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]
    with pytest.raises(ParseError, match=r"big\.png is over the limit of 100 megapixels"):
        open_photo(content, "big.png")


@pytest.mark.parametrize("form", ["JPEG", "PNG", "WEBP", "HEIF", "AVIF"])
@pytest.mark.parametrize("share", [0, 0.05, 0.5, 0.9])
def test_a_file_cut_short_is_refused_by_name(form, share):
    content = saved(picture(), form)
    with pytest.raises(ParseError, match=r"cut\.img is (damaged|not a)"):
        open_photo(content[: int(share * len(content))], "cut.img")


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(ParseError, match=r"There is no file 'gone\.jpg'"):
        open_photo(tmp_path / "gone.jpg", "gone.jpg")
    with pytest.raises(ParseError, match="Can't use 'here'"):
        open_photo(tmp_path, "here")
