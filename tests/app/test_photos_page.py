"""From photos to a cube, in Chromium."""

import re
from base64 import b64decode

import pytest
import scan_render
from app.network import ONLY_SERVER
from app.photographs import (
    FIRST,
    PATHS,
    SECOND,
    TEXT,
    PhotoScreen,
    as_heic,
    file,
    holds,
    photographed,
    plain,
    saved,
)
from PIL import ExifTags, Image
from playwright.sync_api import expect

from unshuffle import scan
from unshuffle.twisty.colours import COLOUR_NAMES

MIXED_SEED, THUMB_SEED = 7, 3


@pytest.fixture
def screen(app):
    return PhotoScreen(app)


@pytest.mark.on_site
def test_photos_lead_to_a_solved_cube_and_the_next_cube_starts_with_none(app, screen):
    read = photographed()
    app.open()
    app.press("Take photos")
    app.says("Point a corner at the camera")
    app.says("Photos never leave this device.")
    screen.pick(FIRST)
    needed = app.page.get_by_role("list", name="The faces still needed").get_by_role("listitem")
    expect(needed).to_have_count(3)
    assert {each.strip() for each in needed.all_inner_texts()} == {
        COLOUR_NAMES[colour] for colour in read.scheme[3:]
    }
    expect(screen.cells).to_have_count(27)
    screen.offers_no_cube()

    screen.pick(SECOND)
    app.press("Check the colours")
    app.shows(read)
    app.press("Solve")
    app.follow_to_the_end(read)

    app.press("Solve another cube", "Take photos")
    app.is_titled("Photograph your cube")
    screen.has(0)
    app.press("Undo")
    screen.is_whole()
    app.press("Back", "Paint the stickers")
    assert app.cube.scheme == read.scheme


@ONLY_SERVER
def test_any_mix_of_one_two_and_three_faces_makes_the_cube(app, screen):
    cube, shots = scan_render.mix(MIXED_SEED)
    screen.open(*(file(f"{at}.jpg", shot.jpeg) for at, shot in enumerate(shots)))
    expect(screen.accept).to_be_enabled()
    views = scan.read_photos([b64decode(each.split(",")[1]) for each in screen.pictures()]).views
    assert {len(view.cells) for view in views} == {9, 18, 27}
    for at, view in enumerate(views):
        screen.listed.nth(at).click()
        app.says(f"Photo {at + 1} · {len(view.cells) // 9} face")
        expect(screen.cells).to_have_count(len(view.cells))
    screen.accept.click()
    assert app.cube in holds(cube)


@ONLY_SERVER
def test_a_sticker_under_a_thumb_is_shown_as_unseen(app, screen):
    screen.open(file("thumb.jpg", scan_render.with_thumb(THUMB_SEED)[1].jpeg))
    app.says(re.compile(r"3 faces · \d stickers? unseen"))
    hidden = app.page.locator("[data-colour='*']").count()
    app.says(f"{hidden} sticker")


def test_the_browser_turns_a_photo_upright_and_shrinks_it(app, screen):
    upright = Image.open(PATHS[0])
    large = upright.resize([side * 2560 // max(upright.size) for side in upright.size])
    tags = Image.Exif()
    tags[ExifTags.Base.Orientation] = 6
    screen.open(SECOND, saved(large.transpose(Image.Transpose.ROTATE_90), "side.jpg", exif=tags))
    screen.is_whole()
    drawn = app.page.locator(".photo image")
    size = [int(drawn.get_attribute(side)) for side in ("width", "height")]
    assert size == [side // 2 for side in large.size]
    screen.accept.click()
    assert app.cube in holds(photographed())


def test_a_photo_on_its_side_that_is_cut_short_is_refused(app, screen):
    tags = Image.Exif()
    tags[ExifTags.Base.Orientation] = 6
    whole = saved(Image.open(PATHS[0]), "side.jpg", exif=tags)["buffer"]
    screen.open(SECOND).pick(file("half.jpg", whole[: len(whole) // 2]))
    expect(app.page.get_by_role("alert")).to_contain_text("half.jpg")
    screen.has(1)


def test_heic_is_opened_by_the_installed_app_and_explained_by_the_site(app, screen):
    screen.open(FIRST).pick(as_heic(PATHS[1]))
    if app.is_site:
        app.says(re.compile("can't open phone.heic.*save it as a JPEG"))
        screen.has(1)
    else:
        screen.is_whole()


def test_the_same_photo_chosen_again_changes_nothing(app, screen):
    screen.open(FIRST, SECOND).is_whole()
    for choose, again in ((screen.retake, SECOND), (screen.pick, FIRST)):
        choose(again)
        app.says(f"{again['name']} is here already.")
        screen.has(2)
        screen.is_whole()
        expect(screen.cells).to_have_count(27)


def test_files_that_are_no_photos_erase_nothing_and_their_error_clears(app, screen):
    alert = app.page.get_by_role("alert")
    screen.open(FIRST, SECOND)
    pictures = screen.pictures()
    cuts = (file(f"cut-{at}.jpg", FIRST["buffer"][:at]) for at in (200, 9000))
    screen.pick(TEXT, file("empty.png", b""), *cuts)
    expect(alert.locator("p")).to_contain_text(["<i>.jpg", "empty.png", "cut-200", "cut-9000"])
    screen.is_whole()
    assert screen.pictures() == pictures

    for clear in (
        lambda: app.press("Close"),
        lambda: app.press("Back", "Take photos"),
        lambda: app.press("Undo"),
        lambda: screen.pick(SECOND),
        lambda: app.press("Start over"),
    ):
        screen.retake(TEXT)
        expect(alert.locator("p")).to_have_count(1)
        clear()
        expect(alert).to_have_count(0)


def test_several_files_are_added_after_the_rest_and_past_a_bad_one(app, screen):
    screen.open(FIRST)
    [first] = screen.pictures()
    screen.pick(TEXT, SECOND)
    screen.is_whole()
    expect(app.page.get_by_role("alert")).to_contain_text("<i>.jpg")
    assert screen.pictures()[0] == first


@ONLY_SERVER
def test_a_thirteenth_photo_is_refused_and_a_retake_is_not(app, screen):
    screen.open(FIRST, SECOND).pick(*(plain(20 * shade) for shade in range(11)))
    app.says("There is no room for plain-200.png: 12 photos are the most.")
    screen.has(12)
    pictures = screen.pictures()
    screen.listed.nth(4).click()
    screen.retake(plain(255))
    expect(screen.listed.nth(4).locator("img")).not_to_have_attribute("src", pictures[4])
    assert [at for at, each in enumerate(screen.pictures()) if each != pictures[at]] == [4]
    app.says("No cube was found in photo 12.")


@ONLY_SERVER
def test_a_retake_replaces_its_own_photo_though_another_arrives_meanwhile(app, screen):
    screen.open(plain(0))
    with app.page.expect_file_chooser() as dialog:
        app.page.get_by_text("Replace").click()
    screen.pick(SECOND)
    screen.has(2)
    dialog.value.set_files(FIRST)
    screen.is_whole()
    screen.has(2)


@ONLY_SERVER
def test_a_file_past_the_limit_is_refused_unread(app, screen, tmp_path):
    with (tmp_path / "film.mov").open("wb") as film:
        film.truncate(48_000_001)
    screen.open().pick(tmp_path / "film.mov")
    app.says("film.mov is over 48 MB.")


@ONLY_SERVER
def test_a_photo_chosen_while_another_uploads_joins_it_even_after_leaving(app, screen):
    network = app.unreliable()
    screen.open()
    network.hold("photos/open")
    screen.pick(as_heic(PATHS[0]))
    app.says("Opening…")
    screen.pick(SECOND)
    app.go_to("Tiles")
    network.mend()
    app.page.wait_for_function("() => JSON.parse(sessionStorage['unshuffle-pictures'] ?? '[]')[1]")
    app.page.reload()
    app.go_to("Solve")
    screen.has(2)
    screen.accept.click()
    app.shows(photographed())


@ONLY_SERVER
def test_an_upload_is_tried_again_after_cancel_or_a_failure_but_not_after_start_over(app, screen):
    network, heic = app.unreliable(), as_heic(PATHS[1])
    screen.open(FIRST)
    network.hold("photos/open")
    screen.pick(heic)
    app.says("Opening…")
    app.press("Cancel")
    app.says("phone.heic wasn't opened.")
    network.fail("photos/open")
    app.press("Try again")
    app.says("isn't answering")
    network.mend()
    screen.has(1)
    app.press("Try again")
    screen.is_whole()

    app.press("Remove this photo")
    network.hold("photos/open")
    screen.pick(heic)
    app.says("Opening…")
    app.press("Start over")
    network.mend()
    screen.pick(FIRST)
    app.page.locator("[data-needed]").wait_for()
    screen.has(1)

    network.hold("photos/open")
    screen.pick(heic)
    app.page.reload()
    app.says("The page was reloaded before phone.heic was opened.")
    screen.has(1)


@ONLY_SERVER
@pytest.mark.parametrize("request_name", ["photos/find", "photos/join"])
def test_cancel_or_a_failure_offers_no_old_cube_and_can_be_tried_again(app, screen, request_name):
    network = app.unreliable()
    screen.open(FIRST, SECOND).is_whole()
    app.press("Adjust the grid")
    for spoil, stop, why in (
        (network.hold, ["Cancel"], "This was cancelled"),
        (network.fail, [], "isn't answering"),
    ):
        spoil(request_name)
        screen.dot(1).press("ArrowRight")
        screen.offers_no_cube()
        app.press(*stop)
        app.says(why)
        app.button("Try again").wait_for()
        network.mend()
        screen.offers_no_cube()
        app.press("Try again")
        screen.is_whole()


@ONLY_SERVER
def test_a_scanner_that_failed_to_get_ready_still_reads(app, screen):
    network = app.unreliable()
    app.open()
    network.fail("photos/")
    app.press("Take photos")
    app.says("isn't answering")
    screen.pick(FIRST)
    screen.has(1)
    app.says("isn't answering")
    network.mend()
    screen.pick(SECOND)
    screen.is_whole()


@ONLY_SERVER
@pytest.mark.parametrize("request_name", ["photos/find", "photos/join"])
def test_a_reply_that_is_overtaken_is_never_shown(app, screen, request_name):
    network = app.unreliable()
    screen.open(FIRST).page.locator("[data-needed]").wait_for()
    network.hold_next(request_name)
    with app.page.expect_request(f"**/{request_name}"):
        screen.pick(SECOND)
    screen.retake(plain(0))
    app.says("No cube was found in photo 2.")
    network.mend()
    app.says("No cube was found in photo 2.")
    screen.offers_no_cube()
    app.press("Undo")
    screen.is_whole()


def test_undo_takes_back_each_change_to_the_photos_and_never_the_cube(app, screen):
    app.open()
    app.page.keyboard.press("r")
    turned = app.cube
    app.press("Take photos")
    screen.pick(FIRST, SECOND)
    screen.is_whole()
    pictures = screen.pictures()
    for change in (
        lambda: app.press("Remove this photo"),
        lambda: app.press("Start over"),
        lambda: (screen.retake(plain(0)), app.says("no cube found")),
    ):
        change()
        screen.offers_no_cube()
        app.page.keyboard.press("Control+z")
        screen.is_whole()
        assert screen.pictures() == pictures
    app.press("Undo", "Undo")
    screen.has(0)
    expect(app.page.locator("[aria-label=Undo]:enabled")).to_have_count(0)
    app.press("Back")
    app.shows(turned)


def test_back_another_cube_another_page_and_a_reload_lose_nothing(app, screen):
    app.open()
    app.press("Take photos")
    screen.pick(FIRST, SECOND)
    screen.is_whole()
    app.press("Adjust the grid")
    screen.dot(1).press("ArrowDown")
    corners = screen.corners()
    screen.accept.click()
    app.paint(0, "green" if photographed().colours[0] != "G" else "blue")
    corrected = app.cube
    app.page.go_back()
    screen.accept.click()
    app.shows(corrected)

    app.press("Back", "Back", "Paint the stickers", "Back", "Skewb", "3x3x3", "Take photos")
    app.go_to("Tiles")
    app.go_to("Solve")
    app.page.reload()
    screen.is_whole()
    app.press("Adjust the grid")
    assert screen.corners() == corners
    app.press("Undo")
    expect(app.button("Reset the grid")).to_be_disabled()


@ONLY_SERVER
def test_a_photo_that_the_browser_could_not_keep_says_so(app, screen):
    screen.open(FIRST)
    app.page.add_init_script("sessionStorage.removeItem('unshuffle-pictures')")
    app.page.reload()
    app.says("Photo 1: The browser couldn't keep this photo.")
    screen.retake(FIRST)
    screen.pick(SECOND)
    screen.is_whole()


@ONLY_SERVER
def test_a_photo_can_be_dropped_on_the_page(app, screen):
    screen.open()
    dropped = app.page.evaluate_handle(
        """bytes => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([new Uint8Array(bytes)], "a.png"));
            return transfer;
        }""",
        list(plain(0)["buffer"]),
    )
    app.page.dispatch_event("h1", "drop", {"dataTransfer": dropped})
    screen.has(1)
