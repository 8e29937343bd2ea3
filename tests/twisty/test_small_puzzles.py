"""The 2x2x2, the Pyraminx and the Skewb, through the functions that they share."""

import json
import pickle
import random
from collections import Counter
from functools import partial
from itertools import islice
from math import prod
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from unshuffle import LimitError, ParseError, UnsolvableError, cube, pyraminx, skewb
from unshuffle.tracker import Tracker
from unshuffle.twisty.checking import problems_of
from unshuffle.twisty.colours import fits
from unshuffle.twisty.drawing import PAINT
from unshuffle.twisty.groups import StabiliserChain
from unshuffle.twisty.schemes import group_of, legal_homes
from unshuffle.twisty.search import kernel
from unshuffle.twisty.search.shortest import shortest_search

TWO = SimpleNamespace(
    solved=cube.Cube.solved(size=2),
    parse=partial(cube.Cube.parse, size=2),
    command=("cube", "--size", 2),
    depths="1 9 54 321 1847 9992 50136 227536 870072 1887748 623800 2644",
    shortest_scramble=4,
    **{name: partial(getattr(cube, name), size=2) for name in ("solve", "check", "scrambles")},
    find=lambda start, moves="R U F", *rest, **more: cube.find(start, moves, *rest, size=2, **more),
)
PYRAMINX = SimpleNamespace(
    **vars(pyraminx),
    solved=pyraminx.Pyraminx(),
    parse=pyraminx.Pyraminx.parse,
    command=("pyraminx",),
    depths="1 8 48 288 1728 9896 51808 220111 480467 166276 2457 32",
    shortest_scramble=6,
)
SKEWB = SimpleNamespace(
    **vars(skewb),
    solved=skewb.Skewb(),
    parse=skewb.Skewb.parse,
    command=("skewb",),
    depths="1 8 48 288 1728 10248 59304 315198 1225483 1455856 81028 90",
    shortest_scramble=7,
)


@pytest.fixture(params=[TWO, PYRAMINX, SKEWB], ids=["2x2x2", "pyraminx", "skewb"])
def small(request):
    return request.param


def scrambled(small, count, seed=0):
    """By random moves, so that they owe nothing to the solver."""
    chance, moves = random.Random(seed), list(small.solved.notation.moves.values())
    return [
        small.solved.apply(" ".join(map(str, chance.choices(moves, k=60)))) for _ in range(count)
    ]


def repainted(state, changes):
    return type(state)("".join(changes.get(at, old) for at, old in enumerate(state.colours)))


def test_the_whole_depth_distribution_is_as_published(small):
    space = shortest_search(small.solved.notation).space
    recipe = space.recipe("test", kernel.TableSize(kernel.MAX_RADIUS, 3_700_000, 3_700_000))
    header = kernel.header_of(kernel.build_in_memory(recipe, Tracker()))
    assert header.complete
    assert " ".join(map(str, filter(None, header.counts))) == small.depths


def test_the_group_has_as_many_members_as_the_puzzle_has_states(small):
    tips = 3**4 if small is PYRAMINX else 1
    members = prod(map(len, group_of(small.solved.puzzle)._levels))
    assert members == tips * sum(map(int, small.depths.split()))


def test_answers_are_as_short_as_a_plain_breadth_first_search_finds(small):
    moves = small.solved.puzzle.solving_turns.split()
    turns = [letter + amount for letter in moves for amount in ("", "'", "2")]
    seen = layer = {small.solved}
    for depth in range(1, 4):
        layer = {state.apply(turn) for state in layer for turn in turns} - seen
        seen = seen | layer
        for state in sorted(layer, key=str)[:: max(1, len(layer) // 100)]:
            assert small.solve(state).length == depth


def test_any_state_in_any_hold_gets_a_proved_answer_that_the_finder_cannot_beat(small):
    for number, state in enumerate(scrambled(small, 200)):
        solution = small.solve(state)
        assert state.apply(solution.moves).is_solved
        assert solution.optimal
        assert solution.length == solution.lower_bound == len(solution.moves.split())
        assert {move[0] for move in solution.moves.split()} <= set(state.puzzle.solving_turns)
        if number < 3:
            assert small.find(state).length == solution.length


def test_every_scheme_and_hold_is_solved(small):
    chance, usual = random.Random(0), small.solved.puzzle.scheme
    for _ in range(30):
        scheme = "".join(chance.sample(usual, len(usual)))
        assert small.solve(small.parse("R R'", scheme=scheme)).length == 0
        assert small.solve(small.parse("R U' R U", scheme=scheme).colours).length == 4


def test_scrambles_repeat_by_seed_and_are_as_long_as_uniform_states_need(small):
    scrambles = list(islice(small.scrambles(1), 1500))
    assert scrambles[:3] == list(islice(small.scrambles(1), 3))
    assert min(map(len, scrambles)) >= small.shortest_scramble
    assert all(small.solve(str(each)).length == len(each) for each in scrambles[:20])
    published = list(map(int, small.depths.split()))
    shortest = 0 if small is PYRAMINX else small.shortest_scramble
    found = Counter(sum(str(move)[0].isupper() for move in each) for each in scrambles)
    for depth in range(shortest, len(published)):
        expected = len(scrambles) * published[depth] / sum(published[shortest:])
        assert abs(found[depth] - expected) < 4 * expected**0.5 + 2


def test_every_way_of_writing_a_state_reads_back(small):
    for state in scrambled(small, 50):
        net = state.net()
        for text in (str(state), repr(state), str(state).lower(), net, net.replace("\n", "\r\n")):
            assert small.parse(text) == state
        assert small.parse(" ".join(state.colours)) == state
        assert small.parse(state.facelets, scheme=state.scheme) == state
        assert pickle.loads(pickle.dumps(state)) == state


def test_a_mispainted_sticker_is_named_and_corrected(small):
    chance = random.Random(0)
    for state in scrambled(small, 40):
        at = chance.choice(state.puzzle.stickers)
        wrong = repainted(
            state, {at: chance.choice(state.puzzle.scheme.replace(state.colours[at], ""))}
        )
        verdict = small.check(wrong)
        assert not verdict
        assert state in [correction.cube for correction in verdict.corrections]
        assert any(at in problem.stickers for problem in verdict.problems)
        with pytest.raises(UnsolvableError, match="sticker"):
            small.solve(wrong)


def turned_in_place(state, piece):
    return repainted(
        state, dict(zip(piece, (state.colours[at] for at in piece[1:] + piece[:1]), strict=True))
    )


@pytest.mark.parametrize(
    ("small", "faces", "fault"),
    [
        (TWO, "URF", "The up-right-front corner is twisted."),
        (TWO, "DBL", "The down-back-left corner is twisted."),
        (PYRAMINX, "FD", "The front-down edge is flipped."),
        (SKEWB, "ULB", "The up-left-back corner is twisted."),
        (SKEWB, "URF", "The up-right-front corner is twisted."),
    ],
)
def test_a_piece_put_in_wrongly_is_named(small, faces, fault):
    wrong = turned_in_place(small.solved, small.solved.puzzle.piece(faces))
    verdict = small.check(wrong)
    assert [problem.message for problem in verdict.problems] == [fault]
    assert verdict.corrections[0].cube == small.solved
    assert "by hand" in verdict.advice
    assert not small.check(wrong.apply("R U' R' U R"))


def test_two_skewb_centres_cannot_be_swapped():
    verdict = skewb.check(repainted(skewb.Skewb(), {2: "R", 7: "W"}))
    assert verdict.problems[0].message == "The up centre and the right centre are swapped."


def test_check_passes_just_the_states_that_can_be_solved(small):
    """Of all ways to put the pieces back, the share that turns can reach is known."""
    chance, puzzle, legal = random.Random(0), small.solved.puzzle, 0
    kind = [piece for piece in puzzle.pieces if len(piece) == (2 if small is PYRAMINX else 3)]
    share = {"2x2x2": 1 / 3, "Pyraminx": 1 / 4, "Skewb": 1 / 9}[puzzle.name]
    for _ in range(200):
        homes = kind if small is SKEWB else chance.sample(kind, len(kind))
        turned = (puzzle.around[chance.choice(home)] for home in homes)
        pairs = (zip(*each, strict=True) for each in zip(kind, turned, strict=True))
        state = repainted(
            small.solved, {at: small.solved.colours[home] for pair in pairs for at, home in pair}
        )
        if legal_homes(puzzle, state.colours):
            legal += 1
            assert state.apply(small.solve(state).moves).is_solved
        else:
            assert problems_of(puzzle, state.colours, None)
    assert abs(legal - 200 * share) < 20


def test_find_keeps_to_its_moves_and_ignores_grey_stickers(small):
    start = small.parse("R U R' U R U'")
    found = small.find(start, "R U", all=True, extra=2)
    assert all(start.apply(each.moves).is_solved for each in found.solutions)
    assert set("".join(each.moves for each in found.solutions)) <= set("RU'2 ")
    assert len({each.moves for each in found.solutions}) == len(found.solutions)
    with pytest.raises(UnsolvableError, match="The moves R can't"):
        small.find(start, "R")

    per_face, deep = small.solved.puzzle.per_face, scrambled(small, 1)[0]
    one_face = deep.scheme[0] * per_face + "*" * (len(deep.colours) - per_face)
    face = small.find(deep, deep.puzzle.solving_turns, one_face)
    assert deep.apply(face.moves).matches(one_face)
    assert face.length < small.solve(deep).length
    assert deep.apply(small.solve(deep, goal=one_face).moves).matches(one_face)
    for grey in "*.":
        hidden = repainted(start, dict.fromkeys(start.puzzle.pieces[-1], grey))
        assert start.apply(small.find(hidden, "R U").moves).is_solved


def test_tips_count_and_come_last():
    assert pyraminx.solve("u R b'").moves == "R' u' b"
    assert [each.moves for each in pyraminx.find("u R b'", all=True).solutions] == ["R' u' b"]


def test_moves_follow_the_wcas_conventions():
    """Each of these was worked out from the regulations, and not from the model."""
    # U takes the front's top two rows to the left, and brings the right's.
    assert pyraminx.Pyraminx().apply("U").colours[:9] == "BBBBGGGGG"
    assert pyraminx.Pyraminx().apply("r").colours[:9] == "GGGGGGGGY"
    assert pyraminx.Pyraminx().apply("l").colours[:9] == "GGGGRGGGG"
    assert pyraminx.Pyraminx().apply("B").colours[:9] == "G" * 9
    # Clockwise about DRB, the down centre goes to the right, and that to the back.
    assert skewb.Skewb().apply("R").colours[2::5] == "WYGBOR"
    for state in scrambled(SKEWB, 5):
        assert [state.colours[at] for at in state.puzzle.piece("UFR")] == list("WGR")


def test_a_length_limit_is_proved(small):
    with pytest.raises(LimitError, match="No answer within 2 moves exists") as caught:
        small.solve("R U R", max_length=2)
    assert caught.value.best.length == 3


def test_bad_text_is_named(small):
    count = len(small.solved.colours)
    for text, cause in (
        ("R U Q", "'Q' is not a move"),
        (small.solved.colours[1:], f"{count} stickers, and this has {count - 1}"),
        (small.solved.facelets[1:], f"this has {count - 1}"),
        ("R U R' U R\nU R U' R U", "2 scrambles"),
        ("", "no puzzle here"),
    ):
        with pytest.raises(ParseError, match=cause):
            small.solve(text)


def test_the_svg_has_every_sticker_in_its_colour(small):
    state = scrambled(small, 1)[0]
    fills = [shape.get("fill") for shape in ElementTree.fromstring(state.svg()) if len(shape)]
    assert fills == [PAINT[colour] for colour in state.net().split()]


def test_the_commands(small, cli, tmp_path):
    def run(command, *arguments):
        return cli(small.command[0], command, *small.command[1:], *arguments)

    scrambles = run("scramble", "--count", 3, "--seed", 1).stdout.splitlines()
    net = run("show", scrambles[0]).stdout
    assert small.parse(net) == small.parse(scrambles[0])
    assert run("show", "R", "--svg").stdout.startswith("<svg")
    assert small.parse(net).apply(run("solve", net).stdout).is_solved
    assert run("check", net).stdout.endswith("is valid.\n")
    assert run("check", "B" + small.solved.colours[1:]).returncode == 1
    assert run("find", "R U", "--moves", "R U").stdout == "U' R'\n"

    (tmp_path / "in").write_text("\n".join([*scrambles, "Q"]))
    for _ in range(2):
        done = run(
            "solve", "--batch", tmp_path / "in", "--output", tmp_path / "out", "--threads", 1
        )
        records = list(map(json.loads, (tmp_path / "out").read_text().splitlines()))
        assert [record["status"] for record in records] == ["solved"] * 3 + ["invalid"]
        assert done.returncode == 2
    saved, other = (tmp_path / "out").read_text(), "skewb" if small is PYRAMINX else "pyraminx"
    refused = cli(other, "solve", "--batch", tmp_path / "in", "--output", tmp_path / "out")
    assert (refused.returncode, (tmp_path / "out").read_text()) == (2, saved)
    assert "other options" in refused.stderr


@pytest.mark.parametrize("options", [{}, {"bottom": "blue"}, {"left_handed": True}])
def test_the_2x2x2_has_the_beginners_method(options):
    for state in scrambled(TWO, 25):
        solution = cube.solve(state, method="beginner", **options)
        names = [stage.name for stage in solution.stages]
        assert names == [*(f"Bottom corner {n}" for n in "1234"), "Top face", "Top corners"]
        layer = state.apply(" ".join(stage.moves for stage in solution.stages[:4]))
        if any(stage.moves for stage in solution.stages[:4]):
            assert layer.colours[12:16] == ("B" if "bottom" in options else "W") * 4
        assert state.apply(solution.moves).is_solved
        assert not any("centre" in stage.note for stage in solution.stages)
    assert cube.solve("x y", size=2, method="beginner").moves == ""


def test_what_a_2x2x2_has_no_use_for_is_refused():
    for options, cause in (
        ({"method": "roux"}, "not for the 2x2x2"),
        ({"without": "R"}, "cube find"),
    ):
        with pytest.raises(ParseError, match=cause):
            cube.solve("R", size=2, **options)
    with pytest.raises(ParseError, match="for the 3x3x3"):
        cube.find("R", goal="oll", size=2)
    with pytest.raises(cube.IllegalCubeError):
        cube.solve("B" + TWO.solved.colours[1:])
    assert cube.solve("R2 U2 R2", size=2, method="optimal", all=True).solutions == (
        "R2 U2 R2",
        "U2 R2 U2",
    )


def test_a_2x2x2_reaches_a_goal_in_any_hold_in_as_few_turns_as_all_six_faces_need():
    one_face = "WWWW" + "*" * 20
    assert cube.solve("L", size=2, goal=one_face).length == 1
    chance = random.Random(0)
    for start, end in zip(scrambled(TWO, 8, 1), scrambled(TWO, 8, 2), strict=True):
        near = start.apply(" ".join(chance.sample("URFDLB", 4)))
        for goal in (near, one_face, end):
            solution = cube.solve(start, goal=goal)
            assert start.apply(solution.moves).matches(goal)
            if goal is not end:
                assert solution.length == cube.find(start, "U R F D L B x y z", goal).length


def test_a_goal_in_another_hold_is_named_where_no_move_turns_the_whole_puzzle():
    with pytest.raises(UnsolvableError, match="held another way"):
        skewb.solve("R", goal=skewb.Skewb.solved("YOGWRB"))


def test_a_state_too_near_solved_is_drawn_again(small, monkeypatch):
    near, far = (
        small.solved.notation.parse(each) for each in ("R U", str(next(small.scrambles(1))))
    )
    draws = iter([near.permutation, far.permutation])
    monkeypatch.setattr(StabiliserChain, "random_member", lambda *_: next(draws))
    assert len(next(small.scrambles())) == len(far)


def test_a_scramble_is_a_value_of_its_own_puzzle():
    scramble = pyraminx.scramble(1)
    assert pickle.loads(pickle.dumps(scramble)) == scramble
    assert pyraminx.Pyraminx().apply(scramble + scramble.inverse()).matches("solved")
    for state in (cube.Cube(), skewb.Skewb()):
        with pytest.raises(ParseError, match="for the Pyraminx"):
            state.apply(scramble)


def test_a_partly_painted_puzzle_of_another_scheme_is_solved_in_the_scheme_given(small):
    chance, usual = random.Random(0), small.solved.puzzle.scheme
    scheme = usual[:-2] + usual[-1] + usual[-2]
    for _ in range(5):
        state = small.parse("R U' R U R' U", scheme=scheme)
        hidden = chance.sample(state.puzzle.stickers, len(state.colours) // 3)
        partial_state = repainted(state, dict.fromkeys(hidden, "*"))
        end = partial_state.apply(small.solve(partial_state, scheme=scheme).moves)
        assert any(
            fits(state.puzzle.solved(hold), end.colours) for hold in state.puzzle.holds(scheme)
        )
        assert small.solve(partial_state).length <= 6


def test_a_short_text_that_is_no_scramble_names_its_move():
    with pytest.raises(ParseError, match="'r' is not a move"):
        skewb.solve("r R b y")


@pytest.mark.parametrize("kind", [pyraminx.Pyraminx, skewb.Skewb])
def test_a_puzzle_may_be_in_a_markdown_fence(kind):
    state = kind.parse("R U' L B")
    for text in ("R U' L B", state.colours, state.net()):
        assert kind.parse(f"```text\r\n{text}\r\n```\r\n") == state


PARSERS = [
    pyraminx.Pyraminx.parse,
    skewb.Skewb.parse,
    partial(cube.Cube.parse, size=2),
    partial(cube.Cube.parse, size=4),
]


@pytest.mark.parametrize("parse", PARSERS)
def test_the_columns_of_a_table_are_not_joined_into_one_scramble(parse):
    long = "R U' L B " * 5
    for row in ("R U L,L' U' R'", "R U L\tL' U' R'", "Ub, R U' L", f"{long}\tR U"):
        with pytest.raises(ParseError, match="another column"):
            parse(row)
    with pytest.raises(ParseError, match="2 scrambles in one row"):
        parse(f"{long},{long}")
    for typed in ("R U R' U', R U R' U'", "R,U,R',U',R,U,R',U'", "R U R' U'\tR U R' U',,"):
        assert parse(typed) == parse("[R,U]2")
    assert parse("R U,L' B", form="moves") == parse("R U L' B")


@pytest.mark.parametrize("parse", PARSERS)
def test_a_title_is_named_as_the_likely_fault(parse):
    with pytest.raises(ParseError, match=r"^Line 1, [^#]*title, start it with #\.$"):
        parse("My scramble\nR U'")
