"""The search of kernels/reduction: the tables of a phase, and the paths through some phases."""

import hashlib
import sys
from collections.abc import Iterator, Sequence
from ctypes import c_uint64
from functools import cache, partial
from itertools import chain
from math import prod
from typing import Any

from unshuffle.cube.model.geometry import FACES, THREE
from unshuffle.cube.model.notation import NOTATION
from unshuffle.cube.solvers.reduction import structs
from unshuffle.cube.solvers.reduction.orbits import PLACES, BlockTurn
from unshuffle.cube.solvers.reduction.specs import (
    MISMATCH,
    PAIRING,
    PARITY,
    Coordinate,
    Heuristic,
    Moves,
    Phase,
)
from unshuffle.engine import native, store
from unshuffle.engine.driver import Job
from unshuffle.engine.table import Recipe, Table
from unshuffle.tracker import Tracker
from unshuffle.twisty.permutations import compose, invert

TABLE_VERSION = 1
WIDEST = 30_000 if sys.platform == "emscripten" else 150_000
"""A beam takes about 1 kB for each state of its width, and a browser may be a phone's."""

Path = list[list[BlockTurn]]
"""The turns of each phase, for the cube as it was held at the start."""


def _array(kind: Any, items: Sequence[object]) -> Any:
    return (kind * len(items))(*items)


def _coordinate(spec: Coordinate) -> structs.Coordinate:
    return structs.Coordinate(
        spec.kind,
        len(spec.places),
        bytes(spec.places),
        _array(c_uint64, [spec.codes.get(piece, 0) for piece in range(PLACES)]),
        _array(c_uint64, spec.masks),
        spec.values,
        spec.is_halved,
        spec.pairs,
        spec.is_even,
        len(spec.symmetries),
        b"".join(spec.symmetries),
    )


def _index_bytes(spec: Coordinate) -> int:
    """The size of its part of a table, which turns it into an index. See kernels/api.h."""
    if spec.kind == PAIRING:
        return 8 << 16 if spec.symmetries else 0
    return 8 if spec.kind == PARITY else max(8, (1 << len(spec.places)) // 4)


def _successors(first: Moves, generators: Sequence[Moves]) -> int:
    """A bit for each that may follow. Turns about one axis commute, so they come in one order."""
    return sum(
        1 << number
        for number, then in enumerate(generators)
        if len(first + then) > 2 or then[0].axis != first[0].axis or then[0][:2] > first[0][:2]
    )


class CompiledPhase:
    """A phase as the kernel takes it."""

    def __init__(self, phase: Phase) -> None:
        self.phase, orbits = phase, phase.orbits
        generators = phase.generators
        permutations = (compose(map(orbits.permutation, each)) for each in generators)
        self._moves = structs.Moves(len(generators), b"".join(permutations))
        self._successors = _array(c_uint64, [_successors(each, generators) for each in generators])
        self._coordinates = {
            each: _array(structs.Coordinate, [*map(_coordinate, each.coordinates)])
            for each in phase.heuristics
        }
        self.recipes = {
            each: self._recipe(each.table_of or each)
            for each in phase.heuristics
            if each.coordinates[0].kind != MISMATCH
        }
        self.perimeter = self._perimeter_recipe() if phase.perimeter else None
        # The pieces are renamed with the rotation, so that a solved cube stays solved.
        rotations = {text: orbits.rotation(text) for text in {it.rotation for it in phase.variants}}
        self._variants = b"".join(
            rotations[rotation] + compose([names, invert(rotations[rotation])])
            for rotation, names in phase.variants
        )

    def _heuristic(self, spec: Heuristic, table: Table | None) -> structs.Heuristic:
        coordinates = self._coordinates[spec]
        return structs.Heuristic(
            len(coordinates), coordinates, table and table.address, spec.weight
        )

    @property
    def _goals(self) -> tuple[int, bytes, int]:
        """A build's `goal_count`, `goals` and `goal_moves`."""
        phase = self.phase
        moves = sum(1 << at for at, move in enumerate(phase.moves) if move in phase.goal_moves)
        return len(phase.holds), b"".join(map(phase.orbits.rotation, phase.holds)), moves

    def fill(self, spec: Heuristic, table: Table, tracker: Tracker) -> list[int]:
        """Builds a heuristic's table. Returns how many of its entries lie at each distance."""
        shape = (spec.radius, spec.sweeps, tracker.threads)
        request = structs.HeuristicBuild(
            self._moves, self._heuristic(spec, table), *self._goals, *shape
        )
        found, *counts = Job(request, tracker).run()
        if found != [each.values for each in spec.coordinates]:
            raise ValueError(f"Coordinates of the phase {self.phase.name} take {found} values.")
        return counts[0]

    def fill_perimeter(self, table: Table, tracker: Tracker) -> list[int]:
        return Job(
            structs.PerimeterBuild(self.request(1, tracker, table), *self._goals), tracker
        ).run()[0]

    def _name(self, heuristics: Sequence[Heuristic], *facts: object) -> str:
        """It changes with the phase's data. A change in the kernel needs a new TABLE_VERSION."""
        phase = self.phase
        coordinates = [each.coordinates for each in heuristics]
        goal = phase.goal_moves, phase.holds
        whole = repr((phase.orbits.stickers, phase.generators, goal, coordinates, facts))
        digest = hashlib.sha256(whole.encode()).hexdigest()[:8]
        return f"cube-{phase.orbits.puzzle.name}-{phase.name}-{digest}"

    def _recipe(self, spec: Heuristic) -> Recipe:
        entries = prod(each.values for each in spec.coordinates)
        return Recipe(
            self._name([spec], spec.radius, spec.sweeps),
            TABLE_VERSION,
            entries + sum(map(_index_bytes, spec.coordinates)),
            partial(self.fill, spec),
            scratch=entries * bool(spec.sweeps),
        )

    def _perimeter_recipe(self) -> Recipe:
        words = self.phase.perimeter // 3 * 4  # the kernel fills three slots in four
        name = self._name(self.phase.heuristics, words)
        return Recipe(name, TABLE_VERSION, 4 * words, self.fill_perimeter, scratch=16 * words)

    def request(
        self, effort: float, tracker: Tracker, perimeter: Table | None = None
    ) -> structs.Phase:
        phase, cached = self.phase, store.cache()
        tables = {each: cached.open(recipe, tracker) for each, recipe in self.recipes.items()}
        heuristics = [self._heuristic(each, tables.get(each)) for each in phase.heuristics]
        if self.perimeter and not perimeter:
            perimeter = cached.open(self.perimeter, tracker)
        width = min(WIDEST, max(1, round(phase.width * effort)))
        request = structs.Phase(
            self._moves,
            self._successors,
            len(heuristics),
            _array(structs.Heuristic, heuristics),
            *((perimeter.address, len(perimeter.bytes) // 4) if perimeter else (None, 0)),
            len(phase.variants),
            self._variants,
            len(phase.flips),
            b"".join(phase.flips),
            width,
            1 + phase.repeats * width // 1000,
            1 + phase.wanted * width // phase.width,
            phase.slack,
        )
        # They must outlast the job, even if the store is cleared meanwhile.
        request.tables = (tables, perimeter)
        return request


compiled = cache(CompiledPhase)


def recipes_of(phases: Sequence[Phase]) -> list[Recipe]:
    each_phases = ([*each.recipes.values(), each.perimeter] for each in map(compiled, phases))
    return list(dict.fromkeys(filter(None, chain.from_iterable(each_phases))))


def search(
    phases: Sequence[Phase], facelets: str, effort: float, seed: int, tracker: Tracker
) -> list[Path]:
    """The paths, shortest first. `effort` scales every beam. There are none if a beam stalls."""
    requests = [compiled(phase).request(effort, tracker) for phase in phases]
    request = structs.PhasesSearch(
        phases[0].orbits.state(facelets),
        len(phases),
        _array(structs.Phase, requests),
        seed,
        tracker.threads,
        native.use_vectors(),
    )
    return [_path(phases, iter(numbers)) for numbers in Job(request, tracker)]


def _path(phases: Sequence[Phase], numbers: Iterator[int]) -> Path:
    path, faces = [], FACES
    for phase in phases:
        faces = _faces_after(faces, phase.variants[next(numbers)].rotation)
        turns = chain(*[phase.generators[next(numbers)] for _move in range(next(numbers))])
        path.append([BlockTurn(faces[FACES.index(face)], *rest) for face, *rest in turns])
    return path


@cache
def _faces_after(faces: str, rotation: str) -> str:
    """For each place round the cube, the face that is there once it is rotated."""
    return NOTATION.parse(rotation).applied_to(THREE.solved(faces))[:: THREE.per_face]
