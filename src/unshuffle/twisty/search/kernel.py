"""The masked search of kernels/finder: its generators, its tables and its jobs."""

import ctypes
import hashlib
from collections.abc import Iterable, Sequence
from ctypes import POINTER, c_char_p, c_int32, c_uint32, c_uint64, c_void_p
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import NamedTuple

from unshuffle.engine import native, store
from unshuffle.engine.driver import Job
from unshuffle.engine.table import Recipe, Table
from unshuffle.tracker import Tracker
from unshuffle.twisty.moves import Algorithm
from unshuffle.twisty.permutations import invert
from unshuffle.twisty.search.patterns import layout_of

MAX_RADIUS = 61
NEVER = 9999
"""The lower bound of a job that has proved that there are no more answers."""
ENTRY_BYTES, KEPT_BYTES = 4, 24
"""What a position takes in a half-empty table, and while a build holds it whole."""
TABLE_VERSION = 1


@dataclass(frozen=True)
class Generator:
    """One step of a search: a move, or a named algorithm."""

    algorithm: Algorithm
    cost: int
    name: str = ""

    @cached_property
    def permutation(self) -> bytes:
        return self.algorithm.permutation

    @cached_property
    def length(self) -> int:
        return self.algorithm.length()


class Grammar:
    """A finite-state machine that prunes duplicate sequences. Its states are contexts, from 0.

    `contexts[context][generator]` is the context after that generator, or -1 if it may not come.
    """

    def __init__(self, generators: Sequence[Generator], contexts: Sequence[Sequence[int]]) -> None:
        self.generators = generators
        self.contexts = contexts
        self.array = native.int32s(after for context in contexts for after in context)
        self._counted = {0: [1] * len(contexts)}

    @cached_property
    def forwards_and_backwards(self) -> list[tuple[bytes, bytes]]:
        """The generators as the kernel takes them, and then their inverses."""
        permutations = [each.permutation for each in self.generators]
        carried = layout_of(self.generators[0].algorithm.puzzle).sources_and_twists
        return [carried(permutations), carried(map(invert, permutations))]

    def sequences_within(self, length: int) -> int:
        """How many sequences are no longer than this."""
        return sum(self._counts(each)[0] for each in range(length + 1))

    def _counts(self, length: int) -> list[int]:
        """For each context, how many sequences of just this length can follow."""
        if length not in self._counted:
            fitting = [each.cost <= length for each in self.generators]
            rests = [
                self._counts(length - each.cost) for each in compress(self.generators, fitting)
            ]
            self._counted[length] = [
                sum(
                    rest[after]
                    for rest, after in zip(rests, compress(row, fitting), strict=True)
                    if after >= 0
                )
                for row in self.contexts
            ]
        return self._counted[length]


class TableSize(NamedTuple):
    """A perimeter table's radius, its room in positions, and how many a build holds whole."""

    radius: int
    positions: int
    kept: int

    @property
    def file_bytes(self) -> int:
        return 2 * ctypes.sizeof(Header) + ENTRY_BYTES * self.positions

    @property
    def memory(self) -> int:
        return self.file_bytes + KEPT_BYTES * self.kept


class Header(ctypes.Structure):
    c_name = "unshuffle_find_header"
    _fields_ = (("radius", c_int32), ("complete", c_int32), ("counts", c_uint32 * (MAX_RADIUS + 1)))


def header_of(table: Table) -> Header:
    return Header.from_buffer_copy(table.bytes)


class _Space(ctypes.Structure):
    c_name = "unshuffle_find_space"
    _fields_ = (
        ("generator_count", c_int32),
        ("costs", c_char_p),
        ("sources", c_char_p),
        ("twists", c_char_p),
        ("turned", c_char_p),
        ("goal_count", c_int32),
        ("goals", c_char_p),
    )


class _Build(native.Request):
    start = "unshuffle_find_build"
    _fields_ = (
        ("space", _Space),
        ("radius", c_int32),
        ("most_kept", c_uint32),
        ("table", c_void_p),
        ("table_size", c_uint64),
    )


class _Find(native.Request):
    start = "unshuffle_find"
    _fields_ = (
        ("space", _Space),
        ("table", c_void_p),
        ("table_size", c_uint64),
        ("context_count", c_int32),
        ("grammar", POINTER(c_int32)),
        ("start_count", c_int32),
        ("starts", c_char_p),
        ("spent", c_char_p),
        ("shortest", c_int32),
        ("longest", c_int32),
        ("wanted", c_int32),
        ("slack", c_int32),
        ("stops_at_goal", c_int32),
        ("threads", c_int32),
    )


class SearchSpace:
    """Generators and goal positions. `turned` is as `Abstraction` gives it."""

    def __init__(self, grammar: Grammar, turned: bytes, goals: Iterable[bytes]) -> None:
        self.grammar = grammar
        self.goals = frozenset(goals)
        costs = bytes(each.cost for each in grammar.generators)
        self.puzzle = grammar.generators[0].algorithm.puzzle
        (sources, twists), backwards = grammar.forwards_and_backwards
        listed = b"".join(sorted(self.goals))
        ends = (turned, len(self.goals), listed)
        self._forwards = _Space(len(costs), costs, sources, twists, *ends)
        self._backwards = _Space(len(costs), costs, *backwards, *ends)
        whole = bytes([len(costs)]) + costs + sources + twists + turned + listed
        self.digest = hashlib.sha256(whole).hexdigest()[:16]

    def recipe(self, use: str, size: TableSize, task: str = Recipe.task) -> Recipe:
        """The table of distances to these goals, named `PUZZLE-find-USE-...`."""

        def build(table: Table, tracker: Tracker) -> None:
            kept = size.kept + len(self.goals) + 1
            request = _Build(self._backwards, size.radius, kept, table.address, size.file_bytes)
            Job(request, tracker, task).run()

        name = f"{self.puzzle.family}-find-{use}-{self.digest}-{size.positions}"
        return Recipe(name, TABLE_VERSION, size.file_bytes, build, task=task)

    def search(
        self,
        table: Table,
        starts: Sequence[bytes],
        lengths: range,
        wanted: int,
        *,
        spent: bytes | None = None,
        slack: int = 0,
        stops_at_goal: bool = False,
        threads: int = 1,
    ) -> native.Request:
        """The request whose answers are the number of a start, then numbers of generators."""
        return _Find(
            self._forwards,
            table.address,
            len(table.bytes),
            len(self.grammar.contexts),
            self.grammar.array,
            len(starts),
            b"".join(starts),
            spent,
            lengths.start,
            lengths.stop - 1,
            wanted,
            slack,
            stops_at_goal,
            threads,
        )


def build_in_memory(recipe: Recipe, tracker: Tracker) -> Table:
    """For a table that is quicker to make again than to keep in a file."""
    with tracker.off_the_clock() as aside:
        return store.build(recipe, aside)
