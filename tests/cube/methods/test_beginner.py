"""The beginner's rules: every case by enumeration, and whole solves from the words alone."""

import random
import re
from collections import defaultdict
from itertools import pairwise, permutations, product

import pytest

from unshuffle import cube
from unshuffle.cube import Cube
from unshuffle.cube.methods import beginner, beginner_2x2x2
from unshuffle.cube.model.goals import TOP_CORNERS, TOP_EDGES
from unshuffle.cube.scrambling import random_cube
from unshuffle.parity import is_odd
from unshuffle.twisty.stages.rules import faces_of, fitting

METHODS = {3: beginner.METHOD, 2: beginner_2x2x2.METHOD}
DONE = None
LEADS_TO = {
    "cross": [{DONE}, {0}, {0}, {1}, {1, 2}],
    "bottom-corners": [{DONE}, {DONE}, {1}, {0, 1, 2}],
    "middle-edges": [{DONE}, {DONE}, {0, 1}],
    "top-cross": [{DONE}, {0}, {1}],
    "top-face": [{DONE, 0}, {0}, {0}],
    "top-corners": [{DONE}, {DONE, 0}, {1}],
    "top-edges": [{DONE}, {DONE}, {0, 1}],
}
"""For each rule, the numbers of those that may fit next, as its "you should see" promises."""
CASES = dict(zip(LEADS_TO, (4 * 23, 4 * 23, 4 * 15, 7, 26, 23, 11), strict=True))
MOST_STEPS = dict(zip(LEADS_TO, (3, 3, 2, 3, 3, 3, 2), strict=True))
LESSONS = {
    (size, spec.rule_set.key): spec for size, method in METHODS.items() for spec in method.stages
}


def placed(puzzle, pieces_at):
    homes = list(puzzle.stickers)
    for place, piece in pieces_at:
        for at, home in zip(place, piece, strict=True):
            homes[at] = home
    return bytes(homes)


def every_case(puzzle, spec):
    """Each with a sticker of the piece to follow. The rules look at no other, so those are home."""
    if spec.rule_set.any_piece:
        for piece, place in product(spec.rule_set.pieces, puzzle.around):
            piece = puzzle.around[piece[0]]
            if len(place) == len(piece) and place != piece and place[0] not in spec.kept:
                yield placed(puzzle, [(piece, place), (place, piece)]), piece[0]
        return
    is_edges = spec.rule_set.key in ("top-cross", "top-edges")
    names = (TOP_EDGES if is_edges else TOP_CORNERS).split()
    tops = [puzzle.around[puzzle.piece(name)[0]] for name in names]
    if len(spec.rule_set.pieces[0]) == 1:
        size = len(tops[0])
        twists = (each for each in product(range(size), repeat=4) if sum(each) % size == 0)
        orders = [
            [top[by:] + top[:by] for top, by in zip(tops, each, strict=True)] for each in twists
        ]
    else:
        legal = (each for each in permutations(range(4)) if not (is_edges and is_odd(each)))
        orders = [[tops[at] for at in each] for each in legal]
    for order in orders[1:]:
        yield placed(puzzle, zip(tops, order, strict=True)), None


@pytest.mark.parametrize(("size", "key"), LESSONS)
def test_one_rule_fits_every_case_and_they_end_and_keep_what_is_finished(size, key):
    spec, notation = LESSONS[size, key], METHODS[size].notation
    puzzle, rule_set = notation.puzzle, spec.rule_set
    solved, leads_to = puzzle.solved(puzzle.letters), defaultdict(set)

    def follow(homes, sticker, steps_left):
        """In every hold that a person might choose. Gives the number of the rule that fits."""
        if homes[sticker] == sticker if sticker else len(rule_set.finished(puzzle, homes)) == 4:
            return DONE
        assert steps_left
        wanted = puzzle.around[sticker] if sticker else puzzle.stickers
        ways = list(fitting(notation, rule_set, homes, puzzle.scheme, wanted))
        [number] = {rule_set.rules.index(way.rule) for way in ways}
        for way in ways:
            after = way.homes_after
            finished = rule_set.finished(puzzle, way.homes) if sticker else ()
            assert all(
                faces_of(puzzle, after)[at] == solved[at] for at in spec.kept.union(*finished)
            )
            chosen = sticker and way.homes[way.rule.stickers[0]]
            leads_to[number].add(follow(after, chosen, steps_left - 1))
        return number

    cases = list(every_case(puzzle, spec))
    assert len(cases) == CASES[key]
    assert DONE not in {follow(homes, sticker, MOST_STEPS[key]) for homes, sticker in cases}
    assert leads_to == dict(enumerate(LEADS_TO[key]))


@pytest.mark.parametrize(("size", "key"), LESSONS)
def test_a_rule_looks_only_at_the_pieces_that_were_enumerated(size, key):
    rule_set, puzzle = LESSONS[size, key].rule_set, METHODS[size].notation.puzzle
    whole = {at for piece in rule_set.pieces for at in puzzle.around[piece[0]]}
    for rule in rule_set.rules:
        places = re.findall(r"(\w+)=", " ".join(rule.patterns))
        seen = {at for place in places for at in puzzle.piece(place)}
        assert seen <= (set(rule.stickers) if rule_set.any_piece else whole)


def test_the_top_never_turns_twice_running():
    """A hold may turn the top, so it must not come next to a sequence's own top turn."""
    sequences = set()
    for spec in beginner.METHOD.stages:
        for rule in spec.rule_set.rules:
            letters = [move.letter for move in rule.moves]
            assert letters[-1:] != ["U"]
            assert not (rule.turns_top and letters[:1] == ["U"])
            sequences |= {str(rule.moves)} if rule.name else set()
    assert len(sequences) == 9
    # The one rule that ends on a top turn ends its stage, and the last stage never starts with one.
    last = beginner.METHOD.stages[-1].rule_set.rules
    assert not any(rule.turns_top or str(rule.moves).startswith("U") for rule in last)


WORDS = {
    "top to the left": "U",
    "top to the right": "U'",
    "top twice": "U2",
    "back twice": "B2",
    "right side up": "R",
    "right side down": "R'",
    "right side twice": "R2",
    "left side up": "L'",
    "left side down": "L",
    "left side twice": "L2",
    "front clockwise": "F",
    "front anticlockwise": "F'",
    "front twice": "F2",
}
WAYS = {
    "to the left": "y",
    "to the right": "y'",
    "away from you": "x",
    "toward you": "x'",
    "clockwise": "z",
    "anticlockwise": "z'",
}
SIDES = {"front": "F", "back": "B", "left": "L", "right": "R"}


def as_a_reader_turns(state, note):
    """The moves of someone who knows no notation, and does only what the note says."""
    piece, known, moves = state.puzzle.piece, {}, []

    def colours(place, after=""):
        return [state.apply(" ".join([*moves, after])).colours[at] for at in piece(place)]

    def turn_the_top_until(is_there):
        [turn] = filter(is_there, ("", "U", "U2", "U'"))
        moves.extend(turn.split())

    for sentence in note.split(". "):
        if found := re.match(r"Turn the whole cube (a|two) quarter turns? ([\w ]+)", sentence):
            moves.append(WAYS[found[2]] + "2" * (found[1] == "two"))
            if centre := re.search(r"the (\w)\w+ centre (faces you|is underneath)", sentence):
                assert colours("F" if "you" in centre[2] else "D") == [centre[1].upper()]
        elif found := re.match(r"Find the (.*?) (edge|corner)", sentence):
            wanted = {name[0].upper() for name in re.split(", | and ", found[1])}
        elif found := re.search(r"until the \w+ is (at the ([\w ]+)|above it)", sentence):
            sides = found[2] or re.search(r"front \w+", sentence)[0]
            place = "U" + "".join(SIDES[side] for side in sides.split())
            turn_the_top_until(lambda turn, at=place, its=wanted: set(colours(at, turn)) == its)
        elif "until they match the layer below" in sentence:
            turn_the_top_until(lambda turn: colours("FUR", turn)[0] == colours("FDR")[0])
        elif found := re.match(r"(?:Do the ([\w ]+), in|Make \w+) quarter turns?: (.*)", sentence):
            known[found[1]] = [WORDS[each] for each in found[2].removesuffix(".").split(", ")]
            moves += known[found[1]]
        elif found := re.match(r"Do the ([\w ]+) again", sentence):
            moves += known[found[1]]
    return " ".join(moves)


@pytest.mark.parametrize("size", METHODS)
@pytest.mark.parametrize("left_handed", [False, True])
def test_the_notes_alone_give_the_moves_and_no_layer_turns_twice_running(size, left_handed):
    chance = random.Random(size)
    for bottom in ["any", *"WYROGB" * 2]:
        scramble = " ".join(chance.choices("RUFDLBxy", k=60))
        state = Cube.solved(size=size).apply(scramble)
        solution = cube.solve(state, method="beginner", bottom=bottom, left_handed=left_handed)
        assert all(one[0] != other[0] for one, other in pairwise(solution.moves.split()))
        for stage in solution.stages:
            assert not re.search(r"U\S? [xyz]|[xyz]\S?$", stage.moves)
            assert not re.search(r"\b[URFDLBxyz]['2]?\b", stage.note)
            assert as_a_reader_turns(state, stage.note) == stage.moves
            state = state.apply(stage.moves)
        assert state.is_solved


@pytest.mark.parametrize("left_handed", [False, True])
def test_a_step_marks_its_piece_and_warns_just_when_finished_pieces_move(left_handed):
    state, warned = random_cube(random.Random(5)), set()
    for stage in cube.solve(state, method="beginner", left_handed=left_handed).stages:
        for step in stage.steps:
            held = state.apply(step.moves.removesuffix(step.sequence))
            assert held.matches(step.pattern)
            if found := re.match(r"Find the (.*?) (edge|corner)", step.look):
                named = {name[0].upper() for name in re.split(", | and ", found[1])}
                assert {step.pattern[at] for at in step.stickers} == named
                assert step.pattern.count("Y") == 1
            if stage.lesson != "cross":
                assert bool(step.warning) == bool(step.sequence)
            warned.add(bool(step.warning))
            state = state.apply(step.moves)
    assert warned == {True, False}


def test_any_colour_is_the_shortest_of_the_six():
    state = random_cube(random.Random(1))
    lengths = [cube.solve(state, method="beginner", bottom=each).length for each in "WYROGB"]
    assert cube.solve(state, method="beginner", bottom="any").length == min(lengths) < max(lengths)
