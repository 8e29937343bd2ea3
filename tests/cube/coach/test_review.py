"""Splitting a solve, and the better ways, judged on the cube's stickers alone."""

import json
import pickle
from itertools import product
from pathlib import Path

import pytest

from unshuffle import cube
from unshuffle.cube import Algorithm, Cube
from unshuffle.cube.algorithm import rotations
from unshuffle.cube.coach.review.splitting import split
from unshuffle.cube.model import goals
from unshuffle.cube.model.notation import NOTATION
from unshuffle.messages import message_in, translate

EXAMPLE = (Path(__file__).parents[3] / "examples/solve.txt").read_text()
SCRAMBLE, _, *LINES = (line.partition(" //")[0] for line in EXAMPLE.splitlines())
SUNE, T_PERM = "R U R' U R U2 R'", "R U R' U' R' F R2 U' R' U' R U R' F'"
PAIRS = ["R U R'", "L' U' L", "R' U' R", "L U L'"]
ROUX = ["F D2 B'", "r U R' U2 R U' r'", SUNE, "M' U M U2 M2 U'"]


def reviewed(*stages, unmade="", **options):
    """Of the cube that these moves solve, once `unmade` has followed them."""
    moves = Algorithm.parse(" ".join(stages))
    return cube.review((moves + unmade).inverse(), moves, **options)


def moves_of(found):
    return [stage.moves for stage in found.stages]


def stages_done(state, method, bottom):
    """The most stages that are done on this colour, in any hold."""

    def has(mask, held):
        sides = [held.colours[next(iter(goals.pieces(face)))] for face in "URFDLB"]
        if method == "roux":  # the block itself tells the colours round the middle slice
            down, front, back = (held.colours[goals.geometry.piece(it)[0]] for it in EDGES)
            sides = [OPPOSITE[down], sides[1], front, down, sides[4], back]
            if "".join(sides) not in SCHEMES:
                return False
        return sides[3] == bottom[0].upper() and all(
            held.colours[at] == sides[at // 9] for at in mask
        )

    def done(held):
        if method == "roux":
            corners = any(has(goals.CMLL, held.apply(auf)) for auf in ("U", "U2", "U'", "U U'"))
            return has(goals.FIRST_BLOCK, held) + has(goals.SECOND_BLOCK, held) + corners
        pairs = sum(has(goals.CROSS | pair, held) for pair in goals.PAIRS.values())
        return has(goals.CROSS, held) + pairs + has(goals.OLL, held)

    return max(done(state.apply(rotation)) for rotation in rotations()) + state.is_solved


EDGES = ("DL", "FL", "BL")
OPPOSITE = dict(zip("WYROGB", "YWORBG", strict=True))
SCHEMES = {Cube().apply(rotation).scheme for rotation in rotations()}


def check_ways(found):
    """Returns how many better ways there are."""
    state = Cube.parse(found.scramble)
    for number, stage in enumerate(found.stages, 1):
        after = state.apply(stage.moves)
        for way in stage.better:
            reached = stages_done(state.apply(way.moves), found.method, found.bottom)
            assert reached >= max(number, stages_done(after, found.method, found.bottom)), way
            assert way.length == Algorithm.parse(way.moves).length()
            assert (way.length, way.ergonomics) < (stage.length, stage.ergonomics)
        state = after
    return sum(len(stage.better) for stage in found.stages)


def test_a_solve_is_split_and_named_and_its_two_look_oll_is_the_first_advice():
    found = cube.review(EXAMPLE)
    assert (found.solves, found.method, found.bottom, found.length) == (True, "cfop", "white", 57)
    assert moves_of(found) == LINES
    cases = [None, "F2L 2", "F2L 4", "F2L 5", "F2L 9", "OLL 19", "Ub"]
    assert [stage.case for stage in found.stages] == cases
    assert "by way of OLL 35" in found.stages[5].note
    assert check_ways(found)
    assert (found.advice[0].stage, found.advice[0].saves) == ("OLL", 4)
    assert "Learn OLL 19 in one look" in found.advice[0].message
    copy = pickle.loads(pickle.dumps(found))
    assert copy == found
    assert "白クロス" in translate(message_in(copy, "note"), "ja")
    assert moves_of(cube.review(SCRAMBLE, str(found))) == LINES


@pytest.mark.parametrize(
    ("method", "style", "mirrored"), [*product(("cfop", "roux"), ("short", "human"), (False, True))]
)
def test_our_own_solves_are_split_as_they_were_made(method, style, mirrored):
    start = Cube.parse(f"{SCRAMBLE} {'z y' if mirrored else 'B2 x'}")
    made = cube.solve(start, method=method, style=style, left_handed=mirrored)
    found = cube.review(start, made.moves)
    assert (found.method, found.moves, found.length) == (method, made.moves, made.length)
    names = [stage.name for stage in cube.solve(start, method=method).stages]
    assert [stage.name for stage in found.stages] == names
    ours = {stage.name: stage for stage in found.stages}
    for stage in made.stages:
        if stage.name in ("Cross", "First block", "OLL", "PLL", "CMLL"):
            assert ours[stage.name].length == Algorithm.parse(stage.moves).length()
            assert ours[stage.name].case == stage.case
    check_ways(found)


@pytest.mark.parametrize("hold", ["", "z", "x' y", "y2"])
@pytest.mark.parametrize("stages", [["F2 R D'", *PAIRS, SUNE, T_PERM], ROUX], ids=["cfop", "roux"])
def test_every_wasteful_stage_gets_a_better_way_in_any_hold(stages, hold):
    turn = NOTATION.parse(hold).permutation
    wasteful = (NOTATION.parse(f"U B B' U' {each}") for each in stages)
    seen = [" ".join(str(NOTATION.seen_from(move, turn)) for move in each) for each in wasteful]
    found = reviewed(*seen)
    assert moves_of(found) == seen
    assert all(stage.better[0].length <= stage.length - 4 for stage in found.stages)
    check_ways(found)
    assert len(found.advice) == 3


def test_the_user_s_own_algorithm_is_suggested_in_place_of_the_stock_one(cli, tmp_path):
    own, made = "R2 U R2 U' R2 U' D R2 U' R2 U R2 D'", f"B B' {T_PERM}"
    assert not any(own in way.moves for way in reviewed(made).stages[6].better)
    (path := tmp_path / "mine.txt").write_text(f"T: {own}")
    found = reviewed(made, algs=path)
    assert own in found.stages[6].better[0].moves
    check_ways(found)
    path.write_text(f"Y: {own}")
    done = cli("cube", "review", T_PERM, T_PERM, "--algs", path)
    assert (done.returncode, "It solves T" in done.stderr) == (2, True)


def test_an_x_cross_and_skips_have_no_moves_and_rotations_go_with_what_follows():
    found = reviewed("z2 F2 R U R' D2 B2", "y", *PAIRS[1:], "y2", T_PERM, "x")
    assert moves_of(found)[1::4] == ["", ""]
    assert moves_of(found)[6] == f"y2 {T_PERM} x"
    assert all(stage.finished for stage in found.stages)
    assert "x-cross, with 1 pair" in found.stages[0].note
    assert moves_of(reviewed(PAIRS[0], SUNE, "y"))[4:] == [PAIRS[0], f"{SUNE} y", ""]


def test_a_pseudo_cross_ends_where_it_is_built_and_takes_a_turn_that_aligns_it_at_once():
    late = reviewed("F2 R B", "R U R' D", *PAIRS[1:], SUNE)
    assert late.stages[0].moves == "F2 R B"
    assert "pseudo-cross" in late.stages[0].note
    assert reviewed("F2 R B U D", *PAIRS, SUNE).stages[0].moves == "F2 R B U D"
    to_the_end = reviewed("F2 R B", *PAIRS, "U B B' U'", SUNE, T_PERM, "D")
    assert moves_of(to_the_end)[1:5] == PAIRS
    assert [stage.case for stage in to_the_end.stages[5:]] == ["OLL 27", "T"]
    assert to_the_end.stages[5].better
    check_ways(to_the_end)


def test_a_half_turn_that_two_stages_share_ends_the_first():
    found = reviewed("F2 L D'", *PAIRS[1:], "R U' R2", "U' R U' R' U2 R B B'", T_PERM)
    assert moves_of(found)[4:6] == ["R U' R2", "U' R U' R' U2 R"]
    assert found.stages[5].case == "OLL 26"
    check_ways(found)


def test_roux_s_blocks_are_judged_without_the_middle_centres_and_for_either_hand():
    assert Cube().apply(Algorithm.parse(ROUX[3]).inverse()).scheme != Cube().scheme
    left_handed = [str(Algorithm.parse(f"U2 B B' U2 {each}").mirror()) for each in ROUX]
    found = reviewed(*left_handed)
    assert (found.method, moves_of(found)) == ("roux", left_handed)
    assert not set("Rrxyz") & set("".join(way.moves for way in found.stages[1].better))
    assert check_ways(found)


def test_a_cross_on_the_side_of_a_first_block_is_not_cfop():
    blocks = ["F D2 B'", "U R U' R' U R2 U' R U R'", SUNE, "M2 U2 M' U2 M'"]
    moves = NOTATION.parse(" ".join(blocks))
    assert split(moves.inverse().permutation, moves, "cfop").stages[0].end.at < len(moves) - 10
    assert reviewed(*blocks).method == "roux"
    assert reviewed(*blocks, method="cfop").method == "cfop"


def test_moves_that_stop_short_keep_their_stages_and_are_told_how_to_go_on():
    found = reviewed("F2 R D'", *PAIRS, "R U", unmade=f"R' U R U2 R' {T_PERM}")
    assert not found.solves
    assert moves_of(found) == ["F2 R D'", *PAIRS, "R U", ""]
    assert [stage.finished for stage in found.stages] == [True] * 5 + [False] * 2
    assert (found.stages[5].case, found.stages[5].better) == ("OLL 27", ())
    assert f"{SUNE} does it" in found.stages[5].note
    nowhere = cube.review(SCRAMBLE, "x R U")
    assert (nowhere.bottom, nowhere.stages[0].moves, nowhere.advice) == (None, "x R U", ())
    assert not cube.review("R U R'", "R U' R' F").solves
    assert cube.review("R U R'", "R U' R' U").stages[6].note == "This stage is not finished."


@pytest.mark.parametrize(
    ("right", "typed", "told"),
    [
        ("y U2 R U R'", "y U2 R U' R'", "if move 18 were U and not U'"),
        ("y U2 R U R'", "U2 R U R'", "with y before move 15"),
        ("y U2 R U R'", "y U2 R F U R'", "without move 18, F"),
    ],
)
def test_one_slip_is_found(right, typed, told):
    assert told in cube.review(EXAMPLE.replace(right, typed)).note


def test_a_solve_by_no_method_and_moves_that_do_nothing_are_told_as_that():
    assert "another method" in cube.review(SCRAMBLE, Algorithm.parse(SCRAMBLE).inverse()).note
    assert "leave them out" in reviewed(SUNE, "U U'").advice[0].message


def timed(moves, pauses=()):
    """As a smart cube reports them: quarter turns of faces, which its centres name."""
    hold, now, turns = NOTATION.algorithm(), 0, []
    splits = {"M": ("R L'", "x'"), "r": ("L", "x"), "x": ("", "x"), "y": ("", "y"), "z": ("", "z")}
    for at, move in enumerate(NOTATION.parse(moves)):
        faces, rotation = splits.get(move.letter, (move.letter, ""))
        now += dict(pauses).get(at, 0)
        for _quarter in range(2 if move.amount == 2 else 1):
            for face in NOTATION.parse(faces):
                turn = face.inverse() if move.amount == 3 else face
                turns.append(f"{NOTATION.seen_from(turn, hold.inverse().permutation)}@{now}")
            now += 200 * bool(faces)
        hold += NOTATION.parse(f"{rotation} " * move.amount)
    return " ".join(turns)


def test_a_smart_cube_s_turns_are_kept_as_recorded_and_show_their_pauses():
    solution = " ".join(LINES)
    turns = timed(solution, {len(" ".join(LINES[:5]).split()): 3000})
    found = cube.review(SCRAMBLE, turns)
    assert found.moves == str(Algorithm.parse(turns))
    oll = found.stages[5]
    assert (oll.case, oll.recognition) == ("OLL 19", 3.2)
    assert [(each.before, each.seconds) for it in found.stages for each in it.pauses] == [(0, 3.2)]
    assert sum(stage.seconds for stage in found.stages) == pytest.approx(found.seconds)
    assert found.seconds == int(turns.rpartition("@")[2]) / 1000
    assert found.advice[0].message == "OLL: you paused for 3.2 s. Practise recognising OLL 19."
    check_ways(found)
    h_perm = "M2 U M2 U2 M2 U M2"
    assert not cube.review(h_perm, timed(h_perm)).advice, "M2 is no saving on R L' R L'"


def test_tidy_gives_back_half_turns_slices_and_wide_moves():
    found = cube.review(SCRAMBLE, timed(" ".join(LINES)), tidy=True)
    assert [stage.length for stage in found.stages] == [6, 7, 4, 7, 8, 16, 9]
    assert found.stages[6].moves.endswith(LINES[6])
    start = Algorithm.parse(" ".join(ROUX)).inverse()
    roux = cube.review(start, timed(" ".join(ROUX)), tidy=True)
    assert (roux.solves, moves_of(roux)) == (True, ROUX)
    assert moves_of(cube.review(EXAMPLE, tidy=True)) == LINES
    turns = (f"{move}@{300 * at}" for at, move in enumerate(SUNE.replace("U2", "U U").split()))
    slow = cube.review(Algorithm.parse(SUNE).inverse(), " ".join(turns), tidy=True)
    assert (slow.moves, slow.seconds) == (SUNE, 2.1)
    assert not any(stage.pauses for stage in slow.stages), "A half turn takes two turns' time."


def test_published_solves(data):
    solves = list(map(json.loads, (data / "cube/solves.jsonl").read_text().splitlines()))
    right, near = [], []
    for solve in solves:
        start, moves = (NOTATION.parse(solve[part]) for part in ("scramble", "moves"))
        found = split(start.permutation, moves)
        assert sum((stage.moves for stage in found.stages), NOTATION.algorithm()) == moves
        right.append(found.viewpoint.method == solve["method"])
        if (expected := solve["last_layer_starts_after"]) is not None:
            length = sum(stage.moves.length() for stage in found.stages[:-2])
            near.append(abs(length - expected) <= 2)
    assert sum(right) >= 0.95 * len(right)
    assert sum(near) >= 0.9 * len(near)
    for solve in solves[::6]:
        check_ways(cube.review(solve["scramble"], solve["moves"]))
