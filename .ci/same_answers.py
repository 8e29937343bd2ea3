"""Prints what each kernel finds for a fixed amount of work, which is the same on every platform."""

import runpy
import sys
from pathlib import Path

from unshuffle import cube, pyraminx, skewb, tiles, tree
from unshuffle.cube.solvers.reduction import four, kernel
from unshuffle.limits import Limits
from unshuffle.scan import read_photos
from unshuffle.tiles.suboptimal.placement import Position
from unshuffle.tiles.suboptimal.push_beam import PushBeam
from unshuffle.tiles.suboptimal.weights import tuned
from unshuffle.tracker import Tracker
from unshuffle.tree.labels import best_labels
from unshuffle.tree.targets import near_targets

ROOT = Path(__file__).parent.parent
THIRTEEN_MOVES = "R U2 F' L D B2 R' D2 F U' L2 B D'"
"""Shorter scrambles are proved without the optimal solver's kernel."""


def one_thread() -> Tracker:
    return Tracker(Limits(threads=1))


def answers():
    yield "as the site", runpy.run_path(str(ROOT / "tests/app/fixed_work.py"))["answers"]()
    yield "optimal", cube.solve(THIRTEEN_MOVES, method="optimal", threads=1, tables="small").moves
    for seed in range(3):
        start = cube.scramble(seed)
        yield "axial", cube.solve(str(start), metric="axial", threads=1, tables="small").moves
        yield "pyraminx", pyraminx.solve(str(pyraminx.scramble(seed)), threads=1).moves
        yield "skewb", skewb.solve(str(skewb.scramble(seed)), threads=1).moves
    big = cube.Cube.solved(size=4).apply("Rw U2 Fw' L Dw B2 Rw' D Fw2 U' Lw2 F Uw R' Bw D2 Rw U")
    yield "4x4x4", kernel.search(four.REDUCTION, big.facelets, 1, 0, one_thread())
    for size, metric in (("4x4", "single-tile"), ("3x3", "multi-tile")):
        board = tiles.scramble(size, seed=1)
        yield metric, tiles.solve(board, metric=metric, optimal=True, threads=1).moves
    board = tiles.scramble("4x4", seed=2)
    position = Position(4, 4, list(board.tiles), [*range(1, 16), 0], board.blank)
    yield "push beam", PushBeam(position, "multi-tile").search(one_thread(), 200_000, 0)
    forest = tree.generate(6, 1)
    targets = near_targets(forest, one_thread(), 1, steps=100_000)[:2]
    yield "labels", best_labels(forest, targets, tuned("tree"), one_thread())[:3]
    yield "photos", read_photos(sorted(ROOT.glob("examples/rendered-*.jpg"))).cube().colours


if __name__ == "__main__":
    sys.stdout.reconfigure(newline="\n")
    for name, answer in answers():
        print(name, answer, flush=True)
