"""Stages that need no search: a person looks at the puzzle, and takes the first rule that fits."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import NamedTuple

from unshuffle.twisty.moves import Algorithm
from unshuffle.twisty.notation import Notation
from unshuffle.twisty.permutations import compose, invert, permute
from unshuffle.twisty.puzzle import Piece, Puzzle

_OTHER_SIDE = str.maketrans("RLrl", "LRlr")


@dataclass(frozen=True, eq=False)
class Rule:
    """What to look for, how to hold it, the moves to make, and what they lead to.

    To hold the puzzle is to turn it all with its bottom kept down, and then, if `turns_top`, to
    turn its top layer. The rule fits if some hold matches one of `patterns`. The pieces in
    question are then at `places`.

    In the pattern "UF=DF RUB=r", the edge UF has the colour of the face D on its U side and of F
    on its F side. The corner RUB has any colour but R's on its R side. `?` is any colour.

    The words are templates, as a stage's note is, and `look` may have {piece} too.
    """

    look: str
    hold: str
    moves: Algorithm
    see: str
    places: str
    name: str = ""
    """Of the moves, if they are a sequence to learn."""
    patterns: tuple[str, ...] = ("",)
    turns_top: bool = False
    is_mirrored: bool = False
    """Whether {left} and {right} are swapped in its words."""

    @cached_property
    def stickers(self) -> tuple[int, ...]:
        return tuple(at for place in self.places.split() for at in self.moves.puzzle.piece(place))

    @cached_property
    def regex(self) -> re.Pattern[str]:
        """The patterns, for a string with the letter of the face that each sticker belongs on."""
        return re.compile("|".join(_as_regex(self.moves.puzzle, each) for each in self.patterns))

    def mirrored(self, notation: Notation) -> "Rule":
        return replace(
            self,
            moves=notation.all_seen_from(self.moves, notation.puzzle.reflection()),
            places=self.places.translate(_OTHER_SIDE),
            patterns=tuple(each.translate(_OTHER_SIDE) for each in self.patterns),
            is_mirrored=not self.is_mirrored,
        )


def _as_regex(puzzle: Puzzle, pattern: str) -> str:
    stickers = ["."] * len(puzzle.stickers)
    for place, faces in (each.split("=") for each in pattern.split()):
        for at, face in zip(puzzle.piece(place), faces, strict=False):
            stickers[at] = f"[^{face.upper()}]" if face.islower() else face.replace("?", ".")
    return "".join(stickers)


@dataclass(frozen=True, eq=False)
class RuleSet:
    """The rules that solve some pieces. They make one lesson."""

    key: str
    name: str
    aim: str
    idea: str
    warning: str
    """For moves that take finished pieces away before they bring them back."""
    pieces: tuple[Piece, ...]
    """Of each piece, the stickers that must have their faces' colours."""
    rules: tuple[Rule, ...]
    any_piece: str = ""
    """As in "a {D} edge". With this, the pieces go one at a time, and each is a stage."""

    def finished(self, puzzle: Puzzle, homes: bytes) -> list[Piece]:
        faces, solved = faces_of(puzzle, homes), _letters(puzzle)
        return [piece for piece in self.pieces if all(faces[at] == solved[at] for at in piece)]


@dataclass(frozen=True, eq=False)
class RuleSpec:
    """A stage that follows `rule_set` until `count` of its pieces are finished."""

    name: str
    rule_set: RuleSet
    count: int
    kept: frozenset[int]
    """The fixed centres, and the stickers that earlier rule sets have finished."""
    holds: tuple[str, ...] = ("",)
    """In a method's first stage, the rotations that may put its colour down."""
    offsets: tuple[str, ...] = ("",)
    """And there, how the scheme may be turned against the puzzle, if no centre fixes it."""


class AppliedRule(NamedTuple):
    """After `rotation` and `top_turn` the puzzle has `homes` and `scheme`, and `rule` fits."""

    rule: Rule
    rotation: Algorithm
    top_turn: Algorithm
    homes: bytes
    scheme: str

    @property
    def homes_after(self) -> bytes:
        return compose([self.homes, self.rule.moves.permutation])


def faces_of(puzzle: Puzzle, homes: bytes) -> str:
    return permute(_letters(puzzle), homes)


@cache
def _letters(puzzle: Puzzle) -> str:
    return puzzle.solved(puzzle.letters)


def followed(notation: Notation, spec: RuleSpec, homes: bytes, scheme: str) -> list[AppliedRule]:
    """The rules that take a puzzle through a stage. Once a piece is chosen, they stay with it."""
    puzzle, rule_set = notation.puzzle, spec.rule_set
    applied: list[AppliedRule] = []
    is_done = len(rule_set.finished(puzzle, homes)) >= spec.count
    wanted = _ready(puzzle, spec, homes) if rule_set.any_piece else puzzle.stickers
    while not is_done:
        step = next(fitting(notation, rule_set, homes, scheme, wanted))
        applied.append(step)
        homes, scheme = step.homes_after, step.scheme
        if rule_set.any_piece:
            wanted = puzzle.around[step.homes[step.rule.stickers[0]]]
            is_done = homes[wanted[0]] == wanted[0]
        else:
            is_done = len(rule_set.finished(puzzle, homes)) >= spec.count
    return applied


def fitting(
    notation: Notation, rule_set: RuleSet, homes: bytes, scheme: str, wanted: Collection[int]
) -> Iterator[AppliedRule]:
    """Each rule in each hold that it fits, for a piece that belongs at the stickers `wanted`."""
    puzzle, holds = notation.puzzle, _holds(notation)
    for rule in rule_set.rules:
        for rotation, top_turn, undone, turned in holds:
            if homes[turned[rule.stickers[0]]] in wanted and (rule.turns_top or not top_turn.moves):
                view = compose([undone, homes, turned])
                if rule.regex.match(faces_of(puzzle, view)):
                    held = scheme_after(notation, scheme, undone)
                    yield AppliedRule(rule, rotation, top_turn, view, held)


@cache
def scheme_after(notation: Notation, scheme: str, undone: bytes) -> str:
    """The faces' colours after the rotation whose inverse is `undone`."""
    puzzle = notation.puzzle
    return permute(puzzle.solved(scheme), invert(undone))[:: puzzle.per_face]


def _ready(puzzle: Puzzle, spec: RuleSpec, homes: bytes) -> Collection[int]:
    """The unfinished pieces whose places can be told, as two of their faces' colours are known."""
    finished = spec.rule_set.finished(puzzle, homes)
    known = {at // puzzle.per_face for at in spec.kept.union(*finished)}
    return {
        at
        for piece in spec.rule_set.pieces
        if piece not in finished and sum(at // puzzle.per_face in known for at in piece) > 1
        for at in piece
    }


@cache
def _holds(notation: Notation) -> list[tuple[Algorithm, Algorithm, bytes, bytes]]:
    """Each rotation and top turn, with the rotation's inverse and the permutation of the two."""
    return [
        (rotation, top, invert(rotation.permutation), (rotation + top).permutation)
        for rotation in map(notation.parse, ("", "y", "y'", "y2"))
        for top in map(notation.parse, ("", "U", "U'", "U2"))
    ]
