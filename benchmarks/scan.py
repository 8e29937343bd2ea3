"""Measures the scanner: on real photos and samples, on rendered photos, and for time and memory.

    python benchmarks/scan.py --data FOLDER [MEASURE...]

FOLDER holds photos/: manifest.json, hand-held and other-sizes. Rendered photos need no data.
"""

import io
import json
import random
import subprocess
import sys
import tempfile
from collections import Counter
from itertools import permutations
from pathlib import Path

import numpy as np
import scan_render
from measure import UNSHUFFLE, main, parser_for, run_process, show
from PIL import Image

from unshuffle import scan
from unshuffle.cube import Cube
from unshuffle.cube.algorithm import rotations


def items(arguments, view):
    manifest = json.loads((arguments.data / "photos/manifest.json").read_text())
    return [item for item in manifest["items"] if item["view"] == view]


def photos_of(arguments, item):
    return [(arguments.data / "photos" / file).read_bytes() for file in item["files"]]


def is_same(colours, truth):
    """Whether two cubes are one, held in two ways. Photos can't tell a solved cube's scheme."""
    if len(colours) != len(truth):
        return False
    cube = Cube(colours)
    if cube.is_solved and Cube(truth).is_solved:
        return set(colours[: len(truth) // 2]) == set(truth[: len(truth) // 2])
    return any(cube.apply(str(rotation)).colours == truth for rotation in rotations())


def outcome(reading, truth):
    if not reading.colours:
        return "refused"
    right = "right" if is_same(reading.colours, truth) else "wrong"
    return right if reading.status == "read" else f"{right} but flagged"


def tally(outcomes):
    """The outcomes counted, how many are right, and both in words."""
    counts = Counter(outcomes)
    right = counts["right"] + counts["right but flagged"]
    detail = ", ".join(f"{count} {name}" for name, count in counts.most_common() if name != "right")
    return counts, right, f"{right} of {counts.total()} right" + f" ({detail})" * bool(detail)


def stickers_right(reading, truth):
    """Of one corner photo, whichever face is taken to be on top."""
    seen = "".join(cell.colour for cell in reading.views[0].cells).ljust(27, "*")
    half = Cube((truth["top"] + truth["right"] + truth["left"]).ljust(54, "*"))
    held = [half.apply(rotation).colours[:27] for rotation in rotations()]
    return max(sum(map(str.__eq__, seen, each)) for each in held if "*" not in each)


def saved(image, quality=92):
    file = io.BytesIO()
    image.save(file, "JPEG", quality=quality)
    return file.getvalue()


def scaled(image, factor):
    return image.resize([round(side * factor) for side in image.size], Image.Resampling.LANCZOS)


def lit(image, *gains):
    return Image.fromarray(np.clip(np.asarray(image) * gains, 0, 255).astype(np.uint8))


CHANGES = {
    "turned 90": lambda image: saved(image.rotate(90, expand=True)),
    "turned 180": lambda image: saved(image.rotate(180)),
    "turned 37": lambda image: saved(image.rotate(37, Image.Resampling.BICUBIC, expand=True)),
    "halved": lambda image: saved(scaled(image, 0.5)),
    "enlarged": lambda image: saved(scaled(image, 2.5)),
    "quality 30": lambda image: saved(image, 30),
    "darkened": lambda image: saved(lit(image, 0.5, 0.5, 0.5)),
    "warm": lambda image: saved(lit(image, 1.1, 0.97, 0.75)),
    "cool": lambda image: saved(lit(image, 0.8, 0.97, 1.15)),
    "green": lambda image: saved(lit(image, 0.88, 1.05, 0.88)),
}


def pairs(arguments):
    outcomes = {True: [], False: []}
    for item in items(arguments, "corner-pair"):
        reading = scan.read_photos(photos_of(arguments, item))
        outcomes[item["scrambled"]].append(outcome(reading, item["truth"]["colours"]))
    counts, right, words = tally(outcomes[True])
    show("Real pairs, scrambled", words, "7, any miss flagged", right >= 7 and not counts["wrong"])
    counts, right, words = tally(outcomes[False])
    show("Real pairs, solved", words, "all", right == counts.total())
    show_flags("Real", outcomes[True] + outcomes[False])


def show_flags(kind, outcomes):
    counts, right, _ = tally(outcomes)
    flagged = counts["right but flagged"]
    show(f"{kind} pairs right but flagged", f"{flagged} of {right}", "10%", flagged <= 0.1 * right)


def singles(arguments):
    right = [
        stickers_right(scan.read_photos(photos_of(arguments, item)), item["truth"])
        for item in items(arguments, "corner-single")
    ]
    share = sum(right) / (27 * len(right))
    figure = f"{share:.1%} of {27 * len(right)} stickers"
    show("Real single views", figure, "98%", share >= 0.98)


def cell_at(view, x, y):
    """The cell whose outline holds the point, if any does."""
    for cell in view.cells:
        corners = np.array(cell.outline) @ [1, 1j] - complex(x, y)
        if ((corners.conj() * np.roll(corners, -1)).imag >= 0).all():
            return cell
    return None


def colours_at(reading, points):
    cells = (cell_at(reading.views[0], x, y) for x, y in points)
    return "".join(cell.colour if cell else "*" for cell in cells)


def show_stickers(name, readings):
    """`readings` are each of one photo, with its stickers as x, y and colour."""
    right, total, outcomes = 0, 0, []
    for reading, stickers in readings:
        read = colours_at(reading, [each[:2] for each in stickers])
        both = [(mine, each[2]) for mine, each in zip(read, stickers, strict=True)]
        right, total = right + sum(mine == true for mine, true in both), total + len(both)
        verdict = "right" if all(mine in (true, "*") for mine, true in both) else "wrong"
        flagged = verdict if reading.status == "read" else f"{verdict} but flagged"
        outcomes.append(flagged if reading.confidence else "refused")
    counts, photos_right, words = tally(outcomes)
    show(f"{name}, stickers", f"{right / total:.1%} of {total}", "97%", right >= 0.97 * total)
    met = not counts["wrong"] and counts["right but flagged"] <= 0.15 * photos_right
    show(f"{name}, photos", words, "none wrong without a flag, 15% of the right flagged", met)


def hand_held_labels(arguments, *, held_out):
    """Every third photo is held out: the scanner was never tuned on those."""
    lines = (arguments.data / "photos/hand-held/labels.jsonl").read_text().splitlines()
    return [json.loads(line) for at, line in enumerate(lines) if (at % 3 == 2) == held_out]


def read_hand_held(arguments, labels):
    for label in labels:
        path = arguments.data / "photos/hand-held" / label["file"]
        yield scan.read_photos([path]), label["stickers"]


def hand_held(arguments):
    labels = hand_held_labels(arguments, held_out=False)
    show_stickers("Real hand-held photos, tuned on", read_hand_held(arguments, labels))


def held_out(arguments):
    labels = hand_held_labels(arguments, held_out=True)
    show_stickers("Real hand-held photos, held out", read_hand_held(arguments, labels))


def thumbs(_):
    covered = []
    for seed in range(150):
        shot = scan_render.with_thumb(seed, seed % 3 + 1)[1]
        reading = read_shots([shot])
        points = [(each.x, each.y) for each in shot.stickers if each.covered and each.facing > 0.3]
        for cell in (cell_at(reading.views[0], *point) for point in points):
            unseen = not cell or cell.colour == "*"
            flagged = reading.status != "read"
            covered.append("right" if unseen else "wrong but flagged" if flagged else "wrong")
    counts, _, words = tally(covered)
    show("Rendered stickers under a thumb, unseen", words, "all", counts["right"] == len(covered))


def mixes(arguments):
    rendered_mixes = map(scan_render.mix, range(arguments.pairs * 2 // 5))
    outcomes = [outcome(read_shots(shots), cube.colours) for cube, shots in rendered_mixes]
    counts, _, words = tally(outcomes)
    show(
        "Rendered mixes of 2 to 12 photos", words, "none wrong without a flag", not counts["wrong"]
    )


def size_named(photo, layers):
    reading = scan.read_photos([photo])
    if reading.status == "invalid":
        return "refused"
    if reading.size == layers:
        return "right"
    return "wrong" if reading.status == "read" else "wrong but flagged"


def other_sizes(arguments):
    files = sorted((arguments.data / "photos/other-sizes").glob("*.jpg"))
    real = [size_named(file, int(file.name[0])) for file in files]
    sizes = {seed: (2, 4, 5, 6, 7)[seed % 5] for seed in range(100, 190)}
    drawn = [
        size_named(scan_render.other_size(seed, layers, faces=seed % 3 + 1), layers)
        for seed, layers in sizes.items()
    ]
    for kind, outcomes in (("Real", real), ("Rendered", drawn)):
        counts, _, words = tally(outcomes)
        show(f"{kind} cubes of other sizes, named", words, "all", counts["right"] == len(outcomes))


def six_photos(arguments):
    rng = random.Random(0)
    outcomes = []
    for item in items(arguments, "six-faces"):
        images = [
            Image.open(io.BytesIO(each)) for each in rng.sample(photos_of(arguments, item), 6)
        ]
        photos = [saved(image.rotate(90 * rng.randrange(4), expand=True)) for image in images]
        outcomes.append(outcome(scan.read_photos(photos), item["truth"]["colours"]))
    counts, right, words = tally(outcomes)
    show("Real six-photo sets", words, "14", right >= 14 and not counts["wrong"])


def samples(arguments):
    outcomes = []
    for item in items(arguments, "rgb-scan"):
        reading = scan.read_samples(item["rgb"])
        # Some sources give faces and no colours.
        scheme = str.maketrans("URFDLB", reading.colours[4::9] or "WRGYOB")
        truth = item["truth"].get("colours") or item["truth"]["facelets"].translate(scheme)
        outcomes.append(outcome(reading, truth))
    counts, right, words = tally(outcomes)
    show("Real colour scans", words, "all", right == counts.total())


def changed(arguments):
    """Each real pair, six-photo set and single view that is read exactly, in every change."""
    for view in ("corner-pair", "six-faces", "corner-single"):
        outcomes = []
        for item in items(arguments, view):
            photos = photos_of(arguments, item)
            if not judged(photos, item).startswith("right"):
                continue
            images = [Image.open(io.BytesIO(photo)) for photo in photos]
            outcomes += [judged(list(map(change, images)), item) for change in CHANGES.values()]
        counts, right, words = tally(outcomes)
        show(f"Real photos changed, {view}", words, "95%", right >= 0.95 * counts.total())


def judged(photos, item):
    reading = scan.read_photos(photos)
    if len(photos) > 1:
        return outcome(reading, item["truth"]["colours"])
    if not reading.confidence:
        return "refused"
    right = "right" if stickers_right(reading, item["truth"]) == 27 else "wrong"
    return right if reading.status == "read" else f"{right} but flagged"


def read_shots(shots):
    return scan.read_photos([shot.jpeg for shot in shots])


def rendered(arguments):
    rendered_pairs = map(scan_render.pair, range(arguments.pairs))
    outcomes = [outcome(read_shots(shots), cube.colours) for cube, shots in rendered_pairs]
    counts, right, words = tally(outcomes)
    met = right >= 0.98 * len(outcomes) and not counts["wrong"]
    show("Rendered pairs", words, "98%, none wrong without a flag", met)
    show_flags("Rendered", outcomes)


def refusals(arguments):
    def report(name, readings):
        refused = [
            reading.status in ("invalid", "unsolvable") and not reading.colours
            for reading in readings
        ]
        show(name, f"{sum(refused)} of {len(refused)} refused", "all", all(refused))

    scrambled = [
        photos_of(arguments, each) for each in items(arguments, "corner-pair") if each["scrambled"]
    ]
    mixed = ([one[0], other[1]] for one, other in permutations(scrambled, 2))
    report("Real mismatched pairs", map(scan.read_photos, mixed))
    report("Rendered mismatched pairs", (read_shots(mismatched(seed)) for seed in range(100)))
    empty = ([scan_render.no_cube(seed)] for seed in range(100))
    report("Rendered pictures with no cube", map(scan.read_photos, empty))
    others = ([scan_render.other_size(seed, (2, 4, 5, 7)[seed % 4])] for seed in range(100, 200))
    report(
        "Rendered cubes of other sizes, for size 3",
        (scan.read_photos(each, size=3) for each in others),
    )
    views = items(arguments, "corner-single")
    cropped = ([without_cube(photos_of(arguments, item)[0], item["views"][0])] for item in views)
    report("Real photos with the cube cut away", map(scan.read_photos, cropped))


def mismatched(seed):
    """The hardest kind: one cube, held as it should be, but scrambled again between the photos."""
    rng = np.random.default_rng(seed)
    cube = scan_render.random_cube(rng)
    return scan_render.pair(seed, cube, cube.apply(scan_render.random_moves(rng)))[1]


def without_cube(photo, view):
    """The larger of the parts above and below the cube."""
    image = Image.open(io.BytesIO(photo))
    top, *_, bottom = sorted(round(y) for _, y in view["corners_px"])
    rows = (0, top) if top > image.height - bottom else (bottom, image.height)
    return saved(image.crop((0, rows[0], image.width, rows[1])))


def speed(_):
    with tempfile.TemporaryDirectory() as folder:
        for suffix in ("jpg", "heic"):
            # Another process renders, since a child's peak memory starts at its parent's.
            render = [sys.executable, scan_render.__file__, "0", folder, "--large", suffix]
            truth = subprocess.run(render, check=True, capture_output=True, text=True).stdout
            photos = sorted(map(str, Path(folder).glob(f"*.{suffix}")))
            runs = [run_process([*UNSHUFFLE, "cube", "scan", *photos]) for _ in range(5)]
            seconds = float(np.median([run.seconds for run in runs]))
            megabytes = max(run.megabytes for run in runs)
            right = all(is_same(run.output.strip(), truth.strip()) for run in runs)
            figure = f"{seconds:.2f} s, {megabytes:.0f} MB, {'right' if right else 'WRONG'}"
            met = right and seconds <= 2 and megabytes <= 500
            show(f"Two 12-megapixel photos, {suffix}", figure, "2 s and 500 MB", met)


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("--pairs", type=int, default=500, help="how many pairs to render")
    real = (pairs, singles, hand_held, held_out, six_photos, samples, changed, other_sizes)
    main(parser, *real, rendered, mixes, thumbs, refusals, speed)
