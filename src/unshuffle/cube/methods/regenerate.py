"""Finds the algorithms of Roux and CFOP again, and writes algorithms.tsv.

Run: python -m unshuffle.cube.methods.regenerate [SET...]

For each last-layer case it looks for the easiest answer that is no longer than the algorithm in
usual.tsv, and names any case where that is harder. Cubers know the usual one, so it is kept unless
the finder's is clearly easier. COLL and ZBLL, which only drills use, have no usual algorithms here.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from unshuffle.cube.algorithms import find_set
from unshuffle.cube.algorithms.cases import cases_of, rows_of
from unshuffle.cube.algorithms.ergonomics import effort
from unshuffle.cube.algorithms.recognition import TO_FRONT_RIGHT
from unshuffle.cube.methods.algorithms import ALGORITHMS
from unshuffle.cube.methods.parts import EFFORT_PER_MOVE
from unshuffle.cube.model.notation import NOTATION
from unshuffle.twisty.moves import Algorithm

USUAL = ALGORITHMS.with_name("usual.tsv")
HEADING = "# The easiest algorithm found for each case. Written by regenerate.py.\n"
FAMILIARITY = 3
"""The model of the hands is rough, so an answer must be this much easier to oust the usual one."""


class Search(NamedTuple):
    """Answers of up to `longest` of these `moves`, to be turned after `rotation`."""

    moves: str
    longest: int
    rotation: str = ""


SEARCHES = {
    "f2l": [
        *(Search(moves, 12) for moves in ("R U", "F U")),
        *(Search(moves, 10) for moves in ("R U F", "F U L", "R U B", "R U r", "F U f", "R U D")),
    ],
    "oll": [
        *(Search("R U", 15), Search("R U F", 15), Search("R U D", 13), Search("L U F", 12)),
        *(Search("R U r", 14), Search("R U r M", 12), Search("R U r F", 12)),
        *(Search("R U F f", 13), Search("R U F f S", 10), Search("R U F M", 12)),
    ],
    "pll": [
        *(Search("R U", 18), Search("M U", 12), Search("R U F", 18), Search("R U D", 17)),
        *(Search("R U L", 14), Search("R U F r", 13)),
        *(Search("R F B", 16, "x"), Search("R F B", 16, "x'"), Search("R F D r", 11, "x")),
    ],
    "cmll": [
        *(Search("R U", 15), Search("R U F", 15), Search("R U D", 13), Search("r U D", 11)),
        *(Search("R U L", 11), Search("R U r F", 10), Search("L U F", 9)),
    ],
}


WITHOUT_USUAL = {
    "coll": [Search("R U", 15), Search("R U F", 15), Search("R U D", 13), Search("R U L", 12)],
    "zbll": [Search("R U", 17), Search("R U F", 17), Search("R U D", 15), Search("R U L", 13)],
}


def usual(set_name: str) -> dict[str, Algorithm]:
    return {case: NOTATION.parse(moves) for case, moves in rows_of(USUAL, set_name)}


def answers(set_name: str, longest: dict[str, int]) -> dict[str, list[Algorithm]]:
    """For each case, all that the searches find within its length."""
    found: dict[str, list[Algorithm]] = {case: [] for case in longest}
    for search in SEARCHES[set_name]:
        print(f"{set_name.upper()} with {search.rotation} {search.moves}", flush=True)
        by_length = defaultdict(list)
        for case, length in longest.items():
            by_length[min(length, search.longest)].append(case)
        rotation = NOTATION.parse(search.rotation)
        for length, cases in by_length.items():
            sheet = find_set(
                set_name, search.moves, cases=cases, all=True, max_length=length, extra=5, time=None
            )
            for entry in sheet.entries:
                unturned = (NOTATION.parse(each.moves) for each in entry.solutions)
                turns = (NOTATION.all_seen_from(each, rotation.permutation) for each in unturned)
                found[entry.case.name] += [rotation + each + rotation.inverse() for each in turns]
    return found


def last_layer_rows(set_name: str) -> Iterator[tuple[str, str, Algorithm]]:
    known = usual(set_name)
    found = answers(set_name, {case: each.length() for case, each in known.items()})
    for case in cases_of(set_name):
        best, theirs = min(found[case.name], key=effort), known[case.name]
        if effort(best) > effort(theirs):
            print(f"{case.name}: nothing found is as easy as {theirs}")
        # A rotation that opens an algorithm is made while the case is recognised.
        turns = NOTATION.algorithm(move for move in theirs if not move.is_rotation)
        yield set_name, case.name, best if effort(best) + FAMILIARITY <= effort(turns) else theirs


def easiest_rows(set_name: str) -> Iterator[tuple[str, str, Algorithm]]:
    """Of the answers within a move of each search's shortest. The PLLs have their own rows."""
    found: dict[str, list[Algorithm]] = {
        case.name: [] for case in cases_of(set_name) if case.family != "PLL"
    }
    for moves, longest, _rotation in WITHOUT_USUAL[set_name]:
        print(f"{set_name.upper()} with {moves}", flush=True)
        sheet = find_set(
            set_name, moves, cases=found, all=True, max_length=longest, extra=1, time=None
        )
        for entry in sheet.entries:
            found[entry.case.name] += [NOTATION.parse(each.moves) for each in entry.solutions]
    for case, algorithms in found.items():
        yield set_name, case, min(algorithms, key=_cost)


def _cost(algorithm: Algorithm) -> float:
    return effort(algorithm) + EFFORT_PER_MOVE * len(algorithm)


def f2l_rows() -> Iterator[tuple[str, str, Algorithm]]:
    found = answers("f2l", {case.name: 12 for case in cases_of("f2l")})
    for slot, rotation in TO_FRONT_RIGHT.items():
        to_slot = NOTATION.parse(rotation).inverse()
        for case, algorithms in found.items():
            seen = (NOTATION.all_seen_from(each, to_slot.permutation) for each in algorithms)
            there = (each for each in seen if _is_handy(each, slot))
            if ranked := sorted(there, key=_cost):
                yield f"f2l-{slot}", case, ranked[0]


def _is_handy(algorithm: Algorithm, slot: str) -> bool:
    """In F2L a speedcuber would sooner rotate than turn B, M, or F more than there and back."""
    letters = "".join(move.letter for move in algorithm).upper()
    is_awkward = re.search("B|RR|LL", letters) or "F2" in str(algorithm).upper()
    return not is_awkward and letters.count("F") <= (2 if "f" in slot else 0)


def rewrite(set_name: str) -> None:
    if set_name in WITHOUT_USUAL:
        rows = easiest_rows(set_name)
    else:
        rows = f2l_rows() if set_name == "f2l" else last_layer_rows(set_name)
    new = [f"{table}\t{case}\t{moves}\n" for table, case, moves in rows]
    old = ALGORITHMS.read_text("utf-8").splitlines(keepends=True)
    kept = [line for line in old if not line.startswith(("#", set_name))]
    ALGORITHMS.write_text(HEADING + "".join(kept + new), "utf-8")


if __name__ == "__main__":
    for name in sys.argv[1:] or SEARCHES | WITHOUT_USUAL:
        rewrite(name)
