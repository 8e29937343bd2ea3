"""Writes out a method's solution as stages that a learner can follow."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from unshuffle.messages import _, sentences
from unshuffle.solution import Stage
from unshuffle.twisty.moves import Algorithm, Move
from unshuffle.twisty.notation import Notation
from unshuffle.twisty.stages.rules import RuleSpec
from unshuffle.twisty.stages.runner import SolvedStage
from unshuffle.twisty.stages.specs import Method, NamedCase, StageSpec, placeholders
from unshuffle.twisty.stages.steps import Wording

HowToHold = Callable[[Algorithm, str, str], str]
"""Words a stage's opening rotations, from them, the colours after them and the bottom colour."""


class Part(NamedTuple):
    """Some of a stage's moves. If they are an algorithm, `whole` has its closing rotation too."""

    moves: Algorithm
    whole: Algorithm | None = None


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
    pending, wording = notation.algorithm(), Wording(method, mirror)
    down = notation.puzzle.letters.index("D")
    for listed, stage in zip(method.stages, solved, strict=True):
        if isinstance(stage.spec, RuleSpec):
            told = wording.stage(stage.spec, stage, pending + stage.hold)
            pending = notation.algorithm() if told.moves else pending + stage.hold
            colours = notation.parse(told.moves).applied_to(colours)
            yield told
            continue
        parts, pending = _parts_of(notation, stage, pending)
        if mirror:
            parts = [_mirrored(notation, part, mirror) for part in parts]
        moves = sum((part.moves for part in parts), notation.algorithm())
        if case := _case_of(stage.spec, parts):
            moves, action = moves.simplify(), case.sentence
        else:
            action = "" if moves else _("This is already done.")
        aim, rotation = _aim(stage.spec, stage.scheme, is_mirrored=bool(mirror)), _split(moves)[0]
        # The app drops this sentence once the puzzle is held so, and expects it first.
        held = rotation.applied_to(colours)
        hold = how_to_hold(rotation, held, stage.scheme[down]) if rotation else None
        name = case.name if case else None
        yield Stage(listed.name, str(moves), sentences(hold, aim, action), name)
        colours = moves.applied_to(colours)


def _case_of(spec: StageSpec, parts: list[Part]) -> NamedCase | None:
    setup: list[Move] = []
    for moves, whole in parts:
        if whole and spec.case_solved_by:
            while setup and setup[-1].letter == "U":
                setup.pop()
            return spec.case_solved_by(whole, Algorithm(whole.puzzle, tuple(setup)))
        setup += (move for move in moves if not move.is_rotation)
    return None


@lru_cache(maxsize=4096)
def _aim(spec: StageSpec, scheme: str, *, is_mirrored: bool) -> str:
    return spec.note.format(**placeholders(spec.goal.puzzle, scheme, is_mirrored))


def _parts_of(
    notation: Notation, stage: SolvedStage, pending: Algorithm
) -> tuple[list[Part], Algorithm]:
    """A stage's moves, and its closing rotations, which wait for the next stage that turns."""
    parts, between = [], notation.holds[(pending + stage.hold).permutation]
    for generator in stage.generators:
        if generator.name:
            opening, turns, closing = _split(whole := generator.algorithm)
            # An algorithm that tilts the puzzle also stands it up again, but a y can wait.
            can_wait = all(move.letter == "y" for move in closing)
            parts += [Part(between.simplify()), Part(opening + turns if can_wait else whole, whole)]
            between = closing if can_wait else notation.algorithm()
        else:
            between += generator.algorithm
    before, turns, pending = _split(between.simplify())
    parts.append(Part(before + turns))
    return [part for part in parts if part.moves], pending


def _mirrored(notation: Notation, part: Part, mirror: bytes) -> Part:
    whole = part.whole and notation.all_seen_from(part.whole, mirror)
    return Part(notation.all_seen_from(part.moves, mirror), whole)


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
