"""Every sentence that can reach the page must have a pattern in japanese.tsv."""

import ast
import random
import re
from pathlib import Path

import pytest

import unshuffle
from unshuffle import cube
from unshuffle.app import boards, japanese
from unshuffle.app.japanese import phrase, translate
from unshuffle.cube import Cube
from unshuffle.cube.finder.cases import cases_of
from unshuffle.cube.scrambling import random_cube

SOURCES = """
    app/api app/boards app/cubes app/server app/stages cube/blocks cube/notation cube/reading
    cube/rules cube/stickers cube/finder/search cube/finder/movesets cube/finder/obstacles
    cube/finder/patterns cube/finder/task scan/grid scan/photo scan/reader scan/verdict
    tiles/board tiles/goals tiles/reading tree/board tree/obstacles tree/solving
"""
NEVER_ON_THE_PAGE = re.compile(
    r"The request|npm builds|Node\.js|\.venv|does not solve|search gave|must be a tuple|Path\b"
    r"|scheme |In \S+ it is opposite|centre is opposite|Give the (photos|faces)|Give two|Give \{"
    r"|outside the photo|--goal|goal must be|size must be|rows make a board|board has \{\} cells"
    r"|don't fill rows"
)
"""Faults of a caller or an installation, and of options that the page doesn't have."""


def sentences_in(module):
    """The whole sentences among a module's strings, with {} for what is filled in."""
    tree = ast.parse((Path(unshuffle.__file__).parent / f"{module}.py").read_text())
    inner = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    inner |= {p for node in ast.walk(tree) if isinstance(node, ast.JoinedStr) for p in node.values}
    for node in set(ast.walk(tree)) - inner:
        parts = getattr(node, "values", [node]) if isinstance(node, ast.JoinedStr) else [node]
        if isinstance(node, ast.JoinedStr) or isinstance(getattr(node, "value", None), str):
            text = "".join(p.value if isinstance(p, ast.Constant) else "{}" for p in parts)
            for each in re.split(r"(?<=\.) (?=[A-Z`{])", text.strip()):
                if re.fullmatch(r"[A-Z`{].* .*\.", each) and re.search("[a-z]{2}", each):
                    yield each


@pytest.mark.parametrize("module", SOURCES.split())
def test_each_sentence_in_the_source_has_a_pattern(module):
    patterns = [re.sub(r"\{\w+\}", "{}", english) for english, _, _ in japanese._catalogue()]
    missing = []
    for sentence in sentences_in(module):
        shape = ".+".join(map(re.escape, sentence.split("{}")))
        known = phrase(sentence.removeprefix("{} ")) or any(
            re.fullmatch(shape, each) for each in patterns
        )
        if not known and not NEVER_ON_THE_PAGE.search(sentence):
            missing.append(sentence)
    assert not missing


def untranslated(value):
    """The English sentences anywhere in a reply that have no Japanese."""
    if isinstance(value, dict) and "en" in value:
        return {
            each for each in japanese._SENTENCE_BREAK.split(value["en"]) if phrase(each) is None
        }
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return set().union(*map(untranslated, parts))


def mispainted(chance, colours, symbols, count):
    stickers = list(colours)
    for at in chance.sample(range(len(stickers)), count):
        stickers[at] = chance.choice(symbols)
    return "".join(stickers)


def test_faults_and_corrections(ask):
    chance = random.Random(1)
    solved = list(Cube().colours)
    cubes = [
        mispainted(chance, random_cube(chance).colours, "WYROGB*", count)
        for count in (1, 2, 3, 4, 30) * 8
    ]
    for cycles in ([(8, 9, 20)], [(20, 9, 8)], [(7, 19)], [(7, 5), (19, 10)], [(9, 20)]):
        source = {cycle[at]: cycle[at - 1] for cycle in cycles for at in range(len(cycle))}
        cubes.append("".join(solved[source.get(at, at)] for at in range(54)))
    assert not untranslated([ask("cube/check", cube=each) for each in cubes])


@pytest.mark.parametrize("method", ["roux", "cfop", "beginner"])
def test_stages(method):
    chance = random.Random(2)
    for start in (Cube.parse("U"), *(random_cube(chance) for _ in range(4))):
        for stage in cube.solve(start, method=method).stages:
            assert not untranslated([{"en": stage.name}, {"en": stage.note}])
    assert all(phrase(f"This is {case.name}.") for case in cases_of("cmll"))


def test_slips_in_typed_puzzles(ask):
    chance = random.Random(3)
    replies = []
    for name, clean, symbols, more in (
        ("cube/read", "R U2 (F' D)2 [R, U]", "R'2()[]q9 ", {"scheme": "WRGYOB"}),
        ("cube/read", Cube().net(), "Wq ", {"scheme": "WRGYOB"}),
        ("tiles/read", "1 2 3/4 5 6/7 8 0", "0129 /q", {"goal": "last"}),
        ("tree/read", "3 54/c59/a82/202", "09/ q", {}),
    ):
        for count in (1, 2, 3) * 30:
            replies.append(ask(name, text=mispainted(chance, clean, symbols, count), **more))
    assert not untranslated(replies)


def test_reasons_for_no_answer(ask, monkeypatch):
    monkeypatch.setattr(boards, "TREE_SECONDS", 0.05)
    wishes = {"metric": "stm", "free_auf": False, "max_length": 2}
    replies = [
        ask("finder/find", cube=Cube.parse(start).colours, goal=goal, turns=turns, **wishes)
        for start, goal, turns in (
            ("D", "solved", "R U"),
            ("F R U R' U' F'", "solved", "R U"),
            ("R U R", "solved", "R U"),
            ("R U R' U' R' F R2 U' R' U' R U R' F'", "solved", "R U"),
            ("R", "W" * 54, "R"),
            ("R", "solved", "x"),
        )
    ]
    assert all(reply["problems"] for reply in replies)
    replies += [
        ask("tree/solve", board=board, moves="") for board in ("111/111/110", "fff/fff/ff0")
    ]
    assert not untranslated(replies)


def test_slots_are_translated_and_users_text_is_not():
    assert translate("The up-right edge has red twice. Hello, <b>red</b>.") == (
        "上・右のエッジに赤が2枚あります。Hello, <b>red</b>."
    )
    assert translate("red {a}.jpg is damaged or cut short.").startswith("red {a}.jpg は")
