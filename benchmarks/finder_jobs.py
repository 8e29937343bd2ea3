"""The searches of cube/finder-jobs.tsv, with their known answers."""

import csv
from pathlib import Path
from typing import NamedTuple

from unshuffle import UnsolvableError
from unshuffle.cube.algorithms import Answer, find

GOALS = {"nothing": "solved", "U-layer": "oll", "all": "f2l", "edges": "cmll"}
"""By the first word of what a job ignores."""
LONGEST = {"Ua-RU-upto15": 15}
FREE_AUF_COUNTS = {"Ua-RU-upto15": 4 + 9 + 58}
"""The file's heading gives this one."""


class Job(NamedTuple):
    name: str
    row: dict[str, str]

    @property
    def goal(self) -> str:
        return GOALS[self.row["ignored"].split()[0]]

    def run(self, free_auf: bool) -> tuple[Answer, ...]:
        options = {"all": True, "max_length": LONGEST.get(self.name), "free_auf": free_auf}
        try:
            return find(self.row["setup"], self.row["moves"], self.goal, **options).solutions
        except UnsolvableError:
            return ()

    def is_answered_by(self, answers: tuple[Answer, ...], free_auf: bool) -> bool:
        row, lengths = self.row, [answer.length for answer in answers]
        shortest = str(min(lengths, default="none"))
        count = str(lengths.count(min(lengths, default=0)))
        if free_auf:
            is_whole = len(answers) == FREE_AUF_COUNTS.get(self.name, int(count))
            listed = (row["auf_free_length"], row["auf_free_n_optimal"])
        else:
            known = row["solutions"].split(" | ") if row["n_optimal"] != "0" else []
            is_whole = sorted(answer.moves for answer in answers) == sorted(known)
            listed = (row["optimal_length"], row["n_optimal"])
        return is_whole and (shortest, count) == listed


def read_jobs(data: Path) -> list[Job]:
    lines = (data / "cube/finder-jobs.tsv").read_text("utf-8").splitlines()
    rows = csv.DictReader((line for line in lines if not line.startswith("#")), delimiter="\t")
    return [Job(row["name"], row) for row in rows]
