"""Uses the installed unshuffle in ways that reach every dependency. It writes in this folder."""

import json
import os
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pillow_heif
from PIL import Image

from unshuffle.cli.app import invite_phone
from unshuffle.cube import Cube
from unshuffle.engine.resources import free_memory

COMMAND = [sys.executable, "-m", "unshuffle"]
EXAMPLES = Path(__file__).parent.parent / "examples"
SCRAMBLE = "F R2 U' B L D2"
PHOTOGRAPHED = "RYOYWWROBYBGYGGOBWYBRRORRGYGOGRYRBWBWBGGBWYGWWOBYRWOOO"


def run(*arguments: str) -> str:
    return subprocess.check_output([*COMMAND, *arguments], encoding="utf-8", timeout=300)


def check_solves(start: str, moves: str) -> None:
    assert Cube.parse(start).apply(moves).is_solved, (start, moves)


def commands() -> None:
    check_solves(SCRAMBLE, run("cube", "solve", SCRAMBLE))
    assert "--method" in run("cube", "solve", "--help")
    assert "1 2" in run("tiles", "show", "1 2/3 0")
    assert free_memory()
    assert run("cube", "solve", "--batch", os.devnull, "--output", "locked.jsonl") == ""
    invite_phone("http://127.0.0.1/")


def photos() -> None:
    pillow_heif.register_heif_opener()
    quickly = {"jpg": {}, "heic": {"enc_params": {"preset": "ultrafast"}}, "avif": {"speed": 10}}
    for suffix, options in quickly.items():
        names = [f"rendered-{number}.{suffix}" for number in (1, 2)]
        for name in names:
            Image.open((EXAMPLES / name).with_suffix(".jpg")).save(name, quality=90, **options)
        check_solves(PHOTOGRAPHED, run("cube", "scan", *names, "--solve", "--overlay"))


def batches(*where: str) -> None:
    scrambles = run("cube", "scramble", "--count", "4")
    Path("cubes.txt").write_text(scrambles)
    records = run("cube", "solve", "--batch", "cubes.txt", "--threads", "2", *where)
    for scramble, record in zip(scrambles.splitlines(), records.splitlines(), strict=True):
        check_solves(scramble, json.loads(record)["moves"])


def cluster() -> None:
    from distributed import LocalCluster

    with LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address="127.0.0.1:0") as local:
        batches("--scheduler", local.scheduler_address)


def app() -> None:
    command = [*COMMAND, "app", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            port = urlsplit(server.stdout.readline().strip()).port
            assert port, "The app didn't start."
            connection = HTTPConnection("127.0.0.1", port, timeout=300)
            connection.request("GET", "/")
            assert b"<html" in connection.getresponse().read()
            body = json.dumps({"cube": Cube.parse(SCRAMBLE).colours, "method": "beginner"})
            connection.request(
                "POST", "/api/cube/solve", body, {"Content-Type": "application/json"}
            )
            reply = json.loads(connection.getresponse().read().splitlines()[-1])["reply"]
            check_solves(SCRAMBLE, reply["moves"])
        finally:
            server.terminate()


if __name__ == "__main__":
    for use in (commands, photos, batches, app):
        use()
    if "--no-cluster" not in sys.argv:
        cluster()
