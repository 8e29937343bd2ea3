"""The cases of OLL, PLL, CMLL and F2L, under the names that cubers give them."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from unshuffle.cube.algorithm import Algorithm
from unshuffle.cube.model import geometry
from unshuffle.cube.model.colours import solved_colours
from unshuffle.cube.model.goals import GOALS
from unshuffle.cube.model.notation import NOTATION
from unshuffle.cube.state import Cube
from unshuffle.text import plain
from unshuffle.twisty.search.patterns import painted
from unshuffle.twisty.search.task import aufs

SETS = ("oll", "pll", "cmll", "f2l")
AUFS = tuple(Algorithm.parse(str(turn)) for turn in aufs(NOTATION))
YELLOW_UP = "YOGWRB"


@dataclass(frozen=True)
class Case:
    """A named cube, with `*` for the stickers that its set ignores."""

    name: str
    family: str
    cube: Cube


def goal_of(set_name: str, scheme: str = YELLOW_UP) -> Cube:
    return Cube(painted(solved_colours(scheme), GOALS[set_name]))


@cache
def cases_of(set_name: str, scheme: str = YELLOW_UP) -> tuple[Case, ...]:
    goal, paint = goal_of(set_name, scheme), str.maketrans(geometry.FACES, scheme)
    cases = []
    for name, family, changes in rows_of(Path(__file__).with_name("cases.tsv"), set_name):
        colours = list(goal.colours)
        for place, colouring in (change.split("=") for change in changes.split()):
            for sticker, colour in zip(
                geometry.piece(place), colouring.translate(paint), strict=True
            ):
                colours[sticker] = colour
        cases.append(Case(name, family, Cube("".join(colours))))
    return tuple(cases)


def case_named(set_name: str, name: str, scheme: str = YELLOW_UP) -> Case | None:
    """The name may be written as people do: "21" or "oll21" for OLL 21, and "T-perm" for T."""

    def key(text: str) -> str:
        squeezed = "".join(plain(text).lower().split()).removeprefix(set_name).strip("-#")
        return squeezed.removesuffix("perm").strip("-")

    wanted = key(name)
    return next((case for case in cases_of(set_name, scheme) if key(case.name) == wanted), None)


def rows_of(table: Path, set_name: str) -> list[list[str]]:
    """The rows of a tab-separated file that start with a set's name, without that name."""
    rows = (line.split("\t") for line in table.read_text("utf-8").splitlines())
    return [rest for first, *rest in rows if first == set_name]
