"""What a method is written in: steps, each with a goal and the moves or algorithms to reach it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from unshuffle.cube.algorithm import Algorithm, rotations
from unshuffle.cube.finder.cases import rows_of
from unshuffle.cube.finder.goals import Mask
from unshuffle.cube.finder.kernel import Generator, Grammar
from unshuffle.cube.finder.movesets import MoveSet, grammar_of

ALGORITHMS = Path(__file__).with_name("algorithms.tsv")


def holds(*rotations: str) -> tuple[Algorithm, ...]:
    return tuple(map(Algorithm.parse, rotations))


AS_HELD = holds("")
ANY_SIDE_IN_FRONT = holds("", "y", "y'", "y2")
ANY_FACE_DOWN = holds("", "z2", "x", "x'", "z", "z'")
ANY_HOLD = rotations()
ABOUT_M = holds("", "x", "x'", "x2")

_TOP_TURNS = [Generator(Algorithm.parse(turn), 1) for turn in ("U", "U'", "U2")]


@dataclass(frozen=True, eq=False)
class Step:
    """One stage of a method. It must reach `goal` and keep the goals of the steps before it.

    The cube may first be turned to any of `holds`, and `goal` is as seen after that: so one step,
    listed four times, solves the four pairs. In `note`, {U} to {B} are the colours of the faces.
    """

    name: str
    goal: Mask
    grammar: Grammar
    note: str
    holds: tuple[Algorithm, ...] = AS_HELD
    middle_is_free: bool = False
    """Whether any colour of the M slice may be the bottom one, whichever centre is down."""
    top_is_free: bool = False
    """Whether the top layer may be left turned."""
    cases: str = ""
    """The set whose case the note should name."""
    width: int = 1
    """How many ways through the stage are carried to the next."""
    slack: int = 0
    """How many moves longer than the shortest such a way may be."""
    table: int = 2000
    """How many positions around the goal to put in its table."""


def turning(layers: str) -> Grammar:
    """Any sequence of these layers."""
    return grammar_of(MoveSet(layers).turns)


def one_algorithm_of(set_name: str) -> Grammar:
    """One algorithm of a set, with or without a U turn before and after."""
    algorithms = [_named(*row) for row in rows_of(ALGORITHMS, set_name)]
    after_turn_and_algorithm = ((1, 2), (-1, 2), (3, -1), (-1, -1))
    return _with_top_turns(algorithms, after_turn_and_algorithm)


def repeating(algorithms: Mapping[str, str], sides: Iterable[Algorithm] = AS_HELD) -> Grammar:
    """These algorithms as often as need be, done from any of `sides`, with U turns between."""
    generators = [
        _named(name, f"{side} {moves} {side.inverse()}")
        for side in sides
        for name, moves in algorithms.items()
    ]
    return _with_top_turns(generators, ((1, 0), (-1, 0)))


def _named(name: str, moves: str) -> Generator:
    algorithm = Algorithm.parse(moves)
    return Generator(algorithm, algorithm.length(), name)


def _with_top_turns(algorithms: list[Generator], contexts: Iterable[tuple[int, int]]) -> Grammar:
    rows = [[turn] * len(_TOP_TURNS) + [other] * len(algorithms) for turn, other in contexts]
    return Grammar(_TOP_TURNS + algorithms, rows)
