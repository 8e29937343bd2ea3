"""The sliding puzzles, in Chromium."""

import re

import pytest
from app.network import ONLY_SERVER
from playwright.sync_api import expect

from unshuffle import tiles, tree


@pytest.mark.on_site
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


@pytest.mark.on_site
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
    moves = app.linked("step", app.figure("Moves").inner_text().split()[0])["moves"]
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


def can_be_solved(app):
    expect(app.button("Hint")).to_be_enabled()
    expect(app.button("Solve")).to_be_enabled()


@pytest.mark.parametrize("page", ["tiles", "tree"])
def test_a_shuffle_during_playback_leaves_no_button_dead(app, page):
    app.open(page)
    app.press("Solve")
    app.button("Pause").wait_for()
    app.press("Shuffle")
    expect(app.button("Pause")).to_have_count(0)
    can_be_solved(app)


@ONLY_SERVER
def test_a_failed_score_is_tried_again_and_blocks_nothing(app):
    network = app.unreliable()
    app.open()
    network.fail("score")
    app.open("tree", board="cd9/aa2/202", moves="R", step=1)
    app.says("The app isn't answering")
    can_be_solved(app)
    network.mend()
    app.press("Try again")
    expect(app.figure("Score")).to_have_text(f"{tree.score('cd9/aa2/202', 'R'):,}")


def test_a_tree_that_is_respelt_is_scored_and_can_be_played_on(app):
    app.open("tree", board="cd9/aa2/202", moves="R", step=1)
    app.says("Every tile is in one tree.")
    app.press("Previous")
    can_be_solved(app)


@pytest.mark.parametrize("page", ["tiles", "tree"])
def test_every_size_is_dealt_and_undo_returns_to_the_game(app, page):
    board = {"tiles": "1 2 3/4 0 6/7 5 8", "tree": "3 54/f84/808/633"}[page]
    app.open(page, board=board, moves="LU", step=1)
    expect(app.page.get_by_role("combobox", name="Size").locator(":checked")).to_have_text("3 × 3")
    sizes = [each for each in app.entries("Size") if each != "3 × 3"]
    for size in sizes:
        app.choose("Size", size)
        width, height = map(int, size.split("×"))
        expect(app.page.locator(".room")).to_have_attribute(
            "style", re.compile(f"--columns: {width}; --rows: {height};")
        )
        can_be_solved(app)
    assert page == "tree" or "4 × 3" in sizes
    app.press(*["Undo"] * len(sizes))
    assert app.linked("board", board).items() >= {"moves": "LU", "step": "1"}.items()


def test_the_pages_own_shuffle_suits_every_goal_and_the_goal_is_pictured(app):
    app.open("tiles")
    can_be_solved(app)
    picture = app.page.get_by_role("img", name="The tiles as they should end").locator("span")
    for entry, second_row in (("Gap first", 4), ("Spiral", 12), ("Gap last", 5)):
        app.choose("Goal", entry)
        expect(picture.nth(4)).to_have_text(str(second_row))
        can_be_solved(app)


def test_a_typed_board_is_kept_when_a_goal_does_not_suit_it(app):
    app.open("tiles", board="1 2 3/4 0 6/7 5 8")
    app.choose("Goal", "Spiral")
    app.says("parity is wrong")
    app.says("It can be solved if you choose the goal “Gap last”.")
    app.linked("board", "1 2 3/4 0 6/7 5 8")


def test_the_arrow_keys_slide_tiles_after_a_hint(app):
    app.open("tiles", board="1 2 3/4 0 6/7 5 8")
    app.press("Hint")
    app.page.locator(".hint").wait_for()
    for key in ("ArrowRight", "ArrowDown"):
        app.page.keyboard.press(key)
    app.linked("moves", "LU")


@pytest.mark.parametrize(("page", "ending"), [("tiles", "Solved"), ("tree", "in one tree")])
def test_the_example_can_be_solved(app, page, ending):
    app.open(page)
    can_be_solved(app)
    app.page.get_by_text("Type a board").click()
    box = app.page.get_by_role("textbox")
    assert int(box.get_attribute("rows")) >= 5
    app.type_in(box.get_attribute("placeholder"))
    expect(app.page.locator("[data-cell]")).to_have_count(8)
    app.press("Solve")
    app.go_to_end()
    app.says(ending)


def test_a_tree_shows_its_move_limit_and_keeps_to_it(app):
    app.open("tree", board="3 3/f84/808/633", moves="LRLR", step=2)
    app.says("more moves than the limit")
    expect(app.figure("Moves")).to_have_text("2 / 3")
    for key in ("ArrowDown", "ArrowUp"):
        app.page.keyboard.press(key)
    expect(app.figure("Moves")).to_have_text("3 / 3")
    app.says("All 3 moves are used.")
    app.linked("moves", "LRU")


@ONLY_SERVER
def test_a_tree_is_searched_again_when_its_answer_is_used_up(app):
    app.open("tree", board="3 54/fff/f0f/fff")
    app.press("Solve")
    app.page.get_by_role("status").wait_for()
    can_be_solved(app)
    for button in ("Solve", "Hint"):
        with app.page.expect_request("**/tree/solve"):
            app.press(button)
        can_be_solved(app)


def test_a_run_of_slides_is_one_step_for_undo(app):
    app.open("tiles", board="1 2 3/4 0 6/7 5 8")
    app.press("4", "1", "2")
    app.press("Shuffle")
    expect(app.figure("Moves")).to_have_text("0")
    for key in ("ArrowLeft", "ArrowRight") * 3:
        app.page.keyboard.press(key)
    app.press("Undo", "Undo")
    assert app.linked("moves", "LUR")["board"] == "1 2 3/4 0 6/7 5 8"
    app.press("Previous", "Previous", "7", "Undo")
    assert app.linked("step", 1)["moves"] == "LUR"


@ONLY_SERVER
def test_no_size_is_shown_or_shuffled_while_a_board_loads(app):
    network = app.unreliable()
    app.open()
    network.hold()
    app.open("tiles", board="1 2 3 4/5 6 0 7")
    size = app.page.get_by_role("combobox", name="Size")
    expect(size).to_have_value("")
    expect(app.button("Shuffle")).to_be_disabled()
    network.mend()
    expect(size).to_have_value("4x2")
