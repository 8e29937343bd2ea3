import pickle
import random

import pytest

from unshuffle import UnsolvableError
from unshuffle.cube import Cube, check, solve
from unshuffle.cube.algorithm import rotations
from unshuffle.cube.model.geometry import piece
from unshuffle.cube.model.pieces import is_legal, pieces_of
from unshuffle.cube.scrambling import random_cube


def painted(cube, changes):
    return Cube("".join(changes.get(at, colour) for at, colour in enumerate(cube.colours)))


def moved(cube, places, sources):
    """The cube with the stickers of `sources` put at `places`, as in "UF UR" and "UR UF"."""
    to, source = (
        [at for name in names.split() for at in piece(name)] for names in (places, sources)
    )
    return painted(cube, {at: cube.colours[old] for at, old in zip(to, source, strict=True)})


def said(cube, **options):
    return {each.message: set(each.stickers) for each in check(cube, **options).problems}


def test_any_scheme_held_any_way_is_valid():
    chance = random.Random(1)
    for rotation in rotations():
        pieces = pieces_of(random_cube(chance).colours)
        colours = pieces.colours("".join(chance.sample("WYROGB", 6)))
        assert pieces_of(colours) == pieces
        assert check(Cube(colours).apply(rotation).apply("M E2 S'"))


@pytest.mark.parametrize(
    ("places", "sources", "message"),
    [
        ("RFU", "URF", "One corner is twisted clockwise."),
        ("FUR", "URF", "One corner is twisted anticlockwise."),
        ("UF", "FU", "One edge is flipped."),
        ("UF DB", "DB UF", "Two pieces are swapped, so the parity is wrong."),
        ("URF DBL", "DBL URF", "Two pieces are swapped, so the parity is wrong."),
    ],
)
def test_a_cube_put_together_wrongly(places, sources, message):
    cube = moved(Cube(), places, sources)
    assert said(cube) == {message: {at for name in places.split() for at in piece(name)}}
    assert said(cube.apply("R U F2 D' L B")) == {message: set()}


def test_every_reason_is_given():
    assert len(said(moved(Cube(), "RFU UF DB DL", "URF FU DL DB"))) == 3


def test_impossible_pieces():
    up, front = piece("UF")
    assert said(painted(Cube(), {up: "G"})) == {
        "There are 8 white stickers, and a cube has 9.": set(),
        "There are 10 green stickers, and a cube has 9.": {up, front},
        "The up-front edge has green twice.": {up, front},
    }
    opposite = "The up-front edge has blue and green, which are opposite colours."
    assert said(painted(Cube(), {up: "B"}))[opposite] == {up, front}
    twice = "The white and red edge appears twice: at up-right and up-front."
    assert said(painted(Cube(), {front: "R"}))[twice] == {*piece("UF"), *piece("UR")}
    mirrored = (
        "The up-right-front corner is mirrored: its white, green and red run the wrong way round."
    )
    assert said(moved(Cube(), "UFR", "URF")) == {mirrored: set(piece("URF"))}
    centres = "The up and right centres are each red. All six must differ."
    assert said(painted(Cube(), {4: "R"}))[centres] == {4, 13}


def test_a_demanded_scheme():
    assert check(Cube.solved("YOGWRB").apply("R U"), scheme="WRGYOB")
    assert said(Cube.solved("WRGBOY"), scheme="WRGYOB") == {
        "The white centre is opposite blue. In WRGYOB it is opposite yellow.": {4, 31}
    }
    assert "mirror image" in next(iter(said(Cube.solved("WOGYRB"), scheme="WRGYOB")))


def test_a_partly_painted_cube_has_only_the_faults_that_are_certain():
    verdict = check(painted(Cube(), {0: "*"}))
    assert [each.message for each in verdict.problems] == ["One sticker has no colour."]
    assert [each.cube for each in verdict.corrections] == [Cube()]


@pytest.mark.parametrize("mistakes", [1, 2])
def test_the_true_cube_is_among_the_corrections(mistakes):
    chance = random.Random(mistakes)
    for _ in range(60):
        true = random_cube(chance)
        stickers = chance.sample(range(54), mistakes)
        wrong = {at: chance.choice("WYROGB".replace(true.colours[at], "")) for at in stickers}
        verdict = check(painted(true, wrong))
        assert not verdict.valid
        assert all(is_legal(each.cube.colours) for each in verdict.corrections)
        smaller = len(verdict.corrections[0].changes) < mistakes
        assert smaller or true in [each.cube for each in verdict.corrections]


def test_the_rules_agree_with_the_pieces():
    chance = random.Random(3)
    for _ in range(30):
        cube = random_cube(chance)
        for places, sources in chance.choices([("UF", "FU"), ("UF UR", "UR UF")], k=3 + _ % 2):
            cube = moved(cube, places, sources)
        assert check(cube).valid == is_legal(cube.colours)


def test_the_likeliest_correction_comes_first():
    verdict = check(moved(Cube(), "BL", "LB"))
    assert len(verdict.corrections) == 12
    assert verdict.corrections[0].cube == Cube()


def test_solving_an_illegal_cube_gives_the_verdict():
    with pytest.raises(UnsolvableError) as caught:
        solve(painted(Cube(), {0: "Y"}))
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.problems == error.verdict.problems == caught.value.problems
    assert "top-left sticker of the up face from yellow to white" in error.hint


def with_picture_turned(cube, face, quarters):
    """Only that face's own stickers follow the turn."""
    first, turned = 9 * "URFDLB".index(face), cube.apply(f"{face}{quarters}")
    return painted(cube, {at: turned.colours[at] for at in range(first, first + 9)})


@pytest.mark.parametrize(("face", "name"), [("U", "up"), ("B", "back"), ("D", "down")])
@pytest.mark.parametrize(
    ("quarters", "back"),
    [(1, "quarter turn anticlockwise"), (2, "half turn"), (3, "turn clockwise")],
)
def test_a_face_that_was_copied_turned_round(face, name, quarters, back):
    true = random_cube(random.Random(quarters))
    verdict = check(with_picture_turned(true, face, quarters))
    assert [each.message for each in verdict.problems] == [
        f"The {name} face seems to be copied turned round."
    ]
    assert verdict.corrections[0].cube == true
    assert back in verdict.suggestion


def test_two_faces_that_were_copied_turned_round():
    true = random_cube(random.Random(4))
    wrong = with_picture_turned(with_picture_turned(true, "U", 1), "D", 2)
    assert check(wrong).corrections[0].cube == true


@pytest.mark.parametrize(
    ("fault", "words", "repair"),
    [
        (("RFU", "URF"), "third of a turn anticlockwise", ("BLD", "LDB")),
        (("UF", "FU"), "the other way round", ("UB", "BU")),
        (("URF DBL", "DBL URF"), "same colour up as before", ("UF UL", "UL UF")),
    ],
)
def test_the_repair_by_hand_works_on_any_piece(fault, words, repair):
    cube = moved(Cube(), *fault).apply("R U F2 D' L B")
    assert words in check(cube).advice
    assert check(moved(cube, *repair))
    assert not check(painted(cube, {0: "*"})).advice
