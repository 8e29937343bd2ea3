"""The twisty puzzles that the app offers, by their names in requests and links."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from pkgutil import resolve_name
from typing import Any

from unshuffle import cube
from unshuffle.cube import Cube
from unshuffle.cube.model.geometry import FACES
from unshuffle.options import check_choice
from unshuffle.solution import Solution
from unshuffle.twisty.colours import read_scheme
from unshuffle.twisty.moves import Move
from unshuffle.twisty.state import State
from unshuffle.twisty.verdict import Verdict

DEFAULT_PUZZLE = "3x3x3"
CUBE_SCHEMES = ("YOGWRB", "WRGYOB", "WRGBOY")
"""Yellow up, white up, and the Japanese scheme."""
BIG_SIZES = range(4, 9)
"""A larger cube's stickers are too small to paint or follow on a phone."""
BIG_METHODS = ("reduction", "shorter")
LEAST_PHOTOS = {2: 2, 3: 2, 4: 2, 5: 6, 6: 6, 7: 6}
"""By a cube's size. The scanner isn't asked, as it would import NumPy."""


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
    least_photos: int = 0
    """2 if it is read from corners, and so by the live camera too; 6 if only face on; or 0."""

    @property
    def size(self) -> int | None:
        return self.solved.size if isinstance(self.solved, Cube) else None

    @cached_property
    def moves(self) -> dict[str, Move]:
        """Those that the page can play. A big cube's include blocks of every depth, such as 3Rw."""
        notation = self.solved.notation
        depths = range(3, self.size or 0)
        blocks = (f"{n}{face}w{end}" for n in depths for face in FACES for end in ("", "2", "'"))
        return {str(it): it for it in (*notation.moves.values(), *notation.read(" ".join(blocks)))}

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
    more["least_photos"] = LEAST_PHOTOS.get(size, 0)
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
    ),
    "2x2x2": _cube(2, "optimal", "beginner"),
    "pyraminx": _from_solver("unshuffle.pyraminx:PyraminxSolver"),
    "skewb": _from_solver("unshuffle.skewb:SkewbSolver"),
    **{f"{size}x{size}x{size}": _cube(size, *BIG_METHODS) for size in BIG_SIZES},
}


def entry_for(name: str) -> AppPuzzle:
    check_choice("puzzle", name, PUZZLES)
    return PUZZLES[name]
