"""Finds the last-layer algorithms of Roux and CFOP again, and writes algorithms.tsv.

Run: python -m unshuffle.cube.methods.regenerate
"""

from collections.abc import Iterator

from unshuffle.cube.algorithms import Answer, find_set
from unshuffle.cube.methods.parts import ALGORITHMS

SEARCHES = {
    "oll": {"R U": 4, "R U F": 2, "R U r M": 1, "R U D": 1, "r U F": 1},
    "pll": {"R U": 4, "M U": 2, "R U F": 2, "R U D": 2, "R U L": 1},
    "cmll": {"R U": 4, "R U F": 2, "R U r M": 1, "R U D": 1, "r U F": 1},
}
"""For each set: the moves to try, and how far past their shortest answer to look."""
MAX_LENGTHS = {"oll": 14, "pll": 16, "cmll": 14}
HEADING = "# The easiest algorithm found for each case. Written by regenerate.py.\n"


def easiest(set_name: str) -> dict[str, Answer]:
    best: dict[str, list[Answer]] = {}
    for moves, extra in SEARCHES[set_name].items():
        print(f"{set_name.upper()} with {moves}", flush=True)
        longest = MAX_LENGTHS[set_name]
        sheet = find_set(
            set_name, moves, extra=extra, max_length=longest, sort="ergonomics", time=None
        )
        for entry in sheet.entries:
            best.setdefault(entry.case.name, []).extend(entry.solutions)
    return {name: min(found, key=lambda each: each.ergonomics) for name, found in best.items()}


def rows() -> Iterator[str]:
    for set_name in SEARCHES:
        for name, answer in easiest(set_name).items():
            yield f"{set_name}\t{name}\t{answer.moves}\n"


if __name__ == "__main__":
    ALGORITHMS.write_text(HEADING + "".join(rows()), "utf-8")
