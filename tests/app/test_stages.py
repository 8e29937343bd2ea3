"""The stages in a link, and their translations."""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from functools import reduce

import pytest

from unshuffle import Stage
from unshuffle.app import stages
from unshuffle.cube import Algorithm
from unshuffle.messages import _, sentences

NOTE = sentences(_("Wrote {path}.", path="(y)"), _("disk in {folder}", folder=_("memory")))
PACKED = stages.pack([Stage(_("Searching"), "y R", NOTE)])


def test_a_link_keeps_the_identity_of_its_notes():
    [stage] = stages.unpack(PACKED, 2, Algorithm.parse("y"))
    assert stage["name"] == {"en": "Searching", "ja": "探索中"}
    assert stage["note"] == {"en": "disk in memory", "ja": "ディスク（メモリ）"}


def test_a_reader_of_the_first_stream_alone_gets_the_english():
    rows = json.loads(zlib.decompressobj().decompress(urlsafe_b64decode(f"{PACKED}==")))
    assert rows == [["Searching", 2, "Wrote (y). disk in memory"]]


def test_a_link_cut_within_its_identities_is_still_english():
    [stage] = stages.unpack(PACKED[: len(PACKED) // 4 * 4 - 24], 2, Algorithm())
    assert stage["note"]["en"] == NOTE


@pytest.mark.parametrize(
    ("note", "identity"),
    [
        ("<class 'str'>", ["{a.__class__}", {"a": ""}]),
        ("x", ["{a:999999999999}", {"a": 1}]),
        ("Something else", ["Searching", None]),
        ("at least x", ["at least {bound:,}", {"bound": "x"}]),
        ("at least 1", ["at least {bound:,}", {"other": 1}]),
        ("1 move", ["{count:,} move", {}]),
        ("Searching", ["Searching", None, []]),
        ("x", {"sentences": 1}),
        ("x", {}),
        ("x", None),
        ("Searching", reduce(lambda part, _: {"lines": [part]}, range(200), ["Searching", None])),
    ],
)
def test_an_identity_that_is_not_ours_leaves_the_english(note, identity):
    english = json.dumps([["", 1, note]]).encode()
    second = zlib.compressobj(zdict=english)
    identities = second.compress(json.dumps([["", identity]]).encode()) + second.flush()
    packed = urlsafe_b64encode(zlib.compress(english) + identities).decode()
    assert stages.unpack(packed, 1, Algorithm())[0]["note"] == {"en": note, "ja": note}
