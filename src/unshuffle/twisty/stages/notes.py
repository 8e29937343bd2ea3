"""Writes out a method's solution as stages that a learner can follow."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, reduce
from itertools import groupby
from typing import NamedTuple

from unshuffle.messages import _, sentences
from unshuffle.solution import Stage
from unshuffle.twisty.colours import COLOUR_NAMES
from unshuffle.twisty.moves import Algorithm
from unshuffle.twisty.notation import Notation
from unshuffle.twisty.stages.runner import SolvedStage
from unshuffle.twisty.stages.specs import Method, NamedCase, StageSpec
from unshuffle.twisty.words import WITH_ARTICLE

HowToHold = Callable[[Algorithm, str, str], str]
"""Words a stage's opening rotations, from them, the colours after them and the bottom colour."""

_SIDES = {"left": _("left"), "right": _("right")}
_MIRRORED_SIDES = {"left": _SIDES["right"], "right": _SIDES["left"]}


class Part(NamedTuple):
    """A named algorithm, or the moves between two."""

    moves: Algorithm
    name: str = ""


def stages_of(
    method: Method,
    solved: Sequence[SolvedStage],
    colours: str,
    how_to_hold: HowToHold,
    *,
    mirror: bytes | None,
) -> Iterator[Stage]:
    """With a `mirror`, the stages solve the mirror image of `colours`."""
    notation = method.notation
    pending, sides = notation.algorithm(), _MIRRORED_SIDES if mirror else _SIDES
    down = notation.puzzle.letters.index("D")
    for listed, stage in zip(method.stages, solved, strict=True):
        parts, pending = _parts_of(notation, stage, pending)
        if mirror:
            parts = [_mirrored(notation, part, mirror) for part in parts]
        moves = sum((part.moves for part in parts), notation.algorithm())
        if case := _case_of(stage.spec, parts):
            moves, action = moves.simplify(), case.sentence
        else:
            action = _what_to_do(parts, moves, sides) if moves else _("This is already done.")
        aim, rotation = _aim(stage.spec, stage.scheme, is_mirrored=bool(mirror)), _split(moves)[0]
        # The app drops this sentence once the puzzle is held so, and expects it first.
        held = rotation.applied_to(colours)
        hold = how_to_hold(rotation, held, stage.scheme[down]) if rotation else None
        name = case.name if case else None
        yield Stage(listed.name, str(moves), sentences(hold, aim, action), name)
        colours = moves.applied_to(colours)


def _case_of(spec: StageSpec, parts: list[Part]) -> NamedCase | None:
    at = next((at for at, part in enumerate(parts) if part.name), None)
    if at is None or not spec.case_solved_by:
        return None
    before = [move for part in parts[:at] for move in part.moves if not move.is_rotation]
    while before and before[-1].letter == "U":
        before.pop()
    algorithm = parts[at].moves
    return spec.case_solved_by(algorithm, Algorithm(algorithm.puzzle, tuple(before)))


@lru_cache(maxsize=4096)
def _aim(spec: StageSpec, scheme: str, *, is_mirrored: bool) -> str:
    names = dict(_MIRRORED_SIDES if is_mirrored else _SIDES)
    for face, colour in zip(spec.goal.puzzle.letters, scheme, strict=True):
        names[face], names[f"a_{face}"] = COLOUR_NAMES[colour], WITH_ARTICLE[colour]
    return spec.note.format(**names)


def _parts_of(
    notation: Notation, stage: SolvedStage, pending: Algorithm
) -> tuple[list[Part], Algorithm]:
    """A stage's moves, and its closing rotations, which wait for the next stage that turns."""
    parts, between = [], notation.holds[(pending + stage.hold).permutation]
    for generator in stage.generators:
        if generator.name and stage.spec.case_solved_by:
            parts += [Part(between.simplify()), Part(generator.algorithm, generator.name)]
            between = notation.algorithm()
        elif generator.name:
            before, turns, after = _split(generator.algorithm)
            parts += [Part((between + before).simplify()), Part(turns, generator.name)]
            between = after
        else:
            between += generator.algorithm
    before, turns, pending = _split(between.simplify())
    parts.append(Part(before + turns))
    return [part for part in parts if part.moves], pending


def _mirrored(notation: Notation, part: Part, mirror: bytes) -> Part:
    moves = notation.algorithm(notation.seen_from(move, mirror) for move in part.moves)
    return Part(moves, part.name)


def _split(algorithm: Algorithm) -> tuple[Algorithm, Algorithm, Algorithm]:
    """The rotations before the first turn, the moves from there to the last turn, and the rest."""
    puzzle, moves = algorithm.puzzle, algorithm.moves
    turns = [at for at, move in enumerate(moves) if not move.is_rotation]
    first, end = (turns[0], turns[-1] + 1) if turns else (0, 0)
    return (
        Algorithm(puzzle, moves[:first]),
        Algorithm(puzzle, moves[first:end]),
        Algorithm(puzzle, moves[end:]),
    )


def _what_to_do(parts: list[Part], moves: Algorithm, sides: dict[str, str]) -> str:
    if not any(part.name for part in parts):
        return ""
    # The rotations that open a stage have their own sentence.
    after_opening = parts[0].moves.moves[len(_split(moves)[0]) :]
    parts = [parts[0]._replace(moves=Algorithm(moves.puzzle, after_opening)), *parts[1:]]
    phrases = (_phrase(part, len(list(run)), sides) for part, run in groupby(parts) if part.moves)
    return _("Do {steps}.", steps=reduce(_then, phrases))


def _then(first: str, second: str) -> str:
    return _("{first}, then {second}", first=first, second=second)


def _phrase(part: Part, times: int, sides: dict[str, str]) -> str:
    if not part.name:
        return str(part.moves)
    if times == 1:
        phrase = _("the {name} ({moves}) once")
    elif times == 2:
        phrase = _("the {name} ({moves}) twice")
    else:
        phrase = _("the {name} ({moves}) {times} times")
    return phrase.format(name=part.name.format(**sides), moves=str(part.moves), times=times)
