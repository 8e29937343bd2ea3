import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from unshuffle import ParseError
from unshuffle.cube import Algorithm, Cube, Move
from unshuffle.cube.algorithm import rotations
from unshuffle.cube.model import geometry
from unshuffle.cube.moves import FACE_MOVES, MOVES
from unshuffle.twisty.permutations import compose

parse = Algorithm.parse
algorithms = st.lists(st.sampled_from(list(MOVES.values())), max_size=30).map(
    lambda moves: Algorithm(tuple(moves))
)


@pytest.mark.parametrize(
    ("move", "facelets"),
    [
        ("U'", "UUUUUUUUUFFFRRRRRRLLLFFFFFFDDDDDDDDDBBBLLLLLLRRRBBBBBB"),
        ("R", "UUFUUFUUFRRRRRRRRRFFDFFDFFDDDBDDBDDBLLLLLLLLLUBBUBBUBB"),
        ("F", "UUUUUULLLURRURRURRFFFFFFFFFRRRDDDDDDLLDLLDLLDBBBBBBBBB"),
    ],
)
def test_a_turn_gives_the_usual_facelets(move, facelets):
    assert Cube().apply(move).facelets == facelets


@pytest.mark.parametrize(
    "same",
    [
        "r=R M'",
        "l=L M",
        "u=U E'",
        "d=D E",
        "f=F S",
        "b=B S'",
        "x=r L'",
        "y=u D'",
        "z=f B'",
        "F=x U x'",
    ],
)
def test_moves_are_related_as_cubers_define_them(same):
    one, other = map(parse, same.split("="))
    assert one.permutation == other.permutation


@pytest.mark.parametrize(("text", "order"), [("R U", 105), ("R U'", 63), ("R U2 D' B D'", 1260)])
def test_published_orders(text, order):
    step, cube, count = parse(text), Cube().apply(text), 1
    while cube != Cube():
        cube, count = cube.apply(step), count + 1
    assert count == order


@pytest.mark.parametrize(
    ("moves", "counts"),
    [
        (FACE_MOVES, [18, 243, 3240, 43239]),
        ([move for move in FACE_MOVES if move.quarters != 2], [12, 114, 1068, 10011]),
    ],
)
def test_published_counts_by_distance(moves, counts):
    seen = shell = {geometry.IDENTITY}
    for count in counts:
        shell = {compose([at, move.permutation]) for at in shell for move in moves} - seen
        seen = seen | shell
        assert len(shell) == count


@given(algorithms, algorithms, algorithms)
def test_group_laws(a, b, c):
    assert Cube().apply(a + b).apply(c) == Cube().apply(a).apply(b + c)
    assert (a + a.inverse()).permutation == geometry.IDENTITY
    assert (a + b).inverse() == b.inverse() + a.inverse()


@given(algorithms, st.sampled_from("MES"))
def test_a_mirrored_algorithm_does_the_mirror_image(algorithm, plane):
    mirror = geometry.THREE.reflection("MES".index(plane))
    image = compose([mirror, algorithm.permutation, mirror])
    assert algorithm.mirror(plane).permutation == image


@given(algorithms)
def test_simplify_keeps_the_effect_and_leaves_nothing_to_do(algorithm):
    simple = algorithm.simplify()
    assert simple.permutation == algorithm.permutation
    assert simple.simplify() == simple
    assert len((algorithm + algorithm.inverse()).simplify()) == 0


@given(algorithms)
def test_values_print_parse_and_pickle(algorithm):
    cube = Cube().apply(algorithm)
    assert parse(str(algorithm)) == algorithm
    assert pickle.loads(pickle.dumps({algorithm, cube})) == {algorithm, cube}


def test_examples():
    assert str(parse("R U R' U'").mirror()) == "L' U' L U"
    assert str(parse("R L R' U U F2 F2 U").simplify()) == "L U'"
    assert [parse("R2 M r' x E2").length(metric) for metric in ("htm", "qtm", "stm")] == [6, 9, 4]
    assert len(rotations()) == 24


def test_nonsense_is_refused():
    for attempt in (lambda: Move("Q"), lambda: Move("R", 4), lambda: parse("R").length("etm")):
        with pytest.raises(ParseError):
            attempt()
