"""Tunes the tree annealer's weights, `Tuning` in src/unshuffle/tree/targets.py.

Each weight in turn is tried lower and higher on the same generated inputs, with fixed work rather
than fixed time. A change stays if it gains more than two standard errors. Copy the last line into
the source. The beam's own weights are fitted by tune_beam.py.
"""

import argparse
from dataclasses import fields, replace
from statistics import fmean, stdev

from unshuffle import tree
from unshuffle.limits import Limits
from unshuffle.tiles.suboptimal.beam import BeamSearch
from unshuffle.tiles.suboptimal.weights import tuned
from unshuffle.tracker import Tracker
from unshuffle.tree.labels import best_labels
from unshuffle.tree.targets import TUNED, near_targets

FACTOR = 1.4
STEPS_PER_SECOND, BOARDS_PER_SECOND = 5e6, 10e6
"""Rough speeds of the annealer and of the beam, to turn time into fixed work."""


def score(tuning, seed, seconds):
    board, tracker = tree.generate(6 + seed % 5, seed), Tracker(Limits(threads=1))
    steps = int(tuning.share * seconds * STEPS_PER_SECOND)
    targets = near_targets(board, tracker, seed, steps=steps, tuning=tuning)
    starts = best_labels(board, targets, tuned("tree"), tracker)
    beam = BeamSearch(board.size, board.size, board.blank, starts, tuned("tree"))
    beam_width = int((1 - tuning.share) * seconds * BOARDS_PER_SECOND / (board.max_moves / 6))
    return tree.score(board, beam.complete(beam.search(tracker, beam_width), tracker))


def main():
    names = [field.name for field in fields(TUNED)]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--weights", nargs="+", choices=names, default=names)
    parser.add_argument("--inputs", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=0.5, help="about, for each input")
    arguments = parser.parse_args()

    def scores(tuning):
        return [score(tuning, seed, arguments.seconds) for seed in range(arguments.inputs)]

    best, best_scores = TUNED, scores(TUNED)
    for name in arguments.weights:
        value = getattr(best, name)
        for other in (type(value)(value / FACTOR), type(value)(value * FACTOR)):
            trial = replace(best, **{name: other})
            trial_scores = scores(trial)
            gains = [new - old for new, old in zip(trial_scores, best_scores, strict=True)]
            gain, error = fmean(gains), stdev(gains) / len(gains) ** 0.5
            print(f"{name} = {other:g}: {gain:+,.0f} ± {error:,.0f}", flush=True)
            if gain > 2 * error:
                best, best_scores = trial, trial_scores
    print(best)


if __name__ == "__main__":
    main()
