"""The browser tests run against the server, and also against the site that UNSHUFFLE_SITE names."""

import json
import os
import threading
from contextlib import contextmanager
from pathlib import Path

import browsing
import pytest
from app.driver import App
from playwright.sync_api import expect, sync_playwright

from unshuffle.app import api, hosting, server
from unshuffle.errors import LimitError

SITE = os.environ.get("UNSHUFFLE_SITE")
TIMEOUT = int(os.environ.get("UNSHUFFLE_BROWSER_TIMEOUT", 90_000))
BROWSER_LIFE = "session" if SITE else "module"
"""Playwright keeps an event loop running, which other folders' tests must not meet. The site's are
run apart from those, and a new browser would have to build its tables again."""

FLAGS = [
    *browsing.FLAGS,
    # Every window would load two pages for its address bar, which cost as much as a short test.
    # This replaces Playwright's list, so the rest are those of its own that the tests rely on.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,AimEnabled,HttpsUpgrades,"
    "HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,"
    "OptimizationHints,PaintHolding,PreconnectToSearch,AvoidUnnecessaryBeforeUnloadCheckSync",
    # A context's tabs share a process, and with it the page's compiled code.
    "--disable-site-isolation-trials",
    "--renderer-process-limit=1",
]

expect.set_options(timeout=TIMEOUT)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    # Here and not in addopts, since any -m would replace that one.
    if "platform" not in config.getoption("markexpr"):
        unasked = [item for item in items if item.get_closest_marker("platform")]
        config.hook.pytest_deselected(items=unasked)
        items[:] = [item for item in items if item not in unasked]
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")
        # The site has the server's page and Python, but starts Pyodide anew for every test.
        is_on_site = hasattr(item, "callspec") and item.callspec.params.get("address") == "site"
        if is_on_site and not item.get_closest_marker("on_site"):
            item.add_marker("exhaustive")


def lacking(what):
    (pytest.fail if os.environ.get("UNSHUFFLE_SKIP_NOTHING") else pytest.skip)(what)


@pytest.fixture
def ask():
    """The reply to a request, or its failure."""

    def send(name, /, **request):
        lines = []
        api.serve(name, json.dumps(request), lines.append, lambda: True)
        last = json.loads(lines[-1])
        return last.get("reply") or last["failure"]

    return send


@pytest.fixture(scope="session")
def running():
    """Runs a server on loopback for the length of a `with`."""

    @contextmanager
    def run(lan=False):
        host = hosting.Host(0, lan=lan)
        thread = threading.Thread(target=host.run)
        thread.start()
        try:
            yield host
        finally:
            host.stop()
            thread.join()

    return run


@pytest.fixture(scope="session")
def built_page():
    try:
        return server.page_folder()
    except LimitError:
        lacking("The page wasn't built: it needs npm.")


@pytest.fixture(scope="session")
def built_site():
    if not SITE:
        lacking("UNSHUFFLE_SITE doesn't name a folder from scripts/build-site.")
    return Path(SITE)


@pytest.fixture(scope=BROWSER_LIFE)
def browser():
    if not browsing.chromium():
        lacking("There is no browser: install Chromium, or name one in UNSHUFFLE_BROWSER.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=browsing.chromium(), args=FLAGS)


@pytest.fixture(scope=BROWSER_LIFE)
def new_context(browser):
    def make(**options):
        # With no graphics card, most of a test's time goes into pixels.
        usual = {"locale": "en", "reduced_motion": "reduce", "device_scale_factor": 0.5}
        context = browser.new_context(viewport={"width": 900, "height": 640}, **usual | options)
        context.set_default_timeout(TIMEOUT)
        return context

    return make


@pytest.fixture(scope=BROWSER_LIFE)
def context(new_context):
    """Shared, so that the site builds its tables and its snapshot once."""
    context = new_context()
    context.new_page()  # keeps the window and the process from one test to the next
    return context


@pytest.fixture(scope=BROWSER_LIFE, params=["server", "site"] if SITE else ["server"])
def address(request, running):
    if request.param == "site":
        with browsing.serving(request.getfixturevalue("built_site")) as link:
            yield link
    else:
        request.getfixturevalue("built_page")
        with running() as host:
            yield host.links[0]


@pytest.fixture
def app(context, address):
    with App(context, address) as opened:
        yield opened


@pytest.fixture
def phone(new_context, address):
    """A tab as narrow as any phone's, and worked by touch."""
    with new_context(has_touch=True, is_mobile=True) as context, App(context, address) as opened:
        opened.page.set_viewport_size({"width": 320, "height": 568})
        yield opened
