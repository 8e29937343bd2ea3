"""Measures the live scanner on rendered videos, at five frames a second.

    python benchmarks/camera.py [--videos N] [--first SEED] [MEASURE...]

The scanner was tuned on seeds below 1,000.
"""

import time

import numpy as np
from measure import main, parser_for, show
from scan import outcome, tally
from scan_video import TURNS, video

from unshuffle.scan import Scanner


def scanned(rendered):
    """The last reading, whether any said that a layer was turned, and the seconds of each frame."""
    scanner, noticed, seconds = Scanner(), False, []
    for frame in rendered.frames():
        began = time.perf_counter()
        reading = scanner.add(frame)
        seconds.append(time.perf_counter() - began)
        noticed |= any("turned" in each.message for each in reading.problems)
        if scanner.done:
            break
    return reading, noticed, seconds


def report(name, videos, share=0.98):
    outcomes, notices, seconds, lengths = [], 0, [], []
    for rendered in videos:
        reading, noticed, times = scanned(rendered)
        # A scan that is done before the layer is turned has read the cube as it was.
        before = rendered.turned_at is not None and len(times) <= rendered.turning.stop
        truth = rendered.start if before else rendered.cube
        outcomes.append(outcome(reading, truth.colours).replace("refused", "unfinished"))
        notices, seconds = notices + noticed, seconds + times
        lengths.append(len(times) / rendered.fps)
    counts, right, words = tally(outcomes)
    met = right >= share * len(outcomes) and not counts["wrong"]
    show(name, words, f"{share:.0%}, none wrong without a flag", met)
    show(f"{name}, said to have a turn", f"{notices} of {len(outcomes)}")
    show(f"{name}, median length", f"{np.median(lengths):.1f} s")
    rate = 1 / np.mean(seconds)
    figure = f"{rate:.0f} a second; the slowest took {max(seconds):.2f} s"
    show(f"{name}, frames", figure, "20 a second", rate >= 20)


def seeds(arguments, share=1):
    return range(arguments.first, arguments.first + arguments.videos // share)


def still(arguments):
    report("Videos", map(video, seeds(arguments)))


def turned(arguments):
    moves = list(TURNS)
    videos = (video(seed, turn=moves[seed * 7 % len(moves)]) for seed in seeds(arguments, 2))
    report("Videos with a layer turned", videos)


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("--videos", type=int, default=100, help="how many videos to render")
    parser.add_argument("--first", type=int, default=1000, help="the first seed")
    main(parser, still, turned)
