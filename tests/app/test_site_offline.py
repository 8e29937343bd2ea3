"""What the static site keeps between visits, and how a new release replaces it."""

import io
import json
import os
import runpy
import shutil
import time
from pathlib import Path

import browsing
import pytest
import scan_video
from app.conftest import FLAGS, TIMEOUT
from app.driver import SCRAMBLED, App
from app.photographs import FIRST, SECOND, PhotoScreen, holds, photographed
from PIL import Image

from unshuffle.cube import Cube

HERE = Path(__file__).parent
write_service_worker = runpy.run_path(str(HERE.parents[1] / "scripts/build-site"))[
    "write_service_worker"
]

FIRST_RELEASE_PAGE = """<title>The first release</title><main>Hello</main><script>
    navigator.serviceWorker.register("offline.js");
    const opening = indexedDB.open("/tables", 21);
    opening.onupgradeneeded = () => opening.result.createObjectStore("FILE_DATA");
</script>"""
"""It leaves behind what that release's page did: its service worker, and Emscripten's database."""
DATABASES = "async () => (await indexedDB.databases()).map(({ name }) => name)"
IS_ACTIVE = """async () => {
    const { active, installing, waiting } = await navigator.serviceWorker.ready;
    return active.state === "activated" && !installing && !waiting;
}"""
AS_IF_INSTALLED = """const matching = matchMedia;
window.matchMedia = query => matching(query.replace("standalone", "browser"));"""
"""Headless Chromium opens no window for an installed site."""
DAMAGE_TABLE = """async () => {
    const done = request => new Promise(ok => (request.onsuccess = () => ok(request.result)));
    const database = await done(indexedDB.open("unshuffle"));
    const tables = () => database.transaction("tables", "readwrite").objectStore("tables");
    const file = await done(tables().get("cube-tiny.table"));
    const bytes = new Uint8Array(await file.arrayBuffer()).fill(255, 0, file.size / 2);
    await done(tables().put(new File([bytes], file.name, { lastModified: 1 })));
}"""

EDIT_SNAPSHOT = """async ([from, to]) => {
    const cache = await caches.open((await caches.keys()).find(name => name.includes("snapshot")));
    const [name] = await cache.keys();
    const bytes = new Uint8Array(await (await cache.match(name)).arrayBuffer());
    for (const { index } of new TextDecoder("latin1").decode(bytes).matchAll(from)) {
        bytes.set(new TextEncoder().encode(to), index);
    }
    await cache.put(name, new Response(bytes));
}"""


class Host:
    """A folder to serve, whose release can be replaced."""

    def __init__(self, folder, built_site):
        self.folder, self.built_site = folder, built_site
        # An hour old, files are fresh for minutes in the browser's cache, as on GitHub Pages.
        self.published = time.time() - 3600

    def publish(self, name):
        """A release in which, as after any change to the Python, every script has a new name."""
        self.clear()
        shutil.copytree(self.built_site, self.folder, dirs_exist_ok=True)
        (self.folder / "offline.js").unlink()
        scripts = list(self.folder.glob("assets/*.js"))
        renamed = {path: f"{path.stem}{name}{path.suffix}" for path in scripts}
        renamed[next(self.folder.glob("python-*"))] = f"python-{name}"
        for path in [*scripts, self.folder / "index.html"]:
            text = path.read_text().replace("<html ", f'<html data-release="{name}" ')
            for old, new in renamed.items():
                text = text.replace(old.name, new)
            path.write_text(text)
        for old, new in renamed.items():
            old.rename(old.with_name(new))
        write_service_worker(self.folder)
        self.stamp()

    def publish_first_release(self):
        self.clear()
        (self.folder / "index.html").write_text(FIRST_RELEASE_PAGE)
        build = json.dumps({"id": "first", "files": ["index.html"]})
        worker = (HERE / "first_release_offline.js").read_text()
        (self.folder / "offline.js").write_text(f"const BUILD = {build};\n{worker}")
        self.stamp()

    def clear(self):
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir()

    def stamp(self):
        self.published += 60
        for path in self.folder.rglob("*"):
            os.utime(path, (self.published, self.published))


@pytest.fixture
def host(tmp_path, built_site):
    return Host(tmp_path / "site", built_site)


@pytest.fixture
def visitor(new_context):
    with new_context() as context:
        yield context


@pytest.fixture
def on_old_release(visitor, host):
    """A tab that stays open while the host gets a new release."""
    host.publish("old")
    with browsing.serving(host.folder) as address, App(visitor, address) as app:
        app.open()
        wait_for_release(app, "old")
        host.publish("new")
        yield app


def release_of(app):
    return app.page.locator("html").get_attribute("data-release")


def wait_for_release(app, name):
    browsing.wait_until_kept(app.page, f"python-{name}/solvers.archive")
    browsing.wait_until(app.page, lambda: app.page.evaluate(IS_ACTIVE), "the service worker")


def forget_downloads(context):
    with context.new_page() as page:
        context.new_cdp_session(page).send("Network.clearBrowserCache")


def solves(app):
    app.open(screen="check", cube=Cube.parse("R U F2 D"))
    app.press("Solve")
    assert app.moves == ["D'", "F2", "U'", "R'"]


def test_chromium_would_install_it(browser, built_site, tmp_path):
    # It installs nothing from a private window, which every other context is.
    own = browser.browser_type.launch_persistent_context(
        tmp_path, executable_path=browsing.chromium(), args=FLAGS
    )
    with own, browsing.serving(built_site) as address, App(own, address) as app:
        app.open()
        devtools = own.new_cdp_session(app.page)
        assert devtools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        manifest = devtools.send("Page.getAppManifest")
        assert manifest["errors"] == []
        assert manifest["manifest"]["startUrl"] == manifest["manifest"]["scope"] == address
        for icon in json.loads(manifest["data"])["icons"]:
            image = Image.open(io.BytesIO((built_site / icon["src"]).read_bytes()))
            assert f"{image.width}x{image.height}" == icon["sizes"]


@pytest.mark.exhaustive
def test_after_one_visit_it_works_offline_with_the_same_tables(visitor, built_site):
    with browsing.serving(built_site) as address, App(visitor, address) as app:
        app.open(screen="check", cube=SCRAMBLED)
        app.press("Solve")
        assert len(app.moves) <= 20
        app.follow_to_the_end(SCRAMBLED)
        browsing.wait_for_table(app.page, "cube-small")
        browsing.wait_until_kept(app.page, "index.html")
        tables = browsing.kept_tables(app.page)
    forget_downloads(visitor)
    with App(visitor, address) as app:
        solves(app)
        assert browsing.kept_tables(app.page) == tables


def test_once_installed_it_scans_and_solves_offline(browser, built_site, tmp_path):
    video = scan_video.video(1)
    scan_video.write_camera_file(video, tmp_path / "tour.y4m")
    flags = [*FLAGS, *browsing.camera_flags(tmp_path / "tour.y4m")]
    with browser.browser_type.launch(executable_path=browsing.chromium(), args=flags) as own:
        context = own.new_context(locale="en", reduced_motion="reduce", device_scale_factor=0.5)
        context.set_default_timeout(TIMEOUT)
        with browsing.serving(built_site) as address, App(context, address) as app:
            app.page.add_init_script(AS_IF_INSTALLED)
            app.open()
            browsing.wait_until_kept(app.page, "scanner.archive")
        forget_downloads(context)
        with App(context, address) as app:
            app.open()
            app.press("Scan with the camera")
            app.is_titled("Is this your cube?")
            app.press("Solve")
            app.follow_to_the_end(video.cube)


def test_the_scanner_comes_when_wanted_and_a_bad_download_can_be_tried_again(visitor, host):
    host.publish("only")
    archive, sent = host.folder / "python-only/scanner.archive", []
    whole = archive.read_bytes()
    with browsing.serving(host.folder, sent) as address, App(visitor, address) as app:
        solves(app)
        wait_for_release(app, "only")
        assert archive not in sent
        archive.write_bytes(b"<h1>Welcome to the hotel</h1>")
        screen = PhotoScreen(app).open()
        for content in (whole[:-100], whole):
            app.says("The scanner couldn't be downloaded.")
            archive.write_bytes(content)
            with visitor.expect_event("response", lambda got: got.url.endswith(archive.name)):
                app.press("Try again")
        screen.pick(FIRST, SECOND)
        screen.is_whole()
        screen.accept.click()
        app.is_titled("Is this your cube?")
        assert app.cube in holds(photographed())
        browsing.wait_until_kept(app.page, "scanner.archive")


@pytest.mark.exhaustive
def test_an_open_page_whose_scanner_has_left_the_host_asks_for_a_reload(on_old_release):
    app = on_old_release
    screen = PhotoScreen(app).open(FIRST, SECOND)
    app.says("This site has been updated. Reload")
    app.page.reload()
    assert release_of(app) == "new"
    screen.is_whole()


@pytest.mark.exhaustive
def test_a_damaged_table_is_built_again(visitor, built_site):
    with browsing.serving(built_site) as address:
        with App(visitor, address) as app:
            solves(app)
            browsing.wait_for_table(app.page, "cube-tiny")
            app.page.evaluate(DAMAGE_TABLE)
        with App(visitor, address) as app:
            solves(app)
            browsing.wait_until(
                app.page, lambda: browsing.kept_tables(app.page).get("cube-tiny", 0) > 1, "a table"
            )


def test_a_later_visit_starts_from_the_snapshot_unless_that_is_damaged(visitor, built_site):
    with browsing.serving(built_site) as address, App(visitor, address) as app:
        app.open(screen="follow", cube=SCRAMBLED, moves="R")
        app.says("may be cut short")
        browsing.wait_until_kept(app.page, ".snapshot")
        # First a sentence in Python's memory is changed, and then a key of the snapshot's header.
        for edit, sentence in (
            (["may be cut short", "MAY BE CUT SHORT"], "MAY BE CUT SHORT"),
            (["hiwireKeys", "??????????"], "may be cut short"),
        ):
            app.page.evaluate(EDIT_SNAPSHOT, edit)
            app.page.reload()
            app.says(sentence)


def test_an_update_reaches_a_returning_visitor_and_keeps_the_scanner(visitor, host):
    host.publish("old")
    with browsing.serving(host.folder) as address:
        with App(visitor, address) as app:
            app.open()
            wait_for_release(app, "old")
            assert not any("scanner" in url for url in browsing.kept_files(app.page))
            app.page.evaluate("dispatchEvent(new Event('appinstalled'))")
            browsing.wait_until_kept(app.page, "python-old/scanner.archive")
        host.publish("new")
        with App(visitor, address) as app:
            solves(app)
            assert release_of(app) == "old"
            wait_for_release(app, "new")
    forget_downloads(visitor)
    with App(visitor, address) as app:
        solves(app)
        assert release_of(app) == "new"
        browsing.wait_until(
            app.page,
            lambda: not any("python-old" in url for url in browsing.kept_files(app.page)),
            "the old release to go",
        )
        assert f"{address}python-new/scanner.archive" in browsing.kept_files(app.page)


@pytest.mark.exhaustive
def test_a_release_that_is_half_published_replaces_nothing(on_old_release, host):
    app = on_old_release
    shutil.copyfile(host.built_site / "index.html", host.folder / "index.html")
    app.page.evaluate("async () => { await (await navigator.serviceWorker.ready).update() }")
    wait_for_release(app, "old")
    assert not any("python-new" in url for url in browsing.kept_files(app.page))
    app.page.reload()
    assert release_of(app) == "old"


def test_it_takes_over_from_the_first_release(visitor, host):
    host.publish_first_release()
    with browsing.serving(host.folder) as address:
        with App(visitor, address) as app:
            app.open()
            browsing.wait_until(app.page, lambda: app.page.evaluate(IS_ACTIVE), "its worker")
            assert app.page.evaluate(DATABASES) == ["/tables"]
        host.publish("new")
        with App(visitor, address) as app:
            app.open()
            assert app.page.title() == "The first release"
            wait_for_release(app, "new")
    forget_downloads(visitor)
    with App(visitor, address) as app:
        solves(app)
        assert app.page.evaluate(DATABASES) == ["unshuffle"]
