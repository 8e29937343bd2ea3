"""The twisty puzzles that the app offers, by their names in requests and links."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pkgutil import resolve_name
from typing import Any

from unshuffle import cube
from unshuffle.cube import Cube
from unshuffle.options import check_choice
from unshuffle.solution import Solution
from unshuffle.twisty.colours import read_scheme
from unshuffle.twisty.state import State
from unshuffle.twisty.verdict import Verdict

DEFAULT_PUZZLE = "3x3x3"
CUBE_SCHEMES = ("YOGWRB", "WRGYOB", "WRGBOY")
"""Yellow up, white up, and the Japanese scheme."""


@dataclass(frozen=True)
class AppPuzzle:
    """A puzzle's state as the page first shows it, and its functions in the library."""

    solved: State
    parse: Callable[..., State]
    check: Callable[[Any], Verdict[Any]]
    scramble: Callable[..., object]
    solve: Callable[..., Solution]
    """It takes `method` only if there is a choice."""
    methods: tuple[str, ...] = ("optimal",)
    compared: tuple[str, ...] = ()
    """The methods that Compare puts side by side, with the slowest last."""
    schemes: tuple[str, ...] = ()
    """Those in the menu. A puzzle with none doesn't use the browser's saved scheme."""
    has_photos: bool = False

    def state(self, colours: str) -> State:
        # A Cube takes the stickers of any size, and the parser insists on this one.
        if len(colours) != len(self.solved.colours):
            return self.parse(colours, form="facelets")
        return type(self.solved)(colours)

    def painted(self, scheme: str) -> State:
        return self.state(self.solved.puzzle.solved(scheme))

    def scrambling_hold(self, scheme: str) -> str:
        """As in competitions, white up and green front, if this scheme can be held so."""
        puzzle = self.solved.puzzle
        usual, holds = puzzle.scheme, puzzle.holds(read_scheme(puzzle, scheme))
        return max(holds, key=lambda hold: (hold[0] == usual[0], hold[2] == usual[2]))


def _cube(size: int, *methods: str, **more: Any) -> AppPuzzle:
    parse, scramble = partial(Cube.parse, size=size), partial(cube.scramble, size=size)
    solved = Cube.solved(CUBE_SCHEMES[0], size)
    return AppPuzzle(
        solved, parse, cube.check, scramble, cube.solve, methods, schemes=CUBE_SCHEMES, **more
    )


def _from_solver(solver_path: str) -> AppPuzzle:
    """For the subclass of `twisty.solver.Solver` at "module:class"."""
    solver = resolve_name(solver_path)
    state = solver.STATE
    return AppPuzzle(state.solved(), state.parse, solver.check, solver.scramble, solver.solve)


PUZZLES = {
    DEFAULT_PUZZLE: _cube(
        3,
        *("two-phase", "beginner", "cfop", "roux", "optimal"),
        compared=("two-phase", "roux", "cfop", "ruf"),
        has_photos=True,
    ),
    "2x2x2": _cube(2, "optimal", "beginner"),
    "pyraminx": _from_solver("unshuffle.pyraminx:PyraminxSolver"),
    "skewb": _from_solver("unshuffle.skewb:SkewbSolver"),
}


def entry_for(name: str) -> AppPuzzle:
    check_choice("puzzle", name, PUZZLES)
    return PUZZLES[name]
