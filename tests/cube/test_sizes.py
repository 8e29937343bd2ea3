"""Cubes of every size: moves, reading, drawing and checking."""

import random
import textwrap
from dataclasses import dataclass

import pytest

from unshuffle import ParseError, cube
from unshuffle.cube import Cube

SIZES = [2, 3, 4, 5, 6, 7]


def scrambled(size, seed=0):
    chance = random.Random(seed)
    moves = (
        f"{chance.randint(1, size)}{chance.choice('URFDLB')}{chance.choice(' 2')}"
        for _ in range(60)
    )
    return Cube.parse(" ".join(moves), size=size)


def repainted(state, changes):
    return Cube("".join(changes.get(at, old) for at, old in enumerate(state.colours)))


def rotated(state, stickers):
    moved = (state.colours[at] for at in stickers[1:] + stickers[:1])
    return repainted(state, dict(zip(stickers, moved, strict=True)))


def face_letters(size, seed=0):
    return scrambled(size, seed).colours.translate(str.maketrans("WRGYOB", "URFDLB"))


@pytest.mark.parametrize("size", [4, 5, 9])
@pytest.mark.parametrize("is_told", [False, True])
def test_a_slip_among_a_big_cubes_stickers_is_named(size, is_told):
    text, count = face_letters(size), 6 * size**2
    for slipped, cause in [
        (text[1:], f"has {count} stickers, and this has {count - 1}"),
        (text + "UU", f"has {count} stickers, and this has {count + 2}"),
        (f"{text[:9]}2{text[10:]}", f"Column 10: This looks like a slip among {count}"),
        (f"{text}'", f"a slip among {count}"),
    ]:
        with pytest.raises(ParseError, match=cause):
            Cube.parse(slipped, size=size if is_told else None)


@pytest.mark.parametrize("size", [2, 4, 5])
def test_four_cubes_in_a_list_are_not_one_of_twice_the_size(size):
    with pytest.raises(ParseError, match="4 cubes, one a line"):
        Cube.parse("\n".join(scrambled(size, seed).colours for seed in range(4)))
    double = scrambled(2 * size)
    assert Cube.parse(textwrap.fill(double.colours, 6 * size**2)) == double


def test_max_length_reaches_the_answers_of_the_largest_cubes():
    assert cube.solve("3Rw U", size=17, max_length=3000).length == 2
    with pytest.raises(ParseError, match="0 to 1,000"):
        cube.solve("R", max_length=3000)


def test_a_wide_move_turns_two_columns():
    assert Cube.parse("Rw", size=4).colours[:16] == "WWGG" * 4
    assert Cube.parse("2L", size=5).colours[:25] == "WBWWW" * 5


@pytest.mark.parametrize(
    ("size", "one", "other"),
    [
        (4, "Rw", "R 2R"),
        (4, "r'", "Rw'"),
        (4, "3Rw L'", "x"),
        (5, "3r2", "3Rw2"),
        (5, "2-3r", "2R 3R"),
        (5, "M", "3L"),
        (2, "Rw", "x"),
        (33, "12-20Fw", "20Fw 11Fw'"),
    ],
)
def test_the_wcas_and_signs_moves_agree(size, one, other):
    start = scrambled(size)
    assert start.apply(one) == start.apply(other) != start


@pytest.mark.parametrize(
    ("moves", "cause"), [("5R", "layers 1 to 4"), ("R M", "Column 3.*no middle")]
)
def test_a_move_that_the_size_lacks_is_named(moves, cause):
    with pytest.raises(ParseError, match=cause):
        Cube.parse(moves, size=4)


@pytest.mark.parametrize("size", [*SIZES, 33])
def test_stickers_give_their_own_size_in_every_form(size):
    state = scrambled(size)
    assert state.size == size
    assert Cube.parse(state.colours) == Cube.parse(state.net()) == Cube.parse(repr(state)) == state
    assert Cube.parse(state.facelets, scheme=state.scheme) == state
    faces = dict(
        zip(
            "URFDLB",
            (state.colours[at:][: size**2] for at in range(0, 6 * size**2, size**2)),
            strict=True,
        )
    )
    assert Cube.parse("\n".join(map(faces.get, "ULFRBD")), order="ULFRBD") == state
    assert state.svg().count("<title>") == 6 * size**2
    assert cube.check(state)
    assert Cube.solved(size=size).apply("x y").is_solved
    assert not state.is_solved


def test_an_algorithm_applies_to_another_size_only_if_it_means_the_same():
    assert Cube.solved(size=4).apply(cube.Algorithm.parse("R U'")) == Cube.parse("R U'", size=4)
    with pytest.raises(ParseError, match="has the 3x3x3's x"):
        Cube.solved(size=5).apply(cube.Algorithm.parse("3Rw"))


@pytest.mark.parametrize("name", ["444-random100", "555-random20"])
def test_other_solvers_random_states_are_legal(data, name):
    _, *rows = (data / "big" / f"{name}.tsv").read_text().splitlines()
    assert {cube.check(row.split("\t")[0]).valid for row in rows} == {True}


def test_scrambles_give_the_facelets_that_another_solver_says(data):
    _, *rows = (data / "big/444-pairs.tsv").read_text().splitlines()
    scrambles, facelets = zip(*(row.split("\t") for row in rows), strict=True)
    assert [Cube.parse(each, size=4) for each in scrambles] == list(map(Cube.parse, facelets))


@pytest.mark.parametrize("size", [4, 5, 6])
def test_a_mispainted_sticker_is_named_and_corrected(size):
    chance = random.Random(size)
    for seed in range(15):
        state, at = scrambled(size, seed), chance.randrange(6 * size**2)
        verdict = cube.check(
            repainted(state, {at: chance.choice("WYROGB".replace(state.colours[at], ""))})
        )
        assert any(at in problem.stickers for problem in verdict.problems)
        assert state in [correction.cube for correction in verdict.corrections]


@pytest.mark.parametrize("size", [4, 5])
def test_each_size_has_its_real_rules(size):
    state = scrambled(size)
    pieces = state.puzzle.pieces
    wings = [each for each in pieces if len({state.puzzle.orbits[at] for at in each}) == 2]
    twisted = cube.check(rotated(state, pieces[0]))
    assert "corner is twisted" in twisted.problems[0].message
    assert "by hand" in twisted.advice
    assert "appears twice" in cube.check(rotated(state, wings[0])).problems[0].message

    # Two corners may be swapped only where no middle edges would show it.
    swapped = state
    for pair in zip(pieces[0], pieces[1], strict=True):
        swapped = rotated(swapped, pair)
    assert cube.check(swapped).valid == (size == 4)


def test_centres_of_different_orbits_cannot_trade_places():
    solved = Cube.solved(size=5)
    assert cube.check(rotated(solved, (6, 31)))
    assert "Only 4 of these" in cube.check(rotated(solved, (6, 32))).problems[0].message


def test_sizes_that_do_not_go_together_are_refused(cli):
    for call, cause in (
        (lambda: cube.find(scrambled(5)), "sizes 2 and 3, not 5"),
        (lambda: cube.solve(scrambled(2), size=3), "This is a 2x2x2, not a 3x3x3"),
        (lambda: cube.solve("R", goal=scrambled(2)), "In the goal"),
        (lambda: Cube.parse(Cube().colours, size=4), "96 stickers, and this has 54"),
        (lambda: Cube.parse("R", size=34), "from 2 to 33"),
    ):
        with pytest.raises(ParseError, match=cause):
            call()
    assert cli("cube", "check", "3Rw U", "--size", 7).returncode == 0
    assert Cube.parse(cli("cube", "show", "3Rw U", "--size", 7).stdout).size == 7


def test_a_callers_subclass_works_whatever_it_adds():
    @dataclass(frozen=True)
    class Owned(Cube):
        size: str = "pocket"
        puzzle: int = 7
        notation: str = ""

    start = Owned(Cube.parse("R U").colours)
    assert start.apply("U'") == Cube.parse("R")
    assert start.matches("R U")
    assert Cube.parse(start.net()).scheme == start.scheme
    assert cube.solve(start, goal=Owned(Cube.parse("R").colours)).moves == "U'"
    assert cube.check(start)
    assert cube.find(start, "R U").length == 2


def test_six_groups_of_four_that_make_a_scramble_are_one():
    assert Cube.parse("RURU RURU FDFD FDFD LBLB LBLB").size == 3


@pytest.mark.parametrize("size", [2, 4])
def test_face_letters_are_stickers_however_they_are_spaced_and_a_miscount_is_named(size):
    for seed in range(100):
        state = scrambled(size, seed)
        net = state.net().translate(str.maketrans("WRGYOB", "URFDLB"))
        letters = state.colours.translate(str.maketrans("WRGYOB", "URFDLB"))
        assert Cube.parse(net) == state
        for text in (net, " ".join(letters), " ".join(textwrap.wrap(letters, 2))):
            assert Cube.parse(text, size=size) == state
            with pytest.raises(ParseError, match="stickers"):
                Cube.parse(text[:-1], size=size)


def test_only_a_2x2x2s_stickers_are_taken_for_them():
    assert Cube.parse("R U\nF D\nR U F D L B R U\nF D L B R U F M\nL B\nR U\n").size == 3
    assert Cube.parse("R U F\nF D L\nR U F D L B\nF D L B R U\nL B R\nR U F\n").size == 3
    with pytest.raises(ParseError, match="this has 23"):
        Cube.parse("UUUURRRRFFFFDDDDLLLLBBB")


@pytest.mark.parametrize("size", [4, 7])
def test_a_big_cubes_link_has_its_own_notation(size):
    start = Cube.parse("3Rw U Fw'", size=size, scheme="YOGWRB")
    link = cube.alg_cubing_link(cube.solve(start), start)
    assert Cube.parse(link) == start
    assert start.apply(link.partition("alg=")[2].replace("_", " ").replace("-", "'")).is_solved
    link = cube.alg_cubing_link("U' Rw' R 3Fw", "3Fw' 2R U", size=size)
    assert link.endswith("setup=3Fw-_2R_U&alg=U-_Rw-_R_3Fw")


def test_a_link_is_read_for_its_own_size():
    start = Cube.parse("R U F", size=2)
    link = cube.alg_cubing_link(cube.solve(start), start)
    assert Cube.parse(link) == Cube.parse(link, size=2) == start
    assert Cube.parse("https://alg.cubing.net/?puzzle=4x4x4&setup=Rw") == Cube.parse("Rw", size=4)
    with pytest.raises(ParseError, match="This is a 2x2x2, not a 4x4x4"):
        Cube.parse(link, size=4)


@pytest.mark.parametrize("size", [None, 4])
def test_a_scramble_beside_its_stickers_is_refused(size):
    moves = "R U2 F' L2 D' B2 R'"
    with pytest.raises(ParseError, match="both moves and 96 stickers"):
        Cube.parse(f"{moves}\t{Cube.parse(moves, size=4).facelets}", size=size)


@pytest.mark.parametrize(("size", "face"), [(4, 0), (5, 3), (8, 5)])
def test_a_big_cubes_face_that_was_copied_upside_down_is_named_and_mended(size, face):
    right = Cube.solved(size=size).apply("Rw U F' Lw2 D Bw R' Uw F2 L Dw' B R2 Fw U'").colours
    start, end = face * size**2, (face + 1) * size**2
    verdict = cube.check(Cube(right[:start] + right[start:end][::-1] + right[end:]))
    assert [each.stickers for each in verdict.problems] == [tuple(range(start, end))]
    assert [each.cube.colours for each in verdict.corrections] == [right]


@pytest.mark.parametrize("named", ["a 7x7x7", "an 8x8x8", "an 11x11x11", "a 12x12x12"])
def test_a_size_has_the_article_that_it_is_said_with(named):
    size = int(named.rpartition("x")[2])
    with pytest.raises(ParseError, match=f"^{named.capitalize()} has"):
        Cube.parse("WY" * 3 * size**2 + "W")


@pytest.mark.parametrize("size", [3, 6])
def test_a_layer_is_numbered_in_ascii_digits(size):
    with pytest.raises(ParseError, match="Column 3"):
        Cube.parse("U ٣R", size=size)


def test_a_number_between_two_moves_is_refused_where_it_could_be_a_layer():
    for text in ("U3Rw", "U'3r2"):
        with pytest.raises(ParseError, match="could belong to either move"):
            Cube.parse(text, size=6)
    assert Cube.parse("U2RwF3R", size=6) == Cube.parse("U2 Rw F' R", size=6)
    assert Cube.parse("U3Rw") == Cube.parse("U' Rw")


def test_stickers_past_the_largest_size_are_told_the_limit():
    with pytest.raises(ParseError, match="34 layers, and the limit is 33"):
        Cube.parse("".join(face * 34**2 for face in "URFDLB"))
