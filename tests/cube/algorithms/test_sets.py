"""The named cases, the sheets, and the model of the hands."""

import csv
import hashlib
import io
from collections import Counter
from itertools import product
from statistics import mean
from xml.etree import ElementTree

import pytest

from unshuffle import ParseError
from unshuffle.cube import Algorithm
from unshuffle.cube.algorithms import ergonomics, find_set, pictures
from unshuffle.cube.algorithms.cases import cases_of, chosen_from, goal_of
from unshuffle.cube.algorithms.recognition import case_solved_by
from unshuffle.cube.model.notation import NOTATION

AUFS = ("", "U", "U2", "U'")
T_PERM = "R U R' U' R' F R2 U' R' U' R U R' F'"
SUNE = "R U R' U R U2 R'"
IN_USE = {
    ("pll", "T"): T_PERM,
    ("pll", "Jb"): "R U R' F' R U R' U' R' F R2 U' R'",
    ("pll", "Ua"): "R U' R U R U R U' R' U' R2",
    ("pll", "Y"): "F R U' R' U' R U R' F' R U R' U' R' F R F'",
    ("pll", "Ga"): "R2 U R' U R' U' R U' R2 U' D R' U R D'",
    ("oll", "OLL 27"): SUNE,
    ("oll", "OLL 45"): "F R U R' U' F'",
    ("oll", "OLL 7"): "r U R' U R U2 r'",
    ("oll", "OLL 57"): "R U R' U' M' U R U' r'",
    ("cmll", "Sune Left Bar"): SUNE,
    ("cmll", "L Inverse"): "F R' F' R U R U' R'",
    ("coll", "Sune Left Bar"): SUNE,
    ("zbll", "PLL T"): T_PERM,
    ("f2l", "F2L 1"): "U R U' R'",
    ("f2l", "F2L 32"): "R U R' U' R U R' U' R U R'",
}
REACHING_ALL = {
    "oll": ["F R U R' U' F'", SUNE],
    "pll": [T_PERM, IN_USE["pll", "Ua"]],
    "coll": [T_PERM, SUNE],
    "zbll": [T_PERM, SUNE],
    "cmll": [T_PERM, SUNE],
    "f2l": ["R U R'", "F' U F"],
}


@pytest.mark.parametrize(
    ("name", "count", "positions"),
    [
        *(("oll", 57, 216), ("pll", 21, 288), ("cmll", 42, 648), ("f2l", 41, 150)),
        *(("coll", 40, 648), ("zbll", 493, 7776)),
    ],
)
def test_every_position_is_exactly_one_case(name, count, positions):
    goal = goal_of(name)
    ways = [Algorithm()]
    way_to = {goal: Algorithm()}
    steps = [Algorithm.parse(step) for step in ("U", *REACHING_ALL[name])]
    for way in ways:
        for longer in (way + step for step in steps):
            if way_to.setdefault(goal.apply(longer), longer) is longer:
                ways.append(longer)
    assert len(way_to) == positions
    aufs = [Algorithm.parse(auf) for auf in AUFS]
    # Where COLL has nothing to orient, only a PLL is left.
    swaps = [T_PERM, IN_USE["pll", "Y"]] if name == "coll" else []
    no_case = [goal, *map(goal.apply, swaps)]
    covered = Counter(
        position
        for cube in (*no_case, *(case.cube for case in cases_of(name)))
        for position in {goal.apply(a + way_to[cube] + b) for a, b in product(aufs, aufs)}
    )
    assert covered == Counter(way_to.keys())
    assert len({case.name for case in cases_of(name)}) == count


def test_coll_and_zbll_have_the_published_families():
    sixes = dict.fromkeys(("Pi", "U", "T", "Sune", "Antisune", "L"), 6)
    assert Counter(case.family for case in cases_of("coll")) == sixes | {"H": 4}
    families = Counter(case.family for case in cases_of("zbll"))
    assert families == dict.fromkeys(sixes, 72) | {"H": 40, "PLL": 21}
    assert families.total() - families["PLL"] == 472


def test_zbll_s_names_never_change():
    """People's links and histories hold them."""
    listed = "".join(f"{case.name} {case.cube.colours}\n" for case in cases_of("zbll"))
    assert hashlib.sha256(listed.encode()).hexdigest()[:16] == "b0fbde8bf24c1a48"


@pytest.mark.parametrize(
    ("name", "typed", "count", "first"),
    [
        ("zbll", "T", 72, "T Left Bar 1"),
        ("zbll", "T perm", 1, "PLL T"),
        ("zbll", "ua", 1, "PLL Ua"),
        ("zbll", "pll", 21, "PLL Aa"),
        ("zbll", "ZBLL as-x", 12, "Antisune X 1"),
        ("zbll", "Pi X 12", 1, "Pi X 12"),
        ("coll", "S", 6, "Sune Left Bar"),
        ("oll", "dot", 8, "OLL 1"),
        ("pll", "H", 1, "H"),
    ],
)
def test_a_name_chooses_a_case_or_a_family(name, typed, count, first):
    chosen = chosen_from(cases_of(name), [typed], name)
    assert (len(chosen), chosen[0].name) == (count, first)


@pytest.mark.parametrize(("name", "case"), [("coll", "Sune"), ("zbll", "Sune Left Bar")])
def test_coll_and_zbll_are_found(name, case):
    entries = find_set(name, "R U F", cases=[case], max_length=11).entries
    solved = [entry for entry in entries if entry.solutions]
    assert min(entry.solutions[0].length for entry in solved) == 7
    assert all(each.case.cube.apply(str(each.solutions[0])) == goal_of(name) for each in solved)


@pytest.mark.parametrize(("case", "moves"), IN_USE.items())
def test_cases_have_the_names_that_cubers_use(case, moves):
    assert case_solved_by(case[0], Algorithm.parse(moves)).name == case[1]


@pytest.mark.parametrize(
    ("name", "average", "most"), [("oll", 9.74, 13), ("pll", 12.67, 14), ("cmll", 9.38, 12)]
)
def test_sets_have_the_known_lengths(name, average, most):
    entries = find_set(name, "R U F").entries
    lengths = [entry.solutions[0].length for entry in entries]
    assert (round(mean(lengths), 2), max(lengths)) == (average, most)
    assert all(each.case.cube.apply(str(each.solutions[0])) == goal_of(name) for each in entries)


def test_impossible_cases_say_so_and_the_rest_go_on():
    sheet = find_set("pll", "R U", cases=["Ua", "t perm", "Z-perm"], max_length=11)
    assert [entry.status for entry in sheet.entries] == ["solved", "unsolvable", "limit"]
    rows = list(csv.DictReader(io.StringIO(sheet.csv())))
    assert [(row["case"], row["length"]) for row in rows] == [("Ua", "11"), ("T", ""), ("Z", "")]
    assert "corners" in rows[1]["problem"]
    assert sheet.html().count("<svg") == 3
    assert sheet.to_dict()["status"] == "limit"


def test_an_unknown_case_or_set_is_refused():
    with pytest.raises(ParseError, match="OLL has no case '58'"):
        find_set("oll", cases=["27", "58"])
    with pytest.raises(ParseError, match="set must be one of"):
        find_set("vls")


@pytest.mark.parametrize(("name", "count"), [("pll", 21), ("cmll", 21), ("f2l", 27)])
def test_a_picture_has_each_sticker_in_a_place_of_its_own(name, count):
    views = [pictures.view_of(case.cube.colours) for case in cases_of(name)]
    assert all(view is views[0] for view in views)
    shapes = ElementTree.fromstring(pictures.picture_of(cases_of(name)[0].cube.colours))
    assert len({frozenset(shape.get("points").split()) for shape in shapes}) == count


def test_the_usual_t_perm_is_well_ahead_of_its_inverse():
    assert ergonomics(T_PERM) + 1.5 < ergonomics(Algorithm.parse(T_PERM).inverse())


@pytest.mark.parametrize("moves", IN_USE.values())
@pytest.mark.parametrize("hold", ["y", "y'"])
def test_an_algorithm_in_use_beats_itself_from_another_side(moves, hold):
    rotation = Algorithm.parse(hold).permutation
    turned = " ".join(str(NOTATION.seen_from(move, rotation)) for move in NOTATION.parse(moves))
    assert ergonomics(moves) < ergonomics(turned)


def test_regrips_and_rotations_cost():
    assert ergonomics("") == 0
    assert ergonomics("R U R' U R U R'") < ergonomics("R U R U R U R")
    assert ergonomics("R U R'") < ergonomics("y R U R'")
