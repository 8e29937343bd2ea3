"""Decides whether to trust, doubt or refuse a naming, and says why in plain words."""

import numpy as np

from unshuffle.cube import Cube, check
from unshuffle.cube.colours import COLOUR_NAMES, COLOURS, COMPETITION_SCHEME, centres
from unshuffle.cube.geometry import permute, reflection
from unshuffle.cube.state import rotation_between
from unshuffle.cube.words import colour_list, listing, sticker_name
from unshuffle.errors import Problem
from unshuffle.scan.arrays import Array
from unshuffle.scan.naming import Naming
from unshuffle.scan.reading import Reading

SURE = 4.5
"""The margin over every rival that a sticker needs."""
OVERRULED = 7.0
"""By how much a sticker may look like another colour than the rules give it, and not be flagged."""
MOST_STRAIN = 35.0
MOST_NAMED = 4

HOW_TO_HOLD = {
    1: "Point one corner of the cube at the camera, so that three faces show about equally.",
    2: "Point one corner of the cube at the camera and take a photo. Then, turning no layer, point"
    " the opposite corner at the camera, so that the other three faces show, and take another.",
    6: "Take each of the six faces from straight in front, and turn no layer between the photos.",
    0: "Give the faces in URFDLB order, each row by row as in the net of `unshuffle cube show`.",
}
"""By the number of photos."""
HOW_TO_LIGHT = "Use even daylight with no flash, and keep your fingers off the stickers."


def letters(colours: Array) -> str:
    return "".join(COLOURS[colour] for colour in colours)


def judge(naming: Naming, photos: int) -> Reading:
    if refusal := _refusal(naming, photos):
        return Reading("unsolvable", problems=(Problem(refusal),), advice=HOW_TO_HOLD[photos])

    evidence = np.minimum(naming.margins, SURE + OVERRULED - naming.overruled)
    confidence = tuple(np.round(1 / (1 + np.exp(-np.maximum(evidence, 0))), 4).tolist())
    uncertain = tuple(np.flatnonzero(evidence < SURE).tolist())
    doubts = (_doubt(uncertain, naming.rearranged),) if uncertain else ()
    retake = "Compare them with the cube" + (
        f", or retake the photos. {HOW_TO_LIGHT}" if photos else "."
    )
    if photos == 1:
        more = "One photo shows half the cube. Add one from the opposite corner."
        return Reading("uncertain" if doubts else "read", "", confidence, uncertain, doubts, more)

    cube = Cube(letters(naming.colours))
    faults = check(cube).problems
    if doubts:
        advice = f"{_holding(cube, photos)} {retake}"
        return Reading("uncertain", cube.colours, confidence, uncertain, doubts + faults, advice)
    if faults:
        advice = "No turns can solve this cube. Take it apart and put it together solved."
        return Reading("unsolvable", cube.colours, confidence, (), faults, advice)
    return Reading("read", cube.colours, confidence, advice=_holding(cube, photos))


def _refusal(naming: Naming, photos: int) -> str:
    """Why the samples are of no one cube, or "" if they may be."""
    seen = centres(letters(naming.free))
    twice = [colour for colour in COLOURS if seen.count(colour) > 1]
    if naming.strain < MOST_STRAIN:
        return ""
    if photos == 0:
        return "These samples are not the colours of any cube."
    if photos == 1:
        return "The colours in this photo are not those of any cube."
    if twice:
        which = "Both photos show" if photos == 2 else "Two photos show"
        faces = (
            "face: the one with the {} centre"
            if len(twice) == 1
            else "faces: those with the {} centres"
        )
        return f"{which} the same {faces.format(colour_list(twice))}."
    return "The photos don't fit together: they are of different scrambles, or of different cubes."


def _doubt(uncertain: tuple[int, ...], rearranged: bool) -> Problem:
    if rearranged:
        return Problem("More than one legal cube fits these photos.", uncertain)
    if len(uncertain) > MOST_NAMED:
        return Problem(f"The colours of {len(uncertain)} stickers are in doubt.", uncertain)
    return Problem(f"There is doubt about {listing(map(sticker_name, uncertain))}.", uncertain)


def _holding(cube: Cube, photos: int) -> str:
    up, right, front = (COLOUR_NAMES[colour] for colour in cube.scheme[:3])
    advice = f"Hold the cube with the {up} centre up and the {front} centre facing you."
    mirrored = centres(permute(cube.colours, reflection(0)))
    if photos and rotation_between(mirrored, COMPETITION_SCHEME) is not None:
        advice += (
            f" If the {right} centre is then on the left, the photos are mirrored, as selfies are:"
            " retake them with the rear camera."
        )
    return advice
