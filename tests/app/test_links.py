"""Share links, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from unshuffle import tree
from unshuffle.cube import Cube


@pytest.mark.on_site
def test_links_of_version_1_still_open(app):
    """People keep these. Add links for a new version, and never change the ones here."""
    turned = "WWGWWGWWGRRRRRRRRRGGYGGYGGYYYBYYBYYBOOOOOOOOOWBBWBBWBB"
    stages = "eNqLjlZySk3PzFPSMdRRUorViVZyy8zLLM4A822S7HwSi0ts9JPsFEpKi_L0lGJjAVu7Dk8"

    def opened(fragment):
        app.page.goto(f"{app.address}#{fragment}")

    opened(
        f"v=1&page=cube&screen=follow&cube={turned}&method=roux&moves=R2+R&stages={stages}&step=2"
    )
    app.says(re.compile(r"Finish.*2 / 2.*<b>Last</b> turn\.", re.S))
    app.shows(Cube.parse("R'"))

    opened(f"v=1&page=cube&screen=check&cube={turned}&scramble=R&hold=WRGYOB&doubtful=2+5")
    app.says("White on top")
    expect(app.page.locator(".doubtful")).to_have_count(2)

    opened(f"v=1&page=finder&screen=answers&cube={turned}&goal=f2l&turns=R+U2&metric=qtm&most=1")
    expect(app.page.locator("ol .moves")).to_have_text(["R'"])

    opened("v=1&page=finder&screen=follow&auf=free&moves=R+U+R%27+U+R+U2+R%27&step=8")
    app.shows(Cube.solved("YOGWRB"))

    opened("v=1&page=tiles&board=1+2+0%2F3+4+5%2F6+7+8&goal=first&moves=LL&step=2")
    app.says("Solved")

    opened("v=1&page=tree&board=3+54%2Fc59%2Fa82%2F202&moves=U&step=1")
    expect(app.figure("Score")).to_have_text(f"{tree.score('c59/a82/202', 'U'):,}")


def test_a_bad_link_says_what_is_wrong(app):
    app.page.goto(f"{app.address}#v=2&page=cube")
    expect(app.page.get_by_role("alert")).to_contain_text("newer")
    app.open(screen="check", cube="WWW")
    expect(app.page.get_by_role("alert")).to_contain_text("damaged")
    app.open(screen="follow", cube=Cube.parse("R U"), moves="U'")
    app.says("These moves don't solve this cube.")
    app.open(screen="check", doubtful="3 54")
    expect(app.page.get_by_role("alert").first).to_contain_text("damaged")
    app.open("tiles", board="1 2/3 0", moves="UUL", step=3)
    app.says("Some of this link's moves leave the board")
    expect(app.figure("Moves")).to_have_text("1")


def test_a_board_in_a_link_may_be_spelt_in_any_way(app):
    for page, board, usual in (
        ("tiles", "1 2 3 4 5 6 7 0 8", "1 2 3/4 5 6/7 0 8"),
        ("tree", "c59/a82/202", "3 54/c59/a82/202"),
    ):
        app.open(page, board=board, moves="U", step=1)
        app.linked("board", usual)
        expect(app.page.locator("[data-cell]")).to_have_count(8)
        expect(app.figure("Moves")).to_have_text(re.compile(r"^1( / 54)?$"))
