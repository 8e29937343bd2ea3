"""The sliding puzzles and the links, in Chromium."""

import re

from playwright.sync_api import expect

from unshuffle import tiles, tree
from unshuffle.cube import Cube


def figure(app, name):
    return app.page.locator("dl div", has=app.page.get_by_text(name, exact=True)).locator("dd")


def test_tiles_are_played_hinted_and_solved(app):
    app.open("tiles")
    expect(app.page.locator("[data-cell]")).to_have_count(15)
    app.page.get_by_text("Type a board").click()
    app.type_in("1 2 3\n4 5 6\n8 7 0")
    app.says("parity is wrong")
    expect(app.button("Solve")).to_be_disabled()

    board = tiles.Board.parse("2 3 4 1 5 x 7 6 8")
    app.type_in("2 3 4 1 5 x 7 6 8")
    expect(app.button("Solve")).to_be_enabled()
    app.press("7", "1")
    app.page.keyboard.press("ArrowUp")
    app.linked("moves", "LLD")

    app.press("Hint")
    left = tiles.solve(board.apply("LLD")).length
    expect(figure(app, "To go")).to_have_text(str(left))
    app.page.locator(".hint").click()
    expect(figure(app, "To go")).to_have_text(str(left - 1))

    app.page.get_by_label("Speed").select_option("8")
    app.press("Solve")
    app.says("Solved")
    moves = app.linked("step", 3 + left)["moves"]
    assert str(board.apply(moves)) == "1 2 3/4 5 6/7 8 0"


def test_a_tree_is_lit_scored_and_solved(app):
    board = tree.generate(4, seed=1)
    app.open("tree")
    expect(app.page.locator("[data-cell]")).to_have_count(35)
    app.page.get_by_text("Type a board").click()
    app.type_in(str(board))
    expect(app.page.locator("[data-cell]")).to_have_count(15)

    move, cell = ("U", board.blank - 4) if board.blank >= 4 else ("D", board.blank + 4)
    app.page.locator(f'[data-cell="{cell}"]').click()
    lit = app.page.locator("[data-cell]:has(.tree)")
    largest = board.apply(move).largest_tree
    expect(lit).to_have_count(len(largest))
    expect(figure(app, "Score")).to_have_text(f"{tree.score(board, move):,}")
    assert set(lit.evaluate_all("all => all.map(one => +one.dataset.cell)")) == largest

    app.press("Solve")
    app.button("Pause").wait_for()
    app.go_to_end()
    app.says("Every tile is in one tree.")
    moves = app.linked("step", figure(app, "Moves").inner_text())["moves"]
    assert moves.startswith(move)
    assert tree.judge(board, moves).complete
    expect(figure(app, "Score")).to_have_text(f"{tree.score(board, moves):,}")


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
    expect(figure(app, "Score")).to_have_text(f"{tree.score('c59/a82/202', 'U'):,}")


def test_a_bad_link_says_what_is_wrong(app):
    app.page.goto(f"{app.address}#v=2&page=cube")
    expect(app.page.get_by_role("alert")).to_contain_text("newer")
    app.open(screen="check", cube="WWW")
    expect(app.page.get_by_role("alert")).to_contain_text("damaged")
    app.open(screen="follow", cube=Cube.parse("R U"), moves="U'")
    app.says("These moves don't solve this cube.")
