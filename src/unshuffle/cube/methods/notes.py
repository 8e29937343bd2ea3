"""Writes out a way through a method as stages that a learner can follow."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from unshuffle.cube.algorithm import Algorithm, rotations
from unshuffle.cube.colours import COLOUR_NAMES
from unshuffle.cube.finder.cases import case_solved_by
from unshuffle.cube.geometry import FACES
from unshuffle.cube.methods.runner import Leg
from unshuffle.cube.methods.steps import Step
from unshuffle.cube.moves import Move
from unshuffle.cube.state import Cube
from unshuffle.solution import Stage

_FEWEST_ROTATIONS = {rotation.permutation: rotation for rotation in rotations()}
_OTHER_SIDE = {"left": "right", "right": "left"}


class Part(NamedTuple):
    """A named algorithm, or the moves between two."""

    moves: Algorithm
    name: str = ""


def stages_of(
    steps: Sequence[Step], legs: Sequence[Leg], cube: Cube, *, mirrored: bool
) -> Iterator[Stage]:
    """`mirrored` says that the legs solve the mirror image of `cube`."""
    owed = Algorithm()
    for step, leg in zip(steps, legs, strict=True):
        parts, owed = _parts_of(leg, owed)
        if mirrored:
            parts = [Part(part.moves.mirror(), _swap_sides(part.name)) for part in parts]
        moves = sum((part.moves for part in parts), Algorithm())
        colours = {face: COLOUR_NAMES[each] for face, each in zip(FACES, leg.scheme, strict=True)}
        aim = (_swap_sides(step.note) if mirrored else step.note).format(**colours)
        if moves:
            sentences = [_how_to_hold(cube, moves), aim, _what_to_do(step, parts)]
        else:
            sentences = [aim, "This is already done."]
        yield Stage(step.name, str(moves), " ".join(filter(None, sentences)))
        cube = cube.apply(moves)


def _parts_of(leg: Leg, owed: Algorithm) -> tuple[list[Part], Algorithm]:
    """A stage's moves, and its closing rotations, which wait for the next stage that turns."""
    parts, between = [], _FEWEST_ROTATIONS[(owed + leg.hold).permutation]
    for generator in leg.generators:
        before, turns, after = _split(generator.algorithm.moves)
        if generator.name:
            parts += [Part((between + before).simplify()), Part(turns, generator.name)]
            between = after
        else:
            between += turns
    before, turns, owed = _split(between.simplify().moves)
    parts.append(Part(before + turns))
    return [part for part in parts if part.moves], owed


def _split(moves: Sequence[Move]) -> tuple[Algorithm, Algorithm, Algorithm]:
    """The rotations before the first turn, the moves from there to the last turn, and the rest."""
    turns = [at for at, move in enumerate(moves) if not move.is_rotation]
    first, end = (turns[0], turns[-1] + 1) if turns else (0, 0)
    return (
        Algorithm(tuple(moves[:first])),
        Algorithm(tuple(moves[first:end])),
        Algorithm(tuple(moves[end:])),
    )


def _how_to_hold(cube: Cube, moves: Algorithm) -> str:
    rotation, _, _ = _split(moves.moves)
    if not rotation:
        return ""
    held = cube.apply(rotation).scheme
    top, front = (COLOUR_NAMES[held[FACES.index(face)]] for face in "UF")
    return f"Turn the whole cube ({rotation}) so that {top} is on top and {front} faces you."


def _what_to_do(step: Step, parts: list[Part]) -> str:
    named = [part for part in parts if part.name]
    if not named:
        return ""
    if step.cases:
        case = case_solved_by(step.cases, named[0].moves)
        if step.cases == "pll":
            return f"This is the {case.name} perm."
        return f"This is {case.name}{f' ({case.family})' if step.cases == 'oll' else ''}."
    # The rotations that open a stage have their own sentence.
    opening = len(_split([move for part in parts for move in part.moves])[0])
    parts = [parts[0]._replace(moves=Algorithm(parts[0].moves.moves[opening:])), *parts[1:]]
    phrases = [_phrase(part, len(list(run))) for part, run in groupby(parts) if part.moves]
    return f"Do {', then '.join(phrases)}."


def _phrase(part: Part, times: int) -> str:
    if not part.name:
        return str(part.moves)
    return f"the {part.name} ({part.moves}) " + {1: "once", 2: "twice"}.get(times, f"{times} times")


def _swap_sides(text: str) -> str:
    return re.sub(r"\b(left|right)\b", lambda side: _OTHER_SIDE[side[0]], text)
