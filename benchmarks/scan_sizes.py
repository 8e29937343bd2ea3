"""Measures the scanner on cubes of other sizes than the 3x3x3.

    python benchmarks/scan_sizes.py --data FOLDER [--cubes N] [--first SEED] [MEASURE...]

FOLDER holds photos/other-sizes. The scanner was tuned on those, and on seeds below 1,000.
"""

import io
import random
import time

import numpy as np
import scan_render
from camera import report
from measure import main, parser_for, show
from PIL import Image
from scan import outcome, read_shots, saved, tally
from scan_video import video

from unshuffle import cube, scan


def real_sets(folder):
    """Each set's name, its label if it has one, and its photos, shuffled and turned."""
    rng = random.Random(0)
    for line in (folder / "labels.tsv").read_text().splitlines()[1:]:
        name, label = line.split("\t")
        files = rng.sample(sorted(folder.glob(f"{name}_?.jpg")), 6)
        images = (Image.open(io.BytesIO(file.read_bytes())) for file in files)
        yield (
            name,
            label,
            [saved(each.rotate(90 * rng.randrange(4), expand=True)) for each in images],
        )


def real(arguments):
    outcomes = []
    for name, label, photos in real_sets(arguments.data / "photos/other-sizes"):
        began = time.perf_counter()
        reading = scan.read_photos(photos)
        seconds = time.perf_counter() - began
        # With no label, all that can be checked is that the cube is a legal one of its size.
        is_legal = reading.colours and not cube.check(reading.colours).problems
        truth = label or (reading.colours if is_legal and reading.size == int(name[0]) else "")
        outcomes.append(outcome(reading, truth))
        show(name, f"{outcomes[-1]}{'' if label else ', with no label'}, in {seconds:.1f} s")
    counts, right, words = tally(outcomes)
    show("Real sets", words, "8, none wrong without a flag", right >= 8 and not counts["wrong"])


def seeds(arguments):
    return range(arguments.first, arguments.first + arguments.cubes)


def show_rendered(name, render, sizes, arguments):
    for size in sizes:
        sets = (render(seed, size=size) for seed in seeds(arguments))
        outcomes = [outcome(read_shots(shots), truth.colours) for truth, shots in sets]
        counts, right, words = tally(outcomes)
        met = right >= 0.95 * len(outcomes) and not counts["wrong"]
        show(f"{name}, size {size}", words, "95%, none wrong without a flag", met)


def six_faces(arguments):
    show_rendered("Six rendered faces", scan_render.six_faces, (2, 4, 5, 6, 7), arguments)


def pairs(arguments):
    show_rendered("Rendered pairs", scan_render.pair, (2, 4), arguments)


def videos(arguments):
    for size in (2, 4):
        cubes = {
            seed: scan_render.random_cube(np.random.default_rng(seed), size)
            for seed in seeds(arguments)
        }
        report(f"Videos, size {size}", map(video, cubes, cubes.values()), share=0.95)


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("--cubes", type=int, default=60, help="how many to render of each size")
    parser.add_argument("--first", type=int, default=1000, help="the first seed")
    main(parser, real, six_faces, pairs, videos)
