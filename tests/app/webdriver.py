"""Firefox and WebKit, by WebDriver, since Playwright drives only its own builds of them.

The protocol is JSON over HTTP (https://www.w3.org/TR/webdriver2/), and these tests need few of
its commands.
"""

import os
import shutil
import signal
import socket
import subprocess
import time
from base64 import b64decode
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlencode

import httpx
from app.conftest import TIMEOUT, lacking
from app.photographs import holds, photographed

from unshuffle.cube import Cube

PATIENCE_SECONDS = TIMEOUT / 1000
PROGRAMS = {"firefox": ("geckodriver", "Xvfb"), "webkit": ("WebKitWebDriver", "Xvfb")}
ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
"""The protocol's key for an element's id."""
END = "\ue010"

FIREFOX_PREFERENCES = {
    # geckodriver turns most of Firefox's own traffic off. With no look-ups, none is left.
    "network.dns.disabled": True,
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "app.shield.optoutstudies.enabled": False,
    "browser.backup.enabled": False,
    "browser.region.network.url": "",
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "nimbus.rollouts.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
    # Or, with no network, loopback would be cut off too.
    "network.manage-offline-status": False,
    "intl.accept_languages": "en",
    "webgl.force-enabled": True,
}

WATCH = """window.faults ??= [];
// That one only says that a change of size is reported a frame later.
onerror = message => void (message.startsWith("ResizeObserver loop") || faults.push(message));
onunhandledrejection = ({ reason }) => void faults.push(`${reason}`);
document.onsecuritypolicyviolation = ({ blockedURI }) => faults.push(`Blocked ${blockedURI}`);"""
FIND_BUTTON = """const [name] = arguments;
const names = it => [it.ariaLabel, it.textContent, it.querySelector("b")?.textContent];
return [...document.querySelectorAll("button:enabled")].find(
    it => it.getClientRects().length && names(it).some(each => each?.trim() === name));"""


class DriverError(Exception):
    pass


def until(is_so, what):
    """The first true value. The page may replace an element between two commands."""
    ends, last = time.monotonic() + PATIENCE_SECONDS, None
    while time.monotonic() < ends:
        try:
            if value := is_so():
                return value
        except (DriverError, httpx.ConnectError) as error:
            last = error
        time.sleep(0.1)
    raise TimeoutError(f"Waited in vain for {what}.") from last


@contextmanager
def _process(*command, **options):
    """It ends with all that it started."""
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def _desktop(engine, home):
    """The environment for a browser on a screen of its own, which keeps its files in `home`."""
    if absent := [name for name in PROGRAMS[engine] if not shutil.which(name)]:
        lacking(f"There is no {' or '.join(absent)}. .ci/browsers installs what is needed.")
    # Both take this for reduced motion, which spares the time of drawing animations.
    settings = home / ".config/gtk-3.0/settings.ini"
    settings.parent.mkdir(parents=True, exist_ok=True)
    settings.write_text("[Settings]\ngtk-enable-animations=false\n")
    xvfb = ("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24")
    with _process(*xvfb, stdout=subprocess.PIPE, text=True) as screen:
        yield {
            "DISPLAY": f":{screen.stdout.readline().strip()}",
            "HOME": str(home),
            "LANG": "C.UTF-8",
            "PATH": os.environ["PATH"],
            # Or a release of Firefox ignores the preference services.settings.server.
            "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1",
            "NO_AT_BRIDGE": "1",
            # With no graphics card, WebKit's software drawing is quicker than an emulated one.
            "WEBKIT_DISABLE_DMABUF_RENDERER": "1",
            "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1",
        }


@contextmanager
def undriven_webkit(link, home):
    """The lines of a page's console. Driven, WebKit is private and keeps no files in IndexedDB."""
    with _desktop("webkit", home) as env:
        program = max(Path("/usr/lib").glob("*/webkit*gtk-*/MiniBrowser"))
        limited = ("timeout", str(PATIENCE_SECONDS), "stdbuf", "--output=L")
        command = (*limited, program, "--enable-write-console-messages-to-stdout=true", link)
        # Despite the option's name, they may come on either stream.
        output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        with _process(*command, env=env, **output) as browser:
            yield browser.stdout


@contextmanager
def launch(engine, home):
    with ExitStack() as stack:
        env = stack.enter_context(_desktop(engine, home))
        port = _free_port()
        if engine == "firefox":
            command = ["geckodriver", f"--port={port}", f"--websocket-port={_free_port()}"]
            wanted = {"moz:firefoxOptions": {"prefs": FIREFOX_PREFERENCES}}
        else:
            command, wanted = ["WebKitWebDriver", f"--port={port}"], {}
        stack.enter_context(_process(*command, "--host=127.0.0.1", env=env))
        client = stack.enter_context(
            httpx.Client(
                base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE_SECONDS, trust_env=False
            )
        )
        until(lambda: client.get("status"), "the driver")
        session = _value(client.post("session", json={"capabilities": {"alwaysMatch": wanted}}))
        client.base_url = client.base_url.join(f"session/{session['sessionId']}")
        stack.callback(client.delete, str(client.base_url).rstrip("/"))
        yield Window(client, engine, session["capabilities"]["browserVersion"])


def _value(response):
    value = response.json()["value"]
    if response.is_error:
        raise DriverError(f"{value['error']}: {value['message']}")
    return value


class Window:
    """The app's page as a user works it, with the names that `driver.App` has for Chromium."""

    def __init__(self, client, engine, version):
        self._client, self.engine, self.version = client, engine, version
        self.address = ""

    def send(self, command, **fields):
        return _value(self._client.post(command, json=fields))

    def run(self, script, *arguments):
        """If the script returns a promise, its value."""
        return self.send("execute/sync", script=script, args=arguments)

    def screenshot(self):
        return b64decode(_value(self._client.get("screenshot")))

    def visit(self, link):
        """Loads the page anew, even if only the fragment differs."""
        self.leave()
        self.send("url", url=link)
        self.run(WATCH)
        self.element("main")

    def open(self, page="cube", **fields):
        self.visit(f"{self.address}#{urlencode({'v': 1, 'page': page, **fields})}")

    def leave(self):
        """Fails the test if the page broke. The next visit resumes nothing of this one."""
        faults = self.run("return window.faults")
        if faults is not None:
            self.run("sessionStorage.clear(); Storage.prototype.setItem = () => {}")
        self.send("url", url="about:blank")
        assert not faults, faults

    def element(self, query):
        return until(lambda: self.run("return document.querySelector(arguments[0])", query), query)

    def texts(self, query):
        script = "return [...document.querySelectorAll(arguments[0])].map(it => it.textContent)"
        return [text.strip() for text in self.run(script, query)]

    def keys(self, query, text):
        self.send(f"element/{self.element(query)[ELEMENT]}/value", text=text)

    def press(self, *names):
        for name in names:
            until(lambda name=name: self._click(name), f"the button {name}")

    def _click(self, name):
        if button := self.run(FIND_BUTTON, name):
            self.send(f"element/{button[ELEMENT]}/click")
        return button

    def type_in(self, text):
        self.keys("textarea", text)
        self.press("Use this")

    def says(self, text):
        until(lambda: text in self.run("return document.body.innerText"), repr(text))

    @property
    def cube(self):
        """The cube that is drawn in 3D."""
        return Cube(self.run("return arguments[0].dataset.cube", self.element("[data-cube]")))

    def shows(self, cube):
        until(lambda: self.cube == cube, cube)

    @property
    def moves(self):
        """The moves of the solution that is being followed."""
        return until(lambda: self.texts('[aria-label="All the moves"] button'), "a solution")

    def follow_to_the_end(self, start):
        """Does the page's moves on Python's cube, and then has the page play them."""
        moves = self.moves
        assert self.cube in holds(start)
        assert self.cube.apply(" ".join(moves)).is_solved
        self.keys("input[type=range]", END)
        until(lambda: self.cube.is_solved, "the solved cube")

    def scan_and_solve(self, *photos):
        """They are of the examples' cube. Returns the size at which the last was read."""
        self.open()
        self.press("Take photos")
        self.keys("input[multiple]", "\n".join(map(str, photos)))
        self.says("The whole cube was read.")
        script = "return ['width', 'height'].map(side => +arguments[0].getAttribute(side))"
        size = self.run(script, self.element(".photo image"))
        self.press("Check the colours", "Solve")
        self.follow_to_the_end(photographed())
        return size
