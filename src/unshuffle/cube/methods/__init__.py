"""Solves the way people do. A method is a module here with a METHOD, and one runner does all.

The module NAME is for the 3x3x3, and NAME_2x2x2 for that size. A speedcuber's method has STYLES
instead: functions that make a method from the user's own algorithms.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from unshuffle.cube.checking import require_legal
from unshuffle.cube.methods.algorithms import Own
from unshuffle.cube.methods.wording import how_to_hold
from unshuffle.cube.solvers.instance import best_within
from unshuffle.cube.state import Cube
from unshuffle.errors import ParseError
from unshuffle.messages import _
from unshuffle.solution import Solution
from unshuffle.tracker import Tracker
from unshuffle.twisty.colours import ANY, read_colour
from unshuffle.twisty.stages.solving import solve_in_stages
from unshuffle.twisty.stages.specs import Method

SETS_USED = {
    ("cfop", "short"): ("pll", "oll"),
    ("cfop", "human"): ("pll", "oll", "f2l"),
    ("roux", "short"): ("cmll",),
    ("roux", "human"): ("cmll",),
}


@dataclass(frozen=True)
class HumanMethod:
    name: str
    max_length: int | None = None
    bottom: str | None = None
    left_handed: bool = False

    def solve(self, start: Cube, tracker: Tracker) -> Solution:
        method = self._method_in(self._module_for(start))
        require_legal(start)
        bottom = None if self.bottom is None else _read_bottom(self.bottom)
        solve_in_stages(
            start, method, how_to_hold, tracker, bottom=bottom, left_handed=self.left_handed
        )
        return best_within(self.max_length, tracker)

    def _module_for(self, cube: Cube) -> ModuleType:
        module = f"{__name__}.{self.name}" + ("" if cube.size == 3 else f"_{cube.puzzle.name}")
        if not find_spec(module):
            message = _("The method {method} is not for the {puzzle}.")
            raise ParseError(message.format(method=self.name, puzzle=cube.puzzle.name))
        return import_module(module)

    def _method_in(self, module: ModuleType) -> Method:
        method: Method = module.METHOD
        return method


@dataclass(frozen=True)
class SpeedMethod(HumanMethod):
    """`algs` is the text of the user's algorithms."""

    style: str = "short"
    algs: str | None = None

    def _method_in(self, module: ModuleType) -> Method:
        return _styled(module, self.name, self.style, self.algs, self.left_handed)


def _read_bottom(text: str) -> str:
    return ANY if str(text).strip().lower() == "any" else read_colour(text)


@lru_cache(maxsize=16)
def _styled(module: ModuleType, name: str, style: str, algs: str | None, mirrored: bool) -> Method:
    make: Callable[[Own], Method] = module.STYLES[style]
    if algs is None:
        return make(())
    from unshuffle.cube.methods.own_algorithms import in_a_mirror, read_algorithms

    own = read_algorithms(algs, SETS_USED[name, style])
    # A left-handed solve is mirrored whole, which must give back the algorithms as written.
    return make(in_a_mirror(own) if mirrored else own)
