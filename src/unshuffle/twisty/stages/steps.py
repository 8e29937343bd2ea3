"""Puts the rules that a stage followed into words that need no notation."""

from dataclasses import dataclass
from functools import cache, lru_cache

from unshuffle.messages import PlainFields, _, message_in, sentences, series
from unshuffle.solution import Record, Stage
from unshuffle.twisty.colours import ANY, COLOURS
from unshuffle.twisty.moves import Algorithm
from unshuffle.twisty.permutations import identity, permute
from unshuffle.twisty.puzzle import Puzzle
from unshuffle.twisty.stages.rules import AppliedRule, Rule, RuleSpec
from unshuffle.twisty.stages.runner import SolvedStage
from unshuffle.twisty.stages.specs import Method, placeholders
from unshuffle.twisty.words import colour_list, piece_kind


@dataclass(frozen=True)
class Step(PlainFields):
    """One use of a rule: what to `look` for, how to `hold` it, what to `do`, what you then `see`.

    `moves` turn the whole puzzle, as `turn` says, then its top layer, and end with `sequence`.
    `pattern` is the puzzle just before that sequence, with `*` for what doesn't matter yet, and
    `stickers` are the pieces in question there. `name` is the sequence's, if it has one.
    """

    moves: str
    sequence: str
    name: str
    turn: str
    look: str
    hold: str
    do: str
    see: str
    warning: str
    pattern: str
    stickers: tuple[int, ...]

    def to_dict(self) -> Record:
        """The step as `--json` prints it."""
        return vars(self) | {"stickers": list(self.stickers)}

    def _told(self, fields: str = "turn look hold warning do see") -> str:
        return sentences(*(message_in(self, field) for field in fields.split()))


@dataclass(frozen=True)
class RuleStage(Stage):
    """A stage solved by the rules of a `lesson`, which has an `aim`. Its note tells `steps`."""

    lesson: str = ""
    aim: str = ""
    steps: tuple[Step, ...] = ()

    def _to_record(self) -> Record:
        return vars(self) | {"steps": [step.to_dict() for step in self.steps]}


class Wording:
    """The words of a method's rules. With a `mirror`, they were followed in the mirror image."""

    def __init__(self, method: Method, mirror: bytes | None) -> None:
        self._method, self._puzzle = method, method.notation.puzzle
        self._is_mirrored = bool(mirror)
        self._mirror = mirror or identity(len(self._puzzle.stickers))
        self._has_centres = bool(self._puzzle.piece("F"))
        self._named: set[str] = set()

    def filled(self, template: str, scheme: str) -> str:
        return template.format(**placeholders(self._puzzle, scheme, self._is_mirrored))

    def stage(self, spec: RuleSpec, solved: SolvedStage, opening: Algorithm) -> RuleStage:
        """`opening` puts the bottom colour down. It waits for the first stage that has a step."""
        steps = []
        for applied in solved.rules:
            steps.append(self.step(spec, applied, opening))
            opening = self._method.notation.algorithm()
        aim = self.filled(spec.rule_set.aim, solved.scheme)
        if steps:
            note = _note(steps)
        elif spec.rule_set.any_piece:
            finished = spec.rule_set.finished(self._puzzle, solved.homes)
            names = (_piece_with(self._puzzle, piece[0], solved.scheme) for piece in finished)
            piece = next(name for name in names if name not in self._named)
            self._named.add(piece)
            note = sentences(aim, _("This is already done for {piece}.", piece=piece))
        else:
            note = sentences(aim, _("This is already done."))
        moves = " ".join(step.moves for step in steps)
        return RuleStage(spec.name, moves, note, None, spec.rule_set.key, aim, tuple(steps))

    def step(self, spec: RuleSpec, applied: AppliedRule, opening: Algorithm | None) -> Step:
        """With no `opening`, this is the rule as a lesson gives it: for any piece, in any hold."""
        puzzle, rule_set, rule = self._puzzle, spec.rule_set, applied.rule
        sides_swap = rule.is_mirrored != self._is_mirrored
        finished, piece = spec.kept, rule_set.any_piece
        if piece and opening is not None:
            finished = finished.union(*rule_set.finished(puzzle, applied.homes))
            piece = _piece_with(puzzle, applied.homes[rule.stickers[0]], applied.scheme)
            self._named.add(piece)
        elif piece:
            piece = self.filled(piece, applied.scheme)
        chosen = [applied.homes[at] for at in rule.stickers]
        matter = finished.union(*([chosen] if piece else rule_set.pieces))
        scheme, per_face = applied.scheme, puzzle.per_face
        pattern = "".join([scheme[at // per_face] if at in matter else ANY for at in applied.homes])
        sequence = self._seen(rule.moves)
        moves, turn = sequence, ""
        if opening is not None:
            moves = self._seen(opening + applied.rotation + applied.top_turn) + sequence
            turn = self._turning(spec, applied, opening)
        return Step(
            moves=str(moves),
            turn=turn,
            warning="" if finished.isdisjoint(_moved_by(rule)) else rule_set.warning,
            pattern=permute(pattern, self._mirror),
            stickers=tuple(self._mirror[at] for at in rule.stickers),
            **_words(self._method, rule, sequence, scheme, piece, sides_swap),
        )

    def _seen(self, moves: Algorithm) -> Algorithm:
        notation = self._method.notation
        return notation.all_seen_from(moves, self._mirror) if self._is_mirrored else moves

    def _turning(self, spec: RuleSpec, applied: AppliedRule, opening: Algorithm) -> str:
        """Each turn of the whole puzzle, with its direction and a way to check it."""
        names = placeholders(self._puzzle, applied.scheme, self._is_mirrored)
        down, around = self._method.rotation_notes
        if not self._has_centres:
            finished = spec.kept or spec.rule_set.finished(self._puzzle, applied.homes)[0]
            bottom = (at for at in finished if self._puzzle.face_of(at).letter == "D")
            names = {**names, "piece": _piece_with(self._puzzle, min(bottom), applied.scheme)}
        return sentences(
            *(
                template.format(**names, way=self._method.phrases[str(move)])
                for template, moves in ((down, opening), (around, applied.rotation))
                for move in self._seen(moves)
            )
        )


def _note(steps: list[Step]) -> str:
    """A warning and a sequence are spelt out once. Only the last step says what is then seen."""
    parts, earlier = [], set()
    for step in steps:
        parts.append(step._told("turn look hold"))
        if step.warning not in earlier:
            parts.append(message_in(step, "warning"))
        if step.name and step.name in earlier:
            parts.append(_("Do the {name} again.", name=message_in(step, "name")))
        else:
            parts.append(message_in(step, "do"))
        earlier |= {step.warning, step.name}
    return sentences(*parts, message_in(steps[-1], "see"))


@lru_cache(maxsize=1024)
def _piece_with(puzzle: Puzzle, sticker: int, scheme: str) -> str:
    """The piece that belongs at a sticker. Its name is the same in every hold."""
    home = puzzle.around[sticker]
    colours = sorted((scheme[at // puzzle.per_face] for at in home), key=COLOURS.index)
    return _("the {colours} {kind}", colours=colour_list(colours), kind=piece_kind(puzzle, home))


@lru_cache(maxsize=1024)
def _words(
    method: Method, rule: Rule, sequence: Algorithm, scheme: str, piece: str, sides_swap: bool
) -> dict[str, str]:
    names = placeholders(sequence.puzzle, scheme, sides_swap)
    name = rule.name.format(**names)
    return {
        "sequence": str(sequence),
        "name": name,
        "look": rule.look.format(**names, piece=piece),
        "hold": rule.hold.format(**names),
        "do": _doing(method, sequence, name),
        "see": rule.see.format(**names),
    }


def _doing(method: Method, moves: Algorithm, name: str) -> str:
    spelt = series(*(method.phrases[str(move)] for move in moves))
    if name:
        return _("Do the {name}, in quarter turns: {moves}.", name=name, moves=spelt)
    if moves.length("qtm") > 1:
        return _("Make two quarter turns: {moves}.", moves=spelt)
    return _("Make a quarter turn: {moves}.", moves=spelt) if moves else ""


@cache
def _moved_by(rule: Rule) -> frozenset[int]:
    turns = (move.permutation for move in rule.moves)
    return frozenset(at for turn in turns for at, source in enumerate(turn) if at != source)
