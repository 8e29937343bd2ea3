"""The sliding puzzles, in Chromium."""

from playwright.sync_api import expect

from unshuffle import tiles, tree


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
    expect(app.figure("To go")).to_have_text(str(left))
    app.page.locator(".hint").click()
    expect(app.figure("To go")).to_have_text(str(left - 1))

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
    expect(app.figure("Score")).to_have_text(f"{tree.score(board, move):,}")
    assert set(lit.evaluate_all("all => all.map(one => +one.dataset.cell)")) == largest

    app.press("Solve")
    expect(app.page.get_by_role("slider")).not_to_have_attribute("max", "1")
    app.go_to_end()
    app.says("Every tile is in one tree.")
    moves = app.linked("step", app.figure("Moves").inner_text())["moves"]
    assert moves.startswith(move)
    assert tree.judge(board, moves).complete
    expect(app.figure("Score")).to_have_text(f"{tree.score(board, moves):,}")


def test_boards_are_read_as_people_type_them(app):
    for page, text, board in (
        ("tiles", "１\t２\t３\r\n４\t５\t６\r\n７\t０\t８\r\n", "1 2 3/4 5 6/7 0 8"),
        ("tree", "\ufeff３\u3000５４\r\nＣ５９\r\na82\r\n\r\n202\r\n", "3 54/c59/a82/202"),
    ):
        app.open(page)
        app.page.locator("[data-cell]").first.wait_for()
        app.page.get_by_text("Type a board").click()
        app.type_in(text)
        app.linked("board", board)
