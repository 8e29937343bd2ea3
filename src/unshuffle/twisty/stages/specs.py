"""What a method is written in: stages, each with a goal and the moves or algorithms to reach it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from unshuffle.messages import _
from unshuffle.twisty.colours import COLOUR_NAMES
from unshuffle.twisty.goals import Goal
from unshuffle.twisty.moves import Algorithm
from unshuffle.twisty.notation import Notation
from unshuffle.twisty.puzzle import Puzzle
from unshuffle.twisty.search.kernel import Generator, Grammar
from unshuffle.twisty.search.movesets import MoveSet, grammar_of
from unshuffle.twisty.search.task import aufs
from unshuffle.twisty.stages.rules import RuleSpec
from unshuffle.twisty.words import WITH_ARTICLE

Rotations = tuple[str, ...]
AS_HELD: Rotations = ("",)
SETUP_COST = 12
"""What the search counts a set-up as, so that it makes none that an algorithm can do without."""


class NamedCase(NamedTuple):
    name: str
    sentence: str


@dataclass(frozen=True, eq=False)
class StageSpec:
    """A stage that is searched for. It must reach `goal` and keep the goals of those before it.

    The puzzle may first be turned to any of `holds`, and `goal` is as seen after that: so one
    stage, listed four times, solves the four pairs.

    In `note`, {U} and the like are the faces' colours, and {a_U} is "a white" or "an orange".
    {left} and {right} are those words, which a mirror swaps.
    """

    name: str
    goal: Goal
    grammar: Grammar
    note: str
    holds: Rotations = AS_HELD
    offsets: Rotations = AS_HELD
    """How the goal may be turned against the puzzle, as when no centre says where it belongs."""
    top_is_free: bool = False
    """Whether the top layer may be left turned."""
    case_solved_by: Callable[[Algorithm, Algorithm], NamedCase] | None = None
    """Names the case, from its algorithm and any set-up that comes before that."""
    alternatives: tuple["StageSpec", ...] = ()
    """Other goals that would do as well, such as other slots, each with its moves and note."""
    width: int = 1
    """How many partial solutions the beam carries to the next stage, or `effort` chooses from."""
    slack: int = 0
    """How many moves longer than the shortest those partial solutions may be."""
    table: int = 2000
    """How many positions around the goal to put in its table."""


@dataclass(frozen=True, eq=False)
class Method:
    """`bottom` is the colour to start on unless the user chooses. None is whichever is best.

    With `effort`, each stage is done in the easiest way and with no look at what follows, as a
    person would do it.
    """

    notation: Notation
    stages: tuple[StageSpec | RuleSpec, ...]
    bottom: str | None = None
    effort: Callable[[Algorithm], float] | None = None
    phrases: Mapping[str, str] = field(default_factory=dict)
    """Each move of its rules, in words."""
    rotation_notes: tuple[str, str] = ("", "")
    """How its rules tell a rotation that puts the bottom colour down, and one that keeps it down.

    {way} is the rotation's phrase. Where no centre shows the bottom, {piece} is a finished one.
    """

    @property
    def searched(self) -> tuple[StageSpec, ...]:
        """The stages that follow no rules."""
        return tuple(spec for spec in self.stages if isinstance(spec, StageSpec))


@lru_cache(maxsize=1024)
def placeholders(puzzle: Puzzle, scheme: str, is_mirrored: bool) -> Mapping[str, str]:
    """What fills in a note or a rule."""
    left, right = (_("right"), _("left")) if is_mirrored else (_("left"), _("right"))
    names = {"left": left, "right": right}
    for face, colour in zip(puzzle.letters, scheme, strict=True):
        names[face], names[f"a_{face}"] = COLOUR_NAMES[colour], WITH_ARTICLE[colour]
    return names


def turning(notation: Notation, layers: str) -> Grammar:
    """Any sequence of these layers."""
    return grammar_of(MoveSet(notation, layers).turns)


def one_of(
    notation: Notation, algorithms: Mapping[str, str], setups: Sequence[str] = ()
) -> Grammar:
    """Up to two `setups` and then one of the `algorithms`, with U turns wherever they help."""
    parsed = {name: notation.parse(moves) for name, moves in algorithms.items()}
    kinds = (
        [Generator(turn, 1) for turn in aufs(notation)[1:]],
        [Generator(each, each.length(), name) for name, each in parsed.items()],
        [Generator(notation.parse(moves), SETUP_COST) for moves in setups],
    )
    # Each context gives the next one after a U turn, an algorithm and a set-up. -1 forbids it.
    contexts = (
        (1, 6, 2),  # 0: at the start
        (-1, 6, 2),  # 1: and then a U turn
        (3, 6, 4),  # 2: after one set-up
        (-1, 6, 4),  # 3: and then a U turn
        (5, 6, -1),  # 4: after two set-ups
        (-1, 6, -1),  # 5: and then a U turn
        (7, -1, -1),  # 6: after the algorithm
        (-1, -1, -1),  # 7: and then a U turn
    )
    rows = [
        [after for after, kind in zip(context, kinds, strict=True) for _generator in kind]
        for context in contexts
    ]
    return Grammar([generator for kind in kinds for generator in kind], rows)
