"""`unshuffle app --lan` from a second host. `.ci/browsers` runs these, as root.

A computer and a phone are two network namespaces with a cable between them. They have no names,
so nothing is left of them however the tests end, and they reach none of the machine's interfaces.
"""

import ctypes
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import cv2
import httpx
import numpy as np
import pytest
from app import webdriver
from app.conftest import lacking
from app.photographs import PATHS
from app.webdriver import until

from unshuffle.cube import Cube

pytestmark = pytest.mark.platform

COMPUTER, PHONE = "192.168.77.1", "192.168.77.2"
PORT = 8543
ORIGIN = f"http://{COMPUTER}:{PORT}"
SOLVE = {"cube": Cube.parse("R U F2 D").colours, "method": "beginner"}
CLONE_NEWNET = 0x40000000
THREAD_NETWORK = Path("/proc/thread-self/ns/net")
HALVES = {" ": (0, 0), "▀": (255, 0), "▄": (0, 255), "█": (255, 255)}
"""The brightness of a character's upper and lower half, on a dark terminal."""


def libc(name, *arguments):
    """`os.setns` and `os.unshare` are new in Python 3.12."""
    if getattr(ctypes.CDLL(None, use_errno=True), name)(*arguments):
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()), name)


@contextmanager
def on(host=None):
    """Sockets and processes that are made within belong to `host`, or else to a new one."""
    with THREAD_NETWORK.open() as before:
        if host:
            libc("setns", host.fileno(), CLONE_NEWNET)
        else:
            libc("unshare", CLONE_NEWNET)
        try:
            yield
        finally:
            libc("setns", before.fileno(), CLONE_NEWNET)


def ip(command):
    subprocess.run(["ip", *command.split()], check=True)


@pytest.fixture
def computer():
    if sys.platform != "linux" or os.geteuid():
        lacking("Network namespaces need root on Linux.")
    with on():
        ip("link set lo up")
        host = THREAD_NETWORK.open()
    with host:
        yield host


@pytest.fixture
def phone(computer):
    def join(address):
        for command in ("link set lo up", f"address add {address}/24 dev lan", "link set lan up"):
            ip(command)

    with on():
        ip(f"link add lan type veth peer name lan netns /proc/{os.getpid()}/fd/{computer.fileno()}")
        join(PHONE)
        host = THREAD_NETWORK.open()
    with on(computer):
        join(COMPUTER)
    with host:
        yield host


@pytest.fixture
def start(computer, spawn, built_page):
    def run(*options):
        with on(computer):
            return spawn("app", "--no-browser", *options, env={"PYTHONUTF8": 1})

    return run


@pytest.fixture
def link(phone, start):
    """What a phone reads from the QR code of a running app."""
    rows = []
    for line in start("--lan").stderr:
        if line.startswith("http"):
            break
        if "█" in line:
            rows += zip(*(HALVES[each] for each in line.rstrip("\n")), strict=True)
    picture = np.kron(rows, np.ones((8, 8))).astype(np.uint8)
    scanned = cv2.QRCodeDetectorAruco().detectAndDecode(picture)[0]
    assert scanned == line.strip()
    assert scanned.startswith(f"{ORIGIN}/?token=")
    return scanned


@pytest.fixture
def client():
    with httpx.Client(base_url=ORIGIN, timeout=webdriver.PATIENCE_SECONDS, trust_env=False) as it:
        yield it


def test_only_the_link_admits_the_phone_and_only_to_its_own_page(phone, link, client):
    def statuses(**headers):
        page = client.get("/", headers=headers)
        answer = client.post("/api/cube/solve", json=SOLVE, headers=headers)
        assert ('"reply"' in answer.text) == answer.is_success
        return {page.status_code, answer.status_code}

    with on(phone):
        assert statuses() == statuses(Cookie=f"unshuffle-{PORT}=wrong") == {403}
        assert statuses(Host=f"127.0.0.1:{PORT}") == {403}
        assert client.get(link[:-1]).status_code == 403
        assert client.get(link, follow_redirects=True).url == f"{ORIGIN}/"
        assert statuses() == statuses(Origin=ORIGIN) == {200}
        assert statuses(Host=f"other.example:{PORT}") == statuses(Host=f"{PHONE}:{PORT}") == {403}
        assert statuses(Origin=f"http://{PHONE}:{PORT}") == statuses(Origin="null") == {403}


def test_without_lan_the_phone_finds_no_server(computer, phone, start, client):
    here = start().stdout.readline().strip()
    with on(computer):
        assert client.get(here).status_code == 200
    # Refused, and not unreachable: the computer itself answers.
    with on(phone), pytest.raises(httpx.ConnectError, match="refused"):
        client.get("/")


def test_a_computer_on_no_network_is_told_to_join_one(start):
    app = start("--lan")
    assert "no home network" in app.communicate()[1]
    assert app.returncode


@pytest.mark.parametrize("engine", webdriver.PROGRAMS)
def test_the_phone_has_no_camera_or_clipboard_but_solves_its_photos(phone, link, engine, tmp_path):
    """Unlike loopback, this address is no secure context, so the browser withholds some APIs."""
    with on(phone), webdriver.launch(engine, tmp_path) as window:
        window.address = f"{ORIGIN}/"
        window.visit(link)
        window.press("Scan with the camera")
        window.says("HTTPS")
        window.scan_and_solve(*PATHS)
        window.run("window.prompt = (_, text) => { window.offered = text }")
        window.press("Copy a link to this puzzle")
        assert until(lambda: window.run("return window.offered"), "a link").startswith(
            f"{ORIGIN}/#"
        )
        window.leave()
