"""The beginner's rules in the player and in links, and the Learn page."""

import re

import pytest
from app.driver import SCRAMBLED, YELLOW_UP
from app.test_japanese import untranslated
from playwright.sync_api import expect
from test_released_pickles import BY_SEARCH, SUNE, released

from unshuffle import cube
from unshuffle.app import stages
from unshuffle.cube import Cube, learning

LEARNER = {"scheme": "WRGBOY", "left_handed": True}


def replayed(ask, start, solution):
    link = {"moves": solution.moves, "stages": stages.pack(solution.stages)}
    return ask("cube/replay", cube=start.colours, puzzle=start.puzzle.name, solves=True, **link)


@pytest.mark.parametrize("size", [2, 3])
@pytest.mark.parametrize("options", [{}, {"bottom": "any", "left_handed": True}])
def test_a_link_brings_back_the_rule_and_the_marks_of_every_move(ask, size, options):
    start = Cube.parse("R U2 F' R2 U F2 D' L B' U", size=size)
    solution = cube.solve(start, method="beginner", **options)
    plan = replayed(ask, start, solution)
    sent = [step for stage in plan["stages"] for step in stage["steps"]]
    steps = [step for stage in solution.stages for step in stage.steps]
    assert [each["look"]["en"] for each in sent] == [step.look for step in steps]
    ends = [0, *(each["first"] + each["count"] for each in sent)]
    assert ends == [*(each["first"] for each in sent), len(plan["moves"])]
    for each, step in zip(sent, steps, strict=True):
        assert len(set(each["shown"])) == len(step.pattern.replace("*", ""))
        assert len(set(each["framed"])) == len(step.stickers)
    assert not untranslated(plan)


def test_a_link_from_the_released_method_keeps_its_own_notes(ask):
    plan = replayed(ask, Cube.parse(SUNE), released(BY_SEARCH))
    assert not any("steps" in stage for stage in plan["stages"])
    assert any("right trigger" in stage["note"]["en"] for stage in plan["stages"])


def test_the_lessons_are_in_japanese_too(ask):
    course = ask("learn/lessons", **LEARNER)
    assert len(course["lessons"]) == 7
    assert not untranslated(course)


@pytest.mark.parametrize("lesson", ["cross", "top-face"])
def test_a_real_cube_is_set_up_to_the_case_on_the_screen(ask, lesson):
    example = ask("learn/example", lesson=lesson, seed=4, **LEARNER)
    setup = ask("learn/setup", lesson=lesson, seed=4, scheme=LEARNER["scheme"])

    def end_of(plan):
        return Cube(plan["start"]).apply(" ".join(move["name"] for move in plan["moves"])).colours

    assert end_of(setup) == example["case"]
    assert ask("learn/hint", cube=example["case"], left_handed=True)["lesson"] == lesson
    assert ask("learn/hint", cube=end_of(example), left_handed=True)["lesson"] != lesson


def test_bad_requests_are_refused(ask):
    assert ask("learn/example", lesson="daisy", seed=1, **LEARNER)["status"] == "invalid"
    assert ask("learn/example", lesson="cross", seed=-1, **LEARNER)["status"] == "invalid"
    assert ask("learn/hint", cube="W" * 24, left_handed=False)["status"] == "invalid"
    assert ask("learn/hint", cube="W" * 54, left_handed=False)["status"] == "unsolvable"


@pytest.mark.on_site
def test_someone_who_is_lost_goes_on_from_their_stage_by_hints(app):
    own = YELLOW_UP.apply("R U2 R' U' R U' R' U'")
    app.open("learn")
    app.press("I'm lost", "Paint the stickers")
    app.says("48 stickers to paint")
    app.press("Back")
    app.is_titled("Your own cube")
    app.press("Paint the stickers")
    app.sticker(0).focus()
    app.page.keyboard.type("".join(each for at, each in enumerate(own.colours) if at % 9 != 4))
    app.press("Go on learning")
    app.is_titled("5. Top face")
    drawn = app.page.locator("[data-cube]")
    app.press("Hint")
    app.says("One corner has yellow on top.")
    expect(drawn).to_have_attribute("data-framed", "8 9 20")
    assert drawn.get_attribute("data-drawn").count("*") == 12
    expect(app.page.get_by_text("Hold that corner")).to_have_count(0)
    app.press("Hint", "Hint")
    app.says("will look broken midway")
    app.page.reload()
    app.press(*["Next"] * 8)
    app.says("Solved")
    app.shows(YELLOW_UP)

    app.open(screen="check", cube=SCRAMBLED, method="beginner")
    app.press("Solve", "Next")
    app.linked("step", 1)
    app.page.reload()
    app.says(learning.hint(SCRAMBLED).step.look)
    expect(drawn).to_have_attribute("data-framed", re.compile(r"^\d+ \d+$"))


def test_the_sheet_prints_on_two_pages(context):
    with context.new_page() as page:
        for language in ("en", "ja"):
            page.set_content(learning.sheet(language=language))
            for paper in ("A4", "Letter"):
                assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2
