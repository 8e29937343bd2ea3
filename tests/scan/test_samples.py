"""A sensor's samples, and the search under the rules of the cube."""

import json
from contextlib import suppress

import numpy as np
import pytest
import scan_render
from hypothesis import given
from hypothesis import strategies as st

from unshuffle import ParseError, scan
from unshuffle.cube import Cube, check
from unshuffle.scan.assembly import FAULT_COST, Assembly
from unshuffle.scan.samples import as_samples
from unshuffle.scan.verdict import letters
from unshuffle.twisty.colours import COLOURS

CUBE = Cube().apply("F R2 U' B L D2 R F' U2 L' B2 D")


def sensed(cube, seed=0):
    """Samples under a warm lamp, with each face in its own shade, and with noise."""
    rng = np.random.default_rng(seed)
    paints = scan_render.linear(scan_render.MAKERS[0])[
        [COLOURS.index(each) for each in cube.colours]
    ]
    light = rng.uniform(0.2, 0.9, 6).repeat(9)[:, None] * [1, 0.85, 0.6]
    seen = 255 * ((paints + 0.02) * light) ** (1 / 2.2) + rng.normal(0, 2, (54, 3))
    return seen.clip(0, 255).astype(int).tolist()


SAMPLES = sensed(CUBE)


def lines(form):
    return "\n".join(form.format(*sample) for sample in SAMPLES)


@pytest.mark.parametrize("scale", [1, 1 / 255, 4, 257])
def test_samples_are_read_on_any_scale(scale):
    assert scan.read_samples(np.multiply(SAMPLES, scale).tolist()).cube() == CUBE


@pytest.mark.parametrize(
    "text",
    [
        lines("{} {} {}"),
        "# scan 12\nred,green,blue\n" + lines("{},{},{}"),
        lines("U1;{};{};{}"),
        lines("rgb({}.0, {}, {})"),
        lines("#{:02x}{:02X}{:02x}"),
        json.dumps({"rgb": SAMPLES}),
        "B\tG\tR\n" + lines("{2}\t{1}\t{0}"),
        json.dumps([dict(zip("rgb", each, strict=True)) for each in SAMPLES], sort_keys=True),
        "Red cube\nface,b,g,r\n" + lines("R,{2},{1},{0}"),
        "// 54 samples\n" + json.dumps(SAMPLES, indent=1),
    ],
    ids=["spaces", "csv", "labels", "css", "hex", "json", "bgr", "keys", "titled", "note"],
)
def test_samples_as_people_write_them(text):
    assert as_samples(text).tolist() == SAMPLES


def by_face(names, order="URFDLB"):
    starts = (9 * "URFDLB".index(face) for face in order)
    return {name: SAMPLES[at : at + 9] for name, at in zip(names, starts, strict=True)}


def headed(faces):
    return "\n".join(f"{name}\n{np.array(rows)}" for name, rows in faces.items())


RED, GREEN, BLUE = np.transpose(SAMPLES).tolist()
STICKERS = [f"{face}{number}" for face in "URFDLB" for number in range(1, 10)]
LABELLED = {
    "comment": "# b g r\n" + lines("{2} {1} {0}"),
    "word": "BGR\n" + lines("{2} {1} {0}"),
    "units": "Blue (raw),Green (raw),Red (raw)\n" + lines("{2},{1},{0}"),
    "listed": json.dumps({"channels": list("bgr"), "of": [s[::-1] for s in SAMPLES]}, indent=1),
    "remark": "# green front, red right, blue back\n" + lines("{} {} {}"),
    "columns": json.dumps({"b": BLUE, "g": GREEN, "r": RED}),
    "centres": headed(by_face(["white", "blue", "red", "yellow", "green", "orange"])),
    "initials": json.dumps(by_face("WBRYGO")),
    "faces": json.dumps(by_face("URFDLB"), sort_keys=True),
    "names": headed(by_face(["Up", "Left", "Front", "Right", "Back", "Down"], "ULFRBD")),
    "stickers": json.dumps(dict(reversed(list(zip(STICKERS, SAMPLES, strict=True))))),
    "after": "b,g,r,face\n"
    + "\n".join(f"{b},{g},{r},{at[0]}" for at, (r, g, b) in zip(STICKERS, SAMPLES, strict=True)),
}


@pytest.mark.parametrize("form", LABELLED)
def test_headings_and_labels_are_taken_for_what_they_are(form):
    assert as_samples(LABELLED[form]).tolist() == SAMPLES


@pytest.mark.parametrize(
    ("samples", "cause"),
    [
        ("", "there are 0"),
        (lines("{} {} {} 255"), "there are 216. Line 1 has 4"),
        ("\nScan 12\n" + lines("{} {} {}"), "Line 2 has 1"),
        (lines("0,{};0,{};0,{}"), "Line 1 has 6.*decimal commas"),
        (lines("{} {} -1{}"), "Sample 1 has -1"),
        (SAMPLES[1:], "54 samples"),
        ([[1, 2, float("nan")]] * 54, "Sample 1 has nan"),
        (None, "54 samples"),
        (f"{RED}\n{GREEN}\n{BLUE}", "18 samples a line, or one channel a line"),
        ("Green front, red right, blue back\n" + lines("{} {} {}"), "order GRB or RGB"),
        ("BGR\nr,g,b\n" + lines("{} {} {}"), "order BGR or RGB"),
        ("H,S,V\n" + lines("{} {} {}"), "headed HSV"),
        (lines("{:#x} {:#x} {:#x}"), "Line 1, column 1: '0x.*' is not a decimal number"),
        ("1,2,#N/A\n" + lines("{},{},{}"), "Line 1, column 5: '#N/A'"),
        ("\n".join([lines("{} {} {}")] * 2), "enough for 2 cubes"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_samples_are_refused(samples, cause):
    with pytest.raises(ParseError, match=cause):
        scan.read_samples(samples)


@pytest.mark.parametrize(
    "samples",
    [
        [[0, 0, 0]] * 54,
        np.random.default_rng(0).integers(256, size=(54, 3)),
        SAMPLES[1:] + SAMPLES[:1],
    ],
    ids=["black", "noise", "shifted"],
)
def test_samples_of_no_cube_give_no_cube(samples):
    reading = scan.read_samples(samples)
    assert (reading.status, reading.colours) == ("unsolvable", "")


def test_the_rules_name_a_sticker_lost_in_glare():
    assert scan.read_samples([[255, 255, 255], *SAMPLES[1:]]).colours == CUBE.colours


@pytest.mark.parametrize("seed", range(3))
def test_the_assembly_is_the_cheapest_and_prices_its_rivals(seed):
    rng = np.random.default_rng(seed)
    costs, scheme = rng.uniform(0, 2, (54, 6)), rng.permutation(6)
    best = Assembly(costs, scheme)
    cube = Cube(letters(best.colours))
    assert best.cost == pytest.approx(costs[range(54), best.colours].sum() + best.prior_cost)
    assert best.prior_cost == FAULT_COST * len(check(cube).problems)

    least = best.least_costs()
    assert least.min(1) == pytest.approx(best.cost)
    for sticker, colour in [(0, 1), (7, 3), (53, 5)]:
        forced = costs.copy()
        forced[sticker, np.arange(6) != colour] = 1000
        rival = Assembly(forced, scheme)
        assert least[sticker, colour] == pytest.approx(rival.cost)
        assert check(Cube(letters(rival.colours))).valid == (rival.prior_cost == 0)


def test_real_samples(data):
    items = json.loads((data / "photos/manifest.json").read_text())["items"]
    scans = [item for item in items if item["view"] == "rgb-scan"][::4]
    assert scans
    for item in scans:
        assert scan.read_samples(item["rgb"]).cube().facelets == item["truth"]["facelets"]


@given(st.text("0123456789.,-e#abfrgRGB/ \n", max_size=12), st.integers(0, 700))
def test_a_slip_anywhere_gives_samples_or_a_parse_error(slip, at):
    text = lines("{},{},{}")
    with suppress(ParseError):
        assert as_samples(text[:at] + slip + text[at + 2 :]).shape == (54, 3)
