"""Decides whether to trust, doubt or refuse a naming, and says why in plain words."""

from collections.abc import Iterator

import numpy as np

from unshuffle.cube import Cube, check
from unshuffle.cube.colours import COLOUR_NAMES, COLOURS, COMPETITION_SCHEME, centres
from unshuffle.cube.geometry import permute, reflection
from unshuffle.cube.state import rotation_between
from unshuffle.cube.words import colour_list, sticker_name
from unshuffle.errors import Problem
from unshuffle.scan.arrays import Array
from unshuffle.scan.naming import Naming
from unshuffle.scan.reading import Reading

SURE = 4.5
"""The margin over every rival that a sticker needs."""
OVERRULED = 7.0
"""By how much a sticker may look like another colour than the rules give it, and not be flagged."""
UNEASY, MOST_STRAIN = 20.0, 35.0
"""The strain at which every overruled sticker is flagged, and at which the samples are refused."""
TWICE = 3.0
"""The cost of supposing that one face was taken twice."""
MOST_NAMED, MOST_DOUBTS = 4, 36
"""How many doubtful stickers are named one by one, and how many still leave a cube to show."""

HOW_TO_HOLD = {
    1: "Point one corner of the cube at the camera, so that three faces show about equally.",
    2: "Point one corner of the cube at the camera and take a photo. Then, turning no layer, point"
    " the opposite corner at the camera, so that the other three faces show, and take another.",
    6: "Take each of the six faces from straight in front, and turn no layer between the photos.",
    0: "Give the faces in URFDLB order, each row by row as in the net of `unshuffle cube show`.",
}
"""By the number of photos."""
HOW_TO_LIGHT = "Use even daylight with no flash, and keep your fingers off the stickers."
HOW_TO_MEND = (
    "No turns can solve a cube like this. Twist any one corner back, flip any one edge, or swap any"
    " two edges, as the fault requires, then scan it again."
)


def letters(colours: Array) -> str:
    return "".join(COLOURS[colour] for colour in colours)


def judge(naming: Naming, photos: int) -> Reading:
    """The reading, but for its views. `photos` is 0 for a sensor's samples."""
    if naming.strain > MOST_STRAIN or (photos > 1 and _plain_face_twice(naming)):
        return _refusal(naming, photos)

    allowance = OVERRULED if naming.strain < UNEASY else 1
    evidence = np.minimum(naming.margins, np.where(naming.overruled > allowance, 0, np.inf))
    confidence = tuple(np.round(1 / (1 + np.exp(-np.maximum(evidence, 0))), 4).tolist())
    uncertain = tuple(np.flatnonzero(evidence < SURE).tolist())
    if len(uncertain) > MOST_DOUBTS:
        return _refused("The colours can't be told apart.", HOW_TO_LIGHT)
    doubts = tuple(_doubts(naming, uncertain))
    if photos == 1:
        more = "One photo shows half the cube. Add one from the opposite corner."
        return Reading("uncertain" if doubts else "read", "", confidence, uncertain, doubts, more)

    cube = Cube(letters(naming.colours))
    faults = check(cube).problems
    advice = _holding(cube, photos)
    if doubts:
        advice += " Compare the doubtful stickers with it."
        advice += f" Or retake the photos. {HOW_TO_LIGHT}" if photos else ""
        return Reading("uncertain", cube.colours, confidence, uncertain, doubts + faults, advice)
    if faults:
        return Reading("unsolvable", cube.colours, confidence, (), faults, HOW_TO_MEND)
    return Reading("read", cube.colours, confidence, advice=advice)


def _plain_face_twice(naming: Naming) -> bool:
    """The pieces of a solved cube can't betray a face that was taken twice, but its colour does."""
    return _is_plain(naming) and bool(_twice(naming)) and naming.strain + naming.oddity > TWICE


def _is_plain(naming: Naming) -> bool:
    """Whether the faces are mostly of one colour each."""
    return bool(sum(np.bincount(face).max() for face in naming.free.reshape(6, 9)) > 44)


def _twice(naming: Naming) -> list[str]:
    """The colours that two faces seem to have: by their centre, or by most of their stickers."""
    seen = letters(naming.free)
    faces = [seen[start : start + 9] for start in range(0, 54, 9)]
    own = [next((each for each in face if face.count(each) > 6), face[4]) for face in faces]
    return [colour for colour in COLOURS if own.count(colour) > 1]


def _refusal(naming: Naming, photos: int) -> Reading:
    """Says why the samples are of no one cube."""
    hold = HOW_TO_HOLD[photos]
    if photos < 2:
        what = "The colours in this photo" if photos else "These samples"
        return _refused(f"{what} don't fit any cube.", hold)
    twice = _twice(naming)
    missing = [colour for colour in COLOURS if colour not in letters(naming.free)]
    if len(missing) > 3 or (missing and len(twice) <= len(missing) and not _is_plain(naming)):
        return _refused(f"No sticker looks {colour_list(missing)} in these photos.", HOW_TO_LIGHT)
    if twice:
        which = "Both photos" if photos == 2 else "Two photos"
        faces = "face, with the {} centre" if len(twice) == 1 else "faces, with the {} centres"
        return _refused(f"{which} show the same {faces.format(colour_list(twice))}.", hold)
    return _refused("The photos don't fit together: they are of different scrambles.", hold)


def _refused(cause: str, advice: str) -> Reading:
    return Reading("unsolvable", problems=(Problem(cause),), advice=advice)


def _doubts(naming: Naming, uncertain: tuple[int, ...]) -> Iterator[Problem]:
    if naming.refitting < SURE:
        yield Problem("More than one legal cube fits these photos.", uncertain)
    elif len(uncertain) > MOST_NAMED:
        yield Problem(f"The colours of {len(uncertain)} stickers are in doubt.", uncertain)
    else:
        for sticker in uncertain:
            given = COLOUR_NAMES[COLOURS[naming.colours[sticker]]]
            looks = COLOUR_NAMES[COLOURS[naming.free[sticker]]]
            doubt = f"looks {looks}, but {given} fits better"
            doubt = f"is probably {given}" if given == looks else doubt
            yield Problem(f"{sticker_name(sticker).capitalize()} {doubt}.", (sticker,))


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
