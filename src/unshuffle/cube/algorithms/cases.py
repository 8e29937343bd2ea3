"""The cases of each set, under the names that cubers give them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import permutations, product
from pathlib import Path

from unshuffle.cube.algorithm import Algorithm
from unshuffle.cube.model import geometry
from unshuffle.cube.model.colours import solved_colours
from unshuffle.cube.model.goals import GOALS
from unshuffle.cube.model.notation import NOTATION
from unshuffle.cube.model.pieces import pieces_of
from unshuffle.cube.state import Cube
from unshuffle.errors import ParseError
from unshuffle.messages import _
from unshuffle.options import shown
from unshuffle.text import plain
from unshuffle.twisty.permutations import compose, permute
from unshuffle.twisty.search.patterns import painted
from unshuffle.twisty.search.task import aufs

SETS = ("oll", "pll", "coll", "zbll", "cmll", "f2l")
AUFS = tuple(Algorithm.parse(str(turn)) for turn in aufs(NOTATION))
YELLOW_UP = "YOGWRB"
CASES = Path(__file__).with_name("cases.tsv")
MOST_NAMES_SHOWN = 60
SIDES = "FRBL"
_SHORT_NAMES = {"s": "sune", "as": "antisune"}


@dataclass(frozen=True)
class Case:
    """A named cube, with `*` for the stickers that its set ignores."""

    name: str
    family: str
    cube: Cube


def goal_of(set_name: str, scheme: str = YELLOW_UP) -> Cube:
    mask = GOALS["solved" if set_name == "zbll" else set_name]
    return Cube(painted(solved_colours(scheme), mask))


@cache
def cases_of(set_name: str, scheme: str = YELLOW_UP) -> tuple[Case, ...]:
    if set_name == "zbll":
        return tuple(_zbll_cases(scheme))
    if set_name == "coll":
        # These are CMLL's corners. Where they are all oriented, the case is a PLL.
        rows = [row for row in rows_of(CASES, "cmll") if row[1] != "O"]
    else:
        rows = rows_of(CASES, set_name)
    goal = goal_of(set_name, scheme)
    return tuple(
        Case(name, family, _changed(goal, changes.split(), scheme))
        for name, family, changes in rows
    )


def _changed(cube: Cube, changes: Iterable[str], scheme: str) -> Cube:
    """Each change is written as in cases.tsv."""
    colours, paint = list(cube.colours), str.maketrans(geometry.FACES, scheme)
    for place, colouring in (change.split("=") for change in changes):
        for sticker, colour in zip(geometry.piece(place), colouring.translate(paint), strict=True):
            colours[sticker] = colour
    return Cube("".join(colours))


def _zbll_cases(scheme: str) -> Iterator[Case]:
    """Each COLL case with every arrangement of its edges, numbered as they come; then the PLLs."""
    solved = solved_colours(scheme)
    for corners in cases_of("coll", scheme):
        seen: set[str] = set()
        number = 0
        for sides in permutations(SIDES):
            changes = (f"U{place}=U{side}" for place, side in zip(SIDES, sides, strict=True))
            cube = _changed(corners.cube, changes, scheme)
            pieces = pieces_of(cube.colours)
            if pieces and pieces.is_legal and cube.colours not in seen:
                seen.update(permute(solved, each) for each in with_aufs(pieces.permutation))
                number += 1
                yield Case(f"{corners.name} {number}", corners.family, cube)
    for case in cases_of("pll", scheme):
        yield Case(f"PLL {case.name}", "PLL", case.cube)


def with_aufs(homes: bytes) -> list[bytes]:
    """The cube with each turn of U before its set-up, and each after. All are the same case."""
    turns = [auf.permutation for auf in AUFS]
    return [compose([before, homes, after]) for before, after in product(turns, turns)]


def case_named(set_name: str, name: str, scheme: str = YELLOW_UP) -> Case | None:
    """The name may be written as people do: "21" or "oll21" for OLL 21, and "T-perm" for T."""
    return _cases_by_key(set_name, scheme).get(_key(name, set_name))


@cache
def _cases_by_key(set_name: str, scheme: str) -> dict[str, Case]:
    return {_key(case.name, set_name): case for case in cases_of(set_name, scheme)}


def _key(name: str, set_name: str) -> str:
    first, *rest = re.split(r"[\s_-]+", plain(name).lower().strip().removeprefix(set_name).strip())
    return "".join([_SHORT_NAMES.get(first, first), *rest]).strip("#").removesuffix("perm")


def chosen_from(cases: Sequence[Case], names: Iterable[str] | None, set_name: str) -> list[Case]:
    """The cases with these names, or in the families that have them. None chooses all."""
    if names is None:
        return list(cases)
    prefix = set_name if set_name in SETS else ""
    by_name, by_group = defaultdict(list), defaultdict(list)
    for case in cases:
        by_name[_key(case.name, prefix)].append(case)
        corners = case.name.rpartition(" ")[0] if set_name == "zbll" else ""
        for group in {case.family, corners} - {""}:
            by_group[_key(group, prefix)].append(case)
    chosen: list[Case] = []
    for name in names if isinstance(names, Iterable) and not isinstance(names, str) else [names]:
        key = _key(name, prefix)
        # In ZBLL, T is a family and the T perm is a case.
        pll = by_name[f"pll{key}"] if set_name == "zbll" else []
        found = ("perm" in name.lower() and pll) or by_name[key] or by_group[key] or pll
        if not found:
            raise ParseError(_no_such_case(cases, name, set_name))
        chosen += found
    return list(dict.fromkeys(chosen))


def _no_such_case(cases: Sequence[Case], name: str, set_name: str) -> str:
    known = [case.name for case in cases]
    if len(known) > MOST_NAMES_SHOWN:
        known = [*dict.fromkeys(case.family for case in cases if case.family), *known[:3]]
        known = [*known[-MOST_NAMES_SHOWN:], "..."]
    message = _("{set} has no case {name}. Choose from {known}.")
    return message.format(set=title_of(set_name), name=shown(name), known=", ".join(known))


def title_of(set_name: str) -> str:
    """The name of a user's own set stays as they wrote it."""
    return set_name.upper() if set_name in SETS else set_name


def rows_of(table: Path, set_name: str) -> list[list[str]]:
    """The rows of a tab-separated file that start with a set's name, without that name."""
    rows = (line.split("\t") for line in table.read_text("utf-8").splitlines())
    return [rest for first, *rest in rows if first == set_name]
