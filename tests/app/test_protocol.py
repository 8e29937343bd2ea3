"""protocol.ts says just what Python takes and gives: real messages are compiled against it."""

import base64
import json
import subprocess
from pathlib import Path

import pytest
from app.conftest import lacking
from app.driver import SCRAMBLED
from PIL import Image

from unshuffle.app import api, boards
from unshuffle.cube import Cube

ROOT = Path(__file__).parents[2]
COMPILER = ROOT / "web/node_modules/.bin/tsc"

TURNED = Cube.parse("R U").colours
FLIPPED = TURNED[:7] + TURNED[19] + TURNED[8:19] + TURNED[7] + TURNED[20:]
SEARCH = {"cube": TURNED, "goal": "solved", "turns": "R U", "metric": "stm", "free_auf": False}
PHOTOS = [
    base64.b64encode(each.read_bytes()).decode()
    for each in sorted(ROOT.glob("examples/rendered-*.jpg"))
]
FRAME = Image.open(ROOT / "examples/rendered-1.jpg").convert("RGBA").reduce(2)
PIXELS = {
    "width": FRAME.width,
    "height": FRAME.height,
    "rgba": base64.b64encode(FRAME.tobytes()).decode(),
}
TIMED = "R@0 U@200 U@400 U@2000 R'@2200"
TREE = "3 54/f84/808/633"

REQUESTS = [
    *(("cube/describe", {"puzzle": name}) for name in ("3x3x3", "pyraminx")),
    ("cube/read", {"text": "R U", "scheme": "WRGYOB", "puzzle": "3x3x3"}),
    ("cube/read", {"text": SCRAMBLED.facelets, "scheme": "WRGYOB"}),
    ("cube/read", {"text": "".join(SCRAMBLED.net().split()), "scheme": "WRGYOB"}),
    ("cube/scramble", {"scheme": "WRGYOB"}),
    ("cube/check", {"cube": FLIPPED}),
    ("cube/solve", {"cube": TURNED, "method": "beginner"}),
    ("cube/solve", {"cube": TURNED, "method": "cfop", "style": "human", "bottom": "W", "algs": ""}),
    ("cube/algs", {"method": "cfop", "style": "human", "algs": "R U R'"}),
    ("colours/find", {"cube": TURNED, "goal": "cross"}),
    ("colours/replay", {"cube": TURNED, "goal": "cross", "moves": "R'"}),
    ("cube/replay", {"cube": TURNED, "moves": "U' R'", "stages": "", "solves": True}),
    ("finder/case", {"text": "R", "undo": True}),
    ("finder/goal", {"cube": TURNED, "goal": "oll"}),
    ("finder/find", SEARCH | {"max_length": None}),
    ("finder/replay", SEARCH | {"moves": "U' R'"}),
    ("learn/lessons", {"scheme": "WRGYOB", "left_handed": False}),
    ("learn/example", {"lesson": "cross", "seed": 1, "scheme": "WRGYOB", "left_handed": True}),
    ("learn/setup", {"lesson": "top-cross", "seed": 1, "scheme": "WRGYOB"}),
    *(("learn/hint", {"cube": each, "left_handed": False}) for each in (TURNED, Cube().colours)),
    ("learn/sheet", {"language": "ja", "scheme": "WRGYOB", "left_handed": False}),
    ("review/read", {"scramble": '{"session1": [[[0, 9], "R", "", 1, ["R@0"]]]}', "solution": ""}),
    ("review/review", {"scramble": "R U R'", "solution": TIMED, "method": "auto"}),
    ("photos/open", {"name": "a.jpg", "photo": PHOTOS[0]}),
    ("photos/prepare", {}),
    ("photos/find", {"photo": PHOTOS[0], "corners": None}),
    ("photos/find", {"photo": PIXELS, "corners": [[50, 50], [150, 50], [150, 150], [50, 150]]}),
    ("photos/join", {"sightings": []}),
    ("camera/frame", {"scanner": "one", "frame": PIXELS}),
    ("photos/scan", {"photos": PHOTOS, "corners": [None, None]}),
    ("tiles/read", {"text": "2 1/3 0", "goal": "last"}),
    ("tiles/scramble", {"size": "3x3", "goal": "last"}),
    ("tiles/solve", {"board": "1 2/0 3", "goal": "last", "moves": ""}),
    *(("train/describe", {"drill": name, "scheme": "WRGYOB"}) for name in ("pll", "cross")),
    ("train/scramble", {"drill": "pll", "cases": ["T"], "length": 1}),
    ("train/case", {"drill": "last-slot", "scramble": "R U R'", "hold": "WRGYOB"}),
    ("train/answer", {"drill": "cross", "scramble": "R U", "hold": "WRGYOB"}),
    ("tree/read", {"text": TREE}),
    ("tree/generate", {"size": 4}),
    ("tree/score", {"board": TREE, "moves": "U"}),
    ("tree/solve", {"board": TREE, "moves": ""}),
]


def messages_for(name, request):
    lines = []
    api.serve(name, json.dumps(request), lines.append, lambda: True)
    return list(map(json.loads, lines))


def complaints(folder, values):
    """As a literal, a value may have neither fewer fields than its type nor more."""
    source = [f'import type * as P from "{ROOT}/web/src/transport/protocol";']
    source += [f"({json.dumps(value)}) satisfies {kind};" for kind, value in values]
    (folder / "messages.ts").write_text("\n".join(source))
    options = [
        "--strict",
        "--noEmit",
        "--skipLibCheck",
        "--target",
        "es2022",
        "--module",
        "preserve",
    ]
    done = subprocess.run(
        [COMPILER, *options, "messages.ts"], cwd=folder, capture_output=True, text=True
    )
    return done.stdout + done.stderr


def test_every_request_is_tried():
    assert {name for name, _ in REQUESTS} == {*api.QUICK, *api.SEARCHES}


@pytest.mark.browser
def test_requests_replies_progress_and_failures_have_their_types(tmp_path, monkeypatch):
    if not COMPILER.exists():
        lacking("There is no TypeScript: run npm ci in web/.")
    monkeypatch.setattr(api, "NEWS_SECONDS", 0)
    monkeypatch.setattr(boards, "TREE_SECONDS", 0.1)
    values = [("P.Message", messages_for("cube/read", {"text": "R ?", "scheme": "WRGYOB"})[0])]
    sightings = []
    for name, fields in REQUESTS:
        request = {"sightings": sightings} if name == "photos/join" else fields
        *progress, last = messages_for(name, request)
        if name == "photos/find":
            sightings.append(last["reply"]["sighting"])
        values += [(f'P.Request<"{name}">', request), (f'P.Reply<"{name}">', last["reply"])]
        values += [("P.Message", each) for each in progress[:1] + progress[-1:]]
    assert complaints(tmp_path, values) == ""

    strays = complaints(
        tmp_path, [("P.Photo", {"picture": "", "width": 1, "height": 1, "depth": 1})]
    )
    assert "depth" in strays
